"""The regular expression engine: a parser, a translator to Python's `re`, and a backtracking matcher."""
