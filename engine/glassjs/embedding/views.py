"""Views: live Python proxies for JavaScript objects. Each use of a view is a call into its context.

The methods that begin with `_js_` run inside the sandbox.
"""

from __future__ import annotations

from collections.abc import Generator, ItemsView, Iterator, MutableMapping, MutableSequence, ValuesView
from importlib import import_module
from operator import index as as_index
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex

from glassjs.builtins.array.elements import polled, reserve_list
from glassjs.runtime.agent import outermost_deep, this_thread
from glassjs.runtime.conversions import to_key
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.functions import forward
from glassjs.runtime.operations import call, construct, delete_or_throw, enumerable_keys, length_of, set_or_throw
from glassjs.runtime.trampoline import Call
from glassjs.runtime.values import EMPTY, Key, Value
from glassjs.text import from_units, to_units
from glassjs.vm.interpreter.loop import note_trace, run

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

VIEW_BYTES = 64  # what one item of a list of converted values takes


class View:
    """A proxy for a JavaScript value. Two views of the same value are equal."""

    __slots__ = ("_sandbox", "_target", "__weakref__")

    def __init__(self, sandbox: Sandbox, target: Value) -> None:
        self._sandbox = sandbox
        self._target = target
        if sandbox.isolation is not None:
            sandbox.isolation.handed_out[id(self)] = self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and other._target is self._target

    def __hash__(self) -> int:
        return id(self._target)

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__} {self._sandbox.enter(self._js_describe)}>"
        except RuntimeError as reason:  # its context is closed, or its block has ended
            return f"<{type(self).__name__}: {reason}>"

    def _js_describe(self) -> str:
        """It runs no JavaScript, but a string may be too long for the limits."""
        from glassjs.host.inspect.inspector import inspect
        from glassjs.syntax.excerpt import visible

        text = inspect(self._target, passive=True, compact=True, break_length=float("inf"), max_array_length=20)
        return visible(from_units(text))

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"A {type(self).__name__} cannot be pickled or copied; to_python() gives plain data")


