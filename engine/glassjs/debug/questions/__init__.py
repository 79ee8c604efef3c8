"""Questions about the recorded run: where a value came from, who wrote it, what ran when. Start at `asking.py`."""
