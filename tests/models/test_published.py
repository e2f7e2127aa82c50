"""Worked examples from books and courses. published.json restates their figures, with sources."""

from fractions import Fraction as F

import pytest
from program import ROOT, exact, lesson, trace

EXAMPLES = exact((ROOT / "tests" / "models" / "published.json").read_text(encoding="utf-8"))


def of_kind(*kinds):
    chosen = [example for example in EXAMPLES if example["model"]["kind"] in kinds]
    return pytest.mark.parametrize("example", chosen, ids=lambda example: example["source"][:30])


def with_weights_after(step):
    cells = {f"w{i + 1}": weight for i, weight in enumerate(step["weights"])}
    return {**step, **cells, "b": step["bias"], **{u["param"]: u["new"] for u in step["updates"]}}


@of_kind("perceptron", "hebb")
def test_a_neurons_table_comes_out_digit_for_digit(example):
    run = trace(lesson(example["rows"], example["model"], **example["settings"]))
    found = {
        **run.result(),
        "steps": [with_weights_after(step) for step in run.steps()],
        "updates": [with_weights_after(step) for step in run.steps() if step["updates"]],
        "mistakes_per_epoch": [epoch["mistakes"] for epoch in run.epochs()],
    }
    for key, printed in example["printed"].items():
        if key in ("steps", "updates"):
            ours = [{name: step[name] for name in row} for row, step in zip(printed, found[key])]
            assert ours == printed
        else:
            assert found[key] == printed


def matches(found, printed):
    """A figure printed as a string is rounded, to within one unit in its last place."""
    if isinstance(printed, list):
        return len(found) == len(printed) and all(map(matches, found, printed))
    return abs(found - F(printed)) <= F(1, 10 ** len(printed.split(".")[1]))


@of_kind("network")
def test_a_network_comes_out_to_its_printed_places(example):
    outputs = example["model"]["layers"][-1]["units"]
    run = trace(lesson(example["rows"], example["model"], targets=outputs, **example["settings"]))
    layers = run.result()["layers"]
    found = {key: [layer[key] for layer in layers] for key in ("weights", "biases")}
    found["first_loss"] = run.steps()[0]["loss"]
    for key, printed in example["printed"].items():
        assert matches(found[key], printed), key
