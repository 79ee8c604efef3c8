"""The front end, from text to a syntax tree: positions, lexer, parser and early errors."""
