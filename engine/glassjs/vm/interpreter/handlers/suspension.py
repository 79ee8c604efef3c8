"""Steps that park the running frame."""

from __future__ import annotations

from glassjs.runtime.promises import Promise
from glassjs.vm.closures import Step
from glassjs.vm.frames import SuspendPoint, park
from glassjs.vm.generators import Awaiting, Generator
from glassjs.vm.interpreter.handlers.decoding import Makers, Registers, Site


def _pause(site: Site, out: int | None = None, returning: int = -1) -> SuspendPoint:
    pause = site.loaded.pauses[site.instruction.pc] = SuspendPoint(
        site.instruction.opcode, out, site.following, returning
    )
    return pause


def create_generator(site: Site) -> Step:
    from glassjs.vm.async_generators import AsyncGenerator

    agent, pause = site.agent, _pause(site)
    kind = AsyncGenerator if site.loaded.info.is_async else Generator

    def step(r: Registers) -> int:
        frame = agent.running_frame
        frame.owner = kind(frame)
        return park(agent, pause, frame.owner)

    return step


def yield_(site: Site, out: int, value: int, returning: int) -> Step:
    agent, pause = site.agent, _pause(site, out, returning)
    return lambda r: park(agent, pause, r[value])


def start_async(site: Site, out: int) -> Step:
    following, agent, realm = site.following, site.agent, site.realm

    def step(r: Registers) -> int:
        r[out] = agent.running_frame.owner = Promise(realm)
        return following

    return step


def await_(site: Site, out: int, value: int) -> Step:
    agent, realm, pause = site.agent, site.realm, _pause(site, out)

    def step(r: Registers) -> int:
        frame = agent.running_frame
        Awaiting(frame, realm, r[value])
        return park(agent, pause, frame.owner)

    return step


def end_linking(site: Site) -> Step:
    """The linker gets the frame itself, and resumes it to evaluate the module."""
    agent, pause = site.agent, _pause(site)
    return lambda r: park(agent, pause, agent.running_frame)


STEPS: Makers = {
    "create_generator": create_generator,
    "yield": yield_,
    "yield_result": yield_,
    "start_async": start_async,
    "await": await_,
    "end_linking": end_linking,
}
