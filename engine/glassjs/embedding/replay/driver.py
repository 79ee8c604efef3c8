"""The driver of a context's replay. It stands in for the Python program, whose every move it gets as an effect.

An outermost operation runs as a thunk, and the next follows from its continuation. So the whole replay is one run of
the interpreter, in which the debugger can take checkpoints.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from glassjs.bundle.opened import Bundle
from glassjs.embedding import views
from glassjs.embedding.compiling import compile_limited
from glassjs.embedding.isolation import begin_transaction, undo_transaction
from glassjs.embedding.modules import grant
from glassjs.embedding.plain import json_copy
from glassjs.embedding.replay.protocol import (
    CALLBACK,
    DONE,
    IS_STOPPED,
    NEXT,
    OUTPUT,
    STOPPED,
    VIEW_OPERATIONS,
    fingerprint,
    is_scalar,
)
from glassjs.embedding.replay.values import GLOBAL_OBJECT, ValueDecoder, handed_out, has_identity
from glassjs.embedding.scripts import allow_redeclaring, find_function, start_with_variables
from glassjs.host.event_loop import RunLoop
from glassjs.record import record
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.effects import Effect
from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Continuation, Outcome, Then, Thunk
from glassjs.runtime.values import BigInt, Value
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import to_units
from glassjs.vm.interpreter.loop import as_throw, run
from glassjs.vm.modules.errors import compile_error
from glassjs.vm.modules.evaluation import Evaluate
from glassjs.vm.modules.records import Module
from glassjs.vm.scripts import start_script
from glassjs.vm.self_hosting import load_builtin

if TYPE_CHECKING:
    from glassjs.embedding.copying import Copier
    from glassjs.embedding.sandbox import Sandbox
    from glassjs.host.loader import ModuleLoader

_LAST_THROW: StateKey[Throw] = StateKey("the throw that Python has got last")
_OVERRUN = 200_000  # instructions for which a call that a limit stopped goes on after its last effect, at most
_REFUSALS = TypeError, ValueError, IndexError, OverflowError, RuntimeError  # what an operation raises to Python


class CallStopped(Exception):
    """The operation has come as far as the run's did, before a limit or Ctrl+C stopped it."""


class _Refused(ValueError):
    """Python's value had no JavaScript form."""


class _Input:
    """Stands for a Python value, whose converted form is an answer in the recording."""


