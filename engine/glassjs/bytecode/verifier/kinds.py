"""The verifier's lattice: the kinds that a register or a cell may hold. Each kind is a bit, so a join is `|`."""

from __future__ import annotations

from typing import Final

# JavaScript values
VALUE: Final = 1 << 0  # any
OBJECT: Final = 1 << 1
TARGET: Final = 1 << 2  # the `new.target` of a class's constructor
LITERAL: Final = 1 << 3  # the object of a literal

# Fresh objects, which JavaScript has not seen yet and so cannot have changed
CLOSURE: Final = 1 << 4
ARRAY: Final = 1 << 5
HOLEY: Final = 1 << 6  # an array with holes
PROMISE: Final = 1 << 7  # of the running async call

# The engine's internal values
EMPTY: Final = 1 << 8
PRIVATE: Final = 1 << 9
VARIABLES: Final = 1 << 10  # the object that holds the variables that eval declares
UNBOUND: Final = 1 << 11  # the undefined that `find_binding` gives
ITERATION: Final = 1 << 12
THROW: Final = 1 << 13
RESOURCES: Final = 1 << 14
NO_CELL: Final = 1 << 15  # a slot before its `new_cell`

FRESH: Final = CLOSURE | ARRAY | HOLEY | PROMISE
OBJECTS: Final = OBJECT | TARGET | LITERAL | FRESH
VALUES: Final = VALUE | OBJECTS

# The kinds by their names in the opcode table
_KINDS = {
    "value": (VALUE, "any value"),
    "object": (OBJECT, "an object"),
    "target": (TARGET, "a constructor's new.target"),
    "literal": (LITERAL, "a literal's object"),
    "closure": (CLOSURE, "a new closure"),
    "array": (ARRAY, "a new array"),
    "holey": (HOLEY, "a new array with holes"),
    "promise": (PROMISE, "this call's promise"),
    "empty": (EMPTY, "the empty marker"),
    "private": (PRIVATE, "a private name"),
    "variables": (VARIABLES, "eval's variables"),
    "unbound": (UNBOUND, "no scope"),
    "iteration": (ITERATION, "an iteration"),
    "throw": (THROW, "a held throw"),
    "resources": (RESOURCES, "a stack of resources"),
    "no cell": (NO_CELL, "no cell"),
}
_STORABLE = {"%brand": PRIVATE, "%static_brand": PRIVATE, "%with": 0, "%variables": 0, "new.target": 0}


def named(words: str) -> int:
    """The kinds for a name such as "object|variables"."""
    return sum(_KINDS[word][0] for word in words.split("|"))


def accepted(kinds: int) -> int:
    """The kinds with their subtypes: an object is a value, and a fresh array is an object."""
    return kinds | (VALUES if kinds & VALUE else OBJECTS if kinds & OBJECT else 0)


def shared(kinds: int) -> int:
    """The kinds that remain known once a value has escaped to other code."""
    return kinds & ~FRESH | OBJECT if kinds & FRESH else kinds


def storable(name: str) -> int:
    """What `set_cell` may put in a variable's cell. All its users must agree, so the variable's name decides."""
    return PRIVATE if name[:1] == "#" else _STORABLE.get(name, VALUE)


def describe(kinds: int) -> str:
    kinds &= ~(OBJECTS if kinds & VALUE else OBJECTS ^ OBJECT if kinds & OBJECT else 0)
    return " or ".join(words for kind, words in _KINDS.values() if kind & kinds) or "nothing"
