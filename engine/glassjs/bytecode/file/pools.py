"""A constant pool in a file: one integer for each constant, and then the data of the constants that have any."""

from __future__ import annotations

import struct

from glassjs.bytecode.constants import Constant, EvalSite, GlobalNames, SiteScope, Tagged
from glassjs.bytecode.file.streams import Reader, Writer, damaged

# A string is its index in the table; anything else is the complement of its place here. This list can only grow.
TAGS = (
    "undefined", "false", "true", "null", "empty", "integer", "float", "bigint",
    "regexp", "template", "keys", "globals", "site",
)  # fmt: skip
_SIMPLE: list[Constant] = [None, False, True, Tagged("null"), Tagged("empty")]
_NAN = b"\0\0\0\0\0\0\xf8\x7f"  # processors differ in the NaN that they make


def write_pool(out: Writer, constants: list[Constant]) -> None:
    out.numbers([out.index(each) if isinstance(each, str) else ~TAGS.index(_tag(each)) for each in constants])
    for constant in constants:
        if type(constant) is int:
            _write_integer(out, constant)
        elif type(constant) is float:
            out.data += struct.pack("<d", constant) if constant == constant else _NAN
        elif isinstance(constant, Tagged):
            _write_data(out, constant)


def _tag(constant: Constant) -> str:
    if isinstance(constant, Tagged):
        return constant.tag
    if isinstance(constant, bool):
        return "true" if constant else "false"
    return "undefined" if constant is None else "integer" if isinstance(constant, int) else "float"


def _write_integer(out: Writer, number: int) -> None:
    out.blob(number.to_bytes(number.bit_length() // 8 + 1, "little", signed=True))


def _write_data(out: Writer, constant: Tagged) -> None:
    data = constant.data
    match constant.tag:
        case "bigint":
            _write_integer(out, data)
        case "regexp":
            out.strings(data)
        case "template":
            out.numbers([-1 if cooked is None else out.index(cooked) for cooked in data[0]])
            out.strings(data[1])
            out.count(data[2])
        case "keys":
            write_pool(out, [*data])
        case "globals":
            for names in data[:-1]:
                out.strings(names)
            out.count(data.deletable)
        case "site":
            out.numbers([data.strict, data.in_field_initializer])
            out.rows((out.index(scope.kind), scope.binds_this) for scope in data.scopes)
            for scope in data.scopes:
                out.strings(word for variable in scope.variables for word in variable)


def read_pool(reader: Reader, tags: int = len(TAGS)) -> list[Constant]:
    """Read a constant pool, in which only a given number of the first tags may occur."""
    numbers = reader.numbers()
    if numbers and min(numbers) < -tags:
        raise damaged("a constant is of no known sort")
    return [reader.string(number) if number >= 0 else _read_constant(reader, ~number) for number in numbers]


def _read_constant(reader: Reader, tag: int) -> Constant:
    if tag < len(_SIMPLE):
        return _SIMPLE[tag]
    if TAGS[tag] == "integer":
        return _read_integer(reader)
    if TAGS[tag] == "float":
        return float(struct.unpack("<d", reader.take(8))[0])
    return Tagged(TAGS[tag], _read_data(reader, TAGS[tag]))


def _read_integer(reader: Reader) -> int:
    return int.from_bytes(reader.blob(), "little", signed=True)


def _read_data(reader: Reader, tag: str) -> object:
    match tag:
        case "bigint":
            return _read_integer(reader)
        case "regexp":
            return tuple(reader.strings(2))
        case "template":
            cooked = tuple(None if index == -1 else reader.string(index) for index in reader.numbers())
            return cooked, tuple(reader.strings()), reader.count()
        case "keys":
            return tuple(read_pool(reader, TAGS.index("bigint")))
        case "globals":
            functions, variables, hoisted, lets, consts = (tuple(reader.strings()) for _ in range(5))
            return GlobalNames(functions, variables, hoisted, lets, consts, bool(reader.count()))
    strict, in_field_initializer = reader.numbers(2)
    scopes = [SiteScope(reader.string(kind), bool(binds), reader.pairs()) for kind, binds in reader.rows(2)]
    return EvalSite(bool(strict), bool(in_field_initializer), tuple(scopes))
