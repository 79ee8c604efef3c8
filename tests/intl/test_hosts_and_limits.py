"""Where the default locale comes from, what Intl costs a program that does not use it, and its limits."""

import os
import sys

import pytest

import glassjs
from glassjs.runtime.heap import reachable
from tests.host.running import GLASSJS, run_command, run_node, run_process

DEFAULTS = "console.log(new Intl.NumberFormat().resolvedOptions().locale, 1234.5.toLocaleString())"

USES_ALL_DATA = """console.log(
  (2).toLocaleString("de", { style: "unit", unit: "day", unitDisplay: "long" }),
  "ä".localeCompare("z", "sv"),
  new Intl.DisplayNames("de", { type: "region" }).of("AT"),
  [...new Intl.Segmenter("ja", { granularity: "word" }).segment("日本語教室")].length,
  Temporal.ZonedDateTime.from("2020-01-02[Asia/Tokyo][u-ca=hebrew]").year,
)"""


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))} | variables


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has the user's locale in its settings")
@pytest.mark.parametrize(
    "variables", [{"LANG": "C"}, {"LANG": "de_DE.UTF-8"}, {"LANG": "de_DE", "LC_ALL": "fr_FR.UTF-8"}]
)
def test_a_program_has_the_users_locale(variables):
    env = environment(**variables)
    assert run_command("-e", DEFAULTS, env=env) == run_node("-e", DEFAULTS, env=env)


def test_a_context_has_only_the_locale_that_it_is_given(monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    code = "1234.5.toLocaleString() + ' ' + new Date(2020, 2, 4).toLocaleDateString()"
    assert glassjs.Context().eval(code) == "1,234.5 3/4/2020"
    assert glassjs.Context(locale="de-de").eval(code) == "1.234,5 4.3.2020"


@pytest.mark.parametrize("locale", ["de_DE", "", "zxx", "de-u-nu-thai"])
def test_a_context_refuses_a_locale_that_it_cannot_honour(locale):
    with pytest.raises(ValueError, match="locale"):
        glassjs.Context(locale=locale)


def test_nothing_is_imported_until_it_is_used():
    code = (
        "import sys, glassjs; glassjs.Context().eval('typeof Intl'); print([m for m in sys.modules if '.intl.' in m])"
    )
    assert run_process([sys.executable, "-c", code]).stdout.strip() == "['glassjs.builtins.intl.namespace']"


def test_comparing_latin_text_loads_little():
    code = """import sys, glassjs
from glassjs.builtins.intl import collation_tables, data
glassjs.Context().eval("'é'.localeCompare('Z')")
print(collation_tables._root.cache_info().currsize, data.babel_data.cache_info().currsize)"""
    assert run_process([sys.executable, "-c", code]).stdout == "1 0\n"


def test_isolated_undoes_what_an_iterator_of_segments_did():
    context = glassjs.Context()
    context.eval("""
        var segments = new Intl.Segmenter("en", { granularity: "word" }).segment("日本語教室 two");
        var rest = segments[Symbol.iterator]();
        rest.next()""")
    code = "[...rest].map((each) => each.segment).join('|') + segments.containing(7).index"
    for _ in range(2):
        with context.isolated():
            assert context.eval(code) == "教室| |two6"


def test_locale_data_is_no_part_of_a_programs_state():
    def size_after(locales):
        context = glassjs.Context()
        context.eval(f"""
            var kept = {locales}.flatMap((locale) => [
              new Intl.DateTimeFormat(locale, {{ timeZoneName: "long" }}), new Intl.RelativeTimeFormat(locale),
              new Intl.NumberFormat(locale, {{ style: "currency", currency: "EUR", currencyDisplay: "name" }}),
            ]);
            kept.forEach((format) => format.format(1, "day"))""")
        return len(reachable([context._sandbox.realm]))

    assert size_after(["en", "de", "ja"]) - size_after(["en"]) < 50


@pytest.mark.parametrize(
    "code",
    [
        "Intl.getCanonicalLocales({ length: 2 ** 53 })",
        "new Intl.ListFormat().format({ [Symbol.iterator]: () => ({ next: () => ({ value: 'a' }) }) })",
        "new Intl.ListFormat().format(Array(10000).fill('a'.repeat(1e6)))",
        "for (const kept = []; ; ) kept.push(new Intl.NumberFormat())",
        "'a'.repeat(5e6).localeCompare('b')",
        "for (const text = '0'.repeat(4e5); ; ) text.localeCompare('1', 'en', { numeric: true })",
        "'ά'.repeat(4e6).toLocaleUpperCase('el')",
        "[...new Intl.Segmenter().segment('a'.repeat(5e6))]",
        "new Intl.Segmenter().segment('\\u0301'.repeat(8e6)).containing(0)",
        "[...new Intl.Segmenter('ja', { granularity: 'word' }).segment('日本語'.repeat(1e5))]",
        "for (const kept = []; ; ) kept.push(Temporal.Now.zonedDateTimeISO())",
    ],
)
def test_limits_hold(code):
    with pytest.raises(glassjs.LimitError):
        glassjs.Context(timeout=0.3, memory_limit=20_000_000).eval(code)


def test_an_executable_carries_locale_data_only_if_it_may_need_it(tmp_path):
    def compiled(name, code):
        (tmp_path / f"{name}.js").write_text(code)
        assert run_process([*GLASSJS, "compile", f"{name}.js", "--exe", "--strip", "-o", name], cwd=tmp_path).code == 0
        return tmp_path / name

    local = compiled("local", USES_ALL_DATA)
    plain = compiled("plain", "console.log(`${new Date(0)}`)")
    assert run_process([sys.executable, "-S", local]).stdout == "2 Tage 1 Österreich 2 5780\n"
    shown = run_process([sys.executable, "-S", plain], env=environment(TZ="Europe/Paris", LANG="de_DE"))
    assert shown == (0, "Thu Jan 01 1970 01:00:00 GMT+0100 (Central European Standard Time)\n", "")
    assert plain.stat().st_size < local.stat().st_size / 3
