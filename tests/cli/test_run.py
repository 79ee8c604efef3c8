"""`glassjs run`, through the real command."""

import os
import re
import signal
import subprocess

import pytest

from tests.host.running import GLASSJS, TIMEOUT, run_code, run_command, run_here, run_process, write_tree
from tests.platforms.marks import posix_only

ARGUMENTS = "console.log(process.argv.slice(2))"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path.resolve()


def test_everything_after_the_file_goes_to_the_program(folder):
    write_tree(folder, {"my app.js": ARGUMENTS})
    result = run_command("my app.js", "--trace", "-e", "--", "é😀")
    assert result == (0, "[ '--trace', '-e', '--', 'é😀' ]\n", "")


def test_code_comes_from_an_option_or_from_standard_input():
    assert run_command("-e", "console.log(process.argv.slice(1))", "a") == (0, "[ 'a' ]\n", "")
    assert run_command("-", "a", stdin=f"import 'node:fs'; {ARGUMENTS}") == (0, "[ 'a' ]\n", "")


def test_a_program_reads_standard_input():
    code = "process.stdout.write(require('fs').readFileSync(0, 'utf8').toUpperCase())"
    assert run_command("-e", code, stdin="é😀\r\n").stdout == "É😀\r\n"


def test_included_scripts_run_first_and_share_their_globals(folder):
    write_tree(folder, {"a.js": "var a = 1;", "b.js": "const b = a + 1;"})
    assert run_command("-I", "a.js", "-I", "b.js", "-e", "console.log(a, b)").stdout == "1 2\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "object function false"),
        (["--module"], "undefined undefined false"),
        (["--script"], "object undefined true"),
    ],
)
def test_options_choose_how_a_file_is_read(options, expected):
    code = "var v; console.log(typeof this, typeof require, 'v' in globalThis)"
    assert run_command(*options, "--interpret", "-e", code).stdout == f"{expected}\n"


def test_the_test262_host_has_print_imports_modules_and_ignores_rejections(folder):
    test = "var v; Promise.reject(1); import('./b.js').then(() => print(typeof $262.evalScript, 'v' in globalThis));"
    write_tree(folder, {"test.js": test, "b.js": "print(this)"})
    assert run_command("--test262", "test.js") == (0, "undefined\nfunction true\n", "")


def test_a_trace_shows_instructions_with_their_changes_and_hides_built_ins():
    code = "function twice(n) {\n  const sum = n + n;\n  return sum;\n}\nconsole.log('is', [21].map(twice)[0]);"
    lines = run_command("--trace", "-e", code).stdout.splitlines()
    wanted = [r"twice\(21, 0, \[ 21 \]\)", r"2 \| const sum = n \+ n;", r"add +r\d:sum, r1:n, r1:n +r\d:sum = 42$"]
    wanted += [r"↳ +r\d+ = \[ 42 \]$", "call_method", "^is 42$"]
    remaining = iter(lines)
    assert all(any(re.search(pattern, line) for line in remaining) for pattern in wanted), "\n".join(lines)
    assert not any("callback" in line or "\x1b" in line for line in lines)


def test_a_trace_shows_a_throw_and_runs_no_getter():
    result = run_command("--trace", "-e", "const o = { get a() { process.exit(9); } };\nthrow o;")
    assert result.code == 1
    assert re.search(r"throw +r\d+:o +throws { a: \[Getter\] }", result.stdout)


def test_wrong_usage_exits_2():
    assert [run_command(*words).code for words in ([], ["--module", "--script", "-e", "1"])] == [2, 2]


def test_starting_imports_nothing_slow():
    loaded = run_process([GLASSJS[0], "-X", "importtime", *GLASSJS[1:], "run", "-e", "1"]).stderr.split()
    assert "glassjs.program" in loaded
    assert not {
        "json",
        "pathlib",
        "dataclasses",
        "inspect",
        "glassjs.host.inspect.inspector",
        "glassjs.vm.modules.records",
    } & {*loaded}


# Errors


def test_an_uncaught_error_shows_its_place_its_line_and_its_stack(folder):
    write_tree(folder, {"app.js": "function greet(user) {\n\treturn user.name;\n}\nconsole.log('out');\ngreet();\n"})
    path = folder / "app.js"
    report = (
        f"{path}:2:14\n\treturn user.name;\n\t            ^\n\n"
        "TypeError: Cannot read properties of undefined (reading 'name')\n"
        f"    at greet ({path}:2:14)\n    at Object.<anonymous> ({path}:5:1)\n"
    )
    assert run_command("app.js") == (1, "out\n", report)


