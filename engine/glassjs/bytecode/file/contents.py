"""The contents of a .gjb file, and the header and checksum around them."""

from __future__ import annotations

import struct
from typing import Final
from zlib import crc32

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.record import record
from glassjs.syntax.source import Source

MAGIC: Final = b"\x89GJB\r\n\x1a\n"  # as in PNG: not text, and corrupted by any tool that treats it as text
VERSION: Final = 1  # of the layout of the bytes
REVISION: Final = 1  # of what instructions and constants mean: see migrations.py

_HEADER = struct.Struct("<8sHHII")  # magic, version, revision, size of the body, checksum of all the rest
_CHECKED = _HEADER.size - 4


class FormatError(Exception):
    """The bytes are not a usable .gjb file. The message completes a sentence that starts with "it"."""


class StoredSource(Source):
    """A source from a .gjb file. A file of its name may be missing on disk, or hold something else."""

    __slots__ = ()


@record
class Contents:
    """The program is the first unit. A unit is code or JSON, and is named by its path from the program's folder."""

    units: list[ProgramArtifact | Source]
    links: dict[tuple[int, str, str], int]  # (unit, "import" or "require", specifier) -> unit


def source_of(unit: ProgramArtifact | Source) -> Source:
    return unit if isinstance(unit, Source) else unit.source


def seal(body: bytes, revision: int = REVISION) -> bytes:
    checked = _HEADER.pack(MAGIC, VERSION, revision, len(body), 0)[:_CHECKED]
    return _HEADER.pack(MAGIC, VERSION, revision, len(body), crc32(body, crc32(checked))) + body


def unseal(data: bytes) -> tuple[bytes, int]:
    """The body and its revision."""
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise FormatError("is not a compiled glassjs program")
    if len(data) < _HEADER.size:
        raise FormatError("is truncated: even its header is incomplete")
    _, version, revision, size, checksum = _HEADER.unpack_from(data)
    if version > VERSION or revision > REVISION:
        raise FormatError(
            f"is from a newer version of glassjs (format {version}.{revision}; this one reads up to "
            f"{VERSION}.{REVISION}): upgrade glassjs, or compile the program again"
        )
    body = data[_HEADER.size :]
    if len(body) < size:
        raise FormatError(f"is truncated: it has {len(data):,} of its {size + _HEADER.size:,} bytes")
    if len(body) > size or not (version and revision) or checksum != crc32(body, crc32(data[:_CHECKED])):
        raise FormatError("is damaged: its checksum does not match")
    return body, revision
