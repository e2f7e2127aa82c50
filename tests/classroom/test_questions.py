"""The forms of question, the teacher's symbols and settings, and exams."""

from fractions import Fraction as F
from pathlib import Path
from statistics import mean

import pytest
from program import XOR, exact, lesson, output, prose, refusal, save
from student import GATE, Exercise, as_csv, grade, is_full, slipped, without


def variants(source, *options):
    output("worksheet", source, "-o", "set", "--format", "markdown", *options)
    return {path.stem: Exercise(exact(path.read_text("utf-8")))
            for path in sorted(Path("set/lessons").iterdir())}


def paper(name):
    return Path("set", name).read_text("utf-8")


def updates(table, exercise):
    return [{"update": i} | {name: line[name] for name in ["row", *exercise.weights]}
            for i, line in enumerate((line for line in table if line["error"]), 1)]


def first_update(exercise):
    return next(step for step, line in enumerate(exercise.work(), 1) if line["error"])


def test_updates():
    exercises = variants("and", "--students", 20, "--ask", "updates")
    for name, exercise in exercises.items():
        assert paper(f"keys/{name}.csv") == as_csv(updates(exercise.work(), exercise))
    assert not any(map(str.isdigit, paper("blanks/s001.csv").partition("\n")[2]))
    students = {
        "whole table": lambda e: e.work(),
        "rate-left-out": lambda e: updates(e.work("rate-left-out"), e),
        "only the first": lambda e: updates(e.work(), e)[:1],
        "a slip": lambda e: updates(slipped(e, first_update(e), "w1", F("0.23")), e),
        "other rows": lambda e: [t | {"row": t["row"] % 4 + 1} for t in updates(e.work(), e)],
        "neighbour": lambda e: updates(exercises["s020"].work(), e),
    }
    marked = {}
    for way, student in students.items():
        for name, exercise in list(exercises.items())[:-1]:
            save(as_csv(student(exercise)), f"in/{name}.csv")
        marked[way] = grade("set", "in")
    assert all(map(is_full, marked["whole table"] + grade("set", "set/keys")))
    assert all("rate-left-out" in m["causes"] and m["score"] <= 50 for m in marked["rate-left-out"])
    assert 10 < mean(marks["score"] for marks in marked["only the first"]) < 45
    assert not any("slip" in marks["causes"] for marks in marked["only the first"])
    assert {(m["score"], *m["causes"]) for m in marked["a slip"]} == {(F("87.5"), "slip")}
    assert all(marks["score"] < 60 for marks in marked["other rows"])
    assert {marks.get("belongs_to") for marks in marked["neighbour"]} == {"s020"}
    assert "--ask" in refusal("grade", "set", "in", "--ask", "final")


@pytest.mark.parametrize("text, score", [
    ("w1,w2,b\n{},{},{}\n", 100), ("{} {} {}", 100), ("w = ({}, {}), b = {}", 100),
    ("My answer\nw1: {}\nw2: {}\nbias: {}\n", 100), ("w1,{}\nw2,{}\nb,{}\n", 100),
    ("[{}, {}, {}]", 100), ("w1,w2,b\n{},{},7\n", F("66.7")), ("w1,w2,b\n9,9,9\n", 0),
    ("w1,w2,b\n,,\n", 0), ("w1,w2,b\n0.3,-0.1,0.2\n", 0)])
def test_final(text, score):
    last = GATE.work()[-1]
    answer = text.format(*(float(last[name]) for name in GATE.weights))
    marks = GATE.grade({"": answer}, "--ask", "final")[""]
    assert marks["score"] == score and "slip" not in marks["causes"]


@pytest.mark.parametrize("source, text, score, said", [
    ("and", "w1,w2,b\n1,1,-1.5\n", 100, "every row right"),
    ("and", "w1 = 2, w2 = 3, theta = 5", 100, "every row right"),
    ("and", "w1,w2,b\n1,1,-1\n", 0, "On row 2 your weights give z = 0"),
    ("and", "w1,w2,b,rows\n,,,1 2 3 4\n", 0, "A line can separate"),
    ("and", "w1,w2,b,rows\n,,,\n", 0, "no number for w1"),
    ("xor", "Homework 3: none can, see rows 1-4.", 100, "No line separates rows 1, 2, 3, 4"),
    ("xor", 'w1,w2,b,rows\n,,,"1,2,3"\n', 0, "A line can separate"),
    ("xor", "rows 1 2 3 9", 0, "not there"),
    ("xor", "w1,w2,b\n1,1,-0.5\n", 0, "On row 4"),
])
def test_design(source, text, score, said):
    arguments = source, save(text, "answer.txt"), "--ask", "design"
    assert grade(*arguments)[0]["score"] == score and said in prose("grade", *arguments)


@pytest.mark.parametrize("source", ["and", "xor"])
def test_the_variants_of_a_design_can_be_solved_just_where_the_lesson_can(source):
    for name in variants(source, "--students", 12, "--ask", "design"):
        proof = exact(output("prove", f"set/lessons/{name}.json", "--format", "json"))
        assert proof["separable"] == (source == "and")
    assert all(map(is_full, grade("set", "set/keys"))) and "rate" not in paper("sheets/s001.md")


@pytest.mark.parametrize("source, ask", [
    ("backprop", "updates"), ("backprop", "design"), ("two-paths", "final"), ("dual", "design")])
