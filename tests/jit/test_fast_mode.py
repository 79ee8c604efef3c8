"""Objects in fast mode behave as dicts do, to the program, the host and the debugger."""

import ast
import gc
import json
import weakref

import pytest

import glassjs
from glassjs.debug.inspect.state_changes import Baseline
from glassjs.runtime.layouts import BEFORE, GETTER, VALUE, FastObject, attribute_name
from glassjs.runtime.undo_log import undo_log
from tests.jit.engines import Engine, same_in_both_tiers
from tests.vm.engine_source import trees

POINTS = """
  function Point(x, y) { this.x = x; this.y = y; }
  Point.prototype.sum = function () { return this.x + this.y; };
  function pair(x) { return { x, y: 2 }; }
  function sum(point) { return point.sum(); }
  for (var i = 0; i < 50; i++) { var point = new Point(i, 1), literal = pair(i); sum(point); }
"""


@pytest.fixture
def engine():
    engine = Engine(10)
    engine.eval(POINTS)
    assert engine.eval("point").is_fast and engine.eval("literal").is_fast
    return engine


def names_of_the_engine(engine):
    """Every attribute that the engine's source mentions or that one of its values has."""
    names = {node.attr for tree in trees().values() for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    classes = [type(engine.eval("point")), type, str, int, float]
    classes += [each for each in gc.get_objects() if type(each) is type and "glassjs." in str(each.__module__)]
    return {name for cls in classes for name in dir(cls) if not issubclass(cls, FastObject)} | names


def test_hot_code_reads_attributes_and_no_dict(engine):
    engine.eval("function area(point) { return point.x * point.y; } Array(50).fill(point).map(area);")
    source = engine.jit_versions("area")[-1].source
    assert ".js_value_x" in source and ".props" not in source


def test_fields_getters_and_iterator_results_keep_an_object_fast(engine):
    engine.eval("""
      class Range {
        from = 0;
        to;
        constructor(to) { this.to = to; }
        get isOver() { return this.from >= this.to; }
        next() { return { done: this.isOver, value: this.from++ }; }
      }
      var total = 0;
      for (var i = 0; i < 30; i++) new Range(3).next();
      for (const value of { [Symbol.iterator]: () => new Range(100) }) total += value;
    """)
    assert engine.eval("total") == 4950
    assert engine.eval("new Range(1)").is_fast and engine.eval("new Range(1).next()").is_fast


def test_no_attribute_of_the_engine_looks_like_a_property(engine):
    assert not [name for name in names_of_the_engine(engine) if name.startswith((VALUE, BEFORE, GETTER))]


def test_each_key_has_an_attribute_of_its_own():
    keys = ["", "a", "$", "024", "24", "ª", "\ud800", "\ud83d\ude00", "a b", "a.b", "a=1;b", "\0", "__class__"]
    names = [attribute_name(VALUE, key) for key in keys]
    assert len(set(names)) == len(keys) and all(name.isascii() and name.isidentifier() for name in names)


def test_no_name_reaches_or_shadows_an_attribute_of_the_engine(engine):
    sample = engine.eval("point")
    names = {*dir(sample), *dir(type(sample)), *dir(type), *dir(sample.layout), *dir(sample.shape)}
    kinds, seen = [FastObject.__base__.__base__], set()
    for kind in kinds:
        kinds += [each for each in kind.__subclasses__() if not issubclass(each, FastObject)]
        seen.update(vars(kind))
    names = sorted((names | seen) - set(engine.eval("Object.getOwnPropertyNames(Object.prototype)").items))
    assert {"props", "shape", "call", "slot0", "__class__", "js_value_x"} <= set(names)
    engine = Engine(2)
    for start in range(0, len(names), 30):
        group = names[start : start + 30]
        listed = ", ".join(f"o.{name}" for name in group)
        result = engine.eval(f"""(() => {{
          function Own() {{ {"".join(f"this.{name} = '{name}'; " for name in group)} }}
          function Heir() {{}}
          function Lacking() {{}}
          Object.assign(Heir.prototype, new Own());
          const literal = () => ({{ {", ".join(f"{name}: '{name}'" for name in group)} }});
          const read = (o) => [{listed}];
          for (var i = 0; i < 8; i++) {{
            globalThis.made = [new Own(), new Heir(), literal(), new Lacking()];
            var values = made.map(read);
          }}
          return JSON.stringify(values);
        }})()""")
        assert all(each.is_fast for each in engine.eval("made").items)
        assert json.loads(result) == [group, group, group, [None] * len(group)]
        assert json.loads(engine.eval("JSON.stringify(Object.keys(made[0]))")) == group


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("Point.prototype.sum = () => 'new'", 'new,{"x":1,"y":2}'),
        ("Object.defineProperty(Point.prototype, 'x', { get: () => 7, set() {} })", '9,{"y":2}'),
        ("Object.defineProperty(Object.prototype, 'y', { value: 5 })", '6,{"x":1}'),
        ("Object.setPrototypeOf(Point.prototype, { set y(v) { this.z = v; } })", 'NaN,{"x":1,"z":2}'),
        ("Point.prototype = { sum() { return 'other'; } }", 'other,{"x":1,"y":2}'),
        ("point.sum = () => 'own'", '3,{"x":1,"y":2}'),
    ],
)
def test_hot_code_notices_a_change_of_the_prototypes(change, expected):
    script = f"{POINTS}; {change}; var result = [sum(new Point(1, 2)), JSON.stringify(new Point(1, 2))].join();"
    assert same_in_both_tiers(script) == expected


