"""Instruction encoding: one byte for the opcode, and 1, 2 or 4 for each operand, as a prefix says."""

from __future__ import annotations

import struct
from typing import Final

from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.file.streams import CODES, WIDTHS, damaged, scale_of
from glassjs.bytecode.opcodes import LABEL, OPCODES, SLOTS, VALUES
from glassjs.record import record

_PREFIXES: Final = b"", b"\xfe", b"\xff"
_FIRST_PREFIX: Final = 0xFE
assert len(OPCODES) <= _FIRST_PREFIX


@record
class OpcodeSignature:
    """An opcode as a file describes it."""

    name: str
    kinds: tuple[str, ...]


def pack(instruction: Instruction) -> bytes:
    numbers = [*instruction.operands]
    if instruction.opcode.has_list:
        numbers[-1:] = len(numbers[-1]), *numbers[-1]
    elif instruction.opcode.has_label:
        numbers[-1] -= instruction.pc  # a relative offset is usually short
    scale = scale_of(numbers)
    return _PREFIXES[scale] + struct.pack(f"<B{len(numbers)}{CODES[scale]}", instruction.opcode.number, *numbers)


class Unpacker:
    """Decodes the instructions of one file. `numbers` maps the file's opcode numbers to those of the result."""

    def __init__(self, signatures: dict[int, OpcodeSignature], numbers: dict[int, int]) -> None:
        self.layouts = {
            stored: (
                numbers[stored],
                [struct.Struct(f"<{len(signature.kinds)}{code}") for code in CODES],
                signature.kinds[-1:] in ((VALUES,), (SLOTS,)),
                signature.kinds[-1:] == (LABEL,),
            )
            for stored, signature in signatures.items()
        }

    def unpack(self, data: bytes) -> tuple[list[int], list[int]]:
        """The bytecode, and the pc of each instruction."""
        bytecode: list[int] = []
        pcs: list[int] = []
        at, size, layouts = 0, len(data), self.layouts
        try:
            while at < size:
                scale = 0
                if data[at] >= _FIRST_PREFIX:
                    scale = data[at] - _FIRST_PREFIX + 1
                    at += 1
                number, operands, has_list, jumps = layouts[data[at]]
                pcs.append(len(bytecode))
                bytecode.append(number)
                bytecode += operands[scale].unpack_from(data, at + 1)
                at += 1 + operands[scale].size
                if jumps:
                    bytecode[-1] += pcs[-1]
                elif has_list and (count := bytecode[-1]):
                    bytecode += struct.unpack_from(f"<{count}{CODES[scale]}", data, at)
                    at += count * WIDTHS[scale]
        except (KeyError, IndexError, struct.error):
            raise damaged("an instruction is unknown or cut short") from None
        return bytecode, pcs
