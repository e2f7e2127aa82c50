"""Sets of homework: fair, repeatable, safe to add to, and fit to hand out."""

import re
import shutil
import xml.etree.ElementTree as ET
from fractions import Fraction as F
from pathlib import Path

import pytest
from program import AND, exact, lesson, output, prose, readings, refusal, save
from student import CAUSES, Exercise, as_csv, grade, is_full

FORMATS = ["--format=html", "--format=latex", "--format=markdown", "--format=moodle"]


def contents(folder="set"):
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def make(students, *options, source="and", folder="set"):
    output("worksheet", source, "--students", students, "-o", folder, *options)
    return contents(folder)


def variants(files):
    names = (name for name in files if name.startswith("lessons/"))
    return {Path(name).stem: Exercise(exact(files[name])) for name in names}


def students(files):
    return [(entry["id"], entry["name"]) for entry in exact(files["set.json"])["students"]]


@pytest.mark.parametrize(
    "source, count, options",
    [
        ("and", 100, []),
        ("and", 10, ["--epochs", "4", "--updates", "6"]),
        ("or", 10, ["--set", "labels=-1,1", "--set", "at_zero=mistake"]),
        ("or", 10, ["--set", "threshold=0.5", "--set", "at_zero=rest"]),
        ("and", 10, ["--set", "batch=true"]),
        ("xor", 10, []),
        ("spam", 10, []),
        ("blobs", 10, []),
    ],
)
def test_variants_are_fair(source, count, options):
    files = make(count, *options, source=source)
    record, endings = exact(files["set.json"]), set()
    if "--updates" in options:
        assert (record["epochs"], record["updates"]) == (4, 6)
    for place, (name, exercise) in enumerate(variants(files).items()):
        key = exercise.work()
        assert files[f"keys/{name}.csv"] == as_csv(key)
        assert key[-1]["epoch"] == record["epochs"] and 10 <= len(key) <= 16
        assert sum(line["error"] != 0 for line in key) == record["updates"]
        places = 3 if source == "blobs" else 1  # Its inputs have a decimal place of their own.
        assert all(value * 10**places % 1 == 0 for line in key for value in line.values())
        endings.add(tuple(key[-1][column] for column in exercise.weights))
        hidden = {"float-rounding", "batch-update" if exercise.batch else ""}
        for cause in set(CAUSES) - hidden if place < 5 else ["tie-rule"]:
            assert not exercise.can_show(cause) or exercise.work(cause) != key, (name, cause)
    assert len(endings) == count


def test_the_same_seed_gives_the_same_set():
    first = make(5, "--seed", 7, *FORMATS)
    assert make(5, "--seed", 7, *FORMATS, folder="again") == first
    assert make(5, "--seed", 8, *FORMATS, folder="other")["keys/s001.csv"] != first["keys/s001.csv"]


def test_a_late_student_changes_nobody_else():
    before = make(save("id\nb\nc\nd\n", "roster.csv"), *FORMATS)
    after = make(save("id\na\nd\nb\n", "roster.csv"), *FORMATS)
    assert {name for name in before if before[name] != after[name]} == {"set.json"}
    assert [name for name, _ in students(after)] == ["b", "c", "d", "a"]
    assert len({entry["ending"] for entry in exact(after["set.json"])["students"]}) == 4
    assert [n.text for n in ET.parse("set/moodle-2.xml").findall("question/name/text")] == ["a"]
    assert make("roster.csv", *FORMATS) == after


@pytest.mark.parametrize(
    "other", ["and --seed 1", "or", "and --epochs 4", "and --lang zh", "and --set labels=-1,1"]
)
def test_another_set_is_written_only_with_force(other):
    source, *options = other.split()
    before = make(3)
    assert "--force" in refusal("worksheet", source, "--students", 2, "-o", "set", *options)
    assert contents() == before
    save("mine", "set/notes.txt")
    fresh = make(2, *options, source=source, folder="fresh")
    assert make(2, *options, "--force", source=source) == fresh | {"notes.txt": "mine"}


def test_a_format_is_added_without_changing_who_has_what():
    make(3)
    added, at_once = make(3, *FORMATS), make(3, *FORMATS, folder="at once")
    assert {name for name in at_once if added[name] != at_once[name]} <= {"set.json"}


def test_forcing_the_same_draw_leaves_everyone_their_variant():
    ids = [f"s{i}" for i in range(150)]
    before = make(save("\n".join(ids), "roster.csv"))
    after = make(save("\n".join(["late", *ids[:0:-1]]), "roster.csv"), "--force", "--lang", "zh")
    assert all(after[f"keys/{own}.csv"] == before[f"keys/{own}.csv"] for own in ids[1:])


