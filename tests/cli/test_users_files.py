"""No command costs anybody their work, and one that fails changes nothing."""

import os
import shutil
from pathlib import Path

import pytest
from program import AND, ROOT, attempt, files_in, lesson, output, refusal, save

TABLE = "epoch,row,x1,x2,target,z,y,error,w1,w2,b\n1,1,0,0,0,0,1,-1,0,0,-0.1\n"
WORK = {
    "lesson.json": lesson(AND),
    "broken.json": '{"format": 1, "title": ',
    "roster.csv": "id,name\n1,A\n",
    "roster.txt": "Ann\nBo\n",
    "one.csv": "1,Ann",
    "filled.csv": TABLE,
    "notes.md": "# Week 3\nMine.\n",
    "book.csv": b"PK\x03\x04\x00",
}


def unchanged_by(*arguments):
    before = files_in()
    message = refusal(*arguments)
    assert files_in() == before
    return message


@pytest.mark.parametrize("name", WORK)
@pytest.mark.parametrize("command", ["run and", "grade and answer.csv"])
def test_work_is_written_over_only_with_force(name, command):
    save(TABLE, "answer.csv")
    save(WORK[name], name)
    assert "--force" in unchanged_by(*command.split(), "-o", name)
    output(*command.split(), "-o", name, "--force")
    Path("fresh").mkdir()
    output(*command.split(), "-o", "fresh/" + name)
    assert Path(name).read_bytes() == Path("fresh", name).read_bytes()


@pytest.mark.parametrize("kind", ["txt", "json", "csv", "md", "tex", "html"])
def test_a_run_replaces_an_earlier_run_and_a_copy_that_nobody_would_edit(kind):
    output("run", "and", "--lang", "zh", "-o", f"a.{kind}")
    shutil.copy(f"a.{kind}", f"copy.{kind}")
    output("run", "or", "-o", f"a.{kind}")
    assert attempt("run", "or", "-o", f"copy.{kind}").returncode == (
        2 if kind in ("csv", "md", "tex") else 0)


@pytest.mark.parametrize("kind", ["txt", "json", "csv"])
def test_a_report_replaces_a_report_and_never_a_run(kind):
    output("run", "and", "-o", f"in.{kind}", "-o", "answer.csv")
    for _ in range(2):
        output("grade", "and", "answer.csv", "-o", f"marks.{kind}")
    unchanged_by("grade", "and", "answer.csv", "-o", f"in.{kind}")


def test_marks_that_the_teacher_has_changed_are_kept():
    output("grade", "and", save(TABLE, "answer.csv"), "-o", "marks.csv")
    save(Path("marks.csv").read_text().replace(",100,", ",99,"), "marks.csv")
    unchanged_by("grade", "and", "answer.csv", "-o", "marks.csv")


def test_a_command_that_fails_changes_nothing():
    output("grade", "and", save(TABLE, "answer.csv"), "-o", "marks.csv")
    unchanged_by("grade", "and", save("I was ill", "ill.csv"), "-o", "marks.csv")
    save(lesson(AND), "lessons/a.json")
    save("{", "lessons/b.json")
    unchanged_by("check", "--update", "--traces", "new/folder")


def test_plot_replaces_and_clears_only_its_own_figures():
    output("plot", "and", "-o", "out", "--steps")
    edited = Path("out/step-020.svg").read_text("utf-8").replace("#fff", "#eee")
    save(edited, "out/step-020.svg")
    shutil.copy("out/step-021.svg", "out/step-best.svg")
    save("<svg/>", "out/step-099.svg")
    output("plot", "not", "-o", "out", "--steps")
    output("plot", "not", "-o", "fresh", "--steps")
    assert files_in("fresh").items() <= files_in("out").items()
    assert set(files_in("out")) - set(files_in("fresh")) == {
        "step-020.svg", "step-best.svg", "step-099.svg"}
    for mine in ("<svg/>", edited):
        save(mine, "out/diagram.svg")
        assert "diagram.svg" in unchanged_by("plot", "and", "-o", "out")


def test_check_neither_replaces_a_lesson_nor_calls_it_an_orphan():
    save(lesson(AND), "lessons/a.json")
    save(lesson(AND), "traces/other.json")
    output("check", "--update")
    save(lesson(AND), "traces/a.json")
    assert "traces/a.json" in unchanged_by("check", "--update")


def test_new_leaves_out_what_was_noticed_of_the_old_lesson():
    output("new", "mine", "--from", "and")
    assert "What to notice" in output("run", "and")
    assert "What to notice" not in output("run", "mine.json")


SET = ["worksheet", "and", "--students", 3, "-o", "set"]
STORED = ROOT / "tests" / "fixtures" / "format-1"


@pytest.mark.parametrize("paper", ["blanks/s003.csv", "sheets/s001.html", "keys/s002.csv"])
def test_force_spares_a_paper_that_somebody_has_changed(paper):
    output(*SET)
    save(TABLE, f"set/{paper}")
    assert paper in unchanged_by(*SET, "--force", "--seed", 1)
    output(*SET, "--force")
    assert Path("set", paper).read_text() == TABLE


def test_a_filled_in_blank_keeps_its_exercise_when_its_student_leaves():
    output(*SET)
    save(TABLE, "set/blanks/s003.csv")
    assert "filled in" in unchanged_by(*SET[:3], 2, *SET[4:], "--force")


def test_force_spares_a_filled_in_blank_of_a_stored_set():
    shutil.copytree(STORED / "week", "set")
    shutil.copy("set/keys/s001.csv", "set/blanks/s001.csv")
    assert "filled in" in unchanged_by(*SET, "--force")
    shutil.copy(STORED / "week/blanks/s001.csv", "set/blanks")
    output(*SET, "--force")
    assert not Path("set/sheets/s001.md").exists()


def test_force_spares_an_edited_sheet_of_a_stored_set():
    shutil.copytree(STORED / "week", "set")
    os.utime("set/set.json", (0, 0))
    edited = Path("set/sheets/s001.md").read_text(encoding="utf-8") + "DUE FRIDAY"
    save(edited, "set/sheets/s001.md")
    output(*SET, "--force")
    assert Path("set/sheets/s001.md").read_text(encoding="utf-8") == edited


def test_a_report_among_the_submissions_is_replaced_and_says_what_it_lacks():
    output(*SET)
    os.mkdir("in")
    for name in ("s001.csv", "whose.csv"):
        shutil.copy("set/keys/s001.csv", f"in/{name}")
    for _ in range(2):
        done = attempt("grade", "set", "in", "-o", "in/marks.csv")
        assert done.returncode == 0 and "1 file is not marked" in done.stderr
        assert "s002, s003" in done.stderr


def test_a_strange_file_in_the_way_is_left_alone():
    save("mine", "set/keys/s002.csv")
    for options in ([], ["--force"]):
        assert "left alone" in unchanged_by(*SET, *options)


def test_any_deleted_paper_is_restored():
    formats = ["--format", "latex", "--format", "moodle"]
    output(*SET[:3], 2, *SET[4:], *formats)
    output(*SET, *formats)
    whole = files_in("set")
    for paper in set(whole) - {"set.json"}:
        shutil.rmtree(f"set/{paper}") if whole[paper] is False else Path("set", paper).unlink()
        assert "Restored" in attempt(*SET, *formats).stderr
        assert files_in("set") == whole, paper
