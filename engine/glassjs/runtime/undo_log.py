"""The undo log: the state that an agent's program had at the start of each *epoch*, saved by the write barrier.

    log = undo_log(agent)
    epoch = log.begin()
    ...                 run JavaScript
    log.undo(epoch)     the state is as at `begin`, and the epoch is open again
    log.end(epoch)      whatever it holds is merged into the epoch before it, or forgotten if there is none

Each of these costs what has changed, whatever the size of the heap. Only the *roots* are saved whole at `begin`: the
stack, the jobs and the realms' state, as far as the first object or cell.

Epochs have even numbers that only grow. An object's `stamp` is the number of the epoch that last saved it, or one more
than that of the epoch in which it was made. So it needs saving just if its stamp is below the log's `floor`.
"""

from __future__ import annotations

from _weakref import ref
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from sys import maxsize
from typing import TYPE_CHECKING, Any, Final

from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import ANCIENT, open_logs
from glassjs.runtime.epochs import Epoch
from glassjs.runtime.saved_rows import Tables
from glassjs.runtime.saved_state import SavedElements, SavedPages, SavedPieces, parts_among

if TYPE_CHECKING:
    from glassjs.runtime.typed_arrays import ArrayBuffer

_WATCHED: Final = -1  # a stamp that is below every floor

# A write that saves one piece takes as long as copying this much, so past that rate the whole is copied.
_ITEMS_PER_WRITE = 128
_BYTES_PER_WRITE = 2048
_FEWEST_WRITES = 4  # that an array or a buffer must be worth, to be saved in pieces


class _Present:
    """What brings back the present after an excursion: a redo log, and the epochs as they were."""

    def __init__(self, redo: Epoch, epochs: list[Epoch]) -> None:
        self.redo = redo
        self.epochs = epochs.copy()
        self.untouched = set(epochs)
        self.entries: list[tuple[Epoch, dict[str, Any]]] = []  # of those that have been played back, latest first

    def before_playing_back(self, epoch: Epoch, stamp_of: Callable[[Any], int]) -> None:
        """All later epochs have been played back, so what they did not hold is still as in the present."""
        if epoch in self.untouched:
            self.untouched.remove(epoch)
            self.redo.add_parts([saved.target for saved in epoch.parts.values()])
            owners = self.redo.owners
            for key, saved in *epoch.owners.items(), *epoch.pieces.items():
                if key not in owners:
                    self.redo.add_owner(saved.target, stamp_of(saved.target))
            self.entries.append((epoch, vars(epoch).copy()))


class _Watch:
    def __init__(self, target: Any, on_write: Callable[..., None]) -> None:
        self.target, self.on_write = target, on_write
        self.stamp = ANCIENT
        self.start, self.stop = 0, maxsize

    def make_stale(self) -> None:
        if (stamp := getattr(self.target, "stamp", ANCIENT)) != _WATCHED:
            self.stamp, self.target.stamp = stamp, _WATCHED


