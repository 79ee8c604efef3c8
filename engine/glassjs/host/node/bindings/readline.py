"""How wide a terminal shows a text."""

from __future__ import annotations

from glassjs.host.inspect.text import width
from glassjs.host.node.binding import Binding

api = Binding("readline")
api.function("width")(width)
