"""Code patching: the one owner of a function's list of instruction handlers.

The interpreter only reads the list. Tiering, coverage, tracing and breakpoints each wrap handlers, and ask this table
to do it. It nests the wrappers by their layer, so patches can come and go in any order without undoing one another.
"""

from __future__ import annotations

from _thread import RLock
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Final, TypeAlias

if TYPE_CHECKING:
    from glassjs.vm.closures import InstructionHandler
    from glassjs.vm.debug_mode import ScopePlan

Wrapper: TypeAlias = (
    "Callable[[InstructionHandler], InstructionHandler]"  # called again whenever the handler that it wraps changes
)

# The layers, innermost first. A breakpoint is outermost, since it may hold an instruction back from all the others.
COUNTING: Final = -1  # inside tiering, since JIT code counts for itself
TIERING: Final = 0
SCOPES: Final = 1  # JIT code does the same work, by the table's `scope_plan`
INSTRUMENTATION: Final = 2
BREAKPOINT: Final = 3

_NONE_COUNTED: Final[Mapping[int, int]] = {}

lock = RLock()  # breakpoints are set from other threads


class HandlerTable:
    """The *base* of a pc is the handler under its wrappers: a stub, the decoded one, or a recorder around that."""

    __slots__ = ("_handlers", "_bases", "_wrappers", "_stops", "counted", "scope_plan", "stops_changed")

    def __init__(self, handlers: list[InstructionHandler]) -> None:
        self._handlers = handlers  # by pc; changed in place, as running frames hold on to it
        self._bases: dict[int, InstructionHandler] = {}  # only where there are wrappers
        self._wrappers: dict[int, dict[tuple[int, object], Wrapper]] = {}  # by pc, and by layer and owner
        self._stops: set[int] = set()
        self.counted: Mapping[int, int] = _NONE_COUNTED  # see `vm/pass_counts.py`
        self.scope_plan: ScopePlan | None = None
        self.stops_changed: Callable[[], None] | None = None  # for the JIT; called on the thread that patches

    def patch(self, pc: int, layer: int, wrapper: Wrapper, owner: object = None) -> None:
        """Add a wrapper, in place of any that the same owner has in that layer."""
        with lock:
            self._bases.setdefault(pc, self._handlers[pc])
            self._wrappers.setdefault(pc, {})[layer, owner] = wrapper
            self._compose(pc)
            self._note_stop(pc)

    def unpatch(self, pc: int, layer: int, owner: object = None) -> None:
        with lock:
            if pc in self._wrappers and self._wrappers[pc].pop((layer, owner), None) is not None:
                self._compose(pc)
                self._note_stop(pc)
                if not self._wrappers[pc]:
                    del self._wrappers[pc], self._bases[pc]

    def _note_stop(self, pc: int) -> None:
        if any(layer >= INSTRUMENTATION for layer, _ in self._wrappers[pc]) != (pc in self._stops):
            self._stops ^= {pc}
            if self.stops_changed is not None:
                self.stops_changed()

    def set_counted(self, numbers: Mapping[int, int]) -> None:
        with lock:
            self.counted = numbers
            if self.stops_changed is not None:
                self.stops_changed()

    def stops(self) -> frozenset[int]:
        """The pcs with instrumentation or a breakpoint, which only the interpreter runs while there is a debugger."""
        return frozenset(self._stops)

    def is_stop(self, pc: int) -> bool:
        return pc in self._stops

    def patched(self, layer: int) -> list[int]:
        """The pcs that have a wrapper in a layer."""
        with lock:
            return [pc for pc, wrappers in self._wrappers.items() if any(key[0] == layer for key in wrappers)]

    def is_observed(self, pc: int) -> bool:
        """Whether the pc has instrumentation or a breakpoint, which tiering must not bypass."""
        return pc in self._wrappers and any(layer > TIERING for layer, _ in [*self._wrappers.get(pc, ())])

    def set_base(self, pc: int, handler: InstructionHandler) -> None:
        with lock:
            if pc in self._bases:
                self._bases[pc] = handler
                self._compose(pc)
            else:
                self._handlers[pc] = handler

    def replace_bases(self, old: InstructionHandler, handlers: Mapping[int, InstructionHandler]) -> None:
        """Set the bases at some pcs, but only where the base is still `old`."""
        with lock:
            for pc, handler in handlers.items():
                if self._handlers[pc] is old and pc not in self._bases:
                    self._handlers[pc] = handler
                elif self._bases.get(pc) is old:
                    self.set_base(pc, handler)

    def set_bases(self, handlers: list[InstructionHandler]) -> None:
        """Replace all the base handlers at once."""
        with lock:
            self._bases = {pc: handlers[pc] for pc in self._bases}
            composed = handlers.copy()
            for pc in self._bases:
                composed[pc] = self._wrapped(pc)
            self._handlers[:] = composed

    def _compose(self, pc: int) -> None:
        self._handlers[pc] = self._wrapped(pc)

    def _wrapped(self, pc: int) -> InstructionHandler:
        handler, wrappers = self._bases[pc], self._wrappers[pc]
        for key in sorted(wrappers, key=lambda key: key[0]):
            handler = wrappers[key](handler)
        return handler
