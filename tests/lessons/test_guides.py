"""The keys with which an author leads a reader through a run."""

import json
import shutil
from pathlib import Path

import pytest
from program import AND, ROOT, XOR, attempt, lesson, output, prose, refusal, save, trace

MOMENTS = [
    {"epoch": 1, "row": 4, "say": "Up they go."},
    {"epoch": 2, "row": 1},
    {"epoch": 4, "say": "Worse again."},
]
GUIDE = {
    "watch": "Watch row 4.",
    "moments": MOMENTS,
    "leave_out": ["steps", "rows"],
    "figures": [{"draw": "update", "epoch": 2, "row": 2, "caption": "It swings."}],
    "notice": "It got there.",
    "try": {"ask": "Why?", "answer": "Because."},
}


def guided(**keys):
    return save(lesson(AND, **GUIDE | keys))


def headings(text):
    return [line.split("  ")[0] for line in text.splitlines() if line.startswith("Epoch")]


def test_only_the_moments_are_told_and_each_saying_follows_its_lines():
    text = output("run", guided())
    assert headings(text) == ["Epoch 1, row 4", "Epoch 2, row 1", "Epoch 4"]
    order = [
        "Watch row 4.",
        "Epoch 1, row 4",
        "bias  −0.1 + 0.1×1",
        "» Up they go.",
        "Epoch 2, row 1",
        "Epoch 4",
        "» Worse again.",
        "How it ended",
    ]
    assert sorted(order, key=text.index) == order and "The rows" not in text


def test_a_guide_changes_nothing_in_the_json_trace():
    assert trace(guided()).events == trace(lesson(AND)).events


def test_asking_for_detail_brings_back_every_part_and_keeps_the_sayings():
    text = output("run", guided(), "--detail", "steps")
    assert len(headings(text)) == 24 and "The rows" in text and text.count("»") == 2


def test_another_run_loses_every_claim_but_still_has_its_figures():
    text = output("run", guided(), "--set", "rate=0.5", "--format", "markdown")
    assert [
        claim for claim in ("Watch row", "Up they", "It swings", "It got") if claim in text
    ] == []
    assert "The rows" in text and "After the update" in text


def test_a_copy_has_no_claims_no_answers_and_no_place_in_the_course():
    output("new", "mine", "--from", "rain")
    copy = json.loads(Path("mine.json").read_text("utf-8"))
    assert not {"watch", "moments", "leave_out", "notice", "course"} & set(copy)
    assert [set(task) for task in copy["try"]] == [{"ask", "set"}] * 2


def test_a_moment_can_keep_to_some_models():
    moments = [{"epoch": 1, "row": 1, "models": "other"}]
    text = output(
        "run", save(lesson(AND, {}, {"name": "other"}, moments=moments, leave_out="steps"))
    )
    assert "other    forward" in text and "learner  forward" not in text


@pytest.mark.parametrize("form", ["markdown", "latex", "html"])
def test_sayings_and_captions_reach_every_format(form):
    text = output("run", guided(), "--format", form)
    assert all(
        words in text for words in ("Watch row 4.", "Up they go.", "Worse again.", "It swings.")
    )


def test_the_stepper_says_them_too():
    assert "» Up they go." in output("step", guided(), input="nnnq")


@pytest.mark.parametrize(
    "part, words",
    [
        ("rows", "The rows\n---"),
        ("models", "The models"),
        ("rules", "error = target − y"),
        ("schedule", "An epoch is"),
        ("start", "starts from:"),
        ("steps", "Epoch 1, row 1"),
        ("answers", "(target)  learner"),
        ("results", "accuracy"),
        ("boundary", "boundary  "),
        ("weights", "ended on:"),
        ("hidden", "make of each row"),
        ("confusion", "confusion matrix"),
        ("proof", "contradict"),
        ("compared", "other settings"),
    ],
)
def test_each_part_can_be_left_out(part, words):
    source = lesson(
        XOR,
        {},
        {"name": "net", "kind": "network", "hidden": [2]},
        epochs=3,
        test={"rows": [[2, 2, 0]]},
        compare=[{"name": "again", "set": {"seed": 1}}],
    )
    assert words in output("run", save(source))
    assert words not in output("run", save(source | {"leave_out": [part]}))


