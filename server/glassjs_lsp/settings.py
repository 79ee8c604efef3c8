"""The user's settings and the client's capabilities."""

from __future__ import annotations

from typing import Any, Final

from lsprotocol import types

OPEN_LISTING: Final = "glassjs.openListing"

_DEFAULTS: Final = {
    "diagnostics": True,
    "hover": True,
    "codeLens": True,
    "codeActions": True,
    "inlayHints": False,
    "navigation": True,
    "inlineValues": True,
    "optimised": True,
    "trusted": False,
}


class Settings:
    def __init__(self) -> None:
        self.enabled = dict(_DEFAULTS)
        self.show_bytecode_command = OPEN_LISTING
        self.capabilities = types.ClientCapabilities()
        self.encoding = "utf-16"

    def update(self, given: object) -> None:
        """What is unknown, or of the wrong type, is passed over."""
        values = given.get("glassjs", given) if isinstance(given, dict) else None
        if not isinstance(values, dict):
            return
        self.enabled.update((name, values[name]) for name in _DEFAULTS if isinstance(values.get(name), bool))
        command = values.get("showBytecodeCommand")
        if isinstance(command, str):
            self.show_bytecode_command = command or OPEN_LISTING

    def client(self, capability: str) -> Any:
        """A capability by its dotted path, or None."""
        value: Any = self.capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value
