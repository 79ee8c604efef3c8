"""What GeneratorFunction, AsyncFunction and AsyncGeneratorFunction have in common."""

from __future__ import annotations

from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import CONFIGURABLE
from glassjs.runtime.values import Value


def declare_function_kind(name: str, keywords: str, instances: Intrinsic | None = None) -> None:
    """`instances` is the prototype of the generators that such functions make."""
    prototype = Intrinsic(f"{name}.prototype", "Function.prototype")
    constructor = Constructor(name, 1, "Function", prototype)
    prototype.link("constructor", name, CONFIGURABLE)
    prototype.tag(name)
    if instances is not None:
        prototype.link("prototype", instances.name, CONFIGURABLE)
        instances.link("constructor", prototype.name, CONFIGURABLE)

    @constructor.construct
    def construct(fn: NativeFunction, new_target: JSObject, *arguments: Value) -> Value:
        from glassjs.vm.scripts import dynamic_function

        return dynamic_function(fn, new_target, arguments, keywords)

    constructor.call(lambda fn, this, *arguments: construct(fn, fn, *arguments))
