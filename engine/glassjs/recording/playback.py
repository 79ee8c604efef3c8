"""Playback: an effect handler that answers from a recording. It performs no effect, so a replay cannot touch the world.

Effects must come in the recorded order. So that a later release can replay a file, a query may be left out, repeated or
moved, and data that the program sends out may differ, as a stack trace in it would.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

from glassjs.recording.contents import CHILD_OUTPUT, OUTPUT, Event, Recording
from glassjs.recording.plain_data import differs_only_in_data, make_error, summary
from glassjs.runtime.effects import Constant, Effect
from glassjs.runtime.host import Host

Output: TypeAlias = Callable[[str, str | bytes], None]  # is given "stdout" or "stderr"

_MOST_DETOURS = 10_000  # queries in a row that are out of their place; with more, a program waits for a change in vain
_LOOK_AHEAD = 1000  # events


class PlaybackStopped(BaseException):
    """The recording cannot answer. No `catch` of the program's may see this."""


class RecordingOver(PlaybackStopped):
    """The run was cut short at this point."""


class Mismatch(PlaybackStopped):
    """The replay has diverged from the run. The message says how."""


def end_at_once() -> None:
    raise RecordingOver


class Playback:
    """It installs itself in a host. The output is always the recorded one; `differences` tells if the replay's was not.

    `on_last_event` is called when a run that was cut short has had its last effect.
    """

    def __init__(self, recording: Recording, host: Host, output: Output) -> None:
        self.recording = recording
        self.position = 0
        self.differences: set[str] = set()  # "output", and "data" for what went to a file or a socket
        self.on_last_event: Callable[[], None] = end_at_once
        self._events = recording.events
        self._output = output
        self._detours = 0
        host.effect_handler, host.inspection_handler, host.constant_handler = self.handle, self.peek, self.constant
        host.cache, host.weak_targets = None, {}
        host.seed_rng(recording.start["seed"])

    @property
    def is_over(self) -> bool:
        """Whether a run that was cut short has had its last effect."""
        return self.position == len(self._events) and self.recording.ending.is_cut_short

    def constant(self, constant: Constant[Any], key: str) -> Any:
        known = self.recording.constants
        if (constant.name, key) in known:
            return known[constant.name, key]
        return constant.find(key) if constant.is_engines_own else None

    def handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        name = effect.name
        if self.is_over:
            raise RecordingOver
        if name in OUTPUT:
            return self._write(*arguments)
        wanted = summary(arguments) if arguments else []
        if self.position < len(events := self._events):
            event = events[self.position]
            if event.name == name and event.arguments == wanted:
                return self._take(self.position)
        index = self._find_query(name, wanted) if effect.is_query else self._find_action(name, wanted)
        if index is None:
            return self._detour(effect, arguments)
        return self._take(index)

    def peek(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Answer a query as the run had it answered last, or else next. The position stays."""
        indexes = self._queries.get(repr((effect.name, summary(arguments))))
        if indexes is not None:
            return _outcome(self._events[indexes[max(bisect_left(indexes, self.position) - 1, 0)]])
        if effect.name == "fs.kind":  # a later release may look for files that this one knows nothing of
            return None
        raise Mismatch(f"it asked for {_show(effect.name, summary(arguments))}, which the recording does not have")

    def finish(self) -> None:
        """The program has ended. Raises `Mismatch` if the run had gone on."""
        index = self._next_action()
        if index < len(self._events):
            event = self._events[index]
            raise Mismatch(f"it has ended, where the run went on with {_show(event.name, event.arguments)}")
        self._skip_to(index)

    def _find_query(self, name: str, wanted: list[Any]) -> int | None:
        for index in range(self.position, min(self.position + _LOOK_AHEAD, len(self._events))):
            event = self._events[index]
            if not event.is_query:
                break
            if event.name == name and event.arguments == wanted:
                return index
        return None

    def _find_action(self, name: str, wanted: list[Any]) -> int:
        index = self._next_action()
        if index == len(self._events):
            if self.recording.ending.is_cut_short:
                self._skip_to(index)
                raise RecordingOver
            raise Mismatch(f"it asked for {_show(name, wanted)}, where the run had ended")
        event = self._events[index]
        if event.name != name or event.arguments != wanted:
            if event.name != name or not differs_only_in_data(event.arguments, wanted):
                found = _show(event.name, event.arguments)
                raise Mismatch(f"it asked for {_show(name, wanted)}, where the run had {found}")
            self.differences.add("data")
        return index

    def _next_action(self, or_output: bool = False) -> int:
        """The index of the next event that is no query and no output."""
        events, index = self._events, self.position
        while index < len(events) and (events[index].is_query or (not or_output and events[index].name in OUTPUT)):
            index += 1
        return index

    def _write(self, stream: str, data: str | bytes) -> None:
        index = self._next_action(or_output=True)
        if index == len(self._events) and self.recording.ending.is_cut_short:
            self._skip_to(index)
            raise RecordingOver
        if index == len(self._events) or self._events[index].name not in OUTPUT:
            self.differences.add("output")
            self._count_detour("output")
            return
        self._skip_to(index)
        event = self._events[index]
        if event.arguments != [stream, data]:
            self.differences.add("output")
        if event.error is None:
            self._output(*event.arguments)
        self._take(index)

    def _skip_to(self, index: int) -> None:
        for event in self._events[self.position : index]:
            if event.name == CHILD_OUTPUT:
                self._output(*event.arguments)
            elif event.name in OUTPUT and event.error is None:
                self.differences.add("output")
                self._output(*event.arguments)
        self.position = index

    def _take(self, index: int) -> Any:
        if index > self.position:
            self._skip_to(index)
        events = self._events
        self.position, self._detours = index + 1, 0
        while self.position < len(events) and events[self.position].name == CHILD_OUTPUT:
            self._skip_to(self.position + 1)
        if self.position == len(events) and self.recording.ending.is_cut_short:
            self.on_last_event()
        return _outcome(self._events[index])

    def _detour(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        self._count_detour(effect.name)
        return self.peek(effect, arguments)

    def _count_detour(self, name: str) -> None:
        self._detours += 1
        if self._detours > _MOST_DETOURS:
            raise Mismatch(f"it keeps asking for {name}, where the run went on")

    @cached_property
    def _queries(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for index, event in enumerate(self._events):
            if event.is_query:
                indexes.setdefault(repr((event.name, event.arguments)), []).append(index)
        return indexes


def _outcome(event: Event) -> Any:
    if event.error is not None:
        raise make_error(event.error)
    return event.result


def _show(name: str, arguments: list[Any]) -> str:
    shown = ", ".join("..." if isinstance(each, list | dict) else repr(each) for each in arguments)
    return f"{name}({shown[:200]})"
