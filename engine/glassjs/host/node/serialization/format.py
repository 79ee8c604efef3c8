"""The tables that the writer and the reader share."""

from __future__ import annotations

from glassjs.runtime.values import NULL, Value

HEADER = b"\xff\x0f"  # version 15
CONSTANTS: dict[bytes, Value] = {b"_": None, b"0": NULL, b"T": True, b"F": False}
REGEXP_FLAGS = "gimyusldv"  # by bit, from the lowest
ERROR_TAGS = {
    "EvalError": b"E",
    "RangeError": b"R",
    "ReferenceError": b"F",
    "SyntaxError": b"S",
    "TypeError": b"T",
    "URIError": b"U",
}
# Node writes a view as a host object: its index here, and its own bytes.
VIEWS = (
    "Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
    "Float32Array", "Float64Array", "DataView", "Buffer", "BigInt64Array", "BigUint64Array",
)  # fmt: skip
