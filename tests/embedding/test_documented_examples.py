import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["embedding.md", "switching.md"])
def test_the_examples_run_in_order(page):
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) > 5
    patient = "\n".join(examples).replace("timeout=2.0", "timeout=120.0")  # for a busy machine
    exec(compile(patient, page, "exec"), {})
