"""Handouts in CSV, Markdown and LaTeX, the page as a file, and both languages."""

import csv
import html
import io
import json
import re
import shutil
import subprocess
from fractions import Fraction as F
from pathlib import Path

import pytest
from program import AND, LESSONS, NAMES, lesson, output, refusal, save, trace

HOSTILE = ["<b>", "100% & a_b", r"\input{x}", "a|b", "=1+1", "</script>"]
ESCAPES = "\x1b[31mred\x1b]0;title\x07\x9b2J"
UNTRANSLATED = {"sigmoid", "tanh", "relu", "sgd", "adam"}  # as Chinese textbooks write them
LONG = ["xor", "--detail", "steps", "--show-epochs", "1-2000", "--set", "epochs=2000",
        "--set", "early_stop=false"]


def table(*arguments):
    return list(csv.reader(io.StringIO(output("run", *arguments, "--format", "csv"))))


def named(words):
    return save(lesson(AND, {"name": "m " + words}, title="T " + words, intro=words,
                       inputs=[words, "other"], outputs=["o " + words], epochs=1))


def named_units(words):
    """Only a unit's name reaches the step table."""
    layers = [{"units": 1, "names": [words]}, {"units": 1}]
    return save(lesson(AND, {"name": "n", "kind": "network", "layers": layers}, epochs=1))


def markdown_tables(text):
    return [[re.findall(r"((?:\\.|[^|\\])*)\|", line[1:]) for line in block.splitlines()]
            for block in text.split("\n\n") if block.startswith("|")]


@pytest.mark.parametrize("name", ["and", "rain", "not"])
@pytest.mark.parametrize("settings", [
    [], ["batch=true"], ["threshold=0.2"], ["batch=true", "threshold=-0.3"], ["labels=-1,1"],
], ids=" ".join)
def test_the_step_table_has_the_traces_numbers(name, settings):
    arguments = ["--show-epochs", "1-100", "--detail", "steps", "--set", "epochs=9"]
    arguments += [word for setting in settings for word in ("--set", setting)]
    run = trace(name, *arguments)
    head, *rows = table(name, *arguments)
    has_theta = any(setting.startswith("threshold") for setting in settings)
    assert head[:2] == ["epoch", "row"] and head[-1] == ("theta" if has_theta else "b")
    steps = run.steps()
    assert len(rows) == len(steps) > 0
    for cells, step, after in zip(rows, steps, steps[1:] + [run.result()]):
        assert list(map(F, cells)) == [
            step["epoch"], step["row"], *step["x"], step["target"], step["z"], step["y"],
            step["error"], *after["weights"], -after["bias"] if has_theta else after["bias"]]


@pytest.mark.parametrize("name", NAMES)
def test_a_lessons_tables_are_rectangular(name):
    text = output("run", name, "--format", "markdown", "--set", "leave_out=null",
                  "--set", "figures=null")
    assert text.startswith("# ") and "](data:image/svg+xml," in text
    tables = markdown_tables(text)
    assert tables
    for rows in tables:
        assert all(re.fullmatch(":?--:?", cell) for cell in rows[1])
    for rows in tables + [table(name)]:
        assert len(rows) > 1 and len(set(map(len, rows))) == 1


@pytest.mark.parametrize("words", HOSTILE)
class TestWordsStayWords:
    def test_in_text_and_json(self, words):
        assert output("run", named(words)).startswith(f"T {words}\n")
        assert trace(named(words)).document["lesson"]["inputs"][0] == words

    def test_in_csv(self, words):
        head, *rows = table(named_units(words))
        assert {len(row) for row in rows} == {len(head)}
        assert {words + ".z", "'" + words + ".z"} & set(head)
        assert not any(cell.startswith(("=", "+", "@")) for cell in head)

    def test_in_markdown(self, words):
        text = output("run", named(words), "--format", "markdown")
        title = text.splitlines()[0]
        assert html.unescape(re.sub(r"\\(.)", r"\1", title)) == "# T " + words
        assert not re.search(r"[<_|{\\]", re.sub(r"\\[\W_]", "", title))
        assert not re.search(r"<[a-z/]", text)
        assert all(len(set(map(len, rows))) == 1 for rows in markdown_tables(text))

    def test_in_latex(self, words):
        body = output("run", named(words), "--format", "latex").split(r"\begin{document}")[1]
        assert words == "=1+1" or words not in body
        assert r"\input" not in body and not re.search(r"(?<!\\)%.", body)

    def test_on_the_page(self, words):
        page = output("run", named(words), "--format", "html")
        assert html.unescape(re.search("<h1>([^<]*)</h1>", page)[1]) == "T " + words
        assert page.count("</script>") == 2 and "<b>" not in page
        film = json.loads(re.search("id='film'>(.*?)</script>", page, re.DOTALL)[1])
        pieces = "".join(film["pieces"])
        assert html.escape(words) in pieces and "<b>" not in pieces and "</script" not in pieces


