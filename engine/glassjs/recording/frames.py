"""The container of a .gjr file: a header, and then checksummed frames that are appended as the run goes on."""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterator
from struct import Struct
from typing import IO

from glassjs.recording import SIGNATURE, RecordingError, has_signature
from glassjs.syntax.file_types import SOURCE_EXTENSIONS

VERSION = 1
START, BLOB, EVENTS, CONSTANTS, END = b"SBECZ"

_HEADER = Struct("<8sHQ")  # the signature, the version, and the file's length once it is closed
_FRAME = Struct("<BBQ")  # the kind, whether the payload is deflated, and its length
_CHECKSUM = Struct("<I")
_SAMPLE = 1 << 14  # bytes of a large payload that decide whether deflating it is worth the time


class Damaged(Exception):
    """The message continues a sentence that starts with the file's name."""


def create_file(path: str) -> IO[bytes]:
    """A new file that only its owner can open. It replaces nothing but a recording or an empty file."""
    if path.lower().endswith(SOURCE_EXTENSIONS):
        raise RecordingError(f"will not write a recording to {path}, which is named like a program; use NAME.gjr")
    try:
        real = os.path.realpath(path)
        if os.path.exists(path):
            if not os.path.isfile(path) or (os.path.getsize(path) and not has_signature(path)):
                raise RecordingError(f"will not write a recording over {path}: it is not a recording")
            os.unlink(real)  # others may be allowed to read the old file, or have it open
        return open(real, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))
    except OSError as error:
        raise RecordingError(f"cannot write {path}: {error.strerror}") from None
    except ValueError:
        raise RecordingError(f"cannot write {path!r}: it is not a valid path") from None


def _checked(data: bytes) -> bytes:
    return data + _CHECKSUM.pack(zlib.crc32(data))


def _header(length: int) -> bytes:
    return _checked(_HEADER.pack(SIGNATURE, VERSION, length))


class FrameWriter:
    """The deflated payloads form one stream, so a small frame profits from those before it."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self._deflater = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        self._checksum = 0
        file.write(_header(0))

    def write(self, kind: int, payload: bytes) -> None:
        is_deflated = len(payload) < 4 * _SAMPLE or len(zlib.compress(payload[:_SAMPLE], 1)) < 0.9 * _SAMPLE
        if is_deflated:
            payload = self._deflater.compress(payload) + self._deflater.flush(zlib.Z_SYNC_FLUSH)
        self._checksum = _write_frame(self.file, kind, is_deflated, payload, self._checksum)

    def end(self, file: IO[bytes], payload: bytes) -> None:
        """Close the recording in this writer's file, or in a copy of it while the original goes on."""
        _write_frame(file, END, False, payload, self._checksum)
        length = file.tell()
        file.seek(0)
        file.write(_header(length))


def _write_frame(file: IO[bytes], kind: int, is_deflated: bool, payload: bytes, previous: int) -> int:
    head = _FRAME.pack(kind, is_deflated, len(payload))
    checksum = zlib.crc32(payload, zlib.crc32(head, previous))
    file.writelines((_checked(head), payload, _CHECKSUM.pack(checksum)))
    return checksum


def read_frames(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Kinds and payloads. A file that was never closed may stop anywhere, and gives its whole frames."""
    is_closed, view = _check_header(data), memoryview(data)
    inflater, checksum, at = zlib.decompressobj(-zlib.MAX_WBITS), 0, len(_header(0))
    while (start := at + _FRAME.size + _CHECKSUM.size) <= len(data):
        head = data[at : at + _FRAME.size]
        if data[at:start] != _checked(head):
            raise Damaged(f"is damaged: the frame at byte {at} fails its checksum")
        kind, is_deflated, length = _FRAME.unpack(head)
        if start + length + _CHECKSUM.size > len(data):
            break
        payload = view[start : start + length]
        checksum = zlib.crc32(payload, zlib.crc32(head, checksum))
        if _CHECKSUM.unpack_from(data, start + length) != (checksum,):
            raise Damaged(f"is damaged: the frame at byte {at} fails its checksum")
        try:
            yield kind, inflater.decompress(payload) if is_deflated else bytes(payload)
        except zlib.error:
            raise Damaged(f"is damaged: the frame at byte {at} cannot be inflated") from None
        at = start + length + _CHECKSUM.size
    if is_closed and at != len(data):
        raise Damaged(f"is damaged: the frame at byte {at} runs past the end")


def _check_header(data: bytes) -> bool:
    """Whether the file was closed."""
    if not data or not SIGNATURE.startswith(data[: len(SIGNATURE)]):
        raise Damaged("is not a glassjs recording")
    if len(data) < len(_header(0)):
        raise Damaged("is truncated: its header is incomplete")
    if not data.startswith(_checked(data[: _HEADER.size])):
        raise Damaged("is damaged: its header fails its checksum")
    _, version, length = _HEADER.unpack_from(data)
    if version != VERSION:
        raise Damaged(f"has format version {version}, and this release reads only version {VERSION}; upgrade glassjs")
    if length > len(data):
        raise Damaged(f"is truncated: it has {len(data):,} of its {length:,} bytes")
    if 0 < length < len(data):
        raise Damaged(f"is damaged: {len(data) - length:,} bytes follow its end")
    return bool(length)
