"""Scripts that say what they print, in `// expect: text` comments: finding, running and checking them.

A first line `// node: too old` skips Node, for what Node 20 lacks. With `// goal: script` there, the file runs as a
classic script. Otherwise a `.js` file is CommonJS and an `.mjs` file a module.
"""

import json
import re
from pathlib import Path

from glassjs.syntax.goal import Goal
from tests.host.running import run_node

TESTS = Path(__file__).parent


def scripts_in(area):
    return sorted(path for path in area.glob("**/scripts/**/*") if path.suffix in (".js", ".mjs"))


def name(script):
    return script.relative_to(TESTS).as_posix()


def goal_of(script):
    return Goal.SCRIPT if script.read_text("utf-8").startswith("// goal: script") else None


def node_can_run(script):
    return not script.read_text("utf-8").startswith("// node: too old")


def run_in_node(script):
    if goal_of(script) is Goal.SCRIPT:
        return run_node("-e", f"require('vm').runInThisContext(fs.readFileSync({json.dumps(str(script))}, 'utf8'))")
    return run_node(script)


def check(script, result):
    expected = re.findall(r"// expect: ?(.*)", script.read_text("utf-8"))
    assert expected, "the script expects nothing"
    assert result.code == 0, result.stderr
    assert result.stdout.split("\n") == [*expected, ""]
