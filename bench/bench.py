"""Times perceptrace beside its peers, and prints a Markdown table. bench/run sets it up."""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier

PROGRAM = str(Path(sys.argv[1]).resolve())
AS_SKLEARN = ["--set", "at_zero=mistake", "--set", "rate=1", "--detail", "summary"]


def best(work: Callable[[], object], times: int = 3) -> float:
    """The least of a few timings, in seconds."""
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(times))


def timed(*command: object, times: int = 3) -> float:
    words = [str(word) for word in command]
    quiet = subprocess.DEVNULL
    return best(lambda: subprocess.run(words, stdout=quiet, stderr=quiet, check=True), times)


def report(work: str, ours: float, peer: str, theirs: float, target: float, unit: str) -> None:
    scale = {"ns": 1e9, "ms": 1e3}[unit]
    verdict = "" if theirs / ours >= target else ", missed"
    print(f"| {work} | {ours * scale:,.1f} {unit} | {peer} | {theirs * scale:,.1f} {unit} "
          f"| {theirs / ours:.1f}× | {target:g}×{verdict} |", flush=True)


def noisy_table(rows: int, columns: int, places: int | None = 4) -> tuple[Any, Any]:
    """Normal inputs and a hidden line, with one label in five redrawn. Saved as data.csv."""
    random = np.random.default_rng(rows + columns)
    x = random.normal(size=(rows, columns))
    x = x if places is None else x.round(places)
    y = (x @ random.normal(size=columns) > 0).astype(int)
    y = np.where(random.random(rows) < 0.2, random.integers(0, 2, rows), y)
    x[1], y[1] = x[0], 1 - y[0]  # No line fits, however few the rows.
    pd.DataFrame(x).assign(y=y).to_csv("data.csv", header=False, index=False)
    return x, y


def fit(x: Any, y: Any, epochs: int) -> Any:
    return Perceptron(eta0=1, shuffle=False, tol=None, max_iter=epochs).fit(x, y)


def ours_for(epochs: int, table: str = "data.csv") -> list[str]:
    return [PROGRAM, table, *AS_SKLEARN, "--set", "early_stop=false", "--set", f"epochs={epochs}"]


def require_same_weights(command: list[str], peer: Any) -> None:
    result = json.loads(subprocess.check_output([*command, "--format", "json"]))["events"][-1]
    np.testing.assert_allclose([*result["weights"], result["bias"]],
                               [*peer.coef_[0], *peer.intercept_], rtol=1e-6, atol=1e-6)


def per_step(seconds_for: Callable[[int], float], rows: int, epochs: int) -> float:
    """What the extra epochs cost, which leaves out starting and reading."""
    return (seconds_for(1 + epochs) - seconds_for(1)) / (epochs * rows)


def compare_steps(work: str, rows: int, columns: int, places: int | None, epochs: int) -> None:
    x, y = noisy_table(rows, columns, places)
    require_same_weights(ours_for(5), fit(x, y, 5))
    ours = per_step(lambda n: timed(*ours_for(n)), rows, 5 * epochs)
    sklearn = per_step(lambda n: best(lambda: fit(x, y, n)), rows, epochs)
    report(work, ours, "scikit-learn", sklearn, 4 if places else 0.5, "ns")
    if places:
        def mlpack(n: int) -> float:
            return timed("mlpack_perceptron", "-t", "data.csv", "-n", n, "-M", "model.bin")

        report(work, ours, "mlpack", per_step(mlpack, rows, epochs), 2, "ns")


def steps() -> None:
    for rows, columns, epochs in [(100, 2, 200_000), (208, 60, 40_000), (100_000, 20, 100),
                                  (20_000, 784, 60)]:
        compare_steps(f"A step, {rows:,} × {columns}", rows, columns, 4, epochs)


def long() -> None:
    for rows, columns, epochs in [(208, 60, 10_000), (100_000, 20, 30)]:
        compare_steps(f"A step, 17 digits, {rows:,} × {columns}", rows, columns, None, epochs)


def many_classes() -> None:
    for rows, columns, classes, epochs in [(100_000, 20, 5, 20), (10_000, 784, 10, 20)]:
        random = np.random.default_rng(rows)
        x = random.normal(size=(rows, columns)).round(4)
        y = (x @ random.normal(size=(columns, classes))).argmax(axis=1)
        y = np.where(random.random(rows) < 0.2, random.integers(0, classes, rows), y)
        pd.DataFrame(x).assign(y=y).to_csv("data.csv", header=False, index=False)
        command = [PROGRAM, "data.csv", "--detail", "summary", "--set", "early_stop=false", "--set"]
        ours = per_step(lambda n: timed(*command, f"epochs={n}"), rows, epochs)
        theirs = per_step(lambda n: best(lambda: fit(x, y, n)), rows, epochs)
        report(f"A step, {classes} classes, {rows:,} × {columns}", ours, "scikit-learn", theirs, 4,
               "ns")


