"""A compiled program: its function table, and each function's bytecode, constant pool and debugInfo."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final

from glassjs.bytecode.constants import Constant
from glassjs.bytecode.debug_info import DebugInfo
from glassjs.bytecode.opcodes import OPCODES, Opcode
from glassjs.record import record
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.cache.store import Entry

CATCH: Final = "catch"  # the handler's register gets the thrown value
FINALLY: Final = "finally"  # the handler's register gets the throw itself, to rethrow later
REJECT: Final = "reject"  # as FINALLY, around the whole of an async function


@record
class FunctionInfo:
    """What is known of a function before it is lowered."""

    is_program_state = False

    index: int
    parent: int  # -1 for the top level
    name: str
    inferred_name: str  # the name shown to people where the language gives none: `Cart.total = function () {}`
    kind: str  # the top level's goal; a kind of `ast.Function`; "fields" or "static" for a class's initializers
    is_async: bool
    is_generator: bool
    is_derived: bool
    strict: bool
    length: int
    start: int
    end: int
    text: tuple[int, int]  # what `toString` shows: for a constructor, its class
    captures: tuple[str, ...]

    @property
    def title(self) -> str:
        if self.parent < 0:
            return f"<{self.kind}>"
        if self.kind in ("fields", "static"):
            return f"<{self.kind} of {self.inferred_name or 'a class'}>"
        return self.name or self.inferred_name or "<anonymous>"


@record
class ExceptionHandler:
    """A throw from `start` up to `end` goes to `target`. The next handler out is the one that covers `target`."""

    start: int
    end: int
    target: int
    register: int
    kind: str


@record
class Instruction:
    pc: int
    opcode: Opcode
    operands: list[Any]  # integers, and lists of them
    next_pc: int

    @property
    def target(self) -> int | None:
        """The pc of its label, which is always the last operand."""
        return self.operands[-1] if self.opcode.has_label else None


@record
class FunctionCode:
    """A call puts `this` in register 0 and the arguments after it. All other registers start as undefined."""

    is_program_state = False

    info: FunctionInfo
    bytecode: list[int]
    constants: list[Constant]
    parameter_count: int
    register_count: int
    slots: list[str]  # the name of each slot; the closure's captured cells come first
    handlers: list[ExceptionHandler]  # in order, and never overlapping
    strict_ranges: list[tuple[int, int]]  # the parts of a sloppy function that evaluate a class
    debug: DebugInfo

    def operands_at(self, pc: int) -> tuple[Opcode, list[Any], int]:
        """The opcode at a pc, a new list of its operands, and the next pc."""
        bytecode = self.bytecode
        opcode = OPCODES[bytecode[pc]]
        end = pc + 1 + len(opcode.kinds)
        operands: list[Any] = bytecode[pc + 1 : end]
        if opcode.has_list:
            operands[-1] = bytecode[end : end + operands[-1]]
            end += len(operands[-1])
        return opcode, operands, end

    def instruction_at(self, pc: int) -> Instruction:
        return Instruction(pc, *self.operands_at(pc))

    def instructions(self) -> Iterator[Instruction]:
        pc, end = 0, len(self.bytecode)
        while pc < end:
            opcode, operands, following = self.operands_at(pc)
            yield Instruction(pc, opcode, operands, following)
            pc = following

    def handler_at(self, pc: int) -> ExceptionHandler | None:
        index = bisect_right(self.handlers, pc, key=attrgetter("start")) - 1 if self.handlers else -1
        return self.handlers[index] if index >= 0 and pc < self.handlers[index].end else None

    def is_strict(self, pc: int) -> bool:
        return self.info.strict or any(start <= pc < end for start, end in self.strict_ranges)


@record
class ModuleRequest:
    specifier: str
    attributes: tuple[tuple[str, str], ...]
    offset: int


@record
class ImportedName:
    request: int  # an index into `ModuleInterface.requests`
    name: str | None  # None for the namespace
    offset: int


@record
class ModuleInterface:
    """What linking needs. The linker gives the top-level function a cell for each of its captures."""

    is_program_state = False

    requests: list[ModuleRequest]
    imports: dict[int, ImportedName]  # by slot; every other capture is a new cell in its dead zone
    local_exports: dict[str, int]  # the slot of each
    indirect_exports: dict[str, ImportedName]
    star_exports: list[int]  # indices into `requests`


class ProgramArtifact:
    """Function 0 is the top level; the others are in source order. Each is lowered when it is first asked for."""

    __slots__ = ("source", "goal", "functions", "module", "is_builtin", "build", "cache_entry", "_codes", "_revision")

    is_program_state = False

    def __init__(
        self,
        source: Source,
        goal: Goal,
        functions: list[FunctionInfo],
        build: Callable[[int], FunctionCode],
        module: ModuleInterface | None = None,
        is_builtin: bool = False,
    ) -> None:
        self.source = source
        self.goal = goal
        self.functions = functions
        self.module = module
        self.is_builtin = is_builtin
        self.build = build  # compiles anew at each call; `code` keeps the result
        self.cache_entry: Entry | None = None  # where the JIT may keep its work too
        self._codes: dict[int, FunctionCode] = {}
        self._revision: Callable[[Source, FunctionCode], None] | None = None

    def code(self, index: int) -> FunctionCode:
        return self._codes.get(index) or self._first_code(index)

    def _first_code(self, index: int) -> FunctionCode:
        code = self._codes.setdefault(index, self._revised(self.build(index)))
        if len(self._codes) == len(self.functions):
            self.build = self._codes.__getitem__  # which frees the tree
        return code

    def revise(self, revision: Callable[[Source, FunctionCode], None]) -> None:
        """Register a callback that adds to each function's debugInfo, once: now, or when the function is lowered."""
        if self._revision is None:
            self._revision = revision
            for code in list(self._codes.values()):
                self._revised(code)

    def _revised(self, code: FunctionCode) -> FunctionCode:
        if self._revision is not None:
            self._revision(self.source, code)
        return code

    def all_code(self) -> list[FunctionCode]:
        return [self.code(index) for index in range(len(self.functions))]
