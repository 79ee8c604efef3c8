import re
import stat
import subprocess

import pytest

from glassjs.cli.repl_input import is_unfinished
from glassjs.cli.repl_names import completions
from glassjs.cli.repl_session import Session
from tests.cli.pseudo_terminal import Terminal
from tests.host.running import GLASSJS, run_process, write_tree

CONTROL_C, CONTROL_D, UP = "\x03", "\x04", "\x1b[A"


def piped(*lines, **options):
    return run_process([*GLASSJS, "repl"], "\n".join(lines), **options)


def enter(terminal, keys, answer):
    terminal.type(f"{keys}\r")
    before = terminal.expect(f"{answer}\n")
    terminal.expect(">")
    return before


@pytest.fixture
def terminal():
    with Terminal() as started:
        started.expect("Type .help")
        started.expect(">")
        yield started


def test_values_are_printed_and_kept():
    result = piped(
        "\ufeff1 + 2\r", "_ * 2", "", "const s = 'é😀'", "s", "{ a: 1, b: [s] }", "{ a: 1 };", "_ = 9", "5", "_"
    )
    assert result == (0, "3\n6\nundefined\n'é😀'\n{ a: 1, b: [ 'é😀' ] }\n1\n9\n5\n9\n", "")


@pytest.mark.parametrize(
    "text",
    ["function f() {", "[1,", "1 +", "`a", "/* a", "{ a: 1, b: 2", "{ a: 1,", "try {}", "f(() => {\n  1;", "'a\\"],
)
def test_input_that_ends_too_soon_goes_on(text):
    assert is_unfinished(text)


@pytest.mark.parametrize("text", ["", "1", "{}", "{ a: 1, b: 2 }", "1 +* [", "'a", ")", "// {", ".help", "{ let a }"])
def test_other_input_is_evaluated(text):
    assert not is_unfinished(text)


def test_errors_do_not_end_the_session():
    result = piped(
        "function f() {", "  null.x", "}", "f()", "1 +* 2", "throw 5", "import a from 'a'", ".no", "7", "[1,"
    )
    assert (result.code, result.stdout) == (0, "undefined\n7\n")
    assert result.stderr.startswith(
        "Uncaught TypeError: Cannot read properties of null (reading 'x')\n    at f ([repl 1]:2:8)\n"
        "1 +* 2\n   ^\nSyntaxError: "
    )
    for part in "Uncaught 5", "await import(", "There is no command .no", "Unexpected end of input":
        assert part in result.stderr


@pytest.mark.parametrize("again", ["let x = 2", "const x = 2", "var x = 2", "x = 2"])
@pytest.mark.parametrize("failure", ["const x = oops", "let x = await Promise.reject(1)"])
def test_a_failed_declaration_does_not_poison_its_name(failure, again):
    result = piped(failure, "x", again, "x")
    assert (result.stdout.split()[::2], result.stderr.count("Uncaught")) == (["undefined", "2"], 1)


def test_await_require_and_import(tmp_path):
    write_tree(tmp_path, {"a.cjs": "exports.a = 1", "b.mjs": "export const b = await 2"})
    lines = "const { b } = await import('./b.mjs')", "require('./a.cjs').a + b", "await new Promise(() => {})"
    result = piped(*lines, "await new Promise((done) => setTimeout(done, 30, 'late'))", cwd=tmp_path)
    assert result == (0, "undefined\n3\n'late'\n", "Nothing is left to run that could end this await.\n")


def test_at_the_end_of_a_pipe_timers_finish_and_the_exit_code_counts():
    timers = "void setTimeout(() => { throw 1 }, 20), void setTimeout(() => console.log('last'), 40)"
    result = piped("void process.on('exit', () => console.log('bye'))", "process.exitCode = 4", timers)
    assert result == (4, "undefined\n4\nundefined\nlast\nbye\n", "Uncaught 1\n")
    assert piped("process.exit(3)", "1") == (3, "", "")
    assert piped("void setInterval(() => {})", ".exit", "1") == (0, "undefined\n", "")


def test_a_long_input_ends_where_it_should():
    body = [f"  total += {n};" for n in range(1000)]
    lines = ["(() => {", "  let total = 0;", *body, "  return total;", "})()"]
    assert piped(*lines, "1", *lines) == (0, "499500\n1\n499500\n", "")


def test_input_that_is_not_text_is_refused():
    assert run_process([*GLASSJS, "repl"], b"1\n'\xe9'\n") == (1, "1\n", "glassjs: [stdin]:2: the input is not UTF-8\n")


