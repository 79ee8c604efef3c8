"""Deep recursion in Python: raising the recursion limit on demand, and moving deep work to a large stack.

The recursion limit belongs to the host and to all its threads. A thread that needs more makes a *claim*. The limit is
the highest claim, and the host's own again when none is left.
"""

from __future__ import annotations

import os
import sys
from _thread import RLock, _local, allocate_lock, get_ident
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, wraps
from types import FrameType
from typing import Any, ParamSpec, TypeVar

from glassjs import interruption, native_stack

P = ParamSpec("P")
T = TypeVar("T")

ROOM = 500  # Python frames that the engine may use between two calls of `make_room`
PYTHON_PARSER_BYTES = 1_500_000  # of C stack, that `compile` may use before it gives up
_STEP = 500
_HIGHEST_LIMIT = 3_000 if sys.platform == "emscripten" else 50_000  # a traceback is a chain; see trashcan.py
_BYTES_PER_FRAME = 512  # of C stack, where Python recurses through C: in a generator, `map` or `f(*arguments)`
# the most C stack that deep work uses within the engine's limits of nesting, whatever the recursion limit
_MOST_BYTES = 5 << 20
_TRIES = ROOM, 5_000  # frames
_POLL_SECONDS = 0.01


class _Limit:
    def __init__(self) -> None:
        self.lock = RLock()  # a signal handler or a finalizer may use the engine
        self.claims: dict[int, int] = {}  # by thread
        self.raised_to = 0  # 0 while the limit is the host's
        self._hosts = 0

    def hosts(self) -> int:
        """The limit that the host has set last."""
        current = sys.getrecursionlimit()
        return self._hosts if current == self.raised_to else current

    def claim(self, depth: int) -> None:
        """Replace this thread's claim."""
        with self.lock:
            hosts = self._hosts = self.hosts()
            if depth > hosts:
                self.claims[get_ident()] = min(depth, _HIGHEST_LIMIT)
            else:
                self.claims.pop(get_ident(), None)
            wanted, current = max([hosts, *self.claims.values()]), sys.getrecursionlimit()
            if wanted < current:
                wanted = max(wanted, min(current, _deepest_thread() + 50))
            self.raised_to = wanted if wanted > hosts else 0
            sys.setrecursionlimit(wanted)

    def after_fork(self) -> None:
        self.lock = RLock()
        own = self.claims.get(get_ident(), 0)
        self.claims.clear()
        if self.raised_to:
            self.claim(own)


limit = _Limit()


def python_depth() -> int:
    """This thread's depth, as the recursion limit counts it. Python tells it only when it refuses a lower limit."""
    try:
        sys.setrecursionlimit(1)
    except RecursionError as refusal:
        return int(str(refusal).partition("depth ")[2].partition(":")[0])
    raise AssertionError("a running function is deeper than 1")


def _deepest_thread() -> int:
    """Python 3.11 aborts if the limit drops far below the depth of any thread. There a frame may count twice."""
    deepest = python_depth()
    if sys.version_info < (3, 12):
        for thread, frame in sys._current_frames().items():
            if thread != get_ident() and thread not in limit.claims:
                deepest = max(deepest, 2 * _count_frames(frame))
    return deepest


def _count_frames(frame: FrameType | None) -> int:
    count = 0
    while frame is not None:
        count, frame = count + 1, frame.f_back
    return count


def make_room(frames: int) -> None:
    """Let this thread go that many frames deeper, until it calls `give_back`."""
    depth = python_depth()
    if depth > _HIGHEST_LIMIT:  # a host's limit of millions would let an endless recursion fill the memory
        raise RecursionError("maximum recursion depth exceeded")
    needed = depth + frames
    if needed > (limit.claims.get(get_ident()) or limit.hosts()):
        limit.claim(needed + _STEP)


def give_back(keep_room: bool) -> None:
    """End this thread's claim. With `keep_room` the engine's frames stay below, and the caller still gets `ROOM`."""
    if limit.raised_to:
        limit.claim(python_depth() + ROOM if keep_room and get_ident() in limit.claims else 0)


class _ThreadState(_local):
    is_moved = False  # deep work has left its caller's stack, or had nowhere to go
    is_deepest = False
    abandoned: Sequence[bool] = ()  # not empty once the caller has stopped waiting


