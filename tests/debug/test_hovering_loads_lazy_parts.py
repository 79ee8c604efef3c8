"""Reading a part of Node's API that has not loaded yet is no change to the program."""

import pytest

from glassjs.debug import DebuggerError
from tests.debug.driving import Driver

PROGRAM = """\
import * as streams from "stream";
import stream from "stream";
import fs from "fs";
import http from "http";
import util from "util";
debugger;
console.log(new URL("a:b").href, stream.Readable.name, stream.Readable.leak, streams.Writable.name);
"""
READS = {
    "new URL('a:b?c=d').searchParams.get('c')": "'d'",
    "stream.Readable.name": "'Readable'",
    "streams.Transform.name": "'Transform'",
    "fs.ReadStream.name + typeof fs.promises.stat": "'ReadStreamfunction'",
    "http.Server.name": "'Server'",
    "util.format('%d', 1) + util.promisify.name": "'1promisify'",
    "new Blob(['ab']).size + ReadableStream.name + Response.name": "'2ReadableStreamResponse'",
}


@pytest.fixture
def stopped(tmp_path):
    (tmp_path / "main.mjs").write_text(PROGRAM)
    with Driver(tmp_path / "main.mjs") as driver:
        driver.start()
        yield driver


def test_the_first_hover_shows_the_value(stopped):
    assert {text: stopped.evaluate(text) for text in READS} == READS


def test_a_write_to_what_a_hover_has_loaded_is_refused(stopped):
    for text in "stream.Readable.leak = 1", "stream.Readable = 1", "URL = 1":
        with pytest.raises(DebuggerError, match="would change"):
            stopped.evaluate(text)
    stopped.move("resume")
    assert stopped.printed == ["a:b Readable undefined Writable\n"]
