"""`toLocaleString` of numbers and BigInts. There is one locale, en-US, with the common options of Intl.NumberFormat."""

from __future__ import annotations

from decimal import MAX_EMAX, MAX_PREC, ROUND_HALF_UP, Context, Decimal

from glassjs.builtins.locale_options import LocaleOptions
from glassjs.record import record
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.values import Value

# our own decimal context: the thread's belongs to the host
_EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP, Emax=MAX_EMAX, traps=[])

_CURRENCY_SYMBOLS = {
    "AUD": "A$", "BRL": "R$", "CAD": "CA$", "CNY": "CN¥", "EUR": "€", "GBP": "£", "HKD": "HK$", "ILS": "₪", "INR": "₹",
    "JPY": "¥", "KRW": "₩", "MXN": "MX$", "NZD": "NZ$", "PHP": "₱", "TWD": "NT$", "USD": "$", "VND": "₫",
}  # fmt: skip
_CURRENCY_PLACES = {
    **dict.fromkeys(("CLP", "ISK", "JPY", "KRW", "PYG", "UGX", "VND"), 0),
    **dict.fromkeys(("BHD", "JOD", "KWD", "LYD", "OMR", "TND"), 3),
}
_SHORT_SCALES = "", "K", "M", "B", "T"
_LONG_SCALES = "", " thousand", " million", " billion", " trillion"


@record
class _Precision:
    """Bounds on the digits after the point, or on all significant digits."""

    least: int
    most: int
    significant: bool = False

    def round(self, amount: Decimal) -> Decimal:
        leading = amount.adjusted() + 1 if self.significant and amount else int(self.significant)
        return amount.quantize(Decimal((0, (1,), leading - self.most)), context=_EXACT).normalize(_EXACT)

    def least_places(self, rounded: Decimal) -> int:
        return self.least - (rounded.adjusted() + 1 if self.significant else 0)


def format_for_locale(numeral: str, options_value: Value) -> str:
    """Like ICU, this rounds the shortest decimal that names the number, not its exact value."""
    options = LocaleOptions(options_value, "Number.prototype.toLocaleString")
    style = options.choice("style", ("decimal", "percent", "currency"))
    number = Decimal(numeral).scaleb(2 if style == "percent" else 0, _EXACT)
    symbol, places = _currency(options) if style == "currency" else ("", _Precision(0, 0 if style == "percent" else 3))
    is_long = options.choice("compactDisplay", ("short", "long")) == "long" and style != "currency"
    scales = _LONG_SCALES if is_long else _SHORT_SCALES
    digits = "NaN" if number.is_nan() else "∞" if number.is_infinite() else _magnitude(number, options, places, scales)
    sign = _sign(number, any(digit in digits for digit in "123456789∞"), options)
    gap = "\u00a0" if symbol.isalpha() and number.is_finite() else ""
    return f"{sign}{symbol}{gap}{digits}{'%' if style == 'percent' else ''}"


def _currency(options: LocaleOptions) -> tuple[str, _Precision]:
    code = options.text("currency")
    if code is None:
        raise type_error("Currency code is required with currency style.")
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise range_error(f"Invalid currency code : {describe(code)}")
    code = code.upper()
    display = options.choice("currencyDisplay", ("code", "symbol", "narrowSymbol"))
    symbol = code if display == "code" else _CURRENCY_SYMBOLS.get(code, code)
    if display == "narrowSymbol" and symbol[-1] in "$¥" and code not in ("BRL", "TWD"):
        symbol = symbol[-1]
    places = _CURRENCY_PLACES.get(code, 2)
    return symbol, _Precision(places, places)


def _sign(number: Decimal, is_nonzero: bool, options: LocaleOptions) -> str:
    display = options.choice("signDisplay", ("auto", "always", "exceptZero", "negative", "never"))
    if display == "never" or (display in ("exceptZero", "negative") and not is_nonzero):
        return ""
    return "-" if number.is_signed() else "+" if display in ("always", "exceptZero") else ""


def _magnitude(number: Decimal, options: LocaleOptions, default: _Precision, scales: tuple[str, ...]) -> str:
    amount = number.copy_abs()
    precision = _requested_precision(options, default)
    grouping = options.get("useGrouping")
    is_compact = options.choice("notation", ("standard", "compact")) == "compact"
    scale = ""
    if is_compact:
        amount, thousands, precision = _compact(amount, precision)
        scale = scales[thousands]
    precision = precision or default
    amount = precision.round(amount)
    whole, _, fraction = f"{amount:f}".partition(".")
    whole = whole.zfill(options.count("minimumIntegerDigits", 1, 21) or 1)
    spares_four_digits = grouping == "min2" or (is_compact and grouping in (None, "auto"))
    if (grouping is None or to_boolean(grouping)) and not (spares_four_digits and len(whole) == 4):
        whole = ",".join([whole[max(end - 3, 0) : end] for end in range(len(whole), 0, -3)][::-1])
    fraction = fraction.ljust(precision.least_places(amount), "0")
    return f"{whole}.{fraction}{scale}" if fraction else whole + scale


def _compact(amount: Decimal, requested: _Precision | None) -> tuple[Decimal, int, _Precision]:
    """The amount in thousands, millions and so on, and which of those. By default it keeps two digits or more."""
    thousands = 0
    while True:
        precision = requested or (_Precision(1, 2, True) if amount < 10 else _Precision(0, 0))
        if precision.round(amount) < 1000 or thousands == len(_SHORT_SCALES) - 1:
            return amount, thousands, precision
        amount = max(amount, Decimal(1000)).scaleb(-3, _EXACT)
        thousands += 1


def _requested_precision(options: LocaleOptions, default: _Precision) -> _Precision | None:
    least = options.count("minimumSignificantDigits", 1, 21)
    most = options.count("maximumSignificantDigits", least or 1, 21)
    if least or most:
        return _Precision(least or 1, most or 21, True)
    least = options.count("minimumFractionDigits", 0, 100)
    most = options.count("maximumFractionDigits", least or 0, 100)
    if most is None:
        return None if least is None else _Precision(least, max(least, default.most))
    return _Precision(min(default.least, most) if least is None else least, most)
