"""Where a promise's value comes from. Jobs run between instructions, so one instruction may settle a whole chain."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from glassjs.builtins.promise.combinators import Combination, ElementReaction
from glassjs.builtins.promise.reactions import ThenReaction
from glassjs.bytecode.opcodes import Op
from glassjs.debug.questions.stores import Route, Site
from glassjs.runtime.agent import Agent
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import is_callable
from glassjs.runtime.promises import REJECTED, FollowThenable, Promise, Reaction, ResolvingFunction
from glassjs.runtime.values import Value
from glassjs.vm.async_generators import AsyncGenerator
from glassjs.vm.generators import promise_of

_MOST_FOLLOWED = 10_000


def source_of(agent: Agent, site: Site, promise: Promise) -> Route | Promise | Combination | None:
    """Just before a promise is settled: the operand, the promise or the combinator whose value it takes."""
    settled, route = _settled_by(site)
    if settled is promise and route is not None:
        value = site.read(route)
        return value if isinstance(value, Promise) else route
    pending: list[tuple[Any, Value]] = [
        (job.thenable, job.promise) for job in agent.jobs if type(job) is FollowThenable
    ]
    pending += (edge for job in agent.jobs if isinstance(job, Reaction) for edge in _edges(job))
    pending.append((None, settled))
    for source, target in pending:  # which grows
        if target is promise:
            return source if isinstance(source, Promise | Combination) else None
        if isinstance(target, Promise) and len(pending) < _MOST_FOLLOWED:
            pending += (edge for reaction in target.reactions for edge in _edges(reaction))
    return None


def _settled_by(site: Site) -> tuple[Value, Route | None]:
    """The promise that an instruction resolves, and with what."""
    reaction = getattr(site.frame.caller, "continuation", None)
    if site.opcode is Op.RESOLVE_PROMISE:
        return site.field("promise"), Route(site.operands["val"])
    if site.opcode is Op.REJECT_PROMISE:
        return site.field("promise"), Route(site.operands["throw"])
    if site.opcode in (Op.YIELD, Op.RETURN) and isinstance(site.frame.owner, AsyncGenerator):
        return promise_of(site.frame), Route(site.operands["val"])
    if (
        site.opcode is Op.THROW
        and type(reaction) is ThenReaction
        and not site.frame.loaded.code.handler_at(site.frame.pc)
    ):
        return reaction.promise, Route(site.operands["val"])
    if site.opcode is Op.RETURN and type(reaction) is ThenReaction:
        return reaction.promise, Route(site.operands["val"])
    callee, routes = site.call() if site.opcode.calls else (None, [])
    return (callee.claim.promise, [*routes, None][1]) if type(callee) is ResolvingFunction else (None, None)


def _edges(reaction: Reaction) -> Iterator[tuple[Any, Value]]:
    """What a reaction hands on without running JavaScript, and to which promise."""
    if type(reaction) is ElementReaction:
        yield reaction.combination if reaction.combination.collects_values else reaction.source, reaction.promise
    elif type(reaction) is ThenReaction:
        handler = reaction.on_rejected if reaction.source.state is REJECTED else reaction.on_fulfilled
        if not is_callable(handler) or type(handler) is ResolvingFunction:
            yield reaction.source, reaction.leads_to()


def taken_from(site: Site, keys: tuple[Any, ...]) -> tuple[Route | None, tuple[Any, ...]]:
    """At the call that makes a promise: the input that its value, or a part of that, comes from; and the keys below."""
    callee, routes = site.call() if site.opcode.calls else (None, [])
    name = callee.name if isinstance(callee, NativeFunction) else ""
    if name in ("finally", "catch"):
        return routes[0], keys
    if name not in ("all", "allSettled") or not keys or len(routes) < 2 or (inputs := routes[1]) is None:
        return None, keys
    rest = keys[2:] if name == "allSettled" else keys[1:]
    return Route(inputs.operand, (*inputs.keys, keys[0])), rest
