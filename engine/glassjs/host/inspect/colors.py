"""The terminal's styles, by the names in `inspect.colors`, and which of them each kind of value gets."""

from __future__ import annotations

_HUES = "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"
_BRIGHT_HUES = "gray", *(f"{hue}Bright" for hue in _HUES[1:])


def _foregrounds(names: tuple[str, ...], first: int) -> dict[str, tuple[int, int]]:
    return {name: (code, 39) for code, name in enumerate(names, first)}


def _backgrounds(names: tuple[str, ...], first: int) -> dict[str, tuple[int, int]]:
    return {f"bg{name[0].upper()}{name[1:]}": (code, 49) for code, name in enumerate(names, first)}


# The codes that start and end each.
COLORS = {
    "reset": (0, 0), "bold": (1, 22), "dim": (2, 22), "italic": (3, 23), "underline": (4, 24), "blink": (5, 25),
    "inverse": (7, 27), "hidden": (8, 28), "strikethrough": (9, 29), "doubleunderline": (21, 24),
    **_foregrounds(_HUES, 30), **_backgrounds(_HUES, 40), "framed": (51, 54), "overlined": (53, 55),
    **_foregrounds(_BRIGHT_HUES, 90), **_backgrounds(_BRIGHT_HUES, 100),
}  # fmt: skip
ALIASES = {
    "grey": "gray", "blackBright": "gray", "bgGrey": "bgGray", "bgBlackBright": "bgGray", "faint": "dim",
    "crossedout": "strikethrough", "strikeThrough": "strikethrough", "crossedOut": "strikethrough",
    "conceal": "hidden", "swapColors": "inverse", "swapcolors": "inverse", "doubleUnderline": "doubleunderline",
}  # fmt: skip
STYLES = {
    "special": "cyan", "number": "yellow", "bigint": "yellow", "boolean": "yellow", "undefined": "grey",
    "null": "bold", "string": "green", "symbol": "green", "date": "magenta", "regexp": "red", "module": "underline",
}  # fmt: skip
PALETTE = {kind: COLORS[ALIASES.get(name, name)] for kind, name in STYLES.items()}
