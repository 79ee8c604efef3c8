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
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final

from glassjs.runtime.agent import Agent
from glassjs.runtime.barrier import ANCIENT, open_logs
from glassjs.runtime.saved_state import (
    SavedContainer,
    SavedElements,
    SavedOwner,
    SavedPages,
    SavedPart,
    SavedPieces,
    SavedSlots,
    parts_among,
    plans,
    save_owner,
    save_part,
)

if TYPE_CHECKING:
    from glassjs.runtime.typed_arrays import ArrayBuffer

_WATCHED: Final = -1  # a stamp that is below every floor

# A write that saves one piece takes as long as copying this much, so past that rate the whole is copied.
_ITEMS_PER_WRITE = 64
_BYTES_PER_WRITE = 2048
_FEWEST_WRITES = 4  # that an array or a buffer must be worth, to be saved in pieces


class Epoch:
    """All tables are by the id of the target."""

    def __init__(self, log: UndoLog, number: int, roots: list[Any]) -> None:
        self._log = log
        self.number = number
        self.owners: dict[int, SavedOwner] = {}
        self.pieces: dict[int, SavedPieces] = {}  # of owners, from before they were saved whole
        self.parts: dict[int, SavedPart] = {}
        self.orphans: list[Any] = []  # parts that were saved with no owner
        self.whole_size = 0
        self.add_parts(roots)
        self._roots, self._roots_size = self.parts.copy(), self.whole_size

    @property
    def size(self) -> int:
        """The bytes of the entries, without what they keep alive."""
        return self.whole_size + sum(len(each.pieces) * each.piece_size for each in self.pieces.values())

    @property
    def entries(self) -> int:
        return len(self.owners) + len(self.parts)

    def holds(self, target: object) -> bool:
        """Whether an object or a cell is older than the epoch; for a frame, whether it was on the stack then."""
        return self._log.birth_of(target) < self.number if hasattr(type(target), "stamp") else id(target) in self._roots

    def may_have_written(self, target: object, index: object = None) -> bool:
        """For an owner that the epoch holds. With an index, only a write to that element of an array counts."""
        pieces = self.pieces.get(id(target))
        if (
            type(pieces) is SavedElements
            and type(index) is int
            and index < pieces.length
            and index not in pieces.pieces
        ):
            pieces = None
        return pieces is not None or id(target) in self.owners

    def add_parts(self, found: Iterable[Any]) -> None:
        parts, pending = self.parts, list(found)
        for part in pending:
            if id(part) not in parts:
                saved = parts[id(part)] = save_part(part)
                self.whole_size += saved.size
                pending += saved.parts

    def _add_internal_slots(self, slots: SavedSlots) -> None:
        self.whole_size += slots.size
        for name in plans[slots.cls].value_slots:
            if id(container := getattr(slots.target, name)) not in self.parts:
                saved = self.parts[id(container)] = SavedContainer(container, False)
                self.whole_size += saved.size
        if slots.parts:
            self.add_parts(slots.parts)

    def add_owner(self, target: Any, stamp: int) -> None:
        saved = save_owner(target, stamp)
        if saved.slots is not None:
            self._add_internal_slots(saved.slots)
        self.owners[id(target)] = saved
        self.whole_size += saved.size

    def play_back(self) -> None:
        """Restore everything, and be empty but for the roots."""
        for part in self.parts.values():
            part.restore()
        for owner in self.owners.values():
            owner.restore()
            owner.target.stamp = owner.stamp
        for pieces in self.pieces.values():
            pieces.restore()
        self.owners, self.pieces, self.orphans = {}, {}, []
        self.parts, self.whole_size = self._roots.copy(), self._roots_size

    def absorb(self, later: Epoch) -> None:
        """Take over the entries of the next epoch, but not for what this one has saved or made."""
        for key, pieces in later.pieces.items():
            if pieces.stamp < self.number and self.pieces.setdefault(key, pieces) is not pieces:
                self.pieces[key].absorb(pieces)
        self.orphans += [part for part in later.orphans if id(part) not in self.parts]
        pending = later.orphans.copy()
        for key, owner in later.owners.items():
            if owner.stamp < self.number:
                self.owners[key] = owner
                self.whole_size += owner.size
                if owner.slots is not None:
                    self.whole_size += owner.slots.size
                    pending += owner.slots.parts
        for part in pending:
            if id(part) not in self.parts and (saved := later.parts.get(id(part))) is not None:
                self.parts[id(part)] = saved
                self.whole_size += saved.size
                pending += saved.parts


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
            self.entries.append((epoch, vars(epoch).copy()))
            self.redo.add_parts([saved.target for saved in epoch.parts.values()])
            for key, saved in *epoch.owners.items(), *epoch.pieces.items():
                if key not in self.redo.owners:
                    self.redo.add_owner(saved.target, stamp_of(saved.target))


