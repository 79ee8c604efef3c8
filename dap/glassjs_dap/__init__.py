"""The glassjs debug adapter."""
