import asyncio
import collections
import dataclasses
import enum
import functools
import io
import itertools
import json
import subprocess
import sys
import uuid
from decimal import Decimal
from pathlib import PurePosixPath

import numpy as np
import pydantic
import pytest

import glassjs


@pytest.fixture
def ctx():
    return glassjs.Context()


class Size(enum.Enum):
    LARGE = "L"
    PAIR = (1, 2)


@dataclasses.dataclass
class Item:
    sku: object
    parts: list = dataclasses.field(default_factory=list)

    def secret(self):
        return "attribute"


class User(pydantic.BaseModel):
    name: str


class Countdown:
    def __iter__(self):
        return iter((2, 1))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Item(Size.LARGE, [Item(Size.PAIR)]), '{"sku":"L","parts":[{"sku":[1,2],"parts":[]}]}'),
        (Decimal("0.10000000000000000000001"), '"0.10000000000000000000001"'),
        (uuid.UUID(int=1), '"00000000-0000-0000-0000-000000000001"'),
        (PurePosixPath("/a b/é"), '"/a b/é"'),
        ({Size.LARGE: 1, np.int8(3): 2, PurePosixPath("p"): 3}, '{"3":2,"L":1,"p":3}'),
        ([{"k": 1}, {enum.StrEnum("Key", "k").k: 2}], '[{"k":1},{"k":2}]'),
        (
            [range(2), collections.deque("a"), {"k": 1}.values(), iter([None]), Countdown()],
            '[[0,1],["a"],[1],[null],[2,1]]',
        ),
        ([np.int64(7), np.float32(0.5), np.bool_(True), np.str_("a"), np.longdouble(2)], '[7,0.5,true,"a",2]'),
        (np.arange(4).reshape(2, 2).T, "[[0,2],[1,3]]"),
        (np.array([(1, 0.5)], dtype=[("n", "i4"), ("x", "f8")]), '[{"n":1,"x":0.5}]'),
        (np.array(["2024-01-02T03:04", "NaT"], "datetime64[ns]"), '["2024-01-02T03:04:00.000Z",null]'),
    ],
)
def test_what_javascript_gets(ctx, value, text):
    assert ctx.call("JSON.stringify", value) == text


def test_a_dataclass_gives_its_fields_and_keeps_its_cycles(ctx):
    item = Item("a")
    item.parts.append(item)
    item.extra = 1
    assert ctx.eval("(x) => [x.parts[0] === x, x.secret, x.extra, x.__class__]")(item) == [True, None, None, None]


def test_numpy_is_not_imported():
    code = "import glassjs, sys; glassjs.Context().call('String', range(2)); assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("value", [User(name="a"), io.StringIO("line"), np.array([1j]), np.timedelta64(1, "ns")])
def test_what_would_be_garbled_by_iterating_is_refused(ctx, value):
    with pytest.raises(TypeError, match="no JavaScript form"):
        ctx.call("String", value)


def test_a_refusal_gives_the_path(ctx):
    with pytest.raises(TypeError, match=r"object has no JavaScript form, at arguments\[1\]\['cart'\]\[1\]\.sku\. "):
        ctx.call("String", 0, {"cart": [0, Item(object())]})
    with pytest.raises(TypeError, match=r"not NoneType, at data\[0\]"):
        ctx.globals["data"] = [{None: 1}]


def test_the_hook_converts_the_rest():
    ctx = glassjs.Context(convert=lambda value: value.model_dump())
    ctx.globals["load"] = lambda: User(name="b")
    assert ctx.eval("[users[0].name, load().name, c]", variables={"users": [User(name="a")], "c": Countdown()}) == [
        "a",
        "b",
        [2, 1],
    ]
    with pytest.raises(TypeError, match=r"complex has no JavaScript form, at z\[0\]") as caught:
        ctx.globals["z"] = [1j]
    assert isinstance(caught.value.__cause__, AttributeError)
    with pytest.raises(ValueError, match="nested more than"):
        glassjs.Context(convert=lambda value: object()).call("String", object())


def test_an_endless_iterable_is_stopped(ctx):
    with pytest.raises(ValueError, match="More than"):
        ctx.call("String", range(10**12))
    with pytest.raises(glassjs.LimitError):
        glassjs.Context(timeout=0.05).call("String", itertools.count())


