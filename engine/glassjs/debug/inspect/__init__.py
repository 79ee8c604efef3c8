"""Inspection of a paused program: its call stack, scopes and values, and evaluation in a frame."""
