"""Worksheets on networks, graphs and the other learners, worked by students written here."""

import csv
import math
from fractions import Fraction as F
from pathlib import Path

import pytest
from other_students import backpropagate, chain_rule, delta_rule, dual, hebb, listed, multiclass
from program import ROOT, exact, lesson, output, prose, refusal, save
from student import as_csv, grade, is_full


def variants(source, count, *options):
    output("worksheet", source, "--students", count, "-o", "set", *options)
    return {path.stem: exact(path.read_text("utf-8")) for path in Path("set/lessons").iterdir()}


def marked(lessons, student):
    for name, variant in lessons.items():
        save(student(variant), f"in/{name}.csv")
    return grade("set", "in")


def key_of(name):
    lines = Path(f"set/keys/{name}.csv").read_text("utf-8").splitlines()
    return dict(line.split(",")[1:] for line in lines[1:])


TWO_OUTPUTS = lesson(
    [[F("0.05"), F("0.1"), F("0.01"), F("0.99")]],
    {"kind": "network", "rate": F("0.5"), "layers": [{"units": 2, "activation": "sigmoid"}] * 2},
    targets=2,
    epochs=1,
)
USUAL = [
    "slope-left-out",
    "slope-twice",
    "updated-weights",
    "gradient-sign",
    "factor-two",
    "bias-not-updated",
]


@pytest.mark.parametrize(
    "source, causes",
    [("backprop", USUAL), (TWO_OUTPUTS, [*USUAL, "one-path-only", "weights-transposed"])],
)
def test_every_variant_of_a_network_shows_every_misconception(source, causes):
    lessons = variants(source if isinstance(source, str) else save(source), 30)
    assert "<svg" in Path("set/sheets/s001.html").read_text("utf-8")
    for variant in lessons.values():
        weights = [
            w for layer in variant["models"][0]["layers"] for u in layer["weights"] for w in u
        ]
        assert all(10 * value % 1 == 0 for value in weights + variant["data"]["rows"][0])
    for places in (3, 4, 6, 15):
        assert all(
            map(is_full, marked(lessons, lambda v: listed([backpropagate(v, None, places)])))
        )
    for cause in causes:
        for marks in marked(lessons, lambda v: listed([backpropagate(v, cause)])):
            assert cause in marks["causes"] and "slip" not in marks["causes"], (cause, marks)
            assert marks["score"] == F("66.7") and "belongs_to" not in marks, (cause, marks)


def test_a_network_s_work_in_other_layouts():
    source = ROOT / "lessons" / "backprop.json"
    variant = exact(source.read_text("utf-8"))
    work = backpropagate(variant | {"models": variant["models"][1:]})
    weights = [name for name in work if f"{name}.gradient" in work]
    forms = {
        "wide": as_csv([work]),
        "reversed": as_csv([{"value": v, "quantity": n, "step": 1} for n, v in work.items()]),
        "statements": "".join(f"{name} = {value}\n" for name, value in work.items()),
        "two columns": "".join(f"{name}\t{value}\n" for name, value in work.items()),
        "as slopes": listed(
            [
                {
                    f"∂L/∂{n[:-9]}" if n.endswith("gradient") else n.replace("delta", "δ"): v
                    for n, v in work.items()
                }
            ]
        ),
        "a line for each unit": "name,z,a,delta,gradient,value\n"
        + f"loss,,,,,{work['loss']}\n"
        + "".join(
            f"{u},{work[u + '.z']},{work[u + '.a']},{work[u + '.delta']},,\n"
            for u in ["h1", "h2", "out"]
        )
        + "".join(f"{w},,,,{work[w + '.gradient']},{work[w]}\n" for w in weights),
        "our own table": output("run", "backprop", "--format", "csv"),
        "trace": output("run", "backprop", "--format", "json"),
    }
    files = [save(text, f"{i}.txt") for i, text in enumerate(forms.values())]
    assert [
        form for form, marks in zip(forms, grade("backprop", *files)) if not is_full(marks)
    ] == []
    slipped = save(listed([work | {"h2.w1": 0.9}]), "slip.csv")
    assert "h2.w1 = 0.8 − 1×0.02334 = 0.77666 Cause (slip)" in prose("grade", "backprop", slipped)


def test_a_graph():
    lessons = variants("two-paths", 40)
    assert all(map(is_full, marked(lessons, lambda v: listed([chain_rule(v)]))))
    for marks in marked(lessons, lambda v: listed([chain_rule(v, "one-path-only")])):
        assert "one-path-only" in marks["causes"] and marks["first_error"]["column"] == "x.gradient"
    table = "node,value,gradient\nx,2,7\ny,3,2\nq,5,2\nf,10,1\n"
    assert is_full(grade("two-paths", save(table, "nodes.csv"))[0])
    local = listed([chain_rule({"data": {"rows": [[2, 3]]}}, "incoming-left-out")])
    (marks,) = grade("two-paths", save(local, "local.csv"))
    assert (marks["causes"], marks["score"]) == (["incoming-left-out"], 50)


