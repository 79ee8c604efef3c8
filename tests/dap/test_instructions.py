"""Registers, instruction steps, the disassembly and the Frame view."""

import re

from tests.dap.client import Client

PROGRAM = """\
function total(items, rate) {
  let sum = 0;
  try {
    for (const item of items) {
      sum = sum + item * rate + 100; // @add
    }
  } catch {}
  return () => sum + rate; // @closure
}
function twice(n) {
  const doubled = n * 2; // @double
  return doubled + 1;
}
console.log(total([1, 2], 3)(), twice(4)); // @log
"""


def rows(dap, address, offset, count):
    arguments = {"memoryReference": address, "instructionOffset": offset, "instructionCount": count}
    return dap.ask("disassemble", **arguments)["instructions"]


def pointer(dap):
    return dap.top()["instructionPointerReference"]


def test_an_instruction_step_changes_one_register(dap):
    dap.run_to(PROGRAM, "double")
    [scope] = [each for each in dap.scopes() if each.get("presentationHint") == "registers"]
    before = dap.values(scope["variablesReference"])
    assert (scope["name"], before["r1:n"], before["r2:doubled"]) == ("Registers", "4", "<uninitialized>")
    here, following = rows(dap, pointer(dap), 0, 2)
    assert here["instruction"].split() == ["twice:", "mul", "r2:doubled,", "r1:n,", "2"]
    assert dap.move("next", granularity="instruction")["reason"] == "step"
    assert pointer(dap) == following["address"]
    assert dap.scope("Registers") == before | {"r2:doubled": "8"}


def test_instruction_steps_go_over_or_into_a_call(dap):
    dap.run_to(PROGRAM, "log")
    while not rows(dap, pointer(dap), 0, 1)[0]["instruction"].startswith("call "):
        dap.move("next", granularity="instruction")
    following = rows(dap, pointer(dap), 1, 1)[0]["address"]
    dap.move("stepIn", granularity="instruction")
    assert (dap.top()["name"], dap.scope("Frame")["pc"]) == ("total", "0")
    dap.move("stepBack", granularity="instruction")
    dap.move("next", granularity="instruction")
    assert pointer(dap) == following


def test_a_window_has_exactly_the_rows_asked_for(dap):
    dap.run_to(PROGRAM, "double")
    address = pointer(dap)
    whole = rows(dap, address, -200, 400)
    assert len(whole) == 400 and whole[200]["address"] == address
    assert whole[0] == whole[-1] == {"address": "-1", "instruction": "", "presentationHint": "invalid"}
    real = [row for row in whole if row["address"] != "-1"]
    numbers = [int(row["address"], 16) for row in real]
    assert numbers == sorted(set(numbers)) and numbers[0] > 0 and numbers[-1] < 2**53
    assert {row["symbol"].partition(":")[0] for row in real} == {"<commonjs>", "total", "<anonymous>", "twice"}
    assert all(row["location"]["path"] == str(dap.program) and row["line"] >= 1 for row in real)
    for offset, count in ((-50, 100), (0, 50), (0, 1), (-7, 3), (2, 4), (-200, 10), (150, 5)):
        assert rows(dap, address, offset, count) == whole[200 + offset :][:count]


def test_an_instruction_breakpoint_keeps_its_meaning_in_the_next_run(dap):
    dap.run_to(PROGRAM, "double")
    address, earlier = (
        pointer(dap),
        next(row for row in rows(dap, pointer(dap), -40, 40) if "mul" in row["instruction"]),
    )
    offset = int(earlier["address"], 16) - int(address, 16)
    again = Client(dap.folder)
    try:
        again.launch(PROGRAM)
        assert rows(again, earlier["address"], 0, 1) == [earlier]
        asked = [{"instructionReference": address, "offset": offset + inside} for inside in (0, 1)]
        good, bad = again.ask("setInstructionBreakpoints", breakpoints=asked)["breakpoints"]
        assert (good["verified"], bad["verified"]) == (True, False)
        stop = again.start()
        assert (stop["reason"], stop["hitBreakpointIds"]) == ("instruction breakpoint", [good["id"]])
        assert (pointer(again), again.marker()) == (earlier["address"], "add")
    finally:
        again.close()


def test_the_frame_view_describes_the_machine(dap):
    dap.run_to(PROGRAM, "add")
    while "100" not in dap.scope("Frame")["instruction"]:
        dap.move("next", granularity="instruction")
    frame = dap.scope("Frame")
    assert frame["function"] == "#1 total" and frame["constants"] == "100"
    assert re.fullmatch(r"r\d+ = r\d+ \+ 100", frame["meaning"])
    assert re.findall("finally|catch", frame["handlers"]) == ["finally", "catch"]
    dap.move("next", granularity="instruction")
    assert int(dap.scope("Frame")["instructions executed"]) == int(frame["instructions executed"]) + 1


def test_the_frame_state_has_registers_and_slots(dap):
    dap.run_to(PROGRAM, "closure")
    state = dap.ask("glassjs/frameState", frameId=dap.top()["id"])
    assert (state["source"]["path"], state["goal"], state["function"]) == (str(dap.program), "commonjs", 1)
    assert str(state["pc"]) == dap.scope("Frame")["pc"]
    assert state["registers"][1] == "Array(2)" and sorted(state["slots"]) == ["209", "3"]


def test_the_console_lists_the_code_for_clients_with_no_disassembly_view(dap):
    dap.run_to(PROGRAM, "double")
    listing = dap.evaluate(".dis")
    [current] = [line for line in listing.split("\n") if line.startswith("=>")]
    assert current.endswith(rows(dap, pointer(dap), 0, 1)[0]["instruction"].removeprefix("twice: "))
    assert "const doubled = n * 2;" in listing
    assert "r1:n = 4" in dap.evaluate(".registers")
    assert dap.evaluate("$r1 + 1") == "5"
    assert ".dis" in dap.evaluate(".help")


def test_a_register_can_be_set_unless_the_engine_relies_on_it(dap):
    dap.run_to(PROGRAM, "add", "double")
    registers = dap.handle("Registers")
    iteration = next(name for name, text in dap.values(registers).items() if text == "<iteration>")
    assert "relies" in dap.refusal("setVariable", variablesReference=registers, name=iteration, value="1")
    dap.break_at("double")
    dap.move("continue")
    assert (
        dap.ask("setVariable", variablesReference=dap.handle("Registers"), name="r1:n", value="n * 5")["value"] == "20"
    )
    assert dap.finish() == 0 and dap.output() == "212 41\n"


def test_the_text_of_a_row_has_its_label_and_the_name_of_its_function(dap):
    dap.run_to("function down(n) {\n  n++; // @stop\n  while (n) n--;\n}\ndown(1);\n", "stop")
    rows = dap.ask("disassemble", memoryReference=dap.top()["instructionPointerReference"], instructionCount=5)
    texts = [row["instruction"] for row in rows["instructions"]]
    label = next(text for text in texts if text.startswith("jump ")).split()[-1]
    assert texts[0].startswith("down: ") and any(text.startswith(f"{label}: ") for text in texts)
