"""Margins, the undecided band, the mean and the books' orders, against rationals."""

import random
import re
from fractions import Fraction as F

import numpy as np
import pytest
from by_hand import (any_order, any_rate, dot, drawer, is_mean, moved, predictions, six_digits,
                     visits)
from program import AND, XOR, exact, lesson, output, prose, refusal, save, trace


class Perceptron:
    """The rule as docs/lessons.md gives it. The bias is the last weight."""

    def __init__(self, source):
        self.source, (self.model,) = source, source["models"]
        self.rest = source["labels"][0]
        self.data = [([*row[:-1], 1], 1 if row[-1] else self.rest)
                     for row in source["data"]["rows"]]
        self.w = self.best = [*self.model["weights"], self.model["bias"]]
        self.steps, self.history, self.mistakes = [], [], []
        self.run()

    def answer(self, w, x, target):
        z, tie = dot(w, x), self.model["at_zero"]
        if tie == "undecided" and abs(z) <= (self.model["margin"] or 0):
            return 0
        if z == 0:
            return {"fire": 1, "rest": self.rest, "mistake": 1 + self.rest - target}[tie]
        return 1 if z > 0 else self.rest

    def wrong(self, w):
        return sum(self.answer(w, x, target) != target for x, target in self.data)

    def push(self, row):
        x, target = self.data[row]
        t, error = 1 if target == 1 else -1, target - self.answer(self.w, x, target)
        if error:
            return error if self.model["update"] == "error" else t
        margin = self.model["margin"]
        return t if margin is not None and t * dot(self.w, x) <= margin else 0

    def epoch(self, rows, rate):
        """Returns whether any row asked for an update."""
        learned, updated = self.w, False
        self.mistakes.append(0)
        for place, row in enumerate(rows, 1):
            x, target = self.data[row]
            y, push = self.answer(self.w, x, target), self.push(row)
            self.steps.append((row + 1, dot(self.w, x), y))
            self.mistakes[-1] += y != target
            updated |= push != 0
            learned = moved(learned, rate * push, [*x[:-1], int(self.model["learn_bias"])])
            if not self.model["batch"] or place == len(rows):
                self.w = learned
            if self.model["keep"] == "best":
                self.best = min(self.best, self.w, key=self.wrong)
            self.history.append(self.w)
            if push and self.model["pick"] == "first_mistake":
                break
        return updated

    def run(self):
        source, decay, rate = self.source, self.model["decay"], self.model["rate"]
        stream, starts = np.random.RandomState(source["seed"]), []
        is_random = self.model["pick"] == "random_mistake"
        can_cycle = not (decay or is_random or source["order"] == "reshuffle")
        orders = visits(len(self.data), source["order"], stream)
        for epoch, rows in zip(range(1, source["epochs"] + 1), orders):
            starts.append(self.w)
            if is_random:
                rows = [row for row in sorted(set(rows)) if self.push(row)]
                rows = rows and [stream.choice(rows)]
            self.stop = "limit" if self.epoch(rows, rate) else "converged"
            if source["early_stop"] and self.stop == "limit" and can_cycle and self.w in starts:
                self.stop = "cycle"
            if source["early_stop"] and self.stop != "limit":
                break
            if decay and epoch % decay["every"] == 0:
                rate = six_digits(rate * decay["factor"])

    def sums(self):
        return [sum(column) for column in zip(*self.history)]

    def kept(self):
        if self.model["keep"] == "average" and self.history:
            return [F(total, len(self.history)) for total in self.sums()]
        return self.best if self.model["keep"] == "best" else self.w


def random_lesson(seed, draw=None):
    rng = random.Random(seed)
    draw = (draw or drawer)(rng)
    inputs, rest = rng.choice([1, 2, 2, 3, 9]), rng.choice([0, -1, -1])
    rows = [[*(draw() for _ in range(inputs)), rng.randint(0, 1)] for _ in range(rng.randint(1, 7))]
    pick = rng.choice(["each", "each", "first_mistake", "random_mistake"])
    model = {
        "weights": [draw() * (seed % 2) for _ in range(inputs)],
        "bias": draw() * (seed % 2),
        "rate": any_rate(rng),
        "at_zero": rng.choice(["fire", "rest", "mistake"] + ["undecided"] * 2 * -rest),
        "margin": rng.choice([None, None, 0, 1, F("0.2"), abs(draw()), abs(draw() * draw())]),
        "update": rng.choice(["error", "target"]),
        "learn_bias": rng.random() < 0.7,
        "pick": pick,
        "batch": pick == "each" and rng.random() < 0.4,
        "decay": rng.choice([None, None, None, {"factor": F("0.7"), "every": rng.randint(1, 3)}]),
        "keep": rng.choice(["last", "best", "average", "average"]),
        "arithmetic": "exact",
    }
    early_stop, order = rng.random() < 0.8, any_order(rng, rows)
    if pick == "random_mistake" and order == "reshuffle":  # An epoch of one step has no order.
        order = "given"
    return lesson(rows, model, labels=[rest, 1], epochs=15, early_stop=early_stop, order=order,
                  seed=seed)


@pytest.mark.parametrize("seed", range(140))
def test_every_mix_of_variants_follows_the_rationals(seed):
    source = random_lesson(seed)
    expected, run = Perceptron(source), trace(source)
    assert [(step["row"], step["z"], step["y"]) for step in run.steps()] == expected.steps
    assert [epoch["mistakes"] for epoch in run.epochs()] == expected.mistakes
    result = run.result()
    assert (result["stop"], result["mistakes"]) == (expected.stop, sum(expected.mistakes))
    assert result["wrong"] == expected.wrong(expected.kept())
    if expected.model["keep"] == "average" and expected.history:
        assert is_mean(run.line(), expected.kept())
        assert [*result["last_weights"], result["last_bias"]] == expected.w
        assert result["sums"]["steps"] == len(expected.steps)
        assert [*result["sums"]["weights"], result["sums"]["bias"]] == expected.sums()
    elif expected.model["keep"] == "average":
        assert run.line() == expected.w
    else:
        assert run.line() == expected.kept()
    assert trace(run.document["lesson"], "--detail", "summary").events == [result]


