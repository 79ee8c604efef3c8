"""Ways to parse a text and look at the outcome."""

import json
import subprocess
from pathlib import Path

from glassjs.syntax import ast
from glassjs.syntax.goal import Goal
from glassjs.syntax.options import options_for_name
from glassjs.syntax.parser import parse
from glassjs.syntax.source import Source

PACKAGES = Path(__file__).parent.parent / "node_modules"


def read(text, goal=Goal.SCRIPT, name="test.js", surroundings=None):
    return parse(Source(text, name), goal, surroundings, options=options_for_name(name))


def marked_errors(text, *args, **options):
    """The text with each error written in as «code range»."""
    for error in reversed(read(text, *args, **options).diagnostics):
        text = f"{text[: error.start]}«{error.code} {text[error.start : error.end]}»{text[error.end :]}"
    return text


def unmark(marked):
    first, *pieces = marked.split("«")
    return first + "".join(piece.partition(" ")[2].replace("»", "") for piece in pieces)


def check(marked, *args, **options):
    assert marked_errors(unmark(marked), *args, **options) == marked


def walk(root):
    """Every node, having seen that it lies inside its parent."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        for child in ast.children(node):
            assert node.start <= child.start <= child.end <= node.end, (type(node), type(child), child.start)
            pending.append(child)


def shape(value):
    """A tree as plain data, without positions and empty statements."""
    if isinstance(value, list):
        return [shape(item) for item in value if type(item) is not ast.Empty]
    if not isinstance(value, ast.Node):
        return value
    fields = [field for field in value.__match_args__[2:] if field not in ("operator_start", "parenthesized")]
    return (type(value).__name__, *(shape(getattr(value, field)) for field in fields))


def ask_node(function, inputs):
    """Apply a JavaScript function to each input."""
    script = f"console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')).map({function})))"
    done = subprocess.run(
        ["node", "-e", script], input=json.dumps(inputs), cwd=PACKAGES.parent, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
