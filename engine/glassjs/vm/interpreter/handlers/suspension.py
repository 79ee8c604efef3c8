"""Handlers that suspend the running frame."""

from __future__ import annotations

from glassjs.runtime.promises import Promise
from glassjs.vm.closures import InstructionHandler
from glassjs.vm.frames import SuspendPoint, suspend
from glassjs.vm.generators import Awaiting, Generator
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers


def _suspend_point(site: InstructionSite, out: int | None = None, returning: int = -1) -> SuspendPoint:
    suspend_point = site.loaded.suspend_points[site.pc] = SuspendPoint(site.opcode, out, site.following, returning)
    return suspend_point


def create_generator(site: InstructionSite) -> InstructionHandler:
    from glassjs.vm.async_generators import AsyncGenerator

    agent, suspend_point = site.agent, _suspend_point(site)
    kind = AsyncGenerator if site.loaded.info.is_async else Generator

    def handler(r: Registers) -> int:
        frame = agent.running_frame
        frame.owner = kind(frame)
        return suspend(agent, suspend_point, frame.owner)

    return handler


def yield_(site: InstructionSite, out: int, value: int, returning: int) -> InstructionHandler:
    agent, suspend_point = site.agent, _suspend_point(site, out, returning)
    return lambda r: suspend(agent, suspend_point, r[value])


def start_async(site: InstructionSite, out: int) -> InstructionHandler:
    following, agent, realm = site.following, site.agent, site.realm

    def handler(r: Registers) -> int:
        r[out] = agent.running_frame.owner = Promise(realm)
        return following

    return handler


def await_(site: InstructionSite, out: int, value: int) -> InstructionHandler:
    agent, realm, suspend_point = site.agent, site.realm, _suspend_point(site, out)

    def handler(r: Registers) -> int:
        frame = agent.running_frame
        Awaiting(frame, realm, r[value])
        return suspend(agent, suspend_point, frame.owner)

    return handler


def end_linking(site: InstructionSite) -> InstructionHandler:
    """The linker gets the frame itself, and resumes it to evaluate the module."""
    agent, suspend_point = site.agent, _suspend_point(site)
    return lambda r: suspend(agent, suspend_point, agent.running_frame)


FACTORIES: HandlerFactories = {
    "create_generator": create_generator,
    "yield": yield_,
    "yield_result": yield_,
    "start_async": start_async,
    "await": await_,
    "end_linking": end_linking,
}
