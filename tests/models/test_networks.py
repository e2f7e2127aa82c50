"""Circuits and networks, through the real program."""

import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from program import XOR, exact, lesson, output, prose, refusal, save, trace
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer


def network(*layers, **keys):
    return {"kind": "network", "layers": list(layers), **keys}


def linear(weight):
    return {"units": 1, "activation": "linear", "weights": [[weight]], "biases": [0]}


SMALL = [{"units": 3, "activation": "tanh"}, {"units": 1}]
GATES = {"kind": "circuit", "layers": [
    {"weights": [[1, 1], [1, 1]], "thresholds": [1, 2]},
    {"weights": [[0.3, -0.1]], "thresholds": [0.3]},
]}


def test_hidden_deltas_use_the_weights_from_before_the_step():
    model = network(linear(1), linear(1), rate=0.5, learn_bias=False)
    layers = trace(lesson([[1, 0]], model, epochs=1)).result()["layers"]
    assert [layer["weights"] for layer in layers] == [[[F("0.5")]], [[F("0.5")]]]


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_the_optimizers_move_as_scikit_learns_do(optimizer, batch):
    model = network(*SMALL, optimizer=optimizer, batch=batch, rate=0.05)
    model |= {"epsilon": 1e-30} if optimizer == "adam" else {}  # The two add ε in different places.
    events = trace(lesson(XOR, model, epochs=30)).events
    updates = [event["updates"] for event in events if event.get("updates")]
    assert len(updates) == (30 if batch else 120)

    def column(changes, key):
        return np.array([float(change[key]) for change in changes])

    weights = [column(updates[0], "old")]
    peer = (AdamOptimizer(weights, 0.05, epsilon=1e-30) if optimizer == "adam" else
            SGDOptimizer(weights, 0.05, momentum=0.9 * (optimizer == "momentum"), nesterov=False))
    for changes in updates:
        peer.update_params(weights, [column(changes, "gradient")])
        assert column(changes, "new") == pytest.approx(weights[0], abs=1e-10)


def test_adam_adds_epsilon_after_the_root_as_pytorch_does():
    model = network(linear(1e-8), optimizer="adam", learn_bias=False)
    (update,) = trace(lesson([[1, 0]], model, epochs=1)).steps()[0]["updates"]
    assert float(update["delta"]) == pytest.approx(-0.1 * 1e-8 / (1e-8 + 1e-8))


def test_a_batch_sums_the_gradients_of_its_rows():
    run = trace(lesson([[1, 2], [3, 0.5]], network(linear(1), batch=True), epochs=1))
    assert [step["updates"] for step in run.steps()] == [[], []]
    assert [update["gradient"] for update in run.epochs()[0]["updates"]] == [6.5, 1.5]


def test_a_random_start_is_drawn_layer_by_layer():
    updates = trace(lesson(XOR, network(*SMALL), seed=4, epochs=1)).steps()[0]["updates"]
    np.random.seed(4)
    drawn = [np.random.uniform(-1, 1, shape).round(2) for shape in [(3, 2), (3, 1), (1, 3), (1, 1)]]
    expected = [*np.hstack(drawn[:2]).flat, *np.hstack(drawn[2:]).flat]
    assert [float(update["old"]) for update in updates] == expected


def test_a_goal_ends_the_run_and_watching_changes_nothing():
    source = lesson(XOR, network(*SMALL, rate=1, goal=0.01), epochs=5000, seed=1)
    run = trace(source)
    assert run.result()["stop"] == "converged" and run.result()["wrong"] == 0
    assert run.epochs()[-1]["loss"] < 0.01 <= run.epochs()[-2]["loss"]
    assert trace(source, "--detail", "summary").result() == run.result()


@pytest.mark.parametrize("batch", [False, True])
def test_a_network_that_blows_up_ends_with_advice_and_valid_json(batch):
    name = save(lesson([[10, 3], [20, 5]], network(linear(1), rate=5, batch=batch), epochs=1000))
    strict = json.loads(output("run", name, "--format", "json"), parse_constant=pytest.fail)
    assert strict["events"][-1]["stop"] == "diverged"
    assert trace(name, "--detail", "summary").result() == trace(name).result()
    assert "Lower the rate" in prose("run", name)


def test_a_network_that_is_still_blowing_up_at_the_limit_gets_the_advice_too():
    assert "Lower the rate" in prose("run", "delta-rule", "--set", "rate=5", "--detail", "summary")
    assert "It is diverging" not in prose("run", "delta-rule", "--set", "rate=1e-9")


def test_a_circuit_is_exact_and_keeps_its_tie_rule():
    run = trace(lesson(XOR, GATES))
    assert [step["y"] for step in run.steps()] == [0, 1, 1, 0]
    assert run.steps()[3]["layers"] == [{"z": [1, 0], "a": [1, 1]}, {"z": [F("-0.1")], "a": [0]}]
    assert trace(lesson(XOR, {**GATES, "at_zero": "rest"})).result()["wrong"] == 2


def test_diff_forgives_a_networks_last_digits_only():
    output("run", save(lesson(XOR, network(*SMALL), epochs=1)), "-o", "a.json")
    stored = exact(Path("a.json").read_text())
    for nudge, status in [(F("1e-12"), 0), (F("1e-6"), 1)]:
        stored["events"][0]["layers"][0]["z"][0] += nudge
        output("diff", "a.json", save(stored, "b.json"), status=status)


def test_predict_works_for_circuits_networks_and_fitted_numbers():
    def predictions(source, table):
        output("run", save(source), "--detail", "summary", "-o", "model.json")
        report = output("predict", "model.json", save(table, "new.csv"), "--format", "json")
        return exact(report)["models"][0]["predictions"]

    table = "in2,in1\n1,1\n0,1\n"
    assert predictions(lesson(XOR, GATES), table) == [0, 1]
    assert predictions(lesson(XOR, network(*SMALL, rate=1), epochs=2000, seed=1), table) == [0, 1]
    save("in1,out1\n0,1\n1,3\n2,5\n", "line.csv")
    fit = lesson([[0, 0]], network(linear(0)), epochs=2000, data={"file": "line.csv"})
    assert predictions(fit, "in1\n10\n") == [pytest.approx(21)]


def test_rings_and_spirals_follow_their_recipes():
    def points(data):
        steps = trace(lesson(XOR, data=data, seed=2, epochs=1)).steps()
        return np.array([[*map(float, step["x"])] for step in steps])

    rings = points({"rings": {"radii": [2, 1], "noise": 0, "count": 20, "places": 6}})
    assert np.hypot(*rings.T) == pytest.approx([2] * 20 + [1] * 20, abs=1e-5)
    spiral = points({"spiral": {"noise": 0, "count": 4}})
    assert spiral[:4].tolist() == [[0, 0.25], [-0.5, 0], [0, -0.75], [1, 0]]
    assert (spiral[4:] == -spiral[:4]).all()


@pytest.mark.parametrize("model, cure", [
    (network({"units": 2}), "one unit for each output"),
    (network({"units": 1, "weights": [[1]]}), "one weight for each input"),
    (network({"units": 1, "activation": "relu"}, loss="cross_entropy"), "sigmoid"),
    (network({"units": 9999}, {"units": 9999}, {"units": 1}), "fewer units"),
    (network({"units": 1, "activation": "sigmod"}), 'Did you mean "sigmoid"?'),
])
def test_a_faulty_network_is_refused(model, cure):
    assert cure in refusal("run", save(lesson(XOR, model)))
