import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Every test runs in an empty folder, far from the source tree."""
    monkeypatch.chdir(tmp_path)
