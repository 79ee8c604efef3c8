"""Error, its kinds, and V8's stack trace API."""
