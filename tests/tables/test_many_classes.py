"""Tables with three or more classes, with columns of text, and with an input that cheats."""

import pytest
from program import attempt, exact, lesson, output, prose, readings, save, trace
from sklearn.datasets import load_iris

PETS = "mass,legs,kind\n4,4,cat\n30,4,dog\n1,2,bird\n3,4,Cat\n25,4,dog\n0.5,2,bird\n"
DAYS = "sky,heat,plan\nsun,30,swim\nrain,12,read\nfog,9,read\nsun,27,swim\nrain,28,read\n"


def data(*arguments):
    return trace(*arguments).document["data"]


def test_iris_trains_a_multiclass_perceptron_as_its_rows_would():
    iris = load_iris()
    rows = [[*x, y] for x, y in zip(iris.data.tolist(), iris.target.tolist())]
    lines = [",".join([*map(str, x), f"Iris-{iris.target_names[y]}"]) for *x, y in rows]
    run = trace(save("\n".join(lines) + "\n\n", "iris.data"))
    written = lesson(rows, {"kind": "multiclass"}, classes=[*"abc"], detail="epochs")
    assert run.document["data"]["classes"] == [f"Iris-{name}" for name in iris.target_names]
    assert run.events == trace(written).events == trace(run.document["lesson"]).events


def test_predict_answers_with_the_tables_own_class_names():
    output("run", save(PETS, "pets.csv"), "--set", "scale=standard", "-o", "model.json")
    (model,) = exact(output("predict", "model.json", "pets.csv", "--format", "json"))["models"]
    assert [name.lower() for name in model["predictions"]] == ["cat", "dog", "bird"] * 2
    assert (model["right"], model["scored"]) == (6, 6)


def test_classes_that_are_numbers_go_in_order_of_value():
    file = save("size,grade\n1,10\n5,2\n9,-1\n2,10.0\n6,2\n8,-1\n", "grades.csv")
    steps = trace(file, "--detail", "steps").steps()
    assert [step["target"] for step in steps[:6]] == [2, 1, 0, 2, 1, 0]


def test_one_class_against_the_rest_is_still_a_plain_perceptron():
    run = trace(save(PETS, "pets.csv"), "--positive", "dog")
    assert [model["kind"] for model in run.document["lesson"]["models"]] == ["perceptron"]


def test_a_class_with_a_single_row_is_questioned():
    file = save(PETS + "28,4,dgo\n", "pets.csv")
    message = attempt("run", file).stderr
    assert "line 8" in message and '"dgo"' in message
    offered = readings("run", file)
    run = trace(*offered["--classes 4"][1:])
    assert len(run.result()["weights"]) == 4
    assert trace(run.document["lesson"]).events == run.events


def test_a_count_of_classes_that_is_untrue_settles_nothing():
    done = attempt("run", save(PETS + "28,4,dgo\n", "pets.csv"), "--classes", 3)
    assert (done.returncode, done.stdout) == (2, "") and "fault in" not in done.stderr


def test_the_run_says_how_to_add_a_column_of_text():
    file = save(DAYS, "days.csv")
    assert data(file)["inputs"] == ["heat"]
    assert "--inputs sky,heat" in prose("run", file)
    run = trace(file, "--inputs", "sky,heat", "--detail", "steps")
    assert run.document["data"]["inputs"] == ["sky=fog", "sky=rain", "sky=sun", "heat"]
    assert [step["x"] for step in run.steps()[:3]] == [[0, 0, 1, 30], [0, 1, 0, 12], [1, 0, 0, 9]]


def test_text_is_used_unasked_where_no_column_of_numbers_is_left():
    file = save("sky,plan\nsun,swim\nrain,read\nfog,read\nsun,swim\n", "days.csv")
    assert data(file)["inputs"] == ["sky=fog", "sky=rain", "sky=sun"]


@pytest.mark.parametrize("sky, is_new", [("hail", True), ("sun", False)])
def test_predict_says_when_it_meets_an_unseen_value(sky, is_new):
    output("run", save(DAYS, "days.csv"), "--inputs", "sky,heat", "-o", "model.json")
    done = attempt("predict", "model.json", save(f"heat,sky\n20,{sky}\n", "new.csv"))
    assert done.returncode == 0
    assert ("No row of the run had" in done.stdout + done.stderr) == is_new


@pytest.mark.parametrize("classes", [2, 3])
def test_an_input_that_restates_the_target_is_remarked_on(classes):
    def opening(code):
        lines = [f"{i * 7 % 11},{code(i)},{'abc'[i % classes]}\n" for i in range(30)]
        text = prose("run", save("mass,code,kind\n" + "".join(lines), "leak.csv"))
        return text.split("The models")[0]

    assert "restate" in opening(lambda i: i % classes)
    assert "restate" not in opening(lambda i: i // 2 % classes)
