import pytest

from glassjs.syntax.goal import Goal, Surroundings
from tests.syntax.reading import ask_node, check, read, unmark

SCRIPTS = r"""
let a; { var «redeclaration a» }
{ var a } let «redeclaration a»
function f(a) { let «redeclaration a» }
function f(a) { var a; function a() {} }
function f() {} let «redeclaration f»
{ function f() {} function f() {} }
{ function f() {} function* «redeclaration f»() {} }
'use strict'; { function f() {} function «redeclaration f»() {} }
switch (a) { case 1: let b; default: const «redeclaration b» = 1 }
try {} catch (e) { var e; for (var e in a); }
try {} catch ([e]) { var «redeclaration e» }
try {} catch (e) { function «redeclaration e»() {} }
try {} catch ([e, «redeclaration e»]) {}
for (let a of b) { var «redeclaration a» }
for (let a;;) { let a }
let f; if (a) function f() {}
class A { static { var a; function a() {} let «redeclaration a» } }
class A { get #a() {} set #a(v) {} «redeclaration #a» }
class A { get #a() {} static set «redeclaration #a»(v) {} }
class A { m() { class B { n = this.#a } } #a }
class A extends this.«undeclared-private-name #a» { #a }
class A { #a; m() { delete this?.«invalid-delete #a»; super.«invalid-super #a» } }
class A { #a; m() { 1 + «unexpected-token #a» in b } }
class A { constructor() {} «duplicate-constructor 'constructor'»() {} ['constructor']() {} static constructor() {} }
class A { get «invalid-class-member constructor»() {} static «invalid-class-member prototype» }
class A { «invalid-class-member #constructor» }
class A { constructor() { «invalid-super super»() } }
class A extends B { constructor(a = super()) { () => super() } b = () => «invalid-super super»() }
class A { a = () => «invalid-arguments arguments»; b = function () { arguments } }
class A { static { «invalid-return return» } }
class A { static { («reserved-word await») => 1; function f(await) {} } }
({ m() { super.a; function f() { «invalid-super super».a } } })
() => «invalid-new-target new.target»
function f(a, a) {}
function f(a, «duplicate-parameter a») { 'use strict' }
function f(a, [«duplicate-parameter a»]) {}
(a, «duplicate-parameter a») => 1
function «strict-eval-arguments eval»(«reserved-word static») { 'use strict' }
function f(a = 1) { «invalid-use-strict 'use strict'» }
function f() { '«legacy-octal \01»'; 'use strict'; «legacy-octal 010»; '\0'; '«legacy-octal \0»8' }
function f() { 'use strict' } 010
function* f(a = «invalid-yield yield») {}
function* f() { (a = «invalid-yield yield 1») => 1; (a = yield); (function yield() {}) }
function f() { «invalid-yield yield» 1 }
function f() { «invalid-await await» g() }
async (a = («reserved-word await») => 1) => 1
async function f() { (a = «invalid-await await 1») => 1; (function await() {}) }
async function await() {} (async function «reserved-word await»() {})
({ get a(«accessor-parameters b») {}, set a(«accessor-parameters ...b») {} })
«invalid-target a + b» = 1; «invalid-target a?.b»++; «invalid-target this» += 1
[«invalid-target f()», (a), (a.b), («invalid-target [c]»), («invalid-target d = 1»)] = e
(«invalid-target {a}») = b
(«invalid-target a.b», («invalid-target c»), [«invalid-target d.e»] = f) => 1
'use strict'; [«strict-eval-arguments eval»] = a; ({«strict-eval-arguments arguments»} = a); «invalid-target f()» = 1
«invalid-target f()» &&= 1
[«invalid-rest ...a»,] = b; [...a,]; ({...«invalid-rest [a]»} = b)
({a «shorthand-initializer =» 1}); ({a = 1} = b); ({a = 1}) => 1; for ({a = 1} of b);
[{a «shorthand-initializer =» 1}.b] = c
({__proto__: a, «duplicate-proto "__proto__"»: b}); ({__proto__: a, __proto__: b} = c)
a || b «ambiguous-operators ??» c; «ambiguous-operators -a» ** b; (-a) ** b; ++a ** b
a?.b«invalid-optional-chain `c`»; new a«invalid-optional-chain ?.»b()
new «invalid-new import»(a)
«invalid-import import()»; import(a, b,)
«invalid-arrow a + (b)» => c
a ? b : () => {} «unexpected-token ?» c : d
() => {} «unexpected-token (»)
(a, «unexpected-token )»; («unexpected-token ...»a);
const «missing-initializer a»; var «missing-initializer [b]»; for (const «missing-initializer c»;;);
let «reserved-word let»
var «reserved-word v\u0061r»; a.v\u0061r; l\u0065t
'use strict'; delete («invalid-delete a»); «strict-with with» (a) b
a: { «duplicate-label a»: b } a: c
a: { continue «invalid-continue a» } «invalid-break break»
a: while (b) { function f() { break «invalid-break a» } }
switch (a) { default: «invalid-continue continue»; «duplicate-default default»: }
while (a) «misplaced-declaration function» f() {}
if (a) «misplaced-declaration b: function f() {}»
if (a) «misplaced-declaration const» b = 1
a: «misplaced-declaration function»* f() {}
for (let «invalid-loop a = 1» of b); for (var a, «invalid-loop c» in b); for («invalid-loop async» of b);
for («invalid-loop let.a» of b);
«invalid-using using a = b;»
{ for («invalid-using using a» in b); for (using of c); for (using a of b); using [a] = b }
switch (a) { case 1: «invalid-using using b = c» }
«missing-name function» () {}
try {} «missing-catch a»
«invalid-regex /(/»; «invalid-regex /a/gg»
`«invalid-escape \x»`; tag`\x`; '«invalid-escape \u{110000}»'
«invalid-number 1_»; «invalid-number 3in»; «invalid-number 0_1»; «invalid-number 01n»; «invalid-number 1.5n»
a «invalid-character ¬» b
«module-syntax import» a from 'a'
«module-syntax export» const a = 1
«module-syntax import.meta»
«module-syntax await» a
for «module-syntax await» (a of b);
await (a); await [a]; for (await of a);
«invalid-return return»
""".strip().splitlines()

