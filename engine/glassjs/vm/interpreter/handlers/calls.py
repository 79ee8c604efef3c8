"""Handlers that make closures, call and return, and that read the running frame."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from glassjs.bytecode.constants import EvalSite
from glassjs.runtime.agent import Agent
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.trampoline import Thunk
from glassjs.runtime.values import Value
from glassjs.vm.arguments import Arguments, MappedArguments, SloppyArguments
from glassjs.vm.calling import not_a_constructor, not_a_function, spread_arguments
from glassjs.vm.classes import class_called
from glassjs.vm.closures import Closure, InstructionHandler, new_this
from glassjs.vm.frames import SWITCH, Frame, Link, push_frame
from glassjs.vm.hotness import runs_jit_code
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers, gather
from glassjs.vm.interpreter.loop import dispatch

Fetch = Callable[[Registers], Sequence[Value]]


def make_closure(site: InstructionSite, out: int, index: int, captures: list[int]) -> InstructionHandler:
    following, program, fetch = site.following, site.program, gather(captures)

    def handler(r: Registers) -> int:
        r[out] = Closure(program.loaded_function(index), fetch(r))
        return following

    return handler


def _calling(site: InstructionSite, out: int, callee: int, fetch: Fetch) -> InstructionHandler:
    """`fetch` gives `this` and the arguments."""
    following, agent, operand_text = site.following, site.agent, site.operand_text
    link = out, following

    def handler(r: Registers) -> int:
        function = r[callee]
        if type(function) is Closure and (agent.threshold is None or not runs_jit_code(function, False)):
            return push_frame(agent, function, fetch(r), None, link)
        if not isinstance(function, JSObject) or function.call is None:
            raise not_a_function(function, operand_text)
        if function.delegate is not None:
            return _go_on(agent, r, function.delegate(function, *fetch(r)), link)
        r[out] = function.call(function, *fetch(r))
        return following

    return handler


def _go_on(agent: Agent, r: Registers, outcome: Value, link: Link) -> int:
    if isinstance(outcome, Thunk):
        return dispatch(agent, outcome, link)
    r[link[0]] = outcome
    return link[1]


def call(site: InstructionSite, out: int, callee: int, arguments: list[int]) -> InstructionHandler:
    return _calling(site, out, callee, gather([site.undefined, *arguments]))


def call_method(site: InstructionSite, out: int, callee: int, this: int, arguments: list[int]) -> InstructionHandler:
    return _calling(site, out, callee, gather([this, *arguments]))


def call_spread(site: InstructionSite, out: int, callee: int, this: int, array: int) -> InstructionHandler:
    return _calling(site, out, callee, lambda r: (r[this], *spread_arguments(r[array])))


def call_eval(
    site: InstructionSite, out: int, callee: int, this: int, array: int, scopes: EvalSite, visible: list[int]
) -> InstructionHandler:
    realm, link, fetch = site.realm, (out, site.following), gather(visible)
    ordinary_call = call_spread(site, out, callee, this, array)

    def handler(r: Registers) -> int:
        from glassjs.vm.scripts import direct_eval

        if r[callee] is not realm.builtin("GlobalFunctions", "eval"):
            return ordinary_call(r)
        return _go_on(realm.agent, r, direct_eval(realm, next(iter(r[array].items), None), scopes, fetch(r)), link)

    return handler


def _constructing(site: InstructionSite, out: int, callee: int, target: int, fetch: Fetch) -> InstructionHandler:
    following, agent, operand_text = site.following, site.agent, site.operand_text
    link = out, following

    def handler(r: Registers) -> int:
        function, new_target = r[callee], r[target]
        if type(function) is Closure and function.construct is not None and not runs_jit_code(function, True):
            return push_frame(agent, function, (new_this(function, new_target), *fetch(r)), new_target, link)
        if not is_constructor(function):
            raise not_a_constructor(function, operand_text)
        r[out] = function.construct(function, new_target, *fetch(r))
        return following

    return handler


def return_(site: InstructionSite, value: int) -> InstructionHandler:
    agent = site.agent

    def handler(r: Registers) -> int:
        frame, result = agent.running_frame, r[value]
        if frame.new_target is not None and not isinstance(result, JSObject):
            result = frame.arguments[0]
        caller = agent.frame = frame.caller
        assert caller is not None
        out, caller.pc = frame.link
        caller.registers[out] = result
        return SWITCH

    return handler


def require_new(site: InstructionSite) -> InstructionHandler:
    following, agent = site.following, site.agent

    def handler(r: Registers) -> int:
        if agent.running_frame.new_target is None:
            raise class_called(agent.running_frame.function)
        return following

    return handler


def _loading(site: InstructionSite, out: int, load: Callable[[Frame], Value]) -> InstructionHandler:
    following, agent = site.following, site.agent

    def handler(r: Registers) -> int:
        r[out] = load(agent.running_frame)
        return following

    return handler


def load_rest(site: InstructionSite, out: int, first: int) -> InstructionHandler:
    realm = site.realm
    return _loading(site, out, lambda frame: realm.new_array([*frame.arguments[first + 1 :]]))


def load_arguments(site: InstructionSite, out: int, sloppy: int) -> InstructionHandler:
    kind = SloppyArguments if sloppy else Arguments
    return _loading(site, out, lambda frame: kind(frame.function, frame.arguments[1:]))


def load_mapped_arguments(site: InstructionSite, out: int, parameters: list[int]) -> InstructionHandler:
    fetch = gather(parameters)
    return _loading(
        site, out, lambda frame: MappedArguments(frame.function, frame.arguments[1:], fetch(frame.registers))
    )


FACTORIES: HandlerFactories = {
    "make_closure": make_closure,
    "call": call,
    "call_method": call_method,
    "call_spread": call_spread,
    "call_eval": call_eval,
    "new": lambda site, out, callee, arguments: _constructing(site, out, callee, callee, gather(arguments)),
    "construct": lambda site, out, callee, target, arguments: _constructing(
        site, out, callee, target, gather(arguments)
    ),
    "construct_spread": lambda site, out, callee, target, array: _constructing(
        site, out, callee, target, lambda r: spread_arguments(r[array])
    ),
    "return": return_,
    "require_new": require_new,
    "load_callee": lambda site, out: _loading(site, out, lambda frame: frame.function),
    "load_new_target": lambda site, out: _loading(site, out, lambda frame: frame.new_target),
    "load_rest": load_rest,
    "load_arguments": load_arguments,
    "load_mapped_arguments": load_mapped_arguments,
}
