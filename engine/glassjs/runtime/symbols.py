"""The well-known symbols, which all realms share."""

from glassjs.runtime.values import Symbol

WELL_KNOWN: dict[str, Symbol] = {}


def _well_known(name: str) -> Symbol:
    return WELL_KNOWN.setdefault(name, Symbol(f"Symbol.{name}"))


ASYNC_DISPOSE = _well_known("asyncDispose")
ASYNC_ITERATOR = _well_known("asyncIterator")
DISPOSE = _well_known("dispose")
HAS_INSTANCE = _well_known("hasInstance")
IS_CONCAT_SPREADABLE = _well_known("isConcatSpreadable")
ITERATOR = _well_known("iterator")
MATCH = _well_known("match")
MATCH_ALL = _well_known("matchAll")
METADATA = _well_known("metadata")
REPLACE = _well_known("replace")
SEARCH = _well_known("search")
SPECIES = _well_known("species")
SPLIT = _well_known("split")
TO_PRIMITIVE = _well_known("toPrimitive")
TO_STRING_TAG = _well_known("toStringTag")
UNSCOPABLES = _well_known("unscopables")
