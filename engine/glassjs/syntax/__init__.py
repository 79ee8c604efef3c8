"""From text to a tree: positions, lexer, parser and early errors."""
