"""What the lessons on further kinds of model say, and their exercises' answers, is what runs."""

import re
from fractions import Fraction as F
from math import hypot

import pytest
from program import LESSONS, dumps, exact, output, trace
from pytest import approx

SYLLABUS = ["picking", "margin", "averaged", "multiclass", "features", "dual", "kernel",
            "held-out", "chain-rule", "softmax", "mini-batch", "l2"]


def written(name):
    return exact((LESSONS / f"{name}.json").read_text(encoding="utf-8"))


def options(settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={dumps(value)}")]


def run(name, **settings):
    """A lesson's trace, with every step of its first epochs."""
    shown = {"detail": "steps", "show_epochs": ["1-20"]}
    return trace(LESSONS / f"{name}.json", *options(settings | shown))


def exercise(name, number, **further):
    return run(name, **written(name)["try"][number - 1]["set"] | further)


def compared(lesson):
    return {event["name"]: event for event in lesson.comparisons()}


def line(event):
    return [*event["weights"], event["bias"]]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def updated_rows(lesson):
    return [step["row"] for step in lesson.steps() if step["updates"]]


def margins(name, event):
    """t×z for each of a lesson's rows."""
    return [t * dot(line(event), [*x, 1]) for *x, t in written(name)["data"]["rows"]]


def unit_weights(event):
    return event["layers"][0]["weights"][0]


def weight_path(lesson):
    return [update["new"] for step in lesson.steps("net") for update in step["updates"]]


@pytest.mark.parametrize("name", SYLLABUS)
def test_every_exercise_has_an_answer_in_both_languages_and_settings_that_run(name):
    exercises = written(name)["try"]
    assert len(exercises) >= 2
    for one in exercises:
        for text in (one["ask"], one["answer"]):
            assert text["en"] and re.search("[\u4e00-\u9fff]", text["zh"])
            assert "--set" not in text["en"] + text["zh"]
        for language in ("en", "zh"):
            output("run", LESSONS / f"{name}.json", "--lang", language,
                   *options(one.get("set", {})))


def test_picking_the_first_mistake_follows_li_hang():
    picking = run("picking")
    assert updated_rows(picking) == [1, 3, 3, 3, 1, 3, 3]
    assert (picking.line(), picking.result()["epochs"]) == ([1, 1, -3], 8)
    assert [m < 0 for m in margins("picking", picking.epochs()[3])] == [True, True, False]


def test_picking_other_ways_end_on_other_right_lines():
    runs = compared(run("picking"))
    assert line(runs["a random mistake"]) == [3, 1, -5]
    assert line(runs["rows 2, 3, 1 in turn"]) == [1, 0, -2]
    assert {event["wrong"] for event in runs.values()} == {0}


def test_picking_answers():
    listed, in_turn = exercise("picking", 1), exercise("picking", 2)
    assert updated_rows(listed) == [1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3]
    assert listed.line() == [2, 1, -5]
    assert updated_rows(in_turn) == updated_rows(run("picking"))
    assert in_turn.result()["epochs"] == 6


def distance(event):
    return min(margins("margin", event)) / hypot(*event["weights"])


def test_margin_a_right_row_updates_and_the_line_moves_away():
    margin = run("margin")
    plain = compared(margin)["no margin"]
    assert updated_rows(margin) == [1, 2] and margin.steps()[1]["error"] == 0
    assert (line(plain), plain["mistakes"], margins("margin", plain)[1:]) == ([3, 0, 1], 1, [2, 1])
    assert min(margins("margin", margin.result())) == 9
    assert [distance(plain), distance(margin.result())] == approx([1 / 3, 1.8])


def test_margin_the_band_counts_another_mistake_and_updates_alike():
    margin = run("margin")
    band = compared(margin)["undecided band"]
    assert (line(band), band["mistakes"]) == (margin.line(), margin.result()["mistakes"] + 1)


def test_margin_answers():
    fast, fausett = exercise("margin", 1), exercise("margin", 2)
    assert (fast.line(), updated_rows(fast)) == ([30, 0, 10], [1])
    assert min(margins("margin", fast.result())) == 10
    assert distance(fast.result()) == approx(1 / 3)
    assert {step["z"] for step in fausett.steps() if step["y"] == 0} == {0}
    assert (fausett.result()["stop"], fausett.result()["epochs"]) == ("converged", 10)
    assert fausett.line() == [2, 3, -4]


def test_averaged_the_mean_survives_the_outlier():
    averaged = run("averaged")
    last = compared(averaged)["last weights"]
    assert [line(step) for step in averaged.steps()[1:]] == [[2, 1, 1]] * 4
    assert (line(last), last["wrong"]) == ([-1, -2, 0], 4)
    assert averaged.line() == [F("1.4"), F("0.4"), F("0.8")]
    assert [m > 0 for m in margins("averaged", averaged.result())] == [True] * 4 + [False]
    assert averaged.result()["verdict"] == "not-separable"


def test_averaged_the_pocket_misses_only_the_outlier_too():
    pocket = exercise("averaged", 2).result()
    assert line(pocket) == [2, 1, 1]
    assert [m > 0 for m in margins("averaged", pocket)] == [True] * 4 + [False]


def scores(result, *x):
    return [dot(w, x) + b for w, b in zip(result["weights"], result["biases"])]


def test_multiclass_a_mistake_moves_two_classes_and_row_1_ends_on_a_tie():
    multiclass = run("multiclass")
    third = multiclass.steps()[2]
    assert (third["y"], third["target"]) == (1, 2)
    assert {u["param"]: u["delta"] for u in third["updates"] if u["delta"]} == {
        "L1.u2.w1": 1, "L1.u2.w2": -1, "L1.u2.b": -1, "L1.u3.w1": -1, "L1.u3.w2": 1, "L1.u3.b": 1}
    assert (scores(multiclass.result(), 0, 0), multiclass.result()["wrong"]) == ([0, 0, 0], 0)


def test_multiclass_answers():
    assert scores(run("multiclass").result(), 1, 3) == [-4, 2, 2]
    every_rival = exercise("multiclass", 2)
    assert every_rival.steps()[0]["scores"] == [0, 0, 0] and every_rival.steps()[0]["updates"]
    assert scores(every_rival.result(), 0, 0) == [0, -2, -2]


def test_features_only_the_product_keeps_a_weight():
    features = run("features")
    assert [step["updates"][2]["delta"] for step in features.steps() if step["updates"]] == [-1] * 4
    assert (features.line(), features.result()["stop"]) == ([0, 0, -4, 0], "converged")


def test_features_answers():
    squares, rings = exercise("features", 1), exercise("features", 2).result()
    assert {tuple(step["x"][2:]) for step in squares.steps()} == {(1, 1)}
    assert (squares.result()["stop"], squares.result()["verdict"]) == ("cycle", "not-separable")
    assert max(rings["weights"]) < 0 < rings["bias"] and rings["wrong"] == 0


def test_dual_counts_the_mistakes_of_the_primal_form():
    dual, primal = run("dual"), run("picking")
    assert dual.result()["alphas"] == [updated_rows(primal).count(row) for row in (1, 2, 3)]
    assert dual.result()["alphas"] == [2, 0, 5] and dual.line() == primal.line()


def test_dual_answers():
    last_of_row_2 = run("dual").steps()[-2]
    assert (last_of_row_2["kernels"], last_of_row_2["z"]) == ([21, 25, 7], 4)
    skipped, halved = exercise("dual", 2), exercise("dual", 3).result()
    assert {step["row"] for step in skipped.steps()} == {1, 3}
    assert (skipped.result()["alphas"], skipped.result()["bias"]) == ([2, 0, 5], -3)
    assert (halved["alphas"], halved["bias"]) == ([1, 0, F("2.5")], F("-1.5"))


def test_kernel_the_polynomial_learns_xor_and_the_linear_does_not():
    kernel = run("kernel")
    assert (kernel.result()["stop"], kernel.result()["alphas"]) == ("converged", [1] * 4)
    assert [step["z"] for step in kernel.steps()[-4:]] == [-8, -8, 8, 8]
    assert compared(kernel)["linear kernel"]["stop"] != "converged"


def test_kernel_is_the_dot_product_of_the_six_features():
    root = 2**0.5
    rows = [[1, a * a, b * b, root * a, root * b, root * a * b]
            for a, b, _ in written("kernel")["data"]["rows"]]
    for step, row in zip(run("kernel").steps(), rows):
        assert step["kernels"] == approx([dot(row, other) for other in rows])
        assert step["kernels"] == [9 if other is row else 1 for other in rows]


def test_kernel_the_gaussian_learns_xor_too():
    gaussian = exercise("kernel", 2)
    result = gaussian.result()
    assert (result["stop"], result["epochs"], result["alphas"]) == ("converged", 3, [1] * 4)
    for step in gaussian.steps():
        *others, own = sorted(step["kernels"])
        assert own == step["kernels"][step["row"] - 1] == 1 and max(others) < 0.02


def test_held_out_the_seat_fits_the_training_set_and_fails_the_test_set():
    held_out = run("held-out")
    result, hours = held_out.result(), compared(held_out)["hours only"]
    assert (line(result), result["wrong"], result["test_wrong"]) == ([3, -3, -1], 0, 3)
    assert (hours["wrong"], hours["test_wrong"]) == (1, 0)


def test_held_out_only_the_student_who_was_ill_breaks_the_pattern():
    content = written("held-out")
    rows = content["data"]["rows"]
    assert [n for n, (hours, _, t) in enumerate(rows, 1) if (hours >= 3) != t] == [6]


def test_held_out_answers():
    (_, false_positive), (false_negative, true_positive) = run("held-out").result()["confusion"]
    assert (true_positive, false_positive, false_negative) == (1, 1, 2)
    longer = exercise("held-out", 2).result()
    assert (longer["epochs"], line(longer), longer["test_wrong"]) == (100, [3, -3, -1], 3)


def test_chain_rule_the_two_paths_of_x_add_up():
    (step,) = run("chain-rule").steps("graph")
    assert (step["values"]["q"], step["gradients"]) == (5, {"x": 7, "y": 2, "q": 2, "f": 1})


def test_chain_rule_answers():
    (moved,), (squared,) = (exercise("chain-rule", n).steps("graph") for n in (1, 2))
    assert (moved["values"]["q"], moved["gradients"]) == (-1, {"x": 0, "y": 1, "q": 1, "f": 1})
    assert squared["gradients"] == {"x": 10, "y": 10, "q": 10, "f": 1}


def outputs(lesson, step=0):
    (layer,) = lesson.steps("net")[step]["layers"]
    return {key: list(map(float, values)) for key, values in layer.items()}


def test_softmax_gives_shares_and_each_delta_is_a_minus_target():
    layer = outputs(run("softmax"))
    assert layer["z"] == [2, 1, 0] and layer["a"] == approx([0.67, 0.24, 0.09], abs=0.005)
    assert layer["delta"] == approx([a - t for a, t in zip(layer["a"], [0, 1, 0])])


def test_softmax_answers():
    raised, again = outputs(exercise("softmax", 1)), exercise("softmax", 2)
    assert raised["z"] == [12, 11, 10] and raised["a"] == approx(outputs(run("softmax"))["a"])
    assert outputs(again, 1)["a"][1] == approx(0.94, abs=0.005)
    assert outputs(again, 1)["delta"][1] == approx(-0.06, abs=0.005)
    assert all(u["delta"] > 0 for u in again.steps("net")[1]["updates"] if ".u2." in u["param"])


def gradients(lesson):
    return [step["layers"][0]["delta"][0] * step["x"][0] for step in lesson.steps("net")]


def test_mini_batch_updates_on_every_second_row_and_a_sum_doubles_the_rate():
    batches = run("mini-batch")
    assert [step["row"] for step in batches.steps("net") if step["updates"]] == [2, 4]
    assert gradients(batches)[:2] == [-2, -8] and weight_path(batches)[0] == F("0.5")
    summed, doubled = (compared(batches)[name] for name in ("sum", "mean, rate 0.2"))
    assert (summed["loss"], summed["layers"]) == (doubled["loss"], doubled["layers"])


def test_mini_batch_answers():
    summed, whole = exercise("mini-batch", 1), exercise("mini-batch", 2)
    assert (gradients(summed), weight_path(summed)) == ([-2, -8, -1, -9], [1, 2])
    assert (sum(gradients(whole)), weight_path(whole)) == (-30, [3])
    assert weight_path(exercise("mini-batch", 2, reduce="mean")) == [F("0.75")]


def test_l2_adds_the_weight_to_its_gradient():
    l2 = run("l2")
    update = l2.epochs("net")[1]["updates"][0]
    assert float(sum(gradients(l2)[2:4])) == approx(1.6)
    assert [float(update["old"]), float(update["gradient"])] == approx([0.7, 1.6 + 0.7])


def test_l2_fits_the_training_rows_worse_and_the_held_out_rows_better():
    l2 = run("l2")
    decay, free = l2.result("net"), compared(l2)["no decay"]
    assert unit_weights(decay) == approx([0.5, 0.67], abs=0.005)
    assert free["loss"] < 1e-9 and decay["loss"] > 0.05
    assert [free["test_rmse"], decay["test_rmse"]] == approx([0.75, 0.32], abs=0.005)
    assert all(2 * mass == x1 + x2 for x1, x2, mass in written("l2")["test"]["rows"])


def test_l2_answers():
    free, strong = (exercise("l2", n).result("net") for n in (1, 2))
    assert unit_weights(free) == approx([-1, 2], abs=1e-4)
    assert all(0 < w < 0.3 for w in unit_weights(strong))
    assert strong["test_rmse"] == approx(1, abs=0.1)
