"""The JIT, the second tier: compiles hot bytecode to Python functions. docs/internals/jit.md explains how."""
