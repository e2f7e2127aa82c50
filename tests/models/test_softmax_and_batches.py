"""Softmax, mini-batches and L2, against NumPy and against scikit-learn's networks."""

import random
import re

import numpy as np
import pytest
from by_hand import any_order, predictions, table, visits
from program import XOR, lesson, output, refusal, save, trace
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier, MLPRegressor

ACTIVATIONS = {  # The function of z, and its slope as a function of a.
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda a: a * (1 - a)),
    "tanh": (np.tanh, lambda a: 1 - a * a),
    "relu": (lambda z: np.maximum(z, 0), lambda a: a > 0),
    "linear": (lambda z: z, np.ones_like),
    "softmax": (lambda z: np.exp(z) / np.exp(z).sum(), None),
}


def random_layers(stream, sizes, activations):
    return [{"activation": activation, "weights": stream.uniform(-1, 1, (units, inputs)).tolist(),
             "biases": stream.uniform(-1, 1, units).tolist()}
            for inputs, units, activation in zip(sizes, sizes[1:], activations)]


def matrices(layers):
    """A matrix for each layer, whose last column is its biases."""
    return [np.column_stack([layer["weights"], layer["biases"]]).astype(float) for layer in layers]


def flat(arrays):
    return np.concatenate([array.ravel() for array in arrays])


class Network:
    """Backpropagation with a unit for each class, as docs/lessons.md gives it."""

    def __init__(self, model):
        self.model, self.w, self.updates = model, matrices(model["layers"]), 0
        self.m, self.v = [0] * len(self.w), [0] * len(self.w)
        self.functions = [ACTIVATIONS[layer["activation"]] for layer in model["layers"]]

    def forward(self, x):
        a = [np.array(x, float)]
        for w, (function, _) in zip(self.w, self.functions):
            a.append(function(w @ [*a[-1], 1]))
        return a

    def answer(self, x):
        return self.forward(x)[-1].argmax()

    def loss_and_gradients(self, x, target):
        a = self.forward(x)
        wanted, slope = np.eye(len(a[-1]))[target], self.functions[-1][1]
        delta = a[-1] - wanted
        if self.model["loss"] == "half_squared":
            loss, delta = delta @ delta / 2, delta * slope(a[-1])
        else:
            loss = -np.log(np.where(wanted, a[-1], 1 - a[-1] if slope else 1)).sum()
        gradients = []
        for i in reversed(range(len(self.w))):
            gradients.insert(0, np.outer(delta, [*a[i], 1]))
            if i:
                delta = delta @ self.w[i][:, :-1] * self.functions[i - 1][1](a[i])
        return loss, gradients

    def update(self, batch):
        self.updates += 1
        for i, rows in enumerate(zip(*batch)):
            g = sum(rows) / (len(rows) if self.model["reduce"] == "mean" else 1)
            g[:, :-1] += self.model["l2"] * self.w[i][:, :-1]
            g[:, -1] *= self.model["layers"][i].get("learn_bias", True)
            if self.model["optimizer"] == "momentum":
                g = self.v[i] = 0.9 * self.v[i] + g
            if self.model["optimizer"] == "adam":
                self.m[i], self.v[i] = 0.9 * self.m[i] + 0.1 * g, 0.999 * self.v[i] + 0.001 * g * g
                g = self.m[i] / (1 - 0.9**self.updates) / (
                    np.sqrt(self.v[i] / (1 - 0.999**self.updates)) + 1e-8)
            self.w[i] = self.w[i] - self.model["rate"] * g


