"""The syntax of HTTP. A parser gives its result, nothing if it needs more, or the `code` and `reason` of a fault."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any
from wsgiref.handlers import format_date_time

from glassjs.host.node.binding import Binding
from glassjs.host.node.network import http_syntax

api = Binding("http")
for _name in ("CHUNKED", "UNTIL_CLOSE", "AT_SIZE", "AT_TRAILERS"):
    api.constant(_name, getattr(http_syntax, _name))

# Where Node's words differ from those of some version of Python.
_PHRASES = {
    413: "Payload Too Large",
    414: "URI Too Long",
    416: "Range Not Satisfiable",
    418: "I'm a Teapot",
    422: "Unprocessable Entity",
    509: "Bandwidth Limit Exceeded",
}


def _parse(parser: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return parser(*arguments)
    except http_syntax.Malformed as fault:
        return {"code": f"HPE_{fault.args[0]}", "reason": fault.args[1]}


api.function("parseHead")(partial(_parse, http_syntax.parse_head))
api.function("parseChunks")(partial(_parse, http_syntax.parse_chunks))
api.function("parseTrailers")(partial(_parse, http_syntax.parse_trailers))
api.function("methods")(lambda: http_syntax.METHODS)


@api.function("joinFields")
def join_fields(fields: tuple[Any, ...], joins_all: bool) -> dict[str, Any]:
    return http_syntax.join_fields([str(field) for field in fields], joins_all)  # a program may have replaced them


@api.function("statusPhrases")
def status_phrases() -> dict[str, str]:
    phrases = {status.value: status.phrase for status in HTTPStatus} | _PHRASES
    return {str(code): phrase for code, phrase in phrases.items()}


@api.function("frame")
def frame(before: str, body: bytes | None, is_chunk: bool, after: str) -> bytes:
    """The bytes to send for a part of a body, with any head and trailers around it."""
    if body and is_chunk:
        body = b"%x\r\n%b\r\n" % (len(body), body)
    return b"".join((before.encode("latin-1", "replace"), body or b"", after.encode("latin-1", "replace")))


@api.effect("date", is_harmless=True)
def date() -> str:
    return format_date_time(time.time())


@api.effect("newBoundary", is_harmless=True)
def new_boundary() -> str:
    """Between the parts of a form. Nobody can guess it, so no content can hold it."""
    return f"----formdata-{os.urandom(12).hex()}"
