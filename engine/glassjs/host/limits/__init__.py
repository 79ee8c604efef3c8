"""Limits on the time, the instructions and the memory of a run. Start at `supervisor.py`."""