def test_a_report_never_replaces_a_file_of_the_set():
    before = make(2)
    for file in ("set/lessons/s002.json", "set/keys/s002.csv", "set/set.json"):
        refusal("grade", "set", "set/keys/s001.csv", "-o", file)
    assert contents() == before


@pytest.mark.parametrize("path, owner", [
    ("week 1/2 (1).csv", "2"), ("2/table.csv", "2"), ("in/Bo 2.csv", "2"), ("2 Bo hw 3.csv", "2"),
    ("hw 3/hw 2 4711.csv", "4711"), ("in/2027 jose\u0301.csv", "jos\u00e9"),
    ("Bo_3_assignsubmission_file/2.csv", "2"), ("1/2.csv", None), ("in/Cy hw 2.csv", None),
    ("in/hw 2.csv", None), ("Di_3_assignsubmission_file/hw.csv", None), ("3/Ann.csv", None),
    ("Di_4711_assignsubmission_file/hw.csv", None), ("Cy_9_assignsubmission_file/2.csv", None),
    ("in/May 2027.csv", None), ("Cy/1.csv", None), ("2/Cy.csv", None), ("2 Ng.csv", "2"),
    ("Ng/1.csv", None), ("2.csv.csv", "2"), ("ngbo_2_991_hw.csv", "2"), ("hw 5 May.csv", None),
    ("Bo Ng_55_assignsubmission_file/hw.csv", "2"),
    ("in/Cy 4711.csv", None),
])
def test_a_file_is_credited_only_where_its_name_leaves_no_doubt(path, owner):
    roster = "id,name\n1,Ann\n2,Bo Ng\n3,Cy\nmay,M Chen\n4711,Ed\n2027,Flo\njos\u00e9,\n"
    key = make(save(roster, "roster.csv"))["keys/2.csv"]
    assert grade("set", save(key, path), "set/keys/1.csv")[0].get("id") == owner


def test_repeating_the_command_takes_a_corrected_roster():
    before = make(save("id,name\n1,An Lee\n2,Bo Ng\n", "roster.csv"))
    after = make(save("id,name,email\n1,Ann Lee,a@example.org\n2,Bo Ng,\n", "roster.csv"))
    first = exact(after.pop("set.json"))["students"][0]
    assert (first["name"], first["email"]) == ("Ann Lee", "a@example.org")
    assert after.items() <= before.items()


@pytest.mark.parametrize("roster", [
    "CS101 class list\ns1\ns2\n", "id,name\ns1,Ann Lee\ns2,Bo Ng\n\nTotal: 2 students\n"])
def test_a_title_or_a_note_is_no_student(roster):
    students = exact(make(save(roster, "roster.csv"))["set.json"])["students"]
    assert [student["id"] for student in students] == ["s1", "s2"]


@pytest.mark.parametrize("settings, kept", [
    (["rate=1"], {"rate": 1}), (["learner.weights=0,0"], {"weights": [0, 0]}),
    (["rate=1", "weights=0,0", "bias=0"], {"rate": 1, "weights": [0, 0], "bias": 0}),
    (["threshold=0.5"], {"threshold": F("0.5")}),
])
def test_every_variant_keeps_what_the_teacher_set(settings, kept):
    files = make(20, *(f"--set={setting}" for setting in settings))
    for exercise in variants(files).values():
        assert kept.items() <= exercise.lesson["models"][0].items()
    assert len({entry["ending"] for entry in exact(files["set.json"])["students"]}) == 20
    assert "--force" in refusal("worksheet", "and", "--students", 21, "-o", "set")


def test_epochs_may_be_given_as_a_setting():
    assert make(2, "--set", "epochs=4") == make(2, "--epochs", 4, folder="other")


@pytest.mark.parametrize("setting", [
    "decay.factor=0.5", "keep=best", "arithmetic=double", "order=reshuffle", "early_stop=true",
    "fixed.weights=2,2", "weights.uniform=-1,1",
])
def test_a_setting_that_variants_cannot_keep_is_refused(setting):
    assert setting in refusal("worksheet", "and", "--students", 2, "-o", "set", "--set", setting)


def test_a_sheet_has_no_title_that_promises_something_else():
    for source, *options in (["delta-rule", "--model", "learner"], ["pocket"]):
        files = make(1, "--format", "markdown", *options, source=source, folder=source)
        assert files["sheets/s001.md"].startswith("# Homework: Train a perceptron\n")


