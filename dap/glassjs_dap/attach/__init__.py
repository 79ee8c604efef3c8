"""Debugging JavaScript that runs inside a Python program."""