@pytest.mark.parametrize(
    ("code", "column", "text"),
    [
        ("throw { a: 1 }", 1, "Uncaught { a: 1 }\n    at "),
        ("setTimeout(() => { throw 'text' }); setTimeout(console.log, 1, 'never')", 20, "Uncaught 'text'\n    at "),
        ("(async () => { await 1; throw new RangeError('late') })()", 25, "RangeError: late\n    at "),
        ("Promise.reject(new Error('no'))", 16, "Error: no\n    at "),
        ("Promise.reject(42)", 9, "Uncaught (in promise) 42\n    at "),
        ("await 1; throw null", 10, "Uncaught null\n    at "),
        ("throw Object.assign(new Error('a', { cause: 1 }), { code: 2 })", 1, "  code: 2,\n  [cause]: 1\n"),
        ("throw { get [Symbol.toStringTag]() { throw 1 } }", 1, "Uncaught {"),
        ("require('assert')(1 > 2)", 18, "falsy value:\n\n  require('assert')(1 > 2)\n"),
        ("require('node:oz')", 1, "No such built-in module: node:oz"),
        ("let a = 1 +* 2", 12, "\nSyntaxError: Unexpected token '*'"),
    ],
)
def test_every_kind_of_failure_is_reported_with_its_place(code, column, text):
    result = run_code(code)
    assert (result.code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"[eval]:1:{column}\n")
    assert text in result.stderr


@pytest.mark.parametrize("line", ["require('./lib.js')", "import './lib.js'", "import('./lib.js')"])
def test_a_syntax_error_in_an_imported_file_points_into_that_file(folder, line):
    write_tree(folder, {"main.js": line, "lib.js": "\nlet a, a;"})
    result = run_here("main.js")
    assert result.code == 1
    assert result.stderr.startswith(f"{folder / 'lib.js'}:2:8\nlet a, a;\n       ^\n\nSyntaxError: Identifier 'a'")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("none.js", "cannot read none.js: No such file or directory"),
        ("empty", "cannot read empty: Is a directory"),
        ("latin.js", "latin.js:2: the file is not UTF-8 (byte 0xe9); save it as UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line(folder, name, message):
    write_tree(folder, {"empty/notes.txt": "", "latin.js": b"\n'\xe9'"})
    result = run_command(name)
    assert (result.code, result.stdout) == (1, "")
    assert re.fullmatch(f"glassjs: .*{re.escape(message)}\n", result.stderr)


def test_the_extension_and_the_index_file_may_be_left_out(folder):
    write_tree(folder, {"app/index.js": "console.log(1)"})
    assert [run_here(path).stdout for path in ("app", "app/index")] == ["1\n", "1\n"]


def test_a_byte_order_mark_and_crlf_change_nothing(folder):
    text = "#!/usr/bin/env node\nconsole.log(`é\n😀`);\nnull.x"
    write_tree(folder, {"app.js": text})
    clean = run_here("app.js")
    write_tree(folder, {"app.js": "\ufeff" + text.replace("\n", "\r\n")})
    assert run_here("app.js") == clean
    assert clean.stdout == "é\n😀\n"


def test_output_is_utf8_in_any_locale():
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert run_command("-e", r"console.log('\xe9\ud800')", env=environment) == (0, "é\ufffd\n", "")


def test_bytes_are_written_as_they_are():
    code = r"for (const byte of [0xc3, 0xa9]) process.stdout.write(Uint8Array.of(byte))"
    assert run_command("-e", code).stdout == "é"


@posix_only
def test_closed_standard_streams_are_empty_ones():
    command = [*GLASSJS, "run", "-e", "console.log(1); console.error(require('fs').readFileSync(0).length)"]
    assert run_process(["sh", "-c", 'exec "$@" <&- >&-', "sh", *command]) == (0, "", "0\n")


def start(code):
    """A process whose program has begun to run."""
    process = subprocess.Popen(
        [*GLASSJS, "run", "-e", f"console.log('ready'); {code}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    assert process.stdout.readline() == b"ready\n"
    return process


def test_a_closed_pipe_ends_the_program_quietly():
    with start("for (;;) try { console.log('more'); } catch {}") as process:
        process.stdout.close()
        assert (process.wait(TIMEOUT), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("code", ["for (;;) try { for (;;); } catch {}", "setTimeout(() => {}, 1e9)"])
@posix_only
def test_ctrl_c_ends_the_program_quietly(code):
    with start(code) as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(TIMEOUT), process.stderr.read()) == (130, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@posix_only
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*GLASSJS, "run", "-e", "console.log(1)"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"glassjs: input or output failed: No space left on device\n")
