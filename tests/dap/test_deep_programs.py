"""The debugger at the limits of depth."""

from tests.embedding.deep_inputs import ENDLESS, WITHIN_LIMITS


def test_deep_code_runs_stops_and_evaluates(dap):
    nested = "".join(f"{{ {WITHIN_LIMITS[name]} }}\n" for name in ("chain", "brackets", "JSON"))
    endless = f"try {{ {ENDLESS['getter']} }} catch (error) {{ console.log(error.name) }}\n"
    dap.run_to(nested + endless + "{ let x = 7;" * 900 + "\nconsole.log(x); // @deepest\n" + "}" * 900, "deepest")
    assert dap.evaluate("[" * 900 + "x" + "]" * 900 + ".length + x") == "8"
    assert dap.scopes()
    assert (dap.finish(), dap.output()) == (0, "RangeError\n7\n")
