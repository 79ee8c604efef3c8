"""The write barrier: what all code calls before it changes program state, so that the undo log can save that state.

    write_barrier(target)     just before a write to an object or a cell, with no JavaScript running in between
    mark_new(made)            after allocating one without `JSObject.__init__`

Hot paths put `if open_logs:` in front, which is all that they pay while no log is in use. `undo_log.py` has the log.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, TypeVar

from glassjs.runtime.agent import this_thread

if TYPE_CHECKING:
    from weakref import ref

    from glassjs.runtime.typed_arrays import ArrayBuffer
    from glassjs.runtime.undo_log import UndoLog

A = TypeVar("A")
T = TypeVar("T")

ANCIENT: Final = 0  # the stamp of what is older than every epoch; an unset `stamp` slot means the same

open_logs: Final[set[ref[UndoLog]]] = set()  # of all agents: the logs that have an epoch, or watch an object


def write_barrier(target: Any, key: object = None) -> None:
    """`target` has a `stamp` slot. It is saved with its *parts*: the records and containers that it leads to.

    A store to one plain property may give its `key`, which spares the watchpoints on the others.
    """
    agent = this_thread.agent
    if agent is not None and (log := agent.log) is not None and getattr(target, "stamp", ANCIENT) < log.floor:
        log.save(target, key)


def element_barrier(array: Any, index: int, key: object = None) -> None:
    """Before one item of an `element_list` is set or popped, or items are appended at `index`. It spares a copy."""
    agent = this_thread.agent
    if agent is not None and (log := agent.log) is not None and getattr(array, "stamp", ANCIENT) < log.floor:
        log.save_element(array, index, key)


def bytes_barrier(buffer: ArrayBuffer, start: int, stop: int) -> None:
    """Before a write to these bytes of a buffer."""
    agent = this_thread.agent
    if agent is not None and (log := agent.log) is not None and getattr(buffer, "stamp", ANCIENT) < log.floor:
        log.save_bytes(buffer, start, stop)


def root_barrier(root: object) -> None:
    """Before a root is handed out, if an epoch may have left it out; see `UndoLog.begin`."""
    agent = this_thread.agent
    if agent is not None and agent.log is not None:
        agent.log.save_root(root)


def mark_new(made: Any) -> None:
    """Stamp an object as made in the current epoch, so that it is not saved."""
    agent = this_thread.agent
    if agent is not None and (log := agent.log) is not None:
        made.stamp = log.newborn
        if log.on_allocation is not None:
            log.on_allocation(made)


def timeless(build: Callable[[A], T], argument: A, owner: object = None) -> T:
    """Build something that counts as having always existed, or for as long as `owner` has. No undo takes it back.

    That is how lazily built objects outlast an undo, as compiled code needs. `build` must run no JavaScript, perform no
    effect, and neither read nor write anything that a program can change.
    """
    agent = this_thread.agent
    if agent is None or (log := agent.log) is None:
        return build(argument)
    usual = log.floor, log.newborn, log.on_allocation
    log.floor, log.newborn, log.on_allocation = ANCIENT, ANCIENT if owner is None else log.birth_of(owner), None
    try:
        return build(argument)
    finally:
        log.floor, log.newborn, log.on_allocation = usual


def keep_entry(table: Any, key: object) -> None:
    """No undo removes this entry of `realm.state` or `agent.symbols`, because something timeless relies on it."""
    agent = this_thread.agent
    if agent is not None and agent.log is not None:
        agent.log.kept_entries[id(table), key] = table, key, table[key]