@pytest.mark.parametrize(
    "keys, words",
    [
        ({"moments": [{"epoch": 1, "row": 5}]}, "from 1 to 4"),
        ({"moments": [{"epoch": 2}, {"epoch": 2}]}, "another moment"),
        ({"moments": [{"models": ["lerner"]}]}, 'Did you mean "learner"'),
        ({"leave_out": ["step"]}, 'Did you mean "steps"'),
        ({"figures": ["weight_space"]}, 'Did you mean "weight-space"'),
        ({"figures": [{"draw": "boundary", "row": 1}]}, "show a single step"),
        ({"try": {"question": "Why?"}}, "ask, set, answer"),
        ({"course": "rian"}, 'Did you mean "rain"'),
    ],
)
def test_a_faulty_guide_is_refused(keys, words):
    assert words in refusal("run", guided(**keys))


@pytest.mark.parametrize(
    "form, wanted",
    [
        ("text", "\n    if a < b:\n        go()\n"),
        ("markdown", "\n    if a < b:\n        go()\n"),
        ("html", "<pre>if a &lt; b:\n    go()</pre>"),
        ("latex", r"\mbox{\ \ \ \ go()}"),
    ],
)
def test_fenced_lines_keep_their_indents(form, wanted):
    source = guided(intro="Try:\n```\nif a < b:\n    go()\n```\nDone.")
    assert wanted in output("run", source, "--format", form)


def test_an_author_hears_of_what_cannot_be_shown_or_run():
    source = guided(
        moments=[{"epoch": 9, "row": 1}],
        figures=["slopes"],
        **{"try": {"ask": "Why?", "set": {"rat": 2}}}
    )
    done = attempt("run", source)
    assert "never reached" in done.stdout and "Epoch 9, row 1" in " ".join(done.stdout.split())
    assert "exercise 1" in done.stderr and 'Did you mean "rate"' in done.stderr
    assert "never reached" not in output("run", source, "--detail", "summary")
    assert "It needs a graph." in output("run", source, "--format", "markdown")


def test_two_steps_of_one_picture_become_one_when_the_run_changes():
    assert output("run", "update-arrow", "--set", "rate=2", "--format", "markdown").count("![") == 1


def test_models_that_differ_read_differently_without_their_rules():
    text = prose("run", save(lesson(AND, {}, {"name": "b", "at_zero": "rest"}, leave_out="rules")))
    assert "if z ≥ 0" in text and "if z > 0" in text and "error = target" not in text


def test_right_weights_are_not_said_to_need_more_epochs():
    text = prose("run", "rain", "--set", "epochs=6")
    assert "(100%)" in text and "already get every row right" in text and "needs more" not in text
    assert "just needs more epochs" in prose("run", "rain", "--set", "epochs=5")


def test_check_tells_new_wording_from_new_numbers():
    save(lesson(AND, intro="Old words."), "lessons/a.json")
    output("check", "--update")
    save(lesson(AND, intro="New words."), "lessons/a.json")
    assert "The numbers agree, and only the wording changed." in output("check", status=1)
    save(lesson(AND, {"rate": 1}), "lessons/a.json")
    assert "numbers agree" not in output("check", status=1)


def test_a_copied_golden_with_parts_left_out_is_still_known_as_ours():
    for folder, name in ("lessons", "slopes.json"), ("traces", "slopes.txt"):
        Path(folder).mkdir()
        shutil.copyfile(ROOT / folder / name, Path(folder) / name)
    output("check", "--update")


@pytest.mark.parametrize(
    "source, ask",
    [
        ("and", "table"),
        ("and", "updates"),
        ("xor", "design"),
        ("umbrella", "table"),
        ("backprop", "table"),
    ],
)
def test_a_chinese_sheet_has_chinese_headings_and_they_can_be_handed_in(source, ask):
    output(
        "worksheet",
        source,
        "--ask",
        ask,
        "--students",
        1,
        "--lang",
        "zh",
        "--format",
        "markdown",
        "-o",
        "set",
    )
    head = Path("set/sheets/s001.md").read_text("utf-8").split("\n\n")[-1].splitlines()[0]
    headings = [cell.strip() for cell in head.strip("|").split("|")]
    assert not {"epoch", "row", "rows", "target", "error", "update", "step", "value"} & set(
        headings
    )
    _, *lines = Path("set/keys/s001.csv").read_text("utf-8").splitlines()
    save("\n".join([",".join(headings), *lines]), "s001.csv")
    assert ": 100 of 100" in output("grade", "set", "s001.csv")
