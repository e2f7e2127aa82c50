"""Worked examples beyond the plain perceptron. published_syllabus.json restates their figures."""

from decimal import Decimal
from fractions import Fraction as F

import pytest
from program import ROOT, Trace, exact, lesson, output, plain, trace

FIGURES = ROOT / "tests" / "models" / "published_syllabus.json"
EXAMPLES = exact(FIGURES.read_text(encoding="utf-8"))


def having(key):
    chosen = [example for example in EXAMPLES if key in example]
    return pytest.mark.parametrize("example", chosen, ids=lambda example: example["source"][:30])


def check(found, printed, where="printed"):
    """A figure printed as a string is rounded, to within one unit in its last place."""
    if isinstance(printed, dict):
        for key, figure in printed.items():
            check(found[key], figure, f"{where}.{key}")
    elif isinstance(printed, list):
        assert len(found) == len(printed), where
        for i, figure in enumerate(printed):
            check(found[i], figure, f"{where}[{i}]")
    elif isinstance(printed, str):
        assert abs(found - F(printed)) <= F(10) ** Decimal(printed).as_tuple().exponent, where
    else:
        assert found == printed, where


def with_weights_after(step):
    if "weights" not in step:
        return step
    after = [update["new"] for update in step["updates"]] or [*step["weights"], step["bias"]]
    return {**step, "after": after}


@having("model")
def test_a_learner_comes_out_to_its_printed_places(example):
    source = lesson(example["rows"], example["model"], **example["settings"])
    printed = example["printed"]
    run = trace(source)
    steps = [*map(with_weights_after, run.steps()[:len(printed.get("steps", []))])]
    check({"steps": steps, "result": run.result()}, printed)
    check(trace(source, "--detail", "summary").result(), printed.get("result", {}))


@having("formula")
def test_a_graph_comes_out_to_its_printed_places(example):
    point = ",".join(f"{name}={plain(value)}" for name, value in example["at"].items())
    run = Trace(output("graph", "; ".join(example["formula"]), "--at", point, "--format", "json"))
    check({"steps": run.steps("graph")}, example["printed"])
