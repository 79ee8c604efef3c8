"""The .gjb format, which docs/bytecode-file.md describes."""
