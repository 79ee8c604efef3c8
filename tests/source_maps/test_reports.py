import re
import shutil
import subprocess

import pytest

import glassjs
from glassjs.program import Program
from tests.coverage.reading import functions, lines, read_lcov
from tests.host.running import GLASSJS, run_command, run_here, run_node, run_process, write_tree
from tests.source_maps.builds import BUILDS, CART, MAIN, MODULES, esbuild, line_of

LINK = "\n//# sourceMappingURL="


def places(report, folder):
    return re.findall(rf"^    at .*?({re.escape(str(folder))}.*?:\d+:\d+)", report, re.MULTILINE)


@pytest.mark.parametrize("build", BUILDS)
def test_errors_and_coverage_are_about_the_original(tmp_path, build):
    program = BUILDS[build](tmp_path)
    ours, theirs = run_command("--coverage", tmp_path / "lcov", program), run_node("--enable-source-maps", program)
    assert (ours.code, ours.stdout) == (1, "3\n")
    assert places(ours.stderr, tmp_path) == places(theirs.stderr, tmp_path)
    assert ours.stderr.startswith(f"{tmp_path / CART}:{line_of('check')}:19\n  if (amount < 0) throw new")
    assert re.findall(r"at (\S+) \(", ours.stderr)[:3] == ["check", "Cart.total", "sumUp"]

    covered = read_lcov(tmp_path / "lcov")
    assert [*covered] == [str(tmp_path / CART), str(tmp_path / MAIN)]
    cart = covered[str(tmp_path / CART)]
    assert [lines(cart)[line_of(marker)] for marker in ("start", "call", "add")] == [2, 3, 2]
    assert lines(covered[str(tmp_path / MAIN)])[line_of("second")] == 1  # a minifier joins it to the one before
    assert functions(cart).items() >= {"Cart": 2, "total": 2, "check": 3}.items()


def test_the_text_can_come_from_the_map_alone(tmp_path):
    program = BUILDS["minified"](tmp_path)
    shutil.rmtree(tmp_path / "src")
    report = run_command("--profile", program).stderr
    assert report.startswith(f"{tmp_path / CART}:{line_of('check')}:19\n  if (amount < 0) throw new")
    assert re.search(rf"3  check  .*\.ts:{line_of('check') - 1}:1\n", report) and "sum += price;" in report


def test_with_no_text_the_excerpt_is_of_the_generated_code(tmp_path):
    program = BUILDS["module inline"](tmp_path)
    shutil.rmtree(tmp_path / "src")
    report = run_here(program).stderr
    assert report.startswith(f"{program}:") and f"at check ({tmp_path / CART}:{line_of('check')}:" in report


def test_tsx_maps_back_into_the_markup(tmp_path):
    view = "const h = (tag: string) => tag;\nconst user: any = null;\nconsole.log(\n  <p>é😀 {user.name}</p>,\n);"
    write_tree(tmp_path, {"view.tsx": f"\ufeff{view}".replace("\n", "\r\n")})
    options = "--jsx-factory=h", "--minify-whitespace", "--sourcemap", "--outfile=view.js"
    subprocess.run([MODULES / ".bin/esbuild", "view.tsx", *options], cwd=tmp_path, check=True, capture_output=True)
    report = run_here(tmp_path / "view.js").stderr
    assert report.startswith(f"{tmp_path / 'view.tsx'}:4:16\n  <p>é😀 {{user.name}}</p>,\n{' ' * 15}^\n")


def test_programs_see_the_original_in_stack_but_not_in_call_sites(tmp_path):
    program = esbuild(tmp_path, "--minify", "--sourcemap")
    driver = """const stack = () => { try { require("./out/main.js") } catch (error) { return error.stack } };
console.log(stack().split("\\n")[1]);
Error.prepareStackTrace = (error, [top]) => [top.getFileName(), top.getLineNumber(), `${top}`.includes("main.js:1:")];
console.log(...stack());"""
    write_tree(tmp_path, {"driver.js": driver})
    expected = f"3\n    at check ({tmp_path / CART}:{line_of('check')}:25)\n3\n{program} 1 true\n"
    assert run_here(tmp_path / "driver.js") == (0, expected, "")


def test_an_inline_map_works_on_standard_input(tmp_path):
    program = BUILDS["module inline"](tmp_path)
    assert run_command("-", stdin=program.read_bytes(), cwd=program.parent).stderr.startswith(str(tmp_path / CART))


def test_dis_interleaves_the_original(tmp_path):
    command = [*GLASSJS, "dis", BUILDS["minified"](tmp_path)]
    assert f"cärt items.ts:{line_of('add')} |       sum += price; // @add\n" in run_process(command).stdout
    assert ".ts" not in run_process([*command, "--no-source-map"]).stdout


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("missing.map", "missing.map: No such file or directory"),
        ("cut.map", "not valid JSON"),
        (".", "Not a regular file"),
        ("a%00b", "Not a valid path"),
        ("data:application/json;base64,e30", '"version" is missing'),
        ("https://maps.invalid/a.map", "is not a local file"),
    ],
)
def test_a_bad_map_falls_back_and_says_so_once(tmp_path, url, reason):
    files = {"quiet.js": f"1{LINK}{url}", "a.js": f"new Error().stack;\nnull.x;{LINK}{url}", "cut.map": '{"version": 3'}
    write_tree(tmp_path, files)
    assert run_here(tmp_path / "quiet.js") == (0, "", "")
    warning, _, report = run_here(tmp_path / "a.js").stderr.partition("\n")
    assert warning.startswith(f"glassjs: ignoring the source map of {tmp_path / 'a.js'}: ") and reason in warning
    assert report.startswith(f"{tmp_path / 'a.js'}:2:6\nnull.x;") and "source map" not in report


def test_a_map_is_read_through_the_host(tmp_path):
    program, asked = Program(str(BUILDS["minified"](tmp_path)), write=lambda *_: None), []
    program.host.effect_handler = lambda effect, arguments: asked.extend(arguments) or effect.perform(*arguments)
    program.run()
    assert asked.count(str(tmp_path / "out/main.js.map")) == 1


def test_a_string_never_leads_to_a_map(tmp_path):
    program = BUILDS["minified"](tmp_path)
    code = program.read_text().replace("main.js.map", f"{program}.map")
    with pytest.raises(glassjs.JSError) as caught:
        glassjs.Context().eval(code, filename=str(program))
    assert "main.js:1:" in caught.value.stack and ".ts" not in caught.value.stack
    write_tree(tmp_path, {"code": code, "a.js": "eval(require('fs').readFileSync(__dirname + '/code', 'utf8'))"})
    report = run_here(tmp_path / "a.js").stderr
    assert "RangeError" in report and ".ts" not in report
