"""Each pass does its job, and none hides a statement or a variable from the debugger."""

import math

import pytest

from glassjs.bytecode.constants import ConstantPool, Tagged
from glassjs.bytecode.disassembler import disassemble
from glassjs.compiler.pipeline import Compilation
from glassjs.syntax.source import Source
from tests.generated.running import run_in_glassjs, run_in_node


def listing(body, optimised=True):
    artifact = Compilation(Source(f"function f(a, b) {{ {body} }}"), optimised=optimised).checked()
    return [" ".join(row.text.split()) for row in disassemble(artifact, 1)]


def test_constants_are_folded():
    assert listing("return 60 * 60 + -1") == ["return 3599"]
    assert len(listing("return 60 * 60 + -1", optimised=False)) > 3


def test_code_after_a_return_is_removed():
    assert listing("return a; b();") == ["return r1:a"]


def test_a_comparison_and_its_jump_become_one_instruction():
    assert listing("if (a < b) return 1; return 2")[0] == "jump_unless_lt r1:a, r2:b, L1"
    assert listing("if (a != null) return 1; return 2")[0] == "jump_if_nullish r1:a, L1"


def test_a_jump_to_a_jump_goes_straight_there():
    assert listing("while (a) { if (b) a(); }")[:2] == ["jump_if_false r1:a, L2", "jump_if_false r2:b, L1"]


def test_a_result_is_computed_where_it_would_be_moved_to():
    body = "try { return a + b; } finally { a(); }"
    assert [row.split()[0] for row in listing(body, optimised=False)[:2]] == ["add", "move"]
    assert [row.split()[0] for row in listing(body)[:2]] == ["add", "load_const"]


@pytest.mark.parametrize("body", ["while (true) { if (a) break; continue; }", "if (1) a = 2; 3 + 4; for (;;) {}"])
def test_every_reachable_statement_keeps_a_place_to_stop(body):
    def statements(optimised):
        code = Compilation(Source(f"function f(a) {{ {body} }}"), optimised=optimised).checked().code(1)
        starts = {position.statement for position in code.debug.positions.values() if position.statement}
        return {span for span in starts if span[1] != code.info.end}  # the closing brace may be out of reach

    assert statements(True) == statements(False)


def test_folding_agrees_with_node():
    values = ["0", "-0", "1", "-1", "0.5", "31", "33", "2147483648", "9007199254740991", "1e308", "NaN", '"a"', '"10"']
    operators = ["+", "-", "*", "/", "&", "|", "^", "<<", ">>", "<", ">=", "==", "!=="]
    lines = [f"show(({a}) {operator} ({b}));" for operator in operators for a in values for b in values]
    script = "const show = (v) => console.log(typeof v + (Object.is(v, -0) ? '-0' : v));" + "".join(lines)
    assert run_in_glassjs(script) == run_in_node([script])[0]


def test_the_pool_keeps_apart_what_python_takes_for_equal():
    distinct = [0, -0.0, 0.0, 1, 1.0, True, False, "1", Tagged("bigint", 1), math.nan, None]
    pool = ConstantPool()
    assert [pool.index_of(constant) for constant in distinct] == list(range(len(distinct)))
    assert pool.index_of(float("nan")) == distinct.index(math.nan)
