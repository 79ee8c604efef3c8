"""Sources with marks in them: `$0` is the cursor, and «…» a range."""

from pathlib import Path

from glassjs.analysis import Analysis, Source

PACKAGES = Path(__file__).parent.parent / "node_modules"


def analyse(text, name="test.js", goal=None, **options):
    return Analysis(Source(text, name), goal, on_disk=False, **options)


def at_cursor(marked, **options):
    return analyse(marked.replace("$0", ""), **options), marked.index("$0")


def with_marks(text, ranges):
    """`ranges` has a start, an end and a tag for each."""
    for start, end, tag in sorted(ranges, reverse=True):
        text = f"{text[:start]}«{tag} {text[start:end]}»{text[end:]}"
    return text


def without_marks(marked):
    first, *pieces = marked.split("«")
    return first + "".join(piece.partition(" ")[2].replace("»", "") for piece in pieces)