class Driver:
    """It takes the place of a `BoundaryRecorder`.

    `objects` has those with a handle. Going back need not restore it: a replay sets each entry again before its use.
    """

    def __init__(self, sandbox: Sandbox, objects: dict[int, Value] | None = None) -> None:
        self.sandbox = sandbox
        self.objects = {GLOBAL_OBJECT: sandbox.realm.global_object} if objects is None else objects
        self._decoder = ValueDecoder(sandbox, self.objects)  # of the operation's inputs
        self._bundles: dict[tuple[str, bytes], Bundle] = {}
        self._starters: dict[str, Callable[..., Outcome]] = {
            "script": self._script,
            "script_with_variables": self._script_with_variables,
            "module": self._module,
            "import": self._import,
            "bundle": self._bundle,
            "call": self._call,
            "call_by_name": self._call_by_name,
            "jobs": lambda: RunLoop(sandbox.realm, None),
            "timers": lambda: RunLoop(sandbox.realm, 0),
            "settle": lambda promise: sandbox.settle(self._value(promise), _Input),
            "outcome": self._outcome,
            "describe_throw": lambda: _Result(sandbox.describe_throw(sandbox.realm.state[_LAST_THROW])),
            "report_throw": lambda: sandbox.report(sandbox.realm.state[_LAST_THROW]),
            "isolate": lambda: begin_transaction(sandbox.realm),
            "undo": lambda: undo_transaction(sandbox.realm),
            "drop_work": sandbox.drop_work,
        }

    def start(self) -> Thunk:
        """Leads to 0 when the recording ends. It starts with an instruction, at which the first checkpoint is taken."""
        nothing = load_builtin(Source("0", "<replay>"), Goal.SCRIPT)
        return Then(start_script(self.sandbox.realm, nothing), _Next(self))

    def continuation(self) -> Continuation:
        """What runs the next outermost operation, and all after it."""
        return _Next(self)

    def effect(self, effect: Effect[..., Any], *arguments: Any) -> Any:
        return self.sandbox.host.effect_handler(effect, arguments)  # Python's moves need no authority

    # Operations

    def next_outermost(self) -> Outcome:
        while True:
            match self.effect(NEXT):
                case ["end"]:
                    return 0
                case ["operation", name, *operands]:
                    return Then(self._operation(name, operands), _Next(self))
                case ["stopped operation", name, *operands]:
                    self._run_stopped(name, operands)
                case _:
                    raise ValueError("Python answers where nothing has asked")

    def _operation(self, name: str, operands: list[Any]) -> Thunk:
        return Then(_Start(self, name, operands), _Finish(self, name == "call_by_name"))

    def _run_stopped(self, name: str, operands: list[Any]) -> None:
        """Where exactly the run was stopped is not recorded, since that would be a count of instructions."""
        agent = self.sandbox.agent
        overrun = _Overrun(self, agent, agent.clock + _OVERRUN)
        if agent.jit is not None and not agent.supervisors:
            agent.jit.invalidate()  # code that was translated for an agent with no supervisor has no safepoints
        agent.supervisors.append(overrun)
        agent.request_safepoint()
        try:
            with suppress(CallStopped):
                run(agent, self._operation(name, operands))
        finally:
            agent.supervisors.remove(overrun)
        self.effect(STOPPED)

    def begin(self, name: str, operands: list[Any]) -> Outcome:
        self._decoder = ValueDecoder(self.sandbox, self.objects)
        try:
            if name in self._starters:
                return self._starters[name](*operands)
            kind, action, kinds = VIEW_OPERATIONS[name]
            view = kind(self.sandbox, self._value(operands[0]))
            return _Result(action(view, *map(self._operand, kinds, operands[1:])))
        except CompileError as failure:
            raise compile_error(self.sandbox.realm, failure) from None
        except _REFUSALS as error:
            if isinstance(error, RecursionError):
                raise
            return _Result(None, "refused")

    @catches_throws
    def finish(self, outcome: Any, as_json: bool) -> None:
        """Hand the result to Python, as the run did: that may run getters, and marks a promise as handled."""
        sandbox = self.sandbox
        try:
            if type(outcome) is not _Result:
                is_copied = as_json and not isinstance(outcome, Promise)
                outcome = _Result(json_copy(sandbox, outcome) if is_copied else sandbox.to_python(outcome))
        except (Throw, RecursionError) as error:
            self.fail(as_throw(error))
        except _REFUSALS:
            self._done("refused", [], [])
        else:
            self._done(outcome.how, [*handed_out(outcome.value)], [outcome.value] if outcome.how == "returned" else [])

    def fail(self, throw: Throw) -> None:
        self.sandbox.realm.state[_LAST_THROW] = throw
        self._done("threw", [], [])

    def _done(self, how: str, objects: list[Value], values: list[Any]) -> None:
        self.objects.update(enumerate(objects, self.effect(DONE, how, len(objects), fingerprint(values))))

    def _value(self, item: Any) -> Value:
        return ValueDecoder(self.sandbox, self.objects).decode([item, []])

    def _operand(self, kind: str, operand: Any) -> Any:
        """What Python has passed, or something that converts as that did."""
        if kind in "ts":
            parts = [self._operand("v", each) for each in operand]
            return tuple(parts) if kind == "t" else slice(*parts)
        match operand:
            case ["value", item]:
                return self._value(item)
            case ["symbol", item]:
                return views.JSSymbol(self.sandbox, self._value(item))
            case BigInt():
                return operand.value
        return operand if is_scalar(operand) else _Input()

    def _call(self, function: Any, receiver: Any, arguments: list[Any]) -> Outcome:
        sandbox, this = self.sandbox, self._operand("v", receiver)
        if not (type(receiver) is list and receiver[0] == "value"):
            this = sandbox.to_javascript(this)
        return Call(self._value(function), this, sandbox.all_to_javascript(self._operand("t", arguments)))

    def _call_by_name(self, name: str, arguments: list[Any]) -> Outcome:
        function, this = find_function(self.sandbox, name)
        return Call(function, this, self.sandbox.all_to_javascript(self._operand("t", arguments)))

    def _script(self, name: str, text: bytes, redeclares: bool) -> Outcome:
        artifact = compile_limited(_source(name, text), Goal.SCRIPT)
        if redeclares:
            allow_redeclaring(self.sandbox.realm, artifact)
        return start_script(self.sandbox.realm, artifact)

    def _script_with_variables(self, name: str, text: bytes, names: list[str], values: list[Any]) -> Outcome:
        variables = dict(zip(names, self._operand("t", values), strict=True))
        return start_with_variables(self.sandbox, _source(name, text), variables, may_share=False)

    @property
    def _loader(self) -> ModuleLoader:
        return self.sandbox.host.loader(self.sandbox.realm) or grant(self.sandbox, None)

    def _module(self, name: str, text: bytes, _: bool) -> Outcome:
        return self._evaluate(self._loader.add(compile_limited(_source(name, text), Goal.MODULE)))

    def _import(self, specifier: str) -> Outcome:
        attributes = {"type": "json"} if specifier.endswith(".json") else {}
        return self._evaluate(self._loader.find(to_units(specifier), "<host>", attributes))

    def _evaluate(self, module: Module) -> Outcome:
        return Then(Evaluate(self._loader.prepare(module)), _Exports(self, module))

    def _bundle(self, path: str, data: bytes) -> Outcome:
        from glassjs.embedding.bundle_loading import mount
        from glassjs.host.node.loading.require_steps import require_path

        if (path, data) not in self._bundles:
            self._bundles[path, data] = Bundle(data, path, apart=True)
        bundle, realm = self._bundles[path, data], self.sandbox.realm
        mount(self.sandbox.host, self._loader, bundle)
        if bundle.entry.goal is Goal.MODULE:
            return self._evaluate(self._loader.add(bundle.entry))
        if bundle.entry.goal is Goal.SCRIPT:
            return start_script(realm, bundle.entry)
        return require_path(realm, bundle.entry.source.name, None)

    def _outcome(self, promise: Any, as_json: bool) -> Outcome:
        convert = json_copy if as_json else type(self.sandbox).to_python
        return _Result(self.sandbox.get_pump()._outcome(self._value(promise), convert))

    # As the `BoundaryHook` of the sandbox

    def enter(self, action: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        return action(*arguments)

    def convert(self, copier: Copier, value: Any, convert: Callable[[], Value]) -> Value:
        return convert() if is_scalar(value) else self._python_turn(self._decoder.decode)

    def call_python(self, call: Callable[[], Value], name: str, arguments: Sequence[Value]) -> Value:
        objects = [*filter(has_identity, arguments)]
        self.objects.update(enumerate(objects, self.effect(CALLBACK, name, len(objects), fingerprint(arguments))))
        for each in objects:
            self.sandbox.to_python(each)  # which marks a promise as handled
        return self.answer(call)

    def answer(self, call: Callable[[], Value]) -> Value:
        return self._python_turn(ValueDecoder(self.sandbox, self.objects).decode)

    def ask_python(self, ask: Callable[[], Any]) -> Any:
        return self._python_turn(lambda data: data)

    def output(self, stream: str, text: str) -> None:
        self.effect(Effect(OUTPUT, NEXT.perform, False), stream, text)

    def _python_turn(self, decode: Callable[[Any], Any]) -> Any:
        """Python may operate on the context before it answers."""
        decoder = self._decoder
        while True:
            match self.effect(NEXT):
                case ["operation", name, *operands]:
                    run(self.sandbox.agent, self._operation(name, operands))
                case ["stopped operation", name, *operands]:
                    self._run_stopped(name, operands)
                case ["return", value]:
                    self._decoder = decoder
                    return decode(value)
                case ["throw", value]:
                    raise Throw(ValueDecoder(self.sandbox, self.objects).decode(value))
                case ["refuse", is_type_error]:
                    raise TypeError() if is_type_error else _Refused()
                case _:
                    raise LookupError("Python does not answer")


def _source(name: str, text: bytes) -> Source:
    return Source(text.decode(errors="surrogatepass"), name)


class _Result:
    """What Python has got of an operation, in place of a JavaScript value that is still to be converted."""

    def __init__(self, value: Any, how: str = "returned") -> None:
        self.value = value
        self.how = how


@record
class _Start(Thunk):
    driver: Driver
    name: str
    operands: list[Any]

    def perform(self) -> Outcome:
        return self.driver.begin(self.name, self.operands)


class _Continuation:
    """A throw goes to Python, so for the debugger it is uncaught."""

    __slots__ = ()
    catches = False

    def threw(self, throw: Throw) -> Outcome:
        raise throw


@record
class _Next(_Continuation):
    driver: Driver

    def returned(self, value: Value) -> Outcome:
        return self.driver.next_outermost()


@record
class _Finish(_Continuation):
    driver: Driver
    as_json: bool

    def returned(self, value: Value) -> Outcome:
        self.driver.finish(value, self.as_json)
        return None

    def threw(self, throw: Throw) -> Outcome:
        self.driver.fail(throw)
        return None


@record
class _Exports(_Continuation):
    driver: Driver
    module: Module

    def returned(self, evaluation: Value) -> Outcome:
        to_python = self.driver.sandbox.to_python
        return _Result((to_python(self.module.namespace.value), to_python(evaluation)))


class _Overrun(Supervisor):
    """Ends an operation that the run had stopped, soon after its last effect."""

    def __init__(self, driver: Driver, agent: Agent, next_look: int) -> None:
        self._is_stopped = partial(driver.effect, IS_STOPPED)
        self._agent = agent
        self._next_look = next_look

    def safepoint(self) -> int:
        if self._agent.clock >= self._next_look:
            self._next_look = self._agent.clock + _OVERRUN
            if self._is_stopped():
                raise CallStopped
        return self._next_look - self._agent.clock

    def poll(self) -> None:
        self._next_look -= _OVERRUN // 200
        self.safepoint()
