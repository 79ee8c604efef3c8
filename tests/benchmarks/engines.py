"""Timing one classic script in each engine, from an empty context to its value. Compiling is included."""

import quickjs

from glassjs import Context
from tests.benchmarks.measuring import check_equal, cpu_time


def in_quickjs(script, repeats=3, then=None):
    """With `then`, the value is that of this second script, which runs once the jobs of the first are done."""

    def run():
        context = quickjs.Context()
        value = context.eval(script)
        while then and context.execute_pending_job():
            pass
        return context.eval(then) if then else value

    return cpu_time(run, repeats)


def seconds_in_glassjs(name, script, expected, repeats=3, translate=True, then=None):
    def run():
        context = Context(translate=translate)
        value = context.eval(script)
        return context.eval(then) if then else value

    timing = cpu_time(run, repeats)
    check_equal(name, timing.result, expected)
    return timing.seconds
