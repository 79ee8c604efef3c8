"""Intl under the debugger: a hover may use it, and its objects survive going back."""

from tests.debug.driving import Driver

PROGRAM = """\
debugger;
const euros = new Intl.NumberFormat("de", { style: "currency", currency: "EUR" });
const { format } = euros;
debugger;
console.log(format(2), format === euros.format);
"""
READS = {
    "1234.5.toLocaleString('de')": "'1.234,5'",
    "new Date(1e9).toLocaleDateString(['zxx'], { timeZone: 'UTC' }).length > 0": "true",
    "new Intl.Locale('zh-TW').maximize().script": "'Hant'",
    "Intl.DateTimeFormat('en-GB', { timeZone: 'asia/tokyo' }).format(0)": "'01/01/1970'",
    "['z', 'ä'].sort(new Intl.Collator('sv').compare).join() + 'a'.localeCompare('B')": "'z,ä-1'",
    "new Intl.Segmenter().segment('a👍🏽').containing(2).index": "1",
    "new Intl.DisplayNames('fr', { type: 'language' }).of('de')": "'allemand'",
}


def test_a_hover_may_be_the_first_use_and_going_back_keeps_a_formatter_whole(tmp_path):
    (tmp_path / "main.js").write_text(PROGRAM)
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        assert {text: driver.evaluate(text) for text in READS} == READS
        driver.move("resume")
        assert driver.evaluate("euros").startswith("NumberFormat")
        driver.move("step_back", False)
        assert driver.evaluate("euros.format(1).slice(0, 4)") == "'1,00'"
        driver.move("resume")
        driver.move("resume")
        assert driver.printed == ["2,00\xa0€ true\n"]


SEGMENTING = """\
const segments = new Intl.Segmenter("en", { granularity: "word" }).segment("one two");
const rest = segments[Symbol.iterator](), day = Temporal.PlainDate.from("2020-01-02");
debugger;
console.log(rest.next().value.segment);
debugger;
"""


def test_going_back_rewinds_an_iterator_of_segments(tmp_path):
    (tmp_path / "main.js").write_text(SEGMENTING)
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        assert driver.evaluate("segments.containing(5).segment") == "'two'"
        assert "2020-01-02" in driver.evaluate("day")
        driver.move("resume")
        driver.move("step_back", False)
        driver.move("resume")
        assert driver.evaluate("rest.next().value.segment", may_change=True) == "' '"
