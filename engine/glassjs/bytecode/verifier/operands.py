"""Operand checks: each instruction is complete, and each operand refers to an existing thing of the right sort."""

from __future__ import annotations

from collections.abc import Container
from operator import contains

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode
from glassjs.bytecode.constants import Constant, Tagged
from glassjs.bytecode.opcodes import OPCODES, Opcode
from glassjs.bytecode.verifier.errors import Flaw, require
from glassjs.limits import MAX_REGISTERS

_ERRORS = "TypeError", "ReferenceError", "SyntaxError"
_VALUE_TAGS = "null", "bigint", "empty"
_TOO_MANY = f"it has more than {MAX_REGISTERS:,} registers or slots"
_NUMBERS = range(2**31)
_WANTED = {
    opcodes.REGISTER: "register",
    opcodes.VALUE: "register or constant value",
    opcodes.SLOT: "slot",
    opcodes.LABEL: "instruction",
    opcodes.FUNCTION: "function directly inside this one",
    opcodes.NUMBER: "count",
}
_ITEMS = {opcodes.OUT: opcodes.REGISTER, opcodes.VALUES: opcodes.VALUE, opcodes.SLOTS: opcodes.SLOT}


def _layout(opcode: Opcode) -> tuple[tuple[str, ...], str | None]:
    """The role of each integer up to the length of its list, and the role of the list's items."""
    roles = [
        f"{kind} {holds}" if kind in (opcodes.CONSTANT, opcodes.NAME) else _ITEMS.get(kind, kind)
        for kind, holds in zip(opcode.kinds, opcode.holds, strict=True)
    ]
    if opcode.has_list:
        return (opcodes.NUMBER, *roles[:-1], opcodes.NUMBER), roles[-1]
    return (opcodes.NUMBER, *roles), None


_LAYOUTS = {opcode.number: _layout(opcode) for opcode in OPCODES}


def check_operands(code: FunctionCode, children: set[int]) -> tuple[set[int], set[int]]:
    """Returns the pc of every instruction, and the numbers of the opcodes that occur."""
    require(0 <= code.parameter_count < code.register_count, "it has no registers for its parameters")
    require(max(code.register_count, len(code.slots)) <= MAX_REGISTERS, _TOO_MANY)
    bytecode = code.bytecode
    starts, roles = _split(bytecode)
    require(starts and not OPCODES[bytecode[starts[-1]]].falls_through, "it can run off its end")
    pcs = set(starts)
    allowed: dict[str, Container[int]] = {
        opcodes.REGISTER: range(code.register_count),
        opcodes.VALUE: _values(code),
        opcodes.SLOT: range(len(code.slots)),
        opcodes.LABEL: pcs,
        opcodes.FUNCTION: children,
        opcodes.NUMBER: _NUMBERS,
    }
    for role in set(roles).difference(allowed):
        allowed[role] = _constants_for(role, code.constants)
    if not all(map(contains, map(allowed.__getitem__, roles), bytecode)):
        at = next(at for at, role in enumerate(roles) if bytecode[at] not in allowed[role])
        pc, wanted = max(pc for pc in starts if pc <= at), _WANTED.get(roles[at], "constant of the sort it needs")
        raise Flaw(f"the operand {bytecode[at]} of {OPCODES[bytecode[pc]]} is no {wanted}", pc)
    return pcs, set(map(bytecode.__getitem__, starts))


def _split(bytecode: list[int]) -> tuple[list[int], list[str]]:
    """Where each instruction starts, and the role of every integer."""
    starts: list[int] = []
    roles: list[str] = []
    pc, size = 0, len(bytecode)
    while pc < size:
        if bytecode[pc] not in _LAYOUTS:
            raise Flaw(f"there is no opcode {bytecode[pc]}", pc)
        starts.append(pc)
        fixed, item = _LAYOUTS[bytecode[pc]]
        roles += fixed
        pc += len(fixed)
        if pc > size or (item is not None and not 0 <= bytecode[pc - 1] <= size - pc):
            raise Flaw("the instruction is cut short", starts[-1])
        if item is not None:
            roles += [item] * bytecode[pc - 1]
            pc = len(roles)
    return starts, roles


def _values(code: FunctionCode) -> Container[int]:
    unusable = [~index for index, constant in enumerate(code.constants) if not _is_value(constant)]
    everything = range(-len(code.constants), code.register_count)
    return _Without(everything, set(unusable)) if unusable else everything


class _Without:
    def __init__(self, numbers: range, excluded: set[int]) -> None:
        self.numbers = numbers
        self.excluded = excluded

    def __contains__(self, number: object) -> bool:
        return number in self.numbers and number not in self.excluded


def _is_value(constant: Constant) -> bool:
    if type(constant) is Tagged:
        return constant.tag in _VALUE_TAGS
    return type(constant) is not int or abs(constant) <= 2**53


def _constants_for(role: str, constants: list[Constant]) -> set[int]:
    kind, holds = role.split()
    if kind == opcodes.NAME:
        return {index for index, name in enumerate(constants) if type(name) is str and _is_name(name, holds)}
    if holds.startswith("value"):
        return {index for index, constant in enumerate(constants) if _is_value(constant)}
    return {index for index, item in enumerate(constants) if type(item) is Tagged and _is_tagged(item, holds)}


def _is_name(name: str, holds: str) -> bool:
    if holds == "error":
        return name in _ERRORS
    if holds == "private":
        return name.startswith(("#", "%"))
    return not "0" <= name[:1] <= "9"  # an index is a key of another type


def _is_tagged(constant: Tagged, tag: str) -> bool:
    if constant.tag != tag:
        return False
    if tag == "keys":
        return all(type(key) is not Tagged and _is_value(key) for key in constant.data)
    if tag == "globals":
        return all(_is_name(name, "value") for names in constant.data[:-1] for name in names)
    return tag != "template" or len(constant.data[0]) == len(constant.data[1])
