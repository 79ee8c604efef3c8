"""JavaScript inside a Python program."""
