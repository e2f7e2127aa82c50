"""Every message that the code asks for is in every catalogue, and no other."""

import json
import re

import pytest
from program import ROOT

CATALOGUES = {path.stem: json.loads(path.read_text(encoding="utf-8"))
              for path in (ROOT / "src" / "message").glob("*.json")}
ENGLISH = CATALOGUES["en"]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").glob("*/*.?pp"))
GROUPS = "|".join({key.split(".")[0] for key in ENGLISH})
ASKED = set(re.findall(rf'"((?:{GROUPS})\.(?!(?:json|html|css|js)")[a-z0-9_]*)"', SOURCE))


def test_the_code_asks_for_no_missing_message():
    assert {key for key in ASKED if not key.endswith(".")} - set(ENGLISH) == set()


def test_no_message_is_unused():
    assert [k for k in ENGLISH if k not in ASKED and k.split(".")[0] + "." not in ASKED] == []


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_language_has_every_message_with_the_same_gaps(code):
    def gaps(catalogue):
        return {key: set(re.findall(r"\{(\d)\}", text)) for key, text in catalogue.items()}

    assert gaps(CATALOGUES[code]) == gaps(ENGLISH)
