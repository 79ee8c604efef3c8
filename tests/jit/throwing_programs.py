"""Seeded chains of calls through which errors pass, by every kind of handler. `log` gets each effect and each stack."""

import random

_FUNCTIONS = 4
_CALLS = (
    "{0}(x)",
    "[x + 1].map({0})[0]",
    "{0}.call(null, x)",
    "({{ get a() {{ return {0}(x); }} }}).a",
    "[...(function* () {{ try {{ yield {0}(x); }} finally {{ log.push('yielded'); }} }})()][0]",
    "new (class {{ constructor() {{ this.v = {0}(x); }} }})().v",
    "+{{ valueOf: () => {0}(x) }}",
)
_SIMPLE = (
    "log.push(y);",
    "if (x % 5 === 0) return y;",
    "if (x % 7 === 0) throw y;",
    "if (x % 4 === 0) throw new Error(y);",
    "if (x > 50) y = `${y}`; y = +y;",
)
_AROUND = (
    "try {{ {0} }} finally {{ {1} }}",
    "try {{ {0} }} catch (e) {{ note(e); if (x & 1) throw e; }}",
    "try {{ {0} }} catch (e) {{ note(e); }} finally {{ {1} }}",
    "for (const _ of twice()) {{ {0} {1} if (x % 3) break; }}",
    "for (let i = 0; i < 2; i++) try {{ {0} }} finally {{ if (x % 3) continue; }}",
    "{{ using _ = {{ [Symbol.dispose]() {{ {1} }} }}; {0} }}",
)
_DRIVER = f"""
var log = [];
function note(e) {{ log.push(e.stack ?? e); }}
function* twice() {{ try {{ yield 1; yield 2; }} finally {{ log.push("closed"); }} }}
function f{_FUNCTIONS}(x) {{ return x % 3 ? x : null.a; }}
async function later(x) {{ if (x & 1) await 0; try {{ return f0(x); }} finally {{ log.push("left"); }} }}
(async () => {{ for (let x = 0; x < 60; x++) try {{ log.push(await later(x)); }} catch (e) {{ note(e); }} }})();
"""


def throwing_program(seed):
    pick = random.Random(seed).choice
    functions = []
    for index in range(_FUNCTIONS):
        body = f"y += {pick(_CALLS).format(f'f{index + 1}')}; {pick(_SIMPLE)}"
        for _ in range(pick((0, 1, 2))):
            body = pick(_AROUND).format(body, pick(_SIMPLE))
        functions.append(f"function f{index}(x) {{ let y = x; {body} return y % 97; }}")
    return "\n".join(functions) + _DRIVER
