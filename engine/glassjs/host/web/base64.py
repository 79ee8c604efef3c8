"""`atob` and `btoa`."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64

from glassjs.host.errors import coded_error
from glassjs.host.web.dom_exception import dom_exception
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import EMPTY, Value

exports = Members()


def _input(data: Value) -> str:
    if data is EMPTY:
        raise coded_error("TypeError", "ERR_MISSING_ARGS", 'The "input" argument must be specified')
    text = to_string(data)
    reserve(2 * len(text))
    return text


@exports.method("btoa", 1)
def btoa(fn: NativeFunction, this: Value, data: Value = EMPTY, *_: Value) -> str:
    try:
        return b2a_base64(_input(data).encode("latin-1"), newline=False).decode()
    except UnicodeEncodeError:
        raise dom_exception(fn.realm, "InvalidCharacterError", "Invalid character") from None


@exports.method("atob", 1)
def atob(fn: NativeFunction, this: Value, data: Value = EMPTY, *_: Value) -> str:
    text = re.sub(r"[\t\n\f\r ]+", "", _input(data))
    if len(text) % 4 == 0:
        text = text.removesuffix("=").removesuffix("=")
    if re.search(r"[^A-Za-z0-9+/]", text):
        raise dom_exception(fn.realm, "InvalidCharacterError", "Invalid character")
    if len(text) % 4 == 1:
        raise dom_exception(fn.realm, "InvalidCharacterError", "The string to be decoded is not correctly encoded.")
    return a2b_base64(text + "==").decode("latin-1")
