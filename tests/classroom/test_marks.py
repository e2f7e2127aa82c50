"""What each kind of student earns, on the variants of several lessons."""

import random
from fractions import Fraction as F
from pathlib import Path
from statistics import mean

import pytest
from program import AND, exact, lesson, output, prose, refusal, save
from student import (GATE, OTHER_CAUSES, SEEDS, Exercise, as_csv, changed, drawn, grade, is_full,
                     slipped, without)

SETS = ["and", "or --set labels=-1,1 --set at_zero=mistake --set update=target", "xor", "spam",
        "and --set threshold=0.5", "and --set rate=1 --set weights=0,0 --set bias=0"]


def one_slip(exercise, rng):
    step = rng.randint(1, len(exercise.work()))
    return slipped(exercise, step, rng.choice(["z", *exercise.weights]), F("0.37"))


def pasted(exercise, _rng):
    key, rows = exercise.work(), len(exercise.rows)
    return [key[i % rows] | {"epoch": line["epoch"]} for i, line in enumerate(key)]


def jumps_to_the_answer(exercise, _rng):
    last = exercise.work()[-1]
    answer = {name: last[name] * (-3 if name == "theta" else 3) for name in exercise.weights}
    return exercise.work(pen=lambda step, column, v: answer.get(column, v) if step == 1 else v)


def copies_targets(exercise, _rng):
    return [t | dict.fromkeys(exercise.worked, "") | {"y": t["target"], "error": 0}
            for t in exercise.work()]


