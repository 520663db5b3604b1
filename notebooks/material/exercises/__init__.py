"""Importing one of these files makes its exercises known to `check`."""
