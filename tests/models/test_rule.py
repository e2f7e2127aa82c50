"""The learning rule, against a separate computation in rationals."""

import decimal
import random
from fractions import Fraction as F

import numpy as np
import pytest
from program import AND, XOR, lesson, numbers, plain, trace


def by_hand(rows, rest, epochs, early_stop, model):
    """The perceptron as DESIGN describes it. The bias is the last weight."""
    number = float if model["arithmetic"] == "double" else F
    data = [([*map(number, row[:-1]), 1], 1 if row[-1] else rest) for row in rows]
    w, rate = [*map(number, [*model["weights"], model["bias"]])], model["rate"]

    def answer(w, x, target):
        z = sum(a * b for a, b in zip(w, x))
        tie = {"fire": 1, "rest": rest, "mistake": 1 + rest - target}[model["at_zero"]]
        return z, tie if z == 0 else 1 if z > 0 else rest

    def wrong(w):
        return sum(answer(w, x, target)[1] != target for x, target in data)

    steps, starts, best = [], [], w
    for epoch in range(1, epochs + 1):
        starts.append(w)
        total, mistakes = [0] * len(w), 0
        for x, target in data:
            z, y = answer(w, x, target)
            steps.append((z, y))
            if y != target:
                mistakes += 1
                push = target - y if model["update"] == "error" else (1 if target > y else -1)
                deltas = [number(rate) * push * xi for xi in x[:-1] + [int(model["learn_bias"])]]
                if model["batch"]:
                    total = [a + b for a, b in zip(total, deltas)]
                else:
                    w = [a + b for a, b in zip(w, deltas)]
                    best = min(best, w, key=wrong)
        w = [a + b for a, b in zip(w, total)]
        best = min(best, w, key=wrong)
        if model["decay"] and epoch % model["decay"]["every"] == 0:
            rate = F(decimal.Context(prec=6).create_decimal(plain(rate * model["decay"]["factor"])))
        stop = "converged" if mistakes == 0 else "limit"
        if early_stop and mistakes and not model["decay"] and w in starts:
            stop = "cycle"
        if early_stop and stop != "limit":
            break
    kept = best if model["keep"] == "best" else w
    return steps, stop, epoch, kept, wrong(kept), number


@pytest.mark.parametrize("seed", range(250))
def test_every_convention_follows_the_rationals(seed):
    rng = random.Random(seed)
    size, places = rng.choice([(2, 0), (5, 1), (10**4, 2), (10**9, 4), (10**17, 17), (10**45, 20)])

    def draw():
        return F(rng.randint(-size, size), 10**places)

    inputs, rest = rng.choice([1, 2, 2, 3, 9]), rng.choice([0, -1])
    rows = [[*(draw() for _ in range(inputs)), rng.randint(0, 1)] for _ in range(rng.randint(1, 7))]
    model = {
        "weights": [draw() * (seed % 2) for _ in range(inputs)],
        "bias": draw() * (seed % 2),
        "rate": F(rng.choice(["0.1", "1", "0.25", "300", "0.0007"])),
        "at_zero": rng.choice(["fire", "rest", "mistake"]),
        "update": rng.choice(["error", "target"]),
        "learn_bias": rng.random() < 0.7,
        "batch": rng.random() < 0.3,
        "decay": rng.choice([None, None, {"factor": F("0.7"), "every": rng.randint(1, 3)}]),
        "keep": rng.choice(["last", "best"]),
        "arithmetic": rng.choice(["exact", "exact", "double"]),
    }
    early_stop = rng.random() < 0.8
    steps, stop, epochs, kept, wrong, number = by_hand(rows, rest, 25, early_stop, model)

    source = lesson(rows, model, labels=[rest, 1], epochs=25, early_stop=early_stop)
    run = trace(source)
    assert [(number(step["z"]), step["y"]) for step in run.steps()] == steps
    result = run.result()
    assert (result["stop"], result["epochs"], result["wrong"]) == (stop, epochs, wrong)
    assert [*map(number, run.line())] == kept
    assert trace(source, "--detail", "summary").events == [result]
    assert trace(run.document["lesson"]).events == run.events


def test_rain_has_the_numbers_of_its_design():
    run = trace("rain")
    first, second = run.steps()[:2]
    assert (first["z"], first["error"], first["updates"]) == (F("0.3"), 0, [])
    assert (second["z"], second["error"]) == (F("0.2"), -1)
    assert [update["new"] for update in second["updates"]] == numbers("0.1 0.09 0.09")
    assert (run.result()["epochs"], run.line()) == (7, numbers("0.04 0.04 -0.05"))


def test_and_ends_elsewhere_in_doubles():
    paper, doubles = trace("and"), trace("and", "--set", "arithmetic=double")
    assert (paper.result()["epochs"], paper.line()) == (6, numbers("0.2 0.1 -0.3"))
    assert doubles.result()["epochs"] == 4
    assert doubles.line() == pytest.approx([0.2, 0.1, -0.2])


def test_the_spam_filter_lets_a_tie_through_and_the_learner_mends_the_rest():
    run = trace("spam")
    tie = run.steps("fixed")[1]
    assert (tie["x"], tie["sum"], tie["y"]) == ([1, 1, 1, 0], F("0.5"), 0)
    assert (run.result("fixed")["wrong"], run.result()["wrong"]) == (2, 0)


def test_a_fixed_model_runs_as_long_as_any_learner_and_one_epoch_alone():
    fixed = {"name": "fixed", "kind": "mp", "weights": [1, 1], "threshold": 1}
    run = trace(lesson(AND, fixed, {}, {"name": "done", "weights": [1, 1], "threshold": 2}))
    assert [len(run.epochs(name)) for name in ("fixed", "learner", "done")] == [6, 6, 1]
    assert [step["model"] for step in run.steps(None)[:4]] == ["fixed", "learner", "done", "fixed"]
    assert trace(lesson(AND, fixed)).result("fixed")["epochs"] == 1


def test_a_veto_outweighs_any_sum():
    model = {"kind": "mp", "weights": [100, 0], "threshold": 1, "veto": ["in2"]}
    assert [step["y"] for step in trace(lesson(AND, model)).steps()] == [0, 0, 1, 0]


def test_no_cycle_is_claimed_where_the_order_changes():
    assert trace(lesson(XOR, order="reshuffle")).result()["stop"] == "limit"


@pytest.mark.parametrize("method", ["minmax", "standard"])
def test_scaling_matches_numpy_to_its_places(method):
    x = np.array([[1000, 0.5, 7], [2500, -0.25, 7], [1200, 0.125, 7]])
    offset, spread = (x.min(0), np.ptp(x, 0)) if method == "minmax" else (x.mean(0), x.std(0))
    expected = np.round((x - offset) / np.where(spread == 0, 1, spread), 4)
    run = trace(lesson([[*row, i % 2] for i, row in enumerate(x.tolist())], scale=method))
    assert [[*map(float, step["x"])] for step in run.steps()[:3]] == expected.tolist()
