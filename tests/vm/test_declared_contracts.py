"""What one part of the engine declares about itself for another is complete and true."""

import ast
import sys

import pytest

import glassjs
from glassjs import builtins, embedding, host, runtime, vm
from glassjs.runtime.errors import Throw, catches_throws
from glassjs.runtime.shapes import NOTHING
from glassjs.runtime.trampoline import Continuation
from glassjs.vm import jit
from glassjs.vm.interpreter import loop
from tests.vm.engine_source import is_within, trees

PASS_TO_PYTHON = {"_Finish"}  # in the replay of a context, it stands for the caller to whom an uncaught throw goes


def test_the_shared_empty_container_refuses_writes():
    with pytest.raises(TypeError):
        NOTHING["key"] = 1
    assert not any(hasattr(NOTHING, writer) for writer in ("add", "update", "setdefault"))


def own_nodes(node):
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef):
            yield child
            yield from own_nodes(child)


def definitions(kind):
    return [(path, node) for path, tree in trees().items() for node in ast.walk(tree) if isinstance(node, kind)]


def test_each_continuation_says_truly_whether_it_catches():
    declared, actual = {}, {}
    for path, cls in definitions(ast.ClassDef):
        for method in cls.body:
            if isinstance(method, ast.FunctionDef) and method.name == "threw" and cls.name != Continuation.__name__:
                if any(isinstance(each, ast.FunctionDef) and each.name == "catches" for each in cls.body):
                    continue  # it is made of other continuations, and asks them
                if cls.name in PASS_TO_PYTHON:
                    continue
                values = {ast.unparse(each.targets[0]): each.value for each in cls.body if isinstance(each, ast.Assign)}
                declared[path, cls.name] = ast.literal_eval(values.get("catches", "None"))
                actual[path, cls.name] = not any(isinstance(node, ast.Raise) for node in ast.walk(method))
    assert {*actual.values()} == {True, False}
    assert declared == actual


def test_each_function_that_catches_throws_says_so():
    """The interpreter and the JIT catch on behalf of the program, whose own handlers the debugger reads."""
    declared, actual = set(), set()
    for path, function in definitions(ast.FunctionDef):
        if is_within(path, runtime, builtins, vm, host, embedding) and not is_within(path, loop, jit):
            caught = [node.type for node in own_nodes(function) if isinstance(node, ast.ExceptHandler) and node.type]
            if any(ast.unparse(name) == Throw.__name__ for kind in caught for name in ast.walk(kind)):
                actual.add((path, function.name))
            if catches_throws.__name__ in map(ast.unparse, function.decorator_list[-1:]):
                declared.add((path, function.name))
    assert actual and declared == actual


def test_the_index_of_the_library_leads_to_each_declaration():
    for name, module in builtins._MODULES.items():
        declaration = builtins.STANDARD_LIBRARY.declaration(name)
        assert declaration.name == name
        assert f"{builtins.__name__}.{module}" in sys.modules


@pytest.mark.parametrize(("text", "name"), [("+Symbol()", "Symbol"), ("+1n", "BigInt")])
def test_an_error_message_has_the_name_of_the_javascript_type(text, name):
    with pytest.raises(glassjs.JSError, match=f"Cannot convert a {name} value to a number"):
        glassjs.Context().eval(text)
