"""The embedding API: JavaScript inside a Python program."""
