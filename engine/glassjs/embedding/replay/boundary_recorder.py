"""Recording a live context: each crossing between the languages becomes an effect whose result is plain data.

So whatever logs effects, a file or the debugger's history, has all that a replay needs in place of the Python program.
"""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from glassjs.embedding.replay.operations import Operations
from glassjs.embedding.replay.protocol import CALLBACK, DONE, NEXT, OUTPUT, STOPPED, fingerprint, is_scalar
from glassjs.embedding.replay.values import Handles, Unrecordable, ValueEncoder, handed_out, has_identity
from glassjs.embedding.views import View
from glassjs.host.limits.supervisor import LimitError
from glassjs.runtime.effects import Effect, EffectHandler
from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.embedding.copying import Copier
    from glassjs.embedding.sandbox import Sandbox


class BoundaryRecorder:
    """It installs itself. `log` gets the effects of JavaScript and of the crossings, and `world` those of Python.

    `on_python_turn` is called whenever Python gets control, and `on_failure` with what could not be recorded.
    """

    def __init__(self, sandbox: Sandbox, world: EffectHandler, on_failure: Callable[[str], None]) -> None:
        self.sandbox = sandbox
        self.world, self.log = world, sandbox.host.effect_handler
        self.on_failure = on_failure
        self.on_python_turn: Callable[[], None] = lambda: None
        self.handles = Handles(sandbox)
        self.adopts = False  # Python may hold objects from before the recorder, which get a handle when they are used
        self.depth = 0  # operations under way
        self._operations = Operations(self._refer)
        self._thread: int | None = None  # the one that is in an operation; None while Python has control
        self._encoder: ValueEncoder | None = None  # of the operation's inputs
        sandbox.boundary, sandbox.host.effect_handler = self, self.handle

    def handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        return (self.log if self._thread == get_ident() else self.world)(effect, arguments)

    def _note(self, name: str, result: Any, *arguments: Any) -> None:
        """A debugger that evaluates an expression has a handler of its own. What it does is no part of the run."""
        if self.sandbox.host.effect_handler == self.handle:
            self.log(Effect(name, lambda *_: result, False), arguments)

    # Python acts on the context

    def enter(self, action: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        try:
            operation = self._operations.describe(action, arguments)
        except Unrecordable as failure:
            self.on_failure(str(failure))
            operation = None
        if operation is None:
            return action(*arguments)
        self._note(NEXT.name, ["operation", *operation])
        self.on_python_turn()
        outer = self._thread, self._encoder
        self._thread, self._encoder = get_ident(), None
        self.depth += 1
        try:
            result = action(*arguments)
        except BaseException as error:
            self._failed(error)
            raise
        else:
            self._done("returned", [*handed_out(result)], [result])
            return result
        finally:
            self._thread, self._encoder = outer
            self.depth -= 1
            self.on_python_turn()

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, LimitError) or not isinstance(error, Exception):
            self._note(STOPPED.name, error.message if isinstance(error, LimitError) else type(error).__name__)
        else:
            self._done("threw" if isinstance(error, Throw | RecursionError | MemoryError) else "refused", [], [])

    def _done(self, how: str, objects: list[Value], values: list[Any]) -> None:
        self._note(DONE.name, self.handles.add_all(objects), how, len(objects), fingerprint(values))

    def _refer(self, value: Value) -> Any:
        self._adopt(value)
        encoded = ValueEncoder(self.handles).encode(value)
        if encoded[1]:
            raise Unrecordable("an object that came to Python in a set")
        return encoded[0]

    def _adopt(self, value: Value) -> None:
        if self.adopts and has_identity(value) and value not in self.handles.numbers:
            self.handles.add(value)

    # The context turns to Python

    def convert(self, copier: Copier, value: Any, convert: Callable[[], Value]) -> Value:
        """Marshalling may run the host's code, or refuse, so a value that is no scalar comes as an answer."""

        def converted() -> Value:
            result = convert()
            for original in copier.originals if self.adopts else ():
                if isinstance(original, View) and original._sandbox is self.sandbox:
                    self._adopt(original._target)
            return result

        if is_scalar(value) or self._thread != get_ident():
            return converted()
        encoder = self._encoder = self._encoder or ValueEncoder(self.handles)
        return self._python_turn(converted, encoder.encode)

    def call_python(self, call: Callable[[], Value], name: str, arguments: Sequence[Value]) -> Value:
        objects = [*filter(has_identity, arguments)]
        self._note(CALLBACK.name, self.handles.add_all(objects), name, len(objects), fingerprint(arguments))
        return self.answer(call)

    def answer(self, call: Callable[[], Value]) -> Value:
        """Python gives a JavaScript value, or throws."""
        self.on_python_turn()
        return self._python_turn(call, ValueEncoder(self.handles).encode)

    def ask_python(self, ask: Callable[[], Any]) -> Any:
        """Python gives plain data, or throws."""
        self.on_python_turn()
        return self._python_turn(ask, lambda data: data)

    def output(self, stream: str, text: str) -> None:
        self._note(OUTPUT, None, stream, text)

    @catches_throws
    def _python_turn(self, work: Callable[[], Any], encode: Callable[[Any], Any]) -> Any:
        outer, self._thread = self._thread, None
        try:
            result = work()
        except Throw as throw:
            self._adopt_thrown(throw)
            self._answer("throw", partial(ValueEncoder(self.handles).encode, throw.value))
            raise
        except Exception as error:
            if not isinstance(error, LimitError):
                self._note(NEXT.name, ["refuse", type(error) is TypeError])
            raise
        finally:
            self._thread = outer
        self._answer("return", partial(encode, result))
        return result

    def _adopt_thrown(self, throw: Throw) -> None:
        """One that has a trace is an earlier throw, which has only passed through Python."""
        if throw.trace is not None:
            self._adopt(throw.value)

    def _answer(self, how: str, encode: Callable[[], Any]) -> None:
        try:
            self._note(NEXT.name, [how, encode()])
        except Unrecordable as failure:
            self.on_failure(str(failure))
