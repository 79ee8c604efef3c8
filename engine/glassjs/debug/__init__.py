"""Breakpoints, stepping, inspection and recording, with no protocol."""
