"""The error for a method that is called on the wrong kind of object."""

from __future__ import annotations

from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.values import Value


def incompatible_receiver(method: str, this: Value) -> Throw:
    return type_error(f"Method {method} called on incompatible receiver {describe(this)}")
