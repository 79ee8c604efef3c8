"""The programs in `programs`, as they are and in modern style, beside quickjs-ng, Js2Py and their Python twins."""

from tests.benchmarks.engines import in_quickjs, seconds_in_glassjs
from tests.benchmarks.measuring import check_equal, cpu_time, duration, geometric_mean, print_table, ratio
from tests.benchmarks.programs import plain
from tests.benchmarks.workloads import SMALL, small_program


def measure(name):
    script = small_program(name)
    peer = in_quickjs(script)
    twin = cpu_time(getattr(plain, name))
    check_equal(f"{name} in Python", str(twin.result), peer.result)
    return {
        "quickjs": peer.seconds,
        "glassjs": seconds_in_glassjs(name, script, peer.result),
        "modern": seconds_in_glassjs(f"modern {name}", small_program(name, "modern"), peer.result),
        "interpreter": seconds_in_glassjs(name, script, peer.result, repeats=1, translate=False),
        "python": twin.seconds,
    }


def seconds_in_js2py(name):
    import js2py

    script = small_program(name)
    timing = cpu_time(lambda: js2py.eval_js(script), repeats=1)
    check_equal(f"{name} in Js2Py", timing.result, in_quickjs(script, repeats=1).result)
    return timing.seconds


def print_ratios(title, times, columns):
    rows = [
        [name, duration(each["quickjs"]), *(ratio(each[above] / each[below]) for above, below in columns.values())]
        for name, each in times.items()
    ]
    means = (geometric_mean(each[above] / each[below] for each in times.values()) for above, below in columns.values())
    print_table(title, ["Program", "quickjs-ng", *columns], [*rows, ["Geometric mean", "", *map(ratio, means)]])


def main():
    times = {name: measure(name) for name in SMALL}
    for name in SMALL:  # last: Python's collector would trace what Js2Py leaves behind, on the others' time
        times[name]["js2py"] = seconds_in_js2py(name)
    engines = {"glassjs": "glassjs", "Interpreter alone": "interpreter", "Js2Py": "js2py", "Plain Python": "python"}
    columns = {title: (engine, "quickjs") for title, engine in engines.items()}
    columns |= {"Js2Py / interpreter": ("js2py", "interpreter"), "Modern / original": ("modern", "glassjs")}
    print_ratios("Small programs: CPU time, with quickjs-ng as 1", times, columns)
