"""Reading a .gjr file into memory, and checking its form."""

from __future__ import annotations

from typing import Any, NamedTuple

from glassjs.recording import SIGNATURE, RecordingError
from glassjs.recording.frames import BLOB, CONSTANTS, END, EVENTS, START, Damaged, read_frames
from glassjs.recording.plain_data import decode, make_error

OUTPUT = "output.text", "output.bytes"
CHILD_OUTPUT = "output.child"  # no effect: a child process has written to the program's own stream
ALL_OUTPUT = *OUTPUT, CHILD_OUTPUT  # the events whose arguments are kept whole


class Event(NamedTuple):
    """One effect. `arguments` is their summary, and `error` describes what it has raised."""

    name: str
    is_query: bool
    arguments: list[Any]
    result: Any
    error: list[Any] | None = None


class Ending(NamedTuple):
    """How a run has ended. Only one with an "exit" has ended by itself, at a point that a replay comes to."""

    how: str
    code: int
    report: str = ""  # what was printed on stderr about it
    seconds: float = 0  # for which the program went on after its last effect

    @property
    def is_cut_short(self) -> bool:
        return self.how != "exit"

    @property
    def description(self) -> str:
        return _ENDINGS.get(self.how, "the run was stopped").format(self.code)


_ENDINGS = {
    "exit": "the run ended with exit code {}",
    "limit": "the run passed a limit",
    "interrupt": "the run was interrupted",
    "signal": "a signal ended the run",
    "failure": "the run failed in glassjs itself",
    "saved": "it was saved before the run had ended",
    "changed": "the program was changed in the debugger",
    "unrecordable": "Python did something that a recording cannot hold",
    "too large": "the debugger keeps no more than a gigabyte",
    "unclosed": "it was never closed, so its process was killed or still runs",
}


class Recording:
    """Raises `RecordingError`. `start` says what was run; see docs/recording-file.md."""

    def __init__(self, data: bytes, path: str) -> None:
        self.path = path
        self.size = len(data)
        self.start: dict[str, Any] = {}
        self.events: list[Event] = []
        self.constants: dict[tuple[str, str], Any] = {}  # by name and key
        self.ending = Ending("unclosed", 1)
        self._blobs: list[bytes] = []
        self._repeatable: Event | None = None
        try:
            for kind, payload in read_frames(data):
                self._add(kind, payload)
            if not self.start:
                raise Damaged("is truncated: it does not say what was run")
        except Damaged as error:
            raise RecordingError(f"{path} {error}") from None
        except ValueError as error:
            raise self.damaged(str(error)) from None
        except (RecursionError, MemoryError):
            raise self.damaged("a frame is too large, or nested too deeply") from None

    @staticmethod
    def read(path: str) -> Recording:
        try:
            with open(path, "rb") as file:
                data = file.read(len(SIGNATURE))
                data += file.read() if data == SIGNATURE else b""  # a foreign file may be huge, or endless
        except OSError as error:
            raise RecordingError(f"cannot read {path}: {error.strerror}") from None
        return Recording(data, path)

    def damaged(self, reason: str) -> RecordingError:
        return RecordingError(f"{self.path} is damaged: {reason}")

    def _add(self, kind: int, payload: bytes) -> None:
        if kind == BLOB:
            self._blobs.append(payload)
            return
        value = decode(payload, self._blobs)
        if kind == START and isinstance(value, dict) and type(value.get("seed")) is int and not self.start:
            self.start = value
        elif kind == EVENTS and isinstance(value, list):
            self._add_events(value)
        elif kind == CONSTANTS and isinstance(value, list):
            self.constants.update(map(_constant, value))
        elif kind == END:
            self.ending = _ending(value)
        else:
            raise ValueError("a frame has the wrong form")

    def _add_events(self, items: list[Any]) -> None:
        """A bare number, or null for the same one, is another reading of the clock that was read last."""
        last, append = self._repeatable, self.events.append
        for item in items:
            if last is None or not (item is None or type(item) is float):
                append(event := _event(item))
                last = last if event.arguments else event
            else:
                append(last := last if item is None else Event(last.name, last.is_query, last.arguments, item))
        self._repeatable = last


def _event(fields: Any) -> Event:
    match fields:
        case ["output.text" | "output.bytes" | "output.child", _, arguments, *_] if not _is_output(arguments):
            pass
        case [str(name), bool(is_query), list(arguments), result]:
            return Event(name, is_query, arguments, result)
        case [str(name), bool(is_query), list(arguments), None, error]:
            make_error(error)
            return Event(name, is_query, arguments, None, error)
    raise ValueError("an event has the wrong form")


def _is_output(arguments: Any) -> bool:
    match arguments:
        case ["stdout" | "stderr", str() | bytes()]:
            return True
    return False


def _constant(fields: Any) -> tuple[tuple[str, str], Any]:
    match fields:
        case [str(name), str(key), value]:
            return (name, key), value
    raise ValueError("a constant has the wrong form")


def _ending(fields: Any) -> Ending:
    match fields:
        case [str(how), int(code), str(report), int() | float() as seconds] if 0 <= seconds < 1e9 and abs(code) < 2**63:
            return Ending(how, code, report, seconds)
    raise ValueError("its ending has the wrong form")
