"""Sphinx's settings for the book."""

project = html_title = "Evaluating generated text"
extensions = ["myst_nb", "sphinx.ext.githubpages", "nlgmetrics_lite.teaching.website.extension"]

# Read the notebooks as Jupyter does, and use their stored outputs.
nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_dmath_allow_labels = False
myst_heading_anchors = 4
myst_heading_slug_func = "nlgmetrics_lite.teaching.website.extension.jupyter_anchor"
smartquotes = False  # A lesson on tokens must show the very characters that it means.
suppress_warnings = ["myst.header"]  # A notebook may skip a level of heading.

# The full build of MathJax needs no other script. Its menu would fetch some from the web.
mathjax_path = "mathjax/tex-chtml-full.js"
mathjax3_config = {"options": {"enableMenu": False}}

html_theme = "sphinx_book_theme"
html_theme_options = {
    "home_page_in_toc": True,
    "toc_title": "On this page",
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],  # Or there is a second search button, in a bar of its own.
    "back_to_top_button": False,  # It covers the text on a phone.
    "footer_content_items": [],
    "search_bar_text": "Search the book",
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "github-dark",
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_css_files = ["book.css"]
html_js_files = ["fit.js", "drawer.js"]
html_copy_source = False
html_use_index = False
