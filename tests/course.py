"""Sets what a built-in lesson says beside what its run shows."""

import re
from fractions import Fraction

from program import LESSONS, dumps, exact, plain, trace

PARTS = {
    part: [name.rstrip("*") for name in names]
    for part, *names in map(str.split, (LESSONS / "course.txt").read_text().splitlines()[1:])
}
COURSE = [name for names in PARTS.values() for name in names]


def path(name):
    return LESSONS / f"{name}.json"


def written(name):
    return exact(path(name).read_text(encoding="utf-8"))


def options(settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={dumps(value)}")]


def all_prose(value):
    """Every piece of prose in a lesson's document, as {"en": …, "zh": …}."""
    if isinstance(value, dict) and "en" in value:
        return [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [prose for item in inner for prose in all_prose(item)]


def shown(value):
    """As prose writes it: a list is "(1, −2)"."""
    if isinstance(value, (list, tuple)):
        return "(" + ", ".join(map(shown, value)) + ")"
    return value if isinstance(value, str) else plain(Fraction(str(value))).replace("-", "−")


class Claims:
    """Some of a lesson's prose, and the settings that it speaks of."""

    def __init__(self, name, prose, settings):
        self.name, self.settings = name, settings
        self.text = " ".join(piece["en"] for piece in all_prose(prose))

    def run(self, **further):
        """The trace, with every step of its first 20 epochs. In a key, __ stands for a dot."""
        further = {key.replace("__", "."): value for key, value in further.items()}
        view = {"detail": "steps", "show_epochs": ["1-20", "last"]}
        return trace(path(self.name), *options(self.settings | view | further))

    def says(self, phrase, *values):
        """The English has this phrase, with the values in place of each {}."""
        wanted = phrase.format(*map(shown, values))
        whole_numbers = rf"(?!(?<=[\d.−])\d){re.escape(wanted)}(?!\.?\d)"
        assert re.search(whole_numbers, self.text), (wanted, self.text)


def story(name):
    """All that a lesson says of its own run."""
    return Claims(name, {key: value for key, value in written(name).items() if key != "try"}, {})


def answer(name, number):
    task = written(name)["try"][number - 1]
    return Claims(name, task["answer"], task.get("set", {}))


def compared(run, model="learner"):
    return {event["name"]: event for event in run.comparisons() if event["model"] == model}


def line(event):
    return [*event["weights"], event["bias"]]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def z(event, *x):
    return dot(line(event), [*x, 1])
