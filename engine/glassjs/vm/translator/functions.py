"""Wrapping a translated region in a Python function, of one of three sorts.

| For | Signature | Answers with |
|---|---|---|
| a call | `(fn, this, *arguments)` | the result |
| a `new` | `(fn, new_target, *arguments)` | the object |
| a hot loop, or a parked frame that goes on | `(fn, frame, registers)` | the pc at which the interpreter takes over |
"""

from __future__ import annotations

from typing import Final

from glassjs.record import record
from glassjs.vm.tiers import parks
from glassjs.vm.translator.facts import INT, OBJECT, UNDEFINED, Fact
from glassjs.vm.translator.flow import Access, members
from glassjs.vm.translator.metering import Meter
from glassjs.vm.translator.namespace import Namespace
from glassjs.vm.translator.profile import OWN, Profile
from glassjs.vm.translator.regions import Region
from glassjs.vm.translator.rules.builtins import is_apply
from glassjs.vm.translator.structure import PLANNED, START, Line, Structure
from glassjs.vm.translator.writer import Facts, Writer

CALL: Final = -1  # in place of the pc at which a frame enters
CONSTRUCT: Final = -2

Lines = list[tuple[int, Line]]  # each with its depth


@record
class Translation:
    lines: Lines
    size: int  # in instructions
    lazy_arguments: Access | None  # the instruction that would have made an `arguments` object

    @property
    def source(self) -> str:
        return "".join([f"{'    ' * depth}{line.text}\n" for depth, line in self.lines])


def translate(profile: Profile, names: Namespace, where: int, omits_cold_code: bool) -> Translation:
    w = Writer(profile.template, names, where >= 0, where == CONSTRUCT)
    w.distrusted = profile.distrusted
    end = len(w.code.bytecode)
    if where >= 0:
        loop = None if parks(w.code.info) else profile.flow.loops[where]
        region = Region(w, profile, where, end if loop is None else loop.end, omits_cold_code)
        return Translation(_for_frame(w, region), sum(region.sizes.values()), None)
    region = Region(w, profile, 0, end, omits_cold_code)
    lazy = _lazy_arguments(region)
    w.lazy_arguments = -1 if lazy is None else lazy.out
    return Translation(_for_call(w, region), sum(region.sizes.values()), lazy)


def _for_frame(w: Writer, region: Region) -> Lines:
    nodes, flow = region.write({}), region.flow
    variables = flow.blocks[region.start].pinned
    cells = sorted(name for name in w.assigned if name[0] == "c")
    assigned = sum(1 << int(name[1:]) for name in w.assigned if name[0] == "r")
    wanted = sum(
        {1 << each for pc in region.sizes for step in flow.blocks[pc].steps for each in step.inputs if each >= 0}
    )
    wanted &= flow.blocks[region.start].live
    for node, pc, live in region.exits:
        kept = assigned & (live if flow.steps[pc].name == "return" else live | variables)
        wanted |= kept
        stores = [f"{_place(w, name)} = {name}" for name in (*(f"r{each}" for each in members(kept)), *cells)]
        node.lines += *([Line("; ".join(stores))] if stores else []), Line(f"return {pc}")
    names = *(f"r{each}" for each in members(wanted)), *(f"c{slot}" for slot in sorted(w.cells))
    loads = [(1, Line("; ".join(f"{name} = {_place(w, name)}" for name in names)))] if names else []
    return [
        (0, Line(f"def from_{region.start}(fn, frame, registers):")),
        *loads,
        *_indented(Structure(nodes).lines(), 1),
    ]


def _place(w: Writer, name: str) -> str:
    return f"registers[{name[1:] if name[0] == 'r' else w.template.slot_position(int(name[1:]))}]"


def _for_call(w: Writer, region: Region) -> Lines:
    count = w.code.parameter_count
    parameters = [f"r{index}" for index in range(1, count + 1)]
    undefined = [f"r{each}" for each in members(region.flow.blocks[0].live) if each > count]
    facts: Facts = dict.fromkeys(undefined, Fact(UNDEFINED))
    if w.is_construct and not w.code.info.is_derived:
        facts["r0"] = Fact(OBJECT)
    body = _with_captured_cells(w, Structure(region.write(facts)).lines())

    start: list[str] = []
    takes_all = any(step.name in _ARGUMENT_READERS for step in region.flow.steps.values())
    if takes_all and parameters:
        start.append(f"{', '.join(parameters)}, = (arguments + {(None,) * count})[:{count}]")
    if undefined:
        start.append(f"{' = '.join(undefined)} = None")
    if w.runs_javascript:
        start += "assert depth < agent.deep or may_descend(agent)", "agent.depth = depth + 1"
        if w.is_metered:
            start.append(f"next({Meter(w.names, region.weight(0, region.end, -1)).name})")
    if w.is_construct:
        start += ["r0 = EMPTY"] if w.code.info.is_derived else _NEW_THIS

    rest = ["*arguments"] if takes_all else [*(f"{name}=None" for name in parameters), "*_"]
    signature = ", ".join(["construct(fn, new_target" if w.is_construct else "call(fn, r0", *rest])
    return [
        (0, Line(f"def {signature}):")),
        *[(1, Line("depth = agent.depth"))] * w.runs_javascript,
        (1, Line("try:")),
        *((2, Line(text, 0, 0, START)) for text in start),
        *_indented(body, 2),
        (1, Line("except Exception: frame = rebuild_frame()")),
        *[(1, Line("finally: agent.depth = depth"))] * w.runs_javascript,
        (1, Line("return interpret(frame)")),
    ]


_ARGUMENT_READERS = "load_rest", "load_arguments", "load_mapped_arguments"
_NEW_THIS = ["r0 = new(JSObject); r0.props = {}; r0.lineage = new_target.props['prototype'].lineage.heirs[JSObject]"]


def _with_captured_cells(w: Writer, body: Lines) -> Lines:
    captured = len(w.code.info.captures)
    loads = [f"c{slot} = fn.cells[{slot}]" for slot in sorted(w.cells) if slot < captured]
    return [(0, Line("; ".join(loads), 0, 0, PLANNED)), *body] if loads else body


def _indented(lines: Lines, by: int) -> Lines:
    return [(depth + by, line) for depth, line in lines]


def _lazy_arguments(region: Region) -> Access | None:
    """An `arguments` that is only measured, indexed or passed on by `apply` stays the tuple in which it came."""
    steps = region.flow.steps.values()
    made = next((step for step in steps if step.name == "load_arguments"), None)
    if made is None or not region.omits_cold_code or not region.flow.blocks[0].pinned & made.writes:
        return None
    uses = [step for step in steps if (step.reads | step.writes) & made.writes and step is not made]
    return made if all(_can_do_without(region.profile, step, made.out) for step in uses) else None


def _can_do_without(profile: Profile, step: Access, register: int) -> bool:
    seen = profile.seen.get(step.pc)
    if seen is None:
        return True
    if step.pc in profile.distrusted or step.out == register or step.inputs.count(register) > 1:
        return False
    if step.name == "get_property":
        return profile.flow.code.constants[step.instruction.operands[2]] == "length"
    if step.name == "get_element":
        return step.inputs[0] == register and seen.only(INT, 1) and seen.places == OWN
    return step.name == "call_method" and step.inputs[3:] == [register] and is_apply(seen)
