"""DisposableStack and AsyncDisposableStack (ECMA-262, "Resource Management"), on top of `runtime/disposal.py`."""

from __future__ import annotations

from typing import ClassVar

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime import symbols
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.disposal import Resource, Resources
from glassjs.runtime.errors import Throw, catches_throws, reference_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor, require_callable
from glassjs.runtime.promises import Promise, Reaction, to_promise
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import EMPTY, Value


class Stack(JSObject):
    __slots__ = ("resources",)

    title: ClassVar[str]
    is_async: ClassVar[bool]

    def __init__(self, proto: JSObject, resources: Resources) -> None:
        JSObject.__init__(self, proto)
        self.resources: Resources | None = resources  # None once it is disposed

    @classmethod
    def checked(cls, this: Value, method: str) -> Stack:
        if not isinstance(this, cls):
            raise incompatible_receiver(f"{cls.title}.prototype.{method}", this)
        return this

    @classmethod
    def pending(cls, this: Value, method: str) -> Resources:
        resources = cls.checked(this, method).resources
        if resources is None:
            raise reference_error(f"Cannot call {cls.title}.prototype.{method} on an already-disposed {cls.title}")
        write_barrier(this)
        return resources

    def take(self) -> Resources:
        """Return the resources to dispose of, and mark the stack as disposed."""
        write_barrier(self)
        resources, self.resources = self.resources, None
        return resources or Resources()


class SyncStack(Stack):
    __slots__ = ()
    title = "DisposableStack"
    is_async = False


class AsyncStack(Stack):
    __slots__ = ()
    title = "AsyncDisposableStack"
    is_async = True


def _declare(kind: type[Stack]) -> Intrinsic:
    """Declare what the two classes have in common, and return the prototype."""
    constructor = Constructor(kind.title, 0)
    prototype = constructor.prototype

    @constructor.construct
    def construct(fn: NativeFunction, new_target: JSObject, *_: Value) -> Value:
        return kind(prototype_from_constructor(new_target, prototype.name), Resources())

    @prototype.method("adopt", 2)
    def adopt(fn: NativeFunction, this: Value, value: Value = None, on_dispose: Value = None, *_: Value) -> Value:
        stack = kind.pending(this, "adopt").stack
        stack.append(Resource(None, require_callable(on_dispose), kind.is_async, arguments=(value,)))
        return value

    @prototype.method("defer", 1)
    def defer(fn: NativeFunction, this: Value, on_dispose: Value = None, *_: Value) -> None:
        kind.pending(this, "defer").stack.append(Resource(None, require_callable(on_dispose), kind.is_async))

    @prototype.getter("disposed")
    def disposed(fn: NativeFunction, this: Value, *_: Value) -> Value:
        return kind.checked(this, "disposed").resources is None

    @prototype.method("move", 0)
    def move(fn: NativeFunction, this: Value, *_: Value) -> Value:
        kind.pending(this, "move")
        return kind(prototype.of(fn.realm), this.take())

    @prototype.method("use", 1)
    def use(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
        kind.pending(this, "use").add(value, kind.is_async)
        return value

    prototype.tag(kind.title)
    return prototype


sync_prototype = _declare(SyncStack)
async_prototype = _declare(AsyncStack)


@sync_prototype.method("dispose", 0)
def dispose(fn: NativeFunction, this: Value, *_: Value) -> None:
    SyncStack.checked(this, "dispose").take().advance()


@async_prototype.method("disposeAsync", 0)
@catches_throws
def dispose_async(fn: NativeFunction, this: Value, *_: Value) -> Value:
    promise = Promise(fn.realm)
    try:
        resources = AsyncStack.checked(this, "disposeAsync").take()
    except Throw as throw:
        promise.reject_with(throw)
    else:
        AsyncDisposal(resources, promise).proceed()
    return promise


sync_prototype.alias(symbols.DISPOSE, "dispose")
async_prototype.alias(symbols.ASYNC_DISPOSE, "disposeAsync")


class AsyncDisposal(Reaction):
    """Waits for each disposal in turn, and settles `promise` after the last."""

    __slots__ = ("resources", "promise")

    def __init__(self, resources: Resources, promise: Promise) -> None:
        self.resources = resources
        self.promise = promise

    def run(self) -> Outcome:
        if not self.fulfilled:
            self.resources.fail(Throw(self.value))
        self.proceed()
        return None

    @catches_throws
    def proceed(self) -> None:
        try:
            while (awaited := self.resources.advance()) is not EMPTY:
                if self._wait_for(awaited):
                    return
        except Throw as throw:
            self.promise.reject_with(throw)
        else:
            self.promise.resolve(None)

    @catches_throws
    def _wait_for(self, value: Value) -> bool:
        try:
            to_promise(self.promise.realm, value).subscribe(self)
        except Throw as throw:
            self.resources.fail(throw)
            return False
        return True
