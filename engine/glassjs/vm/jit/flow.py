"""Control-flow graph and liveness analysis: a function's basic blocks, its loops, and its live registers.

A set of registers is an integer, with one bit for each.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode
from glassjs.bytecode.control_flow import basic_blocks, normal_edges
from glassjs.bytecode.opcodes import Op, Opcode

# By the number of an opcode: the indices of the operands that it reads, apart from a list.
_READ = [
    [index for index, kind in enumerate(opcode.kinds) if kind in (opcodes.VALUE, opcodes.REGISTER)]
    for opcode in opcodes.OPCODES
]


class FlowInstruction:
    """An instruction with its uses, definitions and liveness. It holds no lists, which Python's collector traces."""

    __slots__ = (
        "opcode", "name", "pc", "next_pc", "operands", "inputs", "reads", "writes", "out", "target", "live_after",
    )  # fmt: skip

    def __init__(self, code: FunctionCode, pc: int) -> None:
        opcode, operands, self.next_pc = code.operands_at(pc)
        self.opcode, self.name, self.pc = opcode, opcode.name, pc
        self.operands = tuple(operands)
        self.out: int = operands[opcode.out_count - 1] if opcode.out_count else -1  # the last of two
        self.target: int = operands[-1] if opcode.has_label else -1
        self.writes = 1 << operands[0] | 1 << self.out if opcode.out_count else 0
        inputs: list[int] = []
        for index in _READ[opcode.number]:
            inputs.append(operands[index])
        if opcode.has_list and opcode.kinds[-1] == opcodes.VALUES:
            inputs += operands[-1]
        self.inputs = tuple(inputs)  # its value operands, constants included
        self.reads = self.live_after = 0
        for operand in inputs:
            if operand >= 0:
                self.reads |= 1 << operand


class Block:
    """A basic block. All of it lies in the range of one exception handler, or of none."""

    __slots__ = ("start", "end", "instructions", "successors", "live", "pinned")

    def __init__(self, instructions: list[FlowInstruction]) -> None:
        self.start, self.end = instructions[0].pc, instructions[-1].next_pc
        self.instructions = instructions
        self.successors = [pc for pc, _ in normal_edges(instructions[-1])]
        self.live = 0  # the registers that are live on entry
        self.pinned = 0  # registers that must always be up to date: variables, and what the exception handler reads


class Loop:
    """The blocks from the loop header `start`, which is the only entry, up to `end`."""

    __slots__ = ("start", "end", "typed", "indices", "writers", "suspends")

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end
        self.suspends = False
        self.indices = 0  # the registers that the loop uses as keys
        self.typed = 0  # the registers whose use in the loop needs a guard
        self.writers: dict[int, set[Opcode]] = {}  # for each register, the opcodes that write it

    def only_calculates(self, register: int) -> bool:
        """Whether only arithmetic writes the register in this loop. Also true if nothing writes it."""
        return all(opcode.arithmetic for opcode in self.writers.get(register, ()))


class Flow:
    def __init__(self, code: FunctionCode) -> None:
        self.code = code
        self.instructions: dict[int, FlowInstruction] = {}
        self._by_opcode: defaultdict[Opcode, list[FlowInstruction]] = defaultdict(list)
        pc, end = 0, len(code.bytecode)
        while pc < end:
            instruction = self.instructions[pc] = FlowInstruction(code, pc)
            self._by_opcode[instruction.opcode].append(instruction)
            pc = instruction.next_pc
        blocks = basic_blocks(code, [*self.instructions.values()], ends_at_suspension=True)
        self.blocks = {instructions[0].pc: Block(instructions) for instructions in blocks}
        self._starts = [*self.blocks]
        self.suspends = any(opcode.suspends for opcode in self._by_opcode)
        self.reads_arguments = any(opcode.reads_arguments for opcode in self._by_opcode)
        self.loops = self._find_loops()
        self._find_live_registers()

    def named(self, opcode: Opcode) -> list[FlowInstruction]:
        return self._by_opcode.get(opcode, [])

    def pinned_at(self, pc: int) -> int:
        return self.blocks[self._starts[bisect_right(self._starts, pc) - 1]].pinned

    def after(self, instruction: FlowInstruction) -> Iterator[FlowInstruction]:
        while instruction.next_pc in self.instructions:
            instruction = self.instructions[instruction.next_pc]
            yield instruction

    def _find_loops(self) -> dict[int, Loop]:
        ends = {pc: block.end for block in self.blocks.values() for pc in block.successors if pc <= block.start}
        loops = {start: Loop(start, end) for start, end in nested_ranges(ends).items()}
        around: list[Loop] = []
        for block in self.blocks.values() if loops else ():
            around = [loop for loop in around if loop.end > block.start]
            if block.start in loops:
                around.append(loops[block.start])
            for loop in around:
                for instruction in block.instructions:
                    loop.suspends |= instruction.opcode.suspends
                    loop.indices |= instruction.reads if instruction.opcode.indexes else 0
                    loop.typed |= _typed_reads(instruction)
                    loop.writers.setdefault(instruction.out, set()).add(instruction.opcode)
        return loops

    def _find_live_registers(self) -> None:
        variables = sum([1 << register for register in self.code.debug.variable_registers()])
        ordered = [(block, self.code.handler_at(block.start)) for block in reversed(self.blocks.values())]
        has_changed = True
        while has_changed:
            has_changed = False
            for block, handler in ordered:
                live = for_handler = self.blocks[handler.target].live & ~(1 << handler.register) if handler else 0
                for successor in block.successors:
                    live |= self.blocks[successor].live
                for instruction in reversed(block.instructions):
                    instruction.live_after = live
                    live = live & ~instruction.writes | instruction.reads | for_handler
                has_changed |= live != block.live
                block.live, block.pinned = live, variables | for_handler
            if not (self.loops or self.code.handlers):  # one backward pass is exact if all edges go forward
                break


def _typed_reads(instruction: FlowInstruction) -> int:
    if instruction.opcode is Op.SET_ELEMENT:
        return sum({1 << operand for operand in instruction.inputs[:2] if operand >= 0})
    return instruction.reads if instruction.opcode.guarded else 0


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
