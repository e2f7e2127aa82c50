"""Right work gets full marks however it is laid out, or is told what else was asked for."""

import json
from fractions import Fraction as F

import pytest
from program import lesson, output, prose, save
from student import (GATE, SEEDS, Exercise, as_csv, as_trace, drawn, grade, is_full, without,
                     written)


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


def test_full_width_digits_are_numbers():
    table = as_csv(GATE.work(), cell=lambda value: written(value).replace("2", "２"))
    assert is_full(GATE.grade({"": table})[""])


def in_columns(lines, width=9):
    return "".join("".join(cell.rjust(width) for cell in line) + "\n" for line in lines)


def cells_of(table, cell=written):
    return [list(table[0])] + [list(map(cell, line.values())) for line in table]


def with_banners(text, rows, banner, head=1):
    lines = text.splitlines(keepends=True)
    for epoch in range((len(lines) - head) // rows, 0, -1):
        lines.insert(head + (epoch - 1) * rows, banner.format(epoch) + "\n")
    return "My homework, week 3\n" + "".join(lines) + "Done after 3 epochs, with 2 mistakes left.\n"


def befores(exercise, key):
    start = dict(zip(exercise.weights, exercise.start))
    start[exercise.weights[-1]] *= -1 if exercise.threshold else 1
    return [start] + [{name: line[name] for name in exercise.weights} for line in key]


def logged(exercise, key, start):
    """What a program prints as it goes."""
    *weights, bias = exercise.weights

    def state(line, word=""):
        return (f"{word} weights: array({[float(line[n]) for n in weights]}), "
                f"{word} {bias}: np.float64({float(line[bias])})\n")

    text = state(start, "Initial")
    for t in key:
        text += f"--- Epoch {t['epoch']} ---\n" * (t["row"] == 1)
        text += (f"Row {t['row']}: x={[t[n] for n in exercise.given[2:-1]]} target={t['target']}\n"
                 f"  z = w·x + b = {written(t['z'])} >= 0? y = {t['y']}, error={t['error']}\n")
        text += "  -> update: " + state(t)
        text += f"Total error: 2\nEnd of epoch {t['epoch']}: {state(t)}" * (t["row"] == 4)
    return text + state(key[-1], "Final")


def printed_forms(exercise):
    key, names, rows = exercise.work(), exercise.weights, len(exercise.rows)
    before, bare = befores(exercise, key), without(key, "epoch", "row")
    working = without(key, *names)

    def marked(mark):
        return [line | {n: mark for n in names if line[n] == old[n]}
                for line, old in zip(key, before)]

    def vector(form, join, columns=names[:-1], head="w"):
        return [line | {head: form.format(join.join(written(own[n]) for n in columns))}
                | {n: own[n] for n in names if n not in columns}
                for line, own in zip(working, key)]

    def signed(form):
        return lambda v: form.format(written(-v)) if v < 0 else written(v)

    changes = [{f"Δ{n}": line[n] - old[n] for n in names} for line, old in zip(key, before)]
    markdown = ["| " + " | ".join(line) + " |" for line in cells_of(key)]
    markdown.insert(1, "|" + "---|" * len(key[0]))
    rule = "+" + "----------+" * len(key[0]) + "\n"
    return {
        **{f"unchanged as {mark!r}": marked(mark)
           for mark in ["", '"', '""""', "〃", "-", "—", "same", "no change", "不变"]},
        "unchanged, in columns": in_columns(cells_of(marked(""))),
        "dittos, in columns": in_columns(cells_of(marked('"'))),
        "dashes, in columns": in_columns(cells_of(marked("-"))),
        "merged epochs, in columns": in_columns(cells_of(
            [t | {"epoch": t["epoch"] if t["row"] == 1 else ""} for t in key])),
        "banners": with_banners(as_csv(bare), rows, "Epoch {}"),
        "banners, in columns": with_banners(in_columns(cells_of(bare)), rows, "== Epoch {} =="),
        "notes": with_banners(as_csv(key), rows, "# so far 2 mistakes in {} epochs, I think"),
        "header again": with_banners(as_csv(bare), rows, ",".join(bare[0])),
        "markdown": with_banners("\n".join(markdown) + "\n", rows, "\n**Epoch {}**\n", 2),
        "box": rule + rule.join(line + "\n" for line in markdown if "---" not in line) + rule,
        "box characters": "\n".join(markdown).replace("|", "│").replace("---", "───"),
        "vector": vector("[{}]", ", "),
        "quoted vector": vector('"({})"', ","),
        "numpy vector": in_columns(cells_of(vector("[ {} ]", "  ")), 34),
        "vector with bias": vector("({})", "; ", names, f"({' '.join(names)})"),
        "brackets": as_csv(key, cell=signed("({})")),
        "spaced minus": as_csv(key, cell=signed("- {}")),
        "spaced minus, in columns": in_columns(cells_of(key, signed("- {}"))),
        "trailing minus": as_csv(key, cell=signed("{}-")),
        "fractions": as_csv(key, cell=lambda v: str(F(v))),
        "changes too": [a | b | {n: c[n] for n in names} for a, b, c in zip(working, changes, key)],
        "changes alone": [a | b for a, b in zip(working, changes)],
        "old weights at the side": [{f"old {n}": old[n] for n in names} | line
                                    for line, old in zip(key, before)],
        "the same names twice": "".join(
            ",".join(a + b) + "\n" for a, b in zip(cells_of(before), cells_of(key))),
        "only the weights before": [old | line for line, old in zip(working, before)]
        + [before[-1] | dict.fromkeys(working[0], "")],
        "start in a line of its own": [dict.fromkeys(key[0], "") | before[0] | {"epoch": "start"},
                                       *key],
        "no error": without(key, "error"),
        "statements": "".join(", ".join(f"{n}={written(v)}" for n, v in line.items()) + "\n"
                              for line in key),
        "on its side": "".join(",".join(line) + "\n" for line in zip(*cells_of(key))),
        "accounting": as_csv(key, cell=lambda v: signed("({})")(v) if v else " - "),
        "bold and arrows": [line | {n: f"{written(old[n])} → **{written(line[n])}**" for n in names}
                            for line, old in zip(key, before)],
        "records": json.dumps([{name: float(v) for name, v in t.items()} for t in key], indent=1),
        "a log": logged(exercise, key, before[0]),
        "a line for each quantity": "step,quantity,value\n" + "".join(
            f"{step},{name},{written(line[name])}\n"
            for step, line in enumerate(key, 1) for name in exercise.worked),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_tables_as_students_print_them(seed):
    exercise = drawn(seed)
    marked = exercise.grade(printed_forms(exercise))
    assert {form: marks for form, marks in marked.items() if not is_full(marks)} == {}


@pytest.mark.parametrize("cause", ["bias-sign", "rate-left-out", "tie-rule", "input-left-out"])
def test_a_layout_changes_neither_the_mark_nor_the_cause(cause):
    class Mistaken(Exercise):
        def work(self):
            return GATE.work(cause)

    (plain,) = GATE.grade({"": GATE.work(cause)}).values()
    assert cause in plain["causes"]
    marked = GATE.grade(printed_forms(Mistaken(GATE.lesson)))
    assert {form: marks for form, marks in marked.items()
            if marks["score"] != plain["score"] or cause not in marks["causes"]} == {}


# Li Hang, Statistical Learning Methods, example 2.1.
BOOK = lesson([[3, 3, 1], [4, 3, 1], [1, 1, -1]],
              {"rate": 1, "at_zero": "mistake", "update": "target"}, labels=[-1, 1])
UPDATES = [(1, 3, 1), (3, 2, 0), (3, 1, -1), (3, 0, -2), (1, 3, -1), (3, 2, -2), (3, 1, -3)]
LISTS = {
    "by row": "row,w1,w2,b\n" + "".join(f"{r},{w},{w},{b}\n" for r, w, b in UPDATES),
    "as the book has it": "迭代次数,误分类点,w,b\n0,,0,0\n" + "".join(
        f'{i},x{r},"({w},{w})ᵀ",{b}\n' for i, (r, w, b) in enumerate(UPDATES, 1)),
    "with its lines and its end": "迭代次数,误分类点,w,b,w·x+b\n0,,0,0,0\n" + "".join(
        f"{i},x{r},({w} {w})T,{b},{w}x(1)+{w}x(2){b:+}\n" for i, (r, w, b) in enumerate(UPDATES, 1))
    + "8,0,(1 1)T,-3,\n",
    "by inputs": "x  w  b\n" + "".join(
        f"{(3, 3) if r == 1 else (1, 1)}  [{w} {w}]  {b}\n" for r, w, b in UPDATES),
    "weights alone": "w1,w2,b\n0,0,0\n" + "".join(f"{w},{w},{b}\n" for _, w, b in UPDATES),
    "bias first": "w\n" + "".join(f"({b}, {w}, {w})\n" for _, w, b in UPDATES),
}


@pytest.mark.parametrize("form", LISTS)
def test_a_list_of_updates_is_right_and_is_told_what_else_a_table_has(form):
    files = save(BOOK), save(LISTS[form], "list.csv")
    assert is_full(grade(*files, "--ask", "updates")[0])
    assert is_full(grade(*files, "--ask", "final")[0])
    (marks,), text = grade(*files), prose("grade", *files)
    assert (marks["first_error"], marks["causes"], marks["score"]) == (None, [], F("33.3"))
    assert "a line for each update" in text and "wrong" not in text


def test_a_line_for_each_epoch_is_never_wrong():
    ends = without([t for t in GATE.work() if t["row"] == 4], *GATE.given[1:], "z", "y", "error")
    files = save(GATE.lesson), save(as_csv(ends), "ends.csv")
    assert "a line for each epoch" in prose("grade", *files)
    assert grade(*files)[0]["first_error"] is None and is_full(grade(*files, "--ask", "final")[0])


def test_other_givens_mean_another_exercise():
    rows = [[2 * a - 1, 2 * b - 1, target] for a, b, target in GATE.rows]
    table = Exercise(GATE.lesson | {"data": {"rows": rows}}).work()
    (marks,) = GATE.grade({"": table}).values()
    assert (marks["score"], marks["another_exercise"], marks["causes"]) == (0, True, [])
    assert "In row 1, for one, sun is −1, where this exercise has 0" in prose(
        "grade", "lesson.json", "0.csv")


def test_one_miscopied_row_or_a_stray_column_is_no_other_exercise():
    key = GATE.work()
    marked = GATE.grade({"row": [t | {"x1": 7} if t["row"] == 2 else t for t in key],
                         "column": [t | {"target": i} for i, t in enumerate(key)]})
    assert all(map(is_full, marked.values()))


def test_a_line_that_no_table_needs_is_refused():
    marked = GATE.grade({"long": "epoch 1 " + "z 0 " * 30_000, "right": GATE.work()})
    assert "line 1" in marked["long"]["error"] and is_full(marked["right"])
