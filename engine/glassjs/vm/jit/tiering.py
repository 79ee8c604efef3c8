"""Tiering: when to compile a warm function, and when to recompile it after deoptimisation.

A warm function has an *entry point* for calls, one for `new`, and one for each loop and each suspend point. An entry
point that keeps bailing out is recompiled, with the type feedback that the interpreter has gathered in the meantime.
"""

from __future__ import annotations

from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakSet

from glassjs.recursion import PYTHON_PARSER_BYTES, deep
from glassjs.runtime.functions import Behaviour
from glassjs.runtime.values import Value
from glassjs.vm.closures import Closure, InstructionHandler, LoadedFunction, call_closure, construct_closure
from glassjs.vm.frames import Resumption
from glassjs.vm.hotness import SAMPLES, effort, effort_to_warm
from glassjs.vm.interpreter import handler_table
from glassjs.vm.interpreter.handler_table import TIERING
from glassjs.vm.jit import cached_code, deoptimisation
from glassjs.vm.jit.debug_code import DebugInfo
from glassjs.vm.jit.flow import Flow
from glassjs.vm.jit.functions import JitCode, generate_code
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.on_stack_replacement import osr_entry
from glassjs.vm.jit.runtime_helpers import Interruption
from glassjs.vm.jit.stack_walking import JitState
from glassjs.vm.jit.structuring import COLD, PLANNED, START, STOP, Line, NotCompilable
from glassjs.vm.jit.type_feedback import FeedbackVector
from glassjs.vm.jit.writer import CALL, CONSTRUCT, OSR, RESUME

_TRIES_WITHOUT_COLD_CODE = 4
_FEW_CALLS = 8
_MAY_BE_INLINED = effort(300)
_OUT_OF_REACH = 1 << 29  # as a floor for the budget
_MOST_SHELVED = 4
_OSR_DELAY = 4  # in thresholds: how much longer a loop waits if its function may soon be compiled whole

_compile_python = deep(compile, PYTHON_PARSER_BYTES)


class WarmFunction:
    def __init__(self, loaded: LoadedFunction) -> None:
        agent, code = loaded.realm.agent, loaded.code
        self.loaded = loaded
        self.jit = agent.jit = agent.jit or JitState(agent)
        self.is_recording = False  # of type feedback; there is no need while it runs code from the cache
        self.has_short_loops = self.has_compiled_loop = self.is_early = False
        self.unfit: set[tuple[str, int]] = set()  # the entry points whose code from the cache has failed too often
        self.compiles_calls = True
        self.entries: dict[tuple[str, int], EntryPoint] = {}
        self.call: Behaviour | None = None  # the JIT code of the entry point for calls
        self.places = {f"r{register}": register for register in range(code.register_count)}
        self.places |= {f"c{slot}": loaded.slot_position(slot) for slot in range(len(code.slots))}
        table = loaded.handler_table
        for pc in table.patched(TIERING):
            table.patch(pc, TIERING, partial(osr_entry, self, pc))
        self.dependents: WeakSet[EntryPoint] = WeakSet()  # in debug mode: those with code of this function in them
        table.stops_changed = self._stops_changed
        self.jit.add(self)

    @cached_property
    def feedback_vector(self) -> FeedbackVector:
        return FeedbackVector(self.loaded, Flow(self.loaded.code))

    def start_recording(self) -> None:
        flow = self.feedback_vector.flow
        self.has_short_loops = self.loaded.heat >= _FEW_CALLS and bool(flow.loops) and not flow.suspends
        self.is_recording = True
        self.record_again()

    def sample_callees(self) -> bool:
        """Start recording in the callees that could be inlined, had their code not come from the cache. True if any."""
        has_started, seen, pending = False, {self}, [self] if self.jit.has_cached_code else []
        for caller in pending:
            vector = caller.feedback_vector
            for callee in [each.warm for pc in vector.slots for each in vector.inlined_at(pc)]:
                if callee is None or callee in seen or callee.loaded.effort > _MAY_BE_INLINED:
                    continue
                seen.add(callee)
                if callee.is_recording:
                    pending.append(callee)
                else:
                    callee.invalidate()
                    callee.start_recording()
                    has_started = True
        return has_started

    def handler_at(self, pc: int) -> InstructionHandler:
        """Without its wrappers."""
        return self.feedback_vector.handlers[pc] if self.is_recording else self.loaded.decoder.handler_at(pc)

    def _stops_changed(self) -> None:
        for entry in [*self.dependents]:
            entry.check_stops()

    def record_again(self) -> None:
        if self.is_recording:
            self.feedback_vector.round += 1
            self.loaded.handler_table.set_bases(self.feedback_vector.handlers)

    def entry(self, mode: str, pc: int = 0) -> EntryPoint:
        return self.entries.get((mode, pc)) or self.entries.setdefault((mode, pc), EntryPoint(self, mode, pc))

    def prepare_call(self, function: Closure, is_construct: bool, threshold: int) -> bool:
        """Count a call. Returns whether the closure now has JIT code for it."""
        entry = self.entry(CONSTRUCT if is_construct else CALL)
        if entry.function is None:
            entry.warm_up(threshold)
        if (compiled := entry.function) is None:
            return False
        if is_construct:
            function.construct = self.loaded.construct = compiled
        else:
            function.call = self.loaded.call = self.call = compiled
        return True

    def prepare_resumption(self, pc: int, threshold: int) -> Resumption | None:
        entry = self.entry(RESUME, pc)
        if entry.function is None:
            entry.warm_up(threshold)
        self.loaded.suspend_points[pc].resume = entry.function
        return entry.function

    def invalidate(self) -> None:
        """Send all calls of the function back to the interpreter. This may be called from any thread."""
        entries, self.entries = self.entries, {}
        self.uninstall()
        for entry in list(entries.values()):
            entry.invalidate()

    def refuse_calls(self) -> None:
        self.invalidate()
        self.compiles_calls = False

    def uninstall(self) -> None:
        """New closures and resumptions will ask their entry points for code again."""
        loaded, self.call = self.loaded, None
        loaded.call = call_closure
        loaded.construct = loaded.construct and construct_closure
        for suspend_point in loaded.suspend_points.values():
            suspend_point.resume = None


