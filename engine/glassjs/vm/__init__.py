"""Frames, the interpreter and the translator."""
