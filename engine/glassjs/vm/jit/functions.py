"""Code generation for a whole Python function: the prologue and epilogue around a region, in one of four modes.

| Mode | Signature | Returns |
|---|---|---|
| CALL | `(fn, this, *arguments)` | the result |
| CONSTRUCT | `(fn, new_target, *arguments)` | the object |
| RESUME, for a suspended frame | `(fn, suspended, sent)` | what it yields or returns |
| OSR, for a frame that the interpreter is running | `(fn, frame, registers)` | the pc at which to continue |
"""

from __future__ import annotations

from typing import Any

from glassjs.bytecode.artifact import FunctionCode
from glassjs.vm.jit.counting import CHECK_BUDGET, Count, Waiting
from glassjs.vm.jit.debug_code import DebugInfo, ScopeTracker, argument_lines, forgetting_lines, tracks_scopes
from glassjs.vm.jit.escape_analysis import VirtualObjects
from glassjs.vm.jit.flow import members
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.regions import Region
from glassjs.vm.jit.rules.calls import new_this_lines
from glassjs.vm.jit.structuring import PLANNED, START, Line, Structure
from glassjs.vm.jit.type_feedback import FeedbackVector
from glassjs.vm.jit.type_inference import OBJECT, UNDEFINED, StaticType
from glassjs.vm.jit.writer import CALL, CONSTRUCT, OSR, RESUME, LocalTypes, Writer

Lines = list[tuple[int, Line]]  # each with its depth of indentation

_DEPTH_CHECK = "assert depth < agent.call_mark or may_descend(agent)", "agent.depth = depth + 1"
_CALLS = {  # how debug code names the call's arguments and its new target
    CALL: "given, None",
    CONSTRUCT: "given, new_target",
    RESUME: "suspended.arguments, None",
    OSR: "frame.arguments, frame.new_target",
}


class _LinesByNumber(dict[int, Line]):
    """The deoptimisation table, from a line number to a `Line` without its text.

    Most entries are never looked up, and stay plain tuples, which Python's collector does not trace.
    """

    def __init__(self, places: tuple[tuple[Any, ...], ...]) -> None:
        self.places = places

    def __missing__(self, number: int) -> Line:
        pc, resume_pc, role, waiting = self.places[number - 1]
        waiting = waiting and Waiting(Count(*waiting[0]), waiting[1])
        return self.setdefault(number, Line("", pc, resume_pc, role, waiting))


def _place_of(line: Line) -> tuple[Any, ...]:
    waiting = line.waiting
    return line[1:] if waiting is None else (*line[1:4], (tuple(waiting.started), waiting.moves))


class JitCode:
    __slots__ = ("mode", "source", "size", "virtual", "lines", "debug")

    def __init__(self, mode: str, lines: Lines, size: int, virtual: VirtualObjects, debug: DebugInfo | None) -> None:
        self.mode = mode
        self.source = "".join([f"{'    ' * depth}{line.text}\n" for depth, line in lines])
        self.size = size  # in instructions
        self.virtual = virtual
        self.debug = debug
        self.lines = _LinesByNumber(tuple([_place_of(line) for _, line in lines]))

    def packed(self) -> tuple[Any, ...]:
        """What deoptimisation needs, apart from `debug`, as plain data."""
        return self.lines.places, self.size, self.virtual.packed()

    @staticmethod
    def unpacked(mode: str, code: FunctionCode, packed: tuple[Any, ...], debug: DebugInfo | None) -> JitCode:
        places, size, virtual = packed
        jit_code = JitCode(mode, [], size, VirtualObjects.unpacked(code, virtual), debug)
        jit_code.lines.places = places
        return jit_code


def generate_code(vector: FeedbackVector, names: Namespace, mode: str, pc: int, omits_cold_code: bool) -> JitCode:
    """`pc` is a loop header for OSR, and the instruction that suspended the frame for RESUME."""
    has_frame, is_debugged = mode in (OSR, RESUME), vector.loaded.realm.agent.debug_mode is not None
    has_scopes = is_debugged and tracks_scopes(vector, has_frame, omits_cold_code)
    w = Writer(
        vector, names, mode, VirtualObjects(vector, omits_cold_code, has_arguments=not (has_frame or has_scopes))
    )
    region = Region(w, vector, vector.flow.instructions[pc].next_pc if mode is RESUME else pc, omits_cold_code)
    w.debug = DebugInfo(vector.loaded, region.start, names) if is_debugged else None
    w.scopes = ScopeTracker(w, _CALLS[mode]) if has_scopes else None
    if mode is OSR:
        lines = _for_osr(w, region)
    else:
        lines = _for_resuming(w, region, vector.flow.instructions[pc].out) if mode is RESUME else _for_call(w, region)
    if w.debug is not None:
        w.debug.counted = w.debug.counted_now()
    return JitCode(mode, lines, region.size, w.virtual, w.debug)


