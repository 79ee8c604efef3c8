"""Record and replay at the boundary between Python and a context. docs/recording-file.md has the protocol.

`boundary_recorder.py` turns all that Python does to a context into effects; `driver.py` does it again from them.
"""
