"""Facts about opcodes live in the opcode table, and control flow is derived from them."""

import ast

import pytest

import glassjs
from glassjs import compiler
from glassjs.bytecode import opcodes
from glassjs.bytecode.control_flow import basic_blocks, edges
from glassjs.bytecode.file import migrations
from glassjs.bytecode.opcodes import BY_NAME, OPCODES, Op
from glassjs.bytecode.verifier import rules as verifier_rules
from glassjs.compiler import optimiser
from glassjs.compiler.optimiser import constant_folding
from glassjs.vm import semantics
from glassjs.vm.interpreter import handlers
from glassjs.vm.jit import rules, type_feedback
from tests.vm.engine_source import is_within, trees

# These say what each opcode is or does, one by one.
TABLES = opcodes, migrations, verifier_rules, constant_folding, semantics, handlers, rules, type_feedback
UNMISTAKABLE = {name for name in BY_NAME if "_" in name}  # "return" and "add" are also words of JavaScript


def strings(node):
    return [each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def opcode_names(tree):
    """The names that stand in a module as strings, alone or in a list of words, and each test of an opcode's name."""
    found = [text for text in strings(tree) if text.split() and BY_NAME.keys() >= {*text.split()}]
    found = [text for text in found if UNMISTAKABLE & {*text.split()}]
    for node in ast.walk(tree):
        subject = node.left if isinstance(node, ast.Compare) else node.func if isinstance(node, ast.Call) else None
        if isinstance(subject, ast.Attribute) and strings(node):
            text = ast.unparse(subject)
            if text.endswith(("opcode", "opcode.name", "access.name", "step.name")) or "opcode.name." in text:
                found.append(ast.unparse(node))
    return found


@pytest.mark.parametrize(
    "code",
    ["x = 'set_cell', 1", "'await set_cell'.split()", "each.opcode.name == 'return'", "opcode.name.startswith('j')"],
)
def test_the_search_finds_names(code):
    assert opcode_names(ast.parse(code))


def test_only_lowerings_and_tables_of_rules_name_opcodes():
    found = {
        str(path): opcode_names(tree)
        for path, tree in trees().items()
        if not is_within(path, *TABLES) and (is_within(path, optimiser) or not is_within(path, compiler))
    }
    assert {path: names for path, names in found.items() if names} == {}


def test_each_constant_is_the_opcode_of_its_name():
    constants = {name: opcode for name, opcode in vars(Op).items() if name.isupper()}
    assert constants and all(opcode.name == name.lower() for name, opcode in constants.items())


def test_each_conditional_jump_says_what_it_tests():
    for opcode in OPCODES:
        assert bool(opcode.condition) == (opcode.has_label and opcode.falls_through and not opcode.suspends)
        assert opcode.is_negated == ("unless {" in opcode.meaning or "falsy" in opcode.meaning) or not opcode.condition


@pytest.mark.parametrize("ends_at_suspension", [False, True])
def test_control_enters_a_basic_block_at_its_start_and_leaves_at_its_end(ends_at_suspension):
    text = "async function* f(xs) { for (const x of xs) try { if (x) continue; yield await x } finally { g() } }"
    code = glassjs.compile(text).code(1)
    instructions = [*code.instructions()]
    blocks = basic_blocks(code, instructions, ends_at_suspension)
    assert [each for block in blocks for each in block] == instructions
    for *inner, last in blocks:
        assert {pc for pc, _ in edges(code, last)} <= {block[0].pc for block in blocks}
        for each in inner:
            assert {pc for pc, kind in edges(code, each) if kind != "throw"} == {each.next_pc}
            assert code.handler_at(each.pc) is code.handler_at(last.pc)
    assert any(each.opcode.suspends for block in blocks for each in block[:-1]) != ends_at_suspension
