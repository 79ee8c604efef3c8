"""What the language leaves to its host: console, timers, modules and the Python bridge."""
