"""Intl.Segmenter (ECMA-402, "Segmenter Objects")."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right

from glassjs.builtins.intl.boundaries import GRANULARITIES, Scanner
from glassjs.builtins.intl.negotiation import match_locale, requested_locales
from glassjs.builtins.intl.options import Options
from glassjs.builtins.intl.service import Resolved, Service
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime import symbols
from glassjs.runtime.agent import poll
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import to_integer_or_infinity, to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import NativeIterator
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value

_BEYOND_ALPHABETS = re.compile("[^\0-\u0dff]")  # only such text may need a dictionary


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, Scanner]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.Segmenter")
    options.locale_matcher()
    locale = match_locale(realm, requested).locale
    granularity = options.choice("granularity", GRANULARITIES, "grapheme")
    return {"locale": locale, "granularity": granularity}, Scanner(granularity, locale.partition("-")[0])


service = Service("Segmenter", _create)


class Segments(JSObject):
    __slots__ = ("realm", "scanner", "text", "ends")

    def __init__(self, realm: Realm, scanner: Scanner, text: str) -> None:
        JSObject.__init__(self, segments_prototype.of(realm))
        self.realm = realm
        self.scanner = scanner
        self.text = text
        # The boundaries that `containing` has found; the end of a word is negated. A cache, so no write barrier.
        self.ends = array("i", [0])

    def next_ends(self, start: int) -> tuple[tuple[int, ...], bool]:
        """The ends of one or more segments from a boundary on, and whether they are like words."""
        end, is_word = self.scanner.scan(self.text, start)
        if is_word and self.scanner.granularity == "word" and _BEYOND_ALPHABETS.search(self.text, start, end):
            from glassjs.builtins.intl.word_dictionary import word_ends

            return tuple(word_ends(self.text, start, end)), True
        return (end,), is_word

    def segment_data(self, start: int, end: int, is_word: bool) -> JSObject:
        data: dict[str, Value] = {"segment": self.text[start:end], "index": start, "input": self.text}
        return self.realm.new_object(data | {"isWordLike": is_word} if self.scanner.granularity == "word" else data)

    def containing(self, index: int) -> JSObject:
        while (scanned := abs(self.ends[-1])) <= index:
            poll()
            ends, is_word = self.next_ends(scanned)
            self.ends.extend([-end if is_word else end for end in ends])
        number = bisect_right(self.ends, index, key=abs)
        end = self.ends[number]
        return self.segment_data(abs(self.ends[number - 1]), abs(end), end < 0)


class SegmentIterator(NativeIterator):
    """Scans no further than it has to."""

    __slots__ = ("segments", "start", "ends", "taken", "is_word")

    def __init__(self, proto: JSObject, segments: Segments) -> None:
        JSObject.__init__(self, proto)
        self.segments = segments
        self.start = 0
        self.ends: tuple[int, ...] = ()  # what the last scan found
        self.taken = 0
        self.is_word = False

    def step(self) -> Value:
        start = self.start
        if start >= len(self.segments.text):
            return EMPTY
        if open_logs:
            write_barrier(self)
        if self.taken == len(self.ends):
            self.ends, self.is_word = self.segments.next_ends(start)
            self.taken = 0
        self.start = self.ends[self.taken]
        self.taken += 1
        return self.segments.segment_data(start, self.start, self.is_word)


@service.prototype.method("segment", 1)
def segment(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Value:
    return Segments(fn.realm, service.formatter(fn, this), to_string(text))


segments_prototype = Intrinsic("Segmenter.SegmentsPrototype")


def _this_segments(method: str, this: Value) -> Segments:
    if type(this) is not Segments:
        raise incompatible_receiver(f"%Segments.prototype%{method}", this)
    return this


@segments_prototype.method("containing", 1)
def containing(fn: NativeFunction, this: Value, index: Value = None, *_: Value) -> Value:
    segments, position = _this_segments(".containing", this), to_integer_or_infinity(index)
    return segments.containing(int(position)) if 0 <= position < len(segments.text) else None


@segments_prototype.method(symbols.ITERATOR, 0)
def iterate(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return SegmentIterator(iterator_prototype.of(fn.realm), _this_segments("[@@iterator]", this))


iterator_prototype = Intrinsic("Segmenter.IteratorPrototype", "Iterator.prototype")
iterator_prototype.iterator_next(SegmentIterator)
iterator_prototype.tag("Segmenter String Iterator")
