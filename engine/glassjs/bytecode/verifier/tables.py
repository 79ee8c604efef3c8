"""Verifies the tables around the code: the function table, a module's interface, exception handlers and debugInfo."""

from __future__ import annotations

from typing import Final

from glassjs.bytecode.artifact import CATCH, FINALLY, REJECT, FunctionCode, ProgramArtifact
from glassjs.bytecode.verifier.errors import Flaw, require
from glassjs.bytecode.verifier.kinds import VALUE, storable
from glassjs.syntax.goal import Goal

FUNCTION_KINDS: Final = frozenset(("function", "arrow", "method", "get", "set", "constructor", "fields", "static"))
VAR_SCOPE_KINDS: Final = frozenset(("global", "module", "function", "parameters", "static block", "strict eval"))
SCOPE_KINDS: Final = VAR_SCOPE_KINDS | {"eval", "block", "switch", "catch", "with", "class", "object", "name"}
VARIABLE_KINDS: Final = frozenset((
    "var", "let", "const", "class", "function", "using", "await using", "import",
    "parameter", "catch", "arguments", "hidden", "self",
))  # fmt: skip


def check_function(artifact: ProgramArtifact, index: int) -> None:
    info, size = artifact.functions[index], len(artifact.source.text)
    require(info.index == index, "it is out of order in the function table")
    if index:
        require(0 <= info.parent < index, "its parent does not come before it")
        require(info.kind in FUNCTION_KINDS, "it is of no known kind")
    else:
        require(info.parent == -1 and info.kind == artifact.goal.value, "it is not the top level of this program")
        require(not info.is_generator, "the top level cannot be a generator")
        require(artifact.goal is Goal.MODULE or not info.captures, "only a module's top level is given cells")
        require(artifact.goal is not Goal.MODULE or info.strict, "a module must be strict")
    if info.kind == "constructor":
        require(not (info.is_async or info.is_generator), "a constructor cannot be suspended")
    else:
        require(not info.is_derived, "only a constructor can be derived")
    require(info.length >= 0, "its length is negative")
    require(0 <= info.text[0] <= info.start <= info.end <= info.text[1] <= size, "it lies outside the source")


def check_module(artifact: ProgramArtifact) -> None:
    module, captures = artifact.module, artifact.functions[0].captures
    require((module is not None) == (artifact.goal is Goal.MODULE), "a module, and nothing else, has an interface")
    if module is None:
        return
    require(all(storable(name) == VALUE for name in captures), "a module cannot share a hidden variable")
    slots = [*module.imports, *module.local_exports.values()]
    require(all(0 <= slot < len(captures) for slot in slots), "an import or export has no slot")
    names = [*module.imports.values(), *module.indirect_exports.values()]
    requests = [*(name.request for name in names), *module.star_exports]
    require(all(0 <= request < len(module.requests) for request in requests), "an import comes from no module")
    offsets = [name.offset for name in names] + [request.offset for request in module.requests]
    require(all(0 <= offset <= len(artifact.source.text) for offset in offsets), "an import lies outside the source")


def check_code_tables(code: FunctionCode, pcs: set[int]) -> None:
    captures = code.info.captures
    require(tuple(code.slots[: len(captures)]) == captures, "its slots do not start with its captures")
    previous = 0
    for handler in code.handlers:
        require(pcs.issuperset((handler.start, handler.end, handler.target)), "a handler is not at an instruction")
        require(previous <= handler.start < handler.end, "its handlers overlap")
        require(handler.end <= handler.target, "a handler does not come after the code that it protects")
        require(0 <= handler.register < code.register_count, "a handler has no register")
        require(handler.kind in (CATCH, FINALLY, REJECT), "a handler is of no known kind")
        previous = handler.end
    for start, end in code.strict_ranges:
        require(start < end and start in pcs and (end in pcs or end == len(code.bytecode)), "a strict range is amiss")


def check_debug_info(code: FunctionCode, pcs: set[int], source_size: int) -> None:
    debug, first, last, size = code.debug, code.info.start, code.info.end, len(code.bytecode)
    require(debug.positions.keys() == pcs >= debug.operand_texts.keys(), "its debugInfo is for other instructions")
    for pc, position in debug.positions.items():
        statement = position.statement
        if not (first <= position.start <= position.end <= last and first <= position.point <= last):
            raise Flaw("its span lies outside the function's source", pc)
        if statement is not None and not first <= statement[0] <= statement[1] <= last:
            raise Flaw("its statement lies outside the function's source", pc)
    variables = [*debug.captures]
    for index, scope in enumerate(debug.scopes):
        is_placed = -1 <= scope.parent < index and 0 <= scope.start_pc <= scope.end_pc <= size
        require(is_placed and scope.kind in SCOPE_KINDS, "a scope in its debugInfo is amiss")
        variables += scope.variables
    counts = code.register_count, len(code.slots)
    for variable in variables:
        is_placed = 0 <= variable.index < counts[variable.in_slot] and -1 <= variable.declared_at <= source_size
        if not (is_placed and variable.name and variable.kind in VARIABLE_KINDS):
            raise Flaw("a variable in its debugInfo is amiss")
