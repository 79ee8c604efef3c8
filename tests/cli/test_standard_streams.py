"""Standard input, terminals and signals of a program that has a process of its own."""

import os
import signal
import subprocess
import sys

import pytest

from glassjs.host.node.standard_io import RedirectedIO
from tests.cli.pseudo_terminal import Terminal
from tests.host.running import GLASSJS, TIMEOUT, run_code, run_command, run_process

COUNT = "let n = 0; process.stdin.on('data', (d) => (n += d.length)).on('end', () => console.log(n))"


def test_input_comes_from_a_pipe_or_a_file_that_the_host_is_given(tmp_path):
    assert run_command("-e", COUNT, stdin="é" * 100_000) == (0, "200000\n", "")
    (tmp_path / "input").write_bytes(b"first" + b"x" * 100_000)
    with (tmp_path / "input").open("rb") as file:
        code = f"console.log(require('fs').readSync(0, Buffer.alloc(5))); {COUNT}"
        assert run_code(code, standard_io=RedirectedIO(file.fileno())) == (0, "5\n100000\n", "")


@pytest.mark.parametrize("method", ["pause", "unref", "destroy"])
def test_a_program_can_end_while_its_input_is_open(method):
    code = f"process.stdin.on('data', (data) => (console.log(`${{data}}`), process.stdin.{method}()))"
    with subprocess.Popen([*GLASSJS, "run", "-e", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), b"word")
        assert (process.wait(TIMEOUT), process.stdout.read()) == (0, b"word\n")


def test_raw_mode_gives_single_keys_and_is_left_at_the_end():
    code = """
      const { stdin, stdout } = process;
      stdout.on('resize', () => console.log('size', stdout.getWindowSize().join()));
      stdin.setRawMode(true).on('data', (key) => (console.log('key', key.toString('hex')), process.exit(2)));
      console.log(stdin.isTTY, stdout.hasColors(), stdout.columns, 'ready')"""
    with Terminal("run", "-e", code, FORCE_COLOR="1") as terminal:
        import termios

        assert terminal.expect("ready") == "true true 100 "
        termios.tcsetwinsize(terminal.descriptor, (10, 20))
        terminal.expect("size 20,10")
        terminal.type("\x03")
        terminal.expect("key 03")
        assert terminal.finish() == 2
        assert termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_a_signal_is_an_event_while_it_has_a_listener():
    code = "process.once('SIGINT', (name) => (console.log(name), process.kill(process.pid, name))); console.log(1)"
    with subprocess.Popen([*GLASSJS, "-e", f"setInterval(() => {{}}, 1e3); {code}"], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"1\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(TIMEOUT), process.stdout.read()) == (-signal.SIGINT, b"SIGINT\n")


def test_the_command_takes_nodes_own_options(tmp_path):
    (tmp_path / "first.js").write_text("globalThis.word = 'early'")
    (tmp_path / "main.js").write_text("console.log(word, process.execArgv, process.argv.slice(2))")
    result = run_process([*GLASSJS, "-r", "./first", "main.js", "-e"], cwd=tmp_path)
    assert result == (0, "early [ '-r', './first' ] [ '-e' ]\n", "")
    refused = run_process([*GLASSJS, "--no-warnings", "--inspect", "main.js"], cwd=tmp_path)
    assert refused == (1, "", "glassjs: Node's option --inspect is not supported\n")


def test_a_forked_child_answers_even_if_it_exits_at_once(tmp_path):
    (tmp_path / "child.js").write_text("process.on('message', (text) => (process.send(text.length), process.exit(3)))")
    code = """const child = require('child_process').fork('child.js');
      child.on('message', (size) => (child.size = size)).on('close', (code) => console.log(child.size, code));
      child.send('é'.repeat(1e5))"""
    assert run_command("-e", code, cwd=tmp_path) == (0, "100000 3\n", "")
