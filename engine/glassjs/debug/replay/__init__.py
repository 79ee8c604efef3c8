"""Record and replay: checkpoints, the log of effects, and reverse execution on top of them."""
