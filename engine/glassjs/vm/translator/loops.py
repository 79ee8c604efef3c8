"""What holds at the start of a loop.

There is no search for a fixed point. The facts are *declared*, from what the interpreter has seen there, and each way
into the loop or back to its start guards whatever it cannot prove. So the guards of a value that the loop does not
change run once, before it.
"""

from __future__ import annotations

from glassjs.vm.translator.facts import (
    AN_INT32,
    ANY,
    ANYTHING,
    ARRAY,
    FLOAT,
    INT,
    OBJECT,
    SMALL,
    STR,
    TYPED,
    Fact,
)
from glassjs.vm.translator.flow import SIGNED_BITWISE, Loop, members
from glassjs.vm.translator.profile import LARGE, NEGATIVE, Seen
from glassjs.vm.translator.rules.elements import expect_typed, is_plain_kind
from glassjs.vm.translator.writer import Facts, Writer


def declare_facts(w: Writer, loop: Loop, samples: dict[int, Seen]) -> Facts:
    guesses = (
        (register, _guess(seen, w.facts.get(f"r{register}", ANYTHING), loop.writers.get(register)))
        for register, seen in samples.items()
    )
    return {f"r{register}": guess for register, guess in guesses if guess and not w.unmade.is_arguments(f"r{register}")}


def lasting_facts(w: Writer, loop: Loop, live: int) -> Facts:
    """What is known before the loop, of the registers that it does not write. Only an array can change its kind."""
    known = ((f"r{each}", w.facts.get(f"r{each}")) for each in members(live) if each not in loop.writers)
    return {name: Fact(fact.kinds | OBJECT) if fact.kinds & ARRAY else fact for name, fact in known if fact}


def _guess(seen: Seen, known: Fact, writers: set[str] | None) -> Fact | None:
    kind = seen.result & ANY
    if kind not in (INT, FLOAT, STR, ARRAY, TYPED) or not kind & known.kinds or (writers and kind == STR):
        return None
    if kind == TYPED:
        return Fact(TYPED, detail=seen.detail) if is_plain_kind(seen.detail) else None
    if kind != INT:
        return Fact(kind)
    is_natural = not seen.result & NEGATIVE and known.high >= 0
    if writers is None:
        low, high = (0 if is_natural else -SMALL, SMALL) if not seen.result & LARGE else known[1:3]
        low, high = max(known.low, low), min(known.high, high)
        return Fact(INT, low, high) if low <= high else known._replace(kinds=INT)
    if writers <= SIGNED_BITWISE and (known.lies_in(AN_INT32.low, AN_INT32.high) or not seen.result & LARGE):
        return AN_INT32
    return Fact(INT, 0) if is_natural and writers <= {"increment", "add"} else Fact(INT)


def enforce_facts(w: Writer, declared: Facts) -> None:
    for name, fact in declared.items():
        value = w.local(name)
        if fact.kinds == TYPED and fact.detail is not None:
            expect_typed(w, value, fact.detail)
            continue
        if value.kinds & ~fact.kinds:
            value = w.expect(value, fact.kinds)
        if fact.kinds == INT:
            w.bound(value, fact.low, fact.high)
