"""The call stack as the user sees it: the program's own frames, and then the async stack of frames that await them."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import Any, Final

from glassjs.host.event_loop import RunLoop
from glassjs.record import record
from glassjs.runtime.agent import Agent
from glassjs.runtime.promises import FollowThenable, Promise, Reaction
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.stack import CallSite
from glassjs.text import to_well_formed
from glassjs.vm.closures import InstructionHandler, LoadedFunction
from glassjs.vm.frames import Frame
from glassjs.vm.generators import Awaiting, promise_of
from glassjs.vm.interpreter.handler_table import INSTRUMENTATION

AWAITING: Final = "await"
SCHEDULED: Final = "scheduled from"
IDLE: Final = "(idle)"
MAIN_FRAME: StateKey[Frame] = StateKey("the top level of the file that the debugger has launched")

_SAVED_FRAMES = 32
_SCHEDULING_FRAMES = 12


@record
class StackFrame:
    frame: Frame
    pc: int
    has_started: bool  # its instruction is under way, or has just ended
    label: str = ""  # outside the running stack, how it leads there: AWAITING, SCHEDULED or IDLE

    @property
    def name(self) -> str:
        frame = self.frame
        if self.label == IDLE:
            return IDLE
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
    return [*found, *_earlier_frames(top)]


def _earlier_frames(top: Any) -> list[StackFrame]:
    """The frames that await the running code, and then those that scheduled the timer or I/O callback."""
    return [*_awaiting_frames(top), *_task_origin(top)]


def _awaiting_frames(top: Any) -> list[StackFrame]:
    return [StackFrame(frame, frame.pc, True, AWAITING) for frame in async_callers(top)]


def _task_origin(top: Any) -> tuple[StackFrame, ...]:
    loops = (each.continuation for each in all_frames(top) if each.loaded is None)
    task = next((each.loop.running for each in loops if type(each) is RunLoop), None)
    return (*((task and task.origin) or ()),)


def scheduling_frames(top: Any) -> tuple[StackFrame, ...] | None:
    """The stack as it is now, for a task that is being scheduled to show when it runs."""
    running = [StackFrame(frame, frame.pc, True, SCHEDULED) for frame in islice(user_frames(top), _SCHEDULING_FRAMES)]
    live = [*running, *_awaiting_frames(top)][:_SCHEDULING_FRAMES]
    saved = [StackFrame(_saved(each.frame), each.pc, True, each.label) for each in live]
    return (*saved, *_task_origin(top))[:_SCHEDULING_FRAMES] or None


def idle_frame(agent: Agent) -> StackFrame | None:
    """Stands in when no function runs, so that the main file's variables are in sight."""
    frame = agent.realms[0].state.get(MAIN_FRAME)
    return None if frame is None else StackFrame(frame, frame.pc, True, IDLE)


def note_main_frame(loaded: LoadedFunction) -> None:
    realm = loaded.realm

    def wrap(step: InstructionHandler) -> InstructionHandler:
        def handler(r: list[Any]) -> int:
            realm.state.setdefault(MAIN_FRAME, realm.agent.running_frame)
            return step(r)

        return handler

    loaded.handler_table.patch(0, INSTRUMENTATION, wrap, MAIN_FRAME)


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
    return [*map(_saved, islice(user_frames(top), _SAVED_FRAMES))]


def _saved(frame: Frame) -> Frame:
    saved = copy(frame)
    saved.registers, saved.caller = frame.registers[:], None
    return saved


def async_callers(top: Any) -> list[Frame]:
    """The async stack: the chain of suspended frames that await the running code."""
    promises = [_promise_of(frame) for frame in all_frames(top)]
    promise = next((each for each in reversed(promises) if each is not None), None)
    found: list[Frame] = []
    seen: set[Promise] = set()
    while isinstance(promise, Promise) and promise not in seen:
        seen.add(promise)
        if not promise.reactions:  # after `return promise`, a job has yet to chain the two
            jobs = (job for job in promise.realm.agent.jobs if type(job) is FollowThenable)
            promise = next((job.promise for job in jobs if job.thenable is promise), None)
            continue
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
