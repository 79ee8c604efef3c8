"""The first tier: a decoder, a handler for each instruction, and the loop that dispatches to them."""
