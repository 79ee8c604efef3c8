import json

import pytest

import glassjs


@pytest.fixture
def ctx():
    return glassjs.Context()


def test_call_finds_a_function_by_its_path_and_binds_it(ctx):
    ctx.eval("const lib = { tools: [{ k: 3, times(n) { return this.k * n } }] }")
    assert ctx.call("lib.tools.0.times", 2) == 6


@pytest.mark.parametrize(
    ("name", "message"),
    [("nothing", "nothing is not defined"), ("Math.PI", "Math.PI is not a function"), ("f(); f", "not defined")],
)
def test_call_names_what_is_missing(ctx, name, message):
    with pytest.raises(glassjs.JSError, match=message):
        ctx.call(name)


@pytest.mark.parametrize(
    "source",
    [
        "{ a: [1, undefined, () => 1, Symbol()], b: undefined, f() {}, c: { d: null } }",
        "[new Date(0), new Date(NaN), { toJSON: () => 5 }, Object('s')]",
        "[1, 2, 3].map((n) => new (class { n = n; u; get g() { return 1 } }))",
        "((C) => [new C, new C])(class { n = 1; toJSON() { return 'C' } })",
    ],
)
def test_call_gives_what_json_would(ctx, source):
    ctx.eval(f"var make = () => ({source})")
    assert json.dumps(ctx.call("make")) == json.dumps(json.loads(ctx.eval("JSON.stringify(make())")))


def test_call_keeps_what_json_would_lose_and_waits_for_a_promise(ctx):
    ctx.eval("""async function f() {
      await new Promise((go) => setTimeout(go));
      return [new Set('a'), new Map([['k', 2n ** 64n]]), Uint8Array.of(1), [7].values(), new Error('no')] }""")
    expected = [["a"], {"k": 2**64}, [1], [7], {"name": "Error", "message": "no"}]
    assert json.dumps(ctx.call("f")) == json.dumps(expected)


@pytest.mark.parametrize(
    ("source", "message"), [("{ a: [Promise.resolve()] }", r"at result\['a'\]\[0\]"), ("() => 1", "function")]
)
def test_call_refuses_what_is_no_data(ctx, source, message):
    ctx.eval(f"var make = () => ({source})")
    with pytest.raises(TypeError, match=message):
        ctx.call("make")


def test_variables_are_for_one_source_and_its_closures(ctx):
    ctx.eval("const x = 'global'; function peek() { return [x, typeof y] }")
    for n in 1, 2:
        source = "const sum = x + y.n; var kept = sum; [sum, peek(), async () => (await 0, x), this === globalThis]"
        total, seen, later, is_global = ctx.eval(source, variables={"x": n, "y": {"n": 10}})
        assert (total, seen, later().wait(), is_global) == (10 + n, ["global", "undefined"], n, True)
    assert ctx.eval("[x, typeof y, typeof sum, kept]") == ["global", "undefined", "undefined", 12]


def test_a_source_with_variables_keeps_its_name_and_its_language(ctx):
    assert ctx.eval("(n as number) + 1", "rule.ts", variables={"n": 1}) == 2
    for source in "\nn.a.b", "\nn +* 1":
        with pytest.raises(glassjs.JSError) as caught:
            ctx.eval(source, "rule.js", variables={"n": 1})
        assert (caught.value.filename, caught.value.line) == ("rule.js", 2)


@pytest.mark.parametrize("name", ["a b", "", "this", "#x", 1, "null"])
def test_a_variable_needs_a_name_that_code_can_use(ctx, name):
    with pytest.raises(ValueError, match="cannot be the name"):
        ctx.eval("1", variables={name: 1})


def test_a_cell_can_declare_again(ctx):
    ctx.eval("function total() { let sum = 0; for (let i = 0; i < 500; i++) sum += rate; return sum }")
    for rate in 1, 2:
        assert ctx.eval(f"const rate = {rate}; class A {{}} total()", redeclare=True) == 500 * rate
    with pytest.raises(glassjs.JSError):
        ctx.eval("const rate = 3; (", redeclare=True)
    with pytest.raises(glassjs.JSError, match="already been declared"):
        ctx.eval("const rate = 4")
    assert ctx.eval("rate") == 2
    assert ctx.eval("let rate = 5; ++rate", redeclare=True) == 6
    assert ctx.eval("const total = () => 7; total()", redeclare=True) == 7


@pytest.mark.parametrize("filename", ["<eval>", "/some folder/é.ts", "../up.js"])
def test_what_is_saved_can_be_loaded(ctx, tmp_path, filename):
    first, second = tmp_path / "a.gjb", tmp_path / "b.gjb"
    glassjs.save(glassjs.compile("export const f = (n) => n + 1", filename, module=True), first)
    glassjs.save(glassjs.load(first), second)
    assert ctx.run(glassjs.load(second))["f"](1) == 2
    glassjs.save(glassjs.compile("6 * 7", filename), first)
    assert ctx.run_file(first) == 42


def test_save_does_not_write_over_a_source(tmp_path):
    (tmp_path / "a.js").write_text("1")
    with pytest.raises(FileExistsError):
        glassjs.save(glassjs.compile("1"), tmp_path / "a.js")
    assert (tmp_path / "a.js").read_text() == "1"
