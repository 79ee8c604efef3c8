"""Errors in a source that is not running yet, such as a syntax error or an import that cannot be linked."""

from __future__ import annotations

from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import PrivateName, Value
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.source import Source
from glassjs.text import to_units

# no stack trace leads to the cause of such an error, so the error carries its source position
_PLACE = PrivateName("place")


def place_error(error: ErrorObject, source: Source, start: int, end: int = 0) -> Throw:
    write_barrier(error)
    error.props.setdefault(_PLACE, (source, start, max(start, end)))
    return Throw(error)


def placed_error(realm: Realm, message: str, source: Source, start: int, end: int = 0) -> Throw:
    return place_error(ErrorObject(realm, realm.intrinsic("SyntaxError.prototype"), message), source, start, end)


def compile_error(realm: Realm, error: CompileError) -> Throw:
    first = error.diagnostics[0]
    return placed_error(realm, to_units(first.message), error.source, first.start, first.end)


def carried_place(error: Value) -> tuple[Source, int, int] | None:
    return error.props.get(_PLACE) if isinstance(error, ErrorObject) else None