class PlainView(View):
    """A view that compares equal to its deep copy in plain Python."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    def to_python(self) -> Any:
        """A deep copy in dicts, lists and sets. Functions, promises and symbols stay what they are."""
        from glassjs.embedding.plain import to_python

        return to_python(self)

    def __eq__(self, other: object) -> bool:
        from glassjs.embedding.plain import are_equal

        return View.__eq__(self, other) or are_equal(self, other)


class JSSymbol(View):
    """A symbol. It can be a key of a `JSObject`."""

    __slots__ = ()


def property_key(sandbox: Sandbox, key: object) -> Key:
    if isinstance(key, str):
        return to_key(to_units(str.__str__(key)))
    if isinstance(key, int) and not isinstance(key, bool):
        return to_key(str(int(key)))
    if isinstance(key, JSSymbol) and key._sandbox is sandbox:
        symbol: Key = key._target
        return symbol
    raise TypeError(f"The key of a JavaScript object must be a str or an int, not {type(key).__name__}")


class _Items(ItemsView[Any, Any]):
    _mapping: MappingView

    def __len__(self) -> int:
        return MappingView.__len__(self._mapping)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter(self._mapping._sandbox.enter(self._mapping._js_items))


class _Values(ValuesView[Any]):
    _mapping: MappingView

    def __len__(self) -> int:
        return MappingView.__len__(self._mapping)

    def __contains__(self, value: object) -> bool:
        return value in [*self]

    def __iter__(self) -> Iterator[Any]:
        return (value for _, value in self._mapping.items())


class MappingView(View, MutableMapping[Any, Any]):
    """Iterating reads everything in one call, so that many slow getters share one timeout."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        value = self._sandbox.enter(self._js_get, key)
        if value is EMPTY:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self._sandbox.enter(self._js_set, key, value)

    def __delitem__(self, key: Any) -> None:
        if not self._sandbox.enter(self._js_delete, key):
            raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return self._sandbox.enter(self._js_has, key)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._sandbox.enter(self._js_keys))

    def __len__(self) -> int:
        return len(self._sandbox.enter(self._js_keys))

    def items(self) -> ItemsView[Any, Any]:
        return _Items(self)

    def values(self) -> ValuesView[Any]:
        return _Values(self)

    def _js_items(self) -> list[tuple[Any, Any]]:
        keys = self._js_keys()
        pairs = [(keys[index], self._js_get(keys[index])) for index in polled(range(len(keys)), 2 * VIEW_BYTES)]
        return [pair for pair in pairs if pair[1] is not EMPTY]  # a getter may have deleted some

    # An object's properties, unless a subclass has something else.

    def _key(self, key: object) -> Key:
        return property_key(self._sandbox, key)

    def _js_keys(self) -> list[Any]:
        return [from_units(str(key)) for key in enumerable_keys(self._target)]

    def _js_has(self, key: Any) -> bool:
        """Inherited properties count, so that methods are found; but not those that every object has."""
        if isinstance(key, bool) or not isinstance(key, str | int | JSSymbol):
            return False
        name, target = self._key(key), self._target
        if target.has_own(name):
            return True
        inherited: bool = target.has(name)
        return inherited and (not self._sandbox.realm.object_prototype.has_own(name) or self._overrides(name))

    def _overrides(self, name: Key) -> bool:
        holder = self._target.shape.proto
        while holder is not None and not holder.has_own(name):
            holder = holder.shape.proto
        return holder is not None and holder is not self._sandbox.realm.object_prototype

    def _js_get(self, key: Any) -> Any:
        if not self._js_has(key):
            return EMPTY
        return self._sandbox.to_python(self._target.get(self._key(key)), self._target)

    def _js_set(self, key: Any, value: Any) -> None:
        name, target = self._key(key), self._target
        converted = self._sandbox.to_javascript(value, name if type(name) is str else "")
        if name != "__proto__" or not target.create_data_property(name, converted):
            set_or_throw(target, name, converted)

    def _js_delete(self, key: Any) -> bool:
        if not self._js_has(key) or not self._target.has_own(self._key(key)):
            return False
        delete_or_throw(self._target, self._key(key))
        return True


class JSObject(PlainView, MappingView):
    """An object, as a mapping. It lists what `Object.keys` does, and a method that is read from it is bound to it."""

    __slots__ = ()

    def __bool__(self) -> bool:
        """Only an empty plain object is false, as an empty dict is. An error or an instance is more than its keys."""
        target = self._target
        is_plain = target.shape.proto in (None, self._sandbox.realm.object_prototype) and not target.shape.attributes
        return not is_plain or len(self) > 0


class JSFunction(MappingView):
    """A function or a class. Its properties are items."""

    __slots__ = ("_this",)

    def __init__(self, sandbox: Sandbox, target: Value, this: Value = None) -> None:
        View.__init__(self, sandbox, target)
        self._this = this

    def __bool__(self) -> bool:
        return True

    def __call__(self, *arguments: Any, this: Any = EMPTY) -> Any:
        return self._sandbox.cross(call_function, (self, this, arguments))

    def new(self, *arguments: Any) -> Any:
        """Call it as a constructor."""
        return self._sandbox.enter(self._js_construct, arguments)

    def _js_construct(self, arguments: tuple[Any, ...]) -> Any:
        return self._sandbox.to_python(construct(self._target, *self._sandbox.all_to_javascript(arguments)))


def call_function(function: JSFunction, this: Any, arguments: tuple[Any, ...]) -> Any:
    """Runs inside the sandbox. With no debugger, an outermost call is made directly, as JIT code would make it."""
    sandbox, callee = function._sandbox, function._target
    agent, receiver = sandbox.agent, function._this if this is EMPTY else sandbox.to_javascript(this)
    arguments = sandbox.all_to_javascript(arguments)
    if agent.frame is not None or agent.native_depth or sandbox.debugger_hook is not None:
        return sandbox.to_python(run(agent, Call(callee, receiver, arguments)))
    if agent.supervisors and agent.jit is not None:
        agent.jit.apply_invalidations()
    agent.frame, agent.job, agent.deep = sandbox.base_frame, None, this_thread.deep or outermost_deep()
    try:
        result = forward(callee.call, callee, receiver, arguments)
    except Exception as error:
        if isinstance(error, Throw) and error.trace is None:
            note_trace(agent, error, error.__traceback__)
        raise
    finally:
        agent.frame = None
    return result if type(result) is int else sandbox.to_python(result)


