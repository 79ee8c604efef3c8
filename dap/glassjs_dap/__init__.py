"""The glassjs debug adapter. `listen` lets an editor attach to a context of a Python program."""

from glassjs_dap.attach.listener import Listener, listen

__all__ = ["Listener", "listen"]
