"""Catch prediction for exception breakpoints, and the origin of an error that has ended the program."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator
from itertools import chain
from types import FrameType
from typing import Any

from glassjs.bytecode.artifact import CATCH, FINALLY
from glassjs.debug.flow import handlers_at
from glassjs.debug.inspect.call_stack import all_frames, async_callers, user_frames
from glassjs.debug.inspect.previews import preview, type_name
from glassjs.debug.replay.history import Moment
from glassjs.debug.reports import Failure
from glassjs.host.event_loop import RunLoop
from glassjs.host.loop_host import UnhandledRejection
from glassjs.record import record
from glassjs.runtime.errors import CATCHING_CODE, ErrorObject, Throw
from glassjs.runtime.objects import peek
from glassjs.runtime.promises import Promise
from glassjs.runtime.stack import CallSite, format_stack
from glassjs.runtime.values import Value, flat, is_string
from glassjs.text import to_well_formed
from glassjs.vm.frames import Frame
from glassjs.vm.interpreter.loop import run_frames

_REMEMBERED = 1000  # throws, and rejections


@record
class Origin:
    """Where a throw or a rejection began. With no recording to replay, the frames are saved."""

    moment: Moment
    frames: list[Frame]


class _Trace(tuple[CallSite, ...]):
    """A stack trace that carries its origin. The engine passes traces on through `finally`, promises and `await`."""

    origin: Origin


class Origins:
    def __init__(self) -> None:
        self._rejections: deque[tuple[Promise, Origin]] = deque(maxlen=_REMEMBERED)
        self._throws: deque[tuple[Value, _Trace]] = deque(maxlen=_REMEMBERED)

    def thrown(self, throw: Throw, origin: Origin) -> None:
        trace = throw.trace = _Trace(throw.trace or ())
        trace.origin = origin
        self._throws.append((throw.value, trace))

    def rejected(self, promise: Promise, origin: Origin) -> None:
        self._rejections.append((promise, origin))

    def of(self, throw: Throw) -> Origin | None:
        if isinstance(throw.trace, _Trace):
            return throw.trace.origin
        candidates = [pair for pair in reversed(self._rejections) if pair[0].value is throw.value]
        rejected = throw.promise if isinstance(throw, UnhandledRejection) else None
        exact = (origin for promise, origin in candidates if promise is rejected)
        return next(exact, candidates[0][1] if candidates else None)

    def throw_of(self, value: Value, now: Moment) -> Throw:
        """For a value that has been caught. An error that was made to be thrown leads there, past any rethrow."""
        traces = [trace for thrown, trace in self._throws if thrown is value and trace.origin.moment <= now]
        traces.sort(key=lambda trace: trace.origin.moment)
        throw = Throw(value)
        if traces:
            throw.trace = traces[0] if _was_made_for(value, traces[0]) else traces[-1]
        return throw


def _was_made_for(error: Value, trace: _Trace) -> bool:
    """Whether the function that made an error threw it too, or was still in the call that did."""
    made = next(iter(error.trace), None) if isinstance(error, ErrorObject) else None
    return made is not None and any(
        site.function is made.function and (depth == 0 or site.pc == made.pc) for depth, site in enumerate(trace)
    )


def catching_frame(top: Any) -> Any:
    """The first frame that may stop a throw: with a `catch`, or by rejecting a promise. None if there is none."""
    for frame in all_frames(top):
        if frame.loaded is not None:
            if any(handler.kind != FINALLY for handler in handlers_at(frame.loaded.code, frame.pc)):
                return frame
        elif type(frame.continuation) is RunLoop:
            break
        elif frame.continuation is not None and frame.continuation.catches:
            return frame
    return None


def has_catch(frame: Any) -> bool:
    return frame.loaded is not None and any(each.kind == CATCH for each in handlers_at(frame.loaded.code, frame.pc))


def frames_passed(top: Any) -> Iterator[Frame]:
    """The user's frames that a throw reaches, up to one with a `catch`, also as a rejection that they await."""
    for frame in chain(user_frames(top), async_callers(top)):
        yield frame
        if has_catch(frame):
            return


def is_sure_to_escape(top: Any) -> bool:
    """Whether a throw is certainly uncaught. If another one escapes after all, `Execution.failed` shows its origin."""
    return catching_frame(top) is None and not _is_caught_in_python()


def _is_caught_in_python() -> bool:
    """Whether a built-in that may catch throws, as `new Promise` does, lies between two runs of the interpreter."""
    frame: FrameType | None = sys._getframe(1)
    is_inside = may_catch = False
    while frame is not None:
        code = frame.f_code
        if code is run_frames.__code__:
            if may_catch:
                return True
            is_inside = True
        elif is_inside and code in CATCHING_CODE:
            may_catch = True
        frame = frame.f_back
    return False


def describe_failure(value: Value, trace: tuple[CallSite, ...], is_uncaught: bool) -> Failure:
    description = preview(value)
    if not isinstance(value, ErrorObject):
        stack = format_stack(description, trace)
        return Failure(type_name(value), description, description, to_well_formed(stack), is_uncaught)
    name, message, stack = (
        to_well_formed(flat(text)) if is_string(text) else ""
        for text in (peek(value, "name"), peek(value, "message"), value.props.get("stack") or value.plain_stack())
    )
    return Failure(name or type_name(value), message, description, stack, is_uncaught)
