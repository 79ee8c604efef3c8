"""Running a bundle in a `Context`. The bundle's modules can import one another, and nothing else is granted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.bundle.finder import BundleFinder
from glassjs.bundle.opened import Bundle
from glassjs.host.loader import ModuleLoader
from glassjs.host.node.loading.commonjs import registry_of
from glassjs.host.node.loading.es_modules import NodeLoader
from glassjs.runtime.values import Value
from glassjs.text import to_units
from glassjs.vm.modules.records import Module

if TYPE_CHECKING:
    from glassjs.embedding.host import SandboxHost


def mount(host: SandboxHost, loader: ModuleLoader, bundle: Bundle) -> None:
    """Make the bundle's modules take precedence over the context's other modules. They will be evaluated afresh."""
    if not (isinstance(host.finder, BundleFinder) and host.finder.bundle is bundle):
        host.finder = BundleFinder(bundle, host.finder)
        _BundleLoader(loader, host.finder)
    for key in [key for key in loader.modules if key[0] in bundle.units]:
        del loader.modules[key]
    for path in bundle.units:
        registry_of(loader.realm).cache.delete(to_units(path))


class _BundleLoader(NodeLoader):
    __slots__ = ("outer", "finder")

    unwalked = ("finder",)

    def __init__(self, outer: ModuleLoader, finder: BundleFinder) -> None:
        super().__init__(outer.realm)
        self.modules, self.metas = outer.modules, outer.metas
        self.outer = outer
        self.finder = finder

    def resolve(self, specifier: str, referrer: str) -> str:
        is_stored = self.finder.stored(specifier, referrer, "import") is not None
        return super().resolve(specifier, referrer) if is_stored else self.outer.resolve(specifier, referrer)

    def fetch(self, key: str, is_json: bool) -> Module:
        is_stored = key.partition("\0")[0] in self.finder.bundle.units
        return super().fetch(key, is_json) if is_stored else self.outer.fetch(key, is_json)

    def meta_properties(self, name: str) -> dict[str, Value]:
        return super().meta_properties(name) if name in self.finder.bundle.units else self.outer.meta_properties(name)
