"""The URL Standard's parser and form encoding. A URL is a table of its parts, and each change makes a new table."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus, unquote_to_bytes

from glassjs.file_urls import InvalidFileURL, path_of_url
from glassjs.host.errors import coded_error
from glassjs.host.node.binding import Binding

api = Binding("url")
api.constant("isWindows", os.name == "nt")
api.function("percentDecode")(unquote_to_bytes)

_PARTS = "href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"


def _parsed(text: str, base: str | None = None) -> Any:
    from pywhatwgurl import URL  # slow to import, and many programs only convert paths

    return URL.parse(text, base)


def _parts(url: Any) -> dict[str, str]:
    return {name: getattr(url, name) for name in _PARTS}


@api.function("parse")
def parse(text: str, base: str | None = None) -> dict[str, str] | None:
    url = _parsed(text, base)
    return None if url is None else _parts(url)


@api.function("withPart")
def with_part(href: str, name: str, value: str) -> dict[str, str]:
    url = _parsed(href)
    setattr(url, name, value)
    return _parts(url)


@api.function("domainToASCII")
def domain_to_ascii(domain: str) -> str:
    """Empty if it is no valid host."""
    url = _parsed("ws://x")
    url.hostname = domain
    if url.hostname != "x":
        return str(url.hostname)
    other = _parsed(f"ws://{domain}")
    return "x" if other is not None and other.hostname == "x" else ""


@api.function("domainToUnicode")
def domain_to_unicode(domain: str) -> str:
    from pywhatwgurl import domain_to_unicode as convert

    return convert(domain_to_ascii(domain))


@api.function("parseForm")
def parse_form(text: str) -> list[tuple[str, str]]:
    return parse_qsl(text, keep_blank_values=True)


@api.function("serializeForm")
def serialize_form(pairs: Iterable[tuple[str, str]]) -> str:
    return "&".join("=".join(quote_plus(text, safe="*") for text in pair) for pair in pairs).replace("~", "%7E")


@api.function("pathOfURL")
def path_of_file_url(href: str, windows: bool) -> str:
    try:
        return path_of_url(href, windows)
    except InvalidFileURL as error:
        raise coded_error("TypeError", error.code, str(error)) from None


@api.function("escapePath")
def escape_path(path: str) -> str:
    return quote(path, safe="/!$&'()*+,:;=@").replace("~", "%7E")
