"""A hover as Markdown or as plain text. All that comes from the source is code, so it cannot be a link or markup."""

from __future__ import annotations

import re

from glassjs.analysis import Hover, Piece


def as_plain_text(hover: Hover) -> str:
    sentences = "\n".join("".join(piece.text for piece in sentence) for sentence in hover.sentences)
    return "\n\n".join(filter(None, (sentences, "\n".join(hover.code))))


def as_markdown(hover: Hover) -> str:
    parts = ["".join(map(_inline, sentence)) for sentence in hover.sentences]
    if hover.code:
        code = "\n".join(hover.code)
        fence = _backticks(code, 3)
        parts.append(f"{fence}glassjs-bytecode\n{code}\n{fence}")
    return "\n\n".join(parts)


def _inline(piece: Piece) -> str:
    if piece.role != "code":
        return piece.text
    ticks, padding = _backticks(piece.text, 1), " " if "`" in piece.text else ""
    return f"{ticks}{padding}{piece.text}{padding}{ticks}"


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