_this_thread = _ThreadState()
stack_users: list[Callable[[], int]] = []  # each returns the bytes of this thread's C stack that its owner holds


def has_deepest_stack() -> bool:
    """Whether a RecursionError in deep work is final. If not, the work must let it pass, and is started again."""
    return _this_thread.is_deepest


def deep(work: Callable[P, T], least_bytes: int = 0) -> Callable[P, T]:
    """Mark work that recurses as deeply as its input is nested, runs no JavaScript, and can be started again.

    It is tried in place, if the C stack holds all that the recursion limit allows. Otherwise, or if it meets that
    limit, it runs on a thread with a large stack. `least_bytes` is for C code that ignores the recursion limit.
    """

    @wraps(work)
    def run(*arguments: P.args, **options: P.kwargs) -> T:
        if _this_thread.is_moved:
            return work(*arguments, **options)
        tries: Sequence[int] = _TRIES
        if _free_bytes() >= max(min(sys.getrecursionlimit() * _BYTES_PER_FRAME, _MOST_BYTES), least_bytes):
            try:
                return work(*arguments, **options)
            except RecursionError:
                tries = _TRIES[1:]
        return _on_large_stack(partial(_in_steps, partial(work, *arguments, **options), tries))

    return run


def in_one_chunk(work: Callable[..., T], *arguments: Any) -> T:
    """Call a function that runs for long, so that the frames of its calls lie in one piece of memory.

    CPython keeps frames in chunks of 16 KB. It maps one from the system when a call crosses a boundary, and unmaps it
    when that call returns, which takes 100 times as long as the call. The frame of `_large_frame` claims a large value
    stack, which it never touches, and so gets a chunk with as much room again behind it.
    """
    outcome: list[Any] = []
    _large_frame(_capture(outcome, work, arguments))
    if outcome[1] is not None:
        raise outcome.pop()
    result: T = outcome[0]
    return result


def _capture(outcome: list[Any], work: Callable[..., Any], arguments: Sequence[Any]) -> Iterator[None]:
    """A generator, whose frame forgets its caller: an error that the host keeps must not keep the large frame."""
    try:
        outcome[:] = work(*arguments), None
    except BaseException as error:
        outcome[:] = None, error
    yield from ()


def _large_frame(work: Iterator[None]) -> None:
    next(work, None)


_large_frame.__code__ = _large_frame.__code__.replace(co_stacksize=1 << 15)


def _free_bytes() -> int:
    free = native_stack.usable_bytes()
    for bytes_held in stack_users:
        free -= bytes_held()
    return free


def _on_large_stack(work: Callable[[], T]) -> T:
    """Run work on a thread with a large stack. The caller's thread waits, and polls for its limits and Ctrl+C."""
    done, outcome, abandoned = allocate_lock(), list[Any](), list[bool]()

    def run() -> None:
        _this_thread.abandoned = abandoned
        try:
            outcome[:] = work(), None
        except BaseException as error:
            outcome[:] = None, error
        finally:
            done.release()

    done.acquire()
    try:
        native_stack.start_large_thread(run)
    except RecursionError:
        raise
    except RuntimeError:  # no thread can be started
        return work()
    try:
        while not done.acquire(timeout=_POLL_SECONDS):
            interruption.poll()
    finally:
        abandoned.append(True)
    if outcome[1] is not None:
        raise outcome.pop()
    result: T = outcome[0]
    return result


def _in_steps(work: Callable[[], T], tries: Sequence[int]) -> T:
    """Try with room for more and more frames, and at last for all that the C stack holds."""
    state, before, depth = _this_thread, limit.claims.get(get_ident(), 0), python_depth()
    most = min(_free_bytes() // _BYTES_PER_FRAME, _HIGHEST_LIMIT)
    try:
        state.is_moved = True
        for frames in tries:
            if frames < most:
                limit.claim(depth + frames)
                with suppress(RecursionError):
                    return work()
        state.is_deepest = True
        limit.claim(depth + most)
        return work()
    finally:
        state.is_moved = state.is_deepest = False
        limit.claim(before)


def _stop_if_abandoned() -> None:
    if _this_thread.abandoned:
        raise KeyboardInterrupt


interruption.pollers.append(_stop_if_abandoned)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=limit.after_fork)