def stops_halfway(exercise, _rng):
    return exercise.work()[:len(exercise.work()) // 2]


def guesses(exercise, rng):
    return [t | {n: F(rng.randint(-9, 9), 10) for n in exercise.worked}
            | {"y": rng.choice([1, exercise.rest]), "error": rng.randint(-1, 1)}
            for t in exercise.work()]


def zeroing(*columns):
    def student(exercise, _rng):
        chosen = {name for name in exercise.worked if name[0] in columns}
        return exercise.work(pen=lambda _, column, value: 0 if column in chosen else value)
    return student


def having(cause):
    return lambda exercise, _rng: exercise.work(cause)


# The least and the most that each may earn on average.
STUDENTS = {
    "one slip": (one_slip, 90, 99),
    "the other tie rule": (having("tie-rule"), 80, 97),
    **{cause: (having(cause), 30, 75)
       for cause in ["error-sign", "input-left-out", "bias-not-updated", "bias-left-out"]},
    "pastes epoch 1": (pasted, 10, 60),
    "never updates": (having("never-updates"), 0, 50),
    "copies the targets": (copies_targets, 0, 15),
    "stops halfway": (stops_halfway, 35, 70),
    "guesses": (guesses, 0, 20),
    "nothing but zeros": (zeroing(*"zyewbt"), 0, 25),
    "zeroes the weights": (zeroing(*"wbt"), 0, 50),
    "zeroes the errors": (zeroing("e"), 0, 50),
}


def handed_out(options, count=24):
    output("worksheet", *options.split(), "--students", count, "-o", "set")
    return {path.stem: Exercise(exact(path.read_text("utf-8")))
            for path in sorted(Path("set/lessons").iterdir())}


def marks_of(exercises, student):
    rng = random.Random(1)
    for name, exercise in exercises.items():
        save(as_csv(student(exercise, rng)), f"in/{name}.csv")
    return grade("set", "in")


@pytest.mark.parametrize("options", SETS)
def test_each_student_earns_what_a_teacher_would_give(options):
    exercises, students = handed_out(options), dict(STUDENTS)
    if options != "xor":
        students["jumps to the answer"] = (jumps_to_the_answer, 0, 60)
    means = {}
    for name, (student, least, most) in students.items():
        marked = marks_of(exercises, student)
        assert not any("belongs_to" in marks or "error" in marks for marks in marked), name
        if not least <= (earned := mean(marks["score"] for marks in marked)) <= most:
            means[name] = float(earned)
    assert means == {}


@pytest.mark.parametrize("options", SETS)
@pytest.mark.parametrize("form", ["whole", "no givens", "a slip", "a misconception"])
def test_a_neighbour_s_table_is_reported_as_a_fact(options, form):
    exercises = handed_out(options)
    names = list(exercises)
    neighbours = dict(zip(names, names[1:] + names[:1]))
    for name, neighbour in neighbours.items():
        theirs = exercises[neighbour]
        table = {"no givens": without(theirs.work(), *theirs.given),
                 "a slip": slipped(theirs, 9, "z", F("0.37")),
                 "a misconception": theirs.work("weights-reset")}.get(form, theirs.work())
        save(as_csv(table), f"in/{name}.csv")
    marked = grade("set", "in")
    assert {marks["id"]: marks.get("belongs_to") for marks in marked} == neighbours
    assert {(marks["score"], len(marks["causes"])) for marks in marked} == {(0, 0)}
    text = prose("grade", "set", "in")
    assert "This answers the exercise of s002" in text and "copi" not in text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slip_costs_one_line_of_its_skill(seed):
    exercise, rng = drawn(seed), random.Random(seed)
    key = exercise.work()
    weights = [exercise.start] + [[t[n] * (-1 if n == "theta" else 1) for n in exercise.weights]
                                  for t in key]
    updates = max(1, sum(a != b for a, b in zip(weights, weights[1:])))
    places = [(rng.randint(1, 12), column) for column in ["z", *exercise.weights] * 2]
    tables = {at: slipped(exercise, *at, F(rng.choice([-73, 37]), 10)) for at in places}
    for (step, column), marks in exercise.grade(tables).items():
        lost = F(100, 3) / (len(key) if column == "z" else updates)
        assert abs(marks["score"] - 100 + lost) <= F("0.05"), (step, column)
        assert marks["causes"] == ["slip"]
        assert marks["first_error"] == {"step": step, "column": column}


def test_two_slips_cost_two_lines_and_get_no_guess():
    table = GATE.work(pen=lambda s, c, v: v + F("0.7") * ((s, c) in [(2, "z"), (7, "z")]))
    marks = GATE.grade({"": table})[""]
    assert (marks["score"], marks["causes"]) == (F("94.4"), [])


def test_a_slip_that_brings_the_end_sooner_costs_no_more():
    exercise = Exercise(lesson(AND, {"weights": [0, 0], "bias": 0, "rate": 1}, epochs=6))
    table = exercise.work(pen=lambda step, column, v: -3 if (step, column) == (12, "b") else v)
    clean = next(e for e in range(1, 7) if not any(t["error"] for t in table[4 * e - 4:4 * e]))
    marked = exercise.grade({"on": table, "stops": table[:4 * clean]})
    assert clean < 6 and marked["stops"]["score"] == marked["on"]["score"] > 95


def test_what_is_not_there_earns_nothing():
    key = GATE.work()
    marked = GATE.grade({"all blank": changed(key, **dict.fromkeys(GATE.worked, "")),
                         "blank z": changed(key, z=""), "no z": without(key, "z"),
                         "unfinished": key[:5]})
    assert [marks["score"] for marks in marked.values()][:3] == [0, F("66.7"), F("66.7")]
    assert all(marks["causes"] == [] for marks in marked.values())
    assert marked["unfinished"]["first_error"] == {"step": 6, "column": "z"}


def test_the_teacher_weighs_the_skills():
    table = {"": GATE.work("bias-sign")}
    marks = GATE.grade(table, "--skills", "update=2", "--out-of", 20)[""]
    assert (marks["score"], marks["max_score"]) == (10, 20)
    assert marks["skills"] == {"forward": {"score": 5, "max_score": 5},
                               "decide": {"score": 5, "max_score": 5},
                               "update": {"score": 0, "max_score": 10}}
    assert GATE.grade(table, "--skills", "forward=0,decide=0")[""]["score"] == 0
    for option, value in [("--skills", "updat=2"), ("--skills", "forward=0,decide=0,update=0"),
                          ("--out-of", "0"), ("--out-of", "ten"), ("--ask", "tabel")]:
        assert option in refusal("grade", "lesson.json", "0.csv", option, value)


def test_a_set_remembers_its_marks():
    handed_out("and --out-of 12 --skills update=4", 1)
    (marks,) = grade("set", "set/keys")
    assert (marks["score"], marks["skills"]["update"]["max_score"]) == (12, 8)
    assert grade("set", "set/keys", "--out-of", 5)[0]["score"] == 5


@pytest.mark.parametrize("cause", OTHER_CAUSES)
@pytest.mark.parametrize("seed", [seed for seed in SEEDS if not drawn(seed).batch])
def test_further_causes_are_named(seed, cause):
    exercise = drawn(seed)
    table = exercise.work(cause)
    marks = exercise.grade({"": table})[""]
    assert (cause in marks["causes"]) == bool(exercise.differences(table))
    assert cause != "never-updates" or "zero-target" not in marks["causes"]


def in_own_order(exercise, next_row):
    """The table of a student who goes on to `next_row(row, has_updated)`, and how far they get."""
    table, line, row = [], dict(zip(exercise.weights, exercise.start)), 0
    model = exercise.lesson["models"][0]
    for _ in exercise.work():
        one = exercise.lesson | {"epochs": 1, "data": {"rows": [exercise.rows[row]]}, "models": [
            model | {"weights": [line[n] for n in exercise.weights[:-1]], "bias": line["b"]}]}
        (line,) = Exercise(one).work()
        table.append(line | {"row": row + 1})
        row = next_row(row, line["error"] != 0)
    return without(table, "epoch")


@pytest.mark.parametrize("columns", [[], ["row"], ["row", "x1", "x2", "target"]])
def test_another_order_of_the_rows_is_named(columns):
    restarts = in_own_order(GATE, lambda row, updated: 0 if updated else (row + 1) % 4)
    skips = in_own_order(GATE, lambda row, _: (row + 1) % 3)[:9]
    marked = GATE.grade({"restart": without(restarts, *columns),
                         "last-row-skipped": without(skips, *columns)})
    for cause, marks in marked.items():
        assert marks["causes"] == [cause] and 30 < marks["score"] < 95


def test_sign_zero_and_a_strict_test_from_zero_are_the_tie_rule():
    model = {"weights": [0, 0], "bias": 0, "rate": 1, "at_zero": "mistake", "update": "target"}
    rows = [[1, 2, 1], [2, -1, -1], [-1, 1, 1]]
    exercise = Exercise(lesson(rows, model, labels=[-1, 1], epochs=2, early_stop=False))
    still = changed(exercise.work(), z=0, w1=0, w2=0, b=0)
    marked = exercise.grade({
        "t·z < 0": [t | {"y": t["target"], "error": 0} for t in still],
        "t·z < 0, y as sign": [t | {"y": 0, "error": t["target"]} for t in still],
        "t·z < 0, y as set": [t | {"y": -t["target"], "error": 2 * t["target"]} for t in still],
        "t·z < 0, no y": without(still, "y", "error"),
        "sign(0) = 0": exercise.work(pen=lambda s, c, v: 0 if (s, c) == (1, "y") else v),
    })
    for form, marks in marked.items():
        assert "tie-rule" in marks["causes"] and "slip" not in marks["causes"], form
        assert marks["score"] < (97 if form == "sign(0) = 0" else 50), form


def test_two_causes_are_named_at_once_each_at_its_own_step():
    class Resting(Exercise):
        def answer(self, z, target, _cause):
            return super().answer(z, target, "tie-rule")

    table = Resting(GATE.lesson).work("input-left-out")
    assert table != GATE.work("input-left-out")
    marks = GATE.grade({"": table})[""]
    assert (marks["causes"], marks["score"]) == (["input-left-out", "tie-rule"], F("58.3"))
    text = prose("grade", "lesson.json", "0.csv")
    assert text.index("(input-left-out)") < text.index("For column y of") < text.index("(tie-rule)")


@pytest.mark.parametrize("step, causes", [(1, ["slip", "bias-sign"]), (9, ["bias-sign", "slip"])])
def test_a_cause_is_named_beside_a_slip(step, causes):
    table = GATE.work("bias-sign", lambda s, c, v: v + F("0.07") * ((s, c) == (step, "z")))
    marks = GATE.grade({"": table})[""]
    assert (marks["causes"], marks["score"]) == (causes, F("63.9"))
    assert not is_full(marks) and "method is right" not in prose("grade", "lesson.json", "0.csv")