@pytest.mark.parametrize(
    "roster, expected",
    [
        ("id,name\n007,学生甲\n008,Студент Б\n", [("007", "学生甲"), ("008", "Студент Б")]),
        ("\ufeffClass 3;\r\n;\r\n姓名;学号\r\n学生甲;21\r\n", [("21", "学生甲")]),
        ("name\nطالب أ\nÉlève B\n", [("طالب_أ", "طالب أ"), ("Élève_B", "Élève B")]),
        ("First name,Surname,Email\nA,B,ab@example.org\n", [("ab@example.org", "A B")]),
        ('id,name\n1,"A B, C D E"\n2,F G\n', [("1", "A B, C D E"), ("2", "F G")]),
        ('id,name\n1,"Room 4 , 5 6"\n2,F G\n', [("1", "Room 4 , 5 6"), ("2", "F G")]),
        ('id,name,group\n1,Student 1 A,x\n2,Student 2 B,x\n',
         [("1", "Student 1 A"), ("2", "Student 2 B")]),
        ("id,name\na,Student 1\nb,Student 2\n", [("a", "Student 1"), ("b", "Student 2")]),
        ("Student,ID,Mark\n    Points Possible,,10\nA B,31,\n", [("31", "A B")]),
        ("First name,ID number,Email address\nA,,a@example.org\n", [("a@example.org", "A")]),
        ("Nachname;Vorname;Nr;Matrikel\nA;B;1;501\nC;D;2;502\n", [("501", "A B"), ("502", "C D")]),
        ("Ann\nSid\nTom\n", [("Ann", ""), ("Sid", ""), ("Tom", "")]),
        ("Sid\nDavid\n", [("Sid", ""), ("David", "")]),
        ("Name,Email,Lab,Year\nA B,a@example.org,Lab 1,2\nC D,c@example.org,Lab 2,\n",
         [("a@example.org", "A B"), ("c@example.org", "C D")]),
        ("| id | name |\n|---|---|\n| 1 | A |\n", [("1", "A")]),
        ("Class list\nid\ns1\n", [("s1", "")]),
        ("s1\ns2,B\ns3,C\n", [("s1", ""), ("s2", "B"), ("s3", "C")]),
        ("1001,Sid\n1002,B\n", [("1001", "Sid"), ("1002", "B")]),
        ("NetID,Name\nab1,A\ncd2,B\n", [("ab1", "A"), ("cd2", "B")]),
        ("id,name,first name,last name\n1,A B,A,B\n", [("1", "A B")]),
        ("ann\nbob2\ncyd3\n", [("ann", ""), ("bob2", ""), ("cyd3", "")]),
        ("s1\ns2\n", [("s1", ""), ("s2", "")]),
        ("Student A\nStudent B\n", [("Student_A", ""), ("Student_B", "")]),
        ("id,name\n../up,A\n/a:b,B\n-x,C\n", [("_._up", "A"), ("_a_b", "B"), ("_x", "C")]),
    ],
)
def test_rosters(roster, expected):
    files = make(save(roster, "roster.csv"))
    assert students(files) == expected
    assert sorted(path.name for path in Path().iterdir()) == ["roster.csv", "set"]
    assert all(name in files[f"sheets/{own}.html"] for own, name in students(files))
    assert all(map(is_full, grade("set", "set/keys")))


@pytest.mark.parametrize(
    "roster, reason",
    [
        ("id\nab\ncd\nAB\n", "line 2 too"),
        ("id\n\u00e9\ne\u0301\n", "line 2 too"),
        ("id\na/b\na:b\n", "line 2 too"),
        ("id,name\n1,A\n,B\n", "no id"),
        ("id,name\n", "no students"),
    ],
)
def test_a_bad_roster_writes_nothing(roster, reason):
    assert reason in refusal("worksheet", "and", "--students", save(roster, "r.csv"), "-o", "set")
    assert contents() == {}


@pytest.mark.parametrize("roster, counts", [
    ("guest,A\n1002,B\n1003,C\n", {"--header 1": 2, "--header none": 3}),
    ("ann1\nsid\ntom2\n", {"--header 2": 1, "--header none": 3}),
])
def test_a_line_that_could_be_a_student_is_never_dropped_on_a_guess(roster, counts):
    offered = readings("worksheet", "and", "--students", save(roster, "r.csv"), "-o", "set")
    assert list(offered) == list(counts)
    for option, command in offered.items():
        output(*command, "--force")
        assert len(students(contents())) == counts[option]


def test_the_id_column_of_a_roster_can_be_named():
    roster = save("Name,Email,Seat\nA,a@example.org,7b\n", "roster.csv")
    assert students(make(roster, "--id", "seat")) == [("7b", "A")]


