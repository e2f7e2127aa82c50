"""Runs the real program, and reads what it writes with exact numbers."""

import json
import os
import shlex
import subprocess
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LESSONS = ROOT / "lessons"
PROGRAM = os.environ.get("PERCEPTRACE", str(ROOT / "build" / "perceptrace"))
NAMES = sorted(path.stem for path in LESSONS.glob("*.json"))


def attempt(*arguments, **options):
    command = [PROGRAM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def output(*arguments, status=0, **options):
    done = attempt(*arguments, **options)
    assert done.returncode == status, done.stderr + done.stdout[-2000:]
    return done.stdout


def refusal(*arguments, **options):
    """The one message of a command that must fail."""
    done = attempt(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr + done.stdout[-2000:]
    assert done.stderr.count("\n") == 1 and "fault in perceptrace" not in done.stderr, done.stderr
    return done.stderr


def readings(*arguments):
    """The commands that a doubt offers, by the option that each adds, as lists of arguments."""
    done = attempt(*arguments)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr + done.stdout[-2000:]
    offered = [shlex.split(line)[1:] for line in done.stderr.splitlines() if line[:4] == "    "]
    assert all(command[:-2] == list(map(str, arguments)) for command in offered), done.stderr
    return {" ".join(command[-2:]): command for command in offered}


def files_in(folder="."):
    """Every file and folder below this one, with what each file holds."""
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
            for path in Path(folder).rglob("*")}


def prose(*arguments):
    """The output with its line breaks undone."""
    return " ".join(output(*arguments).split())


def exact(text):
    return json.loads(text, parse_float=Fraction)


def numbers(text):
    return [Fraction(word) for word in text.split()]


def plain(number):
    """A fraction whose decimals end, with all its digits."""
    number, places = Fraction(number), 0
    while (number * 10**places).denominator != 1:
        places += 1
    digits = str(abs(int(number * 10**places))).rjust(places + 1, "0")
    point = len(digits) - places
    return "-" * (number < 0) + digits[:point] + ("." + digits[point:] if places else "")


def dumps(value):
    if isinstance(value, Fraction):
        return plain(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)}: {dumps(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",\n".join(map(dumps, value)) + "]"
    return json.dumps(value)


def lesson(rows, *models, targets=1, **keys):
    """A lesson whose models are perceptrons named "learner" unless they say otherwise."""
    return {
        "format": 1,
        "title": "Test",
        "inputs": [f"in{i + 1}" for i in range(len(rows[0]) - targets)],
        "outputs": [f"out{i + 1}" for i in range(targets)],
        "data": {"rows": rows},
        "models": [{"name": "learner", "kind": "perceptron", **m} for m in models or [{}]],
        **keys,
    }


def save(content, name="lesson.json"):
    """Writes a file in the test's own folder, and returns its name."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, (str, bytes)) else dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


class Trace:
    def __init__(self, text):
        self.document = exact(text)
        self.events = self.document["events"]

    def of(self, kind, model):
        return [e for e in self.events if e["event"] == kind and model in (None, e["model"])]

    def steps(self, model="learner"):
        return self.of("step", model)

    def epochs(self, model="learner"):
        return self.of("epoch", model)

    def result(self, model="learner"):
        (result,) = self.of("result", model)
        return result

    def comparisons(self):
        return self.of("comparison", None)

    def line(self, model="learner"):
        return [*self.result(model)["weights"], self.result(model)["bias"]]


def trace(source, *arguments):
    name = save(source) if isinstance(source, dict) else source
    return Trace(output("run", name, "--format", "json", *arguments))


AND = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
XOR = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
