"""What plot draws, read back from the SVG."""

import math
import random
from fractions import Fraction as F
from pathlib import Path

import pytest
from course import written
from figure import BOTTOM, FIRE, FIRE_TINT, FOCUS, LEFT, REST, RIGHT, TOP, Figure, outlines, plot
from program import AND, NAMES, ROOT, lesson, output, refusal, save


def assert_shading_agrees_with_the_markers(figure, firing, resting):
    assert [figure.is_shaded(point) for point in figure.circles(fill=FIRE)] == [True] * firing
    assert [figure.is_shaded(point) for point in figure.squares()] == [False] * resting


@pytest.mark.parametrize("name", NAMES)
def test_a_lessons_figures_are_well_formed_and_inside_their_frames(name):
    drawn = {figure["draw"] if isinstance(figure, dict) else figure
             for figure in written(name)["figures"]}
    usual = {"diagram", "boundary"} if "outputs" in written(name) else {"diagram"}
    assert usual | drawn <= set(plot(name))


@pytest.mark.parametrize("seed", range(40))
def test_the_shaded_side_holds_exactly_the_rows_that_fire(seed):
    chance = random.Random(seed)
    weights = [chance.randint(-5, 5), chance.randint(-5, 5)]
    if seed < 8:
        weights = [[0, 2], [0, -2], [3, 0], [-3, 0]][seed % 4]
    bias = chance.randint(-12, 12) + F(1, 2)
    points = chance.sample([(x, y) for x in range(-6, 7) for y in range(-6, 7)], 30)
    rows = [[x, y, int(weights[0] * x + weights[1] * y + bias > 0)] for x, y in points]
    figure = plot(lesson(rows, {"weights": weights, "bias": bias}))["boundary"]
    firing = sum(row[2] for row in rows)
    assert_shading_agrees_with_the_markers(figure, firing, len(rows) - firing)


class TestAndFromZero:
    @pytest.fixture
    def slides(self):
        return plot("and", "--steps", "--model", "learner")

    def test_there_is_a_slide_for_each_step_with_its_row_ringed(self, slides):
        steps = sorted(name for name in slides if name.startswith("step-"))
        assert steps == [f"step-{number:03}" for number in range(1, 25)]
        rings = [slides[name].circles(stroke=FOCUS) for name in steps]
        assert rings == rings[:4] * 6 and len({ring for ring, in rings}) == 4

    def test_zero_weights_have_no_line(self, slides):
        for name in ("step-001", "step-002", "step-003"):
            slide = slides[name]
            assert slide.line() == slide.line_before() == slide.plotted(fill=FIRE_TINT) == []
            assert "no line: the weights are 0, and it rests everywhere" in slide.texts

    def test_step_6_points_to_a_line_outside_the_frame(self, slides):
        slide = slides["step-006"]
        assert slide.line() == slide.plotted(fill=FIRE_TINT) == []
        assert len(slide.line_before()) == 1
        assert "The line lies outside the picture →" in slide.texts

    def test_step_10_is_a_vertical_line_through_x1_equals_1(self, slides):
        slide = slides["step-010"]
        (ends,), ((x, y),) = slide.line(), slide.circles(fill=FIRE)
        assert sorted(height for _, height in ends) == [TOP, BOTTOM]
        assert ends[0][0] == ends[1][0] == pytest.approx(x, abs=0.11)
        assert slide.is_shaded((x + 5, y)) and not slide.is_shaded((x - 5, y))


def test_one_input_gets_a_number_line():
    rows = [[0, 1], [1, 1], [3, 0], [4, 0]]
    figure = plot(lesson(rows, {"weights": [-1], "bias": 2}))["boundary"]
    assert_shading_agrees_with_the_markers(figure, 2, 2)
    heights = [y for _, y in figure.circles(fill=FIRE) + figure.squares()]
    assert max(heights) - min(heights) < 0.2
    ((first, second),) = figure.line()
    assert first[0] == second[0] == (LEFT + RIGHT) / 2


def test_three_inputs_get_each_rows_z_against_the_threshold():
    rows = [[0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 1], [1, 1, 1, 1]]
    figure = plot(lesson(rows, {"weights": [1, 1, 1], "bias": F(-3, 2)}))["boundary"]
    assert {"row", "z"} <= set(figure.texts)
    assert_shading_agrees_with_the_markers(figure, 2, 2)
    (((_, zero), (_, also_zero)),) = figure.line()
    heights = [zero - y for _, y in sorted(figure.circles(fill=FIRE) + figure.squares())]
    assert zero == also_zero
    assert [h / heights[-1] * 1.5 for h in heights] == pytest.approx([-1.5, -0.5, 0.5, 1.5], 0.01)