MODULES = r"""
import a, {b as «redeclaration a»} from 'm'
function f() {} function «redeclaration f»() {}
export {a, «undefined-export b»}; var a
export const a = 1; export {a as b, a as «duplicate-export b»}
export default 1; export * as «duplicate-export default» from 'm'
export {«invalid-export 'a'»}; export {'b', if} from 'm'
export * as «invalid-export '\ud800'» from 'm'
import 'm' with {a: '1', «invalid-import 'a'»: '2'}
{ «misplaced-module-item import» 'm' }
var «reserved-word await»
function f() { «invalid-await await» (a) }
using a = b; await using c = d
""".strip().splitlines()


@pytest.mark.parametrize("marked", SCRIPTS)
def test_a_script_has_exactly_the_marked_errors(marked):
    check(marked)


@pytest.mark.parametrize("marked", MODULES)
def test_a_module_has_exactly_the_marked_errors(marked):
    check(marked, Goal.MODULE)


def test_acorn_rejects_just_the_marked_examples():
    examples = [(marked, "script") for marked in SCRIPTS] + [(marked, "module") for marked in MODULES]
    rejects = """([text, sourceType]) => {
        try { require('acorn').parse(text, {ecmaVersion: 'latest', sourceType}); return false } catch { return true }
    }"""
    verdicts = ask_node(rejects, [(unmark(marked), kind) for marked, kind in examples])
    assert [
        marked for (marked, _), rejected in zip(examples, verdicts, strict=True) if rejected != ("«" in marked)
    ] == []


@pytest.mark.parametrize(
    "marked",
    [
        "«newline-after-throw throw»\na",
        "(a)\n«invalid-arrow =>» b",
        "a; --«unexpected-token >» b",
        "a /*\n*/ --> a comment",
        "f() = 1; f()++; for (f() in a);",
        "«unterminated-string 'a»\nb",
    ],
)
def test_line_breaks_and_legacy_forms(marked):
    check(marked)


def test_commonjs_is_the_body_of_a_function():
    check("var require; function module() {} using a = new.target; return", Goal.COMMONJS)
    check("const «module-syntax require» = 1; «module-syntax await» a", Goal.COMMONJS)


@pytest.mark.parametrize(
    ("marked", "surroundings"),
    [
        ("«invalid-new-target new.target»", Surroundings(new_target=True)),
        ("«invalid-super super».a", Surroundings(super_property=True)),
        ("«invalid-super super»()", Surroundings(super_call=True)),
        ("this.«undeclared-private-name #a»", Surroundings(private_names=("#a",))),
        ("«module-syntax await» a", Surroundings(top_level_await=True)),
    ],
)
def test_eval_allows_what_its_surroundings_allow(marked, surroundings):
    check(marked, Goal.EVAL)
    check(unmark(marked), Goal.EVAL, surroundings=surroundings)


def test_eval_forbids_what_its_surroundings_forbid():
    check("«invalid-arguments arguments»", Goal.EVAL, surroundings=Surroundings(in_field_initializer=True))
    check("«strict-with with» (a);", Goal.EVAL, surroundings=Surroundings(strict=True))


def test_a_redeclaration_points_to_the_first_declaration():
    [error] = read("let ab; class ab {}").diagnostics
    assert error.message == "Identifier 'ab' has already been declared"
    assert [(note.start, note.end, note.message) for note in error.related] == [(4, 6, "first declared here")]
