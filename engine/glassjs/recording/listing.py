"""What a recording holds, for someone to read before passing it on. It names secrets, and does not show them."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from glassjs.recording.contents import ALL_OUTPUT, Event, Recording

_SOURCE_READS = "fs.read_source", "fs.read_source_map", "fs.read_bundle"
_SOURCE_OPERATIONS = "script", "script_with_variables", "module", "bundle"


def listing(recording: Recording) -> Iterator[str]:
    """Lines, which may have any characters. Raises one of Python's errors if the recording has nonsense."""
    start = recording.start
    when = datetime.fromtimestamp(start["time"], UTC)
    yield f"{recording.path}: {recording.size:,} bytes, {len(recording.events):,} events"
    yield f"Recorded {when:%Y-%m-%d %H:%M:%S} UTC by glassjs {start['release']} on {start['platform']}"
    if start["kind"] == "program":
        yield "Program: " + shlex.join([start["entry"].get("path") or start["entry"]["name"], *start["arguments"]])
    else:
        yield "Program: a context of a Python program"
    yield f"Ending: {recording.ending.description}"
    for title, rows in _sections(recording).items():
        if rows:
            yield from ("", f"{title}:", *(f"  {row}" for row in rows))


def _sections(recording: Recording) -> dict[str, list[str]]:
    def constants(wanted: str) -> dict[str, Any]:
        return {
            key: value for (name, key), value in recording.constants.items() if name == wanted and value is not None
        }

    events = [event for event in recording.events if event.error is None]
    sources = {each.arguments[0]: len(each.result) for each in events if each.name in _SOURCE_READS}
    sources |= {path: len(data) for path, data in constants("original").items()}
    operations = [each.result[1:] for each in events if each.name == "context.next" and each.result[0] == "operation"]
    sources |= {each[1]: len(each[2]) for each in operations if each[0] in _SOURCE_OPERATIONS}
    callbacks = Counter(each.arguments[0] or "(no name)" for each in events if each.name == "context.callback")
    environment = sorted(constants("environment"))
    if names := constants("environment.names").get(""):
        environment.append(f"(and the names of all {len(names)} variables, without their values)")
    output: Counter[str] = Counter()
    for stream, data in (each.arguments for each in events if each.name in ALL_OUTPUT):
        output[stream] += len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    counts = Counter(event.name for event in recording.events)
    return {
        "Sources": _sized(sources),
        "Files and input read": _sized(_inputs(events)),
        "Environment variables read": environment,
        "Child processes": [*dict.fromkeys(_command(each) for each in events if ".spawn" in each.name)],
        "Calls from Python, with their arguments": _counted(Counter(each[0] for each in operations)),
        "Calls of Python's functions, with their answers": _counted(callbacks),
        "Output": _sized(output),
        "Node's modules": sorted(name for name in constants("library") if not name.startswith("internal/")),
        "Events": _counted(counts),
    }


def _counted(counts: Counter[str]) -> list[str]:
    return [f"{count:>9,}  {name}" for name, count in counts.most_common()]


def _sized(sizes: dict[str, int]) -> list[str]:
    return [f"{size:>9,} bytes  {name}" for name, size in sizes.items()]


def _inputs(events: list[Event]) -> Counter[str]:
    """Bytes by their origin."""
    sizes: Counter[str] = Counter()
    opened: dict[Any, str] = {0: "(standard input)"}
    for name, _, arguments, result, _ in events:
        if name == "fs.open" and result[0] is None:
            opened[result[1]] = str(arguments[0])
        elif name in ("fs.read", "fs.readFile") and result[0] is None:
            sizes[
                opened.get(arguments[0], "(a descriptor)") if isinstance(arguments[0], int) else str(arguments[0])
            ] += _bytes_in(result)
        elif name in ("io.wait", "child_process.result") and (size := _bytes_in(result)):
            sizes["(sockets, pipes and child processes)"] += size
    return sizes


def _bytes_in(value: Any) -> int:
    if isinstance(value, list | dict):
        return sum(map(_bytes_in, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, bytes) else 0


def _command(spawn: Event) -> str:
    return shlex.join(word if isinstance(word, str) else "..." for word in dict(spawn.arguments[1])["args"])
