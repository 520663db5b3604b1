"""What `nlgmetrics book` gives to Sphinx: the pages, the settings and the style."""
