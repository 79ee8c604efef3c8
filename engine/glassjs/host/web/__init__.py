"""The globals from the web's standards that are written in Python. An embedded context has them too."""
