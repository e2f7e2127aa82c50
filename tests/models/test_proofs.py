"""Proofs are checked again here in rationals, and verdicts against what really happens."""

import itertools
import random
from fractions import Fraction as F

import pytest
from program import AND, XOR, exact, lesson, output, prose, save, trace


def checked_proof(rows):
    proof = exact(output("prove", save(lesson(rows)), "--format", "json"))
    signed = [[(1 if row[-1] else -1) * F(cell) for cell in [*row[:-1], 1]] for row in rows]
    if proof["separable"]:
        line = [*proof["weights"], proof["bias"]]
        assert all(sum(a * b for a, b in zip(line, point)) > 0 for point in signed)
    else:
        counts = [(entry["times"], signed[entry["row"] - 1]) for entry in proof["rows"]]
        assert all(isinstance(times, int) and times > 0 for times, _ in counts)
        assert 2 <= len(counts) <= len(rows[0]) + 1
        assert all(sum(t * point[i] for t, point in counts) == 0 for i in range(len(rows[0])))
    return proof


@pytest.mark.parametrize("seed", range(80))
def test_random_rows_get_a_proof_that_holds(seed):
    rng = random.Random(seed)
    size, inputs = rng.choice([1, 3, 1000, 10**18]), rng.randint(1, 6)
    scales = [F(10) ** rng.choice([0, 0, -2, 6, -14]) for _ in range(inputs)]
    rows = [[*(rng.randint(-size, size) * scale for scale in scales), rng.randint(0, 1)]
            for _ in range(rng.randint(1, 3 * inputs + 2))]
    proof = checked_proof(rows)
    result = trace(lesson(rows, {"at_zero": "mistake"}), "--detail", "summary").result()
    if proof["separable"]:
        assert result["mistakes"] <= proof["bound"] and result["stop"] != "cycle"
    else:
        assert result["verdict"] == "not-separable"


def test_the_bound_is_novikoffs_at_the_widest_margin():
    assert checked_proof(AND)["bound"] == 51  # R² = 3, and (2, 2, −3) has γ² = 1/17.


def test_xor_is_contradicted_by_its_four_rows():
    assert checked_proof(XOR)["rows"] == [{"row": row, "times": 1} for row in (1, 2, 3, 4)]
    assert "(0, 1) + (1, 0) = (1, 1)" in output("prove", "xor")


def test_rows_1e_14_apart_are_told_apart():
    near = 1 + F(1, 10**14)
    assert checked_proof([[1, 5, 0], [near, 5, 1], [0, 3, 0]])["separable"]
    assert not checked_proof([[1, 0], [near, 1], [2 * near - 1, 0]])["separable"]


@pytest.mark.parametrize("label", [0, 1])
def test_rows_of_one_class_are_separable(label):
    assert checked_proof([[*row[:2], label] for row in AND])["separable"]


def test_the_bound_stands_beside_the_mistakes_only_where_it_covers_them():
    assert "11 mistakes, within the bound of 51" in prose("prove", "and")
    assert trace("rain", "--set", "rate=0.001").result()["mistakes"] == 145
    text = prose("prove", "rain", "--set", "rate=0.001")
    assert "does not start from zero" in text and "145" not in text


SLOW = [[2, 0], [3, 1]]
HELD = {"bias": -0.5, "learn_bias": False}
OR = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]
UNBIASED = {"learn_bias": False, "at_zero": "rest", "weights": [-5, -5]}
TIED = [[1, 0, 1], [-1, 0, 1], [0, -1, 0]]
FADING = {"weights": [5, 5], "bias": 5, "decay": {"factor": 0.5}}


@pytest.mark.parametrize("source, stop, verdict", [
    (lesson(XOR), "cycle", "not-separable"),
    (lesson(SLOW, epochs=3), "limit", "needs-more-epochs"),
    (lesson([[2000, 0], [2001, 1]]), "limit", "needs-more-epochs"),
    (lesson(SLOW), "converged", None),
    (lesson(AND, HELD), "converged", None),
    (lesson(AND, HELD, epochs=1), "limit", "needs-more-epochs"),
    (lesson(AND, {**HELD, "rate": 0.5}), "cycle", "bias-cannot-learn"),
    (lesson(AND, {**HELD, "rate": 0.5}, early_stop=False), "limit", "bias-cannot-learn"),
    (lesson(AND, {"learn_bias": False}, order="reshuffle"), "limit", "bias-cannot-learn"),
    (lesson(AND, {**HELD, "rate": 0.5, "decay": {"factor": 1}}), "cycle", "bias-cannot-learn"),
    (lesson(AND, {**HELD, "rate": 1e-9}), "limit", "needs-more-epochs"),
    (lesson(OR, {**UNBIASED, "rate": 1e-7}), "limit", "needs-more-epochs"),
    (lesson(OR, {**UNBIASED, "at_zero": "fire", "rate": 1e-7}), "limit", "bias-cannot-learn"),
    (lesson(OR, {**UNBIASED, "decay": {"factor": 0.5}}), "limit", "rate-decayed"),
    (lesson(TIED, {"learn_bias": False, "weights": [0.05, 1]}), "cycle", "needs-a-tie"),
    (lesson(TIED, {"learn_bias": False, "weights": [0.05, 1], "rate": 0.05}), "converged", None),
    (lesson(TIED, {"learn_bias": False, "at_zero": "rest"}), "cycle", "bias-cannot-learn"),
    (lesson(AND, FADING), "limit", "rate-decayed"),
    (lesson(AND, {"decay": {"factor": 0.5, "every": 50}}, epochs=2), "limit", "needs-more-epochs"),
    (lesson(AND, {"weights": [1e20, 1e20], "bias": 1e20, "arithmetic": "double"}),
     "cycle", "rounding"),
])
def test_a_verdict_names_the_true_cause(source, stop, verdict):
    result = trace(source).result()
    assert (result["stop"], result.get("verdict")) == (stop, verdict)
    assert ("needs more epochs" in prose("run", save(source))) == (verdict == "needs-more-epochs")


@pytest.mark.parametrize("seed", range(60))
def test_a_held_bias_is_said_to_rule_a_line_out_just_when_no_weights_will_do(seed):
    rng = random.Random(seed)
    bias, at_zero = rng.choice([0, 0, 1, -1]), rng.choice(["fire", "rest"])
    points = rng.sample(list(itertools.product([-1, 0, 1], repeat=2)), 4)
    rows = [[*point, rng.randint(0, 1)] for point in points]

    def is_right(w1, w2, row):
        z = w1 * row[0] + w2 * row[1] + bias
        return (z >= 0 if at_zero == "fire" else z > 0) == row[2]

    grid = [F(n, 4) for n in range(-20, 21)]
    possible = any(all(is_right(a, b, row) for row in rows) for a in grid for b in grid)
    model = {"learn_bias": False, "bias": bias, "at_zero": at_zero, "weights": [0.03, 0.07]}
    text = prose("run", save(lesson(rows, model)), "--detail", "summary")
    assert ("no line with the bias at" in text or "No line separates" in text) != possible


def test_no_verdict_is_offered_where_its_proof_would_be_slow():
    assert "verdict" not in trace(lesson([[a * 10**60, b, y] for a, b, y in XOR])).result()
