"""What the lessons on the details of the perceptron's rule say is what their runs show."""

from fractions import Fraction as F
from itertools import product
from math import atan2, degrees

import pytest
from course import answer, compared, dot, line, story, written, z
from program import lesson, trace


def at(run, epoch, row, model="learner"):
    (step,) = (s for s in run.steps(model) if (s["epoch"], s["row"]) == (epoch, row))
    return step


def after(step):
    return [update["new"] for update in step["updates"]]


def mistaken(run, model="learner"):
    return [step["row"] for step in run.steps(model) if step["error"]]


def parting(run, other, key):
    """The first step at which another model differs from "paper"."""
    return next((a["epoch"], a["row"]) for a, b in zip(run.steps("paper"), run.steps(other))
                if a[key] != b[key])


def ending(event):
    return event["weights"], event["bias"]


def direction(event):
    """The same for weights that draw the same line."""
    return tuple(F(w) / abs(event["bias"]) for w in line(event))


def test_ties():
    told = story("ties")
    run = told.run()
    assert parting(run, "strict", "error") == (1, 1) and at(run, 1, 1, "strict")["z"] == 0
    assert {b["bias"] - a["bias"] for a, b in zip(run.steps("paper")[1:], run.steps("strict")[1:])
            } == {F("0.1")}
    assert parting(run, "doubles", "updates") == (3, 3)
    told.says("{} on paper, but {} in doubles",
              *(after(at(run, 3, 3, model))[2] for model in ("paper", "doubles")))
    assert parting(run, "doubles", "error") == (4, 3)
    assert at(run, 4, 3, "paper")["z"] == 0 > at(run, 4, 3, "doubles")["z"] > -F(1, 10**15)
    results = [run.result(model) for model in ("paper", "doubles", "strict")]
    assert [(r["stop"], r["epochs"]) for r in results] == [("converged", n) for n in (6, 4, 6)]
    told.says("make {}, {} and {} mistakes", *(result["mistakes"] for result in results))

    quarters = answer("ties", 1)
    for model in ("paper", "doubles"):
        end = quarters.run().result(model)
        quarters.says("make {} mistakes, and end on bias {}", end["mistakes"], end["bias"])
    weights, bias = ending(run.result("strict"))
    swapped = told.run(paper__weights=weights, paper__bias=bias)
    answer("ties", 2).says("Row {}, where", mistaken(swapped, "paper")[0])


def test_bias():
    told = story("bias")
    run = told.run()
    assert [after(at(run, 1, 1, model)) for model in ("no-bias", "learner")] == [[0, 0], [0, 0, -1]]
    first, second = (after(at(run, 1, row, "no-bias")) for row in (2, 3))
    told.says("With weights {} it has its first line", first)
    told.says("With weights {} the line is", second)
    turn = degrees(atan2(*first[::-1]) - atan2(*second[::-1]))
    told.says("turned {}° clockwise", round(turn))
    (end,) = run.epochs("no-bias")
    assert line(end) == [0, 0, 0] and run.result("no-bias")["stop"] == "cycle"
    told.says("{} mistakes during the epoch", end["mistakes"])
    told.says("they get {} rows wrong", end["wrong"])
    resting = compared(run, "no-bias")["a tie rests"]
    assert resting["stop"] == "cycle"
    told.says("still gets {} rows wrong", resting["wrong"])
    assert run.epochs()[4]["wrong"] == 0
    told.says("With weights {} and bias {}", *ending(run.epochs()[4]))

    held = answer("bias", 1)
    end = held.run().result("no-bias")
    assert end["wrong"] == 0
    held.says("After {} mistake they are {}", end["mistakes"], end["weights"])
    either = [[a, b, a | b] for a, b in product((0, 1), repeat=2)]
    gate = told.run(data__rows=either, at_zero="rest", weights=[1, 1])
    assert mistaken(gate, "no-bias") == []
    answer("bias", 2).says("{}, {}, {} and {}", *(step["z"] for step in gate.steps("no-bias")))


