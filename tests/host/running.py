"""Running a program three ways: in this process, through the real command, and in Node."""

import subprocess
import sys
from typing import NamedTuple

from glassjs.program import Program
from glassjs.syntax.source import Source

GLASSJS = [sys.executable, "-m", "glassjs"]
TIMEOUT = 300


class Result(NamedTuple):
    code: int
    stdout: str
    stderr: str


def run_here(entry, *args, **options):
    """The entry is a path or a `Source`; the options are those of `Program`."""
    output = {"stdout": [], "stderr": []}
    entry = entry if isinstance(entry, Source) else str(entry)
    code = Program(entry, args, write=lambda stream, text: output[stream].append(text), **options).run()
    return Result(code, "".join(output["stdout"]), "".join(output["stderr"]))


def run_code(code, **options):
    return run_here(Source(code, "[eval]"), **options)


def run_process(command, stdin="", **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([*map(str, command)], input=data, capture_output=True, timeout=TIMEOUT, **options)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def run_command(*words, **options):
    return run_process([*GLASSJS, "run", *words], **options)


def run_node(*words, **options):
    return run_process(["node", *words], **options)


def write_tree(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)


def effect_handlers(recording):
    """One that performs each effect and appends it to the list, and one that answers from the list and empties it."""

    def record(effect, arguments):
        recording.append(((effect.name, arguments), effect.perform(*arguments)))
        return recording[-1][1]

    def replay(effect, arguments):
        asked, answer = recording.pop(0)
        assert (effect.name, arguments) == asked
        return answer

    return record, replay
