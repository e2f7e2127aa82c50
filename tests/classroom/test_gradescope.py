"""On Gradescope a student is marked on their own variant, and learns nothing from uploading."""

import shutil
from pathlib import Path

import pytest
from program import attempt, exact, output, save

ROSTER = "First Name,Last Name,SID,Email\nA,B,1001,a@example.org\nC,D,1002,c@example.org\n"


@pytest.fixture(autouse=True)
def homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output("worksheet", "and", "--students", save(ROSTER, "roster.csv"), "-o", "source")
    Path("submission").mkdir()


def results(*users, given="submission", source="source"):
    save({"id": 1002, "users": list(users)}, "submission_metadata.json")
    attempt("grade", source, given, "--format", "gradescope", "-o", "results.json")
    return exact(Path("results.json").read_text("utf-8"))


@pytest.mark.parametrize("user", [
    {"sid": "1001"}, {"email": "A@example.org", "id": 1002, "name": "C D"}, {"name": "A B"},
])
def test_the_submitter_is_marked_on_their_own_variant_whatever_the_file_is_called(user):
    shutil.copy("source/keys/1002.csv", "submission/1002.csv")
    assert results(user)["score"] < 100
    shutil.copy("source/keys/1001.csv", "submission/1002.csv")
    assert results(user)["score"] == 100


def test_an_id_and_an_email_of_different_students_earn_nothing():
    shutil.copy("source/keys/1002.csv", "submission/table.csv")
    marks = results({"sid": "1002", "email": "a@example.org"})
    assert marks["score"] == 0 and "different people" in marks["output"]


def test_a_student_cannot_upload_who_they_are():
    shutil.copy("source/keys/1002.csv", "submission/work.csv")
    save({"users": [{"sid": "1002"}]}, "submission/submission_metadata.json")
    assert results({"sid": "1001"}, given="submission/work.csv")["score"] < 100


def test_until_marks_are_published_a_right_table_looks_like_a_blank_one():
    def visible(paper):
        shutil.copy(f"source/{paper}/1001.csv", "submission/work.csv")
        found = results({"sid": "1001"})
        assert [test["visibility"] for test in found["tests"]] == ["after_published"]
        return found["output"], found["stdout_visibility"]

    assert visible("keys") == visible("blanks")


def test_there_are_always_results():
    assert "no files" in results({"sid": "1001"})["output"]
    save("I was ill", "submission/work.csv")
    (test,) = results({"sid": "1001"})["tests"]
    assert (test["score"], test["visibility"]) == (0, "visible")
    shutil.copy("source/keys/1001.csv", "submission/1001.csv")
    for found, cause in [(results({"sid": "9", "name": "E F"}), "E F"),
                         (results({"sid": "1001"}, {"sid": "1002"}), "exactly one"),
                         (results({"sid": "1001"}, source="gone.json"), "no such file")]:
        assert found["score"] == 0 and cause in found["output"]
