"""Values that can be opened after their stop, or with none: what was logged, and results that belong to no frame."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator, Sequence

from glassjs.debug.inspect.members import Container, FixedContainer, Member, ObjectContainer
from glassjs.debug.reports import Variable
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

_MOST_KEPT = 10_000  # handles; each keeps its object alive


class LastingValues:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self.by_handle: OrderedDict[int, Container | Variable] = OrderedDict()

    def keep(self, kept: Container | Variable) -> int:
        handle = next(self._ids)
        self.by_handle[handle] = kept
        if len(self.by_handle) > _MOST_KEPT:
            self.by_handle.popitem(last=False)
        return handle

    def logged(self, text: str, values: Sequence[Value]) -> int:
        """The handle of a line of output, or 0 if it has no object to open.

        An editor asks at once for the one row under it, so that row is made now and needs no help from the program.
        """
        objects = [each for each in values if isinstance(each, JSObject)]
        if not objects:
            return 0
        numbered = FixedContainer([Member(str(index), value) for index, value in enumerate(values)])
        container = ObjectContainer(objects[0], "") if len(objects) == 1 else numbered
        row = Variable("", text.rstrip("\n"), "", self.keep(container), container.size, is_read_only=True)
        return self.keep(row)
