"""The multiclass perceptron, against a separate computation in rationals."""

import random
from fractions import Fraction as F

import numpy as np
import pytest
from by_hand import any_order, any_rate, dot, drawer, is_mean, moved, predictions, visits
from program import AND, lesson, refusal, save, trace

THREE = [[0, 0, 0], [1, 1, 1], [-1, 1, 2]]


def winner(weights, x):
    scores = [dot(w, [*x, 1]) for w in weights]
    return scores.index(max(scores))


def wrong(weights, rows):
    return sum(winner(weights, x) != target for *x, target in rows)


def by_hand(source):
    """Each step, the weights after each, and how it stopped. A bias is its class's last weight."""
    rows, (model,) = source["data"]["rows"], source["models"]
    weights = [[*w, b] for w, b in zip(model["weights"], model["biases"])]
    steps, history, starts = [], [weights], []
    orders = visits(len(rows), source["order"], np.random.RandomState(source["seed"]))
    for _, order in zip(range(source["epochs"]), orders):
        starts.append(weights)
        stop = "converged"
        for row in order:
            *x, target = rows[row]
            scores, y = [dot(w, [*x, 1]) for w in weights], winner(weights, x)
            rivals = {y} if model["rivals"] == "best" else {
                other for other, score in enumerate(scores) if score >= scores[target]}
            rivals -= {target}
            if rivals:
                stop = "limit"
                weights = [moved(w, model["rate"] * ((c == target) - (c in rivals)),
                                 [*x, int(model["learn_bias"])]) for c, w in enumerate(weights)]
            steps.append((row + 1, scores, y, bool(rivals)))
            history.append(weights)
        if source["early_stop"] and stop == "limit" and source["order"] != "reshuffle":
            stop = "cycle" if weights in starts else stop
        if source["early_stop"] and stop != "limit":
            break
    return steps, history, stop


def with_biases(weights, biases):
    return [[*w, b] for w, b in zip(weights, biases, strict=True)]


@pytest.mark.parametrize("seed", range(70))
def test_every_mix_of_settings_follows_the_rationals(seed):
    rng = random.Random(seed)
    draw, inputs, classes = drawer(rng), rng.choice([1, 2, 3, 9]), rng.choice([2, 3, 3, 4, 6])
    rows = [[*(draw() for _ in range(inputs)), rng.randrange(classes)]
            for _ in range(rng.randint(1, 8))]
    model = {
        "kind": "multiclass",
        "weights": [[draw() * (seed % 2) for _ in range(inputs)] for _ in range(classes)],
        "biases": [draw() * (seed % 2) for _ in range(classes)],
        "rate": any_rate(rng),
        "rivals": rng.choice(["best", "all"]),
        "learn_bias": rng.random() < 0.7,
        "keep": rng.choice(["last", "best", "average"]),
    }
    source = lesson(rows, model, classes=[*"abcdef"[:classes]], epochs=10, seed=seed,
                    early_stop=rng.random() < 0.8, order=any_order(rng, rows))
    steps, history, stop = by_hand(source)

    run = trace(source)
    result = run.result()
    assert [(s["row"], s["scores"], s["y"], bool(s["updates"])) for s in run.steps()] == steps
    assert (result["stop"], result["mistakes"]) == (stop, sum(step[-1] for step in steps))
    found, kept = with_biases(result["weights"], result["biases"]), history[-1]
    if model["keep"] != "last":
        assert with_biases(result["last_weights"], result["last_biases"]) == kept
    if model["keep"] == "average":
        sums = np.array(history[1:], dtype=object).sum(axis=0)
        kept = (sums / F(len(steps))).tolist()
        assert result["sums"]["steps"] == len(steps)
        assert with_biases(result["sums"]["weights"], result["sums"]["biases"]) == sums.tolist()
        assert all(map(is_mean, found, kept))
    else:
        kept = min(history, key=lambda w: wrong(w, rows)) if model["keep"] == "best" else kept
        assert found == kept
    assert result["wrong"] == wrong(kept, rows)

    summary = trace(run.document["lesson"], "--detail", "summary")
    assert summary.events == [result]
    points = [row[:-1] for row in rows] + [[draw() for _ in range(inputs)] for _ in range(4)]
    assert predictions(summary, points) == ["abcdef"[winner(kept, x)] for x in points]


def test_blobs_make_a_class_for_each_centre_as_numpy_draws_them():
    centers = [[0, 0], [5, 0], [0, 5], [5, 5]]
    source = {"format": 1, "title": "Four", "seed": 3, "epochs": 1,
              "data": {"blobs": {"centers": centers, "count": 5}},
              "models": [{"name": "learner", "kind": "multiclass"}]}
    steps, stream = trace(source).steps(), np.random.RandomState(3)
    points = np.vstack([center + stream.randn(5, 2) for center in centers]).round(2)
    assert [[*map(float, step["x"])] for step in steps] == points.tolist()
    assert [step["target"] for step in steps] == np.repeat(range(4), 5).tolist()


@pytest.mark.parametrize("rows, model, named", [
    (THREE, {"weights": [[0, 0], [0, 0]]}, "weights"),
    (THREE, {"weights": [[0, 0], [0, 0], [0]]}, "weights"),
    (THREE, {"biases": [0, 0]}, "biases"),
    (THREE, {"rivals": "some"}, "rivals"),
    (THREE, {"rate": 0}, "rate"),
    (AND + [[2, 2, 3]], {}, "3"),
    (AND + [[2, 2, F("1.5")]], {}, "1.5"),
    (THREE, {"kind": "perceptron"}, "multiclass"),
    (THREE, {"kind": "kernel"}, "multiclass"),
    (THREE, {"kind": "hebb"}, "multiclass"),
])
def test_a_model_or_a_target_that_does_not_fit_the_classes_is_refused(rows, model, named):
    source = lesson(rows, {"kind": "multiclass", **model}, classes=["a", "b", "c"])
    assert named in refusal("run", save(source))


def test_no_line_is_proved_between_three_classes():
    source = lesson(THREE, {"kind": "multiclass"}, classes=["a", "b", "c"])
    assert "3 classes" in refusal("prove", save(source))