def test_timers_fire_while_a_pipe_is_silent():
    with subprocess.Popen([*GLASSJS, "repl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"void setTimeout(() => { console.log('fired'); process.exit(5) }, 30)\n")
        assert (process.stdout.read(), process.wait()) == (b"undefined\nfired\n", 5)


def test_dis_shows_a_function_or_code_or_each_input():
    result = piped("const o = { twice: (n) => n + n }", ".dis o.twice", ".dis console.log(77)", ".dis Math.max")
    assert re.search(r"function #1 twice.*\n.*\n +0  add +r2, r1:n, r1:n", result.stdout)
    assert "call_method" in result.stdout and "\n77\n" not in result.stdout
    assert "Math.max is a built-in" in result.stderr
    shown, hidden = piped(".dis", "typeof a", ".dis", "typeof b").stdout.split("now hidden.\n")
    assert ("find_global" in shown, shown.count("'undefined'\n"), hidden) == (True, 1, "'undefined'\n")


def test_completion_runs_no_javascript(capfd):
    session = Session(False)
    session.evaluate(
        "const noisy = () => console.log('ran'), text = 'a', list = [1];"
        "const cart = { items: { cost: 1, count: 2 }, get loud() { noisy(); return Math } };"
        "const proxy = new Proxy({}, new Proxy({}, { get: noisy }));"
    )
    expected = {
        "1 + car": ["cart"], "[...car": ["cart"], "cart.l": ["loud"], "cart?.items.cou": ["count"], "cart.loud.": [],
        "proxy.": [], "proxy.a.": [], "text.toUp": ["toUpperCase"], "list.le": ["length"], "Math.hy": ["hypot"],
        "structuredC": ["structuredClone"], "insta": ["instanceof"], "noisy().ca": [], "nothing.here.": [],
    }  # fmt: skip
    with session.agent:
        assert {text: completions(session.realm, text)[1] for text in expected} == expected
    assert capfd.readouterr() == ("undefined\n", "")


def test_a_bare_command_on_a_terminal_edits_completes_and_highlights(terminal):
    enter(terminal, "function triple(n) {\r\treturn n * 3 // thrice\r}", "undefined")
    terminal.type("tripl\t")
    terminal.expect("triple")
    enter(terminal, "(14)", "42")
    enter(terminal, UP, "42")
    terminal.type(f"oops({CONTROL_C}")
    terminal.expect("\n>")
    enter(terminal, "await 6 * 8", "48")
    assert re.search(rb"\x1b\[[0-9;]*35mreturn", terminal.raw) and re.search(rb"\x1b\[[0-9;]*90m//", terminal.raw)
    terminal.type(CONTROL_D)
    assert terminal.finish() == 0


ENDLESS = [
    "for (let i = 0; ; i++) if (i === 200000) go()",
    "try { go(); for (;;); } finally { for (;;); }",
    "go(); /^(a+)+$/.test('a'.repeat(60) + 'b')",
    "go(); (async () => { for (;;) await 0 })()",
    "go(); const slow = await new Promise((done) => setTimeout(done, 1e8))",
    "void setInterval(() => { go(); for (;;); }, 5)",
]


def test_control_c_stops_the_code_and_keeps_the_session(terminal):
    enter(terminal, "let kept = 0; const go = () => console.log('go' + ++kept)", "undefined")
    for number, code in enumerate(ENDLESS, 1):
        terminal.type(f"{code}\r")
        terminal.expect(f"go{number}\n")
        terminal.type(CONTROL_C)
        terminal.expect("Interrupted.")
        terminal.expect(">")
    enter(terminal, "const slow = kept * 1111; slow", "6666")


def test_timers_print_while_one_types(terminal):
    enter(terminal, "const timer = setInterval(() => console.log('ti' + 'ck'), 50)", "undefined")
    terminal.type("clearInterval(timer), 111 *")
    terminal.expect("111 *")
    terminal.expect("tick\n")
    enter(terminal, " 3", "333")
    terminal.type("void setTimeout(process.exit, 50, 6)\r")
    assert terminal.finish() == 6


def test_history_is_kept_where_only_the_user_can_read_it(tmp_path):
    history = tmp_path / "history"
    for keys in "[20 +\r22]", UP:
        with Terminal("repl", GLASSJS_HISTORY=str(history)) as terminal:
            terminal.expect(">")
            enter(terminal, keys, "[ 42 ]")
        assert stat.S_IMODE(history.stat().st_mode) == 0o600
        history.chmod(0o644)


def test_it_works_without_a_history_file_or_colour(tmp_path):
    with Terminal("repl", GLASSJS_HISTORY=str(tmp_path), NO_COLOR="1") as terminal:
        terminal.expect("the history will not be kept")
        terminal.expect(">")
        enter(terminal, "typeof 'a' + 1", "'string1'")
        assert not re.search(rb"\x1b\[[0-9;]*[349]\d[0-9;]*m", terminal.raw)


def test_a_dumb_terminal_gets_plain_prompts():
    with Terminal("repl", TERM="dumb") as terminal:
        terminal.expect("> ")
        terminal.type("6 *\r")
        terminal.expect("... ")
        enter(terminal, "7", "42")
        terminal.type(CONTROL_D)
        assert (terminal.finish(), b"\x1b" in terminal.raw) == (0, False)
