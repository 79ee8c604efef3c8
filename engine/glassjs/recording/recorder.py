"""The recorder: an effect handler that passes each effect on to the world, and appends its result to a file."""

from __future__ import annotations

import sys
from _thread import allocate_lock
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import IO, Any

from glassjs import __version__
from glassjs.clocks import wall_time
from glassjs.recording import RecordingError
from glassjs.recording.contents import ALL_OUTPUT, CHILD_OUTPUT, Ending
from glassjs.recording.frames import BLOB, CONSTANTS, EVENTS, START, FrameWriter, create_file
from glassjs.recording.plain_data import RECORDED_ERRORS, Encoder, describe_error, summary
from glassjs.runtime.effects import Constant, Effect, monotonic_clock, random_seed, wall_clock
from glassjs.runtime.host import Host

_BATCH = 4096  # events that are encoded together, which is far quicker than one by one


class Recorder:
    """It installs itself in a host, and owns the file. Any thread may flush it, save it or close it.

    If writing fails, the run goes on unrecorded, and `failure` says why.
    """

    def __init__(self, host: Host, file: IO[bytes], start: dict[str, Any]) -> None:
        self.world, self._find = host.effect_handler, host.constant_handler
        self.lock = allocate_lock()  # over the file
        self.failure: str | None = None
        self.ending: Ending | None = None  # once it is set, nothing more is recorded
        self._frames = FrameWriter(file)
        self._encoder = Encoder(partial(self._frames.write, BLOB))
        self._clock: Effect[..., Any] | None = None  # if the last event was a reading of a clock
        self._reading = self._tick_end = 0.0
        self._events: list[Any] = []  # not written yet, as are the next
        self._new_constants: list[tuple[str, str, Any]] = []
        self._constants: dict[tuple[str, str], Any] = {}
        self._last_event_at = monotonic()  # as of the last flush
        seed = host.effect(random_seed)
        about = {"release": __version__, "platform": sys.platform, "time": wall_time(), "seed": seed}
        self._guarded(lambda: self._frames.write(START, self._encoder.encode(about | start)))
        host.effect_handler, host.constant_handler = self.handle, self.constant
        host.weak_targets = {}  # or the garbage collector would decide what `deref` gives
        host.seed_rng(seed)

    def handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        if effect is self._clock:
            return self._read_again(effect)
        self._clock, self._tick_end = effect if effect is wall_clock or effect is monotonic_clock else None, 0.0
        try:
            result = self.world(effect, arguments)
        except RECORDED_ERRORS as error:
            self._events.append((effect.name, effect.is_query, arguments, None, describe_error(error)))
            raise
        events = self._events
        events.append((effect.name, effect.is_query, arguments, result))
        if len(events) >= _BATCH:
            self.flush()
        return result

    def _read_again(self, clock: Effect[..., Any]) -> float:
        """A loop may read a clock millions of times. Within one millisecond, the wall clock then stands still."""
        now: float = clock.perform()
        events = self._events
        if self._reading <= now < self._tick_end:
            events.append(None)
        else:
            self._reading, self._tick_end = now, (int(now * 1000) + 1) / 1000 if clock is wall_clock else 0.0
            events.append(now)
        if len(events) >= _BATCH:
            self.flush()
        return self._reading

    def note_child_output(self, stream: str, data: bytes) -> None:
        self._events.append((CHILD_OUTPUT, True, (stream, data), None))

    def constant(self, constant: Constant[Any], key: str) -> Any:
        if (constant.name, key) not in self._constants:
            value = self._constants[constant.name, key] = self._find(constant, key)
            self._new_constants.append((constant.name, key, value))
        return self._constants[constant.name, key]

    def flush(self) -> None:
        """Hand all that has happened to the operating system, so that it outlives the process."""
        with self.lock:
            self._flush()

    def _flush(self) -> None:
        events, constants = _take(self._events), _take(self._new_constants)
        if self.ending is None and (events or constants):
            self._guarded(lambda: self._write(events, constants))

    def _write(self, events: list[Any], constants: list[tuple[str, str, Any]]) -> None:
        if constants:
            self._frames.write(CONSTANTS, self._encoder.encode(constants))
        if events:
            kept = [
                _summarised(each) if type(each) is tuple and each[2] and each[0] not in ALL_OUTPUT else each
                for each in events
            ]
            self._frames.write(EVENTS, self._encoder.encode(kept))
            self._last_event_at = monotonic()

    def _guarded(self, write: Callable[[], None]) -> None:
        if self.failure is None:
            try:
                write()
                self._frames.file.flush()
            except OSError as error:
                self.failure = error.strerror or str(error)

    def stop(self, ending: Ending) -> None:
        """Record no more. Only the first ending counts."""
        with self.lock:
            self._flush()
            self.ending = self.ending or ending._replace(seconds=round(monotonic() - self._last_event_at, 3))

    def abandon(self) -> None:
        """Write nothing more, not even what is pending. It takes no lock, which a forked child may have inherited."""
        self.lock, self.ending = allocate_lock(), Ending("unclosed", 1)

    def close(self, ending: Ending) -> None:
        self.stop(ending)
        with self.lock:
            file = self._frames.file
            if not file.closed:
                self._guarded(lambda: self._frames.end(file, self._encoder.encode(self.ending)))
                try:
                    file.close()
                except OSError as error:
                    self.failure = self.failure or error.strerror

    def save_copy(self, path: str) -> Ending:
        """Write the recording so far to another file, and go on. The recorder's own file must be readable."""
        from shutil import copyfileobj

        with self.lock:
            self._flush()
            if self.failure is not None:
                raise RecordingError(f"the run could not be recorded: {self.failure}")
            ending, own = self.ending or Ending("saved", 0), self._frames.file
            try:
                with create_file(path) as copy:
                    own.seek(0)
                    copyfileobj(own, copy)
                    self._frames.end(copy, self._encoder.encode(ending))
            except OSError as error:
                raise RecordingError(f"cannot write {path}: {error.strerror}") from None
            finally:
                own.seek(0, 2)
            return ending


def _take(items: list[Any]) -> list[Any]:
    """Remove the items, while another thread may append more."""
    taken = items[:]
    del items[: len(taken)]
    return taken


def _summarised(event: tuple[Any, ...]) -> tuple[Any, ...]:
    return event[0], event[1], summary(event[2]), *event[3:]
