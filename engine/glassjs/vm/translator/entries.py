"""When to translate, and when to translate again.

A warm function has an *entry* for its calls, one for `new`, and one for each place where a frame can come in. An entry
that keeps giving up is translated afresh, from all that the interpreter has seen in the meantime.
"""

from __future__ import annotations

from collections import Counter
from types import CodeType, FunctionType
from typing import Any

from glassjs.runtime.errors import Throw
from glassjs.runtime.values import Value
from glassjs.vm.closures import Closure, Step, Template, call_closure, construct_closure
from glassjs.vm.tiers import SAMPLES, parks
from glassjs.vm.translator import exits
from glassjs.vm.translator.flow import Flow
from glassjs.vm.translator.functions import CALL, CONSTRUCT, Translation, translate
from glassjs.vm.translator.namespace import Namespace
from glassjs.vm.translator.profile import Profile
from glassjs.vm.translator.stacks import Translations
from glassjs.vm.translator.structure import COLD, PLANNED, START, Line, Untranslatable

_LARGEST = 20_000  # instructions; beyond that, CPython's compiler is too slow to be interrupted
_TRIES_WITHOUT_COLD_CODE = 4


class WarmFunction:
    def __init__(self, template: Template) -> None:
        agent = template.realm.agent
        self.template = template
        self.translations = agent.translations = agent.translations or Translations(agent)
        self.profile = Profile(template, Flow(template.code))
        self.entries: dict[int, Entry] = {}
        self.strikes: Counter[int] = Counter()
        self.steps = [*template.steps]
        for pc, recorder in self.profile.recorders.items():
            self.steps[pc] = self._gate(pc, recorder) if pc in template.gated else recorder
        self.record_again()
        self.translations.add(self)

    def record_again(self) -> None:
        self.profile.round += 1
        self.template.steps[:] = self.steps

    def entry(self, where: int) -> Entry:
        return self.entries.get(where) or self.entries.setdefault(where, Entry(self, where))

    def prepare(self, function: Closure, is_construct: bool, threshold: int) -> bool:
        """Count a call. Answers whether the closure now has translated code for it."""
        entry = self.entry(CONSTRUCT if is_construct else CALL)
        if parks(self.template.info) or (entry.function is None and not entry.warm_up(threshold)):
            return False
        if is_construct:
            function.construct = self.template.construct = entry.function
        else:
            function.call = self.template.call = entry.function
        return True

    def _gate(self, pc: int, step: Step) -> Step:
        agent, profile, recorders = self.template.realm.agent, self.profile, self.profile.recorders
        is_loop = pc in profile.flow.loops

        def gate(r: list[Value]) -> int:
            threshold, frame = agent.threshold, agent.frame
            if threshold is None or frame.depth + agent.depth >= agent.deep:
                return step(r)
            entry = self.entries.get(pc) or self.entry(pc)
            if entry.function is None:
                if is_loop and threshold:
                    profile.sample_loop(pc, r)
                if not entry.warm_up(threshold):
                    return step(r)
            try:
                following: int = entry.function(frame.function, frame, r)
                if following != pc:
                    return following
            except Exception as error:
                following = frame.pc = entry.give_back(frame, error)
            if following in profile.flow.loops:
                profile.sample_loop(following, r)
            return recorders[following](r) if agent.threshold is not None else following

        return gate

    def discard(self) -> None:
        template, entries, self.entries = self.template, self.entries, {}
        template.call = call_closure
        template.construct = template.construct and construct_closure
        for entry in list(entries.values()):
            entry.discard()


class Entry:
    def __init__(self, warm: WarmFunction, where: int) -> None:
        self.warm = warm
        self.template = warm.template
        self.agent = warm.template.realm.agent
        self.translations = warm.translations
        self.where = where
        self.heat = 0
        self.function: Any = None
        self.versions: dict[int, tuple[CodeType, Translation]] = {}  # by the id of the code; old ones may be running
        self.failures: Counter[Line] = Counter()
        self.patience = 0
        self.has_failed = False
        self.names = Namespace(self.template.realm)
        self.names.values.update(_EXITS, __entry__=self)

    def warm_up(self, threshold: int) -> bool:
        """The first entry of a function has got most of its heat before the function was warm."""
        self.heat += 1
        is_first = len(self.warm.entries) == 1
        if self.heat > (min(SAMPLES, threshold) if is_first else threshold) and not self.has_failed:
            self._translate()
        return self.function is not None

    def _translate(self) -> None:
        profile = self.warm.profile
        omits_cold_code = bool(profile.seen and self.agent.threshold) and len(self.versions) < _TRIES_WITHOUT_COLD_CODE
        try:
            if len(profile.flow.steps) > _LARGEST and not omits_cold_code:
                raise Untranslatable("too large")
            translation = translate(profile, self.names, self.where, omits_cold_code)
            scope: dict[str, FunctionType] = {}
            exec(compile(translation.source, "<translated>", "exec", optimize=0), self.names.values, scope)
        except (Untranslatable, SyntaxError, RecursionError, MemoryError):  # such as blocks nested too deeply
            self.has_failed = True
            return
        (function,) = scope.values()
        self.versions[id(function.__code__)] = function.__code__, translation
        self.function = self.function or function
        self.function.__code__ = function.__code__  # closures hold on to the function
        self.failures.clear()
        self.patience = int((10 + translation.size / 4) * 1.5 ** len(self.versions))
        self.translations.installed()

    def note_exit(self, code: CodeType, line: Line) -> None:
        if self.agent.threshold is None:
            self.agent.request_safepoint()
        if line.role is PLANNED or line.role is START or not self.names.values["live"] or self.agent.threshold is None:
            return
        self.warm.record_again()
        if code is self.function.__code__ and not self.has_failed:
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
                if warm.strikes[line.pc] >= 2 + (line.restart == line.pc in warm.profile.flow.loops):
                    warm.profile.distrusted.update(range(min(line.restart, line.pc), line.pc + 1))

    def give_back(self, frame: Any, error: Exception) -> int:
        """Bring a frame up to date after an exception, and answer with the pc at which it goes on."""
        traceback = error.__traceback__ and error.__traceback__.tb_next
        if traceback is None:
            raise error
        python_frame = traceback.tb_frame
        line = exits.translation_of(python_frame).lines[traceback.tb_lineno - 1][1]
        if self.translations.release(python_frame) is None:
            exits.store_locals(frame, python_frame.f_locals)
        if not exits.is_failure(error, traceback) or isinstance(error, Throw):
            frame.pc = line.pc if line.pc >= 0 else frame.pc
            raise error
        self.note_exit(python_frame.f_code, line)
        return line.restart

    def discard(self) -> None:
        """This may be called from any thread."""
        values = self.names.values
        values["live"] = False
        values.pop("global_values", None)
        for name in [name for name in list(values) if name.startswith("meter")]:
            values[name] = iter(())
        if self.function is not None and self.where < 0:
            self.function.__code__ = (_discarded_call if self.where == CALL else _discarded_construct).__code__


def _discarded_call(fn: Closure, *arguments: Value) -> Value:
    fn.call = call_closure
    return call_closure(fn, *arguments)


def _discarded_construct(fn: Closure, *arguments: Value) -> Value:
    fn.construct = construct_closure
    return construct_closure(fn, *arguments)


_EXITS = {
    function.__name__: function
    for function in (exits.rebuild_frame, exits.interpret, exits.may_descend, call_closure, construct_closure)
}
