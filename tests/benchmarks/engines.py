"""Timing one classic script in each engine, from an empty context to its value. Compiling is included."""

import quickjs

from glassjs import Context
from tests.benchmarks.measuring import check_equal, cpu_time


def in_quickjs(script, repeats=3):
    return cpu_time(lambda: quickjs.Context().eval(script), repeats)


def seconds_in_glassjs(name, script, expected, repeats=3, translate=True):
    timing = cpu_time(lambda: Context(translate=translate).eval(script), repeats)
    check_equal(name, timing.result, expected)
    return timing.seconds
