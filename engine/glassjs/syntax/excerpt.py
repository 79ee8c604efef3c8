"""A line of source with carets under a part of it, for error reports."""

from __future__ import annotations

from glassjs.syntax.source import Source

_CONTEXT = 60  # characters on each side, so that a minified file does not fill the screen


def visible(text: str) -> str:
    """Replace what a terminal would obey or could not encode. Each character stays one character."""
    return "".join(c if c.isprintable() or c == "\t" else " " if c.isspace() else "\ufffd" for c in text)


def visible_lines(text: str) -> str:
    return "\n".join(line if line.isprintable() else visible(line) for line in text.split("\n"))


def excerpt(source: Source, start: int, end: int) -> str:
    line_start, line_end = source.line_span(source.line_of(start))
    end = max(start, min(end, line_end, start + _CONTEXT))
    first, last = max(line_start, start - _CONTEXT), min(line_end, end + _CONTEXT)
    before = ("…" if first > line_start else "") + visible(source.text[first:start])
    marked = visible(source.text[start:end])
    after = visible(source.text[end:last]) + ("…" if last < line_end else "")
    indent = "".join(c if c == "\t" else " " * _width(c) for c in before)
    return f"{before}{marked}{after}\n{indent}{'^' * max(sum(map(_width, marked)), 1)}"


def _width(character: str) -> int:
    from unicodedata import combining, east_asian_width

    return 0 if combining(character) else 2 if east_asian_width(character) in "WF" else 1
