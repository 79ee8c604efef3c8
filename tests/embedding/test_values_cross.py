import enum
import math
import pickle
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glassjs


@pytest.fixture
def ctx():
    return glassjs.Context()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 + 2", 3),
        ("0.5 * 4", 2),
        ("0.1 + 0.2", 0.1 + 0.2),
        ("2 ** 53 - 1", 2**53 - 1),
        ("1e21", 1e21),
        ("-0", -0.0),
        ("NaN", math.nan),
        ("1 / 0", math.inf),
        ("2n ** 80n", 2**80),
        ("1 < 2", True),
        ("null", None),
        ("undefined", None),
        (r"'caf\u00e9 \ud83d\ude00'", "café 😀"),
        (r"'\ud83d!'", "\ud83d!"),
        ("'ab'.repeat(400) + 'c'.repeat(400)", "ab" * 400 + "c" * 400),
        ("new Uint8Array([1, 2, 3]).subarray(1)", b"\2\3"),
        ("new Uint16Array([0x0101]).buffer", b"\1\1"),
        ("new Date(1500)", datetime(1970, 1, 1, 0, 0, 1, 500_000, UTC)),
    ],
)
def test_what_javascript_gives(ctx, source, expected):
    assert repr(ctx.eval(source)) == repr(expected)


class Colour(enum.StrEnum):
    RED = "red"


@pytest.mark.parametrize(
    ("value", "test"),
    [
        (None, "x === null"),
        (glassjs.undefined, "x === undefined"),
        (True, "x === true"),
        (2.0, "x === 2"),
        (2**53 - 1, "x === Number.MAX_SAFE_INTEGER"),
        (-(2**53), "x === -(2n ** 53n)"),
        ("😀", "x.length === 2 && x.codePointAt(0) === 0x1f600"),
        ("\udc00", "x.charCodeAt(0) === 0xdc00"),
        (Colour.RED, "x === 'red'"),
        (enum.IntEnum("Level", "LOW").LOW, "x === 1"),
        (bytearray(b"\1\xff"), "x instanceof Uint8Array && x.join() === '1,255'"),
        (date(2024, 2, 29), "x.toISOString() === '2024-02-29T00:00:00.000Z'"),
        (datetime(1969, 1, 1, 2, tzinfo=timezone(timedelta(hours=2))), "x.getTime() === Date.UTC(1969)"),
        (datetime(2024, 7, 1, 9, 30), "x.getHours() === 9 && x.getMinutes() === 30"),
        ((1, [2]), "Array.isArray(x) && x[1][0] === 2"),
        ({"b": 1, "0": 2, 7: 3, -1: 4}, "Object.keys(x).join() === '0,7,b,-1' && x[0] === 2"),
        ({"__proto__": {"admin": True}}, "x.admin === undefined && Object.hasOwn(x, '__proto__')"),
        ({"a"}, "x instanceof Set && x.has('a')"),
        (len, "typeof x === 'function' && x('abc') === 3"),
    ],
)
def test_what_javascript_gets(ctx, value, test):
    assert ctx.eval(f"(x) => {test}")(value) is True


TEXT = st.text(max_size=8)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXT | st.binary(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT | st.integers().map(str), inner, max_size=4),
)


@given(DATA)
@settings(derandomize=True, deadline=None, database=None)
def test_data_comes_back_as_it_went(value):
    back = glassjs.Context().eval("(x) => x")(value)
    assert back == value
    assert value == back
    assert glassjs.to_python(back) == value


@pytest.mark.parametrize("value", [object(), timedelta(1), 1j, pickle, [ValueError()]])
def test_a_value_with_no_form_is_refused(ctx, value):
    with pytest.raises(TypeError, match="has no JavaScript form"):
        ctx.globals["x"] = value
    assert "x" not in ctx.globals


@pytest.mark.parametrize("value", [{(1, 2): 0}, {None: 0}, {1: 0, "1": 1}])
def test_keys_that_would_be_lost_are_refused(ctx, value):
    with pytest.raises(TypeError, match="key"):
        ctx.globals["x"] = value


def test_cycles_and_sharing_cross_both_ways(ctx):
    shared = []
    ring = {"one": shared, "two": shared}
    ring["self"] = ring
    assert ctx.eval("(x, y) => x.self === x && x.one === x.two && y === x.one")(ring, shared) is True
    view = ctx.eval("const ring = { one: [] }; ring.two = ring.one; ring.self = ring")
    copy = view.to_python()
    assert copy["self"] is copy
    assert copy["one"] is copy["two"]
    assert view == ring
    assert view != {"one": [], "two": [], "self": {}}
    assert "[Circular *1]" in repr(view)


def test_nesting_is_limited_both_ways(ctx):
    deep = []
    for _ in range(2000):
        deep = [deep]
    with pytest.raises(ValueError, match="nested more than 1,000 deep"):
        ctx.globals["deep"] = deep
    with pytest.raises(glassjs.JSError, match="nested more than 1,000 deep"):
        ctx.eval("f = () => ({ get next() { return f() } })")().to_python()