class EntryPoint:
    def __init__(self, warm: WarmFunction, mode: str, pc: int) -> None:
        self.warm = warm
        self.loaded = warm.loaded
        self.agent = warm.loaded.realm.agent
        self.jit = warm.jit
        self.mode, self.pc = mode, pc
        self.heat = 0
        # the first entry point got most of its heat before the function was warm
        self.is_first = warm.is_recording and not warm.entries and not warm.is_early
        self.is_from_cache = False
        self.function: FunctionType | None = None
        # by the id of the code object; old versions may still be running
        self.versions: dict[int, tuple[CodeType, JitCode]] = {}
        self.failures: Counter[Line] = Counter()
        self.known_at_failure: dict[Line, list[object]] = {}  # the feedback, when a line last caused a recompilation
        self.bailout_budget = 0
        self.has_failed = mode in (CALL, CONSTRUCT) and not warm.compiles_calls
        # In debug mode: code that can be installed again while its stops are right.
        self.shelved: list[FunctionType] = []
        self.may_reinstall = False
        self.names = self._new_namespace()

    def _new_namespace(self) -> Namespace:
        names = Namespace(self.loaded.realm)
        names.values.update(_ENTRY_POINT_HELPERS, __entry__=self)
        return names

    @cached_property
    def effort(self) -> float:
        if self.mode is not OSR:
            return self.loaded.effort
        if self.warm.is_recording:
            return effort(self.warm.feedback_vector.flow.loops[self.pc].end - self.pc)
        return effort_to_warm(self.loaded, len(self.loaded.handlers))

    def needed_heat(self, threshold: int) -> float:
        """A function whose short loops add up over several calls is compiled whole, which makes OSR needless."""
        heat = min(SAMPLES, threshold) if self.is_first else threshold * self.effort
        if self.warm.has_short_loops and self.mode is OSR:
            return heat + threshold * _OSR_DELAY
        if self.warm.has_short_loops and not self.warm.has_compiled_loop:
            return min(heat, _FEW_CALLS)
        return heat

    def warm_up(self, threshold: int) -> None:
        if self.may_reinstall:
            self._reinstall()
            if self.function is not None:
                return
        self.heat += 1
        if self.has_failed:
            return
        if self.warm.is_recording:
            if self.heat <= self.needed_heat(threshold) or self._load(threshold):
                return
            if self.warm.sample_callees():
                self.heat -= SAMPLES
            else:
                self._compile()
        elif not (self.heat == 1 and self._load(threshold)) and self.heat > threshold * self.effort - SAMPLES:
            self._become_warm()

    def _become_warm(self) -> None:
        """The cache has not spared this entry point its warm-up."""
        self.loaded.heat += 0 if self.mode is OSR else _FEW_CALLS
        self.heat, self.is_first = 0, True
        self.warm.start_recording()

    def _load(self, threshold: int) -> bool:
        """Install code from the cache. It may fail in the first runs, which the process that made it never sampled."""
        if self.versions or (self.mode, self.pc) in self.warm.unfit:
            return False
        with self._holding_stops():
            found = cached_code.load(self, self.names)
            if found is None:
                self.names = self._new_namespace()
                return False
            jit_code, code, budget = found
            self._install(jit_code, code)
        self.is_from_cache = self.jit.has_cached_code = True
        self.bailout_budget = budget + int(threshold * self.loaded.effort)
        return True

    def _give_up_cached_code(self) -> None:
        """There is no feedback to recompile it from, so a new entry point starts afresh."""
        warm, key = self.warm, (self.mode, self.pc)
        warm.unfit.add(key)
        warm.entries.pop(key, None)
        warm.uninstall()
        self.invalidate()
        warm.entry(*key)._become_warm()

    def _install(self, jit_code: JitCode, code: CodeType) -> None:
        scope: dict[str, FunctionType] = {}
        exec(code, self.names.values, scope)
        (function,) = scope.values()
        self.versions[id(function.__code__)] = function.__code__, jit_code
        self.function = self.function or function
        self.function.__code__ = function.__code__  # closures hold on to the function
        self.failures.clear()
        self.warm.has_compiled_loop |= self.mode is OSR
        if jit_code.debug is not None and self.agent.debug_mode is not None:
            self.agent.debug_mode.note_span(jit_code.debug.counter.span)
            others = [each for each in self.shelved if not self._debug_info(each).is_version_of(jit_code.debug)]
            self.shelved = [*others[1 - _MOST_SHELVED :], _copy(function, {})]
            for loaded in (self.loaded, *jit_code.debug.inlined):
                if loaded.warm is not None:
                    loaded.warm.dependents.add(self)
        self.jit.installed()

    def _holding_stops(self) -> AbstractContextManager[object]:
        """No stop may change between the making of code for debug mode and its installation."""
        return nullcontext() if self.agent.debug_mode is None else handler_table.lock

    def _compile(self) -> None:
        with self._holding_stops():
            self._compile_and_install()

    def _compile_and_install(self) -> None:
        vector = self.warm.feedback_vector
        omits_cold_code = bool(vector.slots and self.agent.threshold) and len(self.versions) < _TRIES_WITHOUT_COLD_CODE
        try:
            jit_code = generate_code(vector, self.names, self.mode, self.pc, omits_cold_code)
            code = self._python_code(jit_code)
        except (NotCompilable, SyntaxError, RecursionError, MemoryError) as error:  # such as blocks nested too deeply
            self.has_failed = True
            if self.jit.observer is not None:
                self.jit.observer.refused(self, error)
            return
        self._install(jit_code, code)
        self.is_from_cache = False
        self.bailout_budget = int((10 + jit_code.size / 2) * 1.5 ** len(self.versions))
        cached_code.save(self, jit_code, code)
        if self.jit.observer is not None:
            self.jit.observer.compiled(self, jit_code)

    def _debug_info(self, function: FunctionType) -> DebugInfo:
        debug = self.versions[id(function.__code__)][1].debug
        assert debug is not None
        return debug

    def check_stops(self) -> None:
        """A stop has come or gone, in the function or in one that it has inlined. Any thread may call this."""
        with handler_table.lock:
            if self.function is not None and self.shelved and not self._debug_info(self.function).is_current():
                self._withdraw()
                self.heat, self.is_first = 0, False
            self.may_reinstall = bool(self.shelved)

    def abandon(self, running_globals: dict[str, Any]) -> None:
        """Make the calls that are running this code bail out. Later calls get the same code, with new globals."""
        with handler_table.lock:
            if running_globals is self.names.values and self.shelved:
                self._withdraw()

    def _withdraw(self) -> None:
        renewed = self.names.values.copy()
        self.warm.uninstall()
        self._stop_running()
        self.names.values, self.function, self.may_reinstall = renewed, None, True

    def _reinstall(self) -> None:
        with handler_table.lock:
            self.may_reinstall = False
            current = [function for function in self.shelved if self._debug_info(function).is_current()]
            if current:
                self.function = _copy(current[-1], self.names.values)

    def _python_code(self, jit_code: JitCode) -> CodeType:
        """Where JIT code is not saved, as under limits, the same feedback still gives Python that the cache has."""
        compile_ = partial(_compile_python, jit_code.source, deoptimisation.FILENAME, "exec", 0, True, 0)
        entry = self.loaded.artifact.cache_entry
        if entry is None or cached_code.may_save(self, jit_code):
            return compile_()
        mode = self.mode if self.agent.debug_mode is None else f"{self.mode} in debug mode"
        name = self.loaded.info.index, mode, self.pc, len(self.versions)
        return entry.recall_python(name, jit_code.source, compile_)

    def note_deoptimisation(self, jit_frame: deoptimisation.JitFrame, error: BaseException) -> None:
        line = jit_frame.line
        if self.agent.threshold is None or self.agent.jit_budget + self.agent.jit_reserve < 0:
            self.agent.request_safepoint()
        if self.agent.threshold is None:
            return
        if line.role is STOP or type(error) is Interruption:
            if self.agent.debug_mode is not None:
                self.agent.debug_mode.note_interruption()
        elif line.role is not PLANNED and line.role is not START and jit_frame.python_frame.f_globals["valid"]:
            if self.jit.observer is not None:
                self.jit.observer.deoptimised(jit_frame)
            count = self.failures[line]
            is_news = not count or (line.role is not COLD and count.bit_count() == 1)  # cold code has its recorders
            if is_news and self.warm.is_recording:
                self.warm.record_again()
                for pc in line.pcs:
                    for callee in self.warm.feedback_vector.inlined_at(pc):
                        if callee.warm is not None:
                            callee.warm.record_again()
            is_current = self.function is not None and jit_frame.python_frame.f_code is self.function.__code__
            if is_current and not self.has_failed:
                self.failures[line] += 1
                self.bailout_budget -= 1
                if self.bailout_budget < 0 and self.is_from_cache:
                    self._give_up_cached_code()
                elif self.bailout_budget < 0 and self.warm.sample_callees():
                    self.bailout_budget = SAMPLES
                elif self.bailout_budget < 0:
                    self._disable_failing_speculation()
                    self._compile()

    def _disable_failing_speculation(self) -> None:
        """Stop a deoptimisation loop: a line that fails again, and has taught nothing, is no longer speculated on."""
        vector, total = self.warm.feedback_vector, self.failures.total()
        frequent = [line for line, count in self.failures.items() if line.role is not COLD and 5 * count >= total]
        for line in frequent:
            pcs = line.pcs
            known = [vector.slots[pc].summary() for pc in pcs if pc in vector.slots]
            if self.known_at_failure.get(line) != known:
                self.known_at_failure[line] = known
            elif calls := [*filter(vector.inlined_at, pcs)]:
                vector.slots[calls[-1]].callees = ()  # first try a plain call
            else:
                vector.no_speculation.update(pcs)

    def invalidate(self) -> None:
        with handler_table.lock:
            self.shelved = []
            self._stop_running()

    def _stop_running(self) -> None:
        values = self.names.values
        values["valid"], values["budget_floor"] = False, _OUT_OF_REACH
        if not self.shelved:
            values.pop("global_values", None)
            self.names.delete_deletable()
        if self.function is not None and self.mode in (CALL, CONSTRUCT):
            self.function.__defaults__ = None
            self.function.__code__ = (_invalidated_call if self.mode is CALL else _invalidated_construct).__code__


def _copy(function: FunctionType, names: dict[str, Any]) -> FunctionType:
    return FunctionType(function.__code__, names, None, function.__defaults__)


def _invalidated_call(fn: Closure, *arguments: Value) -> Value:
    fn.call = call_closure
    return call_closure(fn, *arguments)


def _invalidated_construct(fn: Closure, *arguments: Value) -> Value:
    fn.construct = construct_closure
    return construct_closure(fn, *arguments)


_ENTRY_POINT_HELPERS = {
    "rebuild_frame": deoptimisation.rebuild_frame,
    "interpret": deoptimisation.interpret,
    "may_descend": deoptimisation.may_descend,
    "call_closure": call_closure,
    "construct_closure": construct_closure,
}
