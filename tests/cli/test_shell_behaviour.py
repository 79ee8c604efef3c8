import os
import re
import subprocess

import pytest

from glassjs import __version__
from glassjs.cli.main import COMMANDS, main
from tests.cli.pseudo_terminal import Terminal
from tests.host.running import GLASSJS, TIMEOUT, run_process, write_tree

READERS = [["run"], ["dis"], ["check"], ["compile", "-o", "out.gjb"]]
BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


def glassjs(*words, **options):
    return run_process([*GLASSJS, *words], **options)


def leave(capsys, *words):
    with pytest.raises(SystemExit) as ending:
        main(words)
    return ending.value.code, *capsys.readouterr()


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_version_and_wrong_usage(capsys, command):
    code, text, _ = leave(capsys, *command, "--help")
    assert code == 0 and re.search(rf"\nexamples:\n  .*glassjs {''.join(command)}", text)
    assert leave(capsys, *command, "--version") == (0, f"glassjs {__version__}\n", "")
    code, text, complaint = leave(capsys, *command, "--no-such-option")
    assert (code, text) == (2, "") and complaint.startswith("usage: glassjs")


def test_without_a_command_or_a_terminal_it_says_what_to_do():
    bare = glassjs()
    assert (bare.code, bare.stdout) == (2, "")
    assert "COMMAND" in bare.stderr


def test_options_after_the_program_are_its_own():
    words = "--pro", "--t", "--help", "--version", "-e", "-", "--", "--coverage=x"
    assert glassjs("run", "-", *words, stdin="console.log(...process.argv.slice(2))") == (0, f"{' '.join(words)}\n", "")


@pytest.mark.parametrize("command", READERS, ids=str)
def test_a_dash_is_standard_input_and_errors_are_utf8_in_any_locale(tmp_path, command):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = glassjs(*command, "-", stdin="'é😀' +* 2", cwd=tmp_path, env=environment)
    shown = result.stdout + result.stderr
    assert result.code == 1 and "[stdin]:1:8" in shown and "'é😀' +* 2\n" in shown and "\x1b" not in shown


@pytest.mark.parametrize("command", READERS, ids=str)
def test_a_file_that_cannot_be_read_gets_a_line_that_names_it(tmp_path, monkeypatch, capfd, command):
    write_tree(tmp_path, {"latin.js": b"\n'\xe9'", "folder/notes.txt": ""})
    (tmp_path / "loop.js").symlink_to("loop.js")
    monkeypatch.chdir(tmp_path)
    reasons = {"missing.js": "No such file", "latin.js": ":2: the file is not UTF-8", "loop.js": "cannot read"}
    for name, reason in (reasons if command == ["check"] else {**reasons, "folder": "Is a directory"}).items():
        assert main([*command, name]) == 1
        line = "".join(capfd.readouterr()).splitlines()[0]
        assert name in line and reason in line


@pytest.mark.parametrize(
    "words", [["--help"], ["run", "-e", "for (;;) console.log(1)"], ["dis", "-"], ["check", "-"], ["repl"]], ids=str
)
def test_a_closed_pipe_ends_it_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = subprocess.run(
            [*GLASSJS, *words], input=b"1\n", stdout=pipe, stderr=subprocess.PIPE, env=BUFFERED, timeout=TIMEOUT
        )
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    "words", [["run", "a.js"], ["run", "--trace", "a.js"], ["dis", "a.js"], ["check", "a.js"]], ids=str
)
def test_colour_is_for_a_terminal_without_no_color(tmp_path, words):
    write_tree(tmp_path, {"a.js": "const a = 1; console.log(a); a = 2"})
    assert "\x1b" not in "".join(glassjs(*words, cwd=tmp_path)[1:])
    for variables, is_coloured in ({}, True), ({"NO_COLOR": "1"}, False):
        with Terminal(*words, cwd=tmp_path, **variables) as terminal:
            terminal.finish()
            assert (b"\x1b[" in terminal.raw) == is_coloured


def test_control_c_ends_a_run_quietly():
    with Terminal("run", "-e", "console.log('started'); for (;;);") as terminal:
        terminal.expect("started")
        terminal.type("\x03")
        assert terminal.finish() == 130
        assert b"Traceback" not in terminal.raw
