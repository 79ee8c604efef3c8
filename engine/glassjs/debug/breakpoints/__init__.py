"""What makes a program stop: breakpoints, their conditions, watchpoints and exceptions."""
