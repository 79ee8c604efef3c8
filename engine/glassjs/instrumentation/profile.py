"""The execution profile: instruction counts as tables by function, line and opcode, and by pc as JSON."""

from __future__ import annotations

import json
import os
from collections import Counter as Tally
from collections.abc import Callable, Iterator

from glassjs.bytecode.opcodes import OPCODES
from glassjs.instrumentation.counter import Counter, FunctionCounts
from glassjs.instrumentation.coverage import function_title
from glassjs.syntax.excerpt import visible
from glassjs.syntax.source import Source
from glassjs.text import from_units

_ROWS = 20
_LONGEST_SOURCE = 60


def instruction_counts(counter: Counter) -> str:
    files = [
        {
            "path": artifact.source.name,
            "goal": artifact.goal.value,
            "functions": [
                {"index": index, "name": counts.code.info.title, "calls": counts.calls, "counts": counts.executed()}
                for index, counts in sorted(functions.items())
            ],
        }
        for artifact, functions in counter.programs.items()
    ]
    return json.dumps({"version": 1, "files": files}) + "\n"


class Profile:
    def __init__(self, counter: Counter, folder: str) -> None:
        """Paths under the folder are shown relative to it."""
        self.folder = os.path.join(folder, "")
        self.functions: Tally[str] = Tally()
        self.calls: Tally[str] = Tally()
        self.lines: Tally[str] = Tally()
        self.opcodes: Tally[str] = Tally()
        self.samples: dict[str, tuple[Source, int]] = {}  # a place on each line
        for artifact, functions in counter.programs.items():
            for counts in functions.values():
                self._add(artifact.source, counts)

    def _add(self, source: Source, counts: FunctionCounts) -> None:
        code = counts.code
        title = from_units(function_title(source, code.info))
        function = f"{title}  {self._where(source, code.info.start, 2)}{'' if source.text else f' #{code.info.index}'}"
        self.calls[function] += counts.calls
        for pc, count in counts.executed():
            point = code.debug.position(pc).point
            where = self._where(source, point, 1)
            self.samples.setdefault(where, (source, point))
            self.functions[function] += count
            self.lines[where] += count
            self.opcodes[OPCODES[code.bytecode[pc]].name] += count

    def _where(self, source: Source, offset: int, numbers: int) -> str:
        """The file with the line, or the column too. A stripped file has neither."""
        name, *position = source.place(offset)
        return ":".join([name.removeprefix(self.folder), *map(str, position[: numbers if source.text else 0])])

    def report(self) -> Iterator[str]:
        width = max((len(where) for where, _ in self.lines.most_common(_ROWS)), default=0)
        yield f"{self.opcodes.total():,} instructions"
        yield from _table(f"{'calls':>11}  function", self.functions, lambda key: f"{self.calls[key]:>11,}  {key}")
        yield from _table("line", self.lines, lambda where: f"{where:<{width}}  {_line_text(*self.samples[where])}")
        yield from _table("opcode", self.opcodes, str)


def _table(heading: str, tally: Tally[str], describe: Callable[[str], str]) -> Iterator[str]:
    rows, total = [(describe(key), count) for key, count in tally.most_common(_ROWS)], tally.total()
    if len(tally) > _ROWS:
        rows.append((f"({len(tally) - _ROWS:,} more)", total - sum(count for _, count in rows)))
    yield ""
    yield f"{'instructions':>13}  {'share':>6}  {heading}"
    yield from (visible(f"{count:>13,}  {count / total:>6.1%}  {text}").rstrip() for text, count in rows)


def _line_text(generated: Source, offset: int) -> str:
    source, offset, _ = generated.original(offset, offset)
    if source.name != generated.place(offset)[0] and source is generated:
        return ""  # the original's text is not to be had
    text = source.line_text(source.line_of(offset)).strip()
    return text if len(text) <= _LONGEST_SOURCE else text[: _LONGEST_SOURCE - 1] + "…"
