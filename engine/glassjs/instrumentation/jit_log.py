"""A log of the JIT's decisions: what it compiled, and why that code was deoptimised.

JIT code does not know why a guard failed. But the interpreter then runs the same instructions and records their types,
so the reason is the difference between that feedback and the feedback from which the code was compiled.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from glassjs.instrumentation.type_feedback_in_words import Seen, surprises
from glassjs.runtime.agent import Agent
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.jit.deoptimisation import JitFrame
from glassjs.vm.jit.functions import JitCode
from glassjs.vm.jit.stack_walking import JitState
from glassjs.vm.jit.structuring import COLD, Line, NotCompilable
from glassjs.vm.jit.tiering import EntryPoint

_COLD_CODE = "reached code that had not run before, and so was not compiled"
_UNEXPLAINED = "a guard failed, though the recorded types did not change"
_DEEPEST_CALLEE = 2

_Feedback = dict[LoadedFunction, dict[int, Seen]]


class Deoptimisation(NamedTuple):
    function: LoadedFunction  # the compiled function, or one that was inlined in it
    pc: int
    reason: str
    compiled: LoadedFunction


class _Version:
    """One compilation of an entry point, with the feedback that it assumed."""

    def __init__(self, function: LoadedFunction) -> None:
        self.function = function
        self.assumed = _feedback_under(function)
        self.failures: Counter[Line] = Counter()  # those that are not explained yet
        self.reasons: dict[Line, Deoptimisation] = {}

    def explain(self) -> Iterator[tuple[Deoptimisation, int]]:
        now = _feedback_under(self.function) if self.failures else {}
        for line, times in self.failures.items():
            if line not in self.reasons:
                self.reasons[line] = self._reason(line, now)
            yield self.reasons[line], times
        self.failures.clear()

    def _reason(self, line: Line, now: _Feedback) -> Deoptimisation:
        """The line's own instructions are the first suspects. A guard may also be hoisted from a later one."""
        function = self.function
        if line.role is COLD:
            return Deoptimisation(function, line.pc, _COLD_CODE, function)
        pcs = sorted(self.assumed[function])
        own = [pc for pc in pcs if min(line.resume_pc, line.pc) <= pc <= line.pc]
        later = [pc for pc in pcs if pc > line.pc]
        for suspects in own, later:
            found = [each for pc in suspects for each in self._surprises(function, pc, now, {function})]
            if found:
                return min(found, key=lambda each: each[0])[1]
        return Deoptimisation(function, line.pc, _UNEXPLAINED, function)

    def _surprises(
        self, function: LoadedFunction, pc: int, now: _Feedback, visited: set[LoadedFunction]
    ) -> Iterator[tuple[int, Deoptimisation]]:
        assumed = self.assumed[function][pc]
        for callee in assumed.callees:
            if callee in self.assumed and callee not in visited and not callee.artifact.is_builtin:
                visited.add(callee)
                for inner_pc in sorted(self.assumed[callee]):
                    yield from self._surprises(callee, inner_pc, now, visited)
                ran_anew = now.get(callee, {}).keys() - self.assumed[callee].keys()
                if ran_anew:
                    yield 2, Deoptimisation(callee, min(ran_anew), _COLD_CODE, self.function)
        for rank, reason in surprises(assumed, now.get(function, {}).get(pc, assumed)):
            yield rank, Deoptimisation(function, pc, reason, self.function)


def _feedback_under(function: LoadedFunction) -> _Feedback:
    """The feedback of a function, and of those that may be inlined in it."""
    found: _Feedback = {}
    pending = [(function, 0)]
    for each, depth in pending:
        if each not in found and each.warm is not None:
            vector = each.warm.feedback_vector
            found[each] = {pc: Seen.of(feedback) for pc, feedback in vector.slots.items()}
            if depth < _DEEPEST_CALLEE:
                pending += [(callee, depth + 1) for pc in vector.slots for callee in vector.inlined_at(pc)]
    return found


class HotEntry:
    """What became of one entry point."""

    def __init__(self) -> None:
        self.codes: list[JitCode] = []
        self.refusal = ""


class JitLog:
    def __init__(self, agent: Agent) -> None:
        self.hot: dict[LoadedFunction, dict[tuple[str, int], HotEntry]] = {}  # by mode and pc
        self._versions: dict[JitCode, _Version] = {}
        self._deoptimisations: Counter[Deoptimisation] = Counter()
        agent.jit = agent.jit or JitState(agent)
        agent.jit.observer = self

    def _entry(self, entry: EntryPoint) -> HotEntry:
        return self.hot.setdefault(entry.loaded, {}).setdefault((entry.mode, entry.pc), HotEntry())

    def compiled(self, entry: EntryPoint, code: JitCode) -> None:
        codes = self._entry(entry).codes
        if codes:
            self._explain(self._versions[codes[-1]])
        codes.append(code)
        self._versions[code] = _Version(entry.loaded)

    def refused(self, entry: EntryPoint, error: Exception) -> None:
        is_stated = isinstance(error, NotCompilable)
        self._entry(entry).refusal = str(error) if is_stated else "it is nested too deeply for Python"

    def deoptimised(self, frame: JitFrame) -> None:
        self._versions[frame.jit_code].failures[frame.line] += 1

    def _explain(self, version: _Version) -> None:
        for deoptimisation, times in version.explain():
            self._deoptimisations[deoptimisation] += times

    def deoptimisations(self) -> Counter[Deoptimisation]:
        for version in self._versions.values():
            self._explain(version)
        return self._deoptimisations
