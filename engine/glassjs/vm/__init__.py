"""The virtual machine: frames, the interpreter and the JIT."""