def test_an_object_is_a_live_mapping(ctx):
    view = ctx.eval("var o = { a: 1, 2: [3], get twice() { return 2 * this.a }, [Symbol()]: 0 }; o")
    assert isinstance(view, Mapping)
    assert list(view.items()) == [("2", [3]), ("a", 1), ("twice", 2)]
    view["a"] = 5
    del view[2]
    assert ctx.eval("JSON.stringify(o)") == '{"a":5,"twice":10}'
    assert (len(view), dict(view), list(view.values())) == (2, {"a": 5, "twice": 10}, [5, 10])
    assert "toString" not in view and view.get("constructor") is None and None not in view
    with pytest.raises(KeyError):
        view["missing"]
    assert ctx.eval("(x) => x === o")(view) is True
    view["__proto__"] = {"admin": True}
    assert ctx.eval("o.admin") is None


def test_a_refused_write_is_an_error(ctx):
    with pytest.raises(glassjs.JSError, match="read only property 'a'"):
        ctx.eval("Object.freeze({ a: 1 })")["a"] = 2


def test_an_array_is_a_live_sequence(ctx):
    view = ctx.eval("var a = [1, , 'x']; a")
    assert isinstance(view, Sequence)
    assert (view[-1], view[1:], list(reversed(view)), view.index("x")) == ("x", [None, "x"], ["x", None, 1], 2)
    view.append(4)
    view[1] = 2
    del view[0]
    assert ctx.eval("a.join()") == "2,x,4"
    assert view != [2, "x"] and view != (2, "x", 4)
    with pytest.raises(IndexError):
        view[3]
    assert ctx.eval("new Float32Array([0.5, 2])") == [0.5, 2]
    assert ctx.eval("new Proxy([7], {})") == [7]


def test_maps_and_sets(ctx):
    table, members = ctx.eval("var m = new Map([[1, { a: 2 }], ['k', null]]); [m, new Set('aba')]")
    assert table == {1: {"a": 2}, "k": None} and table[1.0]["a"] == 2 and object() not in table
    table[2] = "two"
    del table["k"]
    assert ctx.eval("[...m.keys()]") == [1, 2]
    members.add("c")
    members.discard("a")
    assert members == {"b", "c"} and members & {"b"} == {"b"}
    with pytest.raises(glassjs.JSError, match="equal in Python"):
        ctx.eval("new Set([1, true])").to_python()


def test_functions_methods_and_classes(ctx):
    counter = ctx.eval("(class { #n; constructor(n) { this.#n = n } next() { return ++this.#n } })").new(5)
    assert (counter["next"](), counter["next"]()) == (6, 7)
    assert ctx.eval("(function () { return this.x })")(this={"x": 1}) == 1
    assert ctx.eval("Math")["max"](1, 3) == 3
    assert ctx.eval("Object") == ctx.eval("Object") and ctx.eval("Object")


def test_a_python_function_keeps_its_identity(ctx):
    same, names = ctx.eval("(f, g) => f === g"), Path("a")
    assert same(print, print) and not same(print, len)
    ctx.globals["first"] = names.exists
    assert ctx.eval("(f) => f === first")(names.exists)
    assert ctx.eval("(f) => f")(len) is len


def test_symbols_are_keys(ctx):
    symbol = ctx.eval("Symbol.iterator")
    assert symbol == ctx.eval("Symbol.iterator") and "Symbol.iterator" in repr(symbol)
    assert ctx.eval("({ [Symbol.iterator]: 3 })")[symbol] == 3


def test_a_date_that_python_cannot_hold_stays_an_object(ctx):
    assert ctx.eval("new Date(8e15)")["getTime"]() == 8e15
    assert math.isnan(ctx.eval("new Date(NaN)")["getTime"]())


def test_globals_hold_every_kind_of_declaration(ctx):
    ctx.eval("var a = 1; let b = 2; const c = 3; function f() {}")
    ctx.globals["b"] = 20
    ctx.globals["d"] = 4
    assert ctx.eval("a + b + c + d") == 28
    assert set(ctx.globals) >= {"a", "b", "c", "d", "f"}
    with pytest.raises(glassjs.JSError, match="Assignment to constant"):
        ctx.globals["c"] = 0
    del ctx.globals["d"]
    assert ctx.eval("typeof d") == "undefined"


def test_another_context_gets_a_copy(ctx):
    other = glassjs.Context()
    data = ctx.eval("var data = { list: [1], twice: (n) => 2 * n }; data")
    assert other.eval("(x) => { x.list.push(2); return [x.list instanceof Array, x.twice(4)] }")(data) == [True, 8]
    assert ctx.eval("data.list") == [1]
    with pytest.raises(TypeError, match="to_python"):
        pickle.dumps(data)


@given(st.text(st.sampled_from("aé\n語😀🎉\ud83d\ude00"), max_size=8), st.sampled_from([1, 20_000]))
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
def test_text_crosses_as_utf_16(piece, times):
    text, ctx = piece * times, glassjs.Context()
    data = text.encode("utf-16-le", "surrogatepass")
    assert ctx.eval("([text]) => text.length")([text]) == len(data) // 2
    assert ctx.call("Array.of", text) == [data.decode("utf-16-le", "surrogatepass")]
