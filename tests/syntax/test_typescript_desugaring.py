"""Each example pairs TypeScript with the JavaScript that our tree spells out, where `$N` stands for the hidden
parameter `(N)`. Node then shows that this JavaScript and the output of tsc give the same `result`."""

import re

import pytest

from tests.syntax.reading import ask_node, read, shape, walk

EXAMPLES = {
    "an enum counts on, and maps numbers back to names": (
        "enum E { A, B = 5, 'C', D = 'd' } result = E",
        """var E = ($E => {
            $E.A = 0; $E[$E.A] = 'A'; $E.B = 5; $E[$E.B] = 'B'; $E.C = 6; $E[$E.C] = 'C'; $E.D = 'd'; return $E
        })(E = {}); result = E""",
    ),
    "a member may use the others": (
        "{ enum E { A = 'a', B = A, C = 1 << 1, D, F = E.A } result = E }",
        """{ let E = ($E => {
            $E.A = 'a';
            $E.B = $E.A; if (typeof $E.B !== 'string') $E[$E.B] = 'B';
            $E.C = 1 << 1; if (typeof $E.C !== 'string') $E[$E.C] = 'C';
            $E.D = $E.C + 1; if (typeof $E.D !== 'string') $E[$E.D] = 'D';
            $E.F = $E.A; if (typeof $E.F !== 'string') $E[$E.F] = 'F';
            return $E
        })({}); result = E }""",
    ),
    "a const enum is an enum": (
        "const enum E { A = 'a' } result = E.A",
        "var E = ($E => { $E.A = 'a'; return $E })(E = {}); result = E.A",
    ),
    "an exported variable lives in the object": (
        """namespace N { export let a = 1, {b} = {b: 2}; export function f(b) { return [{a}, b] } }
        N.a = 3; result = [N.f(4), N.b]""",
        """var N = ($N => {
            $N.a = 1; ({b: $N.b} = {b: 2}); function f(b) { return [{a: $N.a}, b] } $N.f = f; return $N
        })(N = {}); N.a = 3; result = [N.f(4), N.b]""",
    ),
    "namespaces merge with a function and with one another": (
        """function F() {} namespace F { export const a = () => b; const hidden = 1 } namespace F { export const b = 2 }
        result = [F.a(), Object.keys(F)]""",
        """function F() {}
        ($F => { const a = () => $F.b; $F.a = a; const hidden = 1; return $F })(F);
        ($F => { const b = 2; $F.b = b; return $F })(F); result = [F.a(), Object.keys(F)]""",
    ),
    "namespaces nest": (
        "namespace A.B { export const c = 1 } namespace A { export namespace B { export const d = c } } result = A",
        """var A = ($A => {
            $A.B = ($A$B => { const c = 1; $A$B.c = c; return $A$B })($A.B ||= {}); return $A
        })(A = {});
        ($A => {
            $A.B = ($A$B => { const d = $A$B.c; $A$B.d = d; return $A$B })($A.B ||= {}); return $A
        })(A); result = A""",
    ),
    "parameter properties are set as soon as there is a this": (
        """class A { constructor(private a: number) {} }
        class B extends A { c = 3; constructor(x, public readonly b = 2) { x++; super(x); this.c += this.b } }
        result = Object.entries(new B(0))""",
        """class A { a; constructor(a) { this.a = a } }
        class B extends A { b; c = 3; constructor(x, b = 2) { x++; super(x); this.b = b; this.c += this.b } }
        result = Object.entries(new B(0))""",
    ),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_tree_spells_out_the_expected_javascript(name):
    typescript, javascript = EXAMPLES[name]
    result = read(typescript, name="test.ts")
    assert result.diagnostics == []
    list(walk(result.program))
    expected = re.sub(r"'\$([\w$]+)'", lambda hidden: f"'({hidden[1]})'", repr(shape(read(javascript).program)))
    assert repr(shape(result.program)) == expected.replace("$", ".")


def test_the_expected_javascript_behaves_like_the_output_of_tsc():
    run_both = """([typescript, javascript]) =>
        [require('typescript').transpile(typescript, {target: 'esnext'}), javascript]
        .map(code => JSON.stringify(vm.runInNewContext(code + ';result')))"""
    for name, (theirs, ours) in zip(EXAMPLES, ask_node(run_both, list(EXAMPLES.values())), strict=True):
        assert ours == theirs, name
