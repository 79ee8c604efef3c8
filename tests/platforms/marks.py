"""Marks for tests that only some systems can run."""

import sys

import pytest

ON_WINDOWS = sys.platform == "win32"

posix_only = pytest.mark.skipif(ON_WINDOWS, reason="needs a shell, signals, devices or file names that Windows lacks")
windows_only = pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has this")
