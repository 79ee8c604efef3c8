"""Runtime support for calls, in either tier."""

from __future__ import annotations

from glassjs.limits import MAX_ARGUMENTS
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import Throw, range_error, type_error
from glassjs.runtime.values import Value


def not_a_function(callee: Value, operand_text: str) -> Throw:
    return type_error(f"{operand_text or quote(callee)} is not a function")


def not_a_constructor(callee: Value, operand_text: str) -> Throw:
    """Only `super()` has no operand text."""
    return type_error(f"{operand_text or f'Super constructor {quote(callee)}'} is not a constructor")


def spread_arguments(array: JSArray) -> list[Value]:
    if len(array.items) > MAX_ARGUMENTS:
        raise range_error(f"Too many arguments in function call (only {MAX_ARGUMENTS} allowed)")
    return array.items
