"""Bytecode that no compiler would write, from a line of text."""

import re

from glassjs.bytecode import constants, opcodes
from glassjs.bytecode.artifact import ExceptionHandler
from glassjs.bytecode.constants import ConstantPool
from glassjs.compiler.pipeline import Compilation
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source

_WORDS = {"undefined": None, "empty": constants.EMPTY}


def compiled(source, goal=Goal.SCRIPT, **options):
    return Compilation(Source(source, "test.js"), goal, **options).checked()


def forged(text, *, source="function f() {}", function=1, slots=(), handlers=(), goal=Goal.SCRIPT, **named):
    """Replace one function's code. Instructions end at `;`, and `name:` is a label. `named` are constants."""
    artifact = compiled(source, goal)
    code, pool, labels, bytecode = artifact.code(function), ConstantPool(), {}, []
    for line in text.split(";"):
        words = re.findall(r"\([^)]*\)|\S+", line)
        while words[0].endswith(":"):
            labels[words.pop(0)[:-1]] = len(bytecode)
        opcode = opcodes.BY_NAME[words[0]]
        bytecode.append(opcode.number)
        for kind, word in zip(opcode.kinds, words[1:], strict=True):
            items = word[1:-1].split() if word.startswith("(") else [word]
            bytecode += [len(items)] * word.startswith("(") + [_operand(kind, item, pool, named) for item in items]
    code.bytecode = [labels.get(number, number) for number in bytecode]
    code.constants, code.register_count, code.slots = pool.constants, 8, [*code.info.captures, *slots]
    code.handlers = [
        ExceptionHandler(labels[start], labels[end], labels[to], *rest) for start, end, to, *rest in handlers
    ]
    return artifact


def _operand(kind, word, pool, named):
    if kind == opcodes.LABEL:
        return int(word) if word.isdigit() else word
    if kind in (opcodes.NUMBER, opcodes.FUNCTION) or re.fullmatch(r"[rc]\d+", word):
        return int(word.lstrip("rc"))
    index = pool.index_of(int(word) if word.isdigit() else {**_WORDS, **named}.get(word, word.strip("'")))
    return index if kind in (opcodes.NAME, opcodes.CONSTANT) else ~index