def test_sheets_state_the_conventions_and_hold_no_answers():
    files = make(1, *FORMATS, "--set", "at_zero=rest")
    exercise = variants(files)["s001"]
    blank = [line | dict.fromkeys(exercise.worked, "") for line in exercise.work()]
    assert files["blanks/s001.csv"] == as_csv(blank)
    for name in ("s001.html", "s001.md", "s001.tex"):
        sheet = files[f"sheets/{name}"].replace("−", "-")
        sheet = re.sub(r"<style.*?</style>", "", sheet, flags=re.S)
        table = re.sub(r"<[^>]*>|\\[a-zA-Z]+(\[.*?\]|\{.*?\})?", " ", sheet.rpartition("w2")[2])
        given = [line[column] for line in blank for column in exercise.given]
        assert list(map(F, re.findall(r"-?\d+(?:\.\d+)?", table))) == given, name
    sheet = files["sheets/s001.md"]
    for part in ("z > 0", "target − y", "rate×error×input", "3 epochs", "after that step"):
        assert part in sheet
    assert f"rate {float(exercise.rate)}" in sheet and "<script" not in files["sheets/s001.html"]


def test_grade_pairs_files_with_variants_by_id():
    exercises = variants(make(5))
    Path("in/S002_assignsubmission_file").mkdir(parents=True)
    shutil.copy("set/keys/s001.csv", "in/1 homework s001 (2).csv")
    shutil.copy("set/keys/s002.csv", "in/S002_assignsubmission_file/table.csv")
    save(as_csv(exercises["s003"].work("bias-sign")), "in/s003.csv")
    shutil.copy("set/keys/s001.csv", "in/s004.csv")
    for nobody in ("in/s0011.csv", "in/s001-s002.csv"):
        shutil.copy("set/keys/s001.csv", nobody)
    marks = grade("set", "in")
    by_id = {entry["id"]: entry for entry in marks if "id" in entry}
    assert is_full(by_id["s001"]) and is_full(by_id["s002"]) and not is_full(by_id["s004"])
    assert by_id["s003"]["causes"] == ["bias-sign"]
    assert ["error" in entry for entry in marks if "id" not in entry] == [True, True]
    assert "Nothing came from 1 student: s005" in prose("grade", "set", "in")


def test_a_lesson_that_cannot_yield_enough_says_what_to_loosen():
    narrow = save(lesson([[1, 1], [-1, 0]], {"learn_bias": False}))
    assert "--epochs" in refusal("worksheet", narrow, "--students", 300, "-o", "set")
    assert "--updates" in refusal("worksheet", "and", "--students", 2, "--updates", 13, "-o", "set")
    assert contents() == {}


NUMBER = r"-?\d+(?:\.\d+)?"
WRONG = rf"~%0%({NUMBER}):{NUMBER}#((?:\\.|[^\\}}#~/\"])+)"
GAP = re.compile(rf"\{{1:NUMERICAL:=({NUMBER}):({NUMBER})((?:{WRONG})*)\}}")


@pytest.mark.parametrize("words", ["plain", "a {1:NUMERICAL:=1} b", "a ]]> <b> & c"])
@pytest.mark.parametrize("wording", ["bias", "threshold"])
def test_moodle_gaps_are_the_key(words, wording):
    source = save(lesson(AND, {wording: 0, "name": words}, title=words, inputs=[words, "other"]))
    exercises = variants(make(2, "--format", "moodle", source=source))
    category, *questions = ET.parse("set/moodle.xml").getroot()
    assert category.findtext("category/text").endswith("/" + words)
    assert [question.findtext("name/text") for question in questions] == list(exercises)
    for question, exercise in zip(questions, exercises.values()):
        text = question.findtext("questiontext/text")
        gaps = GAP.findall(text)
        assert question.get("type") == "cloze" and text.count("{") == len(gaps)
        assert "<b>" not in text
        key = [line[column] for line in exercise.work() for column in exercise.worked]
        assert [F(gap[0]) for gap in gaps] == key
        for right, tolerance, rest, *_ in gaps:
            assert all(abs(F(v) - F(right)) > 2 * F(tolerance) for v, _ in re.findall(WRONG, rest))
        table = exercise.work("rate-left-out")
        step, column = exercise.differences(table)[0].values()
        gap = gaps[(step - 1) * len(exercise.worked) + exercise.worked.index(column)]
        feedback = {F(value): said for value, said in re.findall(WRONG, gap[2])}
        assert "left the rate out" in feedback[table[step - 1][column]]
