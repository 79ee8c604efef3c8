"""From bytecode to what the user sees: scripts, locations, source maps and the disassembly."""
