"""Held-out rows are scored, and nothing is learned from them."""

import random
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from by_hand import predictions, table
from program import AND, exact, lesson, output, prose, refusal, save, trace
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split

SOFTMAX = [{"units": 3, "activation": "tanh"}, {"units": 3, "activation": "softmax"}]
MODELS = {  # The number of classes, and the model.
    "perceptron": (2, {"weights": {"uniform": [-1, 1], "places": 2}}),
    "pocket": (2, {"keep": "best"}),
    "averaged": (2, {"keep": "average", "margin": 1}),
    "random": (2, {"pick": "random_mistake"}),
    "hebb": (2, {"kind": "hebb"}),
    "fixed": (2, {"kind": "mp", "weights": [1, -1], "threshold": 0}),
    "kernel": (2, {"kind": "kernel", "kernel": {"degree": 2, "constant": 1}}),
    "gaussian": (2, {"kind": "kernel", "kernel": {"gamma": 0.1}}),
    "sigmoid": (2, {"kind": "network", "layers": [{"units": 2}, {"units": 1}]}),
    "multiclass": (3, {"kind": "multiclass"}),
    "multiclass-mean": (3, {"kind": "multiclass", "keep": "average"}),
    "softmax": (3, {"kind": "network", "layers": SOFTMAX, "loss": "cross_entropy", "batch": 4}),
}
SCORES = ("test_wrong", "confusion")


def noisy_rows(seed, count, classes=2):
    rng = random.Random(seed)
    return [[F(rng.randint(-300, 300), 100) + i % classes, F(rng.randint(-300, 300), 100),
             i % classes] for i in range(count)]


def held_out(run):
    return run.document["data"]["held_out"]


@pytest.mark.parametrize("count, share, seed", [
    (10, 0.3, 0), (7, 0.5, 1), (150, 0.3, 42), (33, 0.2, 7), (4, 0.01, 2), (20, 0.95, 3),
])
def test_a_share_holds_out_the_rows_that_scikit_learn_does(count, share, seed):
    run = trace(lesson(noisy_rows(0, count), epochs=1, seed=seed), "--test", share)
    _, expected = train_test_split(range(1, count + 1), test_size=share, random_state=seed)
    assert held_out(run) == sorted(expected)
    assert run.document["data"]["test_rows"] == len(expected) == count - len(run.steps())


@pytest.mark.parametrize("scale", ["none", "minmax", "standard"])
@pytest.mark.parametrize("name", MODELS)
def test_a_run_is_that_of_the_other_rows_and_scores_as_predict_does(name, scale):
    classes, model = MODELS[name]
    rows, names = noisy_rows(len(name), 24, classes), [*"abc"[:classes]]
    rows[2][:2] = [90, -70]
    keys = {"classes": names, "scale": scale, "epochs": 3, "order": "reshuffle",
            "features": ["in1", "in1*in2"] if scale == "minmax" else None}
    numbers = [3, 4, 8, 10, 11, 17, 23, 24]
    test = [rows[number - 1] for number in numbers]
    train = [row for number, row in enumerate(rows, 1) if number not in numbers]
    run = trace(lesson(rows, model, test={"rows": numbers}, **keys))
    alone = trace(lesson(train, model, **keys))
    assert [{k: v for k, v in e.items() if k not in SCORES} for e in run.events] == alone.events
    assert run.document["data"].get("scaling") == alone.document["data"].get("scaling")

    answers, truth = predictions(run, [row[:-1] for row in test]), [names[row[-1]] for row in test]
    assert run.result()["test_wrong"] == sum(a != b for a, b in zip(answers, truth))
    assert run.result()["confusion"] == confusion_matrix(truth, answers, labels=names).tolist()
    assert trace(lesson(train, model, test={"rows": test}, **keys)).events == run.events
    assert trace(run.document["lesson"], "--detail", "summary").events == [run.result()]


