"""A student who trains a perceptron in fractions, rightly or with one misconception."""

import itertools
import random
from fractions import Fraction as F

from program import AND, dumps, exact, lesson, output, plain, save

CAUSES = """tie-rule float-rounding error-sign bias-not-updated bias-left-out bias-sign
bias-per-input rate-left-out input-left-out batch-update weights-reset step-size zero-target
update-when-right weights-before""".split()
# Worksheets do not promise to show these.
OTHER_CAUSES = ["never-updates", "weights-replaced", "label-left-out", "firing-level"]


def sign(number):
    return (number > 0) - (number < 0)


class Exercise:
    """A lesson with one perceptron, which runs for a set number of epochs."""

    def __init__(self, lesson):
        self.lesson = lesson
        (model,) = lesson["models"]
        self.rows = lesson["data"]["rows"]
        self.inputs = len(lesson["inputs"])
        self.rest = lesson.get("labels", [0, 1])[0]
        self.threshold = "threshold" in model
        self.start = [*model["weights"], -model["threshold"] if self.threshold else model["bias"]]
        self.rate = model["rate"]
        self.at_zero = model.get("at_zero", "fire")
        self.by_sign = model.get("update") == "target"
        self.learns_bias = model.get("learn_bias", True)
        self.batch = model.get("batch", False)
        numbered = range(1, self.inputs + 1)
        self.given = ["epoch", "row", *(f"x{i}" for i in numbered), "target"]
        self.weights = [*(f"w{i}" for i in numbered), "theta" if self.threshold else "b"]
        self.worked = ["z", "y", "error", *self.weights]

    def can_show(self, cause):
        """Whether this misconception is one that a student could have here."""
        if cause in ("bias-not-updated", "bias-sign", "bias-per-input"):
            return self.learns_bias
        return cause != "step-size" or self.rest == -1

    def answer(self, z, target, cause):
        at_zero = self.at_zero
        if cause == "tie-rule":
            at_zero = "rest" if at_zero == "fire" else "fire"
        if cause == "firing-level":
            return 1 if z >= F(1, 2) else self.rest
        tie = {"fire": True, "rest": False, "mistake": target != 1}[at_zero]
        return 1 if z > 0 or (z == 0 and tie) else self.rest

    def changes(self, x, target, error, cause, number):
        if cause == "update-when-right" and error == 0:
            error = target
        if cause == "zero-target" and target != 1:
            error = 0
        push = sign(error) if self.by_sign != (cause == "step-size") else error
        push = {"never-updates": 0, "label-left-out": abs(sign(push))}.get(cause, push)
        step = number(1 if cause == "rate-left-out" else self.rate) * push
        times = {"bias-not-updated": 0, "bias-sign": -1, "bias-per-input": self.inputs}
        return [step * (1 if cause == "input-left-out" else value) for value in x] + [
            step * times.get(cause, 1) * self.learns_bias
        ]

    def work(self, cause=None, pen=lambda step, column, value: value):
        """The table, as a dict for each step. What `pen` returns is written down and used."""
        number = float if cause == "float-rounding" else F
        line, table = list(map(number, self.start)), []
        batch = self.batch or cause == "batch-update"
        for epoch in range(1, self.lesson["epochs"] + 1):
            if cause == "weights-reset":
                line = list(self.start)
            saved = [0] * len(line)
            for row, (*x, target) in enumerate(self.rows, 1):
                step, before, z = len(table) + 1, line, 0
                for weight, value in zip(line, x):
                    z += weight * number(value)
                z = pen(step, "z", z if cause == "bias-left-out" else z + line[-1])
                y = pen(step, "y", self.answer(z, target, cause))
                error = pen(step, "error", y - target if cause == "error-sign" else target - y)
                changes = self.changes(map(number, x), target, error, cause, number)
                saved = [a + b for a, b in zip(saved, changes)]
                if cause == "weights-replaced" and error != 0:
                    line = [0] * self.inputs + [0 if self.learns_bias else line[-1]]
                if not batch or row == len(self.rows):
                    line, saved = [a + b for a, b in zip(line, saved)], [0] * len(line)
                line = [pen(step, name, value) for name, value in zip(self.weights, line)]
                *weights, bias = before if cause == "weights-before" else line
                cells = [epoch, row, *x, target, z, y, error, *weights]
                cells.append(-bias if self.threshold else bias)
                table.append(dict(zip(self.given + self.worked, cells)))
        return table

    def differences(self, table):
        """The step and column of each cell that is off the key by more than float noise."""
        return [
            {"step": step, "column": column}
            for step, (line, key) in enumerate(zip(table, self.work()), 1)
            for column in self.worked
            if line[column] != key[column] and abs(line[column] - key[column]) > 1e-9
        ]

    def grade(self, submissions, *options):
        """The marks for a dict of tables or texts, by the same keys."""
        files = [
            save(work if isinstance(work, (str, bytes)) else as_csv(work), f"{i}.csv")
            for i, work in enumerate(submissions.values())
        ]
        return dict(zip(submissions, grade(save(self.lesson), *files, *options)))