@pytest.mark.parametrize("seed", range(30))
def test_predict_answers_as_the_kept_weights_do(seed):
    source = random_lesson(seed)
    expected = Perceptron(source)
    points = [[*(sign * cell for cell in x[:-1]), 1] for x, _ in expected.data for sign in (1, -1)]
    found = predictions(trace(source, "--detail", "summary"), [x[:-1] for x in points])
    assert found == [expected.answer(expected.kept(), x, 1) for x in points]


@pytest.mark.parametrize("seed", range(20))
def test_doubles_take_the_exact_steps_on_whole_numbers(seed):
    source = random_lesson(seed, lambda rng: lambda: rng.randint(-3, 3))
    source["models"][0] |= {"rate": 1, "decay": None, "keep": "last"}
    doubles, paper = trace(source, "--set", "arithmetic=double"), trace(source)
    assert doubles.events[:-1] == paper.events[:-1] and doubles.line() == paper.line()


def test_a_mean_counts_no_step_that_was_never_taken():
    model = {"pick": "random_mistake", "keep": "average", "weights": [1, 1], "bias": -1.5}
    assert trace(lesson(AND, model)).steps() == []
    assert "1 step" not in prose("run", save(lesson(AND, model)))


def test_predict_decides_by_the_exact_mean_and_not_the_written_one():
    model = {"rate": 1, "at_zero": "rest", "keep": "average", "learn_bias": False, "bias": -1}
    run = trace(lesson([[0, 0], [1, 1], [0, 0]], model, epochs=1))
    assert run.line() == [F("0.6666666667"), -1]
    assert predictions(run, [[F("1.5")], [F("1.500000000000001")]]) == [0, 1]


@pytest.mark.parametrize("seed", range(60))
def test_a_verdict_is_true_or_absent(seed):
    source = random_lesson(seed, lambda rng: lambda: F(rng.randint(-3, 3)))
    source |= {"epochs": 2, "early_stop": True}
    verdict = trace(source, "--detail", "summary").result().get("verdict")
    rows = source["data"]["rows"]
    if isinstance(source["order"], list) and len(set(source["order"])) < len(rows):
        assert verdict is None
    if verdict is None:
        return
    proof = exact(output("prove", save(source), "--format", "json"))
    assert (verdict == "not-separable") == (not proof["separable"])
    text = prose("run", save(source), "--detail", "summary")
    promised = [*map(int, re.findall(r"converges in epoch (\d+)", text))]
    later = trace(source | {"epochs": sum(promised) + 3000}, "--detail", "summary").result()
    if promised:
        assert (later["stop"], [later["epochs"]]) == ("converged", promised)
    elif verdict == "needs-more-epochs":
        assert later["stop"] != "cycle"
    else:
        assert later["stop"] != "converged"


@pytest.mark.parametrize("seed", range(20))
def test_novikoffs_bound_is_claimed_only_where_it_holds(seed):
    source = random_lesson(2 * seed, lambda rng: lambda: F(rng.randint(-3, 3)))
    source["models"][0] |= {"learn_bias": True, "decay": None}
    for row in source["data"]["rows"]:
        row[-1] = int(row[0] > 0)
    source |= {"epochs": 300, "prove": True, "detail": "summary"}
    result, text = trace(source).result(), prose("run", save(source))
    assert result["proof"]["separable"]
    assert "within the bound" not in text or result["mistakes"] <= result["proof"]["bound"]


def test_a_right_answer_inside_the_margin_updates_but_is_no_mistake():
    run = trace(lesson([[1, 1]], {"weights": [1], "rate": 1, "margin": 3}, labels=[-1, 1]))
    assert [(step["z"], step["error"]) for step in run.steps()] == [(1, 0), (3, 0), (5, 0)]
    assert [run.result()[key] for key in ("stop", "epochs", "mistakes")] == ["converged", 3, 0]


def test_random_mistakes_continue_the_stream_after_a_random_start():
    model = {"weights": {"uniform": [-1, 1], "places": 2}, "pick": "random_mistake"}
    steps = trace(lesson(XOR, model, seed=7, epochs=20)).steps()
    stream = np.random.RandomState(7)
    assert [*map(float, steps[0]["weights"])] == stream.uniform(-1, 1, 2).round(2).tolist()
    assert len(steps) == 20
    for step in steps:
        wrong = [number for number, (*x, target) in enumerate(XOR, 1)
                 if (dot(step["weights"], x) + step["bias"] >= 0) != target]
        assert step["row"] == stream.choice(wrong)


@pytest.mark.parametrize("model, keys, named", [
    ({"at_zero": "undecided"}, {}, "labels"),
    ({"margin": -1}, {}, "margin"),
    ({"pick": "first_mistake", "batch": True}, {}, "batch"),
    ({"pick": "random_mistake", "batch": True}, {}, "batch"),
    ({"pick": "worst"}, {}, "first_mistake"),
    ({}, {"order": []}, "order"),
    ({}, {"order": [0]}, "order"),
    ({}, {"order": [1, 5]}, "order"),
    ({}, {"order": [F("1.5")]}, "order"),
])
def test_a_variant_that_has_no_meaning_is_refused(model, keys, named):
    assert named in refusal("run", save(lesson(AND, model, **keys)))