@pytest.mark.parametrize("name", ["perceptron", "kernel", "multiclass", "softmax"])
def test_each_epoch_has_the_score_of_a_run_that_ends_there(name):
    classes, model = MODELS[name]
    source = lesson(noisy_rows(1, 60, classes), model, classes=[*"abc"[:classes]], detail="epochs",
                    test={"share": 0.5})
    curve = [epoch["test_wrong"] for epoch in trace(source | {"epochs": 4}).epochs()]
    assert curve == [trace(source | {"epochs": n}).result()["test_wrong"] for n in (1, 2, 3, 4)]


def test_numeric_targets_are_scored_by_root_mean_square_error():
    rows = [[x, F(x * x, 10)] for x in range(-4, 6)]
    model = {"kind": "network", "rate": 0.01, "layers": [{"units": 1, "activation": "linear"}]}
    run = trace(lesson(rows, model, epochs=5), "--test", 0.3)
    (layer,) = run.result()["layers"]
    errors = np.array([float(layer["weights"][0][0] * x + layer["biases"][0] - y) for x, y in rows])
    is_test = np.isin(np.arange(1, 11), held_out(run))
    for key, part in [("rmse", errors[~is_test]), ("test_rmse", errors[is_test])]:
        assert float(run.result()[key]) == pytest.approx(np.sqrt(np.mean(part**2)))


def test_a_value_that_only_held_out_rows_have_gets_no_input():
    _, test = train_test_split(range(10), test_size=0.3, random_state=0)
    rows = [["hail" if i in test else ["sun", "rain"][i % 2], ["go", "stay"][i % 2]]
            for i in range(10)]
    run = trace(table(rows, ["sky", "plan"]), "--test", 0.3)
    assert run.document["data"]["inputs"] == ["sky=rain", "sky=sun"]


def test_a_second_table_is_matched_by_names_and_found_from_the_current_folder():
    save("a,b,kind\n0,0,cat\n0,1,cat\n5,0,dog\n5,1,dog\n", "data/train.csv")
    save("kind,b,a\ndog,0,9\nDog,9,8\ndog,0,-3\n", "test.csv")
    run = trace("data/train.csv", "--test", "test.csv")
    assert (run.result()["test_wrong"], run.result()["confusion"]) == (1, [[0, 0], [1, 2]])
    assert "2 of 3 held-out rows right" in prose("run", "data/train.csv", "--test", "test.csv")
    assert trace(save(run.document["lesson"], "data/again.json")).events == run.events


def test_a_fault_in_the_second_table_names_it_as_it_was_typed():
    save("a,b,kind\n0,0,cat\n0,1,cat\n5,0,dog\n5,1,dog\n", "data/train.csv")
    message = refusal("run", "data/train.csv", "--test", save("a,b,kind\n9,9,fox\n", "test.csv"))
    assert message.startswith("perceptrace: test.csv, line 2")


def test_a_lesson_finds_its_second_table_from_its_own_folder():
    save("in1,in2,out1\n2,2,1\n0,0,1\n", "week/test.csv")
    name = save(lesson(AND, test={"file": "test.csv"}), "week/and.json")
    assert trace(name).result()["test_wrong"] == 1


def test_the_second_table_is_never_written_over():
    text = "in1,in2,out1\n2,2,1\n"
    refusal("run", save(lesson(AND)), "--test", save(text, "test.csv"), "-o", "test.csv")
    assert Path("test.csv").read_text() == text


def test_proofs_and_verdicts_speak_of_the_rows_that_are_learned():
    source = lesson([*AND, [1, 1, 0]], test={"rows": [5]}, epochs=1)
    assert trace(source).result()["verdict"] == "needs-more-epochs"
    assert exact(output("prove", save(source), "--format", "json"))["separable"]


@pytest.mark.parametrize("test", [
    {}, {"share": 0}, {"share": 1}, {"share": -0.5}, {"share": 0.99}, {"rows": []}, {"rows": [0]},
    {"rows": [5]}, {"rows": [1, 2, 3, 4]}, {"rows": [[1, 1]]}, {"rows": [[1, 1, 7]]},
    {"share": 0.3, "rows": [1]}, {"file": "test.csv"},
], ids=str)
def test_a_test_set_that_has_no_meaning_is_refused(test):
    assert "test" in refusal("run", save(lesson(AND, test=test)))
