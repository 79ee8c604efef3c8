"""What a question about a run of 20 million instructions costs, beside that run under the debugger."""

import gc
import tempfile
import time
from pathlib import Path

from glassjs.debug import Commands
from glassjs.limits import YOUNG_OBJECTS
from tests.benchmarks.measuring import check_equal, duration, print_table, ratio
from tests.debug.driving import Driver

# The bad rate is stored at the start, and first used halfway.
PROGRAM = """\
const rates = { low: 2, high: 3 }, stats = { batches: 0 };
const kinds = []; for (let i = 0; i < 1000; i++) kinds.push({ rate: rates[i === 999 ? "top" : "low"] });
function price(kind, amount) { return kind.rate * amount; }
function batch(number) {
  let sum = 0;
  for (let i = 0; i < 32_000; i++) sum += price(kinds[i % (number < 20 ? 999 : 1000)], i);
  stats.batches++;
  return sum;
}
let total = 0;
for (let number = 0; number < 40; number++) total += batch(number);
debugger;
"""
# With a part of the answer.
QUESTIONS = {
    ".why total": "rates has no top",
    ".why kinds[5].rate": "{ low: 2, high: 3 }",
    ".writes stats.batches": "40  stats.batches++",
    ".writes total": "NaN  total += batch(number)",
    ".hits 7": "stats = {batches: 39}",
    ".log 8 sum is {sum}": "sum is NaN",
    ".hits 3": "amount = 49",
    ".calls": "<commonjs>",
    ".calls 1": "batch(39)",
    ".counts": "work.js:3  1,280,000",
}


def _question_row(driver, commands, question, expected, run_seconds):
    lines, times = [], []

    def say(line, location):
        lines.append(line)
        times.append(time.process_time())

    gc.collect()
    start = time.process_time()
    say(driver.debugger.at_stop(lambda paused: commands.run(paused, question, None, say)), None)
    check_equal(question, any(expected in line for line in lines), True)
    first, last = times[0] - start, times[-1] - start
    return f"`{question}`", duration(last), ratio(last / run_seconds), duration(first), f"{first / run_seconds:.1%}"


def main():
    gc.set_threshold(YOUNG_OBJECTS)  # as both commands do
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "work.js")
        path.write_text(PROGRAM, "utf-8")
        with Driver(path) as driver:
            start = time.process_time()
            driver.start()
            seconds, clock = time.process_time() - start, driver.debugger.execution.agent.clock
            commands = Commands()
            rows = [_question_row(driver, commands, *each, seconds) for each in QUESTIONS.items()]
    title = f"Questions about a run of {clock / 1e6:.0f} million instructions, which took {duration(seconds)}"
    print_table(title, ("Question", "Time", "Ratio to the run", "First row", "Share of the run"), rows)


if __name__ == "__main__":
    main()
