"""The Internationalization API (ECMA-402)."""
