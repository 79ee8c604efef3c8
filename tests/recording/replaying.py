"""Recording and replaying in this process."""

from typing import NamedTuple

from glassjs.embedding.replay.files import open_replay
from glassjs.program import Program
from glassjs.recording.contents import Ending, Recording
from glassjs.recording.frames import create_file
from glassjs.recording.playback import PlaybackStopped
from glassjs.recording.program_recording import record_program
from glassjs.recording.program_replay import conclude


class Outcome(NamedTuple):
    code: int
    output: list  # of streams and texts
    notes: list = []  # noqa: RUF012

    @property
    def text(self):
        return "".join(text for _, text in self.output)


def record(entry, path, *arguments, **options):
    output = []
    program = Program(entry, arguments, write=lambda *written: output.append(written), **options)
    recorder = record_program(program, create_file(str(path)))
    code = program.run()
    recorder.close(Ending("exit", code))
    return Outcome(code, output)


def replay(recording, jit_threshold=50):
    """With no notes, the replay itself has made the same output and sent the same data as the run."""
    output = []
    recording = recording if isinstance(recording, Recording) else Recording.read(str(recording))
    program, playback = open_replay(recording, lambda *written: output.append(written))
    program.agent.jit_threshold = jit_threshold
    try:
        outcome = program.run()
    except PlaybackStopped as stop:
        outcome = stop
    code, notes = conclude(playback, outcome, lambda *written: output.append(written))
    return Outcome(code, output, notes)
