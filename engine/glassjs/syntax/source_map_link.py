"""Finding a source's map: the comment that names it, and which URLs we follow. None leads to the network."""

from __future__ import annotations

import errno
import os
import re
import stat
from urllib.parse import unquote, unquote_to_bytes

from glassjs.limits import MAX_SOURCE_MAP_BYTES
from glassjs.syntax.source import MAP_MARKER

_OPENING = re.compile(r"/[/*][#@][ \t]*\Z")
_URL = re.compile(r"[^\r\n\"'`]*")
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:")  # one letter is a drive
_LOCAL_FILE = re.compile(r"file://(localhost)?(/(?=[a-zA-Z](:|%3[aA]))|(?=/))")


class BrokenMap(Exception):
    """A source map cannot be used. The message says what is wrong with it."""


def map_url(text: str) -> str | None:
    """The map's URL, from a comment that no code follows, so that a comment inside a string does not count."""
    at = text.rfind(MAP_MARKER)
    opening = _OPENING.search(text, max(at - 16, 0), max(at, 0))
    found = _URL.match(text, at + len(MAP_MARKER))
    if opening is None or found is None:
        return None
    url, rest = found[0], text[found.end() :]
    if opening[0].startswith("/*"):
        url, _, after = url.partition("*/")
        rest = after + rest
    is_last = all(line.lstrip()[:2] in ("", "//") for line in rest.splitlines())
    return url.strip() if is_last and url.strip() else None


def local_path(url: str, folder: str) -> str | None:
    """None for anything but a file of this machine. On Windows, a path with two leading slashes is a server's."""
    prefix = _LOCAL_FILE.match(url)
    if prefix is None and _SCHEME.match(url):
        return None
    path = unquote(url[prefix.end() if prefix else 0 :])
    return None if path[:2].replace("\\", "/") == "//" else os.path.abspath(os.path.join(folder, path))


def read_regular_file(path: str) -> bytes:
    """Read only a regular file: a map may name anything, such as a pipe that never ends."""
    try:
        status = os.stat(path)
    except ValueError:
        raise OSError(errno.EINVAL, "Not a valid path") from None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file")
    if status.st_size > MAX_SOURCE_MAP_BYTES:
        raise OSError(errno.EFBIG, f"Larger than {MAX_SOURCE_MAP_BYTES:,} bytes")
    with open(path, "rb") as file:
        return file.read()


def data_of_url(url: str) -> bytes:
    """Raises ValueError."""
    from base64 import b64decode

    kind, _, payload = url.partition(",")
    data = unquote_to_bytes(payload)
    return b64decode(data + b"==") if kind.endswith(";base64") else data
