"""The `Intl` object (ECMA-402, "The Intl Object"). Each service is imported when a program first touches it."""

from __future__ import annotations

from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

intl = Intrinsic("Intl")


@intl.method("getCanonicalLocales", 1)
def get_canonical_locales(fn: NativeFunction, this: Value, locales: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.negotiation import requested_locales

    return fn.realm.new_array([str(tag) for tag in requested_locales(locales)])


@intl.method("supportedValuesOf", 1)
def supported_values_of(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.supported import VALUES

    if (name := to_string(key)) not in VALUES:
        raise range_error(f"Invalid key : {describe(name)}")
    return fn.realm.new_array(sorted(VALUES[name]()))


for _name in (
    "Collator",
    "DateTimeFormat",
    "DisplayNames",
    "DurationFormat",
    "ListFormat",
    "Locale",
    "NumberFormat",
    "PluralRules",
    "RelativeTimeFormat",
    "Segmenter",
):
    intl.link(_name, _name)
intl.tag("Intl")