@pytest.mark.parametrize("seed", range(50))
def test_every_mix_of_settings_follows_numpy(seed):
    rng, stream = random.Random(seed), np.random.RandomState(seed)
    last = rng.choice(["softmax", "softmax", "sigmoid"])
    classes = rng.randint(2 if last == "softmax" else 3, 5)
    sizes = [rng.randint(1, 9) for _ in range(rng.randint(1, 3))] + [classes]
    hidden = rng.choices(["sigmoid", "tanh", "relu", "linear"], k=len(sizes) - 2)
    layers = random_layers(stream, sizes, [*hidden, last])
    rng.choice(layers)["learn_bias"] = rng.random() < 0.5
    rows = [[*stream.uniform(-1, 1, sizes[0]).round(3).tolist(), i % classes] for i in range(7)]
    model = {"kind": "network", "layers": layers, "rate": 0.05, "l2": rng.choice([0, 0.1]),
             "loss": rng.choice(["cross_entropy", "half_squared"][:1 + (last == "sigmoid")]),
             "batch": rng.choice([False, True, 1, 2, 3, 7, 50]),
             "reduce": rng.choice(["sum", "mean"]),
             "optimizer": rng.choice(["sgd", "momentum", "adam"])}
    source = lesson(rows, model, classes=[*"abcde"[:classes]], epochs=3, seed=seed,
                    order=any_order(rng, rows))

    peer, batch, losses, steps = Network(model), [], [], []
    for _, order in zip(range(3), visits(7, source["order"], np.random.RandomState(seed))):
        size = len(order) if model["batch"] is True else model["batch"] or 1
        for place, row in enumerate(order, 1):
            *x, target = rows[row]
            loss, gradients = peer.loss_and_gradients(x, target)
            closes = place % size == 0 or place == len(order)
            steps.append((row + 1, target, peer.answer(x), closes and model["batch"] is not True))
            losses.append(loss)
            batch.append(gradients)
            if closes:
                peer.update(batch)
                batch = []

    run = trace(source)
    result = run.result()
    assert [(s["row"], s["target"], s["y"], bool(s["updates"])) for s in run.steps()] == steps
    assert [float(step["loss"]) for step in run.steps()] == pytest.approx(losses, abs=1e-8)
    assert float(result["loss"]) == pytest.approx(sum(losses[-len(order):]), abs=1e-8)
    assert flat(matrices(result["layers"])) == pytest.approx(flat(peer.w), abs=1e-8)
    assert result["wrong"] == sum(peer.answer(x) != target for *x, target in rows)
    summary = trace(run.document["lesson"], "--detail", "summary")
    assert summary.events == [result]
    points = [row[:-1] for row in rows]
    assert predictions(summary, points) == ["abcde"[peer.answer(x)] for x in points]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("solver", ["sgd", "adam"])
@pytest.mark.parametrize("last", ["softmax", "linear"])
def test_mean_batches_with_l2_give_scikit_learns_weights(last, solver):
    stream, is_softmax = np.random.RandomState(1), last == "softmax"
    x = stream.uniform(-1, 1, (12, 2)).round(2)
    y = np.arange(12) % 3 if is_softmax else (x[:, 0] * x[:, 1]).round(3)
    layers = random_layers(stream, [2, 4, 3 if is_softmax else 1], ["tanh", last])
    peer = (MLPClassifier if is_softmax else MLPRegressor)(
        [4], activation="tanh", solver=solver, learning_rate_init=0.05, batch_size=4, shuffle=False,
        alpha=0.02 * 4,  # scikit-learn divides its penalty by the batch's size.
        nesterovs_momentum=False, epsilon=1e-30, max_iter=1, warm_start=True).fit(x, y)
    peer.coefs_ = [np.array(layer["weights"]).T for layer in layers]
    peer.intercepts_ = [np.array(layer["biases"]) for layer in layers]
    peer.set_params(max_iter=5).fit(x, y)

    model = {"kind": "network", "layers": layers, "rate": 0.05, "batch": 4, "reduce": "mean",
             "l2": 0.02, "loss": "cross_entropy" if is_softmax else "half_squared",
             **({"optimizer": "adam", "epsilon": 1e-30} if solver == "adam" else
                {"optimizer": "momentum"})}
    rows = [[*point, target] for point, target in zip(x.tolist(), y.tolist())]
    result = trace(lesson(rows, model, epochs=5, classes=[*"abc"] if is_softmax else None)).result()
    expected = [np.column_stack([w.T, b]) for w, b in zip(peer.coefs_, peer.intercepts_)]
    assert flat(matrices(result["layers"])) == pytest.approx(flat(expected), abs=1e-9)


