"""Module records, and linking them (ECMA-262, "Modules"). Finding their sources is the host's job.

A binding is a cell, so an import is live because it is the exporter's very cell.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from glassjs.bytecode.artifact import ImportedName, ProgramArtifact
from glassjs.record import record
from glassjs.runtime.agent import reserve_stack
from glassjs.runtime.barrier import mark_new, write_barrier
from glassjs.runtime.errors import Throw
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import EMPTY, Value
from glassjs.syntax.file_types import is_typescript_file
from glassjs.vm.environment import Cell
from glassjs.vm.frames import NEXT, Frame, Resume
from glassjs.vm.modules.errors import placed_error
from glassjs.vm.modules.namespace import Namespace
from glassjs.vm.scripts import top_level

UNLINKED: Final = "unlinked"
LINKED: Final = "linked"
EVALUATING: Final = "evaluating"
EVALUATING_ASYNC: Final = "evaluating-async"
EVALUATED: Final = "evaluated"

_AMBIGUOUS: Final = Cell(EMPTY)


class Module:
    """A module record. This base class is a synthetic module, with given exports: a JSON file, or a host's module."""

    __slots__ = (
        "realm", "key", "exports", "requested", "status", "is_open", "claims", "_namespace",
        "error", "cycle_root", "index", "lowest_index", "async_order", "pending", "async_parents", "promise",
        "stamp",
    )  # fmt: skip

    has_await = False

    def __init__(self, realm: Realm, key: str, exports: dict[str, Value]) -> None:
        self.realm = realm
        self.key = key
        self.exports = {name: Cell(value) for name, value in exports.items()}
        self.requested: list[Module] = []  # the loader fills this, one for each of the interface's requests
        self.status: str = LINKED
        self.is_open = False  # an *open* module gains exports when it runs, as a CommonJS module does
        self.claims: list[Claim] = []
        self._namespace: Cell | None = None

        # For evaluation.py
        self.error: Throw | None = None
        self.cycle_root = self
        self.index = self.lowest_index = 0  # in the search for cycles
        self.async_order = 0  # not 0 while the module waits for, or runs, a top-level await
        self.pending = 0  # how many dependencies the module waits for
        self.async_parents: list[Module] = []
        self.promise: Promise | None = None
        mark_new(self)

    def execute(self) -> Outcome:
        """Run the body. Evaluates to a promise if the module has a top-level await."""
        return None

    @property
    def namespace(self) -> Cell:
        if self._namespace is None:
            write_barrier(self)
            self._namespace = Cell(Namespace(self))
        return self._namespace

    def find_export(self, name: str, search: Search) -> Cell | None:
        """ResolveExport."""
        if self.is_open and name not in self.exports:
            search.maybe.append((self, name))
        return self.exports.get(name)

    def export_names(self, seen: set[Module]) -> list[str]:
        return list(self.exports)

    def bindings(self) -> tuple[dict[str, Cell], bool]:
        """The bindings of the module's namespace, and whether that set is final."""
        seen: set[Module] = {self}
        cells = {name: self.find_export(name, Search(set(), [])) for name in sorted(self.export_names(seen))}
        found = {name: cell for name, cell in cells.items() if cell is not None and cell is not _AMBIGUOUS}
        return found, not any(module.is_open for module in seen)

    def close(self, exports: dict[str, Value]) -> None:
        """An open module has run, and these are its exports."""
        write_barrier(self)
        self.is_open = False
        for name, value in exports.items():
            cell = self.exports.setdefault(name, Cell(value))
            write_barrier(cell)
            cell.value = value
        claims, self.claims = self.claims, []
        for claim in claims:
            claim.settle(self)


@record
class Search:
    seen: set[tuple[Module, str]]
    maybe: list[tuple[Module, str]]  # open modules that may turn out to have the name


@record
class Claim:
    """An import that only open modules can satisfy. It fails once the last of them has run without doing so."""

    importer: SourceModule
    imported: ImportedName
    cell: Cell
    candidates: dict[Module, str]
    is_optional: bool = False  # it may name a type

    def settle(self, module: Module) -> None:
        export = module.exports.get(self.candidates.pop(module))
        if self.cell.value is EMPTY and export is not None:
            write_barrier(self.cell)
            self.cell.value = export.value
        elif self.cell.value is EMPTY and not self.candidates and not self.is_optional:
            raise self.importer.link_error(self.imported, None)


