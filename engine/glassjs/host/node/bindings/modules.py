"""The modules and web classes that are written in Python, each imported when it is first asked for."""

from __future__ import annotations

from importlib import import_module

from glassjs.host.node.binding import Binding

api = Binding("modules")


def _link(name: str, module: str, intrinsic: str) -> None:
    api.lazy(name, lambda realm: getattr(import_module(f"glassjs.host.{module}"), intrinsic).of(realm))


_link("assert", "node.assertions.api", "api")
_link("strictAssert", "node.assertions.api", "strict")
_link("console", "node.console", "api")
_link("module", "node.loading.commonjs", "module_class")
_link("path", "node.path", "native")
_link("posixPath", "node.path", "posix")
_link("win32Path", "node.path", "win32")
_link("performance", "web.performance", "performance")
_link("DOMException", "web.dom_exception", "constructor")
