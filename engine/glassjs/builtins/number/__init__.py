"""Number, and numbers as text."""
