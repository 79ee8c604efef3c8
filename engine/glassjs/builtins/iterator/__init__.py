"""Iterator and its helpers."""
