"""From a tree to bytecode: scopes, IR, lowering, optimiser, register allocation and emit."""
