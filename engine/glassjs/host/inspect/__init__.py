"""Values as text for people, as Node's `util.inspect` and `console` write them. Start at `inspector.py`."""
