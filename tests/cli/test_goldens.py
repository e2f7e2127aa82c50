"""check and diff."""

import json
import os
from fractions import Fraction as F
from pathlib import Path

import pytest
from program import AND, exact, lesson, output, refusal, save


@pytest.fixture
def rain():
    output("run", "rain", "-o", "rain.json")
    return exact(Path("rain.json").read_text(encoding="utf-8"))


def difference(document, *options):
    report = output("diff", "rain.json", save(document), "--format", "json", *options, status=1)
    return exact(report)


def test_layout_key_order_spelling_and_added_fields_make_no_difference(rain):
    for event in rain["events"]:
        event["added"] = 1
    text = json.dumps(rain, default=float, indent=3, sort_keys=True).replace("0.1,", "10e-2,")
    assert exact(output("diff", "rain.json", save(text), "--format", "json")) == {"same": True}
    output("diff", "lesson.json", "rain.json", status=1)


def test_the_first_difference_is_told_in_the_lessons_terms(rain):
    rain["events"][3]["z"] += F(1, 10**30)
    rain["events"][5]["y"] = 0
    first = difference(rain)["first"]
    assert [first[key] for key in ("model", "epoch", "row", "field")] == ["learner", 1, 2, "z"]
    assert first["actual"] - first["expected"] == F(1, 10**30)
    assert difference(rain, "--tolerance", "1e-9")["first"]["row"] == 3
    text = output("diff", "rain.json", "lesson.json", status=1)
    assert "model learner, epoch 1, row 2, in z" in text and "1 later event differs" in text


def test_a_difference_in_an_update_names_the_weight(rain):
    rain["events"][3]["updates"][1]["new"] = 7
    assert "updates › w2 › new" in output("diff", "rain.json", save(rain), status=1)


def test_missing_and_surplus_events_are_differences(rain):
    assert difference({**rain, "events": rain["events"][:-1]})["first"]["actual"] is None
    assert difference({**rain, "events": rain["events"] * 2})["first"]["expected"] is None


@pytest.mark.parametrize("keep", [20, 3000, -3, -2])
def test_a_cut_off_trace_is_refused_even_against_itself(rain, keep):
    save(Path("rain.json").read_bytes()[:keep], "cut.json")
    for other in ("rain.json", "cut.json"):
        assert "cut.json, line" in refusal("diff", other, "cut.json")


def test_a_newer_trace_and_a_lesson_are_refused(rain):
    assert "newer" in refusal("diff", "rain.json", save({**rain, "format": 2}))
    assert "not a JSON trace" in refusal("diff", "rain.json", save(rain["lesson"]))


@pytest.fixture
def folders():
    save(lesson(AND), "lessons/mine.json")
    output("check", "--update")
    output("check")


def test_check_shows_a_change_and_only_update_accepts_it(folders):
    save(lesson(AND, {"rate": 0.5}), "lessons/mine.json")
    for _ in range(2):
        assert "model learner, epoch 1, row 1, in updates" in output("check", "mine", status=1)
    output("check", "--update")
    output("check")


def test_changed_wording_fails_and_crlf_passes(folders):
    golden = Path("traces/mine.txt")
    golden.write_bytes(golden.read_bytes().replace(b"\n", b"\r\n"))
    output("check")
    golden.write_bytes(golden.read_bytes().replace(b"it fired", b"it burnt"))
    assert "Epoch 1, row 1" in output("check", status=1)


def test_the_language_of_the_report_and_a_schema_beside_the_lessons_change_nothing(folders):
    save("{}", "lessons/lesson.schema.json")
    output("check", "--lang", "zh")
    output("check", "--lang", "zh", "--update")
    output("check")


def test_a_missing_or_orphaned_golden_fails(folders):
    save("", "traces/gone.txt")
    assert "gone.txt: This golden file is an orphan" in output("check", status=1)
    os.remove("traces/gone.txt")
    os.remove("traces/mine.json")
    assert "mine.json: This golden file is missing" in output("check", status=1)


def test_a_folder_with_no_lessons_does_not_pass():
    assert "no .json lessons" in refusal("check")
