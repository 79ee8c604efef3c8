"""Modules whose text is in a `data:` URL."""

from __future__ import annotations

import binascii
from urllib.parse import unquote_to_bytes

from glassjs.compiler.pipeline import Compilation
from glassjs.host.errors import coded_error
from glassjs.host.loader import json_module
from glassjs.runtime.realm import Realm
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.text import to_units, to_well_formed
from glassjs.vm.modules.records import Module, SourceModule


def data_module(realm: Realm, url: str, is_json: bool) -> Module:
    kind, data = _parse(url)
    source = Source(data.decode("utf-8-sig", errors="replace"), url)
    if kind == "application/json" and is_json:
        return json_module(realm, source)
    if kind in ("text/javascript", "application/javascript") and not is_json:
        return SourceModule(realm, url, Compilation(source, Goal.MODULE).checked())
    if is_json:
        raise coded_error("TypeError", "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", f'{_named(url)} is not of type "json"')
    if kind == "application/json":
        message = f'{_named(url)} needs an import attribute of "type: json"'
        raise coded_error("TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING", message)
    raise coded_error(
        "RangeError", "ERR_UNKNOWN_MODULE_FORMAT", to_units(f"Unknown module format: {kind} for URL {url}")
    )


def _named(url: str) -> str:
    return f'Module "{to_units(url)}"'


def _parse(url: str) -> tuple[str, bytes]:
    """The MIME type without its parameters, and the contents."""
    header, comma, body = url.removeprefix("data:").partition("#")[0].partition(",")
    data = unquote_to_bytes(to_well_formed(to_units(body)))
    try:
        if comma:
            is_base64 = header.lower().endswith(";base64")
            return header.partition(";")[0].strip().lower(), binascii.a2b_base64(data + b"==") if is_base64 else data
    except binascii.Error:
        pass
    raise coded_error("TypeError", "ERR_INVALID_URL", f"Invalid URL: {to_units(url)}")
