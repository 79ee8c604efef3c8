"""`glassjs replay`: repeat a recorded run, list what its file holds, or add log points to it."""

from __future__ import annotations

import argparse

from glassjs.cli.terminal import report_failure, write_lines
from glassjs.embedding.replay.files import open_replay
from glassjs.host.limits.interrupts import Interrupts
from glassjs.host.node.host import write_standard
from glassjs.recording.contents import Recording
from glassjs.recording.playback import PlaybackStopped
from glassjs.recording.program_replay import conclude, misfit
from glassjs.syntax.excerpt import visible

EXAMPLES = """examples:
  glassjs replay crash.gjr                 the same output, with no source or input present
  glassjs replay crash.gjr --list          what the file holds
  glassjs replay crash.gjr --log cart.js:12 'total is {total}'

`glassjs run --record crash.gjr app.js` makes a recording. The exit code is that of the recorded run."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a recording (.gjr)")
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--list", action="store_true", help="show what the recording holds, and do not run it")
    about = "print the message at every pass of that line, with each {expression} evaluated; may be repeated"
    group.add_argument("--log", nargs=2, action="append", default=[], metavar=("FILE:LINE", "MESSAGE"), help=about)


def execute(options: argparse.Namespace) -> int:
    if options.log:
        from glassjs.cli.replay_log_points import replay_with_log_points

        return replay_with_log_points(options)
    recording = Recording.read(options.file)
    return _list(recording) if options.list else _replay(recording)


def _list(recording: Recording) -> int:
    from glassjs.recording.listing import listing

    try:
        lines = list(listing(recording))
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError, RecursionError):
        raise recording.damaged("it has data of the wrong form") from None
    write_lines(map(visible, lines))
    return 0


def _replay(recording: Recording) -> int:
    program, playback = open_replay(recording)
    outcome: int | PlaybackStopped
    try:
        outcome = Interrupts(program.agent).deferring(program.run)
    except PlaybackStopped as stop:
        outcome = stop
    except OSError:  # of our own output
        raise
    except Exception as error:
        outcome = misfit(error)
    code, notes = conclude(playback, outcome, write_standard)
    for note in notes:
        report_failure(note)
    return code
