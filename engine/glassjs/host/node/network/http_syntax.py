"""The syntax of HTTP/1.1 (RFC 9112), as pure functions: the caller keeps what has not been consumed.

It is strict, because two parties that disagree on where a message ends let a second one be smuggled in.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

METHODS = tuple(
    """ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE NOTIFY
    OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK
    UNLOCK UNSUBSCRIBE""".split()  # noqa: SIM905
)

# In place of a body's length.
CHUNKED = -1
UNTIL_CLOSE = -2

# In place of what is left of a chunk.
AT_SIZE = 0
AT_CHUNK_END = -1
AT_TRAILERS = -2

_LONGEST_SIZE_LINE = 16 * 1024
_LARGEST_LENGTH = 2**53 - 1

_TOKEN = re.compile(r"[!#-'*+\-.0-9A-Z^-z|~]+")
_CONTROL = re.compile(r"[\0-\x08\n-\x1f\x7f]")
_TARGET = re.compile(r"(?:[/*]|[A-Za-z][A-Za-z0-9+.-]*://)[!-~\x80-\xff]*")
_AUTHORITY = re.compile(r"[!-~]+")
_STATUS = re.compile(r"([0-9]{3})(?: ([^\r\n\0]*))?")
_CHUNK_SIZE = re.compile(rb"([0-9A-Fa-f]+)(?:;[\t -~\x80-\xff]*)?")
_BARE_LINE_FEED = re.compile(rb"(?<!\r)\n")

# Of these, a repeated field is dropped; of others, it is joined to the first.
_SINGLE_FIELDS = frozenset(
    """age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
    last-modified location max-forwards proxy-authorization referer retry-after server user-agent""".split()  # noqa: SIM905
)


class Malformed(Exception):
    """Its arguments are Node's code, without `HPE_`, and the reason."""


class Head(NamedTuple):
    size: int
    method_or_status: str | int
    target_or_reason: str
    version: str
    fields: list[str]  # names and values in turn
    body_length: int
    keeps_alive: bool
    is_upgrade: bool


def parse_head(data: bytes, is_request: bool, size_limit: int) -> Head | None:
    """None if more is needed."""
    start = len(data) - len(data.lstrip(b"\r\n"))
    end = data.find(b"\r\n\r\n", start)
    line, has_ended, rest = data[start : end + 2 if end >= 0 else None].decode("latin-1").partition("\r\n")
    _check_start(line, is_request)
    if (end if end >= 0 else len(data) - 3) > size_limit:
        raise Malformed("HEADER_OVERFLOW", "Header overflow")
    start_line = (_request_line if is_request else _status_line)(line) if has_ended else None
    if start_line is None or end < 0:
        _refuse_bare_line_feed(data, start)
        return None
    fields = _fields(rest)
    length, connection, has_upgrade = _framing(fields, is_request)
    keeps_alive = "close" not in connection if start_line[2] == "1.1" else "keep-alive" in connection
    is_upgrade = start_line[0] == "CONNECT" or (has_upgrade and "upgrade" in connection)
    return Head(end + 4, *start_line, fields, length, keeps_alive, is_upgrade)


def _check_start(line: str, is_request: bool) -> None:
    """Another protocol is refused by its first bytes, for it may never send a line's end."""
    if not is_request:
        if not "HTTP/".startswith(line[:5]):
            raise Malformed("INVALID_CONSTANT", "Expected HTTP/")
        return
    method, is_whole, _ = line.partition(" ")
    if method not in METHODS and (is_whole or not any(known.startswith(method) for known in METHODS)):
        raise Malformed("INVALID_METHOD", "Invalid method encountered")


def _refuse_bare_line_feed(data: bytes, start: int) -> None:
    if _BARE_LINE_FEED.search(data, start):
        raise Malformed("CR_EXPECTED", "Missing expected CR after header value")


def _version(text: str) -> str:
    if not text.startswith("HTTP/"):
        raise Malformed("INVALID_CONSTANT", "Expected HTTP/")
    if text[5:] not in ("1.1", "1.0", "0.9", "2.0"):
        raise Malformed("INVALID_VERSION", "Invalid HTTP version")
    return text[5:]


def _request_line(line: str) -> tuple[str | int, str, str]:
    method, _, rest = line.partition(" ")
    target, _, version = rest.partition(" ")
    if not (_AUTHORITY if method == "CONNECT" else _TARGET).fullmatch(target):
        raise Malformed("INVALID_URL", "Invalid characters in url")
    return method, target, _version(version)


def _status_line(line: str) -> tuple[str | int, str, str]:
    protocol, _, rest = line.partition(" ")
    version, status = _version(protocol), _STATUS.fullmatch(rest)
    if status is None:
        raise Malformed("INVALID_STATUS", "Invalid status code")
    return int(status[1]), status[2] or "", version


