"""Between instants and the local time of a zone, where a transition can skip a time or repeat it."""

from __future__ import annotations

from glassjs.builtins.date.zones import Zone, named_zone, offset_zone
from glassjs.builtins.temporal.iso_parser import Offset, parse_offset
from glassjs.builtins.temporal.iso_text import TO_MINUTES, local_text
from glassjs.builtins.temporal.options import FULL_PRECISION
from glassjs.builtins.temporal.units import DAY, MAX_DAYS, MAX_EPOCH, MILLISECOND, MINUTE, checked_epoch
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import range_error


def zone_named(name: str) -> Zone:
    """The zone of an IANA name, or of an offset in whole minutes."""
    if name.startswith(("+", "-")) and not (offset := parse_offset(name)).has_seconds:
        return offset_zone(offset.nanoseconds // MINUTE)
    zone = named_zone(name)
    if zone is None:
        raise range_error(f"Invalid time zone specified: {quote(name)}")
    return zone


def offset_at(zone: Zone, epoch: int) -> int:
    return zone.offset_at(epoch // MILLISECOND) * MILLISECOND


def to_local(zone: Zone, epoch: int) -> int:
    return epoch + offset_at(zone, epoch)


def _by_both_offsets(zone: Zone, local: int) -> tuple[int, int]:
    """The instants by the offset before a transition and by that after it.

    They are equal for most times, in order for a repeated time, and reversed for a skipped one.
    """
    before, after = (local - zone.offset_of_local(local // MILLISECOND, fold) * MILLISECOND for fold in (0, 1))
    return checked_epoch(before), checked_epoch(after)


def to_epoch(zone: Zone, local: int, disambiguation: str = "compatible") -> int:
    """GetEpochNanosecondsFor."""
    before, after = _by_both_offsets(zone, local)
    if before == after or disambiguation == "compatible":
        return before
    if disambiguation == "reject":
        fate = "happens twice" if before < after else "does not exist"
        raise range_error(f"{local_text(local, FULL_PRECISION)} {fate} in {zone.name}")
    return min(before, after) if disambiguation == "earlier" else max(before, after)


def start_of_day(zone: Zone, days: int) -> int:
    """Midnight, or the transition that skips it."""
    before, after = _by_both_offsets(zone, days * DAY)
    transition = next_transition(zone, after) if before > after else None
    return before if transition is None else transition


def to_epoch_by_offset(zone: Zone, local: int, offset: Offset | None, trust: str, disambiguation: str) -> int:
    """InterpretISODateTimeOffset. `trust` is the option `offset`, for when the offset and the zone disagree."""
    if offset is None or trust == "ignore":
        return to_epoch(zone, local, disambiguation)
    if trust == "use":
        return checked_epoch(local - offset.nanoseconds)
    if abs(local // DAY) > MAX_DAYS:
        raise range_error("The date is outside the supported range")
    before, after = _by_both_offsets(zone, local)
    for epoch in (before, after) if before <= after else ():
        actual = local - epoch
        if offset.nanoseconds == (actual if offset.has_seconds else TO_MINUTES.rounding.apply(actual)):
            return epoch
    if trust == "reject":
        raise range_error(f"{zone.name} does not have the offset {offset.text} at {local_text(local, FULL_PRECISION)}")
    return to_epoch(zone, local, disambiguation)


def next_transition(zone: Zone, epoch: int) -> int | None:
    time = zone.next_transition(epoch // MILLISECOND)
    return None if time is None or time * MILLISECOND > MAX_EPOCH else time * MILLISECOND


def previous_transition(zone: Zone, epoch: int) -> int | None:
    time = zone.previous_transition((epoch - 1) // MILLISECOND)
    return None if time is None else time * MILLISECOND
