"""`glassjs run --record`: the file is closed however the run ends, and is kept up to date in case it is killed."""

from __future__ import annotations

import argparse
import os
import signal
from collections.abc import Callable
from threading import Event, Thread, current_thread, main_thread
from time import monotonic
from typing import Any

from glassjs.cli.terminal import report_failure
from glassjs.program import Program
from glassjs.recording.contents import Ending
from glassjs.recording.frames import create_file
from glassjs.recording.program_recording import record_program
from glassjs.recording.recorder import Recorder
from glassjs.runtime.agent import poll
from glassjs.runtime.effects import Effect, perform
from glassjs.standard_streams import is_closed_pipe

_FLUSH_SECONDS = 0.1
_WAITS = "clock.wait", "io.wait"
_SPECIAL = frozenset((*_WAITS, "child_process.result", "signals.kill"))


def run_recorded(program: Program, options: argparse.Namespace, run: Callable[[Callable[[str], None]], int]) -> int:
    """`run` is given what to call with the report of a limit's breach."""
    _check_options(options)
    recorder = record_program(program, create_file(options.record))
    recorder.world = _World(recorder).perform
    is_over, ending = Event(), Ending("failure", 1)
    Thread(target=_keep_flushing, args=(recorder, is_over), name="glassjs recorder", daemon=True).start()
    usual_handlers = _close_on_signals(recorder)
    try:
        code = run(lambda report: recorder.stop(Ending("limit", 1, report)))
        ending = Ending("exit", code)
    except KeyboardInterrupt:
        ending = Ending("interrupt", 130)
        raise
    except OSError as error:
        ending = Ending("signal", 141) if is_closed_pipe(error) else ending
        raise
    finally:
        is_over.set()
        recorder.close(ending)
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
        if recorder.failure is not None:
            report_failure(f"cannot write {options.record}: {recorder.failure}; the recording is incomplete")
    return code or int(recorder.failure is not None)


def _check_options(options: argparse.Namespace) -> None:
    if options.test262:
        options.usage_error("--record cannot be used with --test262")
    if options.record == "-":
        options.usage_error("standard output is the program's; give the recording a file")
    for report in filter(None, (options.coverage, options.profile_json)):
        if os.path.realpath(report) == os.path.realpath(options.record):
            options.usage_error(f"a report and the recording cannot both go to {report}")


class _World:
    """Performs the effects of a process that is being recorded."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def perform(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        if effect.name not in _SPECIAL:
            return perform(effect, arguments)
        if effect.name in _WAITS:
            return _wait_out(effect, *arguments)
        if effect.name == "signals.kill":
            self._recorder.flush()  # the signal may be for this very process
            return perform(effect, arguments)
        while (result := perform(effect, arguments)) is None:  # the child still runs
            poll()
        return result


def _wait_out(wait: Effect[..., Any], seconds: float) -> Any:
    """A wait returns early, for polls. Here it is repeated, so that the file of an idle server does not grow."""
    deadline = monotonic() + seconds
    while not (events := perform(wait, (seconds,))) and (seconds := deadline - monotonic()) > 0:
        poll()
    return events


def _keep_flushing(recorder: Recorder, is_over: Event) -> None:
    while not is_over.wait(_FLUSH_SECONDS):
        recorder.flush()


def _close_on_signals(recorder: Recorder) -> dict[int, Any]:
    """A signal that would end the process still does, once the file is closed. Gives the handlers to put back."""

    def close_and_end(number: int) -> None:
        recorder.close(Ending("signal", 128 + number))
        os.kill(os.getpid(), number)

    def on_signal(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if recorder.lock.locked():  # perhaps by the very code that the signal has interrupted
            Thread(target=close_and_end, args=[number]).start()
        else:
            close_and_end(number)

    if current_thread() is not main_thread():
        return {}
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return {each: signal.signal(each, on_signal) for each in numbers if signal.getsignal(each) is signal.SIG_DFL}
