"""Marking, against the tables of a simulated student on seeded random exercises."""

import csv
import io
import itertools
import random
from fractions import Fraction as F
from pathlib import Path

import pytest
from program import AND, attempt, dumps, exact, lesson, output, prose, refusal, save
from student import CAUSES, Exercise, as_csv, grade, is_full, written

SEEDS = range(36)
RULES = list(itertools.product(["fire", "rest", "mistake"], [0, -1], ["error", "target"]))


def drawn(seed, places=1):
    """Each of the twelve rules in turn. With one place, the first step is a tie."""
    rng = random.Random(seed)
    at_zero, rest, update = RULES[seed % len(RULES)]
    inputs = rng.randint(1, 4)
    targets = rng.sample([rest, rest, 1, 1], 4)
    rows = [[*(rng.randint(-2, 3) for _ in range(inputs)), target] for target in targets]
    unit = F(1, 10**places)
    most = 10**places - 1
    weights = [rng.randint(-most, most) * unit for _ in range(inputs)]
    bias = -sum(w * x for w, x in zip(weights, rows[0])) if places == 1 else rng.randint(1, most)
    bias *= 1 if places == 1 else unit
    model = {"weights": weights, "rate": rng.randint(1 + most // 10, most // 2) * unit}
    model |= {"threshold": -bias} if rng.random() < 0.3 else {"bias": bias}
    model |= {"at_zero": at_zero, "update": update}
    model |= {"learn_bias": rng.random() > 0.2, "batch": rng.random() < 0.2}
    return Exercise(lesson(rows, model, labels=[rest, 1], epochs=3, early_stop=False))


MODEL = {"weights": [F("0.3"), F("-0.1")], "bias": F("0.2"), "rate": F("0.1")}
GATE = Exercise(lesson(AND, MODEL, inputs=["sun", "wind"], epochs=3, early_stop=False))


def changed(table, **values):
    return [{**line, **values} for line in table]


def without(table, *columns):
    return [{name: line[name] for name in line if name not in columns} for line in table]


def planted(exercise):
    tables = {cause: exercise.work(cause) for cause in CAUSES if exercise.can_show(cause)}
    return {cause: table for cause, table in tables.items() if exercise.differences(table)}


def slipped(exercise, step, column, by):
    return exercise.work(pen=lambda *at: at[2] + by * (at[:2] == (step, column)))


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
        assert cause in marks["causes"] and "slip" not in marks["causes"], cause
        assert marks["first_error"] == exercise.differences(tables[cause])[0], cause
        assert marks["score"] < marks["max_score"] == exercise.points, cause
        twins = {other for other in tables if tables[other] == tables[cause]}
        assert twins <= set(marks["causes"]), cause


def as_trace(exercise, table):
    """What a student's own program might write."""
    events, line = [], exercise.start
    for cells in table:
        event = {"event": "step", "model": "mine", "weights": line[:-1], "bias": line[-1]}
        line = [cells[name] * (-1 if name == "theta" else 1) for name in exercise.weights]
        event |= {name: cells[name] for name in ("epoch", "row", "z", "y", "error")}
        names = [*exercise.weights[:-1], "b"]
        events.append(event | {"updates": [{"param": p, "new": v} for p, v in zip(names, line)]})
    return dumps({"format": 1, "events": events})


def right_forms(exercise):
    key, file = exercise.work(), save(exercise.lesson)
    clean = as_csv(key)
    start = {name: "" for name in key[0]} | dict(zip(exercise.weights, exercise.start))
    noisy = {"z", *exercise.weights}
    own = {f"x{i + 1}": f"in{i + 1}" for i in range(exercise.inputs)}
    from_zero = {f"{kind}{i + 1}": f"{kind}{i}" for i in range(exercise.inputs) for kind in "xw"}
    forms = {
        "clean": clean,
        "own csv": output("run", file, "--format", "csv"),
        "own trace": output("run", file, "--format", "json"),
        "student's trace": as_trace(exercise, key),
        "noise": [line | {n: float(line[n]) * (1 + 2**-52) for n in noisy} for line in key],
        "spreadsheet": "\ufeff" + as_csv(key, ";", lambda v: written(v).replace(".", ","), "\r\n"),
        "tabs and minus signs": as_csv(key, "\t", lambda v: written(v).replace("-", "−")),
        "fixed places": as_csv(key, cell=lambda v: f"{float(v):.2f}"),
        "savetxt": "# " + as_csv(key, " ", lambda v: f"{float(v):.18e}"),
        "title and empty rows": "Homework 3,,\n,,\n" + as_csv(key, end=",\n\n"),
        "no header": clean.partition("\n")[2],
        "capitals": clean.upper(),
        "usual names": as_csv(key, names={"z": "net", "y": "output", "b": "bias", "theta": "θ"}),
        "glossed names": as_csv(key, names={"z": "net (z)", "y": "output (y)", "error": "T-Y"}),
        "sum and activation": as_csv(key, names={"z": "net", "y": "activation"}),
        "a note after a line": clean.rstrip() + ",not sure of this\n",
        "one decimal comma": as_csv(key, ";").replace(".", ",", 1),
        "y is the target": as_csv(key, names={"target": "y", "y": "y_hat"}),
        "inputs' names": as_csv(key, names=own | {f"w{x[1]}": f"w_{n}" for x, n in own.items()}),
        "weights from w0": as_csv(key, names=from_zero),
        "counted from 0": [t | {"epoch": t["epoch"] - 1, "row": t["row"] - 1} for t in key],
        "merged epochs": [t | {"epoch": t["epoch"] if t["row"] == 1 else ""} for t in key],
        "starting line": [start, *key],
        "no x or target": without(key, *exercise.given[2:]),
        "answers alone": without(key, *exercise.given),
        "columns reversed": [dict(reversed(line.items())) for line in key],
        "lines reversed": key[::-1],
        "pandas index": [{"": i} | line for i, line in enumerate(key)],
    }
    bias, other = ("theta", "b") if exercise.threshold else ("b", "theta")
    forms["other wording"] = without([line | {other: -line[bias]} for line in key], bias)
    doubles = exercise.work("float-rounding")
    return forms if exercise.differences(doubles) else forms | {"doubles": doubles}


@pytest.mark.parametrize("seed", SEEDS)
def test_right_work_is_never_accused(seed):
    exercise = drawn(seed)
    marked = exercise.grade(right_forms(exercise))
    assert {form: marks for form, marks in marked.items() if not is_full(marks)} == {}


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


@pytest.mark.parametrize("seed", SEEDS)
def test_one_slip_costs_one_point(seed):
    exercise, rng = drawn(seed), random.Random(seed)
    places = [(rng.randint(1, 12), column) for column in ["z", *exercise.weights] * 2]
    tables = {at: slipped(exercise, *at, F(rng.choice([-73, 37]), 10)) for at in places}
    for (step, column), marks in exercise.grade(tables).items():
        assert (marks["score"], marks["causes"]) == (exercise.points - 1, ["slip"]), (step, column)
        assert marks["first_error"] == {"step": step, "column": column}


@pytest.mark.parametrize("seed", SEEDS)
def test_one_wrong_answer_or_miscopied_cell_costs_one_point(seed):
    exercise = drawn(seed)
    tables = {}
    for step in (2, 5, 11):
        tables[step, "y"] = exercise.work(
            pen=lambda s, c, v: 1 + exercise.rest - v if (s, c) == (step, "y") else v
        )
        tables[step, "error"] = slipped(exercise, step, "error", 1)
        tables[step, "miscopied"] = table = exercise.work()
        table[step - 1]["w1"] += F("3.7")
    lost = {at: exercise.points - marks["score"] for at, marks in exercise.grade(tables).items()}
    assert lost == dict.fromkeys(tables, 1)


def test_two_slips_cost_two_points_and_get_no_guess():
    table = GATE.work(pen=lambda s, c, v: v + F("0.7") * ((s, c) in [(2, "w1"), (7, "z")]))
    marks = GATE.grade({"": table})[""]
    assert (marks["score"], marks["causes"]) == (GATE.points - 2, [])


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_garbage_gets_no_cause(seed):
    exercise, rng = drawn(seed), random.Random(seed)
    key = exercise.work()
    tables = {
        i: [line | {n: F(rng.randint(-20, 20), 10) for n in exercise.worked} for line in key]
        for i in range(5)
    }
    for marks in exercise.grade(tables).values():
        assert marks["causes"] == [] and marks["score"] < exercise.points / 4


def test_full_width_digits_are_numbers():
    table = as_csv(GATE.work(), cell=lambda value: written(value).replace("2", "２"))
    assert is_full(GATE.grade({"": table})[""])


def test_blank_and_missing_cells_earn_nothing():
    key = GATE.work()
    tables = {
        "all blank": changed(key, **dict.fromkeys(GATE.worked, "")),
        "blank z": changed(key, z=""),
        "no z": without(key, "z"),
        "unfinished": key[:5],
        "a line skipped": key[:2] + key[3:],
        "a word": [key[0] | {"w2": "dunno"}, *key[1:]],
    }
    marked = GATE.grade(tables)
    assert [marks["score"] for marks in marked.values()] == [0, 60, 60, 30, 66, 71]
    assert all(marks["causes"] == [] for marks in marked.values())
    assert marked["unfinished"]["first_error"] == {"step": 6, "column": "z"}


@pytest.mark.parametrize("seed", SEEDS)
def test_filling_in_zeros_earns_no_more_than_the_cells_that_match_the_key(seed):
    exercise = drawn(seed)
    key = exercise.work()

    def zeroed(columns):
        return exercise.work(pen=lambda _, column, value: 0 if column in columns else value)

    tables = {
        "everything": changed(key, **dict.fromkeys(exercise.worked, 0)),
        "weights": zeroed(exercise.weights),
        "errors": zeroed(["error"]),
        "z and weights": zeroed(["z", *exercise.weights]),
        "errors and weights": zeroed(["error", *exercise.weights]),
        "y copied from the target": exercise.work(
            pen=lambda step, column, value: key[step - 1]["target"] if column == "y" else value
        ),
    }
    if tables["y copied from the target"] == exercise.work("tie-rule"):
        del tables["y copied from the target"]  # Every mistake here is on a tie.
    unearned = {
        way: marks["score"] - exercise.points + len(exercise.differences(tables[way]))
        for way, marks in exercise.grade(tables).items()
        # A table with two wrong cells or fewer cannot be told from one with two slips.
        if marks["score"] < exercise.points - 2
    }
    assert {way: points for way, points in unearned.items() if points > 0} == {}


FROM_ZERO = Exercise(
    lesson(AND, {"weights": [0, 0], "bias": 0, "rate": F("0.1")}, epochs=6, early_stop=False)
)


@pytest.mark.parametrize("exercise", [FROM_ZERO, *map(drawn, SEEDS)])
def test_zeroing_the_weights_from_any_step_on_does_not_pay(exercise):
    tables = {
        (start, len(columns)): exercise.work(
            pen=lambda step, column, value: 0 if step >= start and column in columns else value
        )
        for start in range(1, 12)
        for columns in (exercise.weights[:-1], exercise.weights, exercise.worked)
    }
    for way, marks in exercise.grade(tables).items():
        matching = exercise.points - len(exercise.differences(tables[way]))
        # Follow-through is owed only where one slip, or one misconception, gives the whole table.
        if marks["causes"] == ["slip"]:
            assert matching <= marks["score"] == exercise.points - 1, way
            continue
        assert all(exercise.work(cause) == tables[way] for cause in marks["causes"]), way
        assert marks["score"] <= matching, way


@pytest.mark.parametrize("rate", [1, F("0.1")])
def test_a_table_of_zeros_earns_little_where_zero_is_often_the_right_error(rate):
    rows = [[a, b, a | b] for a, b, _ in AND]
    model = {"weights": [0, 0], "bias": 0, "rate": rate, "at_zero": "rest"}
    exercise = Exercise(lesson(rows, model, epochs=3, early_stop=False))
    marks = exercise.grade({"": changed(exercise.work(), **dict.fromkeys(exercise.worked, 0))})[""]
    assert marks["score"] <= exercise.points / 6 and marks["causes"] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_misconception_that_changes_a_marked_cell_never_gets_full_marks(seed):
    exercise = drawn(seed)
    tables = planted(exercise)
    for cause, marks in exercise.grade(tables, "--columns", "y").items():
        differs = any(at["column"] == "y" for at in exercise.differences(tables[cause]))
        assert (marks["score"] < marks["max_score"]) == differs, cause


@pytest.mark.parametrize("exercise", [FROM_ZERO, *map(drawn, SEEDS[::3])])
def test_a_slip_on_top_of_a_misconception_costs_at_most_one_more_point(exercise):
    tables = planted(exercise)
    tables.pop("float-rounding", None)
    plain = exercise.grade(tables)
    for table in tables.values():
        table[-1]["w1"] += F("3.7")
    for cause, marks in exercise.grade(tables).items():
        if any(line[name] for line in tables[cause][:-1] for name in exercise.weights[:-1]):
            assert marks["score"] >= plain[cause]["score"] - 1, cause


@pytest.mark.parametrize("exercise", [GATE, FROM_ZERO])
def test_a_ready_made_answer_earns_no_follow_through(exercise):
    key = changed(exercise.work(), error=0)
    answer, start = {"w1": 1, "w2": 1, "b": -2}, dict(zip(exercise.weights, exercise.start))
    solved = [t | {"z": t["x1"] + t["x2"] - 2, "y": t["target"]} | answer for t in key]
    unmoved = [t | {"z": 2 * t["target"] - 1, "y": t["target"]} | start for t in key]
    tables = {"solved": solved, "unmoved": unmoved}
    for way, marks in exercise.grade(tables).items():
        assert marks["score"] <= exercise.points - len(exercise.differences(tables[way])), way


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
    assert "No column was found for: z." in prose("grade", save(GATE.lesson), table)


@pytest.mark.parametrize(
    "columns, score, most",
    [("y,error", 24, 24), ("weights,bias", 35, 36), ("net", 12, 12), ("W1", 11, 12)],
)
def test_columns_chooses_what_is_marked(columns, score, most):
    marks = GATE.grade({"": slipped(GATE, 3, "w1", F("0.7"))}, "--columns", columns)[""]
    assert (marks["score"], marks["max_score"]) == (score, most)
    assert is_full(marks) == (score == most)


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
        "in/a.csv: 72 of 72",
        "in/b.xlsx: could not be read",
        "You moved the bias the wrong way",
        "step 2 (epoch 1, row 2), column z: you have 0.7, and it should be 0.",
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
    assert [line["score"] for line in book] == ["72", "", str(scores[2]), "71"]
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
    assert "perceptron" in refusal("grade", "backprop", "in")
    refusal("grade", *handed_in, "-o", "in/a.csv")
    assert Path("in/a.csv").read_text() == as_csv(GATE.work())