class SourceModule(Module):
    __slots__ = ("artifact", "interface", "cells", "frame", "has_await")

    def __init__(self, realm: Realm, key: str, artifact: ProgramArtifact) -> None:
        assert artifact.module is not None
        super().__init__(realm, key, {})
        self.artifact = artifact
        self.interface = artifact.module
        self.cells = [Cell(EMPTY) for _ in artifact.functions[0].captures]
        self.exports = {name: self.cells[slot] for name, slot in self.interface.local_exports.items()}
        self.frame: Frame | None = None  # suspended between linking and evaluation
        self.has_await = artifact.functions[0].is_async
        self.status = UNLINKED

    def execute(self) -> Outcome:
        write_barrier(self)
        frame, self.frame = self.frame, None
        assert frame is not None
        return Resume(frame, NEXT, None)

    def find_export(self, name: str, search: Search) -> Cell | None:
        if (self, name) in search.seen:
            return None
        search.seen.add((self, name))
        if name in self.exports:
            return self.exports[name]
        reserve_stack()
        if name in self.interface.indirect_exports:
            return self._find_import(self.interface.indirect_exports[name], search)
        found = None
        for request in self.interface.star_exports if name != "default" else ():
            cell = self.requested[request].find_export(name, search)
            if cell is not None and cell is not found:
                found = cell if found is None else _AMBIGUOUS
        return found

    def export_names(self, seen: set[Module]) -> list[str]:
        names = [*self.exports, *self.interface.indirect_exports]
        for request in self.interface.star_exports:
            module = self.requested[request]
            if module not in seen:
                seen.add(module)
                reserve_stack()
                names += [name for name in module.export_names(seen) if name != "default"]
        return names

    def bind_imports(self, claims: list[Claim]) -> None:
        write_barrier(self)
        types = self._reexported_types()
        for imported in self.interface.indirect_exports.values():
            if (imported.request, imported.name) not in types:
                self._import_cell(imported, claims)
        for slot, imported in self.interface.imports.items():
            if (imported.request, imported.name) not in types:
                self.cells[slot] = self._import_cell(imported, claims)
            elif (search := self._search_open(imported)).maybe:
                claims.append(Claim(self, imported, self.cells[slot], dict(search.maybe), is_optional=True))

    def _reexported_types(self) -> set[tuple[int, str | None]]:
        """TypeScript may pass on a name that is only a type. No module has a binding for it."""
        passed = self.interface.indirect_exports.values() if is_typescript_file(self.artifact.source.name) else ()
        return {(each.request, each.name) for each in passed if self._find_import(each, Search(set(), [])) is None}

    def _search_open(self, imported: ImportedName) -> Search:
        search = Search(set(), [])
        self._find_import(imported, search)
        return search

    def instantiate(self) -> None:
        """Hoist the module's functions, which modules in a cycle with it may call before it runs."""
        function = top_level(self.realm, self.artifact, self.cells)
        frame = function.call(function, None)
        write_barrier(self)
        self.frame, self.status = frame, LINKED

    def link_error(self, imported: ImportedName, cell: Cell | None) -> Throw:
        problem = "does not provide an export named" if cell is None else "contains conflicting star exports for name"
        specifier = self.interface.requests[imported.request].specifier
        message = f"The requested module '{specifier}' {problem} '{imported.name}'"
        if cell is None and is_typescript_file(self.artifact.source.name):
            message += "; if it is a type, write 'import type'"
        return placed_error(self.realm, message, self.artifact.source, imported.offset)

    def _find_import(self, imported: ImportedName, search: Search) -> Cell | None:
        module = self.requested[imported.request]
        return module.namespace if imported.name is None else module.find_export(imported.name, search)

    def _import_cell(self, imported: ImportedName, claims: list[Claim]) -> Cell:
        search = Search(set(), [])
        cell = self._find_import(imported, search)
        if cell is None and search.maybe:
            claims.append(Claim(self, imported, Cell(EMPTY), dict(search.maybe)))
            return claims[-1].cell
        if cell is None or cell is _AMBIGUOUS:
            raise self.link_error(imported, cell)
        return cell


def reachable(root: Module, *statuses: str) -> list[Any]:
    """The modules that the root reaches through modules of those statuses only, dependencies first."""
    ordered: list[Module] = []
    seen: set[Module] = set()

    def visit(modules: Iterable[Module]) -> None:
        for module in modules:
            if module.status in statuses and module not in seen:
                seen.add(module)
                reserve_stack()
                visit(module.requested)
                ordered.append(module)

    visit([root])
    return ordered


def link(root: Module) -> None:
    """Every import is checked first, so a failure leaves all modules as they were."""
    modules: list[SourceModule] = reachable(root, UNLINKED)
    claims: list[Claim] = []
    for module in modules:
        module.bind_imports(claims)
    for claim in claims:
        for candidate in claim.candidates:
            write_barrier(candidate)
            candidate.claims.append(claim)
    for module in modules:
        module.instantiate()
