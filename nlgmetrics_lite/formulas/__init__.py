"""Each metric and statistic in plain Python, as its lesson writes it.

Tokens or numbers go in, and numbers come out. Nothing here checks its input or tries to be quick.
A copy of a file imports the other files from the installed package, not from the copies beside it.
"""
