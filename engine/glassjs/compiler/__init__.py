"""The bytecode compiler: scope analysis, lowering to IR, optimiser, register allocation and emit."""