def softmax(weights, **keys):
    layer = {"activation": "softmax", "weights": weights, "biases": [0] * len(weights)}
    return {"kind": "network", "layers": [layer], "loss": "cross_entropy", **keys}


def test_softmax_survives_scores_whose_exp_no_double_holds():
    run = trace(lesson([[1, 1]], softmax([[1000], [-1000], [0]]), classes=[*"abc"], epochs=1))
    (step,) = run.steps()
    assert (step["layers"][0]["a"], step["loss"]) == ([1, 0, 0], 2000)
    assert run.result()["stop"] == "limit"


def test_a_batch_sums_unless_it_is_told_to_average():
    source = lesson([[1, 0], [3, 0]], softmax([[0], [0]], batch=2), classes=[*"ab"], epochs=1)
    assert trace(source).steps()[1]["updates"][0]["gradient"] == -2
    assert trace(source, "--set", "reduce=mean").steps()[1]["updates"][0]["gradient"] == -1


@pytest.mark.parametrize("format", ["text", "markdown", "latex"])
def test_people_are_shown_rounded_numbers(format):
    model = softmax([[0.1], [0.2], [0.3]])
    source = lesson([[0.1, 0], [0.7, 2]], model, classes=[*"abc"], epochs=2)
    assert not re.findall(r"\d\.\d{9,}", output("run", save(source), "--format", format))


@pytest.mark.parametrize("model, named", [
    (softmax([[0, 0]] * 3), "unit"),
    (softmax([[0, 0]]), "unit"),
    (softmax([[0, 0]] * 2, loss="half_squared"), "cross_entropy"),
    (softmax([[0, 0]] * 2, batch=0), "batch"),
    (softmax([[0, 0]] * 2, batch=2.5), "batch"),
    (softmax([[0, 0]] * 2, reduce="max"), "mean"),
    (softmax([[0, 0]] * 2, l2=-1), "l2"),
    ({"kind": "network", "layers": [{"units": 2, "activation": "softmax"}, {"units": 1}]}, "last"),
])
def test_a_network_that_has_no_meaning_is_refused(model, named):
    assert named in refusal("run", save(lesson(XOR, model, classes=[*"ab"])))


def shapes(run):
    return {event["model"]: [len(layer["weights"]) for layer in event["layers"]]
            for event in run.of("result", None) if "layers" in event}


def test_hidden_reshapes_a_lessons_network_or_adds_one():
    net = {"kind": "network", "layers": [{"units": 2}, {"units": 1}]}
    reshaped = trace(lesson(XOR, net, epochs=1), "--set", "hidden=8,5")
    assert shapes(reshaped) == {"learner": [8, 5, 1]}
    added = trace(lesson(XOR, epochs=1), "--set", "hidden=3")
    assert [shape[:-1] for shape in shapes(added).values()] == [[3]]
    assert added.line() == trace(lesson(XOR, epochs=1)).line()


@pytest.mark.parametrize("hidden", ["-1", "2.5", "many", "4,-1", "10001"])
def test_hidden_takes_only_counts_of_units(hidden):
    assert "hidden" in refusal("run", "xor", "--set", f"hidden={hidden}")


def test_one_command_learns_the_digits():
    x, y = load_digits(return_X_y=True)
    rows = np.column_stack([x, y]).astype(int).astype(str).tolist()
    run = trace(table(rows, [*(f"p{i}" for i in range(64)), "digit"]), "--set", "hidden=32",
                "--test", 0.3)
    settings = run.document["lesson"]
    assert (settings["scale"], settings["order"]) == ("standard", "reshuffle")
    assert (settings["models"][0]["optimizer"], shapes(run)) == ("adam", {"learner": [32, 10]})
    assert run.document["data"]["test_rows"] == 540
    assert run.result()["test_wrong"] <= 0.05 * 540
