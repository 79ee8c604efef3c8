"""A checkpoint in the middle of a stream restores it, zlib's state included."""

from glassjs.debug.replay import history
from tests.debug.driving import Driver

PROGRAM = """
const zlib = require("node:zlib");
const { Readable } = require("node:stream");
const { setImmediate } = require("node:timers/promises");
async function* source() {
  for (let number = 0; number < 4; number++) yield setImmediate(`line ${number}\\n`);
}
const packed = Readable.from(source()).pipe(zlib.createGzip({ flush: zlib.constants.Z_SYNC_FLUSH }));
const input = Readable.fromWeb(Readable.toWeb(packed)).pipe(zlib.createGunzip());
const lines = [];
require("node:readline").createInterface({ input }).on("line", (line) => {
  lines.push(line);
  debugger;
}).on("close", () => console.log(lines.join()));
"""


def test_lines_are_read_again_after_going_back_into_a_compressed_stream(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "_SHORTEST_GAP", 0)
    monkeypatch.setattr(history, "_GAP_PER_COST", 0.2)
    (tmp_path / "main.js").write_text(PROGRAM)
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        seen = [driver.evaluate("lines.length")]
        for control in ("resume", "resume", "resume", "run_back", "run_back", "resume", "resume"):
            driver.move(control)
            seen.append(driver.evaluate("lines.length"))
        assert driver.move("resume") is None
        assert seen == list("12343234")
        assert driver.printed == ["line 0,line 1,line 2,line 3\n"]
