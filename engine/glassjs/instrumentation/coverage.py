"""Code coverage: line, function and branch counts in the original files, derived from instruction counts."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterator

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, Instruction, ProgramArtifact
from glassjs.bytecode.merged_statements import mark_merged_statements
from glassjs.bytecode.opcodes import Op
from glassjs.compiler.goals import compile_file
from glassjs.instrumentation.counter import Counter, FunctionCounts
from glassjs.syntax.source import Source

_NOT_FILES = "<anonymous>", "[eval]", "[stdin]"
_Place = tuple[str, int, int]


class FileCoverage:
    def __init__(self) -> None:
        self.lines: Tally[int] = Tally()
        self.functions: Tally[tuple[int, int, str]] = Tally()  # by line, column and name
        self.branches: dict[tuple[int, int, int], list[int]] = {}  # by line, column and rank: the count of each way

    def complete_lines(self) -> None:
        """A line where no statement has run counts as often as its busiest function or decision."""
        calls = [(line, count) for (line, _, _), count in self.functions.items()]
        decisions = [(line, sum(ways)) for (line, _, _), ways in self.branches.items()]
        for line, count in sorted(calls + decisions, reverse=True):
            self.lines[line] = self.lines[line] or count


def is_file(artifact: ProgramArtifact) -> bool:
    return artifact.source.name not in _NOT_FILES and bool(artifact.source.text)


def coverage(counter: Counter) -> dict[str, FileCoverage]:
    """By path. What two bundles have of the same original is added up."""
    files: dict[str, FileCoverage] = {}
    for artifact, called in counter.programs.items():
        if is_file(artifact):
            functions = [called.get(code.info.index) or FunctionCounts(code) for code in artifact.all_code()]
            _Collector(files, artifact).collect(functions)
    for file in files.values():
        file.complete_lines()
    return files


class _Collector:
    def __init__(self, files: dict[str, FileCoverage], artifact: ProgramArtifact) -> None:
        self.files = files
        self.artifact = artifact
        self.source = source = artifact.source
        self.map = source.map if source.map and source.map.originals else None
        self.ranks: Tally[_Place] = Tally()  # of the branches that share a place

    def collect(self, functions: list[FunctionCounts]) -> None:
        if self.map is None:
            self._file(self.source.name)
        self._lines(functions)
        for counts in functions:
            self._function(counts)
            self._branches(counts)

    def _file(self, name: str) -> FileCoverage:
        return self.files.get(name) or self.files.setdefault(name, FileCoverage())

    def _place(self, offset: int) -> _Place | None:
        """The original file of a position; None for code that a bundler or transpiler has added."""
        return None if self.map and self.map.origin(offset) is None else self.source.place(offset)

    def _lines(self, functions: list[FunctionCounts]) -> None:
        """A line counts as often as the busiest statement that starts on it."""
        unoptimised = compile_file(self.source, self.artifact.goal, optimised=False).artifact  # it has the dead code
        mark_merged_statements(unoptimised)
        mark_merged_statements(self.artifact)
        statements = [(start, 0) for code in unoptimised.all_code() for _, start in _statements(self.source, code)]
        for counts in functions:
            statements += [(start, counts.started[pc]) for pc, start in _statements(self.source, counts.code)]
        lines: dict[tuple[str, int], int] = {}
        for start, count in statements:
            if place := self._place(start):
                lines[place[:2]] = max(count, lines.get(place[:2], 0))
        for (name, line), count in lines.items():
            self._file(name).lines[line] += count

    def _function(self, counts: FunctionCounts) -> None:
        info = counts.code.info
        if _is_written(counts.code) and (place := self._place(info.start)):
            name, line, column = place
            self._file(name).functions[line, column, function_title(self.source, info)] += counts.calls

    def _branches(self, counts: FunctionCounts) -> None:
        for jump in _decisions(counts.code):
            if place := self._place(counts.code.debug.position(jump.pc).start):
                self.ranks[place] += 1
                ways = self._file(place[0]).branches.setdefault((*place[1:], self.ranks[place]), [0, 0])
                holds_if_jumped = not jump.opcode.is_negated and jump.opcode is not Op.JUMP_IF_DONE
                ways[not holds_if_jumped] += counts.jumped[jump.pc]
                ways[holds_if_jumped] += counts.fell_through[jump.pc]


def function_title(source: Source, info: FunctionInfo) -> str:
    return source.map.original_name(info.title, info.text[0]) if source.map else info.title


def _is_written(code: FunctionCode) -> bool:
    """The compiler also makes functions: of the top level, fields, a missing constructor, an enum or a namespace."""
    info = code.info
    if any(variable.name.startswith("(") for scope in code.debug.scopes for variable in scope.variables):
        return False
    is_default_constructor = info.kind == "constructor" and (info.start, info.end) == info.text
    return info.parent >= 0 and info.kind not in ("fields", "static") and not is_default_constructor


def _statements(source: Source, code: FunctionCode) -> Iterator[tuple[int, int]]:
    """The pc and the offset of each statement. A function's closing brace is a break location, but no statement."""
    for pc, position in code.debug.positions.items():
        if position.statement is not None and not source.text.startswith("}", position.statement[0]):
            yield pc, position.statement[0]


def _decisions(code: FunctionCode) -> Iterator[Instruction]:
    """The conditional jumps, except those that the compiler adds for `finally`, `using`, `with` and `yield*`."""
    delegations, previous = set(), Op.NOP
    for instruction in code.instructions():
        opcode, position = instruction.opcode, code.debug.position(instruction.pc)
        span = position.start, position.end
        if opcode is Op.OPEN_ITERATOR:
            delegations.add(span)
        elif opcode.condition is not None and opcode is not Op.JUMP_IF_UNDEFINED:
            leaves_finally = opcode is Op.JUMP_UNLESS_STRICT_EQ and position.end - position.start == 1
            if not (leaves_finally or previous is Op.DISPOSE or span in delegations):
                yield instruction
        previous = opcode
