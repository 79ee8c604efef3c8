"""Deserialises a .gjb file into a program that is complete, migrated to the current instruction set, and verified."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache

from glassjs.bytecode.artifact import (
    ExceptionHandler,
    FunctionCode,
    FunctionInfo,
    ImportedName,
    ModuleInterface,
    ModuleRequest,
    ProgramArtifact,
)
from glassjs.bytecode.debug_info import DebugInfo
from glassjs.bytecode.disassembler import printable
from glassjs.bytecode.file import migrations
from glassjs.bytecode.file.contents import Contents, FormatError, StoredSource, unseal
from glassjs.bytecode.file.debug_tables import read_debug_info, without_debug_info
from glassjs.bytecode.file.packing import OpcodeSignature, Unpacker
from glassjs.bytecode.file.pools import read_pool
from glassjs.bytecode.file.streams import Reader, damaged, pick
from glassjs.bytecode.verifier import VerifyError, verify
from glassjs.bytecode.verifier.errors import Flaw
from glassjs.bytecode.verifier.tables import check_debug_info
from glassjs.record import record
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import from_units

_GOALS = {goal.value: goal for goal in (Goal.SCRIPT, Goal.MODULE, Goal.COMMONJS)}
_LONGEST_NAME = 4096
_UNFIT_FOR_A_PATH = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")
_UNREAD = DebugInfo({}, {}, [], [])


def read(data: bytes) -> Contents:
    """Raises `FormatError`."""
    return _File(*unseal(data)).contents()


@record
class _Function:
    """A function whose debugInfo is read lazily: that takes as long as reading the code, and is rarely needed."""

    code: FunctionCode
    pcs: list[int]  # in the file
    debug: bytes | None
    strings: list[str]
    moves: migrations.Moves | None

    def complete(self, source_size: int) -> FunctionCode:
        """A file that has loaded must not fail later, so forged debugInfo is treated as none at all."""
        code = self.code
        if self.debug is not None:
            with suppress(FormatError, Flaw, KeyError):
                code.debug = read_debug_info(Reader(self.debug, self.strings), self.pcs, code.info.start)
                if self.moves is not None:
                    self.moves.apply_to(code.debug)
                check_debug_info(code, {*(self.moves.origins if self.moves else self.pcs)}, source_size)
                return code
        code.debug = without_debug_info(code)
        return code


class _File:
    def __init__(self, body: bytes, revision: int) -> None:
        reader = self.reader = Reader(body, [])
        reader.read_table()
        self.is_stripped = bool(reader.count())
        rows = {number & 0xFF: (reader.string(name), reader.string(kinds)) for number, name, kinds in reader.rows(3)}
        self.signatures = {
            number: OpcodeSignature(name, tuple(self._name(kinds).split())) for number, (name, kinds) in rows.items()
        }
        self.migrations = migrations.since(revision)
        numbers = {
            stored: stored if self.migrations else migrations.current_opcode(signature.name, signature.kinds).number
            for stored, signature in self.signatures.items()
        }
        self.unpacker = Unpacker(self.signatures, numbers)

    def _name(self, units: str) -> str:
        if len(units) > _LONGEST_NAME:
            raise damaged("a name is too long")
        return from_units(units)

    def contents(self) -> Contents:
        reader = self.reader
        names = reader.strings()
        goals = reader.strings(len(names))
        if not names or goals[0] == "json" or len(set(names)) < len(names):
            raise damaged("its list of modules is amiss")
        if any(_UNFIT_FOR_A_PATH.search(self._name(name)) for name in names):
            raise damaged("the path of a module is amiss")
        links, name_of = {}, cache(self._name)
        for unit, how, specifier, target in reader.rows(4):
            pick(names, (unit, target))
            links[unit, reader.string(how), name_of(reader.string(specifier))] = target
        units = [
            Source(reader.text(), name) if goal == "json" else self._artifact(name, goal)
            for name, goal in zip(map(self._name, names), goals, strict=True)
        ]
        if reader.at != len(reader.data):
            raise damaged("it has bytes left over")
        return Contents(units, links)

    def _artifact(self, name: str, goal: str) -> ProgramArtifact:
        if goal not in _GOALS:
            raise damaged("a module is of no known kind")
        functions, capture_counts, text = self._function_table()
        stored = [self._function(info, count) for info, count in zip(functions, capture_counts, strict=True)]
        module = self._module() if _GOALS[goal] is Goal.MODULE else None
        head = StoredSource(text, name), _GOALS[goal], functions
        try:
            verify(ProgramArtifact(*head, lambda index: stored[index].code, module), debug_info=False)
        except VerifyError as error:
            raise FormatError(f"fails verification: {printable(name)}, {error}") from None
        return ProgramArtifact(*head, lambda index: stored[index].complete(len(text)), module)

    def _function_table(self) -> tuple[list[FunctionInfo], tuple[int, ...], str]:
        """The function table, with the number of cells that each function captures, and the source."""
        reader = self.reader
        parents = reader.numbers()
        count = len(parents)
        names, inferred, kinds = (reader.strings(count) for _ in range(3))
        flags, lengths, capture_counts = (reader.numbers(count) for _ in range(3))
        text, offsets = ("", [0] * 4 * count) if self.is_stripped else (reader.text(), reader.deltas(0, 4 * count))
        functions = []
        for index, bits in enumerate(flags):
            shown, start, end, shown_end = offsets[4 * index : 4 * index + 4]
            functions.append(FunctionInfo(
                index, parents[index], names[index], inferred[index], kinds[index],
                bits & 1 > 0, bits & 2 > 0, bits & 4 > 0, bits & 8 > 0,
                lengths[index], start, end, (shown, shown_end), (),
            ))  # fmt: skip
        return functions, capture_counts, text

    def _function(self, info: FunctionInfo, capture_count: int) -> _Function:
        reader = self.reader
        parameter_count, register_count, slots = reader.count(), reader.count(), reader.strings()
        info.captures = tuple(slots[:capture_count])
        constants = read_pool(reader)
        bytecode, pcs = self.unpacker.unpack(reader.blob())
        handlers = [
            ExceptionHandler(start, end, to, out, reader.string(kind)) for start, end, to, out, kind in reader.rows(5)
        ]
        strict = [*reader.rows(2)]
        code = FunctionCode(
            info, bytecode, constants, parameter_count, register_count, slots, handlers, strict, _UNREAD
        )
        debug = None if self.is_stripped else reader.blob()
        moves = migrations.migrate(code, pcs, self.signatures, self.migrations) if self.migrations else None
        return _Function(code, pcs, debug, reader.table, moves)

    def _module(self) -> ModuleInterface:
        reader, string = self.reader, self.reader.string

        def imported(request: int, name: int, offset: int) -> ImportedName:
            return ImportedName(request, None if name == -1 else string(name), offset)

        requests = [ModuleRequest(string(name), reader.pairs(), offset) for name, offset in reader.rows(2)]
        imports = {slot: imported(*row) for slot, *row in reader.rows(4)}
        local_exports = {string(name): slot for name, slot in reader.rows(2)}
        indirect_exports = {string(name): imported(*row) for name, *row in reader.rows(4)}
        return ModuleInterface(requests, imports, local_exports, indirect_exports, [*reader.numbers()])