def written(value):
    return str(value) if isinstance(value, (str, float)) else plain(value)


def as_csv(table, separator=",", cell=written, end="\n", names={}):
    lines = [[names.get(name, name) for name in table[0]]]
    lines += [map(cell, line.values()) for line in table]
    return "".join(separator.join(line) + end for line in lines)


def grade(*arguments):
    return exact(output("grade", *arguments, "--format", "json"))["submissions"]


def is_full(marks):
    lost = marks["max_score"] - marks["score"]
    return (lost, marks["first_error"], marks["causes"]) == (0, None, [])


def changed(table, **values):
    return [{**line, **values} for line in table]


def without(table, *columns):
    return [{name: line[name] for name in line if name not in columns} for line in table]


def slipped(exercise, step, column, by):
    return exercise.work(pen=lambda *at: at[2] + by * (at[:2] == (step, column)))


def as_trace(exercise, table):
    """What a student's own program might write."""
    events, line = [], exercise.start
    for cells in table:
        event = {"event": "step", "model": "mine", "weights": line[:-1], "bias": line[-1]}
        line = [cells[name] * (-1 if name == "theta" else 1) for name in exercise.weights]
        event |= {name: cells[name] for name in ("epoch", "row", "z", "y", "error")}
        names = [*exercise.weights[:-1], "b"]
        events.append(event | {"updates": [{"param": p, "new": v} for p, v in zip(names, line)]})
    return dumps({"format": 1, "events": events})


SEEDS = range(36)
RULES = list(itertools.product(["fire", "rest", "mistake"], [0, -1], ["error", "target"]))


def drawn(seed, places=1):
    """Each of the twelve rules in turn. With one place, the first step is a tie."""
    rng = random.Random(seed)
    at_zero, rest, update = RULES[seed % len(RULES)]
    inputs = rng.randint(1, 4)
    targets = rng.sample([rest, rest, 1, 1], 4)
    rows = [[*(rng.randint(-2, 3) for _ in range(inputs)), target] for target in targets]
    unit = F(1, 10**places)
    most = 10**places - 1
    weights = [rng.randint(-most, most) * unit for _ in range(inputs)]
    bias = -sum(w * x for w, x in zip(weights, rows[0])) if places == 1 else rng.randint(1, most)
    bias *= 1 if places == 1 else unit
    model = {"weights": weights, "rate": rng.randint(1 + most // 10, most // 2) * unit}
    model |= {"threshold": -bias} if rng.random() < 0.3 else {"bias": bias}
    model |= {"at_zero": at_zero, "update": update}
    model |= {"learn_bias": rng.random() > 0.2, "batch": rng.random() < 0.2}
    return Exercise(lesson(rows, model, labels=[rest, 1], epochs=3, early_stop=False))


MODEL = {"weights": [F("0.3"), F("-0.1")], "bias": F("0.2"), "rate": F("0.1")}
GATE = Exercise(lesson(AND, MODEL, inputs=["sun", "wind"], epochs=3, early_stop=False))
