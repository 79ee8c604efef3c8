"""The methods of String.prototype that wrap text in an HTML tag (ECMA-262, Annex B)."""

from __future__ import annotations

from glassjs.builtins.string.values import join_strings, reserve_string, this_string
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

methods = Members()

_TAG_AND_ATTRIBUTE = {
    "anchor": ("a", "name"),
    "big": ("big", ""),
    "blink": ("blink", ""),
    "bold": ("b", ""),
    "fixed": ("tt", ""),
    "fontcolor": ("font", "color"),
    "fontsize": ("font", "size"),
    "italics": ("i", ""),
    "link": ("a", "href"),
    "small": ("small", ""),
    "strike": ("strike", ""),
    "sub": ("sub", ""),
    "sup": ("sup", ""),
}


def create_html(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    text = this_string(fn, this)
    tag, attribute = _TAG_AND_ATTRIBUTE[fn.name]
    if attribute:
        content = to_string(value)
        reserve_string(len(content) + 5 * content.count('"'))
        attribute = f' {attribute}="' + content.replace('"', "&quot;") + '"'
    return join_strings([f"<{tag}", attribute, ">", text, f"</{tag}>"])


for _name, (_, _attribute) in _TAG_AND_ATTRIBUTE.items():
    methods.method(_name, 1 if _attribute else 0)(create_html)
