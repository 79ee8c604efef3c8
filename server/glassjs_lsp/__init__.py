"""The glassjs language server."""
