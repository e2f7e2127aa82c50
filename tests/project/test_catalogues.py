"""Every message that the code asks for is in every catalogue, and no other."""

import json
import re

import pytest
from program import ROOT

CATALOGUES = {path.stem: json.loads(path.read_text(encoding="utf-8"))
              for path in (ROOT / "src" / "message").glob("*.json")}
ENGLISH = CATALOGUES["en"]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").glob("*/*.?pp"))
MISCONCEPTIONS = "".join(path.read_text(encoding="utf-8")
                         for path in (ROOT / "src" / "kinds").glob("*.cpp"))
GROUPS = "|".join({key.split(".")[0] for key in ENGLISH})
ASKED = set(re.findall(rf'"((?:{GROUPS})\.(?!(?:json|html|css|js)")[a-z0-9_]*)"', SOURCE))


def test_the_code_asks_for_no_missing_message():
    assert {key for key in ASKED if not key.endswith(".")} - set(ENGLISH) == set()


def test_no_message_is_unused():
    """A key may be put together from its group and a name that stands elsewhere."""
    course = (ROOT / "lessons" / "course.txt").read_text(encoding="utf-8")
    names = {name.replace("-", "_") for name in re.findall(r'"([a-z0-9_-]+)"', SOURCE)}
    names |= set(re.findall(r"^\w+", course, re.M))
    built = {group + name for group in ASKED if group.endswith(".") for name in names}
    assert sorted(set(ENGLISH) - ASKED - built) == []


def test_every_cause_and_stop_that_the_code_names_has_its_message():
    causes = re.findall(r'(?:add\w*|by_target|in_layers|only|_times)\("([a-z-]+)"', MISCONCEPTIONS)
    schema = (ROOT / "docs" / "trace.schema.json").read_text(encoding="utf-8")
    stops = json.loads(re.search(r'\["fixed", [^]]*\]', schema)[0])
    wanted = {"cause." + c.replace("-", "_") for c in causes} | {"stop." + s for s in stops}
    assert len(causes) > 10 and wanted - set(ENGLISH) == set()


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_language_has_every_message_with_the_same_gaps(code):
    def gaps(catalogue):
        return {key: set(re.findall(r"\{(\d)\}", text)) for key, text in catalogue.items()}

    assert gaps(CATALOGUES[code]) == gaps(ENGLISH)
