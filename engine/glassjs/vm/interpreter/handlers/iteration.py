"""Handlers for iteration. A `next` that is JavaScript, or a generator, runs on the interpreter's own stack."""

from __future__ import annotations

from glassjs.runtime.iteration import IteratorRecord, NativeRecord
from glassjs.runtime.trampoline import Call, Then
from glassjs.runtime.values import EMPTY
from glassjs.vm import generators
from glassjs.vm.closures import Closure, InstructionHandler
from glassjs.vm.frames import NEXT
from glassjs.vm.generators import Generator
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers
from glassjs.vm.interpreter.loop import dispatch


def iterator_next(site: InstructionSite, out: int, iteration: int) -> InstructionHandler:
    following, agent = site.following, site.agent
    link = out, following

    def handler(r: Registers) -> int:
        record = r[iteration]
        if record.done:
            r[out] = None
            return following
        if type(record) is IteratorRecord and type(record.next) is Closure:
            record.done = True
            return dispatch(agent, Then(Call(record.next, record.iterator), record), link)
        if type(record) is NativeRecord and type(record.iterator) is Generator:
            record.done = True
            return dispatch(agent, record.iterator.resume(NEXT, None, record), link)
        value = record.step()
        r[out] = None if value is EMPTY else value
        return following

    return handler


def open_iterator(site: InstructionSite, out: int, method: int, subject: int, is_async: int) -> InstructionHandler:
    following, realm, operand_text = site.following, site.realm, site.operand_text

    def handler(r: Registers) -> int:
        r[out], r[method] = generators.open_iterator(r[subject], is_async, realm, operand_text)
        return following

    return handler


FACTORIES: HandlerFactories = {"iterator_next": iterator_next, "open_iterator": open_iterator}