class UndoLog:
    """Only the thread that runs the agent may use its log."""

    __slots__ = (
        "floor", "newborn", "on_allocation", "epochs", "kept_entries", "assumptions",
        "_agent", "_tables", "_last_number", "_watches", "_present", "_reference", "__weakref__",
    )  # fmt: skip
    is_program_state = False

    def __init__(self, agent: Agent) -> None:
        self.floor = self.newborn = ANCIENT
        # called with each new object or cell, except by JIT code; a replay makes the same calls in the same order
        self.on_allocation: Callable[[Any], None] | None = None
        self.epochs: list[Epoch] = []  # oldest first
        self.kept_entries: dict[object, tuple[Any, object, object]] = {}  # see `keep_entry`
        # Checks that run after each undo, of what JIT code takes for granted. One that returns False is dropped.
        self.assumptions: dict[object, Callable[[], bool]] = {}
        self._agent = agent
        self._tables = Tables()  # of the last epoch
        self._last_number = ANCIENT
        self._watches: dict[int, _Watch] = {}
        self._present: _Present | None = None
        self._reference = ref(self, open_logs.discard)

    # Epochs

    def begin(self, *roots: object, left_out: tuple[object, ...] = ()) -> Epoch:
        """Start an epoch. `roots` are further containers or records to save now.

        A short epoch may leave out large roots: any that nothing in it writes, or only after `root_barrier`.
        """
        self._last_number += 2
        self.epochs.append(epoch := Epoch(self, self._last_number, parts_among((self._agent, *roots)), left_out))
        self._update()
        return epoch

    def undo(self, epoch: Epoch) -> None:
        """Go back to the start of an epoch. It stays open, and the later ones are gone."""
        index = self.epochs.index(epoch)
        for each in reversed(self.epochs[index:]):
            if self._present is not None:
                self._present.before_playing_back(each, self._stamp_of)
            each.play_back()
        del self.epochs[index + 1 :]
        self._after_playing_back()

    def _after_playing_back(self) -> None:
        self._update()
        for table, key, value in self.kept_entries.values():
            table[key] = value
        for watch in self._watches.values():
            watch.make_stale()
        if self.assumptions:
            self.assumptions = {key: holds for key, holds in self.assumptions.items() if holds()}

    def end(self, epoch: Epoch) -> None:
        """Give up the way back to the start of any one epoch. The program's state stays as it is."""
        index = self.epochs.index(epoch)
        del self.epochs[index]
        if index:
            self.epochs[index - 1].absorb(epoch)
        elif not self.epochs:
            self.assumptions.clear()
            self.kept_entries.clear()
        self._update()

    @contextmanager
    def excursion(self, *roots: object) -> Iterator[None]:
        """Allow any undo, and any run from there; then put the present back, in the very same objects.

        Meanwhile no epoch may be ended that `is_set_aside`, or that follows one which is.
        """
        outer = self._present
        present = self._present = _Present(Epoch(self, ANCIENT, parts_among((self._agent, *roots))), self.epochs)
        first = self.begin(*roots)
        try:
            yield
        finally:
            self._present = None
            self.undo(present.entries[-1][0] if present.entries else first)
            present.redo.play_back()
            for epoch, entries in present.entries:
                vars(epoch).update(entries)
            self.epochs, self._present = present.epochs, outer
            self._after_playing_back()

    @property
    def in_transaction(self) -> bool:
        return any(epoch.is_transaction for epoch in self.epochs[-2:])  # the last may be the rollback of one call

    def is_set_aside(self, epoch: Epoch) -> bool:
        return self._present is not None and epoch in self._present.untouched

    def _update(self) -> None:
        self.floor = self.epochs[-1].number if self.epochs else ANCIENT
        self.newborn = self.floor + 1 if self.epochs else ANCIENT
        self._tables = self.epochs[-1].tables if self.epochs else Tables()
        (open_logs.add if self.epochs or self._watches else open_logs.discard)(self._reference)

    # Age

    def _stamp_of(self, target: Any) -> int:
        stamp: int = getattr(target, "stamp", ANCIENT)
        return self._watches[id(target)].stamp if stamp == _WATCHED else stamp

    def birth_of(self, target: Any, since: int = ANCIENT) -> int:
        """The stamp that an object or a cell was made with, as far as the epochs that remain can tell.

        For one that is older than `since`, it is any stamp below that.
        """
        stamp = self._stamp_of(target)
        while stamp >= since and not stamp & 1:
            index = bisect_right(self.epochs, stamp, key=attrgetter("number"))
            if not index:
                return ANCIENT
            epoch = self.epochs[index - 1]
            saved = epoch.saved_stamp(target)
            stamp = epoch.number + 1 if saved is None else saved
        return stamp

    # Watching

    def watch(self, target: Any, on_write: Callable[..., None], start: int = 0, stop: int = maxsize) -> None:
        """Call `on_write` before each write to an object or a cell, in both tiers, with or without an epoch.

        It is given the place, as far as the barrier knows it: a key; the index of an item, and its key in a Map or a
        Set; or the start and stop of some bytes. Of a buffer, only the bytes from `start` to `stop` need be reported.
        """
        watch = self._watches.setdefault(id(target), _Watch(target, on_write))
        watch.on_write, watch.start, watch.stop = on_write, start, stop
        watch.make_stale()
        self._update()

    def unwatch(self, target: Any) -> None:
        if (watch := self._watches.pop(id(target), None)) is not None:
            target.stamp = watch.stamp
            self._update()

    def _save_watched(self, target: Any, save: Callable[..., None], *place: object) -> None:
        watch = self._watches[id(target)]
        if watch.stamp < self.floor:
            target.stamp = watch.stamp
            try:
                save(target, *place)
            finally:
                watch.make_stale()
        watch.on_write(*place)

    # The slow paths of the barrier. The target's stamp is below the floor.

    def save(self, target: Any, key: object = None) -> None:
        stamp = getattr(target, "stamp", ANCIENT)
        if stamp == _WATCHED:
            self._save_watched(target, self.save, key)
            return
        if not self._tables[type(target)].add(target, stamp):
            self.epochs[-1].add_owner(target, stamp)
        target.stamp = self.floor

    def save_element(self, array: Any, index: int, key: object = None) -> None:
        if getattr(array, "stamp", ANCIENT) == _WATCHED:
            self._save_watched(array, self.save_element, index, key)
        elif (
            not isinstance(array, JSArray)
            and type(had := self.epochs[-1].pieces.get(id(array))) is SavedElements
            and index >= had.length
        ):
            return  # adding to a Map never makes it worth a copy, which is large
        elif (items := array.element_list) is None or array.shape.child_shapes or type(index) is not int or index < 0:
            self.save(array)
        elif saved := self._pieces_of(array, SavedElements, len(items) // _ITEMS_PER_WRITE):
            saved.add(index)

    def save_bytes(self, buffer: ArrayBuffer, start: int, stop: int) -> None:
        if getattr(buffer, "stamp", ANCIENT) == _WATCHED:
            watch = self._watches[id(buffer)]
            if watch.stamp < self.floor or (start < watch.stop and stop > watch.start):
                self._save_watched(buffer, self.save_bytes, start, stop)
        elif 2 * (stop - start) > len(buffer.storage):
            self.save(buffer)
        elif saved := self._pieces_of(buffer, SavedPages, len(buffer.storage) // _BYTES_PER_WRITE):
            saved.add(start, stop)

    def _pieces_of(self, target: Any, kind: type[SavedPieces], worth: int) -> Any:
        """Where to save one more piece; or None, if the whole has been saved instead. A copy is `worth` such writes."""
        table = self.epochs[-1].pieces
        saved = table.get(id(target))
        if worth < _FEWEST_WRITES or (saved is not None and saved.writes > worth):
            self.save(target)
            return None
        if saved is None:
            saved = table[id(target)] = kind(target, getattr(target, "stamp", ANCIENT))
        saved.writes += 1
        return saved

    def save_root(self, root: object) -> None:
        for epoch in self.epochs[-2:]:  # the last may be the rollback of one call
            if epoch.left_out.pop(id(root), None) is not None:
                epoch.add_parts((root,))

    def save_orphan(self, part: object) -> None:
        """Before a write to a part whose owner is not known, as when a debugger sets a suspended frame's variable."""
        if self.epochs:
            self.epochs[-1].orphans.append(part)
            self.epochs[-1].add_parts((part,))


def undo_log(agent: Agent) -> UndoLog:
    """The agent's log. Making it invalidates JIT code, which has barriers only from then on."""
    if agent.log is None:
        agent.log = UndoLog(agent)
        if agent.jit is not None:
            agent.jit.invalidate()
    return agent.log
