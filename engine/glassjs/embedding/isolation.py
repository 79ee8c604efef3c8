"""`Context.isolated()`: a block of calls that is one epoch of the undo log, and is undone as it ends.

The block's thread keeps the context's lock from start to end, so no other request can see what it does.
"""

from __future__ import annotations

from _thread import get_ident
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NoReturn, Self
from weakref import WeakValueDictionary

from glassjs.embedding.errors import JSError
from glassjs.embedding.waiting import AWAITED
from glassjs.host.event_loop import loop_of
from glassjs.runtime.inline_caches import CacheSweeper
from glassjs.runtime.realm import Realm
from glassjs.runtime.undo_log import undo_log

if TYPE_CHECKING:
    from asyncio import Future

    from glassjs.embedding.sandbox import Sandbox
    from glassjs.embedding.views import View
    from glassjs.embedding.waiting import Pump

# The blocks that the running asyncio task is in. Tasks share a thread, so the lock cannot keep them apart.
_joined: ContextVar[tuple[Isolation, ...]] = ContextVar("isolated blocks", default=())
_NAP = 0.001


def begin_transaction(realm: Realm) -> None:
    """The work that waits is dropped inside the epoch, so it does not run in the block, and is back after it."""
    undo_log(realm.agent).begin().is_transaction = True
    loop_of(realm).clear()
    if AWAITED in realm.state:
        del realm.state[AWAITED]


def undo_transaction(realm: Realm) -> None:
    agent, log = realm.agent, undo_log(realm.agent)
    epoch, frame = log.epochs[-1], agent.frame  # a replay has its own frames below
    log.undo(epoch)
    log.end(epoch)
    agent.frame = frame


class _Undone:
    """Takes the place of the sandbox in a view that has outlived its block."""

    def __getattr__(self, name: str) -> NoReturn:
        raise RuntimeError("This view was made in an isolated() block that has ended; use to_python() inside the block")


_UNDONE: Any = _Undone()


class Isolation:
    """Also has what Python's side of the context gained in the block, which no undo log covers."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._thread: int | None = None
        self._outer: tuple[Isolation | None, Pump | None, object] = None, None, None
        self._has_begun = False
        self._followers: list[Future[None]] = []
        self.handed_out: WeakValueDictionary[int, View | JSError] = WeakValueDictionary()
        self.new_functions: list[object] = []  # their keys in `Sandbox.functions`

    def __enter__(self) -> Self:
        sandbox = self._sandbox
        if self._thread is not None:
            raise RuntimeError("Call isolated() again for each block")
        if sandbox.is_entered:
            raise RuntimeError("An isolated() block cannot start while JavaScript runs")
        try:
            sandbox.enter(self._keep_lock)
            sandbox.between_calls(self._begin)
        except BaseException:  # such as Ctrl+C, which is delivered as the call ends
            if sandbox.isolation is self:
                self.__exit__()
            raise
        _joined.set((*_joined.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._sandbox.between_calls(self._end)
        finally:
            _joined.set(tuple(block for block in _joined.get() if block is not self))
            for follower in self._followers:
                if not follower.done():
                    follower.set_result(None)

    async def __aenter__(self) -> Self:
        """Wait for the block of another task or thread without stopping asyncio."""
        import asyncio

        sandbox = self._sandbox
        while True:
            if (block := sandbox.isolation) is not None and block.excludes_caller():
                block._followers.append(turn := asyncio.get_running_loop().create_future())
                await turn
            elif sandbox.turns.owner and not sandbox.turns.holds(get_ident()):
                await asyncio.sleep(_NAP)
            else:
                return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        self.__exit__()

    def excludes_caller(self) -> bool:
        return self._thread == get_ident() and self not in _joined.get()

    def _keep_lock(self) -> None:
        sandbox = self._sandbox
        if sandbox.turns.lenders:
            raise RuntimeError("An isolated() block cannot start while another thread's call or block waits for it")
        self._outer = sandbox.isolation, sandbox.pump, vars(sandbox.host).get("finder")
        self._thread, sandbox.isolation, sandbox.pump = get_ident(), self, None

    def _begin(self) -> None:
        sandbox = self._sandbox
        sandbox.cache_sweeper = sandbox.cache_sweeper or CacheSweeper(
            sandbox.realm.object_prototype.shape, sandbox.agent.bare_shapes
        )
        sandbox.cache_sweeper.sweep()
        sandbox.operate(begin_transaction, sandbox.realm)
        self._has_begun = True

    def _end(self) -> None:
        sandbox, pump = self._sandbox, self._sandbox.pump
        if sandbox.isolation is not self:
            raise RuntimeError("isolated() blocks must end in the reverse order of their starts")
        sandbox.isolation, sandbox.pump, finder = self._outer
        try:
            if pump is not None:
                pump.abandon(RuntimeError("The isolated() block has ended"))
        finally:
            if self._has_begun:
                sandbox.operate(undo_transaction, sandbox.realm)
            self._forget(finder)

    def _forget(self, finder: Any) -> None:
        sandbox, host = self._sandbox, self._sandbox.host
        vars(host).pop("finder", None)  # a compiled file may have been mounted
        if finder is not None:
            host.finder = finder
        if sandbox.boundary is None and sandbox.debugger_hook is None:  # which have recorded the seed
            host.rng = None  # or the next block could tell which numbers this one got
        for key in self.new_functions:
            sandbox.functions.pop(key, None)
        for kept in [*self.handed_out.values()]:
            if isinstance(kept, JSError):
                kept._origin = None
            else:
                kept._sandbox = _UNDONE
