"""Structured cloning, for messages."""

from __future__ import annotations

from glassjs.host.node.binding import Binding
from glassjs.host.web import structured_clone
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.operations import list_from_array_like
from glassjs.runtime.values import Value

api = Binding("clone")
api.include(structured_clone.exports)
api.lazy("CLONE", lambda realm: structured_clone.CLONE)


@api.method("cloneMessage", 3)
def clone_message(fn: NativeFunction, this: Value, message: Value, buffers: JSArray, ports: JSArray) -> Value:
    """On one thread, a port that is transferred can stay the same object."""
    return structured_clone.clone(fn.realm, message, list_from_array_like(buffers), list_from_array_like(ports))
