"""The pictures that a lesson can ask for: their geometry, their labels and their files."""

import random
import re
import unicodedata
from fractions import Fraction as F
from itertools import combinations
from pathlib import Path

import pytest
from course import COURSE
from figure import FIRE, FOCUS, INK, REST, Figure, outlines, plot
from program import AND, XOR, attempt, lesson, output, refusal, save, trace

GREEN = "#0b8457"
PICTURES = (
    "boundary,learning,weights,diagram,arrow,update,lines,margin,weight-space,proof,compare,"
    "slopes,loss-surface,activations,gradients,hidden"
)
LEFT, TOP, SIDE = 66, 54, 400  # the first panel's frame


def number(text):
    return float(text.replace("−", "-"))


def reader(figure):
    """Turns a pixel of the first panel into its value, by the panel's own ticks."""

    def scale(ticks):
        (a, low), (b, high) = ticks[0], ticks[-1]
        return lambda pixel: low + (pixel - a) * (high - low) / (b - a)

    ticks = [(float(t.get("x")), float(t.get("y")) - 4.9, t.text) for t in figure.all("text")]
    x = scale(
        [
            (x, number(text))
            for x, y, text in ticks
            if abs(y - TOP - SIDE - 13) < 0.2 and x <= LEFT + SIDE
        ]
    )
    y = scale([(y, number(text)) for x, y, text in ticks if x == LEFT - 4])
    return lambda pixel: pytest.approx((x(pixel[0]), y(pixel[1])), abs=0.02)


def tips(figure, colour):
    return [outlines(path)[0][0] for path in figure.all("path", fill=colour, stroke="none")]


def test_the_arrow_stands_on_its_line_at_a_right_angle():
    figure = plot("dot-product")["arrow"]
    value = reader(figure)
    (shaft,) = (outlines(path)[0] for path in figure.all("path", stroke=GREEN))
    (edge,) = (outlines(path)[0] for path in figure.all("path", stroke=INK, stroke_width="2.5"))
    assert (1.2, 1.6) == value(shaft[0]) and (4.2, 5.6) == value(*tips(figure, GREEN))
    along, across = (complex(*end) - complex(*start) for start, end in (shaft, edge))
    assert abs((along / across).real) < 0.002


def test_an_update_is_drawn_tip_to_tail():
    figure = plot("update-arrow")["update"]
    assert {"w = (−1, 2)", "+ x", "new w = (2, 3)", "this row has z = 9"} <= set(figure.texts)
    assert tips(figure, FOCUS)[0] != tips(figure, GREEN)[1] == tips(figure, FOCUS)[1]


def holds(outline, point):
    sides = {
        (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])
        for a, b in zip(outline, outline[1:] + outline[:1])
    }
    return len(sides) == 1


@pytest.mark.parametrize("seed", range(12))
def test_weight_space_has_the_runs_path_and_shades_just_the_weights_that_fit(seed):
    chance = random.Random(seed)
    edge, side = chance.randint(-2, 2) + F(1, 2), chance.choice([-1, 1])
    rows = [[x, int((x - edge) * side > 0)] for x in (-3, chance.randint(-2, 2), 4)]
    source = lesson(
        rows, {"weights": [-2 * side], "bias": F(1, 2), "rate": 1}, figures=["weight-space"]
    )
    figure = plot(source)["weight-space"]
    value = reader(figure)
    path = [
        tuple(u["new"] for u in step["updates"])
        for step in trace(source).steps()
        if step["updates"]
    ]
    assert path == [value(tip) for tip in tips(figure, FOCUS)]

    region = outlines(figure.all("path", fill=GREEN)[0])[0]
    for _ in range(200):
        pixel = LEFT + SIDE * chance.random(), TOP + SIDE * chance.random()
        w, b = value(pixel).expected
        worst = min((w * x + b) * (2 * target - 1) for x, target in rows)
        assert abs(worst) < 0.1 or holds(region, pixel) == (worst > 0)


def test_the_margin_is_the_theorems_own_only_where_the_constant_input_has_an_axis():
    assert {"γ ≈ 0.71", "R ≈ 2.24"} <= set(plot("why-it-converges")["margin"].texts)
    assert {"margin ≈ 0.41", "With the constant input too: γ ≈ 0.398, R ≈ 1.69"} <= set(
        plot("convergence")["margin"].texts
    )


