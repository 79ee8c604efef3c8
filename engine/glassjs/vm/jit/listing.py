"""The JIT's output for a function that has not run, as `glassjs dis --stage python` shows it.

There is no type feedback yet, so the listing assumes the simplest: small integers, arrays, own properties.
"""

from __future__ import annotations

import ast

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.opcodes import Op
from glassjs.recursion import PYTHON_PARSER_BYTES, deep
from glassjs.runtime.agent import Agent
from glassjs.runtime.host import Host
from glassjs.runtime.iteration import ArrayRecord
from glassjs.runtime.library import Library
from glassjs.runtime.realm import Realm
from glassjs.vm.closures import LoadedProgram
from glassjs.vm.interpreter.decoder import decode
from glassjs.vm.jit.flow import Flow, FlowInstruction
from glassjs.vm.jit.functions import JitCode, generate_code
from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.jit.structuring import NotCompilable
from glassjs.vm.jit.type_feedback import INHERITED, OWN, FeedbackVector, TypeFeedback, classify
from glassjs.vm.jit.type_inference import ARRAY, FLOAT, INT, OBJECT, STR
from glassjs.vm.jit.writer import CALL, CONSTRUCT, RESUME

_NOTE = "# As if it had run on small integers, arrays and own properties. Where a line raises, the interpreter goes on."
_STAYS = "# This function stays in the interpreter"

_parse = deep(lambda source: ast.parse(source, mode="exec"), PYTHON_PARSER_BYTES)
_unparse = deep(ast.unparse)


def readable_lines(code: JitCode) -> list[tuple[str, int]]:
    """The code with one statement to a line and no needless parentheses. Each line has its instruction's pc, or -1."""
    tree = _parse(code.source)
    text = _unparse(tree)
    pcs = {
        tidy.lineno: code.lines[written.lineno].pc
        for written, tidy in zip(_statements(tree), _statements(_parse(text)), strict=True)
    }
    return [(line, pcs.get(number, -1)) for number, line in enumerate(text.split("\n"), 1)]


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def listing(artifact: ProgramArtifact, index: int, library: Library) -> list[tuple[str, int]]:
    with Agent(Host()) as agent:
        loaded = LoadedProgram(artifact, Realm(agent, library)).loaded_function(index)
        decode(loaded)
        vector = FeedbackVector(loaded, Flow(loaded.code))
        vector.slots = {pc: _plainest(vector, instruction) for pc, instruction in vector.flow.instructions.items()}
        entries = [(CONSTRUCT if loaded.info.kind == "constructor" else CALL, 0)]
        entries += [(RESUME, pc) for pc in loaded.suspend_points]
        try:
            codes = [generate_code(vector, Namespace(loaded.realm), *entry, False) for entry in entries]
            return [(_NOTE, -1), *(line for code in codes for line in readable_lines(code))]
        except (SyntaxError, RecursionError, MemoryError):
            return [(f"{_STAYS}: it is nested too deeply for Python", -1)]
        except NotCompilable as reason:
            return [(f"{_STAYS}: {reason}", -1)]


def _plainest(vector: FeedbackVector, instruction: FlowInstruction) -> TypeFeedback:
    feedback, opcode = TypeFeedback(0), instruction.opcode
    feedback.operands = [
        INT if operand >= 0 else classify(vector.constants[~operand]) for operand in instruction.inputs
    ]
    feedback.result, feedback.places = FLOAT if opcode is Op.DIV else max(feedback.operands, default=INT), OWN
    if opcode in (Op.GET_PROPERTY, Op.SET_PROPERTY, Op.COERCE_THIS):
        is_length = opcode is Op.GET_PROPERTY and vector.constants[instruction.operands[2]] == "length"
        feedback.operands[0] = ARRAY if is_length else OBJECT
        feedback.places |= INHERITED if opcode is Op.GET_PROPERTY and _is_callee(vector.flow, instruction) else 0
    elif opcode in (Op.GET_ELEMENT, Op.SET_ELEMENT):
        feedback.operands[0] = OBJECT if feedback.operands[1] == STR else ARRAY
    elif opcode is Op.ITERATOR_NEXT and not vector.flow.named(Op.GET_KEYS):
        feedback.detail = ArrayRecord
    return feedback


def _is_callee(flow: Flow, instruction: FlowInstruction) -> bool:
    user = next(
        (
            instruction
            for instruction in flow.after(instruction)
            if (instruction.reads | instruction.writes) & instruction.writes
        ),
        None,
    )
    return user is not None and user.opcode is Op.CALL_METHOD and user.inputs[0] == instruction.out
