"""Converts the parts of an artifact to plain data for `marshal`, and back.

Unlike a .gjb file, this is read only by the engine that wrote it. So it needs no versions and no verifier.
"""

from __future__ import annotations

import marshal
from operator import attrgetter
from typing import Any

from glassjs.bytecode.artifact import (
    ExceptionHandler,
    FunctionCode,
    FunctionInfo,
    ImportedName,
    ModuleInterface,
    ModuleRequest,
)
from glassjs.bytecode.constants import EvalSite, GlobalNames, SiteScope, Tagged
from glassjs.bytecode.debug_info import PackedDebugInfo

# An instance of one of these is packed as a tuple of its class's place here and its fields.
_CLASSES: tuple[Any, ...] = (
    tuple, Tagged, GlobalNames, EvalSite, SiteScope, ExceptionHandler, ModuleInterface, ModuleRequest, ImportedName,
)  # fmt: skip
_NUMBERS = {cls: number for number, cls in enumerate(_CLASSES)}

pack_info = attrgetter(*FunctionInfo.__match_args__)


def pack(value: Any) -> Any:
    cls = type(value)
    if cls in _NUMBERS:
        fields = value if isinstance(value, tuple) else [getattr(value, name) for name in cls.__match_args__]
        return _NUMBERS[cls], *map(pack, fields)
    if cls is list:
        return [item if type(item) is str else pack(item) for item in value]
    return {key: pack(item) for key, item in value.items()} if cls is dict else value


def unpack(data: Any) -> Any:
    cls = type(data)
    if cls is tuple:
        fields = map(unpack, data[1:])
        return _CLASSES[data[0]](*fields) if data[0] else tuple(fields)
    if cls is list:
        return [item if type(item) is str else unpack(item) for item in data]
    return {key: unpack(item) for key, item in data.items()} if cls is dict else data


def pack_code(code: FunctionCode) -> bytes:
    debug = code.debug
    assert isinstance(debug, PackedDebugInfo)
    layout = code.parameter_count, code.register_count, code.slots
    tables = debug.operand_texts, debug.packed_positions, debug.packed_scopes
    return marshal.dumps((code.bytecode, pack(code.constants), layout, pack(code.handlers), code.strict_ranges, tables))


def unpack_code(info: FunctionInfo, data: bytes) -> FunctionCode:
    bytecode, constants, (parameters, registers, slots), handlers, strict, tables = marshal.loads(data)
    debug = PackedDebugInfo(*tables)
    return FunctionCode(
        info, bytecode, unpack(constants), parameters, registers, slots, unpack(handlers), strict, debug
    )
