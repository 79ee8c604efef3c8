"""The fast path of JSON parsing: Python's C scanner, and one pass that turns its result into JavaScript values."""

from __future__ import annotations

import re
from itertools import accumulate
from json import JSONDecoder

from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.numerals import from_float
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, NULL, Value
from glassjs.text import to_units

_MAX_DEPTH = 256  # the scanner recurses on the C stack, which may be small on a thread
_MAX_SUPERVISED_LENGTH = 1 << 24  # no time limit can interrupt the scanner
_CONTAINER_BYTES = 160
_ITEM_BYTES = 32

_INDEX_KEY = re.compile(r'"[0-9]+"[ \t\n\r]*:|\\u003[0-9]')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89abAB]")
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_STRUCTURE = bytes(code for code in range(256) if code not in b'[{]}"')


def _parse_integer(digits: str) -> int | float:
    return int(digits) if len(digits) < 16 and digits != "-0" else from_float(float(digits))


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


_DECODER = JSONDecoder(parse_int=_parse_integer, parse_constant=_refuse_constant)


def scan(realm: Realm, text: str) -> Value:
    """The value, or EMPTY if the text is not JSON or is more than the scanner can be trusted with."""
    if len(text) > _MAX_SUPERVISED_LENGTH and realm.agent.supervisors:
        return EMPTY
    if len(text) > _MAX_DEPTH:
        containers = text.count("[") + text.count("{")
        if containers > _MAX_DEPTH and _depth(text) > _MAX_DEPTH:
            return EMPTY
        reserve(len(text) + _CONTAINER_BYTES * containers + _ITEM_BYTES * text.count(","))
    try:
        data = _DECODER.decode(text)
        if _INDEX_KEY.search(text) or _SURROGATE_ESCAPE.search(text):
            data = _mend_text(data)
        return _adopt([data], realm.object_prototype, realm.intrinsic("Array.prototype"))[0]
    except (ValueError, RecursionError):
        return EMPTY


def _depth(text: str) -> int:
    """How deep the brackets outside strings go."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    structure = unescaped.encode("ascii", "ignore").translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = b"".join(structure.split(b'"')[::2])
    return max(accumulate(memoryview(steps).cast("b")), default=0)


def _mend_text(data: Value) -> Value:
    """The scanner joins escaped surrogate pairs, and does not know that "0" is the key 0."""
    if type(data) is str:
        return to_units(data)
    if type(data) is list:
        poll()
        return [_mend_text(item) for item in data]
    if type(data) is dict:
        poll()
        return {to_key(to_units(name)): _mend_text(item) for name, item in data.items()}
    return data


def _adopt(container: Value, object_prototype: JSObject, array_prototype: JSObject) -> Value:
    """Replace, in place, the dicts, lists and Nones inside a dict or a list."""
    count = 0
    for key, item in container.items() if type(container) is dict else enumerate(container):
        kind = type(item)
        if kind is dict:
            container[key] = JSObject(object_prototype, _adopt(item, object_prototype, array_prototype))
        elif kind is list:
            container[key] = JSArray(array_prototype, _adopt(item, object_prototype, array_prototype))
        else:
            if item is None:
                container[key] = NULL
            continue
        count += 1
        if not count & POLL_MASK:
            poll()
    return container