def test_the_widest_line_in_the_plane_is_found_far_from_the_origin():
    rows = [[10, 1, 0], [11, 1, 0], [14, 2, 1], [15, 2, 1]]
    assert "margin ≈ 1.58" in plot(lesson(rows, figures=["margin"]))["margin"].texts


def test_weight_space_says_when_nothing_is_feasible():
    figure = plot(lesson([[1, 0], [2, 1], [3, 0]], figures=["weight-space"]))["weight-space"]
    assert "No weights in view get every row right." in figure.texts


def test_a_proof_marks_its_rows_and_the_point_that_they_share():
    rows = [[0, 0, 0], [4, 0, 0], [0, 4, 0], [1, 1, 1]]
    figure = plot(lesson(rows))["proof"]
    assert {"row 1", "row 2", "row 3", "row 4", "(1, 1)"} <= set(figure.texts)
    assert "proof" not in plot(lesson(AND))


def test_gradients_are_those_of_the_trace_in_a_colour_of_their_own():
    figure = plot("two-outputs")["gradients"]
    (step,) = trace("two-outputs").steps("net")
    wanted = [update["gradient"] for update in step["updates"]]
    wanted += [delta for layer in step["layers"] for delta in layer["delta"]]
    drawn = [number(text.text.split(" = ")[1]) for text in figure.all("text", fill=FIRE)]
    assert sorted(drawn) == pytest.approx(sorted(map(float, wanted)))
    assert all(text.text[0] not in "gδ" for text in figure.all("text", fill=REST))


def test_a_contour_has_the_loss_that_its_label_says():
    rows = [[1, 1], [2, 3], [3, 4]]
    model = {
        "kind": "network",
        "rate": F(1, 50),
        "batch": True,
        "layers": [{"activation": "linear", "weights": [[-1]], "biases": [2]}],
    }
    figure = plot(lesson(rows, model, epochs=20, figures=["loss-surface"]))["loss-surface"]
    value = reader(figure)
    labels = [
        text
        for text in figure.all("text", fill=INK, font_size="14")
        if re.fullmatch(r"[\d.]+", text.text)
    ]
    assert len(labels) >= 3
    for label in labels:
        w, b = value((float(label.get("x")), float(label.get("y")) - 4.9)).expected
        assert sum((t - w * x - b) ** 2 / 2 for x, t in rows) == pytest.approx(
            float(label.text), rel=0.03
        )


def test_the_hidden_space_has_each_row_where_the_hidden_units_put_it():
    figure = plot("xor-circuit")["hidden"]
    assert {"rows 2, 3", "row 1", "row 4", "OR", "NAND"} <= set(figure.texts)
    centre = figure.all("circle", fill=FIRE)[0]
    assert (1, 1) == reader(figure)((float(centre.get("cx")), float(centre.get("cy"))))


@pytest.mark.parametrize("name", ["order", "xor-network", "scaling"])
def test_every_rerun_is_drawn(name):
    figure = plot(name)["compare"]
    assert all(rerun["name"] in figure.words for rerun in trace(name).comparisons())


def test_a_run_of_one_step_has_no_curve_of_one_dot():
    assert not {"learning", "weights"} & set(plot("backprop"))


def box_of(text):
    """Narrower than any font, so that an overlap is a real one."""
    size = float(text.get("font-size"))
    width = size * sum(1 if unicodedata.east_asian_width(c) == "W" else 0.45 for c in text.text)
    left = float(text.get("x")) - width * {"start": 0, "end": 1}.get(text.get("text-anchor"), 0.5)
    return left, float(text.get("y")) - size * 0.75, left + width, float(text.get("y"))