def table() -> None:
    noisy_table(200_000, 20)
    report("200,000 × 20, 20 epochs, whole command", timed(*ours_for(20), times=5), "mlpack",
           timed("mlpack_perceptron", "-t", "data.csv", "-n", 20, "-M", "model.bin"), 3, "ms")
    report("200,000 × 20, reading and one epoch", timed(*ours_for(1), times=7), "pandas.read_csv",
           best(lambda: pd.read_csv("data.csv", header=None), 7), 1, "ms")


def sonar() -> None:
    path = os.environ.get("SONAR")
    if not path:
        print("Set SONAR to the full path of UCI's sonar.csv to time it.", file=sys.stderr)
        return
    data = pd.read_csv(path, header=None)
    x, y = np.ascontiguousarray(data.iloc[:, :-1]), data.iloc[:, -1]
    command = [PROGRAM, path, *AS_SKLEARN, "--set", "epochs=1000000"]
    result = json.loads(subprocess.check_output([*command, "--format", "json"]))["events"][-1]
    require_same_weights(command, fit(x, y, result["epochs"]))
    report("Sonar to convergence, whole command", timed(*command), "scikit-learn's fit",
           best(lambda: fit(x, y, result["epochs"]), 2), 5, "ms")


def python_trace(epochs: int) -> None:
    """The learner of the xor lesson, writing the same events."""
    rows = [([0, 0], 0), ([0, 1], 1), ([1, 0], 1), ([1, 1], 0)]
    w = [0.0, 0.0, 0.0]
    with open(os.devnull, "w") as out:
        for epoch in range(1, epochs + 1):
            mistakes = 0
            for row, (x, target) in enumerate(rows, 1):
                terms = [w[0] * x[0], w[1] * x[1]]
                z = sum(terms) + w[2]
                error = target - (z >= 0)
                updates = [{"param": name, "old": old, "delta": 0.1 * error * xi,
                            "new": old + 0.1 * error * xi}
                           for name, old, xi in zip(["w1", "w2", "b"], w, [*x, 1]) if error]
                out.write(json.dumps({
                    "event": "step", "model": "learner", "epoch": epoch, "row": row, "x": x,
                    "target": target, "weights": w[:2], "bias": w[2], "terms": terms,
                    "sum": sum(terms), "z": z, "y": int(z >= 0), "error": error,
                    "updates": updates}) + ",\n")
                w = [old + 0.1 * error * xi for old, xi in zip(w, [*x, 1])]
                mistakes += error != 0
            out.write(json.dumps({"event": "epoch", "model": "learner", "epoch": epoch,
                                  "mistakes": mistakes, "weights": w[:2], "bias": w[2]}) + ",\n")


def trace() -> None:
    def ours(form: str) -> float:
        return timed(PROGRAM, "xor", "--model", "learner", "--set", "early_stop=false",
                     "--set", "epochs=250000", "--format", form) / 1e6

    as_json = ours("json")
    report("A step of a JSON trace", as_json, "json.dumps",
           best(lambda: python_trace(20_000)) / 80_000, 20, "ns")
    report("A step of a text trace", ours("text"), "our own JSON", as_json, 0.5, "ns")


def start() -> None:
    report("`run rain`, whole command", timed(PROGRAM, "run", "rain", times=30), "import numpy",
           timed(sys.executable, "-c", "import numpy", times=10), 10, "ms")


def network() -> None:
    x, y = noisy_table(100, 2)
    model = {"name": "net", "kind": "network", "layers": [{"units": 4}, {"units": 1}],
             "loss": "cross_entropy"}
    Path("net.json").write_text(json.dumps({
        "format": 1, "title": "2-4-1", "data": {"file": "data.csv"}, "models": [model],
        "epochs": 50_000, "detail": "summary"}))
    peer = MLPClassifier((4,), "logistic", solver="sgd", batch_size=1, learning_rate_init=0.1,
                         momentum=0, shuffle=False, max_iter=100, n_iter_no_change=100)
    report("A step of a 2-4-1 network", timed(PROGRAM, "net.json") / 5e6, "MLPClassifier",
           best(lambda: peer.fit(x, y)) / 1e4, 100, "ns")


def homework() -> None:
    for lesson in ("and", "backprop"):
        made = timed(PROGRAM, "worksheet", lesson, "--force", "-o", lesson, "--students", 1000)
        report(f"1,000 variants of `{lesson}`", made, "the target", 2, 1, "ms")
        report("Marking their keys", timed(PROGRAM, "grade", lesson, f"{lesson}/keys"),
               "the target", 2, 1, "ms")
    for number in range(1, 1001):
        table = subprocess.check_output([PROGRAM, "run", f"and/lessons/s{number:03}.json",
                                         "--format", "csv", "--set", "learn_bias=false"])
        Path(f"and/blanks/s{number:03}.csv").write_bytes(table)
    report("Marking 1,000 mistaken tables", timed(PROGRAM, "grade", "and", "and/blanks"),
           "the target", 2, 1, "ms")
    sheets = [PROGRAM, "worksheet", "and", "--force", "-o", "set", "--students"]
    report("5,000 variants", timed(*sheets, 5000), "the target", 10, 1, "ms")


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Work | perceptrace | Peer | Its time | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in (steps, long, many_classes, table, sonar, trace, start, network, homework):
            if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
                part()


if __name__ == "__main__":
    main()
