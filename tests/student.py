"""A student who trains a perceptron in fractions, rightly or with one misconception."""

from fractions import Fraction as F

from program import exact, output, plain, save

CAUSES = """tie-rule float-rounding error-sign bias-not-updated bias-left-out bias-sign
bias-per-input rate-left-out input-left-out batch-update weights-reset step-size zero-target
update-when-right weights-before""".split()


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
        self.points = len(self.rows) * lesson["epochs"] * len(self.worked)

    def can_show(self, cause):
        """Whether this misconception is one that a student could have here."""
        if cause in ("bias-not-updated", "bias-sign", "bias-per-input"):
            return self.learns_bias
        return cause != "step-size" or self.rest == -1

    def answer(self, z, target, cause):
        at_zero = self.at_zero
        if cause == "tie-rule":
            at_zero = "rest" if at_zero == "fire" else "fire"
        tie = {"fire": True, "rest": False, "mistake": target != 1}[at_zero]
        return 1 if z > 0 or (z == 0 and tie) else self.rest

    def changes(self, x, target, error, cause, number):
        if cause == "update-when-right" and error == 0:
            error = target
        if cause == "zero-target" and target != 1:
            error = 0
        push = sign(error) if self.by_sign != (cause == "step-size") else error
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
