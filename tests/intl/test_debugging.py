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
