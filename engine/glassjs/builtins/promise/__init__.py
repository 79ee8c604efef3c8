"""Promise, on top of `runtime/promises.py`."""