@pytest.mark.parametrize(
    "source, student, causes",
    [
        ("multiclass", multiclass, ["rival-not-lowered", "all-others-lowered"]),
        ("dual", dual, ["sum-without-labels", "alpha-signed"]),
        ("hebb", hebb, ["label-left-out", "only-on-mistakes"]),
        ("delta-rule", delta_rule, ["rate-left-out"]),
    ],
)
def test_the_other_learners(source, student, causes):
    lessons = variants(source, 30)
    assert [marks for marks in marked(lessons, student) if not is_full(marks)] == []
    for cause in causes:
        for marks in marked(lessons, lambda variant: student(variant, cause)):
            assert cause in marks["causes"] and not is_full(marks), (cause, marks)


COURSE = [path.stem for path in sorted((ROOT / "lessons").glob("*.json"))
          if path.stem not in ("dot-product", "veto")]


@pytest.mark.parametrize("source", COURSE)
def test_every_lesson_gives_sheets_whose_keys_are_right_and_differ(source):
    lessons = variants(source, 4, "--format", "moodle", "--format", "latex")
    assert all(map(is_full, grade("set", "set/keys")))
    assert {marks["score"] for marks in grade("set", "set/blanks")} == {0}
    for name in lessons:
        output("run", f"set/lessons/{name}.json", "--detail", "steps", "-o", f"{name}.json")
    assert all(map(is_full, grade("set", *(f"{name}.json" for name in lessons))))
    (marks,) = grade("set", save(Path("set/keys/s002.csv").read_text("utf-8"), "s001.csv"))
    # These are so small that two variants are one slip apart, and a slip accuses nobody.
    is_tiny = source in ("slopes", "why-it-converges")
    assert marks["causes"] == ["slip"] if is_tiny else marks["belongs_to"] == "s002"


def test_a_blank_has_the_lines_of_its_key():
    variants("backprop", 1)
    key, blank = (
        list(csv.reader(Path(f"set/{kind}/s001.csv").read_text("utf-8").splitlines()))
        for kind in ("keys", "blanks")
    )
    assert (
        key[0] == ["step", "quantity", "value"]
        and [line[:2] + [""] for line in key[1:]] == blank[1:]
    )


def test_a_perceptron_beside_a_network_is_still_marked():
    output("run", "delta-rule", "--model", "learner", "--set", "show_epochs=null", "-o", "mine.csv")
    assert is_full(grade("delta-rule", "mine.csv")[0])
    assert not is_full(grade("delta-rule", "mine.csv", "--model", "net")[0])


def test_a_network_too_large_for_a_pencil_is_refused():
    assert "hidden=2" in refusal(
        "worksheet", "rings", "--set=hidden=30", "--students=2", "-o", "set"
    )


@pytest.mark.parametrize(
    "text",
    [
        "q = x + y = 2 + 3 = 5\nf = q*x = 10\ndf/dq = x = 2\ndx = 5\ndx += 2\ndfdy = 2\ndq/dx = 1",
        "q: data=5.0, grad=2.0\nf: data=10, grad=1\nx: data=2, grad=7\ny: data=3, grad=2\n",
        "node,x,y,q,f\nvalue,2,3,5,10\ngradient,7,2,2,1\n",
        "Node|Forward|∂f/∂node\nq = x + y|5|2\nf = q*x|10|1\nx|2|7\ny|3|2\n",
        "q = tensor(5., grad_fn=<Add>)\nf ≈ 10\nq.grad: 2\nx.grad = tensor(7.)\n$y.grad = 2$\n",
    ],
)
def test_a_graph_as_students_write_it(text):
    assert is_full(grade("two-paths", save(text, "mine.txt"))[0])


@pytest.mark.parametrize("source", ["two-paths", "backprop", "softmax", "delta-rule"])
def test_zeros_earn_next_to_nothing(source):
    for name in variants(source, 10):
        blank = Path(f"set/blanks/{name}.csv").read_text("utf-8")
        save(blank.replace(",\n", ",0\n"), f"in/{name}.csv")
    assert max(marks["score"] for marks in grade("set", "in")) <= 15


def test_a_softmax_loss_follows_from_its_rounded_share():
    for name, variant in variants("softmax", 30).items():
        key = key_of(name)
        share = float(key["ABC"[variant["data"]["rows"][0][-1]] + ".a"])
        save(listed([key | {"loss": round(-math.log(share), 4)}]), f"in/{name}.csv")
    assert all(map(is_full, grade("set", "in")))


def test_no_variant_of_a_graph_has_a_tie_or_a_gradient_too_faint_to_check():
    model = {"kind": "graph", "formula": "f = sigmoid(in1*in2 + max(in3, in4))"}
    source = lesson([[2, -1, 1, 3]], model, targets=0)
    del source["outputs"]
    for name, variant in variants(save(source), 100).items():
        assert len(set(variant["data"]["rows"][0])) == 4
        key = key_of(name)
        assert all(abs(F(key[f"in{i}.gradient"])) >= F("0.02") for i in (1, 2))
