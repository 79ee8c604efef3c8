"""Instruction handlers, which the interpreter runs as closure-threaded code.

A handler factory takes an `InstructionSite` and the operands, and returns a handler: a closure that takes the frame's
register file, `r`, and returns the next pc. Only an opcode that needs the frame, or is worth a fast path, has a
factory; the others use `generic_handler`.
"""
