"""`node:url`, as far as a module needs it to find the files beside it."""

from __future__ import annotations

from glassjs.host.errors import coded_error, string_argument
from glassjs.host.node.exports import Exports
from glassjs.host.node.resolution import path_of_url
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value
from glassjs.text import to_units, to_well_formed

api = Exports("url")


@api.method("fileURLToPath", 1)
def file_url_to_path(fn: NativeFunction, this: Value, url: Value = None, *_: Value) -> str:
    text = to_well_formed(string_argument("path", url))
    if not text.startswith("file:"):
        raise coded_error("TypeError", "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file")
    return to_units(path_of_url(text))
