"""The listing of V8's bytecode, in the form of ours: source lines, labels, and constants in place of their indices."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from glassjs.analysis.listing.interleaving import Interleaver
from glassjs.analysis.listing.lines import Line, Span, blank, commented, count, dim, header, label_column, section
from glassjs.analysis.tree import Tree
from glassjs.analysis.v8.matching import V8Program
from glassjs.analysis.v8.meanings import constant_operands, meaning
from glassjs.analysis.v8.printout import V8Instruction
from glassjs.bytecode.disassembler import Piece, constant_piece, named_piece, printable, separated
from glassjs.syntax import ast
from glassjs.syntax.goal import Goal

_MNEMONIC_WIDTH = 24
_COMMENT_COLUMN = 72
_COMMONJS_PARAMETERS = "exports", "require", "module", "__filename", "__dirname"
_OBJECT = re.compile(r"(?:0x)?([0-9a-fA-F]+) <(.*)")
_CALLS = ast.Call | ast.New | ast.TaggedTemplate


def v8_listing(program: V8Program, indices: Iterable[int], explain: bool = False) -> Iterator[Line]:
    compilation = program.compilation
    tree = Tree(compilation.program, compilation.resolution)
    by_address = {function.address: index for index, function in program.functions.items()}
    yield Line("section", [dim(f"; Ignition's bytecode, from Node {program.node_version}")])
    for index in indices:
        yield blank()
        if index in program.functions:
            yield from _FunctionLister(program, tree, by_address, index).lines(explain)
        else:
            yield header(
                compilation.source, compilation.artifact.functions[index], ["V8 drops it, as nothing can call it"]
            )


class _FunctionLister:
    def __init__(self, program: V8Program, tree: Tree, by_address: dict[int, int], index: int) -> None:
        self.program, self.tree, self.by_address, self.index = program, tree, by_address, index
        self.artifact = program.compilation.artifact
        self.info = self.artifact.functions[index]
        self.function = program.functions[index]
        self.node = program.compilation.resolution.functions[index].node
        self.parameters = self._parameter_names()
        targets = {target for _, _, target in self.function.handlers}
        for instruction in self.function.instructions:
            targets.update([instruction.target], (target for _, target in instruction.cases))
        self.labels = {offset: f"L{number}" for number, offset in enumerate(sorted(targets - {-1}), 1)}

    def _parameter_names(self) -> dict[str, str]:
        if isinstance(self.node, ast.Function):
            names = [each.name if isinstance(each, ast.Identifier) else "" for each in self.node.parameters]
        else:
            names = [*_COMMONJS_PARAMETERS] if self.index == 0 and self.artifact.goal is Goal.COMMONJS else []
        return {f"a{number}": printable(name) for number, name in enumerate(names) if name}

    def lines(self, explain: bool) -> Iterator[Line]:
        function, source = self.function, self.artifact.source
        facts = [count(len(function.instructions), "instruction"), count(function.register_count, "register")]
        yield header(source, self.info, facts)
        interleaver = Interleaver(source, self.index)
        point, span, epilogue = self.info.start, self._head(), self._epilogue()
        for instruction in function.instructions:
            if instruction.position >= 0:  # any other goes with the instruction before it
                point = self._point(instruction)
                span = self._span(instruction, point)
            yield from interleaver.at_boundary("end") if instruction in epilogue else interleaver.at(point, span)
            line = self._instruction(instruction, span, explain)
            line.source_line = interleaver.line
            yield line
        yield from section("handlers", self.index, map(self._handler, function.handlers))

    def _epilogue(self) -> list[V8Instruction]:
        """What ends the top level. V8 places it at the file's last character, which may be blank or in a comment."""
        if not isinstance(self.node, ast.Program) or (self.node.body and isinstance(self.node.body[-1], ast.Return)):
            return []
        *rest, last = self.function.instructions
        if last.name != "Return":
            return []
        return [rest[-1], last] if rest and rest[-1].name == "LdaUndefined" else [last]

    def _head(self) -> Span:
        """What the prologue stands for."""
        start = self.info.start
        return start, self.node.body.start if isinstance(self.node, ast.Function) else min(start + 1, self.info.end)

    def _point(self, instruction: V8Instruction) -> int:
        """V8 places a return just after its statement or expression, unless it is at the closing brace."""
        point, text = self.program.offset(instruction.position), self.artifact.source.text
        is_after = point >= self.info.end or text[point - 1 : point] == ";" or text[point].isspace()
        return max(point - 1, 0) if is_after and (instruction.name == "Return" or point >= self.info.end) else point

    def _span(self, instruction: V8Instruction, point: int) -> Span:
        """V8 has a point where we have a span: take the node that the point stands for."""
        path = self.tree.path_to(point)
        path = path[path.index(self.node) + 1 :] if self.node in path else path[1:]
        if not path:
            return self._head()
        if isinstance(path[-1], ast.Block | ast.Class):
            return point, min(point + 1, self.info.end)
        node = path[-1]
        if instruction.starts_statement:
            node = next((each for each in path if each.start == point), node)
        elif instruction.name.startswith(("Call", "Construct")):
            node = next((each for each in path[:-4:-1] if isinstance(each, _CALLS)), node)
        elif len(path) > 1 and isinstance(path[-2], ast.Member) and node is path[-2].property:
            node = path[-2]
        is_inside = self.info.start <= node.start and node.end <= self.info.end
        return (node.start, node.end) if is_inside else (point, point + 1)

    def _instruction(self, instruction: V8Instruction, span: Span, explain: bool) -> Line:
        name, offset, target = instruction.name, instruction.offset, instruction.target
        constants = constant_operands(name)
        operands = [self._operand(text, number in constants) for number, text in enumerate(instruction.operands)]
        if target >= 0:
            operands[:1] = [self._label(target)]
        words = meaning(name, [_word(operand) for operand in operands])
        shown = [[operand] for operand in operands]
        shown += [[Piece(f"{value}: "), self._label(to)] for value, to in instruction.cases]
        pieces = [label_column(self.labels.get(offset, "")), dim(f" {offset:>4}  "), Piece(name, "opcode")]
        if shown:
            pieces += Piece(" " * max(_MNEMONIC_WIDTH - len(name), 1)), *separated(shown)
        comment = words if explain else "" if target < 0 else f"{'' if target > offset else 'back '}to {target}"
        label = offset if offset in self.labels else -1
        pieces = commented(pieces, comment, _COMMENT_COLUMN)
        return Line("instruction", pieces, self.index, span, label=label, meaning=words)

    def _label(self, offset: int) -> Piece:
        return Piece(self.labels[offset], "label", offset)

    def _operand(self, text: str, is_constant: bool) -> Piece:
        if is_constant and text[1:-1].isdigit() and int(text[1:-1]) in self.function.constants:
            return self._constant(self.function.constants[int(text[1:-1])])
        if text[0] == "r" and text[1:].isdigit():
            return Piece(text, "register", int(text[1:]))
        return (
            Piece(f"{text}:{self.parameters[text]}", "temporary") if text in self.parameters else Piece(printable(text))
        )

    def _constant(self, printed: str) -> Piece:
        found = _OBJECT.fullmatch(printed)
        if found is None:
            return Piece(printable(printed), "constant")
        address, description = int(found[1], 16), found[2]
        if address in self.by_address:
            index = self.by_address[address]
            return named_piece("function", index, self.artifact.functions[index].title)
        if description.startswith("String["):
            text = self.program.strings.recover(description)
            return Piece(f"<{description.partition(':')[0]}>", "constant") if text is None else constant_piece(text)
        description = description.removesuffix(">")
        kind, _, value = description.partition(" ")
        number = {"HeapNumber": value, "BigInt": f"{value}n"}.get(kind)
        return Piece(printable(number or f"<{re.sub(r'0x[0-9a-f]{8,} ?', '', description)}>"), "constant")

    def _handler(self, handler: tuple[int, int, int]) -> Line:
        start, end, target = handler
        return Line("entry", [Piece(f"    {start} up to {end} throws to "), self._label(target)], self.index)


def _word(operand: Piece) -> str:
    """An operand in a sentence: a parameter by its name alone, and a number without V8's brackets."""
    if operand.role in ("temporary", "function"):
        return operand.text.partition(":")[2]
    return operand.text if operand.role else operand.text.strip("[]#")