def test_learning_rate():
    told = story("learning-rate")
    run, large = told.run(), told.run(rate=100)
    assert [line(s) for s in large.steps()] == [[100 * w for w in line(s)] for s in run.steps()]
    told.says("these weights would be {}", large.epochs()[0]["weights"])
    told.says("weights {}, bias {}, which", *ending(large.epochs()[4]))
    runs = compared(run)
    assert [name for name, e in runs.items() if e["wrong"]] == ["from ones, rate 0.01, decay"]
    assert {direction(e) for name, e in runs.items() if "zero" in name} == {direction(run.result())}
    told.says("{} epochs at rate 0.01, {} at rate 0.1 and {} at rate 100",
              *(runs[f"from ones, rate {rate}"]["epochs"] for rate in ("0.01", "0.1", "100")))
    assert runs["from ones, rate 1, decay"]["epochs"] < runs["from ones, rate 1"]["epochs"]
    fading = told.run(**written("learning-rate")["compare"][-1]["set"], show_every=1)
    biases = [1] + [epoch["bias"] for epoch in fading.epochs()[19::20]]
    told.says("by {} in the first 20 epochs, then by {}, then by {}",
              *(a - b for a, b in zip(biases, biases[1:])))
    told.says("only about {}", round(1 - biases[-1], 2))

    seven = answer("learning-rate", 1)
    seven.says("Weights {}, bias {}", *ending(seven.run().result()))
    seven.says("same {} mistakes", seven.run().result()["mistakes"])
    hundreds, slow = answer("learning-rate", 2), runs["from ones, rate 0.01"]
    assert hundreds.run().line() == [100 * w for w in line(slow)]
    hundreds.says("its {} epochs", hundreds.run().result()["epochs"])
    held = answer("learning-rate", 3)
    small = held.run(rate=F("0.1")).result()
    assert (held.run().result()["stop"], small["stop"]) == ("cycle", "converged")
    held.says("reach {}", small["weights"])


def test_starting_weights():
    told = story("starting-weights")
    run = told.run()
    assert [after(at(run, 1, row)) for row in (1, 4)] == [[0, 0, -1], [1, 1, 0]]
    assert at(run, 2, 2)["weights"] == [1, 1]
    told.says("now they are {}", after(at(run, 2, 2))[:2])
    ends = zero, *drawn, far = run.result(), *run.comparisons()
    assert {end["stop"] for end in ends} == {"converged"} and len({*map(direction, ends)}) == 4
    epochs = [end["epochs"] for end in drawn]
    told.says("Zero takes {} epochs", zero["epochs"])
    told.says('from {} to {}. "far" takes {}', min(epochs), max(epochs), far["epochs"])

    ready = told.run(weights=[2, 2], bias=-3)
    assert mistaken(ready) == []
    answer("starting-weights", 1).says("{}, {}, {} and {}", *(step["z"] for step in ready.steps()))
    faster = answer("starting-weights", 2)
    faster.says("{} mistakes in place of {}", compared(faster.run())["far"]["mistakes"],
                far["mistakes"])


def test_order():
    told = story("order")
    run = told.run()
    assert mistaken(run)[:2] == [1, 4] and run.epochs()[0]["mistakes"] == 2
    assert after(told.run(order=[2, 1, 3, 4, 5, 6]).steps()[0]) == [-1, 0, -1]
    told.says("row 5 would have had z = {}", z(at(run, 1, 4), *at(run, 1, 5)["x"]))
    ends = given, shuffled, *_ = run.result(), *run.comparisons()
    assert {end["stop"] for end in ends} == {"converged"} and len({*map(direction, ends)}) == 4
    listed, *others = (end["mistakes"] for end in ends)
    told.says("cost {} mistakes, and the other orders cost from {} to {}",
              listed, min(others), max(others))
    told.says("Weights {}, bias {} give z = {}: a pass", *ending(given), z(given, 2, 1))
    told.says("seed 1, weights {}, bias {} give z = {}", *ending(shuffled), z(shuffled, 2, 1))

    backwards = answer("order", 1)
    end = backwards.run().result()
    backwards.says("Row {}.", mistaken(backwards.run())[0])
    backwards.says("{} mistakes, and ends on weights {}, bias {}", end["mistakes"], *ending(end))
    disputed = [x for x in product((1, 2, 3), repeat=2) if z(given, *x) >= 0 > z(shuffled, *x)]
    answer("order", 2).says("holds {1} and {0}", *disputed)