@pytest.mark.parametrize(
    "source",
    [
        "(function* () { yield 1; yield 2 })()",
        "new Map([['a', 1], ['b', 2]]).values()",
        "[0, 1].values().map((n) => n + 1)",
        "(function () { return arguments })(1, 2)",
        "({ *[Symbol.iterator]() { yield* [1, 2] } })",
        "new (class { n = 2; *[Symbol.iterator]() { yield* [1, this.n] } })",
        "(async function* () { yield 1; await new Promise((go) => setTimeout(go)); yield 2 })()",
    ],
)
def test_python_iterates_what_javascript_does(ctx, source):
    assert ctx.eval(source)
    assert list(ctx.eval(source)) == [1, 2]


def test_an_iterator_is_lazy_and_keeps_its_methods(ctx):
    holder = ctx.eval("({ numbers: (function* () { for (let n = 0; ; n++) yield n })() })")
    numbers = holder.to_python()["numbers"]
    assert (next(numbers), numbers["next"]()["value"], numbers != [], 3 in numbers) == (0, 1, True, True)
    assert [*itertools.islice(numbers, 2)] == [4, 5]
    assert dict(ctx.eval("({ n: 1, *[Symbol.iterator]() {} })")) == {"n": 1}
    assert dict(ctx.eval("new Map([[1, 2]]).entries()")) == {1: 2}


def test_async_for(ctx):
    async def gather():
        return [n async for n in ctx.eval("(async function* () { yield 1; yield 2 })()")]

    assert asyncio.run(gather()) == [1, 2]


@pytest.mark.parametrize(
    "source", ["new Error()", "/a/", "new (class { f() {} })", "new WeakMap()", "new Date(NaN)", "Math"]
)
def test_an_object_with_no_keys_is_true_unless_it_is_plain(ctx, source):
    assert ctx.eval(source)
    assert not ctx.eval("({})")


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (
            "Object.assign(new TypeError('no', { cause: 1 }), { code: 2 })",
            {"name": "TypeError", "message": "no", "cause": 1, "code": 2},
        ),
        ("[new (class { #n = 5; toJSON() { return this.#n } })]", [5]),
        ("/a+/gi", {"source": "a+", "flags": "gi"}),
        ("[Object('ab'), Object(1), , 4 / 2, 0.5]", ["ab", 1, None, 2, 0.5]),
        ("'a,b'.matchAll(/\\w/g)", [["a"], ["b"]]),
        ("({ b: '\\u{1f600}', 1: null, '\\u{1f600}': 1n })", {"1": None, "b": "😀", "😀": 1}),
    ],
)
def test_plain_forms_lose_nothing(ctx, source, plain):
    assert repr(ctx.eval(source).to_python()) == repr(plain)


def test_what_has_no_plain_form_stays_a_view(ctx):
    table = ctx.eval("new WeakMap()")
    assert table.to_python() == table != {}


@pytest.mark.parametrize(
    ("kind", "dtype"),
    [("Float64", "f8"), ("Float32", "f4"), ("Float16", "f2"), ("Int16", "i2"), ("Uint8Clamped", "u1")],
)
def test_numpy_gets_the_element_type(ctx, kind, dtype):
    array = np.asarray(ctx.eval(f"new {kind}Array([0, 1, 2]).subarray(1)"))
    assert (array.dtype, array.tolist()) == (np.dtype(dtype), [1, 2])
    assert np.asarray(ctx.eval("[[1], [2]]"), float).shape == (2, 1)
    assert np.asarray(ctx.eval(f"[new {kind}Array(1)]")).dtype == dtype


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda n: -n, [-5, -6]),
        (lambda n, index: index, [0, 1]),
        (lambda *all_: len(all_), [3, 3]),
        (lambda: 0, [0, 0]),
        ({5: "a"}.get, ["a", 1]),
        (functools.partial(lambda a, n: a + n, 1), [6, 7]),
        (functools.cache(lambda n: n), [5, 6]),
        (json.JSONEncoder().encode, ["5", "6"]),
        (abs, [5, 6]),
        (str, ["5", "6"]),
    ],
)
def test_a_function_gets_only_the_arguments_that_it_takes(ctx, function, expected):
    assert ctx.eval("(f) => [5, 6].map(f)")(function) == expected
