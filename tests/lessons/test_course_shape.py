"""What every built-in lesson must have, whatever it teaches."""

import re
import statistics
from pathlib import Path

import pytest
from course import COURSE, all_prose, options, path, written
from program import NAMES, ROOT, attempt, output, prose

OPENING = ["umbrella", "rain", "spam", "and", "or", "not", "xor"]


def squeezed(text):
    return "".join(text.replace("```", "").split())


def test_the_course_lists_every_lesson_once_and_marks_a_core_path():
    assert sorted(COURSE) == NAMES
    listed = output("list").splitlines()
    assert [line.split()[0] for line in listed] == COURSE
    assert 8 <= sum("★" in line for line in listed) <= 12


def test_the_median_lesson_is_short():
    lengths = [len((ROOT / "traces" / f"{name}.txt").read_bytes().splitlines()) for name in COURSE]
    assert statistics.median(lengths) < 130


@pytest.mark.parametrize("name", OPENING)
def test_an_opening_lesson_leaves_out_no_step(name):
    pattern = r"^Epoch \d+, row \d+|forward  |error    |update   "
    every = re.findall(pattern, output("run", path(name), "--detail", "steps"), re.MULTILINE)
    assert re.findall(pattern, output("run", path(name)), re.MULTILINE) == every != []


@pytest.mark.parametrize("name", COURSE)
def test_it_opens_with_a_question_and_what_to_watch_for(name):
    lesson = written(name)
    assert "?" in lesson["intro"]["en"].split("\n")[0]
    assert "atch" in lesson["watch"]["en"]
    assert lesson["course"] == name and "figures" in lesson


@pytest.mark.parametrize("name", COURSE)
def test_it_ends_by_naming_its_page_and_the_next_lesson(name):
    ending = prose("run", path(name)).split("Where next")[1]
    assert f"perceptrace run {name} -o {name}.html" in ending
    for following in COURSE[COURSE.index(name) + 1:][:1]:
        assert f'"{written(following)["title"]["en"]}": perceptrace run {following}' in ending


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", COURSE)
def test_all_its_prose_reaches_the_reader_and_its_figures_are_drawn(name, language):
    lesson = written(name)
    figures = lesson.pop("figures")
    lesson.pop("notes", None)
    text = squeezed(output("run", path(name), "--answers", "--lang", language))
    assert [p[language] for p in all_prose(lesson) if squeezed(p[language]) not in text] == []
    handout = output("run", path(name), "--format", "markdown", "--lang", language)
    assert handout.count("\n![") == len(figures)


@pytest.mark.parametrize("name", COURSE)
def test_the_chinese_has_the_numbers_of_the_english_and_its_own_terms_and_punctuation(name):
    for piece in all_prose(written(name)):
        english, chinese = (set(re.findall(r"−?\d+(?:\.\d+)?", piece[c])) for c in ("en", "zh"))
        assert english <= chinese, piece
        assert not re.search("学习者|失活|[\u4e00-\u9fff][,.;:?(]|\"", re.sub(
            "```.*?```", "", piece["zh"], flags=re.DOTALL)), piece["zh"]


@pytest.mark.parametrize("name", COURSE)
def test_every_exercise_has_an_answer_that_is_hidden_and_settings_that_run(name):
    tasks = written(name)["try"]
    assert len(tasks) >= 2
    unanswered = squeezed(output("run", path(name)))
    for task in tasks:
        assert "--" not in task["ask"]["en"] + task["ask"]["zh"]
        assert squeezed(task["answer"]["en"]) not in unanswered
        done = attempt("run", path(name), *options(task.get("set", {})))
        assert (done.returncode, done.stderr) == (0, "")


def test_every_answer_and_every_story_is_checked_by_a_test():
    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    calls = [f'story("{name}")' for name in COURSE]
    calls += [f'answer("{name}", {number})' for name in COURSE
              for number in range(1, len(written(name)["try"]) + 1)]
    assert [call for call in calls if call not in tests] == []