def _body(w: Writer, region: Region, types: LocalTypes) -> tuple[Lines, list[str]]:
    """The lines, and the locals that must have a value before them."""
    nodes = region.write(types)
    if w.has_safepoints and region.calling and w.mode is not OSR and w.debug is None:
        region.add_call_safepoint()
    if region.calling and w.mode in (CALL, CONSTRUCT):
        region.add_depth_check(*_DEPTH_CHECK)
    cells = sorted(name for name in w.assigned if name[0] == "c")
    assigned = sum(1 << int(name[1:]) for name in w.assigned if name[0] == "r")
    needed = region.reads & region.flow.blocks[region.start].live | (w.scopes.stored if w.scopes else 0)
    for spill in region.spills:
        needed |= assigned & spill.wanted
        stores = [f"{_place(w, name)} = {name}" for name in (*_registers(assigned & spill.wanted), *cells)]
        stores += forgetting_lines(w, w.debug.written & ~spill.wanted) if w.debug else ()
        spill.node.lines += *spill.before, *([Line("; ".join(stores))] if stores else []), *spill.after
    captured = len(w.code.info.captures)
    loads = [f"c{slot} = fn.cells[{slot}]" for slot in sorted(w.cells) if slot < captured]
    lines = [(0, Line("; ".join(loads), region.start, region.start, PLANNED))] if loads else []
    lines += [(0, Line(text, region.start, region.start, START)) for text in _debug_locals(w)]
    own_cells = [f"c{slot}" for slot in sorted(w.cells) if slot >= captured]
    return lines + Structure(nodes).lines(), _registers(needed) + own_cells


def _debug_locals(w: Writer) -> list[str]:
    texts = ["n = 0"] if w.debug is not None and w.debug.counter.uses_local else []
    if w.scopes is None:
        return texts
    if w.mode in (OSR, RESUME):
        return [*texts, w.scopes.find_open()]
    blank = f"{'None, ' * w.loaded.incoming}*{w.name(w.loaded.blank, 'blank')}"
    return [*texts, f"registers = [{blank}, *fn.cells]; environment = None"]


def _registers(registers: int) -> list[str]:
    return [f"r{register}" for register in members(registers)]


def _place(w: Writer, name: str) -> str:
    return f"registers[{name[1:] if name[0] == 'r' else w.loaded.slot_position(int(name[1:]))}]"


def _loads(w: Writer, names: list[str]) -> list[str]:
    return ["; ".join(f"{name} = {_place(w, name)}" for name in names)] if names else []


def _for_osr(w: Writer, region: Region) -> Lines:
    body, needed = _body(w, region, {})
    head = f"def loop_at_{region.start}(fn, frame, registers):"
    return [(0, Line(head)), *((1, Line(text)) for text in _loads(w, needed)), *_indented(body, 1)]


def _for_resuming(w: Writer, region: Region, out: int) -> Lines:
    body, needed = _body(w, region, {})
    block = region.flow.blocks[region.start]
    takes_value = out >= 0 and (block.live | block.pinned) >> out & 1
    before = "registers = suspended.registers" + (f"; registers[{out}] = sent" if takes_value else "")
    return _guarded(region, f"resume_at_{region.start}(fn, suspended, sent)", [before], _loads(w, needed), body)


def _for_call(w: Writer, region: Region) -> Lines:
    count, flow = w.code.parameter_count, region.flow
    parameters = [f"r{index}" for index in range(1, count + 1)]
    takes_all = flow.reads_arguments
    w.arguments = "arguments" if takes_all else f"({''.join(f'{name}, ' for name in parameters)})"
    types: LocalTypes = dict.fromkeys(_registers(flow.blocks[0].live >> count + 1 << count + 1), StaticType(UNDEFINED))
    if w.mode is CONSTRUCT and not w.code.info.is_derived:
        types["r0"] = StaticType(OBJECT)
    body, needed = _body(w, region, types)

    start: list[str] = []
    if takes_all and parameters:
        start.append(f"{', '.join(parameters)}, = (arguments + {(None,) * count})[:{count}]")
    undefined = [name for name in needed if (int(name[1:]) > count if name[0] == "r" else region.spills or w.scopes)]
    if undefined:
        start.append(f"{' = '.join(undefined)} = None")
    if w.mode is CONSTRUCT:
        start += ["r0 = EMPTY"] if w.code.info.is_derived else new_this_lines(w, "r0")
    rest = ["*arguments"] if takes_all else [*(f"{name}=None" for name in parameters), "*rest"]
    if w.debug is not None:
        start += argument_lines(w)
        rest = rest if takes_all else [*(f"{name}=EMPTY" for name in parameters), "*rest"]
    signature = ", ".join(["construct(fn, new_target" if w.mode is CONSTRUCT else "call(fn, r0", *rest])
    return _guarded(region, f"{signature})", [], start, body)


def _guarded(region: Region, signature: str, before: list[str], start: list[str], body: Lines) -> Lines:
    """Wrap a body in the `try` that deoptimises.

    A leaf function, which can run no other JavaScript, cannot recurse, so it counts neither depth nor instructions.
    """
    after = ["except Exception: state = rebuild_frame()"]
    # only code with safepoints can have been deoptimised lazily
    if not region.flow.code.handlers and not region.w.has_safepoints:
        after.insert(0, "except Throw: raise")
    if region.calling:
        before = [*before, "depth = agent.depth"]
        start = start if region.checks_depth else [*_DEPTH_CHECK, *start]
        after.append("finally: agent.depth = depth")
    if region.w.debug is not None:
        start = [CHECK_BUDGET, *start]
    return [
        (0, Line(f"def {signature}:")),
        *((1, Line(text)) for text in (*before, "try:")),
        *((2, Line(text, region.start, region.start, START)) for text in start),
        *_indented(body, 2),
        *((1, Line(text)) for text in (*after, "return interpret(state)")),
    ]


def _indented(lines: Lines, by: int) -> Lines:
    return [(depth + by, line) for depth, line in lines]
