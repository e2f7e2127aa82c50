import math
import os
from itertools import groupby

import pytest

MOST_SANITIZED_CASES = 6


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Every test runs in an empty folder, far from the source tree."""
    monkeypatch.chdir(tmp_path)


def pytest_collection_modifyitems(items):
    """Under the sanitizers, a sweep of seeds or lessons shrinks to an even sample of its cases.

    Tests of bad input and of users' files keep every case: that is where memory faults hide.
    """
    if "PERCEPTRACE_SANITIZED" not in os.environ:
        return
    kept = []
    for (path, _), cases in groupby(items, lambda item: (item.path, item.originalname)):
        cases = list(cases)
        is_whole = path.parent.name in ("cli", "tables")
        kept += cases if is_whole else cases[::math.ceil(len(cases) / MOST_SANITIZED_CASES)]
    items[:] = kept
