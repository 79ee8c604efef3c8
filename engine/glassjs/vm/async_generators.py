"""Async generators, and the adapter that lets `for await` walk a plain iterator."""

from __future__ import annotations

from collections import deque

from glassjs.bytecode.opcodes import Op
from glassjs.record import record
from glassjs.runtime import symbols
from glassjs.runtime.access import get_value
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import Throw, catches_throws, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import IteratorRecord, is_last, iterator_from_method, iterator_result
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import call, get_method
from glassjs.runtime.promises import Promise, Reaction, to_promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Stoppable, Then
from glassjs.runtime.values import Value, is_nullish
from glassjs.vm.frames import NEXT, RETURN, THROW, Frame, Resume
from glassjs.vm.generators import generator_prototype, has_started


@record
class AsyncGeneratorRequest:
    """A call of `next`, `return` or `throw`. As a continuation, it gives that call its promise."""

    mode: str
    value: Value
    promise: Promise

    catches = False

    def returned(self, value: Value) -> Outcome:
        return self.promise

    def threw(self, throw: Throw) -> Outcome:
        raise throw


class AsyncGenerator(JSObject, Stoppable):
    """Serves its queue of requests one at a time, and is itself the continuation of each run of its frame."""

    __slots__ = ("realm", "frame", "queue", "is_busy")

    catches = True

    def __init__(self, frame: Frame) -> None:
        JSObject.__init__(self, generator_prototype(frame))
        self.realm = frame.loaded.realm
        self.frame: Frame | None = frame  # None once it has ended
        self.queue: deque[AsyncGeneratorRequest] = deque()
        self.is_busy = False

    def enqueue(self, mode: str, value: Value) -> Outcome:
        request = AsyncGeneratorRequest(mode, value, Promise(self.realm))
        write_barrier(self)
        self.queue.append(request)
        return request.promise if self.is_busy else Then(self.serve(), request)

    @catches_throws
    def serve(self) -> Outcome:
        write_barrier(self)
        self.is_busy = True
        while self.queue:
            request, frame = self.queue[0], self.frame
            if frame is not None and (request.mode is NEXT or has_started(frame)):
                return Then(
                    Resume(frame, request.mode, Throw(request.value) if request.mode is THROW else request.value), self
                )
            self.frame = None
            if request.mode is NEXT:
                self.answer(None, True)
            elif request.mode is THROW:
                self.queue.popleft().promise.reject(request.value)
            else:
                try:
                    to_promise(self.realm, request.value).subscribe(_AwaitingReturn(self))
                    return None
                except Throw as throw:
                    self.queue.popleft().promise.reject_with(throw)
                except BaseException:
                    self.stopped()
                    raise
        self.is_busy = False
        return None

    def answer(self, value: Value, done: bool) -> None:
        write_barrier(self)
        try:
            self.queue.popleft().promise.resolve(iterator_result(self.realm, value, done))  # may call a getter
        except BaseException:
            self.stopped()
            raise

    def returned(self, value: Value) -> Outcome:
        write_barrier(self)
        suspend_point = self.frame.suspend_point if self.frame else None
        if suspend_point is None:
            self.frame = None
        elif suspend_point.opcode is Op.AWAIT:
            return None
        self.answer(value, suspend_point is None)
        return self.serve()

    def threw(self, throw: Throw) -> Outcome:
        write_barrier(self)
        self.frame = None
        self.queue.popleft().promise.reject_with(throw)
        return self.serve()

    def stopped(self) -> None:
        """The queued promises stay pending, like the promise of an async function that was stopped."""
        write_barrier(self)
        self.frame, self.is_busy = None, False
        self.queue.clear()


@record
class _AwaitingReturn(Reaction, Stoppable):
    generator: AsyncGenerator

    def stopped(self) -> None:
        self.generator.stopped()

    def run(self) -> Outcome:
        return self.generator.returned(self.value) if self.fulfilled else self.generator.threw(Throw(self.value))


def open_async_iterator(value: Value, realm: Realm, operand_text: str) -> JSObject:
    method: Value = None if is_nullish(value) else get_value(value, symbols.ASYNC_ITERATOR, realm)
    is_sync = is_nullish(method)
    if is_sync and not is_nullish(value):
        method = get_value(value, symbols.ITERATOR, realm)
    if not is_callable(method):
        raise type_error(f"{operand_text} is not async iterable")
    if is_sync:
        record = iterator_from_method(value, method)
        return JSObject(None, {mode: _SyncMethod(realm, record, mode) for mode in (NEXT, RETURN, THROW)})
    iterator = method.call(method, value)
    if not isinstance(iterator, JSObject):
        raise type_error("Result of the Symbol.asyncIterator method is not an object")
    return iterator


class _SyncMethod(NativeFunction):
    """A method of the specification's Async-from-Sync Iterator, which no program can get hold of."""

    __slots__ = ("record",)

    def __init__(self, realm: Realm, record: IteratorRecord, mode: str) -> None:
        super().__init__(realm, _call_sync_method, mode)
        self.record = record


@catches_throws
def _call_sync_method(fn: _SyncMethod, this: Value, *arguments: Value) -> Promise:
    promise = Promise(fn.realm)
    try:
        _forward(fn, promise, arguments)
    except Throw as throw:
        promise.reject_with(throw)
    return promise


@catches_throws
def _forward(fn: _SyncMethod, promise: Promise, arguments: tuple[Value, ...]) -> None:
    record, mode = fn.record, fn.name
    method = record.next if mode is NEXT else get_method(record.iterator, mode)
    if method is None and mode is RETURN:
        promise.resolve(iterator_result(fn.realm, arguments[0] if arguments else None, True))
        return
    if method is None and mode is THROW:
        record.close()
        raise type_error("The iterator does not provide a 'throw' method")
    result = call(method, record.iterator, *arguments)
    done = is_last(result)
    reaction = _Unwrapping(promise, done, None if done or mode is RETURN else record)
    value = result.get("value")
    try:
        to_promise(fn.realm, value).subscribe(reaction)
    except Throw:
        reaction.abandon()
        raise


@record
class _Unwrapping(Reaction):
    promise: Promise
    done: bool
    unfinished: IteratorRecord | None

    def abandon(self) -> None:
        if self.unfinished is not None:
            self.unfinished.abandon()

    def run(self) -> Outcome:
        if self.fulfilled:
            self.promise.resolve(iterator_result(self.promise.realm, self.value, self.done))
        else:
            self.abandon()
            self.promise.reject(self.value)
        return None
