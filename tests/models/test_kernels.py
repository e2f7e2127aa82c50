"""The dual form: against rationals, against the primal run, and against NumPy."""

import random
from fractions import Fraction as F

import numpy as np
import pytest
from by_hand import any_order, any_rate, dot, drawer, predictions, visits
from program import XOR, lesson, prose, refusal, save, trace


class Dual:
    """z = Σ αⱼ·tⱼ·K(xⱼ, x) + b, for as many epochs as are asked for."""

    def __init__(self, source, kernel, epochs):
        self.rows, (model,) = source["data"]["rows"], source["models"]
        self.kernel, self.tie, self.rest = kernel, model["at_zero"], source["labels"][0]
        self.alphas, self.bias, self.steps = [0] * len(self.rows), 0, []
        self.signs = [1 if row[-1] else -1 for row in self.rows]
        orders = visits(len(self.rows), source["order"], np.random.RandomState(source["seed"]))
        for _, order in zip(range(epochs), orders):
            self.converged = True
            for row in order:
                x = self.rows[row][:-1]
                self.steps.append({"row": row + 1, "kernels": self.kernels(x), "z": self.z(x),
                                   "alphas": [*self.alphas], "y": self.label(x, self.signs[row])})
                if self.is_wrong(row):
                    self.converged = False
                    self.alphas[row] += model["rate"]
                    self.bias += model["rate"] * self.signs[row] * model["learn_bias"]

    def kernels(self, x):
        return [self.kernel(row[:-1], x) for row in self.rows]

    def z(self, x):
        return dot([a * t for a, t in zip(self.alphas, self.signs)], self.kernels(x)) + self.bias

    def label(self, x, t=1):
        z = self.z(x) or {"fire": 1, "rest": -1, "mistake": -t}[self.tie]
        return 1 if z > 0 else self.rest

    def is_wrong(self, row):
        return (self.label(self.rows[row][:-1], self.signs[row]) == 1) != (self.signs[row] == 1)


def random_lesson(rng, draw, kernel):
    inputs = rng.choice([1, 2, 3, 9])
    rows = [[*(draw() for _ in range(inputs)), rng.randint(0, 1)] for _ in range(rng.randint(1, 6))]
    model = {"kind": "kernel", "kernel": kernel, "rate": any_rate(rng),
             "learn_bias": rng.random() < 0.7, "at_zero": rng.choice(["mistake", "fire", "rest"])}
    return lesson(rows, model, labels=[rng.choice([0, -1]), 1], epochs=6, seed=rng.randrange(99),
                  early_stop=rng.random() < 0.7, order=any_order(rng, rows))


@pytest.mark.parametrize("seed", range(40))
def test_a_polynomial_kernel_follows_the_rationals(seed):
    rng = random.Random(seed)
    draw, degree, constant = drawer(rng), rng.randint(1, 4), F(rng.choice(["0", "1", "0.5", "7"]))
    source = random_lesson(rng, draw, {"degree": degree, "constant": constant})
    run = trace(source)
    result, rows = run.result(), source["data"]["rows"]
    expected = Dual(source, lambda a, b: (dot(a, b) + constant) ** degree, result["epochs"])
    assert [{key: step[key] for key in expected.steps[0]} for step in run.steps()] == expected.steps
    assert (result["alphas"], result["bias"]) == (expected.alphas, expected.bias)
    assert (result["stop"] == "converged") == expected.converged
    assert result["wrong"] == sum(map(expected.is_wrong, range(len(rows))))
    assert result["support"] == [
        {"row": i + 1, "alpha": alpha, "t": expected.signs[i], "x": rows[i][:-1]}
        for i, alpha in enumerate(expected.alphas) if alpha]

    summary = trace(run.document["lesson"], "--detail", "summary")
    assert summary.events == [result]
    points = [row[:-1] for row in rows] + [[draw() for _ in rows[0][:-1]] for _ in range(4)]
    assert predictions(summary, points) == [*map(expected.label, points)]


@pytest.mark.parametrize("seed", range(30))
def test_the_dual_form_takes_the_primal_forms_steps(seed):
    rng = random.Random(seed)
    source = random_lesson(rng, drawer(rng), "linear") | {"early_stop": False}
    shared = {key: source["models"][0][key] for key in ("rate", "learn_bias", "at_zero")}
    source["models"].append({"name": "primal", "kind": "perceptron", "update": "target", **shared})
    run = trace(source)

    def seen(model):
        return ([(step["row"], step["z"], step["y"]) for step in run.steps(model)],
                [(e["mistakes"], e["wrong"], e["weights"], e["bias"]) for e in run.epochs(model)],
                run.line(model), run.result(model)["stop"])

    assert seen("learner") == seen("primal")


@pytest.mark.parametrize("seed", range(15))
def test_a_gaussian_kernel_follows_numpy(seed):
    rng = random.Random(seed)
    gamma = F(rng.choice(["0.1", "0.5", "1"]))
    source = random_lesson(rng, lambda: F(rng.randint(-999, 999), 1000), {"gamma": gamma})

    def kernel(a, b):
        return np.exp(-float(gamma) * np.sum((np.array(a, float) - np.array(b, float)) ** 2))

    run = trace(source)
    result, rows = run.result(), source["data"]["rows"]
    expected = Dual(source, lambda a, b: F(kernel(a, b)), result["epochs"])
    for step, by_hand in zip(run.steps(), expected.steps, strict=True):
        assert np.allclose(np.array([step["z"], *step["kernels"]], float),
                           np.array([by_hand["z"], *by_hand["kernels"]], float), 1e-10, 1e-10)
    assert (result["alphas"], result["bias"]) == (expected.alphas, expected.bias)
    summary = trace(source, "--detail", "summary")
    assert summary.events == [result]
    points = [[cell + F("0.25") for cell in row[:-1]] for row in rows]
    assert predictions(summary, points) == [*map(expected.label, points)]


def test_a_narrow_gaussian_still_answers_by_the_nearest_row():
    model = {"kind": "kernel", "kernel": {"gamma": 100}, "learn_bias": False}
    run = trace(lesson([[0, 0], [1, 1]], model))
    assert run.result()["alphas"] == [1, 1]
    assert predictions(run, [[-1], [F("0.4")], [F("0.6")], [2]]) == [0, 0, 1, 1]


@pytest.mark.parametrize("kernel", [{"degree": 2, "constant": 1}, {"gamma": 1}])
def test_a_kernel_that_will_learn_xor_is_not_told_that_it_cannot(kernel):
    source = lesson(XOR, {"kind": "kernel", "kernel": kernel}, epochs=1)
    assert trace(source).result().get("verdict") in (None, "needs-more-epochs")
    assert "No line" not in prose("run", save(source))
    assert trace(source, "--set", "epochs=100").result()["stop"] == "converged"


@pytest.mark.parametrize("kernel", [
    "cubic", 2, {"degree": 0}, {"degree": F("1.5")}, {"degree": 10**9}, {"gamma": 0},
    {"gamma": -1}, {"gamma": 1, "degree": 2}, {"width": 1},
])
def test_a_kernel_that_has_no_meaning_is_refused(kernel):
    assert "kernel" in refusal("run", save(lesson(XOR, {"kind": "kernel", "kernel": kernel})))
