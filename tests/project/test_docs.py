"""The manual's commands are run, and must print what it shows.

A `console` block has commands after "$ ", each followed by its output, in which a line "…" stands
for any lines. A block tagged file=NAME is saved under that name first.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM, ROOT, save

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_COMMANDS = [page for page in PAGES if "```console" in page.read_text(encoding="utf-8")]


def status_of(command, shown):
    """2 goes with a refusal, and 1 with traces that differ."""
    if re.search("^perceptrace: ", shown, re.M):
        return 2
    compares = command.startswith(("perceptrace diff", "perceptrace check"))
    return 1 if compares and re.search('✗|differ|"same":false', shown) else 0


def pattern_of(shown):
    lines = [r"(?:.*\n)*?" if line.strip() == "…" else re.escape(line) + r"\n"
             for line in shown.splitlines()]
    return "".join(lines)


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page):
    environment = {**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    text = page.read_text(encoding="utf-8")
    for tag, block in re.findall(r"^```([^\n]*)\n(.*?)^```$", text, re.M | re.S):
        if "file=" in tag:
            save(block, tag.split("file=")[1].strip())
        for example in re.split(r"^\$ ", block, flags=re.M)[1:] if tag == "console" else []:
            command, shown = re.fullmatch(r"((?:[^\n]*\\\n)*[^\n]*)\n(.*)", example, re.S).groups()
            done = subprocess.run(["bash", "-c", command], env=environment, encoding="utf-8",
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            assert re.fullmatch(pattern_of(shown), done.stdout), f"$ {command}\n{done.stdout}"
            assert done.returncode == status_of(command, shown), f"$ {command}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_only_its_own_files_know_a_kind():
    """Nothing outside kinds/ can include one, so this leaves only tests by name."""
    schema = json.loads((ROOT / "docs" / "lesson.schema.json").read_text(encoding="utf-8"))
    kinds = "|".join(schema["$defs"]["model"]["properties"]["kind"]["enum"])
    for path in (ROOT / "src").glob("*/*.?pp"):
        code = path.read_text(encoding="utf-8")
        assert not re.search(rf'kind\S* [=!]= "({kinds})"|dynamic_cast<[^>]*Kind', code), path


def test_a_folder_includes_only_those_above_it():
    order = """number message json table format model working lesson proof trace tell figure output
    exercise submission marking classroom kinds cli web""".split()
    for path in (ROOT / "src").glob("*/*.?pp"):
        included = set(re.findall(r'#include "(\w+)/', path.read_text(encoding="utf-8")))
        allowed = set(order[:order.index(path.parent.name) + 1])
        assert included <= allowed - ({"cli"} if path.parent.name == "web" else set()), path
