"""A JavaScript engine you can see through. docs/embedding.md describes the names that are here."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glassjs.bundle.opened import Bundle, load
    from glassjs.bundle.saving import save
    from glassjs.bytecode.artifact import ProgramArtifact
    from glassjs.embedding.collection_views import JSMap, JSSet
    from glassjs.embedding.compiling import compile
    from glassjs.embedding.context import Context
    from glassjs.embedding.copying import undefined
    from glassjs.embedding.errors import JSError
    from glassjs.embedding.iterable_views import JSAsyncIterable, JSIterable, JSIterator
    from glassjs.embedding.plain import to_python
    from glassjs.embedding.views import JSArray, JSFunction, JSObject, JSPromise, JSSymbol
    from glassjs.host.limits.supervisor import LimitError

__version__ = "0.1.0"

__all__ = [
    "Bundle", "Context", "JSArray", "JSAsyncIterable", "JSError", "JSFunction", "JSIterable", "JSIterator", "JSMap",
    "JSObject", "JSPromise", "JSSet", "JSSymbol", "LimitError", "ProgramArtifact", "compile", "load", "save",
    "to_python", "undefined",
]  # fmt: skip

# The module of each export, imported on first use so that the command line does not wait for it.
_HOMES = {
    "Context": "embedding.context",
    "JSError": "embedding.errors",
    "LimitError": "host.limits.supervisor",
    "ProgramArtifact": "bytecode.artifact",
    "compile": "embedding.compiling",
    "to_python": "embedding.plain",
    "undefined": "embedding.copying",
    "save": "bundle.saving",
    **dict.fromkeys(("JSAsyncIterable", "JSIterable", "JSIterator"), "embedding.iterable_views"),
    **dict.fromkeys(("JSArray", "JSFunction", "JSObject", "JSPromise", "JSSymbol"), "embedding.views"),
    **dict.fromkeys(("Bundle", "load"), "bundle.opened"),
    **dict.fromkeys(("JSMap", "JSSet"), "embedding.collection_views"),
}

if not TYPE_CHECKING:  # so that a type checker still finds a misspelt name

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'glassjs' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"glassjs.{_HOMES[name]}"), name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})
