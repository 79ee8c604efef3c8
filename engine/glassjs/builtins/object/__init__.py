"""Object and its prototype."""
