"""The rules write Python as text, where a stale name is no error: it raises, and is taken for a failed speculation."""

import ast
import keyword
import re
from itertools import repeat
from pathlib import Path

from glassjs.vm import jit
from glassjs.vm.jit.runtime_helpers import RUNTIME_HELPERS
from glassjs.vm.jit.tiering import _ENTRY_POINT_HELPERS
from tests.vm.engine_source import trees

RULES = [tree for path, tree in trees().items() if Path(jit.__file__).parent in path.parents]


def texts():
    """The strings of the jit, but for docstrings, with `_` for each part that is filled in."""
    for tree in RULES:
        parts = {part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values}
        parts |= {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.JoinedStr):
                yield "".join(part.value if isinstance(part, ast.Constant) else "_" for part in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in parts:
                yield node.value


def found(pattern):
    names = {name for text in texts() for name in re.findall(pattern, text) if not name.endswith("_")}
    assert len(names) > 20
    return names


def test_each_attribute_is_one_that_an_object_has():
    known = {name for kind in (list, str, float, dict, repeat, BaseException) for name in dir(kind)}
    for tree in trees().values():
        known |= {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert found(r"(?<=[\w)\]])\.([a-z]\w*)") - {"prototype"} <= known


def test_each_function_and_class_is_in_the_globals_of_jit_code():
    known = {
        *RUNTIME_HELPERS,
        *_ENTRY_POINT_HELPERS,
        *keyword.kwlist,
        "call",
        "construct",
        "t2",
    }  # those three are defined
    called, compared = r"(?<![\w.])(?<!def )([A-Za-z]\w*)(?=\()", r"(?<=__class__ is )[A-Z]\w*"
    assert found(called) <= known
    assert {name for text in texts() for name in re.findall(compared, text)} <= known
