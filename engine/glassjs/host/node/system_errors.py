"""Failures of system calls as Node reports them, with libuv's codes, numbers and words."""

from __future__ import annotations

import errno
import sys
from functools import cache

from glassjs.runtime.errors import ErrorObject, make_error
from glassjs.text import to_units
from glassjs.vm.self_hosting import read_beside

_UNKNOWN = "UNKNOWN"
_NAMES = {**errno.errorcode, errno.EAGAIN: "EAGAIN", errno.EOPNOTSUPP: "ENOTSUP"}  # where one number has two names


class CodedOSError(OSError):
    """For a failure that has a code in Node and no number in the system, such as ENOTFOUND."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def code_of(error: OSError) -> str:
    """Such as "ENOENT"."""
    if isinstance(error, CodedOSError):
        return error.code
    return _NAMES.get(error.errno or 0, _UNKNOWN).removeprefix("WSA")


@cache
def system_errors() -> dict[str, tuple[int, str]]:
    """For each code, its negative number on this platform and its description."""
    rows = (line.split(" ", 2) for line in read_beside(__name__, "tables/system_errors.txt").splitlines())
    own_numbers = {} if sys.platform == "win32" else {name: -number for number, name in _NAMES.items()}
    return {code: (own_numbers.get(code, int(number)), words) for code, number, words in rows}


def system_error(code: str, syscall: str, path: str | None = None, destination: str | None = None) -> ErrorObject:
    """As in `ENOENT: no such file or directory, open '/a'`. The paths are Python's strings."""
    number, words = system_errors().get(code) or system_errors()[_UNKNOWN]
    paths = {key: to_units(value) for key, value in (("path", path), ("dest", destination)) if value is not None}
    quoted = " -> ".join(f"'{value}'" for value in paths.values())
    error = make_error("Error", f"{code}: {words}, {syscall} {quoted}".rstrip())
    for key, value in {"errno": number, "code": code, "syscall": syscall, **paths}.items():
        error.define(key, value)
    return error
