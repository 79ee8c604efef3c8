"""V8's bytecode for a source, from the user's own Node, which compiles the source and never runs it."""
