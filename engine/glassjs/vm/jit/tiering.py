"""When to translate, and when to translate again.

A warm function has an *entry* for its calls, one for `new`, and one for each loop and each place where it parks. An
entry that keeps giving up is translated afresh, from all that the interpreter has seen in the meantime.
"""

from __future__ import annotations

from collections import Counter
from functools import partial
from types import CodeType, FunctionType

from glassjs.recursion import PYTHON_PARSER_BYTES, deep
from glassjs.runtime.functions import Behaviour
from glassjs.runtime.values import Value
from glassjs.vm.closures import Closure, LoadedFunction, Step, call_closure, construct_closure
from glassjs.vm.frames import Frame, Resumption
from glassjs.vm.hotness import SAMPLES, effort
from glassjs.vm.interpreter.handler_table import TIERING
from glassjs.vm.jit import deoptimisation
from glassjs.vm.jit.flow import Flow
from glassjs.vm.jit.functions import Translation, translate
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.stack_walking import Translations
from glassjs.vm.jit.structuring import COLD, PLANNED, START, Line, Untranslatable
from glassjs.vm.jit.type_feedback import Profile
from glassjs.vm.jit.writer import CALL, CONSTRUCT, LOOP, RESUME

_TRIES_WITHOUT_COLD_CODE = 4

_compile_python = deep(compile, PYTHON_PARSER_BYTES)


class WarmFunction:
    def __init__(self, loaded: LoadedFunction) -> None:
        agent, code = loaded.realm.agent, loaded.code
        self.loaded = loaded
        self.translations = agent.translations = agent.translations or Translations(agent)
        self.profile = Profile(loaded, Flow(code))
        self.entries: dict[tuple[str, int], Entry] = {}
        self.call: Behaviour | None = None  # the function of the entry for calls
        self.strikes: Counter[int] = Counter()
        self.places = {f"r{register}": register for register in range(code.register_count)}
        self.places |= {f"c{slot}": loaded.slot_position(slot) for slot in range(len(code.slots))}
        table = loaded.handler_table
        self.steps = table.bases()
        for pc, recorder in self.profile.recorders.items():
            self.steps[pc] = recorder
        for pc in table.patched(TIERING):
            table.patch(pc, TIERING, partial(self.gate, pc))
        self.record_again()
        self.translations.add(self)

    def record_again(self) -> None:
        self.profile.round += 1
        self.loaded.handler_table.set_bases(self.steps)

    def entry(self, mode: str, pc: int = 0) -> Entry:
        return self.entries.get((mode, pc)) or self.entries.setdefault((mode, pc), Entry(self, mode, pc))

    def prepare_call(self, function: Closure, is_construct: bool, threshold: int) -> bool:
        """Count a call. Answers whether the closure now has translated code for it."""
        entry = self.entry(CONSTRUCT if is_construct else CALL)
        if entry.function is None:
            entry.warm_up(threshold)
            if entry.function is None:
                return False
        if is_construct:
            function.construct = self.loaded.construct = entry.function
        else:
            function.call = self.loaded.call = self.call = entry.function
        return True

    def prepare_resumption(self, pc: int, threshold: int) -> Resumption | None:
        entry = self.entry(RESUME, pc)
        if entry.function is None:
            entry.warm_up(threshold)
        self.loaded.pauses[pc].resume = entry.function
        return entry.function

    def gate(self, pc: int, step: Step) -> Step:
        agent, profile, key = self.loaded.realm.agent, self.profile, (LOOP, pc)
        table = self.loaded.handler_table

        def gate(r: list[Value]) -> int:
            threshold, frame = agent.threshold, agent.running_frame
            if threshold is None or frame.depth + agent.depth >= agent.deep:
                return step(r)
            entry = self.entries.get(key) or self.entry(LOOP, pc)
            if entry.function is None:
                if threshold and entry.heat + SAMPLES >= entry.needed_heat(threshold):
                    profile.sample_loop(pc, r)
                entry.warm_up(threshold)
                if entry.function is None:
                    return step(r)
            try:
                following: int = entry.function(frame.function, frame, r)
                if following != pc:
                    return following
            except Exception as error:
                following = entry.give_back(frame, error)
            if following in profile.flow.loops:
                profile.sample_loop(following, r)
            if agent.threshold is None or (following != pc and table.is_observed(following)):
                return following
            return profile.recorders[following](r)

        return gate

    def discard(self) -> None:
        """This may be called from any thread."""
        loaded, entries, self.entries, self.call = self.loaded, self.entries, {}, None
        loaded.call = call_closure
        loaded.construct = loaded.construct and construct_closure
        for pause in loaded.pauses.values():
            pause.resume = None
        for entry in list(entries.values()):
            entry.discard()


