"""The call stack as the user sees it: the program's own frames, and then the async stack of frames that await them."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import Any

from glassjs.record import record
from glassjs.runtime.promises import Promise, Reaction
from glassjs.runtime.stack import CallSite
from glassjs.text import to_well_formed
from glassjs.vm.frames import Frame
from glassjs.vm.generators import Awaiting, promise_of

_SAVED_FRAMES = 32


@record
class StackFrame:
    frame: Frame
    pc: int
    has_started: bool  # its instruction is under way, or has just ended
    is_async: bool = False

    @property
    def name(self) -> str:
        frame = self.frame
        site = CallSite(frame.function, self.pc, frame.arguments[0], frame.new_target is not None)
        return to_well_formed((site.label if frame.loaded.info.parent >= 0 else "") or frame.loaded.info.title)


@record
class Write:
    """A write that a watchpoint has detected. The writing instruction is at `pc`, in the frame at `depth`."""

    data_id: str
    description: str
    depth: int
    pc: int


def stack_frames(top: Any, has_started: bool, write: Write | None) -> list[StackFrame]:
    """After a write, the stack is shown as it was during the instruction that made it."""
    frames = list(user_frames(top))
    found = [StackFrame(frame, frame.pc, has_started or frame is not top) for frame in frames]
    for index, frame in enumerate(frames if write else ()):
        if write is not None and frame.depth == write.depth and write.pc in frame.loaded.code.debug.positions:
            found[: index + 1] = [StackFrame(frame, write.pc, True)]
    return [*found, *(StackFrame(frame, frame.pc, True, True) for frame in async_callers(top))]


def all_frames(top: Any) -> Iterator[Any]:
    while top is not None:
        yield top
        top = top.caller


def is_users(frame: Any) -> bool:
    return frame.loaded is not None and not frame.loaded.artifact.is_builtin


def user_frames(top: Any) -> Iterator[Frame]:
    return filter(is_users, all_frames(top))


def is_on_stack(frame: Frame, top: Any) -> bool:
    while top is not None and top is not frame and top.depth >= frame.depth:
        top = top.caller
    return top is frame


def saved_frames(top: Any) -> list[Frame]:
    """Copies of the user's frames, which survive stack unwinding."""
    copies = [copy(frame) for frame in islice(user_frames(top), _SAVED_FRAMES)]
    for frame in copies:
        frame.registers, frame.caller = frame.registers[:], None
    return copies


def async_callers(top: Any) -> list[Frame]:
    """The async stack: the chain of suspended frames that await the running code."""
    promises = [_promise_of(frame) for frame in all_frames(top)]
    promise = next((each for each in reversed(promises) if each is not None), None)
    found: list[Frame] = []
    seen: set[Promise] = set()
    while isinstance(promise, Promise) and promise.reactions and promise not in seen:
        seen.add(promise)
        reaction = next((each for each in promise.reactions if type(each) is Awaiting), promise.reactions[0])
        if type(reaction) is Awaiting:
            found.append(reaction.frame)
        promise = reaction.leads_to()
    return [frame for frame in found if is_users(frame)]


def _promise_of(frame: Any) -> Promise | None:
    """The promise that the end of a frame settles."""
    if frame.loaded is None:
        owner = frame.continuation.promise if isinstance(frame.continuation, Reaction) else None
    else:
        owner = promise_of(frame)
    return owner if isinstance(owner, Promise) else None
