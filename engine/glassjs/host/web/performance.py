"""`performance.now()`."""

from __future__ import annotations

from glassjs.host.event_loop import START_TIME, clock
from glassjs.runtime.declare import Intrinsic, Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.properties import ENUMERABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value


def elapsed(realm: Realm) -> float:
    """Milliseconds since the program started, or where there is no program, since the first reading."""
    now = clock(realm)
    start = realm.state.setdefault(START_TIME, now)
    return now - start


performance = Intrinsic("performance")
performance.tag("Performance")
performance.lazy("timeOrigin", lambda realm: realm.agent.host.now() - elapsed(realm), ENUMERABLE, is_timeless=False)

exports = Members()
exports.lazy("performance", performance.of)


@performance.method("now", 0)
def now(fn: NativeFunction, this: Value, *_: Value) -> float:
    return elapsed(fn.realm)
