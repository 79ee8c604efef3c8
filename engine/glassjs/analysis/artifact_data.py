"""A compiled program as plain lists and dicts, ready for `json.dumps`."""

from __future__ import annotations

from collections.abc import Iterable
from math import copysign, isfinite
from typing import Any

from glassjs.bytecode.artifact import FunctionCode, ProgramArtifact
from glassjs.bytecode.constants import Constant, Tagged
from glassjs.bytecode.debug_info import ScopeInfo
from glassjs.bytecode.disassembler import show_constant
from glassjs.text import from_units


def artifact_data(artifact: ProgramArtifact, indices: Iterable[int] | None = None) -> dict[str, Any]:
    """The functions' code and pools, end to end. A pc counts from its function's `entry`, and a constant's index from
    its `firstConstant`. `debugInfo` has an item for each function, in the same order."""
    data: dict[str, Any] = {"source": artifact.source.name, "goal": artifact.goal.value}
    data.update(bytecode=[], constantPool=[], functions=[], debugInfo=[])
    for code in artifact.all_code() if indices is None else map(artifact.code, indices):
        data["functions"].append(_function(code, len(data["bytecode"]), len(data["constantPool"])))
        data["bytecode"] += code.bytecode
        data["constantPool"] += map(_constant, code.constants)
        positions, scopes = _positions(artifact, code), [*map(_scope, code.debug.scopes)]
        data["debugInfo"].append({"function": code.info.index, "positions": positions, "scopes": scopes})
    return data


def _function(code: FunctionCode, entry: int, first_constant: int) -> dict[str, Any]:
    info = code.info
    return {
        "index": info.index,
        "name": from_units(info.title),
        "parent": info.parent if info.parent >= 0 else None,
        "kind": info.kind,
        "async": info.is_async,
        "generator": info.is_generator,
        "strict": info.strict,
        "entry": entry,
        "end": entry + len(code.bytecode),
        "firstConstant": first_constant,
        "constantCount": len(code.constants),
        "parameterCount": code.parameter_count,
        "registerCount": code.register_count,
        "slots": [*map(from_units, code.slots)],
        "captureCount": len(info.captures),
        "handlers": [
            {"start": each.start, "end": each.end, "target": each.target, "register": each.register, "kind": each.kind}
            for each in code.handlers
        ],
    }


def _constant(constant: Constant) -> Any:
    """A constant as JSON: itself if JSON can represent it, else an object with its `type`."""
    if constant is None:
        return {"type": "undefined"}
    if isinstance(constant, Tagged):
        if constant.tag == "bigint":
            return {"type": "bigint", "value": hex(constant.data)}
        return None if constant.tag == "null" else {"type": constant.tag, "value": _plain(constant.data)}
    if isinstance(constant, float) and (not isfinite(constant) or (constant == 0 and copysign(1, constant) < 0)):
        return {"type": "number", "value": show_constant(constant)}
    return from_units(constant) if isinstance(constant, str) else constant


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in value._asdict().items()}
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return None if value is None else _constant(value)


def _positions(artifact: ProgramArtifact, code: FunctionCode) -> list[dict[str, Any]]:
    described = []
    for pc, position in code.debug.positions.items():
        line, column = artifact.source.position(position.start)
        where = {"start": position.start, "end": position.end, "line": line, "column": column}
        described.append({"pc": pc, **where, "statement": position.statement is not None})
    return described


def _scope(scope: ScopeInfo) -> dict[str, Any]:
    variables = [
        {
            "name": from_units(variable.name),
            "kind": variable.kind,
            "slot" if variable.in_slot else "register": variable.index,
            "readyPc": variable.ready_pc,
        }
        for variable in scope.variables
    ]
    parent = scope.parent if scope.parent >= 0 else None
    return {
        "kind": scope.kind,
        "parent": parent,
        "startPc": scope.start_pc,
        "endPc": scope.end_pc,
        "variables": variables,
    }
