"""A function's bytecode as basic blocks, with its loops and the registers that are live at each point.

A set of registers is an integer, with one bit for each.
"""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode, Instruction

PARKING = {"create_generator", "yield", "yield_result", "await", "end_linking"}
_READ = opcodes.VALUE, opcodes.REGISTER

SIGNED_BITWISE = {"bit_and", "bit_or", "bit_xor", "shl", "shr", "bit_not"}
CALCULATIONS = {*SIGNED_BITWISE, "ushr", "add", "sub", "mul", "div", "mod", "negate", "increment", "decrement"}
_OTHER_TYPED_USES = "get_element", "get_property", "element_key", "to_numeric", "_lt", "_le", "_gt", "_ge"


class Access:
    """An instruction, and what it does with registers. It holds no lists, which Python's collector would trace."""

    __slots__ = (
        "opcode", "name", "pc", "next_pc", "operands", "inputs", "reads", "writes", "out", "target", "live_after",
    )  # fmt: skip

    def __init__(self, instruction: Instruction) -> None:
        self.opcode, self.pc, self.next_pc = instruction.opcode, instruction.pc, instruction.next_pc
        self.name = instruction.opcode.name
        self.operands = tuple(instruction.operands)
        self.reads = self.writes = self.live_after = 0
        self.out = self.target = -1
        inputs: list[int] = []
        for kind, operand in zip(self.opcode.kinds, self.operands, strict=True):
            if kind in _READ:
                inputs.append(operand)
            elif kind == opcodes.OUT:
                self.out = operand
                self.writes |= 1 << operand
            elif kind == opcodes.VALUES:
                inputs += operand
            elif kind == opcodes.LABEL:
                self.target = operand
        self.inputs = tuple(inputs)  # its value operands, constants included
        for operand in inputs:
            if operand >= 0:
                self.reads |= 1 << operand


class Block:
    """All of a block lies in the range of one handler, or of none."""

    __slots__ = ("start", "end", "steps", "successors", "live", "pinned")

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.steps: list[Access] = []
        self.successors: list[int] = []
        self.live = 0  # at its start
        self.pinned = 0  # what must be up to date at all times: variables, and what its handler reads


class Loop:
    """The blocks from `start`, which is the only way in, up to `end`."""

    __slots__ = ("start", "end", "typed", "indices", "writers", "parks")

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end
        self.parks = False
        self.indices = 0  # the registers that it uses as keys
        self.typed = 0  # the registers that it uses in a way that needs a guard
        self.writers: dict[int, set[str]] = {}  # for each register, the opcodes that write it


class Flow:
    def __init__(self, code: FunctionCode) -> None:
        self.code = code
        self.steps = {instruction.pc: Access(instruction) for instruction in code.instructions()}
        self._by_name: dict[str, list[Access]] = {}
        for step in self.steps.values():
            self._by_name.setdefault(step.name, []).append(step)
        self.blocks = self._split()
        self.loops = self._find_loops()
        self._find_live_registers()

    def named(self, opcode: str) -> list[Access]:
        return self._by_name.get(opcode, [])

    def after(self, step: Access) -> Iterator[Access]:
        while step.next_pc in self.steps:
            step = self.steps[step.next_pc]
            yield step

    def _split(self) -> dict[int, Block]:
        starts = {0}
        for handler in self.code.handlers:
            starts.update((handler.start, handler.end, handler.target))
        for step in self.steps.values():
            if step.target >= 0 or step.name in PARKING or not step.opcode.falls_through:
                starts.update((step.target, step.next_pc))
        blocks: dict[int, Block] = {}
        for pc, step in self.steps.items():
            if pc in starts:
                block = blocks[pc] = Block(pc)
            block.steps.append(step)
        for block in blocks.values():
            last = block.steps[-1]
            block.end = last.next_pc
            following = block.end if last.opcode.falls_through else -1
            block.successors = [pc for pc in (last.target, following) if pc in blocks]
        return blocks

    def _find_loops(self) -> dict[int, Loop]:
        ends = {pc: block.end for block in self.blocks.values() for pc in block.successors if pc <= block.start}
        loops = {start: Loop(start, end) for start, end in nested_ranges(ends).items()}
        around: list[Loop] = []
        for block in self.blocks.values():
            around = [loop for loop in around if loop.end > block.start]
            if block.start in loops:
                around.append(loops[block.start])
            for loop in around:
                for step in block.steps:
                    loop.parks |= step.name in PARKING
                    loop.indices |= step.reads if step.name.endswith("_element") else 0
                    loop.typed |= _typed_reads(step)
                    loop.writers.setdefault(step.out, set()).add(step.name)
        return loops

    def _find_live_registers(self) -> None:
        scopes = self.code.debug.scopes
        variables = sum({1 << each.index for scope in scopes for each in scope.variables if not each.in_slot})
        ordered = [(block, self.code.handler_at(block.start)) for block in reversed(self.blocks.values())]
        has_changed = True
        while has_changed:
            has_changed = False
            for block, handler in ordered:
                live = for_handler = self.blocks[handler.target].live & ~(1 << handler.register) if handler else 0
                for successor in block.successors:
                    live |= self.blocks[successor].live
                for step in reversed(block.steps):
                    step.live_after = live
                    live = live & ~step.writes | step.reads | for_handler
                has_changed |= live != block.live
                block.live, block.pinned = live, variables | for_handler


def _typed_reads(step: Access) -> int:
    if step.name == "set_element":
        return sum({1 << operand for operand in step.inputs[:2] if operand >= 0})
    return step.reads if step.name in CALCULATIONS or step.name.endswith(_OTHER_TYPED_USES) else 0


def nested_ranges(ends: dict[int, int]) -> dict[int, int]:
    """Stretch each range over those that start in it: an inner loop may be the last to jump back to an outer one."""
    stretched: dict[int, int] = {}
    outermost: list[int] = []
    for start in sorted(ends, reverse=True):
        end = ends[start]
        while outermost and outermost[-1] < end:
            end = max(end, stretched[outermost.pop()])
        stretched[start] = end
        outermost.append(start)
    return stretched


def members(registers: int) -> Iterator[int]:
    while registers:
        lowest = registers & -registers
        yield lowest.bit_length() - 1
        registers ^= lowest
