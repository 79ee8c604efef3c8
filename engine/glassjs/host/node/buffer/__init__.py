"""Node's `Buffer`: a Uint8Array with text encodings. It never calls back into a program, so it is all Python."""