def test_keys_keep_their_order_however_many_there_are():
    stores = "".join(f"if (count > {index}) this.k{index} = {index}; " for index in range(70))
    script = f"""
      function Wide(count) {{ if (count === 5) this.k1 = 1; {stores} }}
      var result = [1, 2, 3, 3, 5, 9, 17, 33, 64, 65, 70].map((count) => Object.values(new Wide(count))).join(";");
    """
    rows = [[1, 0, 2, 3, 4] if count == 5 else range(count) for count in (1, 2, 3, 3, 5, 9, 17, 33, 64, 65, 70)]
    assert Engine(2).eval(f"{script}; result") == ";".join(",".join(map(str, row)) for row in rows)


def test_a_site_whose_objects_are_used_as_maps_goes_back_to_dicts(engine):
    engine.eval("for (var i = 0; i < 100; i++) Object.keys(new Point(1, 2)), Object.keys(pair(1));")
    assert not engine.eval("new Point(1, 2)").is_fast and not engine.eval("pair(1)").is_fast
    assert engine.eval("sum(point) + sum(new Point(1, 2)) + literal.x") == 102


def test_reading_a_property_before_it_is_added_keeps_an_object_fast(engine):
    engine.eval("function Lazy() { this.a = 1; this.was = this.list; this.list = []; } Lazy.prototype.list = 7;")
    assert engine.eval("Array.from({ length: 20 }, () => new Lazy().was).join('')") == "7" * 20
    assert engine.eval("new Lazy()").is_fast
    assert engine.eval("Array.from({ length: 200 }, () => new Lazy().was).join('')") == "7" * 200


def test_an_update_of_an_inherited_value_makes_an_own_property():
    script = """
      function Counter(n) { if (n) this.n = n; }
      function Other() {}
      Counter.prototype.n = Other.prototype.n = 5;
      function bump(counter) { counter.n += 1; return counter.n; }
      for (var i = 0; i < 100; i++) bump(new Counter(1));
      var other = new Other(), result = [other.n, bump(other), bump(new Counter(0)), new Other().n].join();"""
    assert same_in_both_tiers(script) == "5,6,6,5"


def test_an_undo_puts_back_objects_that_were_fast_and_their_methods(engine):
    log = undo_log(engine.agent)
    epoch = log.begin()
    engine.eval("point.x = 0; literal.z = 1; Point.prototype.sum = () => 0; for (i = 0; i < 50; i++) sum(new Point());")
    log.undo(epoch)
    log.end(epoch)
    assert engine.eval("point").is_fast
    assert engine.eval("[sum(point), sum(new Point(1, 2)), Object.keys(literal)].join()") == "50,3,x,y"


@pytest.mark.parametrize(
    ("text", "has_changed"),
    [("Object.keys(point) + sum(point) + pair(1).x + new Point(1, 2).x", False), ("point.x++", True)],
)
def test_the_side_effect_check_sees_writes_and_no_change_of_mode(engine, text, has_changed):
    action = engine.eval(f"globalThis.action = () => {text}")
    engine.eval("sum(point), Object.keys({}) + ''")  # build what is lazy: no supervisor reports it here
    engine.agent.jit_threshold = None  # as a debugger does
    baseline = Baseline(engine.agent)
    with engine.agent:
        action.call(action, None)
    assert baseline.has_changed() is has_changed


def test_the_host_sees_plain_objects():
    context = glassjs.Context()
    context.eval(POINTS)
    assert context.eval("literal").to_python() == {"x": 49, "y": 2}
    assert context.eval("structuredClone(pair(1))").to_python() == {"x": 1, "y": 2}
    context.eval("point")["x"] = 5
    assert context.eval("sum(point)") == 6


def test_type_feedback_keeps_no_prototype_alive():
    engine = Engine(25)
    engine.eval("function read(o) { return o.x; } function Gone() { this.x = 1; }")
    engine.eval("for (var i = 0; i < 20; i++) read(new Gone());")
    proto = weakref.ref(engine.eval("Gone.prototype"))
    engine.eval("Gone.prototype = {}")
    gc.collect()
    assert proto() is None
