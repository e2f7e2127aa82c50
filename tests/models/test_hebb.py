"""The Hebb rule, against its closed form: the start, plus rate × Σ target·x."""

import random
from fractions import Fraction as F

import pytest
from program import lesson, output, prose, save, trace

OR = [[1, 1, 1], [1, -1, 1], [-1, 1, 1], [-1, -1, -1]]
HEBB = lesson(OR, {"kind": "hebb"}, labels=[-1, 1])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("detail", ["steps", "summary"])
def test_it_ends_on_the_sum_of_target_times_input_after_one_pass(seed, detail):
    draw = random.Random(seed)
    rest, inputs, rate = draw.choice([0, -1]), draw.randint(1, 12), F(draw.randint(1, 30), 10)
    rows = [[*(F(draw.randint(-99, 99), 10) for _ in range(inputs)), target]
            for target in [rest, 1, *draw.choices([rest, 1], k=draw.randint(0, 30))]]
    model = {"kind": "hebb", "weights": [F(1, 4)] * inputs, "bias": -2, "rate": rate,
             "learn_bias": seed % 3 > 0}
    result = trace(lesson(rows, model, labels=[rest, 1], epochs=9, early_stop=seed % 2 > 0,
                          order="shuffle"), "--detail", detail).result()
    weights = [F(1, 4) + rate * sum(row[i] * row[-1] for row in rows) for i in range(inputs)]
    bias = -2 + rate * sum(row[-1] for row in rows) * model["learn_bias"]
    assert (result["weights"], result["bias"]) == (weights, bias)
    assert (result["stop"], result["epochs"]) == ("finished", 1)
    fires = [sum(w * x for w, x in zip(weights, row)) + bias >= 0 for row in rows]
    assert result["wrong"] == sum(fired != (row[-1] == 1) for fired, row in zip(fires, rows))


def test_it_has_text_a_table_and_predictions_like_any_model():
    source = save(HEBB)
    assert "in2 1 + 1×1×(−1) = 0" in prose("run", source)
    assert output("run", source, "--format", "csv").splitlines()[2] == "1,2,1,-1,1,1,1,0,2,0,2"
    output("run", source, "-o", "trace.json")
    answers = output("predict", "trace.json", save("in1,in2\n-3,1\n0.5,-1\n", "new.csv"),
                     "--format", "csv")
    assert [line.split(",")[-1] for line in answers.splitlines()[1:]] == ["-1", "1"]


def test_its_table_is_never_marked_as_a_perceptrons():
    output("run", "hebb", "--model", "hebb", "-o", "h.csv")
    assert "h.csv: 100 of 100" in output("grade", "hebb", "h.csv")
    output("run", "hebb", "--model", "perceptron", "-o", "p.csv")
    assert "p.csv: 100 of 100" in output("grade", "hebb", "p.csv", "--model", "perceptron")
    assert "only-on-mistakes" in output("grade", "hebb", "p.csv")


def test_it_says_how_to_learn_from_resting_rows_only_where_it_cannot():
    assert "--set labels=-1,1" in prose("run", save(HEBB), "--set", "labels=0,1")
    assert "--set labels=-1,1" not in prose("run", save(HEBB))


def test_it_takes_a_threshold_and_a_rule_for_ties():
    first = trace(HEBB, "--set", "at_zero=rest", "--set", "threshold=0").steps()[0]
    assert (first["z"], first["y"], first["updates"][-1]["new"]) == (0, -1, 1)
