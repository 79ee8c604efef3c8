"""The instruction set, the compiled artifact, and the tools that read it."""
