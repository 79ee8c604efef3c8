"""debugInfo ties each instruction to its source, and each register to its variable."""

from glassjs.compiler.pipeline import Compilation
from glassjs.syntax.source import Source
from tests.generated.programs import generate


def compiled(text):
    return Compilation(Source(text)).checked()


def test_the_order_of_lowering_does_not_change_the_code():
    for seed in range(5):
        forwards, backwards = compiled(generate(seed)), compiled(generate(seed))
        late = [backwards.code(index) for index in reversed(range(len(backwards.functions)))]
        assert repr(forwards.all_code()) == repr(late[::-1])


def test_every_instruction_has_a_span_inside_its_function():
    for seed in range(20):
        for code in compiled(generate(seed)).all_code():
            for instruction in code.instructions():
                position = code.debug.position(instruction.pc)
                assert code.info.start <= position.start <= position.end <= code.info.end


def test_functions_are_numbered_in_source_order():
    artifact = compiled("a(function one() { () => two; }); function three() {} class four { five() {} }")
    assert [info.title for info in artifact.functions] == ["<script>", "one", "<anonymous>", "three", "four", "five"]


def test_only_captured_variables_live_in_slots():
    code = compiled("function f(kept, shared) { return () => shared; }").code(1)
    assert {variable.name: variable.in_slot for variable in code.debug.scopes[0].variables} == {
        "kept": False,
        "shared": True,
    }


def test_a_register_is_named_only_within_its_block_and_after_its_initializer():
    code = compiled("function f(g) { g(); { const inner = g() ? 1 : 2; g(inner); } g(); }").code(1)
    before, in_initializer, use, after = (each.pc for each in code.instructions() if each.opcode.name == "call")
    (inner,) = code.debug.scopes_at(use)[0].variables
    assert ["inner" in code.debug.register_names(pc).values() for pc in (before, use, after)] == [False, True, False]
    assert in_initializer < inner.ready_pc == use


def test_the_dead_zone_is_checked_only_where_it_can_be_met():
    def checks(body):
        codes = compiled(f"function f() {{ {body} }}").all_code()
        return sum("check" in each.opcode.name for code in codes for each in code.instructions())

    assert checks("let a = 1; a++; const g = () => a;") == 0
    assert (
        checks("a; let a;") == checks("function g() { a; } let a;") == checks("switch (0) { case 0: let a; a; }") == 1
    )
