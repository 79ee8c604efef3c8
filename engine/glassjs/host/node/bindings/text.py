"""`TextEncoder` and `TextDecoder`."""

from __future__ import annotations

from glassjs.host import text_encoding
from glassjs.host.node.binding import Binding

api = Binding("text")
api.include(text_encoding.exports)
