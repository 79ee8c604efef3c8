"""Syntax checks of breakpoint conditions and log messages, made when a breakpoint is set."""

from __future__ import annotations

import re
from typing import Final

from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.compiler.scopes import CALLEE, HOME, NEW_TARGET, THIS
from glassjs.debug.inspect.actions import compilation_of

PLACEHOLDER: Final = re.compile(r"\{((?:[^{}]|\{[^{}]*\})+)\}")

_PRIVATE_NAME = re.compile(r"#[\w$]+")
_METHOD_BINDINGS = THIS, NEW_TARGET, HOME, CALLEE


def condition_error(condition: str) -> str:
    """Why a condition does not parse; empty if it parses."""
    error = _syntax_error(condition)
    return error and f"The condition does not parse: {error}"


def log_message_error(message: str) -> str:
    for expression in PLACEHOLDER.findall(message):
        if error := _syntax_error(expression):
            return f"{{{expression}}} in the log message does not parse: {error}"
    return "The log message has a { with no }" if "{" in PLACEHOLDER.sub("", message).replace("{}", "") else ""


def _syntax_error(text: str) -> str:
    """The frame is not known yet, so parse as if in a method that has every private name in the text."""
    names = dict.fromkeys((*_METHOD_BINDINGS, *_PRIVATE_NAME.findall(text)), "hidden")
    site = EvalSite(False, False, (SiteScope("block", True, tuple(names.items())),))
    diagnostics = compilation_of(text, site).diagnostics
    return diagnostics[0].message if diagnostics else ""