class _Watch:
    def __init__(self, target: Any, on_write: Callable[[Any], None]) -> None:
        self.target, self.on_write = target, on_write
        self.stamp = ANCIENT

    def make_stale(self) -> None:
        if (stamp := getattr(self.target, "stamp", ANCIENT)) != _WATCHED:
            self.stamp, self.target.stamp = stamp, _WATCHED


class UndoLog:
    """Only the thread that runs the agent may use its log."""

    __slots__ = (
        "floor", "newborn", "on_allocation", "epochs", "kept_entries", "assumptions",
        "_agent", "_last_number", "_watches", "_present", "_reference", "__weakref__",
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
        self._last_number = ANCIENT
        self._watches: dict[int, _Watch] = {}
        self._present: _Present | None = None
        self._reference = ref(self, open_logs.discard)

    # Epochs

    def begin(self, *roots: object) -> Epoch:
        """Start an epoch. `roots` are further containers or records to save now."""
        self._last_number += 2
        self.epochs.append(epoch := Epoch(self, self._last_number, parts_among((self._agent, *roots))))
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
            self.epochs = present.epochs
            self._after_playing_back()

    def is_set_aside(self, epoch: Epoch) -> bool:
        return self._present is not None and epoch in self._present.untouched

    def _update(self) -> None:
        self.floor = self.epochs[-1].number if self.epochs else ANCIENT
        self.newborn = self.floor + 1 if self.epochs else ANCIENT
        (open_logs.add if self.epochs or self._watches else open_logs.discard)(self._reference)

    # Age

    def _stamp_of(self, target: Any) -> int:
        stamp: int = getattr(target, "stamp", ANCIENT)
        return self._watches[id(target)].stamp if stamp == _WATCHED else stamp

    def birth_of(self, target: Any) -> int:
        """The stamp that an object or a cell was made with, as far as the epochs that remain can tell."""
        stamp = self._stamp_of(target)
        while not stamp & 1:
            index = bisect_right(self.epochs, stamp, key=attrgetter("number"))
            if not index:
                return ANCIENT
            epoch = self.epochs[index - 1]
            saved = epoch.owners.get(id(target))
            stamp = epoch.number + 1 if saved is None else saved.stamp
        return stamp

    # Watching

    def watch(self, target: Any, on_write: Callable[[Any], None]) -> None:
        """Call `on_write(target)` before each write to an object or a cell, in both tiers, with or without an epoch."""
        watch = self._watches.setdefault(id(target), _Watch(target, on_write))
        watch.on_write = on_write
        watch.make_stale()
        self._update()

    def unwatch(self, target: Any) -> None:
        if (watch := self._watches.pop(id(target), None)) is not None:
            target.stamp = watch.stamp
            self._update()

    def _save_watched(self, target: Any, save: Callable[..., None], *place: int) -> None:
        watch = self._watches[id(target)]
        if watch.stamp < self.floor:
            target.stamp = watch.stamp
            try:
                save(target, *place)
            finally:
                watch.make_stale()
        watch.on_write(target)

    # The slow paths of the barrier. The target's stamp is below the floor.

    def save(self, target: Any) -> None:
        stamp = getattr(target, "stamp", ANCIENT)
        if stamp == _WATCHED:
            self._save_watched(target, self.save)
            return
        self.epochs[-1].add_owner(target, stamp)
        target.stamp = self.floor

    def save_element(self, array: Any, index: int) -> None:
        if getattr(array, "stamp", ANCIENT) == _WATCHED:
            self._save_watched(array, self.save_element, index)
        elif (items := array.element_list) is None or array.shape.child_shapes or type(index) is not int or index < 0:
            self.save(array)
        elif saved := self._pieces_of(array, SavedElements, len(items) // _ITEMS_PER_WRITE):
            saved.add(index)

    def save_bytes(self, buffer: ArrayBuffer, start: int, stop: int) -> None:
        if getattr(buffer, "stamp", ANCIENT) == _WATCHED:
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
