"""Converting between paths and `file:` URLs, for the engine and both servers."""

from __future__ import annotations

import os
import re
import sys

_PARTS = r"(?is)file:(?://(?![a-z][:|](?:/|$))([^/]*))?(.*)"  # a drive letter is not a host


class InvalidFileURL(ValueError):
    """`code` is that of Node's error."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def file_url(path: str) -> str:
    """A name that is not an absolute path, such as `[eval]`, stays as it is."""
    from pathlib import Path

    return Path(path).as_uri() if os.path.isabs(path) else path


def path_of_url(url: str, windows: bool = os.name == "nt") -> str:
    """The colon of a drive may be escaped, as VS Code sends it: `file:///c%3A/a.js`."""
    from urllib.parse import unquote

    parts = re.fullmatch(_PARTS, re.split("[?#]", url)[0].replace("\\", "/"))
    if parts is None:
        raise InvalidFileURL("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file")
    host = (parts[1] or "").lower()
    host = "" if host == "localhost" else host
    if host and not windows:
        message = f'File URL host must be "localhost" or empty on {sys.platform}'
        raise InvalidFileURL("ERR_INVALID_FILE_URL_HOST", message)
    if re.search("(?i)%2f|%5c" if windows else "(?i)%2f", parts[2]):
        separators = "\\ or /" if windows else "/"
        message = f"File URL path must not include encoded {separators} characters"
        raise InvalidFileURL("ERR_INVALID_FILE_URL_PATH", message)
    path = re.sub(r"(?i)^/*([a-z])[:|](?=/|$)", r"\1:", parts[2])
    names = _without_dots(unquote(path, errors="surrogateescape").removeprefix("/").split("/"))
    if not windows:
        return "/" + "/".join(names)
    if not host and not _is_drive(names[0]):
        raise InvalidFileURL("ERR_INVALID_FILE_URL_PATH", "File URL path must be absolute")
    return "\\".join(["", "", host, *names] if host else names)


def _is_drive(name: str) -> bool:
    return re.fullmatch("[a-zA-Z]:", name) is not None


def _without_dots(names: list[str]) -> list[str]:
    """`..` never climbs above a drive."""
    kept: list[str] = []
    for name in names:
        if name == ".." and kept and not (len(kept) == 1 and _is_drive(kept[0])):
            kept.pop()
        elif name not in (".", ".."):
            kept.append(name)
    return [*kept, ""] if names[-1] in (".", "..") else kept
