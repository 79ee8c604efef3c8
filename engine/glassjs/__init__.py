"""A JavaScript engine you can see through."""
