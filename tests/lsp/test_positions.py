import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol.types import Position

from glassjs_lsp.positions import Positions
from tests.lsp.client import Client, at, between

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def units(text, encoding):
    codec, size = CODECS[encoding]
    return len(text.encode(codec)) // size


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text("aé€😀\n\r\u2028\x0c"), st.sampled_from(["", "\ufeff"]), st.sampled_from([*CODECS]))
def test_offsets_and_positions_convert_both_ways(text, bom, encoding):
    positions = Positions(bom + text, "a.js", encoding)
    for offset in range(len(text) + 1):
        if text[max(offset - 1, 0) : offset + 1] != "\r\n" or offset == 0:
            lines = re.split(r"\r\n|\r|\n", bom + text[:offset])
            expected = Position(len(lines) - 1, units(lines[-1], encoding))
            assert (positions.position(offset), positions.offset(expected)) == (expected, offset)


def test_a_position_past_an_end_means_that_end():
    positions = Positions("a😀\r\nb", "a.js", "utf-16")
    assert [positions.offset(Position(*pair)) for pair in [(0, 2), (0, 99), (1, 99), (7, 0)]] == [1, 2, 5, 5]


@pytest.mark.parametrize("encoding", CODECS)
def test_the_server_counts_as_the_client_does(encoding):
    first, second = "\ufeff#!é", "/* é😀\u2028 */ const a = '😀'; "
    column = units(second, encoding)
    with Client() as client:
        client.initialize({"general": {"positionEncodings": [encoding]}})
        assert client.capabilities["positionEncoding"] == encoding
        uri = client.open(f"{first}\r\n{second}a = 1\r\n")
        assert [each["range"] for each in client.diagnostics(uri)] == [between(1, column, 1, column + 1)]
        assert client.hover(uri, 1, column)["range"] == between(1, column, 1, column + 1)
        client.change(uri, "b", range={"start": at(1, column), "end": at(1, column + 1)})
        assert client.diagnostics(uri) == []
