"""Proxy invariants: what a trap may not claim about the target. Each check takes the trap's result, and may throw."""

from __future__ import annotations

from glassjs.runtime.agent import poll
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.values import Key, Value, same_value

_NOT_FIXED_IN_TARGET = "which is either non-existent or configurable in the proxy target"
_INCOMPATIBLE = "that is incompatible with the existing property in the proxy target"


def violation(trap: str, reason: str) -> Throw:
    return type_error(f"'{trap}' on proxy: {reason}")


def check_no_descriptor(target: JSObject, key: Key, actual: Descriptor | None) -> None:
    if actual is None:
        return
    if not actual.configurable:
        reason = "is non-configurable in the proxy target"
    elif not target.is_extensible():
        reason = "exists in the non-extensible proxy target"
    else:
        return
    raise violation("getOwnPropertyDescriptor", f"trap returned undefined for property '{key}' which {reason}")


def check_descriptor(key: Key, claimed: Descriptor, actual: Descriptor | None, extensible: bool) -> None:
    if not claimed.is_compatible(actual, extensible):
        reason = f"returned descriptor for property '{key}' {_INCOMPATIBLE}"
    elif claimed.configurable:
        return
    elif actual is None or actual.configurable:
        reason = f"reported non-configurability for property '{key}' {_NOT_FIXED_IN_TARGET}"
    elif claimed.writable is False and actual.writable:
        reason = (
            f"reported non-configurable and non-writable for property '{key}' which is writable in the proxy target"
        )
    else:
        return
    raise violation("getOwnPropertyDescriptor", f"trap {reason}")


def check_defined(target: JSObject, key: Key, wanted: Descriptor) -> None:
    actual = target.get_own(key)
    if not wanted.is_compatible(actual, target.is_extensible()):
        reason = f"adding property '{key}' {_INCOMPATIBLE if actual else 'to the non-extensible proxy target'}"
    elif wanted.configurable is False and (actual is None or actual.configurable):
        reason = f"defining non-configurable property '{key}' {_NOT_FIXED_IN_TARGET}"
    elif actual is not None and not actual.configurable and actual.writable and wanted.writable is False:
        reason = (
            f"defining non-configurable property '{key}' which cannot be non-writable, "
            "unless there exists a corresponding non-configurable, non-writable own property of the target object."
        )
    else:
        return
    raise violation("defineProperty", f"trap returned truish for {reason}")


def check_absent(target: JSObject, key: Key) -> None:
    actual = target.get_own(key)
    if actual is None:
        return
    if not actual.configurable:
        reason = "which exists in the proxy target as non-configurable"
    elif not target.is_extensible():
        reason = "but the proxy target is not extensible"
    else:
        return
    raise violation("has", f"trap returned falsish for property '{key}' {reason}")


def check_read(target: JSObject, key: Key, value: Value) -> None:
    actual = _fixed_property(target, key)
    if actual is None:
        return
    if actual.is_data and not same_value(value, actual.value):
        raise violation(
            "get",
            f"property '{key}' is a read-only and non-configurable data property on the proxy target but the proxy "
            f"did not return its actual value (expected '{describe(actual.value)}' but got '{describe(value)}')",
        )
    if actual.getter is None and value is not None:
        raise violation(
            "get",
            f"property '{key}' is a non-configurable accessor property on the proxy target and does not have "
            f"a getter function, but the trap did not return 'undefined' (got '{describe(value)}')",
        )


def check_written(target: JSObject, key: Key, value: Value) -> None:
    actual = _fixed_property(target, key)
    if actual is None:
        return
    if actual.is_data and not same_value(value, actual.value):
        kind = "data property with a different value"
    elif actual.setter is None:
        kind = "accessor property without a setter"
    else:
        return
    raise violation(
        "set",
        f"trap returned truish for property '{key}' which exists in the proxy target "
        f"as a non-configurable and non-writable {kind}",
    )


def _fixed_property(target: JSObject, key: Key) -> Descriptor | None:
    """The own property, if it is neither configurable nor writable."""
    if is_ordinary(target) and not target.shape.attributes:
        return None
    own = target.get_own(key)
    return None if own is None or own.configurable or own.writable else own


def check_deleted(target: JSObject, key: Key) -> None:
    actual = target.get_own(key)
    if actual is None:
        return
    if not actual.configurable:
        reason = "which is non-configurable in the proxy target"
    elif not target.is_extensible():
        reason = "but the proxy target is non-extensible"
    else:
        return
    raise violation("deleteProperty", f"trap returned truish for property '{key}' {reason}")


def check_keys(target: JSObject, claimed: list[Key]) -> None:
    listed = set(claimed)
    if len(listed) < len(claimed):
        raise violation("ownKeys", "trap returned duplicate entries")
    extensible = target.is_extensible()
    required = []
    for key in target.own_keys():
        poll()
        own = target.get_own(key)
        if not extensible or (own is not None and not own.configurable):
            required.append(key)
    for key in required:
        if key not in listed:
            raise violation("ownKeys", f"trap result did not include '{key}'")
    if not extensible and len(listed) > len(required):
        raise violation("ownKeys", "trap returned extra keys but proxy target is non-extensible")
