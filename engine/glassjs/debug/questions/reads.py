"""The place that an expression reads its value from, when a getter or a call is in the way.

The evaluation is single-stepped. Each register has a *shadow*: the place of which its value is a copy.
"""

from __future__ import annotations

from collections.abc import Callable

from glassjs.bytecode.opcodes import Op
from glassjs.debug.flow import written
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.questions.links import spoilt_operand
from glassjs.debug.questions.places import Place, same
from glassjs.debug.questions.stores import PROPERTY_READS, Site
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.frames import Frame

_MOST_INSTRUCTIONS = 20_000


def place_read_by(agent: Agent, evaluate: Callable[[], Value]) -> Place | None:
    """None if the value is computed. For a NaN that a function computes, the place of the operand that spoils it."""
    shadows = _Shadows(agent)
    agent.supervisors.append(shadows)
    try:
        value = evaluate()
    finally:
        agent.supervisors.remove(shadows)
    place = shadows.returned
    if place is None or value != value:
        return place
    return place if same(None if place.read() is EMPTY else place.read(), value) else None


class _Shadows(Supervisor):
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._own_depth = agent.top_frame.depth + 1 if agent.frame else 1  # that of the expression's frame
        self._shadows: dict[tuple[Frame, int], Place | None] = {}
        self._budget = _MOST_INSTRUCTIONS
        self.returned: Place | None = None  # by the last `return`

    def safepoint(self) -> int:
        self._budget -= 1
        if self._budget < 0:
            self.returned = None
            return QUANTUM
        site = Site(self._agent.running_frame)
        if site.opcode is Op.RETURN:
            self.returned = self._shadows.get((site.frame, site.operands["val"]))
            if (caller := next((each for each in all_frames(site.frame.caller) if each.loaded), None)) is not None:
                self._write(Site(caller), self.returned)
        else:
            self._write(site, self._source(site))
        return 1

    def _write(self, site: Site, place: Place | None) -> None:
        for register in written(site.instruction):
            self._shadows[site.frame, register] = place

    def _source(self, site: Site) -> Place | None:
        frame, opcode = site.frame, site.opcode
        if opcode is Op.MOVE:
            return self._shadows.get((frame, site.operands["from"]))
        if opcode in PROPERTY_READS:
            return site.read_property()
        if opcode.calls:
            route = site.copied_by_built_in(EMPTY, None)
            return site.place(route) if route is not None and route.keys else None
        if frame.depth <= self._own_depth:
            return None  # its variables are in cells of its own
        if opcode in (Op.GET_CELL, Op.GET_CELL_CHECKED):
            return site.cell
        route = spoilt_operand(site, None)
        return route and self._shadows.get((frame, route.operand))
