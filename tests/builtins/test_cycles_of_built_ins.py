"""Built-ins that call one another without end run out of stack; they neither spin nor crash the process."""

import subprocess
import sys
from pathlib import Path

import pytest

CYCLES = {
    "apply": "const apply = Function.prototype.apply, a = [apply]; a.push(a); apply.apply(apply, a)",
    "Reflect.apply": "const a = [Reflect.apply, null]; a.push(a); Reflect.apply(...a)",
    "apply trap": "const handler = {}, p = new Proxy(() => {}, handler); handler.apply = p; p(1, 2, 3, 4, 5)",
    "toLocaleString": "String({ toString: Object.prototype.toLocaleString })",
    "Function": "const o = {}; o.toString = Function.bind(null, o); String(o)",
    "error message": "const error = new Error(); error.message = error; error.stack",
    "toJSON": "const o = {}; o.toJSON = JSON.stringify.bind(null, o); JSON.stringify(o)",
}
CHILD = "import sys; from tests.builtins.differential import in_glassjs; print(*in_glassjs(sys.argv[1], [0]))"


@pytest.mark.parametrize("name", CYCLES)
def test_a_cycle_is_a_range_error(name):
    function = f"() => {{ try {{ {CYCLES[name]} }} catch (error) {{ return String(error); }} }}"
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", CHILD, function], cwd=root, text=True, timeout=120)
    assert output == "RangeError: Maximum call stack size exceeded\n"
