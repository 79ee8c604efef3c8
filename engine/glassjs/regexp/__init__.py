"""Regular expressions: the pattern parser and the two matchers."""
