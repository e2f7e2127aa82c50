"""Generated data and random starts, against NumPy itself."""

import numpy as np
import pytest
from program import AND, lesson, numbers, trace

BLOBS = {"blobs": {"centers": [[2, 2], [4, 4]], "variance": 0.5, "count": 50, "places": 4}}


def floats(values):
    return [*map(float, values)]


def test_the_blobs_of_the_design():
    run = trace(lesson(AND, {"rate": 0.01}, data=BLOBS, seed=42, order="shuffle"))
    assert [step["row"] for step in run.steps()[:5]] == [94, 29, 56, 31, 81]
    assert (run.result()["mistakes"], run.line()) == (29, numbers("0.010006 0.020774 -0.09"))


@pytest.mark.parametrize("seed", [0, 7, 2**32 - 1])
def test_draws_come_in_order_data_then_starts_then_reshuffles(seed):
    start = {"uniform": [-1, 1], "places": 3}
    source = lesson(AND, {"weights": start, "bias": start}, data=BLOBS, seed=seed)
    steps = trace({**source, "order": "reshuffle", "epochs": 2, "early_stop": False}).steps()

    np.random.seed(seed)
    x = np.vstack([c + np.sqrt(0.5) * np.random.randn(50, 2) for c in (2, 4)]).round(4)
    line = np.random.uniform(-1, 1, 3).round(3)
    order, visits = np.arange(100), []
    for _ in range(2):
        np.random.shuffle(order)
        visits += order.tolist()
    assert floats([*steps[0]["weights"], steps[0]["bias"]]) == line.tolist()
    assert [step["row"] - 1 for step in steps] == visits
    assert [floats(step["x"]) for step in steps] == x[visits].tolist()


def test_line_labels_uniform_points_by_their_side():
    data = {"line": {"weights": [1, -2], "bias": 0.255, "count": 40}}
    steps = trace(lesson(AND, data=data, seed=3, epochs=1)).steps()
    np.random.seed(3)
    x = np.random.uniform(-1, 1, (40, 2)).round(2)
    assert [floats(step["x"]) for step in steps] == x.tolist()
    assert [step["target"] for step in steps] == (x @ [1, -2] + 0.255 >= 0).tolist()
