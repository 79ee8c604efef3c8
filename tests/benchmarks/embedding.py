"""The Python API beside quickjs-ng's and Js2Py's, and what limits cost."""

import gc
import itertools
import json
import sys
import warnings

import glassjs
from glassjs.host.limits import memory_gauge
from tests.benchmarks.measuring import ROOT, check_equal, cpu_time, duration, geometric_mean, print_table, ratio
from tests.embedding.capped import capped, resident_bytes
from tests.embedding.runaways import GROWING

LIMITS = {"timeout": 600, "memory_limit": 256_000_000, "instruction_limit": 10**12}
MEMORY = 64_000_000
CALLS = 5000
SERIAL = itertools.count()
CALLER = "(function (count) { var sum = 0; for (var i = 0; i < count; i++) sum = add(sum, 1); return sum })"
ADDER = "(function (a, b) { return a + b })"
DATA = {
    "Records": lambda n: {"id": n, "name": f"user {n}", "score": n / 7, "tags": ["a", "bc"], "home": {"zip": None}},
    "Numbers": lambda n: n / 7,
    "Pairs": lambda n: [n, n + 1],
    "Accents": lambda n: {"id": n, "text": f"café numéro {n}"},
    "Emoji": lambda n: {"id": n, "text": f"message {n} 😀"},
}


def add(left, right):
    return left + right


def glassjs_context(**limits):
    context = glassjs.Context(**limits)
    return context.eval, context.globals.__setitem__


def quickjs_context():
    import quickjs

    context = quickjs.Context()
    return context.eval, context.add_callable


def js2py_context():
    with warnings.catch_warnings(action="ignore"):
        import js2py

    context = js2py.EvalJs()
    return context.eval, lambda name, function: setattr(context, name, function)


ENGINES = glassjs_context, lambda: glassjs_context(**LIMITS), quickjs_context, js2py_context


def creation(new_context, source=lambda: "1 + 1"):
    count = 10 if new_context is js2py_context else 300
    seconds, results = cpu_time(lambda: {new_context()[0](source()) for _ in range(count)})
    check_equal("1 + 1", results, {2})
    return seconds / count


def creation_with_new_source(new_context):
    return creation(new_context, lambda: f"1 + 1 // {next(SERIAL)}")


def call_into_javascript(new_context):
    function = new_context()[0](ADDER)
    seconds, total = cpu_time(lambda: sum(function(index, 1) - index for index in range(CALLS)))
    check_equal("calls into JavaScript", total, CALLS)
    return seconds / CALLS


def call_into_python(new_context):
    evaluate, define = new_context()
    define("add", add)
    caller = evaluate(CALLER)
    seconds, total = cpu_time(lambda: caller(CALLS))
    check_equal("calls into Python", total, CALLS)
    return seconds / CALLS


def crossing_rows():
    works = {
        "New context and `1 + 1`": creation,
        "The same, with a source not seen before": creation_with_new_source,
        "Call into JavaScript": call_into_javascript,
        "Call into Python": call_into_python,
    }
    for name, work in works.items():
        ours, limited, quickjs, js2py = map(work, ENGINES)
        yield name, *map(duration, (ours, limited, quickjs, js2py)), ratio(ours / quickjs), ratio(ours / js2py)


def conversion_rows():
    for name, make in DATA.items():
        sample = len(json.dumps([*map(make, range(10**5, 10**5 + 1000))])) / 1000
        for megabytes in 5, 50:
            text = json.dumps([*map(make, range(int(megabytes * 1e6 / sample)))])
            yield f"{name}, {len(text) / 1e6:.0f} MB", *conversion_costs(text)


def conversion_costs(text):
    context = glassjs.Context()
    context.eval("function get() { return data }")

    def cost(work):
        gc.collect()
        return cpu_time(work, 1)

    loading, data = cost(lambda: json.loads(text))
    costs = [cost(lambda: context.globals.update(data=data)).seconds]
    for work in context.globals["data"].to_python, lambda: context.call("get"):
        seconds, copy = cost(work)
        check_equal("converted data", copy == data, True)
        costs.append(seconds)
        del copy
    return duration(loading), *(ratio(seconds / loading) for seconds in costs)


def limit_rows():
    costs = []
    for path in sorted((ROOT / "tests" / "benchmarks" / "programs").glob("*.js")):
        source, free, limited = path.read_text(), [], []
        for _ in range(3):  # in turns, so that a change of load hits both
            free.append(cpu_time(lambda source=source: run(source, {}), 1))
            limited.append(cpu_time(lambda source=source: run(source, LIMITS), 1))
        check_equal(path.name, limited[0].result, free[0].result)
        costs.append(min(limited).seconds / min(free).seconds)
        yield path.stem, duration(min(free).seconds), duration(min(limited).seconds), ratio(costs[-1])
    yield "geometric mean", "", "", ratio(geometric_mean(costs))


def run(source, limits):
    printed = []
    result = glassjs.Context(**limits, console=lambda stream, text: printed.append(text)).eval(source)
    return repr(result), printed


def blocks_after(count):
    for _ in range(count):
        context = glassjs.Context(**LIMITS)
        context.globals["add"] = add
        check_equal("a dropped context", context.eval("[1, 2].map((n) => add(n, 1))[1]"), 3)
    del context
    gc.collect()
    return sys.getallocatedblocks()


def growth_at_the_limit(name):
    """In a child process: by how much that has grown when the program is stopped, and at its peak."""
    context = glassjs.Context(memory_limit=MEMORY)
    before, sizes = resident_bytes(), []
    measure = memory_gauge.heap_size

    def measure_and_note(*arguments):
        sizes.append(resident_bytes() - before)
        return measure(*arguments)

    memory_gauge.heap_size = measure_and_note
    try:
        context.eval(GROWING[name])
    except glassjs.LimitError:
        return sizes[-1]
    raise SystemExit(f"{name}: the limit did not stop it")


def memory_rows():
    for name in "objects", "numbers", "closures", "Map", "strings", "typed arrays":
        stopped_at, _, peak = capped(growth_at_the_limit, name)
        yield name, ratio(stopped_at / MEMORY), ratio(peak / MEMORY)


def main():
    if sys.platform == "linux":  # first, while the process has no freed memory to reuse
        print_table("Growth of the process under a memory limit", ("Growth in", "when stopped", "peak"), memory_rows())
    header = "Work", "glassjs", "with limits", "quickjs-ng", "Js2Py", "against quickjs-ng", "against Js2Py"
    print_table("Embedding", header, crossing_rows())
    header = "Data", "json.loads", "into JavaScript", "to_python()", "call()"
    print_table("Converting data, against json.loads", header, conversion_rows())
    print_table("With all three limits on", ("Program", "no limits", "limits", "ratio"), limit_rows())
    early, late = blocks_after(100), blocks_after(1000)
    header = "Contexts made and dropped", "Python's memory blocks in use", "ratio"
    print_table("Memory", header, [(100, f"{early:,}", ""), ("1,000 more", f"{late:,}", ratio(late / early))])
