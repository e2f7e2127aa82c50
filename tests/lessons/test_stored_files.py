"""Files that users have kept must still open. Never regenerate these: add a folder instead."""

import shutil
from pathlib import Path

from program import ROOT, exact, output
from student import grade, is_full

STORED = ROOT / "tests" / "fixtures" / "format-1"


def test_the_lesson_reruns_to_its_trace():
    output("run", STORED / "lesson.json", "-o", "now.json")
    output("diff", STORED / "trace.json", "now.json")


def test_predict_reads_the_trace():
    answer = output("predict", STORED / "trace.json", STORED / "fruit.csv", "--format", "json")
    models = {model["model"]: model["predictions"] for model in exact(answer)["models"]}
    assert list(models) == ["fixed", "learner", "wired", "net"]
    assert models["fixed"] == ["lime", "melon", "lime", "melon"]


def test_the_keys_get_full_marks():
    marks = grade(STORED / "week", STORED / "week" / "keys")
    assert [(entry["id"], is_full(entry)) for entry in marks] == [("s001", True), ("s002", True)]


def test_a_late_student_can_be_added():
    shutil.copytree(STORED / "week", "week")
    output("worksheet", STORED / "homework.json", "--students", 3, "--seed", 7,
           "--format", "markdown", "-o", "week")
    for path in (STORED / "week").glob("*/*"):
        assert Path(path.relative_to(STORED)).read_bytes() == path.read_bytes()
    assert list(map(is_full, grade("week", "week/keys"))) == [True] * 3


def test_a_set_that_paid_no_heed_to_a_setting_is_added_to_likewise():
    shutil.copytree(STORED / "week", "week")
    output("worksheet", STORED / "homework.json", "--students", 3, "--seed", 7, "--set", "rate=1",
           "--format", "markdown", "-o", "week")
    assert exact(Path("week/lessons/s003.json").read_text("utf-8"))["models"][0]["rate"] < 1
