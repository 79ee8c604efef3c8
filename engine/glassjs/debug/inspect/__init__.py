"""Looking at a paused program: its call stack, scopes and values, and evaluating code in it."""
