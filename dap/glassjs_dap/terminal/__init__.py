"""A terminal for a launched program, by DAP's `runInTerminal`.

The program runs inside the adapter, so the editor is asked to run only a relay (`relay.py`), which connects back to
the adapter (`remote.py`). Each message between them is a JSON object in DAP's framing.

| From | Messages |
|---|---|
| The relay | First `token` with `size`; then `input` (bytes as Latin-1, empty at the end), or `signal` with `size` |
| The adapter | `output`; `raw`, for the terminal's mode; `read`, once the program wants input |
"""