def test_a_question_that_does_not_fit_its_model_is_refused(source, ask):
    assert "--ask" in refusal("worksheet", source, "--students", 2, "--ask", ask, "-o", "set")


THROUGH_THE_ORIGIN = [
    [[1, -1, 1], [0, 1, -1], [F("-1.5"), -1, 1]],
    [[1, -1, 1], [0, 1, -1], [-10, -1, 1]],
    [[-1, -1, 1], [1, 0, -1], [-1, F("1.5"), 1]],
    [[1, 0, 0, 1], [0, 1, 0, -1], [0, 0, 1, 1]],
    [[-4, 2, 1], [-2, 1, 1], [-1, -1, -1], [2, 2, -1], [1, -2, -1]],
]


@pytest.mark.parametrize("rows", THROUGH_THE_ORIGIN)
def test_a_course_s_own_settings_are_kept_for_a_class_of_200(rows):
    model = {"rate": 1, "learn_bias": False, "at_zero": "mistake", "update": "target"}
    exercises = variants(save(lesson(rows, model, labels=[-1, 1])), "--students", 200)
    endings = set()
    for exercise in exercises.values():
        key = exercise.work()
        assert (exercise.rate, any(exercise.start), exercise.learns_bias) == (1, False, False)
        assert all(value % 1 == 0 and abs(value) < 1000 for t in key for value in t.values())
        assert not any(line["error"] for line in key[-len(rows):])
        endings.add(tuple(key[-1][name] for name in exercise.weights))
    assert len(endings) == 200


def test_a_whole_rate_gives_whole_numbers():
    for exercise in variants("and", "--students", 50, "--set", "rate=1").values():
        assert all(value % 1 == 0 for line in exercise.work() for value in line.values())


def test_a_lesson_that_cannot_converge_has_variants_that_do_not():
    for exercise in variants(save(lesson(XOR, {"rate": 1})), "--students", 10).values():
        assert any(line["error"] for line in exercise.work()[-4:])


def test_the_teacher_s_symbols_are_printed_and_read():
    options = "--students", 1, "--set", "threshold=0", "--symbols", "η,θ,net,y=out,target=d,w=v"
    (exercise,) = variants("and", *options).values()
    assert paper("blanks/s001.csv").startswith("epoch,row,x1,x2,d,net,out,error,v1,v2,θ\n")
    for part in ("η×error×input", "error = d − out", "η is the rate", "net = sum − θ"):
        assert part in paper("sheets/s001.md")
    usual = save(as_csv(without(exercise.work(), "x1")), "in/s001.csv")
    assert all(map(is_full, grade("set", "set/keys", usual)))


def test_theta_may_stand_for_the_weights():
    table = as_csv(GATE.work(), names={"w1": "θ1", "w2": "θ2", "b": "θ0"})
    assert is_full(GATE.grade({"": table})[""])
    assert is_full(GATE.grade({"": table}, "--symbols", "w=θ,bias=θ0")[""])
    for symbols, said in [("θ", "w=θ"), ("q", "rate=η"), ("z=y", "y")]:
        assert said in refusal("grade", "lesson.json", "0.csv", "--symbols", symbols)


def test_an_exam_is_one_document_and_a_scheme():
    exercises = variants("and", "--versions", 4, "--out-of", 12, "--format", "html")
    exam, scheme = paper("exam.md"), paper("scheme.md")
    assert list(exercises) == list("ABCD") and paper("exam.html").count("<h1>") == 4
    assert exam.count("Name:") == 4 and "There are 12 marks: forward 4; decide 4; update 4." in exam
    parts = scheme.split("# Marking scheme")[1:]
    for part, exercise in zip(parts, exercises.values(), strict=True):
        for line in as_csv(exercise.work(), " | ").splitlines():
            assert line in part.replace("\\", "") and (line[0] == "e" or line not in exam)
        table = exercise.work("rate-left-out")
        step, column = exercise.differences(table)[0].values()
        sign = f"| {step} | {column} = {float(table[step - 1][column]):g}".replace("-", "−")
        assert any(line.startswith(sign) and "4 (update) | You left the rate out" in line
                   for line in part.splitlines())


def test_more_versions_leave_the_first_as_they_were():
    output("worksheet", "backprop", "-o", "set", "--format", "markdown", "--versions", 2)
    before = paper("exam.md")
    output("worksheet", "backprop", "-o", "set", "--format", "markdown", "--versions", 3)
    assert paper("exam.md").startswith(before) and "(version C)" in paper("exam.md")
    save("mine", "set/scheme.md")
    refusal("worksheet", "backprop", "-o", "set", "--format", "markdown", "--versions", 4)
    assert paper("scheme.md") == "mine"


def test_a_sheet_needs_students_or_versions_and_not_both():
    for options in ([], ["--students", 2, "--versions", 2]):
        assert "--versions" in refusal("worksheet", "and", "-o", "set", *options)


@pytest.mark.parametrize("source", ["backprop", "softmax", "multiclass", "dual", "hebb", "and"])
@pytest.mark.parametrize("symbols", ["w=θ,bias=β,y=out,z=net", "ŷ,target=y", "z=a,y=z,error=δ"])
def test_a_key_is_right_in_any_symbols(source, symbols):
    output("worksheet", source, "--students", 2, "--symbols", symbols, "-o", "set")
    assert all(map(is_full, grade("set", "set/keys")))
