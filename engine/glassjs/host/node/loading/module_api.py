"""`node:module`, for `createRequire`."""

from __future__ import annotations

import os
from contextlib import suppress

from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs.host.errors import coded_error, string_argument
from glassjs.host.node.exports import Exports
from glassjs.host.node.loading import builtin_modules
from glassjs.host.node.loading.commonjs import ModuleObject, make_require
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value, flat, is_string
from glassjs.text import to_well_formed

api = Exports("module")


@api.method("createRequire", 1)
def create_require(fn: NativeFunction, this: Value, filename: Value = None, *_: Value) -> Value:
    path = to_well_formed(string_argument("filename", filename))
    with suppress(InvalidFileURL):
        path = path_of_url(path)
    if not os.path.isabs(path):
        message = "The argument 'filename' must be a file URL string or an absolute path"
        raise coded_error("TypeError", "ERR_INVALID_ARG_VALUE", message)
    return make_require(ModuleObject(fn.realm, path))


@api.method("isBuiltin", 1)
def is_builtin(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> bool:
    return is_string(name) and builtin_modules.is_builtin(flat(name))
