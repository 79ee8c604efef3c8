"""Standard input and the terminal, on the world's side. A host is given them, so a debugger can supply its own."""

from __future__ import annotations

import os
from collections.abc import Callable

from glassjs.standard_streams import enable_escape_sequences, enter_raw_mode, is_terminal


class StandardIO:
    """The streams of this very process."""

    def __init__(self) -> None:
        self._leave_raw_mode: dict[int, Callable[[], object]] = {}  # by descriptor

    def descriptor(self, number: int) -> int:
        """The one to use for the program's descriptor of that number."""
        return number

    def descriptor_to_read(self, number: int) -> int:
        """The same, when the program itself is about to read."""
        return self.descriptor(number)

    def is_terminal(self, number: int) -> bool:
        return enable_escape_sequences(number) if number in (1, 2) else is_terminal(number)

    def size(self, number: int) -> tuple[int, int]:
        """Columns and rows."""
        columns, rows = os.get_terminal_size(number)
        return columns, rows

    def set_raw_mode(self, number: int, is_raw: bool) -> None:
        if is_raw and number not in self._leave_raw_mode:
            self._leave_raw_mode[number] = enter_raw_mode(number)
        elif not is_raw and number in self._leave_raw_mode:
            self._leave_raw_mode.pop(number)()

    def close(self) -> None:
        """Leave the terminal as it was found."""
        while self._leave_raw_mode:
            self._leave_raw_mode.popitem()[1]()


class RedirectedIO(StandardIO):
    """For a program whose output goes to a function. Its input is the descriptor that is given."""

    def __init__(self, input_descriptor: int = 0) -> None:
        super().__init__()
        self._input = input_descriptor

    def descriptor(self, number: int) -> int:
        return self._input if number == 0 else number

    def is_terminal(self, number: int) -> bool:
        return number > 2 and super().is_terminal(number)
