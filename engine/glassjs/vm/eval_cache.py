"""The eval cache: text that a program compiles again and again is loaded once, and keeps its handlers and JIT code."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TypeAlias

from glassjs.runtime.barrier import keep_entry
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.vm.closures import LoadedFunction

# The code, and for each variable that it captures the index among the cells of its eval site.
Compiled: TypeAlias = tuple[LoadedFunction, tuple[int, ...]]

_MOST_ENTRIES = 64
_MOST_CHARACTERS = 128_000

EVAL_CACHE: StateKey[EvalCache] = StateKey("eval cache", is_incidental=True)


class EvalCache:
    """One realm's. The key is a text, and whatever else decides its meaning.

    Code is kept from the second time that it is seen, so text that runs once retains no code.
    """

    __slots__ = ("entries", "characters")
    is_undone = False

    def __init__(self) -> None:
        self.entries: dict[tuple[str, Hashable], Compiled | None] = {}
        self.characters = 0

    def offer(self, text: str, context: Hashable, compiled: Compiled) -> None:
        # each evaluation of a tagged template's text must make its own template object
        if len(text) > _MOST_CHARACTERS or "`" in text:
            return
        if (text, context) in self.entries:
            self.entries[text, context] = compiled
            return
        if len(self.entries) >= _MOST_ENTRIES or self.characters + len(text) > _MOST_CHARACTERS:
            self.entries, self.characters = {}, 0
        self.entries[text, context] = None
        self.characters += len(text)


def eval_cache(realm: Realm) -> EvalCache:
    if EVAL_CACHE not in realm.state:
        realm.state[EVAL_CACHE] = EvalCache()
        keep_entry(realm.state, EVAL_CACHE)
    return realm.state[EVAL_CACHE]
