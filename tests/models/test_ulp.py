"""Maths libraries differ in the last digit of exp and tanh. No built-in lesson may depend on it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from program import LESSONS, NAMES, exact, output

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs LD_PRELOAD"),
    pytest.mark.skipif(
        "PERCEPTRACE_SANITIZED" in os.environ, reason="a sanitizer's library must be loaded first"
    ),
]

SHIM = """
#include <dlfcn.h>

using Function = double (*)(double);

static Function original(const char* name) {
  return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

static double nudged(double value) { return __builtin_nextafter(value, SIGN * __builtin_inf()); }

extern "C" double exp(double x) {
  static const Function real = original("exp");
  return nudged(real(x));
}

extern "C" double tanh(double x) {
  static const Function real = original("tanh");
  return nudged(real(x));
}
"""


def activations(name):
    models = json.loads((LESSONS / f"{name}.json").read_text(encoding="utf-8"))["models"]
    networks = [model for model in models if model["kind"] == "network"]
    return {layer.get("activation", "sigmoid") for net in networks for layer in net["layers"]}


@pytest.fixture(scope="module", params=[1, -1], ids=["up", "down"])
def nudging(request, tmp_path_factory):
    """An environment in which exp and tanh are off by one unit in the last place."""
    folder = tmp_path_factory.mktemp("shim")
    (folder / "shim.cpp").write_text(SHIM)
    command = ["c++", "-shared", "-fPIC", f"-DSIGN={request.param}", "shim.cpp", "-o", "shim.so"]
    subprocess.run([*command, "-ldl", "-lm"], cwd=folder, check=True)
    return {**os.environ, "LD_PRELOAD": str(folder / "shim.so")}


def written(name, stem, **options):
    output("run", LESSONS / f"{name}.json", "-o", f"{stem}.txt", "-o", f"{stem}.json", **options)
    return [Path(stem + ending).read_text(encoding="utf-8") for ending in (".txt", ".json")]


@pytest.mark.parametrize("name", [name for name in NAMES if activations(name)])
def test_a_lesson_survives_the_nudge(name, nudging):
    text, digits = written(name, "plain")
    nudged_text, nudged_digits = written(name, "nudged", env=nudging)
    assert exact(output("diff", "plain.json", "nudged.json", "--format", "json")) == {"same": True}
    assert nudged_text == text
    # The shim must bite wherever exp or tanh is used, or the lines above prove nothing.
    assert (nudged_digits != digits) == bool(activations(name) & {"sigmoid", "tanh", "softmax"})
