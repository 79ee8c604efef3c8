"""`TextEncoder` and `TextDecoder`."""

from __future__ import annotations

from glassjs.host.node.binding import Binding
from glassjs.host.web import text_encoding

api = Binding("text")
api.include(text_encoding.exports)
