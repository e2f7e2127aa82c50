"""What run, list and new show."""

import os
import pty
import re
import select
import subprocess
import unicodedata
from fractions import Fraction as F
from pathlib import Path

import pytest
from program import AND, NAMES, PROGRAM, ROOT, Trace, lesson, output, prose, save, trace

LANGUAGES = sorted(path.stem for path in (ROOT / "src" / "message").glob("*.json"))


def width(line):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in line)


def test_list_has_every_lesson_once_in_course_order():
    names = [line.split()[0] for line in output("list").splitlines()]
    assert names[0] == "umbrella" and sorted(names) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_teaches_fits_the_page_and_reruns_from_its_trace(name):
    run = trace(name)
    assert all(run.document["lesson"][key] for key in ("intro", "notice", "try"))
    assert trace(run.document["lesson"]).events == run.events
    for language in LANGUAGES:
        assert max(map(width, output(name, "--lang", language).splitlines())) <= 100


@pytest.mark.parametrize("name", ["umbrella", "rain", "spam", "and", "or", "not", "xor"])
def test_an_opening_lesson_is_short(name):
    assert len(output("run", name).splitlines()) <= 300


@pytest.mark.parametrize("settings", [
    [], ["labels=-1,1"], ["labels=-1,1", "update=target"], ["threshold=0.2"], ["batch=true"],
    ["batch=true", "threshold=-0.3"], ["learn_bias=false"], ['decay={"factor":0.5}'],
])
def test_every_formula_in_the_text_comes_out_as_printed(settings):
    text = output("run", "rain", *(word for s in settings for word in ("--set", s)),
                  "--show-epochs", "1-7")
    found = re.findall(r"(?:  |= )([-(\d][-+×()²\d. ]*?) += (-?[\d.]*\d)", text.replace("−", "-"))
    assert len(found) > 15
    for formula, value in found:
        python = re.sub(r"[\d.]+", r'F("\g<0>")', formula).replace("×", "*").replace("²", "**2")
        assert eval(python) == F(value), formula


def test_the_first_update_shows_why_the_rule_works():
    assert "z = 0.1×0 + 0.09×1 + 0.09 = 0.18, where it was 0.2" in prose("run", "rain")


def test_detail_and_model_only_choose_among_the_same_events():
    events = trace("rain").events

    def shown(*options):
        run = trace("rain", *options)
        assert trace(run.document["lesson"]).events == run.events
        return run.events

    assert shown("--detail", "mistakes") == [e for e in events if e.get("error") != 0]
    assert shown("--detail", "epochs") == [e for e in events if e["event"] != "step"]
    assert shown("--detail", "summary") == events[-2:]
    assert shown("--model", "fixed") == [e for e in events if e["model"] == "fixed"]


def test_chosen_epochs_have_steps_and_the_rest_are_summed_up():
    run = trace("rain", "--show-epochs", "2,last", "--show-every", "5")
    assert {step["epoch"] for step in run.steps()} == {2, 7}
    assert [epoch["epoch"] for epoch in run.epochs()] == [1, 2, 5, 7]
    assert sum(e.get("mistakes_since", e["mistakes"]) for e in run.epochs()) == 15


def test_a_setting_drops_what_the_author_noticed_of_another_run():
    assert "What to notice" in output("run", "and", "--detail", "summary")
    text = output("run", "and", "--set", "rate=0.5")
    assert "What to notice" not in text and "rate=0.5" in text


def test_a_comparison_is_the_run_with_those_settings():
    compare = [{"name": "other", "set": {"rate": 1, "order": "shuffle"}}]
    (event,) = trace(lesson(AND, compare=compare)).comparisons()
    result = trace(lesson(AND, {"rate": 1}, order="shuffle")).result()
    assert event == {**result, "event": "comparison", "name": "other"}


def test_long_numbers_stay_exact_and_still_fit_the_page():
    source = lesson([[98765432109876, 1], [F(1, 10**300), 0]], {"weights": [F("123456.789012")]})
    assert trace(source).steps()[0]["z"] == F("123456.789012") * 98765432109876
    assert max(map(width, output("run", save(source)).splitlines())) <= 100


def test_several_outputs_come_from_one_run():
    assert output("run", "or", "-o", "a.txt", "-o", "a.json") == ""
    assert Path("a.txt").read_text(encoding="utf-8") == output("run", "or")
    assert Trace(Path("a.json").read_text(encoding="utf-8")).events == trace("or").events


def test_new_writes_a_lesson_that_runs():
    output("new", "mine")
    assert trace("mine.json").result()["stop"] == "converged"
    output("new", "copy", "--from", "spam")
    assert trace("copy.json").events == trace("spam").events


def on_terminal(environment):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen([PROGRAM, "not", "--detail", "summary"], stdout=theirs, env=environment):
        shown = os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    return shown


def test_colour_is_for_terminals_that_want_it():
    assert b"\x1b[" in on_terminal({})
    assert b"\x1b[" not in on_terminal({"NO_COLOR": "1"})
    assert "\x1b" not in output("run", "rain")


def test_a_long_run_shows_a_bar_on_a_terminal_only():
    command = [PROGRAM, "xor", "--set", "order=reshuffle", "--set", "epochs=100000000",
               "--detail", "summary", "-o", "out.txt"]
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stderr=theirs) as seen:
        with subprocess.Popen(command, stderr=subprocess.PIPE) as unseen:
            assert select.select([ours], [], [], 60)[0]
            assert "░" in os.read(ours, 1000).decode(errors="replace")
            seen.terminate()
            unseen.terminate()
            assert unseen.stderr.read() == b""
    os.close(ours)
    os.close(theirs)
