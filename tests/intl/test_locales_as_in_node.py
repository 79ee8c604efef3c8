"""Numbers, words, dates and zones in 32 locales equal Node's, but for the differences in known_differences.txt."""

import re
from pathlib import Path

import pytest

from tests.host.running import run_here, run_node

HERE = Path(__file__).parent
LOCALES = (
    "en-US", "en-GB", "en-IN", "de", "de-CH", "fr", "fr-CA", "es", "es-MX", "it", "pt-BR", "nl", "sv", "da", "fi", "pl",
    "cs", "ru", "uk", "tr", "el", "he", "ar-EG", "fa", "hi", "th", "vi", "id", "ja", "ko", "zh-CN", "zh-TW",
)  # fmt: skip


def require_cldr_48():
    if run_node("-p", "process.versions.cldr").stdout.strip() != "48.0":
        pytest.skip("the comparison is with a Node that has CLDR 48.0")


def known_differences(topic):
    lines = (
        line.partition("#")[0].split(None, 2) for line in (HERE / "known_differences.txt").read_text().splitlines()
    )
    return [f"({line[1].replace(',', '|')})\t({line[2].strip()})\t" for line in lines if line[:1] == [topic]]


def with_korean_day_periods(line):
    """CLDR 48.0 had AM and PM for Korean, and 48.2 took that back."""
    return (
        re.sub(r"\bPM\b", "오후", re.sub(r"(?<!era\|)\bAM\b(?! \d{4})", "오전", line))
        if line.startswith("ko\t")
        else line
    )


@pytest.mark.parametrize("topic", ["numbers", "words", "dates", "ranges", "zones"])
def test_the_samples_equal_nodes(topic):
    require_cldr_48()
    ours, theirs = (run(HERE / "programs" / "samples.js", topic, *LOCALES) for run in (run_here, run_node))
    assert (ours.stderr, theirs.stderr) == ("", "")
    expected = map(with_korean_day_periods, theirs.stdout.split("\n"))
    pairs = list(zip(ours.stdout.split("\n"), expected, strict=True))
    different, known = [pair for pair in pairs if pair[0] != pair[1]], known_differences(topic)
    assert len(pairs) > 1000
    assert [pair for pair in different if not any(re.match(each, pair[0]) for each in known)] == []
    assert [each for each in known if not any(re.match(each, line) for line, _ in different)] == []
