"""How the interpreter carries out each instruction.

A maker is given a `InstructionSite` and the operands, and returns a step: a closure that takes the frame's list, `r`, and
answers with the next pc. Only what needs the frame, or is worth a fast path, has a maker; the rest is `generic_handler`.
"""
