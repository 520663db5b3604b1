"""The entry for nbgrader's own command line."""
