"""`node:url`, as far as a module needs it to find the files beside it."""

from __future__ import annotations

import os

from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs.host.errors import coded_error, string_argument
from glassjs.host.node.exports import Exports
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, is_nullish
from glassjs.text import to_units, to_well_formed

api = Exports("url")


@api.method("fileURLToPath", 1)
def file_url_to_path(fn: NativeFunction, this: Value, url: Value = None, options: Value = None, *_: Value) -> str:
    text = to_well_formed(string_argument("path", url))
    windows = options.get("windows") if isinstance(options, JSObject) else None
    try:
        return to_units(path_of_url(text, os.name == "nt" if is_nullish(windows) else to_boolean(windows)))
    except InvalidFileURL as error:
        raise coded_error("TypeError", error.code, str(error)) from None