class JSArray(PlainView, MutableSequence[Any]):
    """An array or a typed array, as a sequence. A hole is None."""

    __slots__ = ()

    def __len__(self) -> int:
        return self._sandbox.enter(self._js_length)

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        return self._items(index) if isinstance(index, slice) else self._sandbox.enter(self._js_item, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._sandbox.enter(self._js_set, index, value)

    def __delitem__(self, index: Any) -> None:
        self._sandbox.enter(self._js_delete, index)

    def insert(self, index: int, value: Any) -> None:
        self._sandbox.enter(self._js_insert, as_index(index), value)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items(slice(None)))

    def __reversed__(self) -> Iterator[Any]:
        return iter(self._items(slice(None, None, -1)))

    def index(self, value: Any, *bounds: Any) -> int:
        return self._items(slice(None)).index(value, *bounds)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """numpy's protocol. A typed array keeps its element type."""
        if copy is False:
            raise ValueError("A JSArray cannot share its memory with numpy")
        numpy = import_module("numpy")
        if self._target.class_name != "TypedArray":
            return numpy.array([*self], dtype)
        return numpy.asarray(numpy.frombuffer(self._sandbox.enter(self._js_bytes), self._target.kind.code), dtype)

    def _js_bytes(self) -> bytearray:
        return bytearray(self._target.memory(0, len(self._target.view)))

    def clear(self) -> None:
        self._sandbox.enter(self._js_clear)

    def _items(self, part: slice) -> list[Any]:
        return self._sandbox.enter(self._js_slice, part)

    def _js_length(self) -> int:
        return length_of(self._target)

    def _js_clear(self) -> None:
        set_or_throw(self._target, "length", 0)

    def _js_delete(self, index: SupportsIndex) -> None:
        self._js_splice(self._js_position(index), 1)

    def _js_insert(self, index: int, value: Any) -> None:
        self._js_splice(index, 0, value)

    def _js_position(self, index: SupportsIndex) -> int:
        position, length = as_index(index), length_of(self._target)
        if not -length <= position < length:
            raise IndexError("JSArray index out of range")
        return position % length

    def _js_item(self, index: SupportsIndex) -> Any:
        return self._sandbox.to_python(self._target.get(self._js_position(index)))

    def _js_slice(self, part: slice) -> list[Any]:
        sandbox, target = self._sandbox, self._target
        indices = range(length_of(target))[part]
        reserve_list(len(indices))
        return [sandbox.to_python(target.get(index)) for index in polled(indices, 8)]

    def _js_set(self, index: SupportsIndex, value: Any) -> None:
        set_or_throw(self._target, self._js_position(index), self._sandbox.to_javascript(value))

    def _js_splice(self, start: int, count: int, *values: Any) -> None:
        if self._target.class_name == "TypedArray":
            raise type_error("A typed array cannot change its length")
        splice = self._sandbox.realm.builtin("Array.prototype", "splice")
        call(splice, self._target, *[self._sandbox.to_javascript(item) for item in (start, count, *values)])


class JSPromise(View):
    """`await` it, or `wait()` for it. Either runs the context's timers meanwhile. A rejection is a `JSError`."""

    __slots__ = ()

    @property
    def state(self) -> str:
        """One of "pending", "fulfilled" and "rejected"."""
        self._sandbox.check_open()
        state: str = self._target.state
        return state

    def wait(self, timeout: float | None = None) -> Any:
        """Raises TimeoutError if it is still pending after that many seconds."""
        return self._sandbox.get_pump().wait(self._target, timeout)

    def __await__(self) -> Generator[Any, None, Any]:
        return self._sandbox.get_pump().wait_async(self._target).__await__()