def _fields(text: str) -> list[str]:
    """Each line of the text ends in CRLF."""
    fields: list[str] = []
    for line in text.split("\r\n")[:-1]:
        name, has_colon, value = line.partition(":")
        if not has_colon or not _TOKEN.fullmatch(name):
            raise Malformed("INVALID_HEADER_TOKEN", "Invalid header token")
        if _CONTROL.search(value):
            raise Malformed("INVALID_HEADER_TOKEN", "Invalid header value char")
        fields += name, value.strip(" \t")
    return fields


def _items(values: list[str]) -> list[str]:
    return [item.strip(" \t").lower() for value in values for item in value.split(",")]


def _framing(fields: list[str], is_request: bool) -> tuple[int, list[str], bool]:
    """The body's length, the options in Connection, and whether there is an Upgrade."""
    found: dict[str, list[str]] = {"content-length": [], "transfer-encoding": [], "connection": [], "upgrade": []}
    for name, value in zip(fields[::2], fields[1::2], strict=True):
        if (values := found.get(name.lower())) is not None:
            values.append(value)
    lengths, codings, connection, upgrades = found.values()
    if lengths and codings:
        names = [name.lower() for name in fields[::2]]
        if names.index("content-length") < names.index("transfer-encoding"):
            raise Malformed("INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length")
        raise Malformed("INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding")
    if codings:
        length = _coded_length(_items(codings), is_request)
    else:
        length = _content_length(lengths) if lengths else 0 if is_request else UNTIL_CLOSE
    return length, _items(connection), bool(upgrades)


def _coded_length(codings: list[str], is_request: bool) -> int:
    if is_request and (codings[-1] != "chunked" or "chunked" in codings[:-1]):
        raise Malformed("INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`")
    return CHUNKED if codings[-1] == "chunked" else UNTIL_CLOSE


def _content_length(values: list[str]) -> int:
    if len(values) > 1:
        raise Malformed("UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length")
    if not (values[0].isascii() and values[0].isdigit()):
        raise Malformed("INVALID_CONTENT_LENGTH", "Invalid character in Content-Length")
    if len(values[0]) > 64 or int(values[0]) > _LARGEST_LENGTH:
        raise Malformed("INVALID_CONTENT_LENGTH", "Content-Length overflow")
    return int(values[0])


def parse_chunks(data: bytes, left: int) -> tuple[int, int, list[bytes]]:
    """Goes as far as the data or the last chunk. Gives the size consumed, the new `left`, and pieces of the body."""
    position = 0
    pieces: list[bytes] = []
    while position < len(data) and left != AT_TRAILERS:
        if left > 0:
            pieces.append(data[position : position + left])
            position, left = position + len(pieces[-1]), left - len(pieces[-1]) or AT_CHUNK_END
        elif left == AT_CHUNK_END:
            if not b"\r\n".startswith(data[position : position + 2]):
                raise Malformed("STRICT", "Expected LF after chunk data")
            if position + 2 > len(data):
                break
            position, left = position + 2, AT_SIZE
        else:
            end = data.find(b"\r\n", position)
            size = _chunk_size(data[position:end] if end >= 0 else data[position:].removesuffix(b"\r"))
            if end < 0:
                break
            position, left = end + 2, size or AT_TRAILERS
    return position, left, pieces


def _chunk_size(line: bytes) -> int:
    if len(line) > _LONGEST_SIZE_LINE:
        raise Malformed("CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow")
    if (match := _CHUNK_SIZE.fullmatch(line)) is None:
        raise Malformed("INVALID_CHUNK_SIZE", "Invalid character in chunk size")
    if (size := int(match[1], 16)) > _LARGEST_LENGTH:
        raise Malformed("INVALID_CHUNK_SIZE", "Chunk size overflow")
    return size


def parse_trailers(data: bytes, size_limit: int) -> tuple[int, list[str]] | None:
    """The size consumed and the fields, or None if more is needed."""
    if data.startswith(b"\r\n"):
        return 2, []
    end = data.find(b"\r\n\r\n")
    if (end if end >= 0 else len(data) - 3) > size_limit:
        raise Malformed("HEADER_OVERFLOW", "Header overflow")
    if end < 0:
        _refuse_bare_line_feed(data, 0)
        return None
    return end + 4, _fields(data[: end + 2].decode("latin-1"))


def join_fields(fields: Sequence[str], joins_all: bool) -> dict[str, Any]:
    """As in a message's `headers`."""
    joined: dict[str, Any] = {}
    for name, value in zip(map(str.lower, fields[::2]), fields[1::2], strict=False):
        if name == "set-cookie":
            joined.setdefault(name, []).append(value)
        elif name not in joined:
            joined[name] = value
        elif joins_all or name not in _SINGLE_FIELDS:
            joined[name] += ("; " if name == "cookie" else ", ") + value
    joined.pop("__proto__", None)
    return joined