class Entry:
    def __init__(self, warm: WarmFunction, mode: str, pc: int) -> None:
        self.warm = warm
        self.loaded = warm.loaded
        self.agent = warm.loaded.realm.agent
        self.translations = warm.translations
        self.mode, self.pc = mode, pc
        self.heat = 0
        self.effort = effort(warm.profile.flow.loops[pc].end - pc) if mode is LOOP else self.loaded.effort
        self.is_first = not warm.entries  # it has got most of its heat before the function was warm
        self.function: FunctionType | None = None
        self.versions: dict[int, tuple[CodeType, Translation]] = {}  # by the id of the code; old ones may be running
        self.failures: Counter[Line] = Counter()
        self.patience = 0
        self.has_failed = False
        self.names = Namespace(self.loaded.realm)
        self.names.values.update(_EXITS, __entry__=self)

    def needed_heat(self, threshold: int) -> float:
        return min(SAMPLES, threshold) if self.is_first else threshold * self.effort

    def warm_up(self, threshold: int) -> None:
        self.heat += 1
        if self.heat > self.needed_heat(threshold) and not self.has_failed:
            self._translate()

    def _translate(self) -> None:
        profile, scope = self.warm.profile, dict[str, FunctionType]()
        omits_cold_code = bool(profile.seen and self.agent.threshold) and len(self.versions) < _TRIES_WITHOUT_COLD_CODE
        try:
            translation = translate(profile, self.names, self.mode, self.pc, omits_cold_code)
            exec(
                _compile_python(translation.source, deoptimisation.FILENAME, "exec", 0, True, 0),
                self.names.values,
                scope,
            )
        except (Untranslatable, SyntaxError, RecursionError, MemoryError):  # such as blocks nested too deeply
            self.has_failed = True
            return
        (function,) = scope.values()
        self.versions[id(function.__code__)] = function.__code__, translation
        self.function = self.function or function
        self.function.__code__ = function.__code__  # closures hold on to the function
        self.failures.clear()
        self.patience = int((10 + translation.size / 2) * 1.5 ** len(self.versions))
        self.translations.installed()

    def note_exit(self, activation: deoptimisation.Activation) -> None:
        line = activation.line
        if self.agent.threshold is None:
            self.agent.request_safepoint()
        elif line.role is not PLANNED and line.role is not START and self.names.values["live"]:
            if self.failures[line] < (1 if line.role is COLD else SAMPLES):  # cold code still has its recorders
                self.warm.record_again()
            is_current = self.function is not None and activation.python_frame.f_code is self.function.__code__
            if is_current and not self.has_failed:
                self.failures[line] += 1
                self.patience -= 1
                if self.patience < 0:
                    self._blame()
                    self._translate()

    def _blame(self) -> None:
        """New samples explain a line that fails in one translation. If it fails in two, they do not."""
        warm, total = self.warm, self.failures.total()
        for line, count in self.failures.items():
            if line.role is not COLD and 5 * count >= total:
                warm.strikes[line.pc] += 1
                if warm.strikes[line.pc] >= 2:
                    warm.profile.distrusted.update(range(min(line.restart, line.pc), line.pc + 1))

    def give_back(self, frame: Frame, error: Exception) -> int:
        """Bring a loop's frame up to date after an exception, and answer with the pc at which it goes on."""
        traceback = error.__traceback__ and error.__traceback__.tb_next
        if traceback is None:
            raise error
        activation = deoptimisation.Activation(traceback.tb_frame, traceback.tb_lineno)
        if not activation.has_begun:
            raise error
        if self.translations.release(activation) is None:
            activation.frame()
        if not deoptimisation.is_failure(error, traceback):
            frame.pc = activation.line.pc
            raise error
        self.note_exit(activation)
        frame.pc = activation.line.restart
        return frame.pc

    def discard(self) -> None:
        values = self.names.values
        values["live"] = False
        values.pop("global_values", None)
        if self.function is not None and self.mode in (CALL, CONSTRUCT):
            self.function.__code__ = (_discarded_call if self.mode is CALL else _discarded_construct).__code__


def _discarded_call(fn: Closure, *arguments: Value) -> Value:
    fn.call = call_closure
    return call_closure(fn, *arguments)


def _discarded_construct(fn: Closure, *arguments: Value) -> Value:
    fn.construct = construct_closure
    return construct_closure(fn, *arguments)


_EXITS = {
    "rebuild_frame": deoptimisation.rebuild_frame,
    "interpret": deoptimisation.interpret,
    "may_descend": deoptimisation.may_descend,
    "call_closure": call_closure,
    "construct_closure": construct_closure,
}
