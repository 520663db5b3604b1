"""Notebooks as nbgrader assignments: making them, and marking them."""
