"""A lesson with features runs as one whose rows were worked out beforehand."""

import math
import random
from fractions import Fraction as F

import pytest
from by_hand import predictions, table
from program import XOR, exact, lesson, output, refusal, save, trace

FEATURES = {
    "1": lambda a, b: 1,
    "in1": lambda a, b: a,
    "in2": lambda a, b: b,
    "in1*in2": lambda a, b: a * b,
    "in1^2": lambda a, b: a**2,
    "-in2^3": lambda a, b: -b**3,
    "(in1 - in2)/8": lambda a, b: (a - b) / 8,
    "in1/3*3": lambda a, b: a,
    "in2/7": lambda a, b: b / 7 if (b * 10**4) % 7 == 0 else round(b / 7, 4),
    "max(in1, in2)": max,
    "sin(in1)": lambda a, b: round(F(math.sin(a)), 4),
}
MODELS = {
    "perceptron": {},
    "averaged": {"keep": "average", "margin": 1},
    "hebb": {"kind": "hebb"},
    "multiclass": {"kind": "multiclass"},
    "kernel": {"kind": "kernel", "kernel": {"degree": 2, "constant": 1}},
    "gaussian": {"kind": "kernel", "kernel": {"gamma": 1}},
    "network": {"kind": "network", "layers": [{"units": 2}, {"units": 1}]},
}


def twins(seed, model):
    """A lesson with features, the same with plain rows, and the way from one's x to the other's."""
    rng = random.Random(seed)
    names, scale = rng.sample([*FEATURES], rng.randint(1, 4)), ["none", "minmax"][seed % 2]
    points = [[-3, 9], [9, -3]] + [[rng.randint(-3, 9), rng.randint(-3, 9)] for _ in range(4)]
    classes = 3 if model.get("kind") == "multiclass" else 2
    rows = [[*x, i % classes] for i, x in enumerate(points)]

    def seen(x):
        scaled = [round(F(cell + 3, 12), 4) if scale == "minmax" else F(cell) for cell in x]
        return [FEATURES[name](*scaled) for name in names]

    keys = {"epochs": 4, "classes": [*"abc"[:classes]]}
    return (lesson(rows, model, features=names, scale=scale, **keys),
            lesson([[*seen(row[:-1]), row[-1]] for row in rows], model, **keys), seen)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("model", MODELS)
def test_models_see_the_features_of_the_scaled_inputs(model, seed):
    featured, worked_out, seen = twins(seed + 10 * len(model), MODELS[model])
    run, expected = trace(featured), trace(worked_out)
    assert run.events == expected.events
    assert trace(run.document["lesson"], "--detail", "summary").events == [run.result()]
    points = [[a, b] for a in (-5, 0, 4, 11) for b in (-4, 1, 10)]
    assert predictions(run, points) == predictions(expected, [*map(seen, points)])


@pytest.mark.parametrize("seed", range(10))
def test_a_proof_speaks_of_the_features(seed):
    proofs = [exact(output("prove", save(source), "--format", "json"))
              for source in twins(seed, {})[:2]]
    assert proofs[0] == proofs[1]


def test_a_product_makes_xor_a_matter_of_more_epochs():
    source = lesson(XOR, features=["in1", "in2", "in1*in2"], epochs=1)
    assert trace(source).result()["verdict"] == "needs-more-epochs"
    assert trace(source, "--set", "epochs=100").result()["wrong"] == 0


def test_only_values_that_do_not_end_are_rounded():
    source = lesson([[F("0.123"), 1]], features=["in1^3", "in1/7", "exp(in1)"], scale_places=2)
    assert trace(source).steps()[0]["x"] == [F("0.001860867"), F("0.02"), F("1.13")]


@pytest.mark.parametrize("features, named", [
    ([], "features"),
    (["in3"], "in3"),
    (["out1"], "out1"),
    (["in1 *"], "column"),
    (["in1", "1/in2"], "division by zero"),
    (["log(in1)"], "log of 0"),
])
def test_a_feature_that_has_no_value_is_refused(features, named):
    assert named in refusal("run", save(lesson(XOR, features=features)))


def test_a_feature_needs_a_value_but_no_slope():
    steps = trace(lesson([[0, 0], [4, 1]], features=["sqrt(in1)"], epochs=1)).steps()
    assert [step["x"] for step in steps] == [[0], [2]]


def test_predict_names_a_new_row_whose_feature_has_no_value():
    output("run", save(lesson([[1, 0], [2, 1]], features=["1/in1"])), "-o", "model.json")
    message = refusal("predict", "model.json", table([[1], [0]]))
    assert "division by zero" in message and ("row 2" in message or "line 3" in message)
