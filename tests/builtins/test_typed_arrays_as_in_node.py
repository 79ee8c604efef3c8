"""Random operations on overlapping views of one buffer leave the same bytes as in Node. Base64 follows Python's."""

import base64
import gc
import random
import weakref

from glassjs.runtime.element_kinds import INT16
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray
from tests.builtins.differential import differences, in_glassjs

KINDS = "Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32"
VALUES = 0, 1, -1, 2.5, 3.5, 255, 256, -129, 70000, 2**31, -(2**31) - 1, 2**53, 1e40, -0.7, True, None, "12"
OPERATE = """(steps) => {
  const buffer = new ArrayBuffer(48, { maxByteLength: 64 });
  new Uint8Array(buffer).forEach((_, i, bytes) => bytes[i] = i * 37);
  const results = steps.map(([kind, offset, method, other, value, a, b, size]) => {
    const array = new globalThis[kind + "Array"](buffer, offset);
    const source = new globalThis[other + "Array"](buffer, 4, 2);
    buffer.resize(size);
    const parameters = {
      set: [a % 2 ? source : [value, a], Math.abs(b) % 3], fill: [value, a, b], copyWithin: [a, b], slice: [a, b],
      subarray: [a, b], indexOf: [array.at(a), b], lastIndexOf: [array.at(a), b], includes: [array.at(a), b],
    };
    if (method === "store") array[a] = value;
    return `${method === "store" ? array[a] : array[method](...(parameters[method] ?? []))}`;
  });
  return [results, [...new Uint8Array(buffer)]];
}"""
METHODS = (
    "store",
    "set",
    "fill",
    "copyWithin",
    "slice",
    "subarray",
    "indexOf",
    "lastIndexOf",
    "includes",
    "reverse",
    "sort",
)


def test_operations_on_one_buffer():
    chance = random.Random(1)

    def step():
        view = chance.choice(KINDS), chance.choice((0, 4, 8)), chance.choice(METHODS), chance.choice(KINDS)
        return [
            *view,
            chance.choice(VALUES),
            chance.randint(-12, 12),
            chance.randint(-12, 12),
            4 * chance.randint(6, 16),
        ]

    assert differences(OPERATE, [[step() for _ in range(8)] for _ in range(100)]) == []


def test_base64_with_white_space_into_any_room():
    chance = random.Random(2)
    cases, expected = [], []
    for length in list(range(12)) * 10:
        data, room = chance.randbytes(length), chance.randint(1, 13)
        text = "".join(chance.choice(("", "", " ", "\r\n")) + digit for digit in base64.b64encode(data).decode())
        written = length if room >= length else room // 3 * 3
        ends = [0] + [index + 1 for index, digit in enumerate(text) if not digit.isspace()]
        cases.append([text, room])
        expected.append([len(text) if written == length else ends[written // 3 * 4], list(data[:written])])
    function = """([text, room]) => {
      const bytes = new Uint8Array(room), { read, written } = bytes.setFromBase64(text);
      return [read, [...bytes.subarray(0, written)]];
    }"""
    assert in_glassjs(function, cases) == expected


def test_a_buffer_does_not_keep_its_arrays_alive():
    buffer = ArrayBuffer(None, bytearray(8))
    kept, dropped = TypedArray(None, INT16, buffer), weakref.ref(TypedArray(None, INT16, buffer))
    gc.collect()
    assert dropped() is None
    buffer.detach()
    assert len(kept.view) == 0