def meet(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("hidden", [[1], [3], [3, 3], [4, 4], [4, 2]])
def test_no_two_gradients_are_written_in_one_place(hidden):
    source = lesson([[1, 2, 0.1, 0.9]], {"kind": "network", "hidden": hidden}, targets=2, epochs=1)
    texts = plot(source, "--figures", "gradients")["gradients"].all("text")
    assert [(a.text, b.text) for a, b in combinations(texts, 2) if meet(box_of(a), box_of(b))] == []


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", COURSE)
def test_a_lessons_figures_are_legible_and_no_text_covers_a_point_or_a_label(name, language):
    output("run", name, "--lang", language, "-o", "handout.md")
    for path in Path("handout-figures").glob("*.svg"):
        figure = Figure(path)
        texts = [text for text in figure.all("text") if not text.get("transform")]
        assert min(float(text.get("font-size")) for text in texts) >= 12, path
        assert [t.text for t in texts if t.text.endswith("…")] == [], path
        assert [
            (a.text, b.text) for a, b in combinations(texts, 2) if meet(box_of(a), box_of(b))
        ] == [], path
        points = [
            (float(c.get("cx")), float(c.get("cy")))
            for c in figure.all("circle")
            if float(c.get("r")) < 8
        ]
        points += [
            corner
            for square in figure.all("path", stroke=REST, fill="#ffffff")
            for corner in outlines(square)[0]
        ]
        assert [
            text.text
            for text in texts
            for x, y in points
            if meet(box_of(text), (x - 2, y - 2, x + 2, y + 2))
        ] == [], path


@pytest.mark.parametrize(
    "rows",
    [
        AND,
        XOR,
        [[0, 0], [0, 1]],
        [[0, 0, 0]],
        [[5, 1]],
        [[1, 1, 1], [2, 2, 1]],
        [[10**100, -(10**100), 0], [-(10**100), 10**100, 1]],
        [[F(1, 10**200), 0, 0], [F(2, 10**200), 0, 1]],
        [[10**18, 0], [10**18 + 1, 1]],
        [[1, 2, 3, 0], [3, 2, 1, 1]],
    ],
    ids=["and", "xor", "twins", "origin", "lone", "one class", "vast", "tiny", "close", "three"],
)
@pytest.mark.parametrize(
    "model",
    [
        {},
        {"learn_bias": False, "rate": 1},
        {"kind": "hebb"},
        {"kind": "kernel"},
        {"kind": "network", "hidden": [2]},
        {"kind": "network", "rate": 1000, "layers": [{"units": 1, "activation": "linear"}]},
    ],
    ids=["perceptron", "no bias", "hebb", "kernel", "network", "diverging"],
)
def test_any_picture_of_any_run_is_sound_or_is_declined(rows, model):
    source = save(lesson(rows, model, epochs=30, compare=[{"name": "short", "set": {"epochs": 1}}]))
    drawn = set(plot(source, "--figures", PICTURES))
    told = attempt("plot", source, "--figures", PICTURES, "-o", "out").stderr
    declined = set(re.findall(r'"(\S+)" was not drawn. It needs', told))
    assert drawn ^ declined == set(PICTURES.split(","))


class TestMarkdown:
    def test_figures_are_files_beside_the_handout(self):
        Path("week 1").mkdir()
        output("run", "xor", "-o", "week 1/my notes.md")
        links = re.findall(r"\]\((\S+)\)", Path("week 1/my notes.md").read_text("utf-8"))
        assert links == ["my%20notes-figures/proof.svg", "my%20notes-figures/learning.svg"]
        assert "row 4" in Figure("week 1/my notes-figures/proof.svg").texts

    def test_a_later_run_clears_its_own_figures_and_keeps_all_else(self):
        output("run", "xor", "-o", "a.md")
        save("<svg/>", "a-figures/hidden.svg")
        Path("a-figures/proof.svg").rename("a-figures/proof-1.svg")
        output("run", "dot-product", "-o", "a.md")
        assert {path.stem for path in Path("a-figures").iterdir()} == {"arrow", "hidden", "proof-1"}

    def test_an_edited_figure_stops_the_run_and_nothing_changes(self):
        output("run", "xor", "-o", "a.md")
        before = Path("a.md").read_bytes()
        save(
            Path("a-figures/proof.svg").read_text("utf-8").replace("row 4", "mine"),
            "a-figures/proof.svg",
        )
        assert "proof.svg" in refusal("run", "xor", "--lang", "zh", "-o", "a.md")
        assert Path("a.md").read_bytes() == before
