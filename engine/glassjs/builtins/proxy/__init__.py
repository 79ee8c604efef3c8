"""Proxy: its traps and their invariants."""
