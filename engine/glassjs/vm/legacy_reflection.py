"""`f.caller` and `f.arguments` of a sloppy function: V8's two views of its latest call that is still running."""

from __future__ import annotations

from itertools import dropwhile, islice

from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.properties import NO_ATTRIBUTES, Accessor
from glassjs.runtime.stack import call_sites
from glassjs.runtime.values import NULL, Value
from glassjs.vm.arguments import SloppyArguments
from glassjs.vm.closures import Closure
from glassjs.vm.frames import interpreted_arguments
from glassjs.vm.hotness import keep_interpreted


def accessor(function: Closure, name: str) -> Accessor:
    return Accessor(
        NativeFunction(function.realm, _caller if name == "caller" else _arguments, name), None, NO_ATTRIBUTES
    )


def _caller(fn: NativeFunction, this: Value, *_: Value) -> Value:
    """Only another ordinary sloppy function is revealed."""
    sites = dropwhile(lambda site: site.function is not this, call_sites(fn.realm.agent))
    for site in islice(sites, 1, None):
        info = site.function.loaded.info
        if info.kind != "eval" and not site.is_builtin:
            return NULL if info.strict or info.is_async or info.is_generator or info.parent < 0 else site.function
    return NULL


def _arguments(fn: NativeFunction, this: Value, *_: Value) -> Value:
    """A copy. Only the interpreter keeps a call's arguments exactly, so from now on the function is not compiled."""
    agent = fn.realm.agent
    arguments = interpreted_arguments(agent.frame, this) if agent.jit is None else agent.jit.arguments_of(this)
    if arguments is None:
        return NULL
    keep_interpreted(this.loaded)
    return SloppyArguments(this, arguments)
