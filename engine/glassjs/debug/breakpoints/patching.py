"""Breakpoints by code patching: a trap replaces an instruction's handler, and all other code runs at full speed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from threading import RLock

from glassjs.debug.sources.scripts import CodeLocation, Script
from glassjs.vm.closures import InstructionHandler, LoadedFunction
from glassjs.vm.interpreter.handler_table import BREAKPOINT


class BreakpointPatches:
    """Each owner, such as the breakpoint registry or a stepper, has its own set of traps.

    Any thread may change them.
    """

    def __init__(self, lock: RLock) -> None:
        self.should_trap: Callable[[], bool] = bool  # whether the instruction has to wait for a safepoint
        self._lock = lock
        self._owned: dict[object, frozenset[CodeLocation]] = {}
        self._counts: dict[tuple[Script, int], Counter[int]] = {}

    def set(self, owner: object, code_locations: Iterable[CodeLocation] = ()) -> None:
        wanted = frozenset(code_locations)
        with self._lock:
            old = self._owned.pop(owner, frozenset())
            if wanted:
                self._owned[owner] = wanted
            for code_location in wanted ^ old:
                counts = self._counts.setdefault((code_location.script, code_location.function), Counter())
                counts[code_location.pc] += 1 if code_location in wanted else -1
                for program in code_location.script.programs:
                    loaded = program.loaded_functions.get(code_location.function)
                    if loaded is not None and loaded.handlers:
                        self._patch(loaded, code_location.pc, counts[code_location.pc] > 0)

    def clear(self) -> None:
        with self._lock:
            for owner in list(self._owned):
                self.set(owner)
            self._counts.clear()

    def decoded(self, script: Script, loaded: LoadedFunction) -> None:
        with self._lock:
            for pc, count in self._counts.get((script, loaded.info.index), Counter()).items():
                self._patch(loaded, pc, count > 0)

    def _patch(self, loaded: LoadedFunction, pc: int, is_trapped: bool) -> None:
        def trap(step: InstructionHandler) -> InstructionHandler:
            return lambda r: pc if self.should_trap() else step(r)

        if is_trapped:
            loaded.handler_table.patch(pc, BREAKPOINT, trap, self)
        else:
            loaded.handler_table.unpatch(pc, BREAKPOINT, self)
