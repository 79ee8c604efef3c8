"""Coverage as an lcov tracefile."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Iterator

from glassjs.instrumentation.coverage import FileCoverage
from glassjs.text import to_well_formed


def lcov(files: dict[str, FileCoverage]) -> str:
    return "".join(f"{line}\n" for name in sorted(files) for line in _record(name, files[name]))


def _record(name: str, file: FileCoverage) -> Iterator[str]:
    yield "TN:"
    yield f"SF:{_on_one_line(name)}"
    yield from _functions(file)
    yield from _branches(file)
    yield from (f"DA:{line},{count}" for line, count in sorted(file.lines.items()))
    yield from _totals("L", [*file.lines.values()])
    yield "end_of_record"


def _functions(file: FileCoverage) -> Iterator[str]:
    """The format tells functions apart by name, and a name ends at a comma."""
    seen: Tally[str] = Tally()
    rows = []
    for (line, _, title), calls in sorted(file.functions.items()):
        name = _on_one_line(title).replace(",", ";").replace("<anonymous>", "(anonymous)")
        seen[name] += 1
        rows.append((line, name if seen[name] == 1 else f"{name}#{seen[name]}", calls))
    yield from (f"FN:{line},{name}" for line, name, _ in rows)
    yield from (f"FNDA:{calls},{name}" for _, name, calls in rows)
    yield from _totals("FN", [*file.functions.values()])


def _branches(file: FileCoverage) -> Iterator[str]:
    """A dash says that the decision was never reached."""
    for block, ((line, _, _), ways) in enumerate(sorted(file.branches.items())):
        yield from (f"BRDA:{line},{block},{way},{count if any(ways) else '-'}" for way, count in enumerate(ways))
    bypasses = _bypasses(file)
    yield from (f"BRDA:{line},{len(file.branches)},0,{count}" for line, count in bypasses.items())
    yield from _totals("BR", [*(count for ways in file.branches.values() for count in ways), *bypasses.values()])


def _bypasses(file: FileCoverage) -> dict[int, int]:
    """The lines that ran but reached none of their decisions. genhtml refuses them unless that is a branch too."""
    reached = {line for (line, _, _), ways in file.branches.items() if any(ways)}
    return {line: file.lines[line] for line, _, _ in sorted(file.branches) if file.lines[line] and line not in reached}


def _totals(kind: str, counts: list[int]) -> Iterator[str]:
    yield f"{kind}F:{len(counts)}"
    yield f"{kind}H:{sum(map(bool, counts))}"


def _on_one_line(text: str) -> str:
    return " ".join(to_well_formed(text).splitlines())
