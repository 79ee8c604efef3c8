"""What one part of the engine declares about itself for another is complete and true."""

from pathlib import Path

import pytest

import glassjs
from glassjs.runtime.lineage import NOTHING

ENGINE = Path(glassjs.__file__).parent


def test_the_shared_empty_container_refuses_writes():
    with pytest.raises(TypeError):
        NOTHING["key"] = 1
    assert not any(hasattr(NOTHING, writer) for writer in ("add", "update", "setdefault"))