def test_a_circuit_shades_a_region_that_no_line_could():
    assert_shading_agrees_with_the_markers(
        plot("xor-circuit", "--model", "circuit")["boundary"], 2, 2)


def test_regression_draws_the_fit_through_the_rows_and_shades_nothing():
    rows = [[x, 2 * x + F(1, 2)] for x in range(-2, 3)]
    model = {"kind": "network", "layers": [{"units": 1, "activation": "linear"}],
             "loss": "half_squared", "rate": F(1, 20)}
    figure = plot(lesson(rows, model, epochs=300, detail="summary"))["boundary"]
    (curve,) = figure.line()
    assert figure.all("path", fill=FIRE_TINT) == [] and len(figure.circles(fill=FIRE)) == 5
    for marker in figure.circles(fill=FIRE):
        assert min(math.dist(marker, point) for point in curve) < 3


@pytest.mark.parametrize("rows", [
    [[-10**15, 1, 0], [10**15, 2, 1]],
    [[10**100, -10**100, 0], [-10**100, 10**100, 1]],
    [[F(1, 10**30), 0, 0], [F(2, 10**30), 0, 1]],
    [[10**18, 0, 0], [10**18 + 1, 1, 1]],
    [[5, 0, 0], [5, 1, 1]],
    [[0, 0, 0], [0, 0, 1]],
    [[7, 1]],
], ids=["huge", "vast", "tiny", "close", "constant", "same", "lone"])
def test_extreme_inputs_stay_in_the_frame(rows):
    figure = plot(lesson(rows, epochs=3), "--steps")["boundary"]
    markers = figure.circles(fill=FIRE) + figure.squares()
    assert len(markers) == len(rows)
    assert all(LEFT < x < RIGHT and TOP < y < BOTTOM for x, y in markers)


@pytest.mark.parametrize("words", ["<b>", "</text>", "</script>", "a & b", "&lt;", "]]>", "'\""])
def test_a_lessons_words_stay_text(words):
    figures = plot(lesson(AND, title=words + " t", inputs=[words, "other"], epochs=1), "--steps")
    assert words + " t" in figures["boundary"].texts
    for name in ("boundary", "diagram", "weights", "step-001"):
        assert words in figures[name].words, name


@pytest.mark.parametrize("character", ["\x1b", "\x0b", "\ufffe", "\uffff"], ids=ascii)
def test_characters_that_xml_forbids_do_not_spoil_a_figure(character):
    plot(lesson(AND, title=f"a{character}b", inputs=[f"c{character}d", "other"]))


def test_too_many_slides_are_refused_before_anything_is_written():
    assert "2000" in refusal("plot", "xor", "-o", "out", "--steps", "--detail", "steps",
                             "--show-epochs", "1-600", "--set", "epochs=600",
                             "--set", "early_stop=false").replace(",", "")
    assert not Path("out").exists()


@pytest.mark.parametrize("name, figure", [
    ("rain", "boundary"), ("rings", "boundary"), ("weight-space", "weight-space")])
def test_the_figures_in_the_docs_are_current(name, figure):
    output("plot", name, "-o", "out")
    kept = ROOT / "docs" / "figures" / f"{name}-{figure}.svg"
    assert kept.read_bytes() == Path(f"out/{figure}.svg").read_bytes(), (
        f"copy {figure}.svg from `perceptrace plot {name}` to {kept}")


def test_the_weights_are_drawn_at_every_update_of_a_run_with_many_steps_and_few_mistakes():
    output("plot", "iris", "-o", "figures")
    (sepal, _swatch) = [outlines(path)[0] for path in
                        Figure("figures/weights.svg").all("path", stroke=REST, stroke_width="2")]
    moves = sum(a[1] != b[1] for a, b in zip(sepal, sepal[1:]))
    assert moves == 2 + 2 + 3 + 2 + 1


def test_long_names_leave_room_for_the_numbers_of_the_boundary():
    names = ["hours of study in the week before the exam", "share of the lectures attended"]
    output("plot", save(lesson(AND, inputs=names)), "-o", "figures")
    assert any(text.endswith("− 0.3 = 0") for text in Figure("figures/boundary.svg").texts)
