"""Comma-separated lists and single items between brackets."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import CLOSERS

T = TypeVar("T")


def parse_list(p: Parser, bracket: str, parse_item: Callable[[Parser], T], before_body: bool = False) -> list[T]:
    """Brackets, and in them items with commas between and perhaps one after."""
    closer = CLOSERS[bracket]
    opener = p.open(bracket)
    items = parse_items(p, opener, closer, parse_item, before_body)
    p.close(closer, opener)
    return items


def parse_items(
    p: Parser, opener: int, closer: str, parse_item: Callable[[Parser], T], before_body: bool = False
) -> list[T]:
    items: list[T] = []
    while p.kind != closer and p.kind != "end":
        start = p.start
        items.append(parse_item(p))
        if p.kind == ",":
            p.advance()
        elif p.kind != closer:
            from glassjs.syntax.recovery.resume import resume_list

            resume_list(p, opener, closer, start, before_body)
    return items


def close_group(p: Parser, closer: str, opener: int) -> None:
    """Close a bracket that holds one item, recovering from any error inside it."""
    if p.kind != closer and opener >= 0:
        from glassjs.syntax.recovery.resume import resume_group

        resume_group(p, opener, closer)
    p.close(closer, opener)
