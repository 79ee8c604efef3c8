"""An epoch of the undo log: the earlier state of all that has changed in it, and how that is played back or merged."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any

from glassjs.runtime.saved_rows import Entry, Rows, Tables
from glassjs.runtime.saved_state import (
    SavedContainer,
    SavedElements,
    SavedOwner,
    SavedPart,
    SavedPieces,
    SavedSlots,
    plans,
    save_owner,
    save_part,
)

if TYPE_CHECKING:
    from glassjs.runtime.undo_log import UndoLog


class Epoch:
    """`owners`, `parts` and `pieces` are by the id of the target. Each thing is saved at most once."""

    def __init__(self, log: UndoLog, number: int, roots: list[Any], left_out: Iterable[object] = ()) -> None:
        self.number = number
        self.is_transaction = False  # its maker will undo it, so no checkpoint may be taken after it
        self.tables = Tables()
        self.pieces: dict[int, SavedPieces] = {}  # of owners, from before they were saved whole
        self.orphans: list[Any] = []  # parts that were saved with no owner
        self.left_out = {id(each): each for each in left_out}  # roots that are not saved, or not yet
        self._log = log
        self._owners: dict[int, SavedOwner] = {}
        self._parts: dict[int, SavedPart] = {}
        self._size = 0  # of the last two
        self.add_parts(roots)
        self._roots, self._roots_size = self._parts.copy(), self._size

    @property
    def owners(self) -> dict[int, SavedOwner]:
        self._expand(self.tables.values())
        return self._owners

    @property
    def parts(self) -> dict[int, SavedPart]:
        self._expand(self.tables.values())
        return self._parts

    def holds(self, target: object) -> bool:
        """Whether an object or a cell is older than the epoch; for a frame, whether it was on the stack then."""
        if not hasattr(type(target), "stamp"):
            return id(target) in self._roots
        return self._log.birth_of(target, self.number) < self.number

    def saved_stamp(self, target: object) -> int | None:
        """The stamp that an owner had when the epoch saved it; None if it has not."""
        if id(target) in self._owners:
            return self._owners[id(target)].stamp
        return next(chain.from_iterable(table.stamps_of(target) for table in self.tables.values()), None)

    def may_have_written(self, target: object, index: object = None) -> bool:
        """For an owner that the epoch holds. With an index, only a write to that element of an array counts."""
        pieces = self.pieces.get(id(target))
        is_element = type(pieces) is SavedElements and type(index) is int and index < pieces.length
        if pieces is not None and (not is_element or index in pieces.pieces):
            return True
        return self.saved_stamp(target) is not None

    # Measuring

    @property
    def size(self) -> int:
        """The bytes of what is saved, without what that keeps alive."""
        pieces = sum([len(each.pieces) * each.piece_size for each in self.pieces.values()])
        return self._size + pieces + sum([each.size for each in self.tables.values()])

    @property
    def entry_count(self) -> int:
        return len(self._owners) + len(self._parts)

    @property
    def row_count(self) -> int:
        return sum(map(len, self.tables.values()))

    def contents(self) -> list[object]:
        """Where a walk starts that is to find all that the epoch keeps alive."""
        return [self._owners, self._parts, self.pieces, self.tables]

    # Saving

    def add_parts(self, found: Iterable[Any]) -> None:
        """With the parts that they lead to."""
        parts, left_out, pending = self._parts, self.left_out, list(found)
        for part in pending:
            if id(part) not in parts and id(part) not in left_out:
                saved = parts[id(part)] = save_part(part)
                self._size += saved.size
                pending += saved.parts
                if type(saved) is SavedSlots:
                    self._add_value_slots(saved)

    def add_owner(self, target: Any, stamp: int) -> None:
        saved = save_owner(target, stamp)
        if saved.slots is not None:
            self._add_value_slots(saved.slots)
            self.add_parts(saved.slots.parts)
        self._keep((saved, None))

    def _add_value_slots(self, slots: SavedSlots) -> None:
        for name in plans[slots.cls].value_slots:
            if id(container := getattr(slots.target, name)) not in self._parts:
                saved = self._parts[id(container)] = SavedContainer(container, False)
                self._size += saved.size

    def _keep(self, entry: Entry) -> None:
        owner, part = entry
        self._owners[id(owner.target)] = owner
        self._size += owner.size + (0 if owner.slots is None else owner.slots.size)
        if part is not None:
            self._parts[id(part.target)] = part
            self._size += part.size

    def _expand(self, tables: Iterable[Rows]) -> None:
        """Turn rows into entries."""
        for table in tables:
            if table.flat:
                for row in table.rows():
                    self._keep(table.entry(row))
                table.flat, table.copied = [], 0

    # Undoing and merging

    def play_back(self) -> None:
        """Restore everything, and be empty but for the roots. The old containers are left as they are."""
        for table in self.tables.values():
            for entry in table.restore():
                self._keep(entry)
        for part in self._parts.values():
            part.restore()
        for owner in self._owners.values():
            owner.restore()
            owner.target.stamp = owner.stamp
        for pieces in self.pieces.values():
            pieces.restore()
        self.tables, self._owners, self.pieces, self.orphans = Tables(), {}, {}, []
        self._parts, self._size = self._roots.copy(), self._roots_size

    def absorb(self, later: Epoch) -> None:
        """Take over what the next epoch has saved, except what this one has saved or made."""
        for cls, table in later.tables.items():
            if self.tables[cls].width == table.width:
                self.tables[cls].absorb(table, self.number)
            else:
                later._expand((table,))
        for key, pieces in later.pieces.items():
            if pieces.stamp < self.number and self.pieces.setdefault(key, pieces) is not pieces:
                self.pieces[key].absorb(pieces)
        self.orphans += [part for part in later.orphans if id(part) not in self._parts]
        pending = later.orphans.copy()
        for owner in later._owners.values():
            if owner.stamp < self.number:
                self._keep((owner, None))
                pending += () if owner.slots is None else owner.slots.parts
        for part in pending:
            if id(part) not in self._parts and (saved := later._parts.get(id(part))) is not None:
                self._parts[id(part)] = saved
                self._size += saved.size
                pending += saved.parts
