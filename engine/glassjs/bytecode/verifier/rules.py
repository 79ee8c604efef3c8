"""Transfer functions beyond the opcode table: for instructions that copy or narrow kinds, use cells or suspend."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import Any, Final

from glassjs.bytecode.artifact import FunctionInfo, Instruction
from glassjs.bytecode.constants import Tagged
from glassjs.bytecode.opcodes import BY_NAME, DESUGARING_HELPERS
from glassjs.bytecode.verifier import kinds
from glassjs.bytecode.verifier.errors import require
from glassjs.bytecode.verifier.kinds import EMPTY, NO_CELL, VALUE, VALUES, shared, storable
from glassjs.bytecode.verifier.sites import expectations
from glassjs.bytecode.verifier.walk import Rule, Walk, mismatch


def _data(walk: Walk, index: int) -> Any:
    constant = walk.code.constants[index]
    assert isinstance(constant, Tagged)
    return constant.data


def _expect(where: str, held: int, accepted: int) -> None:
    if held & ~accepted:
        raise mismatch(where, held, accepted)


# Registers


def _load_const(walk: Walk, instruction: Instruction) -> None:
    (out, index), state = instruction.operands, walk.state
    state.set(out, walk.kinds_of(~index))
    number = walk.code.constants[index]
    if out in walk.partners and type(number) is int:
        walk.spend(len(walk.partners[out]))
        state.set_cases(state.cases | {(out, other): {number: state.get(other)} for other in walk.partners[out]})


def _move(walk: Walk, instruction: Instruction) -> None:
    out, source = instruction.operands
    walk.state.set(out, walk.state.get(source))


def _check_initialized(walk: Walk, instruction: Instruction) -> None:
    register = instruction.operands[0]
    walk.state.narrow(register, walk.state.get(register) & ~EMPTY)


def _jump_if_undefined(walk: Walk, instruction: Instruction) -> None:
    walk.finish(instruction)
    if (register := instruction.operands[0]) >= 0:
        walk.state.narrow(register, walk.state.get(register) & ~kinds.UNBOUND)


def _jump_unless_strict_eq(walk: Walk, instruction: Instruction) -> None:
    """A `finally` block uses this jump to test why it was entered."""
    register, operand, label = instruction.operands
    number = walk.code.constants[~operand] if operand < 0 else None
    if type(number) is not int or not walk.state.cases:
        walk.finish(instruction)
        return
    for is_equal, state in (False, walk.state.copy()), (True, walk.state):
        left = {
            pair: {case: held for case, held in cases.items() if (case == number) == is_equal}
            for pair, cases in state.cases.items()
            if pair[0] == register
        }
        state.set_cases(state.cases | left)
        for (_, partner), cases in left.items():
            state.narrow(partner, reduce(or_, cases.values(), 0))
        if is_equal:
            walk.goes_on = all(left.values())
        elif all(left.values()):
            walk.go_to(label, state)


# Cells. The kinds of a slot cover all that its cell may hold from now on, since any closure may write to it.


def _cell(walk: Walk, slot: int) -> int:
    held = walk.state.get(walk.slot(slot))
    require(not held & NO_CELL, f"c{slot} may have no cell")
    return held


def _require_own(walk: Walk, slot: int) -> None:
    require(slot >= len(walk.code.info.captures), f"c{slot} belongs to another function")


def _new_cell(walk: Walk, instruction: Instruction) -> None:
    slot, value = instruction.operands
    _require_own(walk, slot)
    held = shared(walk.kinds_of(value)) | storable(walk.code.slots[slot])
    walk.state.set(walk.slot(slot), held & ~kinds.OBJECTS if held & VALUE else held)


def _renew_cell(walk: Walk, instruction: Instruction) -> None:
    _require_own(walk, instruction.operands[0])
    _cell(walk, instruction.operands[0])


def _get_cell(walk: Walk, instruction: Instruction) -> None:
    out, slot = instruction.operands
    held = _cell(walk, slot)
    walk.state.set(out, held if instruction.opcode.name == "get_cell" else held & ~EMPTY)


def _set_cell(walk: Walk, instruction: Instruction) -> None:
    slot, value = instruction.operands
    _cell(walk, slot)
    allowed = storable(walk.code.slots[slot])
    require(allowed, f"c{slot} cannot be changed")
    _expect("its value", walk.kinds_of(value), kinds.accepted(allowed))
    walk.state.set(walk.slot(slot), allowed)


def _hand_over(walk: Walk, slots: list[int], names: list[str]) -> list[int]:
    """Check the kinds in cells that are passed to other code, which knows the cells by those names."""
    require(len(slots) == len(names), f"it hands over {len(slots)} cells instead of {len(names)}")
    for slot, name in zip(slots, names, strict=True):
        require(storable(walk.code.slots[slot]) == storable(name), f"c{slot} is handed over as another sort of cell")
    return [_cell(walk, slot) for slot in slots]


def _make_closure(walk: Walk, instruction: Instruction) -> None:
    (_, index, slots), findings = instruction.operands, walk.findings
    held = _hand_over(walk, slots, [*findings.artifact.functions[index].captures])
    findings.captures[index] = [*map(or_, held, findings.captures.get(index, held))]
    walk.finish(instruction)


def _call_eval(walk: Walk, instruction: Instruction) -> None:
    site, slots = _data(walk, instruction.operands[4]), instruction.operands[5]
    walk.spend(16 * (len(site.scopes) + len(slots)))
    expected = expectations(site)
    held = _hand_over(walk, slots, [name for name, _ in expected])
    for slot, found, (_, accepted) in zip(slots, held, expected, strict=True):
        _expect(f"c{slot}", found, accepted)
    walk.finish(instruction)


def _load_callee(walk: Walk, instruction: Instruction) -> None:
    require(walk.code.info.kind != "module", "only the linker may call a module's function")
    walk.finish(instruction)


def _load_mapped_arguments(walk: Walk, instruction: Instruction) -> None:
    slots = instruction.operands[1]
    for slot, held in zip(slots, _hand_over(walk, slots, ["parameter"] * len(slots)), strict=True):
        _expect(f"c{slot}", held, VALUES)
    _load_callee(walk, instruction)


# Literals, classes and globals


def _collect(walk: Walk, instruction: Instruction) -> None:
    array, items = instruction.operands
    is_holey = any(walk.kinds_of(item) & EMPTY for item in items)
    require(not any(item >= 0 and walk.kinds_of(item) & EMPTY for item in items), "only a constant can be a hole")
    walk.finish(instruction)
    if is_holey:
        walk.state.set(array, kinds.HOLEY)


def _new_object(walk: Walk, instruction: Instruction) -> None:
    require(len(_data(walk, instruction.operands[1])) == len(instruction.operands[2]), "each key needs one value")
    walk.finish(instruction)


def _load_new_target(walk: Walk, instruction: Instruction) -> None:
    is_checked = walk.code.bytecode[0] == BY_NAME["require_new"].number and walk.code.handler_at(0) is None
    walk.state.set(instruction.operands[0], kinds.TARGET if is_checked else VALUE)


def _construct(walk: Walk, instruction: Instruction) -> None:
    callee, target = instruction.operands[1:3]
    if target != callee:
        _expect("its target", walk.kinds_of(target), kinds.TARGET)
    walk.finish(instruction)


def _declare_globals(walk: Walk, instruction: Instruction) -> None:
    names = _data(walk, instruction.operands[0])
    walk.spend(len(names.lets) + len(names.consts))
    declared = {*names.lets, *names.consts}
    require(walk.lexicals in (None, declared), "the globals are declared twice")
    walk.lexicals = declared
    walk.state.set(walk.globals, _DECLARED)


def _init_global(walk: Walk, instruction: Instruction) -> None:
    name = walk.code.constants[instruction.operands[0]]
    require(walk.state.get(walk.globals) == _DECLARED and name in (walk.lexicals or ()), "it may not be declared")


def _load_helper(walk: Walk, instruction: Instruction) -> None:
    is_public = walk.code.constants[instruction.operands[1]] in DESUGARING_HELPERS
    require(is_public or walk.findings.artifact.is_builtin, "only the standard library has this helper")
    walk.finish(instruction)


def _import_meta(walk: Walk, instruction: Instruction) -> None:
    require(walk.findings.artifact.module, "this is no module")
    walk.finish(instruction)


# A frame's lifecycle. Its phase is a bit that moves up at each prologue instruction (an *opener*), and once more when
# its promise settles.

_DECLARED: Final = VALUE << 1


def openers(info: FunctionInfo) -> list[str]:
    """The prologue opcodes that a frame must run, once each and in this order, before it may suspend or return."""
    names = ["end_linking"] if info.kind == "module" else []
    if info.is_generator or info.is_async:
        names.append("create_generator" if info.is_generator else "start_async")
    return names


def _is_in_phase(walk: Walk, phase: int) -> bool:
    return walk.state.get(walk.phase) == VALUE << phase


def _open(walk: Walk, instruction: Instruction) -> None:
    names, name = openers(walk.code.info), instruction.opcode.name
    require(name in names and _is_in_phase(walk, names.index(name)), "it is out of place")
    walk.state.set(walk.phase, walk.state.get(walk.phase) << 1)
    walk.finish(instruction)


def _park(walk: Walk, instruction: Instruction) -> None:
    info = walk.code.info
    allowed = {"await": info.is_async, "yield": info.is_generator, "yield_result": info.is_generator > info.is_async}
    require(allowed[instruction.opcode.name] and _is_in_phase(walk, len(openers(info))), "nothing would resume it")
    walk.finish(instruction)


def _settle(walk: Walk, instruction: Instruction) -> None:
    require(_is_in_phase(walk, len(openers(walk.code.info))), "the promise may be settled already")
    walk.state.set(walk.phase, walk.state.get(walk.phase) << 1)


def _return(walk: Walk, instruction: Instruction) -> None:
    info, names = walk.code.info, openers(walk.code.info)
    has_promise = "start_async" in names
    require(_is_in_phase(walk, len(names) + has_promise), "it may come too early")
    accepted = kinds.PROMISE if has_promise else kinds.OBJECTS if info.is_derived else VALUES
    _expect("its result", walk.kinds_of(instruction.operands[0]), accepted)


RULES: Final[dict[str, Rule]] = {
    "load_const": _load_const,
    "move": _move,
    "check_initialized": _check_initialized,
    "jump_if_undefined": _jump_if_undefined,
    "jump_unless_strict_eq": _jump_unless_strict_eq,
    "new_cell": _new_cell,
    "renew_cell": _renew_cell,
    "get_cell": _get_cell,
    "get_cell_checked": _get_cell,
    "set_cell": _set_cell,
    "make_closure": _make_closure,
    "call_eval": _call_eval,
    "load_callee": _load_callee,
    "load_arguments": _load_callee,
    "load_mapped_arguments": _load_mapped_arguments,
    "new_array": _collect,
    "append": _collect,
    "new_object": _new_object,
    "load_new_target": _load_new_target,
    "construct": _construct,
    "construct_spread": _construct,
    "declare_globals": _declare_globals,
    "init_global": _init_global,
    "load_helper": _load_helper,
    "import_meta": _import_meta,
    "return": _return,
    **dict.fromkeys(("end_linking", "create_generator", "start_async"), _open),
    **dict.fromkeys(("await", "yield", "yield_result"), _park),
    **dict.fromkeys(("resolve_promise", "reject_promise"), _settle),
}

# The opcodes whose rule cannot fail in an ordinary function whose registers and cells hold only JavaScript values.
HARMLESS: Final = frozenset((
    "load_const", "move", "check_initialized", "jump_if_undefined", "jump_unless_strict_eq",
    "get_cell", "get_cell_checked", "set_cell", "new_array", "load_callee", "load_arguments", "load_new_target",
    "return",
))  # fmt: skip
