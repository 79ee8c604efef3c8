"""The parser of `.env` files."""

from __future__ import annotations

import re

from glassjs.host.node.binding import Binding

api = Binding("dotenv")

_ASSIGNMENT = re.compile(
    r"""^[ \t]*+(?:export[ ])?+(?P<name>[^#=\n][^=\n]*+)=[ \t]*+
        (?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'|`(?P<backtick>[^`]*+)`|(?P<bare>[^#\n]*+))""",
    re.MULTILINE | re.VERBOSE,
)


@api.function("parseEnv")
def parse_env(text: str) -> dict[str, str]:
    """Sorted by name, as in Node."""
    variables = {}
    for found in _ASSIGNMENT.finditer(text.removeprefix("\ufeff").replace("\r", "")):
        quoting = str(found.lastgroup)
        value = found[quoting].strip() if quoting == "bare" else found[quoting]
        variables[found["name"].strip()] = value.replace("\\n", "\n") if quoting == "double" else value
    return dict(sorted(variables.items()))
