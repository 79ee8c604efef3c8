"""RegExp. The matching itself is in `glassjs.regexp`."""
