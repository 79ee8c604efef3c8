"""The arguments, results and errors of effects, as JSON. An object with the key "$" stands for what JSON lacks."""

from __future__ import annotations

import errno
import json
from _blake2 import blake2b  # `hashlib` would load OpenSSL
from collections.abc import Callable
from typing import Any

from glassjs.host.node.system_errors import CodedOSError, code_of
from glassjs.runtime.values import BigInt
from glassjs.syntax.source import SourceError

_LONGEST_ARGUMENT = 1024  # characters of a string that is kept whole
_SHORTEST_BLOB = 64  # fewer bytes are written in place

# What callers of effects catch, most specific first. Any other exception ends the run.
_ERRORS: dict[str, type[Exception]] = {
    "source": SourceError,
    "value": ValueError,
    "overflow": OverflowError,
    "memory": MemoryError,
    "recursion": RecursionError,
}
RECORDED_ERRORS: tuple[type[Exception], ...] = (OSError, *_ERRORS.values())


class Encoder:
    """Long bytes go to `write_blob`, once however often they occur, and are referred to by number."""

    def __init__(self, write_blob: Callable[[bytes], None]) -> None:
        self._write_blob = write_blob
        self._blobs: dict[bytes, int] = {}  # by digest
        self._json = json.JSONEncoder(
            ensure_ascii=False, check_circular=False, separators=(",", ":"), default=self._tagged
        )

    def encode(self, value: Any) -> bytes:
        return self._json.encode(value).encode(errors="surrogatepass")

    def _tagged(self, value: object) -> dict[str, Any]:
        if isinstance(value, BigInt):
            return {"$": "bigint", "value": f"{value.value:x}"}
        if not isinstance(value, bytes | bytearray):
            raise TypeError(f"an effect has given a {type(value).__name__}, which is no plain data")
        if len(value) < _SHORTEST_BLOB:
            return {"$": "bytes", "value": value.hex()}
        digest = blake2b(value, digest_size=16).digest()
        if digest not in self._blobs:
            self._blobs[digest] = len(self._blobs)
            self._write_blob(bytes(value))
        return {"$": "blob", "value": self._blobs[digest]}


def decode(payload: bytes, blobs: list[bytes]) -> Any:
    """Raises ValueError or RecursionError. Sequences come back as lists."""

    def untagged(fields: dict[str, Any]) -> Any:
        match fields:
            case {"$": "bytes", "value": str(digits)}:
                return bytes.fromhex(digits)
            case {"$": "bigint", "value": str(digits)}:
                return BigInt(int(digits, 16))
            case {"$": "blob", "value": int(number)} if 0 <= number < len(blobs):
                return blobs[number]
            case {"$": _}:
                raise ValueError("a value has an unknown tag")
        return fields

    return json.loads(payload.decode(errors="surrogatepass"), object_hook=untagged)


def summary(value: Any) -> Any:
    """What a recording keeps of an effect's arguments. Data that the program sends out is kept as a digest."""
    kind = type(value)
    if kind is str:
        return value if len(value) <= _LONGEST_ARGUMENT else _digest(value.encode(errors="surrogatepass"))
    if kind is tuple or kind is list:
        return [summary(each) for each in value]
    if kind is int:
        return value if value.bit_length() <= 64 else _digest(f"{value:x}".encode())
    if kind is float:
        return value if value == value else "NaN"
    if kind is dict:
        return summary(list(value.items()))
    if kind is bytes:
        return _digest(value)
    return value if kind is bool else None


def _digest(data: bytes) -> dict[str, str]:
    return {"digest": blake2b(data, digest_size=4).hexdigest()}


def differs_only_in_data(first: Any, second: Any) -> bool:
    """Whether two summaries are equal but for their digests."""
    if type(first) is list and type(second) is list:
        return len(first) == len(second) and all(map(differs_only_in_data, first, second))
    return bool(first == second) or type(first) is dict or type(second) is dict


def describe_error(error: Exception) -> list[Any]:
    """A system error goes by its code, since its number depends on the platform."""
    if isinstance(error, OSError):
        paths = [path if isinstance(path, str | bytes) else None for path in (error.filename, error.filename2)]
        return ["system", code_of(error), error.strerror, *paths]
    return [next(name for name, kind in _ERRORS.items() if isinstance(error, kind)), str(error)]


def make_error(description: Any) -> Exception:
    """Raises ValueError if that is no description of an error."""
    match description:
        case ["system", str(code), str() | None as words, str() | bytes() | None as path, str() | bytes() | None as to]:
            number = getattr(errno, code, None) if code.isupper() else None
            error = CodedOSError(code) if number is None else OSError(number, words)
            if path is not None:
                error.filename = path
            if to is not None:
                error.filename2 = to
            error.strerror = words
            return error
        case [str(name), str(message)] if name in _ERRORS:
            return _ERRORS[name](message)
    raise ValueError("an error has an unknown form")
