"""Coroutines: a generator and an `await` are each a suspended frame, and an object that resumes the frame."""

from __future__ import annotations

from glassjs.record import record
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.functions import nested
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.iteration import (
    IteratorRecord,
    NativeIterator,
    is_last,
    iterator_from_method,
    iterator_method,
    iterator_result,
)
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise, Reaction, to_promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import CallSite
from glassjs.runtime.trampoline import Outcome, Stoppable, Then, perform, stop
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.closures import generator_prototype_name
from glassjs.vm.frames import NEXT, RETURN, THROW, Frame, Resume


def generator_prototype(frame: Frame) -> JSObject:
    proto = frame.function.get("prototype")
    loaded = frame.loaded
    return proto if isinstance(proto, JSObject) else loaded.realm.intrinsic(generator_prototype_name(loaded.info))


def has_started(frame: Frame) -> bool:
    return frame.suspend_point is None or not frame.suspend_point.opcode.prologue


class Generator(NativeIterator):
    __slots__ = ("realm", "frame")

    def __init__(self, frame: Frame) -> None:
        JSObject.__init__(self, generator_prototype(frame))
        self.realm = frame.loaded.realm
        self.frame: Frame | None = frame  # None once it has ended

    def resume(self, mode: str, value: Value, loop: IteratorRecord | None = None) -> Outcome:
        """Evaluates to an iterator result; or for a loop, which needs no such object, to the value or undefined."""
        if open_logs:
            write_barrier(self)
        frame, resumption = self.frame, GeneratorResumption(self, loop)
        if frame is not None and frame.suspend_point is None:
            raise type_error("Generator is already running")
        if frame is not None and (mode is NEXT or has_started(frame)):
            return Then(Resume(frame, mode, Throw(value) if mode is THROW else value), resumption)
        self.frame = None
        if mode is THROW:
            raise Throw(value)
        return resumption.returned(value if mode is RETURN else None)

    def step(self) -> Value:
        frame = self.frame
        if frame is None or (value := self._run_jit_code(frame, None)) is EMPTY:
            loop = IteratorRecord(self, None)
            loop.done = True
            value = perform(self.resume(NEXT, None, loop))
            return EMPTY if loop.done else value
        if frame.suspend_point is None:
            return EMPTY
        if frame.suspend_point.opcode.delegates:
            return EMPTY if is_last(value) else get_named(value, "value")
        return value

    def next_result(self, sent: Value) -> Value:
        """`next`, for a caller on Python's stack."""
        frame = self.frame
        if frame is None or (value := self._run_jit_code(frame, sent)) is EMPTY:
            return nested(perform, self.resume(NEXT, sent))
        if frame.suspend_point is not None and frame.suspend_point.opcode.delegates:
            return value
        return iterator_result(self.realm, value, frame.suspend_point is None)

    def _run_jit_code(self, frame: Frame, sent: Value) -> Value:
        """What the frame yields or returns next; or EMPTY, if there is no JIT code to resume with."""
        suspend_point = frame.suspend_point
        if suspend_point is None or (resume := suspend_point.resume) is None:
            return EMPTY
        if open_logs:
            write_barrier(self)
        frame.suspend_point = None
        try:
            return resume(frame.function, frame, sent)
        finally:
            if frame.suspend_point is None:
                self.end()

    def end(self) -> None:
        if open_logs:
            write_barrier(self)
        self.frame = None


@record
class GeneratorResumption(Stoppable):
    generator: Generator
    loop: IteratorRecord | None

    catches = False

    def returned(self, value: Value) -> Outcome:
        generator, loop = self.generator, self.loop
        suspend_point = generator.frame.suspend_point if generator.frame else None
        if suspend_point is None:
            generator.end()
        elif suspend_point.opcode.delegates:
            return value if loop is None else loop.returned(value)
        if loop is None:
            return iterator_result(generator.realm, value, suspend_point is None)
        loop.done = suspend_point is None
        return None if loop.done else value

    def threw(self, throw: Throw) -> Outcome:
        self.generator.end()
        raise throw

    def stopped(self) -> None:
        self.generator.end()


def promise_of(frame: Frame) -> Promise | None:
    """The promise that an async function or an async generator will settle next; for any other frame, None."""
    owner = frame.owner
    if owner is None or isinstance(owner, Generator):
        return None
    if isinstance(owner, Promise):
        return owner
    return owner.queue[0].promise if owner.queue else None


class Awaiting(Reaction, Stoppable):
    """Resumes a frame when the promise that it awaits has settled."""

    __slots__ = ("frame", "awaited")

    def __init__(self, frame: Frame, realm: Realm, value: Value) -> None:
        self.frame = frame
        self.awaited = to_promise(realm, value)
        self.awaited.subscribe(self)

    def leads_to(self) -> Value:
        return promise_of(self.frame)

    def stopped(self) -> None:
        stop(self.frame.owner)

    def suspended_site(self) -> CallSite:
        frame = self.frame
        return CallSite(frame.function, frame.pc, frame.arguments[0], False, True)

    def run(self) -> Outcome:
        frame = self.frame
        if (
            self.fulfilled
            and frame.suspend_point
            and (resume := frame.suspend_point.resume)
            and isinstance(frame.owner, Promise)
        ):
            frame.suspend_point = None
            return resume(frame.function, frame, self.value)
        if self.fulfilled:
            thunk = Resume(frame, NEXT, self.value)
        else:
            throw = Throw(self.value)
            throw.trace = self.awaited.trace  # it is the same throw, carried here by the promise
            thunk = Resume(frame, THROW, throw)
        if isinstance(frame.owner, Promise):
            return thunk
        return Then(thunk, frame.owner)  # type: ignore[arg-type]  # what else awaits is an async generator


def open_iterator(value: Value, is_async: int, realm: Realm, operand_text: str) -> tuple[Value, Value]:
    """An iterator and its `next`, for `yield*` and `for await`, which call it themselves."""
    if is_async:
        from glassjs.vm.async_generators import open_async_iterator

        iterator = open_async_iterator(value, realm, operand_text)
        return iterator, iterator.get("next")
    record = iterator_from_method(value, iterator_method(value, realm, operand_text))
    return record.iterator, record.next
