"""Date: calendar arithmetic, time zones, parsing and formatting."""
