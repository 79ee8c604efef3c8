"""The REPL's line editor. This is the only module that imports prompt-toolkit, which is slow to load."""

from __future__ import annotations

import asyncio
import os
import stat
import sys
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.formatted_text.utils import split_lines
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle

from glassjs.cli.repl_input import is_unfinished, split_command
from glassjs.cli.repl_names import completions
from glassjs.cli.repl_session import Session
from glassjs.cli.terminal import report_failure, wants_colour
from glassjs.host.node.process_state import ProgramExit
from glassjs.runtime.effects import Effect, perform
from glassjs.syntax.goal import Goal
from glassjs.syntax.parser import tokenize
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import KEYWORDS
from glassjs.text import to_well_formed

_COMMANDS = ".dis", ".exit", ".help"
_PRIVATE = 0o600
_LONGEST_HIGHLIGHTED = 20_000  # characters; each key press parses them all
_COMMENT = "ansibrightblack"
_STYLES = {
    **dict.fromkeys(KEYWORDS, "ansimagenta"),
    **dict.fromkeys(("number", "true", "false", "null"), "ansiyellow"),
    **dict.fromkeys(("string", "template", "`"), "ansigreen"),
    "regex": "ansired",
}


class TerminalReader:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.is_mid_line = False  # the last output did not end its line
        colour = wants_colour(sys.stdout)
        self.editor: PromptSession[str] = PromptSession(
            "> ",
            multiline=True,
            prompt_continuation="| ",
            key_bindings=_key_bindings(),
            history=_history(),
            completer=_Names(session),
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
            lexer=_Highlighter() if colour else None,
            color_depth=None if colour else ColorDepth.DEPTH_1_BIT,
            enable_suspend=True,
        )
        session.host.effect_handler = self._handle_effect

    def read(self) -> str:
        self._end_line()
        return self.editor.prompt(pre_run=self._start_timers)

    def _start_timers(self) -> None:
        self.editor.app.create_background_task(self._fire_timers())

    async def _fire_timers(self) -> None:
        app = self.editor.app
        while (idle := self.session.idle_seconds()) is not None:
            await asyncio.sleep(idle)
            if app.is_done:
                return
            try:
                self._run_due_timers()
            except ProgramExit as ending:
                app.exit(exception=ending)
                return
            app.key_processor.process_keys()

    def _run_due_timers(self) -> None:
        interruption = self.session.interruption
        interruption.is_typed = self._has_control_c
        try:
            self.session.run_due_timers()
        finally:
            interruption.is_typed = bool
            self._end_line()

    def _has_control_c(self) -> bool:
        """Other keys wait for the editor."""
        keys = self.editor.app.input.read_keys()
        others = [key for key in keys if key.key != Keys.ControlC]
        self.editor.app.key_processor.feed_multiple(others)
        return len(others) < len(keys)

    def _handle_effect(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        """What a timer prints goes above the text that is being typed."""
        app = self.editor.app
        if effect.name == self.session.host.write_text.name and arguments[1]:
            if app.is_running and not self.is_mid_line:
                app.renderer.erase()
                app.invalidate()
            self.is_mid_line = not arguments[1].endswith("\n")
        return perform(effect, arguments)

    def _end_line(self) -> None:
        if self.is_mid_line:
            self.session.say("")


def _key_bindings() -> KeyBindings:
    bindings = KeyBindings()

    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if is_unfinished(buffer.text):
            buffer.insert_text("\n")
        else:
            buffer.validate_and_handle()

    def is_indenting() -> bool:
        return not get_app().current_buffer.document.current_line_before_cursor.strip()

    bindings.add("enter", filter=~is_searching)(enter)
    bindings.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    bindings.add("tab", filter=Condition(is_indenting))(lambda event: event.current_buffer.insert_text("  "))
    return bindings


class _PrivateHistory(FileHistory):
    def store_string(self, string: str) -> None:
        try:
            _make_private(os.fsdecode(self.filename))
            super().store_string(to_well_formed(string))
        except OSError:
            pass  # a full disk is no reason to lose the session


def _make_private(path: str) -> None:
    """People type secrets into a REPL."""
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, _PRIVATE))
    if stat.S_ISREG(os.stat(path).st_mode):
        os.chmod(path, _PRIVATE)


def _history() -> History:
    path = os.environ.get("GLASSJS_HISTORY", os.path.expanduser("~/.glassjs_history"))
    try:
        if path:
            _make_private(path)
            return _PrivateHistory(os.path.abspath(path))
    except OSError as error:
        report_failure(f"the history will not be kept in {path}: {error.strerror}")
    return InMemoryHistory()


class _Names(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        start = document.text_before_cursor
        names = [command for command in _COMMANDS if command.startswith(start)]
        if not names:
            with self.session.agent:
                start, names = completions(self.session.realm, start)
        return [Completion(name, -len(start)) for name in names]


class _Highlighter(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        text = document.text
        styles = _styles(text) if len(text) <= _LONGEST_HIGHLIGHTED else [""] * len(text)
        runs = groupby(zip(styles, text, strict=True), key=lambda pair: pair[0])
        return [*split_lines([(style, "".join(c for _, c in run)) for style, run in runs])].__getitem__


def _styles(text: str) -> list[str]:
    """One for each character. What lies between tokens is space or a comment."""
    code = split_command(text)[1]
    styles = ["" if character.isspace() else _COMMENT for character in code]
    previous = ""
    for token in tokenize(Source(code), Goal.MODULE):
        is_keyword = code[token.start : token.end] in ("async", "await", "let", "of", "yield")
        style = "" if previous in (".", "?.") else _STYLES.get("const" if is_keyword else token.kind, "")
        styles[token.start : token.end] = [style] * (token.end - token.start)
        previous = token.kind
    return ["bold"] * (len(text) - len(code)) + styles
