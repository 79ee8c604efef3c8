"""What `fs` and `crypto` owe to the host: replays, descriptors that stay apart, and a loop that no pipe blocks."""

import hashlib
import os
import shutil

import pytest

from glassjs.host.node.standard_io import RedirectedIO
from glassjs.program import Program
from glassjs.syntax.source import Source
from tests.debug.driving import Driver
from tests.host.running import effect_handlers, run_code, run_node

WORLDLY = """
const fs = require("fs"), crypto = require("crypto");
const folder = fs.mkdtempSync("t");
fs.createWriteStream(`${folder}/file`).end(crypto.randomUUID()).on("close", async () => {
  const handle = await fs.promises.open(`${folder}/file`);
  console.log(folder, handle.fd, await handle.readFile("utf8"), await handle.stat(), crypto.randomInt(1e9));
  await fs.promises.readFile("none").catch((error) => console.log(error.message));
});"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_run_is_replayed_from_its_answers_alone():
    output, recording = [], []
    record, replay = effect_handlers(recording)
    first, second = (
        Program(Source(WORLDLY, "[eval]"), write=lambda *written: output.append(written)) for _ in range(2)
    )
    first.host.effect_handler, second.host.effect_handler = record, replay
    assert first.run() == 0
    shutil.rmtree(*os.listdir())
    assert second.run() == 0
    assert (len(output), recording, os.listdir()) == (2, [], [])


def test_a_descriptor_that_the_program_did_not_open_is_out_of_reach():
    with open("private", "w+") as private:
        code = f"""const fs = require("fs"), fd = {private.fileno()}, show = (error) => console.log(error.code);
            for (const name of ["readFile", "fstat", "ftruncate", "close"]) fs[name](fd, show);
            for (const name of ["write", "writeFile"]) fs[name](fd, "text", show);
            for (const standard of [0, 1, 2]) fs.closeSync(standard);"""
        assert run_code(code).stdout == "EBADF\n" * 6
        assert [os.fstat(number) for number in (0, 1, 2, private.fileno())][-1].st_size == 0


def test_the_end_of_a_run_closes_what_it_left_open():
    descriptor = int(run_code("console.log(require('fs').openSync('file', 'w'))").stdout)
    with pytest.raises(OSError, match=r"Bad file descriptor|Invalid handle"):
        os.fstat(descriptor)


def test_standard_input_is_the_hosts_and_reading_it_leaves_the_loop_running():
    reading, writing = os.pipe()
    code = "require('fs').readFile('/dev/stdin', 'utf8', console.log); setTimeout(console.log, 1, 'timer')"
    output = []

    def write(stream, text):
        output.append(text)
        if text == "timer\n":
            os.write(writing, b"typed")
            os.close(writing)

    program = Program(Source(code, "[eval]"), write=write)
    program.host.standard_io = RedirectedIO(reading)
    assert (program.run(), output) == (0, ["timer\n", "null typed\n"])
    os.close(reading)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no FIFOs")
def test_one_program_can_be_at_both_ends_of_a_fifo():
    os.mkfifo("fifo")
    code = """const fs = require("fs");
        let size = 0;
        fs.createReadStream("fifo").on("data", (chunk) => (size += chunk.length)).on("end", () => console.log(size));
        setTimeout(() => fs.promises.writeFile("fifo", Buffer.alloc(300000)), 1);"""
    assert run_code(code) == run_node("-e", code) == (0, "300000\n", "")


def test_copying_a_folder_as_a_file_keeps_the_target():
    code = """const fs = require("fs"); fs.writeFileSync("target", "kept");
        fs.copyFile(".", "target", (error) => console.log(error.code, fs.readFileSync("target", "utf8")));"""
    assert run_code(code).stdout == "EISDIR kept\n"


def test_going_back_repeats_no_write_and_gives_the_same_digest(tmp_path):
    (tmp_path / "main.js").write_text("""const fs = require("fs"), crypto = require("crypto");
        const hash = crypto.createHash("md5"), fd = fs.openSync("log", "w");
        debugger;
        fs.writeSync(fd, "once");
        const digest = hash.update(crypto.randomBytes(8)).digest("hex");
        debugger;""")
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        driver.move("resume")
        first = driver.evaluate("digest")
        driver.move("run_back")
        assert driver.evaluate("hash.copy().digest('hex')", True) == f"'{hashlib.md5().hexdigest()}'"
        driver.move("resume")
        assert (driver.evaluate("digest"), (tmp_path / "log").read_text()) == (first, "once")