@pytest.mark.parametrize("format", ["text", "json", "csv", "markdown", "latex", "html"])
def test_terminal_escapes_reach_no_format(format):
    text = output("run", (named_units if format == "csv" else named)(ESCAPES), "--format", format)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", text)
    assert "31mred" in text


@pytest.mark.parametrize("name", NAMES)
def test_events_are_the_same_in_both_languages(name):
    assert trace(name, "--lang", "zh").events == trace(name, "--lang", "en").events


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_has_chinese_for_all_its_prose_and_names(name):
    content = json.loads((LESSONS / f"{name}.json").read_text(encoding="utf-8"))
    notes = content.get("notes", {})
    notes = list(notes.values()) if isinstance(notes, dict) else notes
    tasks = [part for task in content["try"]
             for part in ([task["ask"], task["answer"]] if "ask" in task else [task])]
    for text in [content["title"], content["intro"], *content["notice"], *tasks, *notes]:
        assert text["en"] and re.search("[\u4e00-\u9fff]", text["zh"]), text
    content = trace(name).document["lesson"]
    words = content["inputs"] + content.get("outputs", []) + [m["name"] for m in content["models"]]
    assert [word for word in words if re.search("[a-z]{3}", word) and word not in UNTRANSLATED
            and "zh" not in content.get("names", {}).get(word, {})] == []


@pytest.mark.parametrize("format", ["html", "markdown", "latex"])
def test_a_run_that_is_too_long_is_refused_with_a_detail_that_fits(format):
    message = refusal("run", *LONG, "--format", format)
    detail = re.search(r"With --detail (\w+) it fits", message)[1]
    assert output("run", *[detail if word == "steps" else word for word in LONG],
                  "--format", format)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_rains_page_is_small_and_needs_no_other_file(language):
    page = output("run", "rain", "--format", "html", "--lang", language)
    assert len(page.encode()) < 300_000
    assert not re.search(r"\bsrc=|href=['\"](?!data:|#)|@import|https?://", page)


@pytest.mark.parametrize("engine, language, name", [
    ("pdflatex", "en", "spam"), ("pdflatex", "en", "backprop"), ("pdflatex", "zh", "rain"),
    ("pdflatex", "en", "hostile"), ("xelatex", "en", "hostile"), ("xelatex", "zh", "not"),
])
def test_latex_compiles_as_it_stands(engine, language, name):
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    package = "CJKutf8.sty" if engine == "pdflatex" else "ctex.sty"
    if language == "zh" and subprocess.run(["kpsewhich", package], capture_output=True).returncode:
        pytest.skip(f"{package} is not installed")
    source = named(" ".join(HOSTILE) + " #$^~[é\x1b") if name == "hostile" else name
    output("run", source, "--lang", language, "-o", "handout.tex")
    done = subprocess.run(
        [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "handout.tex"],
        capture_output=True, encoding="utf-8", errors="replace", timeout=120)
    assert done.returncode == 0, done.stdout[-2000:]
    assert Path("handout.pdf").read_bytes().startswith(b"%PDF")
    log = Path("handout.log").read_text(encoding="utf-8", errors="replace")
    assert re.findall("Missing character.*", log) == []


def test_a_handout_works_one_step_of_each_learner_in_full():
    def worked(name):
        text = output("run", name, "--format", "markdown", "--set", "moments=null")
        return text.partition("worked in full")[2]

    assert "humid: 0.1 + 0.01×(−1)×1 = 0.09" in worked("rain")
    assert "δ = (0.43564 − 1) × 0.43564×(1 − 0.43564) = −0.13875" in worked("backprop")


def test_a_table_too_wide_for_the_page_keeps_the_weights_and_bias_together():
    wide = lesson([[*[F("-12.25")] * 5, 0], [*[F("3.125")] * 5, 1]], epochs=1)
    heads = [line for line in output("run", save(wide), "--format", "latex").splitlines()
             if line.startswith("epoch &")]
    assert len(heads) > 1 and "w1" not in heads[0] and "error" in heads[0]


def test_chinese_names_what_the_program_names_and_sets_no_space_between_its_characters():
    text = output(save("a,y\n0,0\n1,1\n", "data.csv"), "--lang", "zh", "--format", "markdown")
    assert "学习器的计算步骤" in text and "learner" not in text
    assert "required" not in refusal("plot", "and", "--lang", "zh")
