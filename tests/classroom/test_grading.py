"""Causes, rounding and reports, against a simulated student on seeded random exercises."""

import csv
import io
import random
from fractions import Fraction as F
from pathlib import Path

import pytest
from program import AND, attempt, exact, lesson, output, prose, refusal, save
from student import (CAUSES, GATE, MODEL, SEEDS, Exercise, as_csv, as_trace, changed, drawn, grade,
                     is_full, slipped, without, written)


def planted(exercise):
    tables = {cause: exercise.work(cause) for cause in CAUSES if exercise.can_show(cause)}
    return {cause: table for cause, table in tables.items() if exercise.differences(table)}


def test_the_exercises_cover_every_cause_and_every_kind_of_rule():
    exercises = list(map(drawn, SEEDS))
    assert {cause for exercise in exercises for cause in planted(exercise)} == set(CAUSES)
    assert {exercise.inputs for exercise in exercises} == {1, 2, 3, 4}
    for choice in ("threshold", "learns_bias", "batch"):
        assert {getattr(exercise, choice) for exercise in exercises} == {False, True}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_planted_cause_is_named_at_its_first_wrong_cell(seed):
    exercise = drawn(seed)
    tables = planted(exercise)
    for cause, marks in exercise.grade(tables).items():
        if tables[cause] == exercise.work("never-updates"):
            assert "never-updates" in marks["causes"], cause
            continue
        assert cause in marks["causes"] and "slip" not in marks["causes"], cause
        assert marks["first_error"] == exercise.differences(tables[cause])[0], cause
        assert marks["score"] < marks["max_score"] == 100, cause
        twins = {other for other in tables if tables[other] == tables[cause]}
        assert twins <= set(marks["causes"]), cause


@pytest.mark.parametrize("seed", SEEDS)
def test_honest_rounding_is_right_whether_carried_on_or_not(seed):
    exercise = drawn(seed, places=4)
    key, tables = exercise.work(), {}
    for places in (2, 3):
        tables["written", places] = as_csv(key, cell=lambda v: written(round(v, places)))
        tables["only z", places] = [line | {"z": round(line["z"], places)} for line in key]
        tables["carried", places] = exercise.work(pen=lambda _, __, v: round(v, places))
    marked = exercise.grade(tables)
    assert {form: marks for form, marks in marked.items() if not is_full(marks)} == {}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cause_is_named_through_rounding_that_is_carried_on(seed):
    exercise = drawn(seed, places=4)
    table = exercise.work("error-sign", pen=lambda _, __, value: round(value, 2))
    marks = exercise.grade({"": table})[""]
    assert ("error-sign" in marks["causes"]) == any(line["error"] for line in table)


@pytest.mark.parametrize("rate", ["0.004", "0.001", "0.00001", "1e-14"])
@pytest.mark.parametrize("size", [1, 1000])
def test_rounding_never_hides_an_update(rate, size):
    rows = [[a * size, b * size, target] for a, b, target in AND]
    exercise = Exercise(lesson(rows, MODEL | {"rate": F(rate)}, epochs=3, early_stop=False))
    key, start = exercise.work(), dict(zip(exercise.weights, exercise.start))
    marked = exercise.grade({"right": key, "still": changed(key, **start),
                             "bias still": changed(key, b=start["b"])})
    assert [is_full(marks) for marks in marked.values()] == [True, False, False]


def test_rounding_too_far_is_wrong_unless_places_allows_it():
    exercise = drawn(0, places=4)
    table = {"": as_csv(exercise.work(), cell=lambda v: written(round(v, 1)))}
    assert not is_full(exercise.grade(table)[""])
    assert is_full(exercise.grade(table, "--places", "1")[""])


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_garbage_gets_no_cause(seed):
    exercise, rng = drawn(seed), random.Random(seed)
    key = exercise.work()
    tables = {
        i: [line | {n: F(rng.randint(-20, 20), 10) for n in exercise.worked} for line in key]
        for i in range(5)
    }
    for marks in exercise.grade(tables).values():
        assert marks["causes"] == [] and marks["score"] < 15


@pytest.mark.parametrize("seed", SEEDS)
def test_a_misconception_that_changes_a_marked_cell_never_gets_full_marks(seed):
    exercise = drawn(seed)
    tables = planted(exercise)
    for cause, marks in exercise.grade(tables, "--columns", "y").items():
        differs = any(at["column"] == "y" for at in exercise.differences(tables[cause]))
        assert (marks["score"] < marks["max_score"]) == differs, cause