def test_batch():
    told = story("batch")
    run = told.run()
    assert [line(step) for step in run.steps("batch")[:4]] == [[0, 0, 0]] * 4
    assert [mistaken(run, "online")[:2], mistaken(run, "batch")[:4]] == [[1, 4], [1, 2, 3, 4]]
    first, _, third, fourth, *_ = run.epochs("batch")
    told.says("its {} mistakes asked", first["mistakes"])
    told.says("falls to {} in one step", first["bias"])
    online, batch = run.result("online"), run.result("batch")
    for end in (batch, *compared(run, "batch").values()):
        told.says("ends on weights {}, bias {} every time", *ending(end))
    assert all(end["mistakes"] != online["mistakes"] for end in compared(run, "online").values())
    told.says("makes {} mistakes to the {}", batch["mistakes"], online["mistakes"])

    assert line(third) == [1, 1, -1]
    by_hand = answer("batch", 1)
    tied = [step["row"] for step in run.steps("batch") if step["epoch"] == 4 and step["z"] == 0]
    by_hand.says("Rows {} and {} both", *tied)
    by_hand.says("weights {}, bias {}", *ending(fourth))
    near = answer("batch", 2)
    assert [mistaken(near.run(), model) for model in ("online", "batch")] == [[2], [2, 3, 4]]
    near.says("{} mistakes in all", near.run().result("batch")["mistakes"])


def test_hebb():
    told = story("hebb")
    run = told.run()
    steps, end = run.steps("hebb"), run.result("hebb")
    assert [after(step) for step in steps] == [[1, 1, 1], [2, 0, 2], [1, 1, 3], [2, 2, 2]]
    assert end["wrong"] == 0 < run.epochs("perceptron")[0]["wrong"]
    told.says("The error of {}", steps[3]["error"])
    for i, weight in enumerate(end["weights"]):
        agreed = sum(step["x"][i] == step["target"] for step in steps)
        told.says("{} rows agreed, less {} that did not, which makes {}",
                  agreed, 4 - agreed, weight)
    unsigned = told.run(labels=[0, 1])
    assert z(unsigned.result("hebb"), *steps[3]["x"]) > 0
    assert unsigned.line("hebb") == after(steps[2])
    assert unsigned.result("perceptron")["wrong"] == 0

    backwards = answer("hebb", 1)
    backwards.says("still {}, with bias {}", *ending(backwards.run().result("hebb")))
    fifth = answer("hebb", 2)
    spoilt = fifth.run().result("hebb")
    assert z(end, 4, 0) > 0
    assert (spoilt["wrong"], fifth.run().result("perceptron")["wrong"]) == (1, 0)
    fifth.says("weights {}, bias {}. Row 3 now has z = {}", *ending(spoilt),
               z(spoilt, *steps[2]["x"]))


def test_veto():
    told = story("veto")
    run = told.run()
    vetoed, weighed = ([step["sum"] for step in run.steps(m)] for m in ("fixed", "minus-one"))
    assert vetoed[:4] == weighed[:4] and vetoed[5] == 1
    assert (mistaken(run, "fixed"), mistaken(run, "minus-one")) == ([], [8])
    told.says("the button, and the sum is {}", weighed[5])
    told.says("1 + 1 − 1 = {}", weighed[7])
    heavier = compared(run, "minus-one")["lock weighs −2"]
    assert heavier["wrong"] == 0
    told.says("So {} will do: 1 + 1 − 2 = {}", heavier["weights"][2],
              dot(heavier["weights"], [1, 1, 1]))

    stronger = answer("veto", 1)
    assert mistaken(stronger.run(), "fixed") == []
    stronger.says("rows {}, {} and {} go wrong", *mistaken(stronger.run(), "minus-one"))
    doors = [{"name": f"lock{w}", "kind": "mp", "weights": [1] * 10 + [w], "threshold": 1}
             for w in (-9, -10, -11)]
    tried = trace(lesson([[1] * 11 + [0]], *doors))
    answer("veto", 2).says("{}. All the buttons", max(
        door["weights"][-1] for door in doors if not mistaken(tried, door["name"])))


@pytest.mark.parametrize("name, number", [
    ("learning-rate", 2), ("learning-rate", 3), ("veto", 1)])
def test_an_exercise_that_would_belie_the_names_of_the_reruns_drops_them(name, number):
    assert story(name).run().comparisons() and not answer(name, number).run().comparisons()
