"""Each kind of model and each variant runs in every output, in both languages."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from by_hand import table
from program import XOR, attempt, lesson, save

THREE = [[0, 0, 0], [1, 1, 1], [-1, 1, 2], [2, 1, 1], [0, -1, 0], [-2, 2, 2]]
SOFTMAX = {"kind": "network", "loss": "cross_entropy", "batch": 4, "reduce": "mean", "l2": 0.1,
           "layers": [{"units": 2, "learn_bias": False}, {"units": 3, "activation": "softmax"}]}
LESSONS = {
    "margin": lesson(XOR, {"margin": 1, "keep": "average"}, order=[4, 1, 1, 2]),
    "undecided": lesson(XOR, {"at_zero": "undecided", "pick": "first_mistake"}, labels=[-1, 1]),
    "random": lesson(XOR, {"pick": "random_mistake"}),
    "no-step": lesson(XOR[:3], {"pick": "random_mistake", "keep": "average", "weights": [1, 1],
                                "bias": -0.5}),
    "features": lesson(XOR, features=["in1*in2", "in1/3", "in2"], scale="standard", prove=True),
    "multiclass": lesson(THREE, {"kind": "multiclass", "rivals": "all", "keep": "average"},
                         classes=[*"abc"], test={"share": 0.3}),
    "dual": lesson(XOR, {"kind": "kernel"}, test={"rows": [[2, 2, 1]]}),
    "polynomial": lesson(XOR, {"kind": "kernel", "kernel": {"degree": 2, "constant": 1}}),
    "gaussian": lesson(XOR, {"kind": "kernel", "kernel": {"gamma": 1}}),
    "softmax": lesson(THREE, SOFTMAX, classes=[*"abc"], test={"rows": [6]}),
    "graph": lesson([[1, 2], [3, 4]], {"kind": "graph", "formula": "q = in1/in2; f = q*exp(q)"},
                    targets=0, outputs=None),
}


def shown(*arguments, **options):
    done = attempt(*arguments, **options)
    assert done.returncode == 0 and "fault in perceptrace" not in done.stderr, done.stderr
    return done.stdout


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", LESSONS)
def test_it_is_written_drawn_stepped_through_and_applied(name, language):
    given = [save(LESSONS[name] | {"epochs": 2}), "--lang", language]
    files = [f"out.{extension}" for extension in ("txt", "json", "csv", "md", "tex", "html")]
    shown("run", *given, *(word for file in files for word in ("-o", file)))
    texts = {file: Path(file).read_text(encoding="utf-8") for file in files}
    assert len({len(row) for row in csv.reader(texts["out.csv"].splitlines())}) == 1

    texts["step"] = shown("step", *given, input="n\nn\nb\nm\ne\ne\ne\nq\n")
    texts["quiz"] = shown("step", *given, "--quiz", input="1\n0\n1 1 1\n\n" * 5)
    texts["predict"] = shown("predict", "out.json", table([[1, 2], [3, 1]]), "--lang", language)
    for file in ("out.txt", "out.md", "step", "quiz", "predict"):
        assert texts[file].strip() and not re.findall(r"\{\w*\}|\bnan\b", texts[file]), file
    assert bool(re.search("[一-鿿]", texts["out.txt"])) == (language == "zh")

    for folder, options in [("figures", []), ("slides", ["--steps"])]:
        shown("plot", *given, "-o", folder, *options)
        pictures = [path.read_text(encoding="utf-8") for path in Path(folder).rglob("*.svg")]
        assert pictures and not any(re.search(r"\b(nan|inf)\b", picture) for picture in pictures)
        assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