def test_a_misconception_in_an_unmarked_column_still_costs_and_is_named():
    marks = GATE.grade({"": GATE.work("error-sign")}, "--columns", "weights,b")[""]
    assert marks["score"] < marks["max_score"] and marks["causes"] == ["error-sign"]
    assert marks["first_error"]["column"] == "b"


def test_the_rate_left_out_of_the_bias_alone_is_named():
    table = GATE.work()
    table = table[:1] + changed(table[1:], **dict.fromkeys(GATE.worked, ""))
    table[0]["b"] = GATE.start[-1] - 1
    assert GATE.grade({"": table})[""]["causes"] == ["rate-left-out"]


def test_a_column_that_is_not_found_is_named():
    table = save(as_csv(GATE.work(), names={"z": "tally"}), "table.csv")
    assert "The question also asks for z." in prose("grade", save(GATE.lesson), table)


@pytest.mark.parametrize(
    "columns, skills, is_free",
    [("y,error", ["decide"], True), ("weights,bias", ["update"], False),
     ("net", ["forward"], True), ("z,W1", ["forward", "update"], False)],
)
def test_columns_chooses_what_is_marked(columns, skills, is_free):
    marks = GATE.grade({"": slipped(GATE, 3, "w1", F("0.7"))}, "--columns", columns)[""]
    assert (list(marks["skills"]), is_full(marks)) == (skills, is_free)


def test_a_cause_is_named_from_the_weights_alone_and_in_a_trace():
    table = GATE.work("rate-left-out")
    forms = {"weights": without(table, "z", "y", "error"), "trace": as_trace(GATE, table)}
    for marks in GATE.grade(forms, "--columns", "weights,b").values():
        assert marks["causes"] == ["rate-left-out"]


@pytest.fixture
def handed_in():
    save(as_csv(GATE.work()), "in/a.csv")
    save(b"PK\x03\x04\xff\x00", "in/b.xlsx")
    save(as_csv(GATE.work("bias-sign")), "in/c.csv")
    save(as_csv(slipped(GATE, 2, "z", F("0.7"))), "in/d.csv")
    return save(GATE.lesson), "in"


def test_text_shows_the_right_arithmetic_and_sums_up_the_class(handed_in):
    text = prose("grade", *handed_in)
    for part in (
        "in/a.csv: 100 of 100",
        "in/b.xlsx: could not be read",
        "You moved the bias the wrong way",
        "column z of step 2 (epoch 1, row 2): you have 0.7, and it should be 0.",
        "z = 0.3×0 + (−0.1)×1 + 0.1 = 0",
        "3 marked",
        "1 could not be read",
    ):
        assert part in text
    assert "bias-sign 1 " in text.partition("The class")[2]


def test_json_csv_and_gradescope_agree(handed_in):
    marks = grade(*handed_in)
    scores = [entry["score"] for entry in marks]
    assert ["error" in entry for entry in marks] == [False, True, False, False]
    book = list(csv.DictReader(io.StringIO(output("grade", *handed_in, "--format", "csv"))))
    assert [line["score"] for line in book] == ["100", "", "66.7", "97.2"]
    assert [line["causes"] for line in book] == ["", "", "bias-sign", "slip"]
    output("grade", *handed_in, "--format", "gradescope", "-o", "results.json")
    results = exact(Path("results.json").read_text("utf-8"))
    assert (results["score"], results["output_format"]) == (max(scores), "text")
    assert [test["score"] for test in results["tests"]] == scores
    assert [test["status"] for test in results["tests"]] == ["passed"] + ["failed"] * 3
    assert {test["output_format"] for test in results["tests"]} == {"text"}


@pytest.mark.parametrize("bad", ["", "I was ill", '{"format":1,"events":[{', b"\xff\xfez\x00"])
def test_an_unreadable_file_does_not_stop_the_rest(bad):
    marked = GATE.grade({"bad": bad, "good": GATE.work()})
    assert marked["bad"]["error"] and marked["bad"]["causes"] == [] and is_full(marked["good"])
    assert attempt("grade", "lesson.json", "0.csv").returncode == 2


def test_refusals(handed_in):
    assert "error" in refusal("grade", *handed_in, "--columns", "eror")
    assert "learns" in refusal("grade", "veto", "in")
    refusal("grade", *handed_in, "-o", "in/a.csv")
    assert Path("in/a.csv").read_text() == as_csv(GATE.work())
