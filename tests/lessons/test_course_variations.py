"""What the lessons on variations of the perceptron say is what their runs show."""

from fractions import Fraction as F
from math import comb, hypot

from course import answer, compared, dot, line, story, written, z
from pytest import approx


def updated_rows(run):
    return [step["row"] for step in run.steps() if step["updates"]]


def margins(name, event):
    """t×z for each of a lesson's rows."""
    return [t * z(event, *x) for *x, t in written(name)["data"]["rows"]]


def wrong_rows(name, event):
    return [row for row, margin in enumerate(margins(name, event), 1) if margin <= 0]


def scores(event, *x):
    return [dot(w, x) + b for w, b in zip(event["weights"], event["biases"])]


def test_picking():
    told = story("picking")
    run = told.run()
    fourth, end, others = run.epochs()[3], run.result(), compared(run).values()
    told.says("every row has z = {}", *{z(fourth, *step["x"]) for step in run.steps()})
    told.says("rows {} and {} are both wrong", *wrong_rows("picking", fourth))
    told.says("would have given weights {}",
              told.run(pick="each", order=[1, 3, 3, 3, 2]).epochs()[0]["weights"])
    told.says("rows {}, and end on weights {}, bias {}",
              ", ".join(map(str, updated_rows(run))), end["weights"], end["bias"])
    assert [line(other) for other in others] == [[3, 1, -5], [1, 0, -2]]
    assert {other["wrong"] for other in others} == {0}

    listed = answer("picking", 1)
    assert updated_rows(listed.run()) == listed.settings["order"]
    listed.says("On {}, bias {}", listed.run().line()[:2], listed.run().line()[2])
    in_turn = answer("picking", 2)
    assert updated_rows(in_turn.run()) == updated_rows(run)
    in_turn.says("{} in place of {}", in_turn.run().result()["epochs"], end["epochs"])
    in_turn.says("the same {} updates", len(updated_rows(run)))


def test_margin():
    told = story("margin")
    run = told.run()
    end, plain, band = run.result(), compared(run)["no margin"], compared(run)["undecided band"]
    assert updated_rows(run) == [1, 2] and run.steps()[1]["error"] == 0
    assert line(run.steps()[1]) == line(plain)
    told.says("Weights {}, bias {} already", plain["weights"], plain["bias"])
    before, after = margins("margin", plain), margins("margin", end)
    told.says("t×z of only {}", *{before[2], min(before)})
    told.says("t×z is now {}", *{after[2], min(after)})
    told.says("is {}/{} from the line learned", before[2], hypot(*plain["weights"]))
    length = hypot(*end["weights"])
    told.says("{}/{} = {} from this one", after[2], length, after[2] / length)
    assert (line(band), band["mistakes"]) == (line(end), end["mistakes"] + 1)

    fast = answer("margin", 1)
    large = fast.run().result()
    assert updated_rows(fast.run()) == [1] and line(large) == [10 * n for n in line(plain)]
    fast.says("weights {}, bias {}, and every t×z is at least {}",
              large["weights"], large["bias"], min(margins("margin", large)))
    fausett = answer("margin", 2)
    gate = fausett.run()
    fausett.says("Only z = {}", *{step["z"] for step in gate.steps() if step["y"] == 0})
    fausett.says("epoch {}, on weights {}, bias {}",
                 gate.result()["epochs"], gate.line()[:2], gate.line()[2])
    assert gate.result()["stop"] == "converged"
    assert fausett.run(margin=None, at_zero="mistake").line() == gate.line()


def test_averaged():
    told = story("averaged")
    run = told.run()
    good, mean, last = run.steps()[1], run.result(), compared(run)["last weights"]
    told.says("Weights {}, bias {} get", good["weights"], good["bias"])
    told.says("last for {} steps", sum(line(step) == line(good) for step in run.steps()))
    told.says("(4×{} + {})/5 = {}", good["weights"], last["weights"], mean["weights"])
    assert wrong_rows("averaged", last) == [1, 2, 3, 4] and wrong_rows("averaged", mean) == [5]
    assert mean["verdict"] == "not-separable"

    answer("averaged", 1).says("({} + {} + {} + {} + {})/5 = {}",
                               *(event["bias"] for event in (*run.steps()[1:], last, mean)))
    pocket = answer("averaged", 2)
    best = pocket.run().result()
    pocket.says("keeps {}, bias {}, which also get only row {}",
                best["weights"], best["bias"], *wrong_rows("averaged", best))
    first = answer("averaged", 3)
    first.says("gets {} rows wrong, and the last weights only {}",
               first.run().result()["wrong"], compared(first.run())["last weights"]["wrong"])


def test_multiclass():
    told = story("multiclass")
    run = told.run()
    third, end = run.steps()[2], run.result()
    assert (third["y"], third["target"]) == (1, 2)
    assert {u["param"]: u["delta"] for u in third["updates"] if u["delta"]} == {
        "L1.u2.w1": 1, "L1.u2.w2": -1, "L1.u2.b": -1, "L1.u3.w1": -1, "L1.u3.w2": 1, "L1.u3.b": 1}
    before, after = third["scores"], scores(run.epochs()[0], *third["x"])
    told.says("rises from {} to {}, and B's falls from {} to {}",
              before[2], after[2], before[1], after[1])
    told.says("scores {} for all three", *set(scores(end, 0, 0)))
    assert (run.epochs()[1]["weights"], end["wrong"]) == (end["weights"], 0)

    answer("multiclass", 1).says("scores are {}, {} and {}", *scores(end, 1, 3))
    rivals = answer("multiclass", 2)
    tied = rivals.run().steps()[0]
    assert tied["scores"] == [0, 0, 0] and tied["updates"]
    rivals.says("end on {}, {} and {}", *scores(rivals.run().result(), 0, 0))


def test_features():
    told = story("features")
    run = told.run()
    assert line(run.steps()[2]) == [0, 0, -2, -2]
    assert all(step["x"][2] == -step["target"] for step in run.steps())
    assert [step["updates"][2]["delta"] for step in run.steps() if step["updates"]] == [-1] * 4
    told.says("Only the product keeps a weight, {}", *filter(None, run.line()))
    assert run.result()["stop"] == "converged"

    squares = answer("features", 1)
    run = squares.run()
    squares.says("Both squares are {}", *{x for step in run.steps() for x in step["x"][2:]})
    assert (run.result()["stop"], run.result()["verdict"]) == ("cycle", "not-separable")
    rings = answer("features", 2).run().result()
    assert max(rings["weights"]) < 0 < rings["bias"] and rings["wrong"] == 0


def test_dual():
    told = story("dual")
    run, primal = told.run(), story("picking").run(pick="each")
    third, (one, two, three) = run.steps()[2], run.result()["alphas"]
    told.says("K values {}, {} and {}", *third["kernels"])
    told.says("would be {}. They give the same z: 3×1 + 3×1 + 1 = {}",
              primal.steps()[2]["weights"], third["z"])
    told.says("{} − {} = {}", one, three, run.result()["bias"])
    assert [one, two, three] == [updated_rows(primal).count(row) for row in (1, 2, 3)] == [2, 0, 5]
    assert [step["z"] for step in run.steps()] == [step["z"] for step in primal.steps()]
    assert run.line() == story("picking").run().line()

    second = run.steps()[-2]
    answer("dual", 1).says("2×{} + 0×{} − 5×{} − 3 = {}", *second["kernels"], second["z"])
    skipped, halved = answer("dual", 2), answer("dual", 3)
    assert {step["row"] for step in skipped.run().steps()} == {1, 3}
    end = skipped.run().result()
    skipped.says("still {}, and the bias {}", end["alphas"], end["bias"])
    end = halved.run().result()
    halved.says("{}, with bias {}", end["alphas"], end["bias"])


def test_kernel():
    told = story("kernel")
    run = told.run()
    root = 2**0.5
    features = [[1, a * a, b * b, root * a, root * b, root * a * b]
                for a, b, _ in written("kernel")["data"]["rows"]]
    for step, row in zip(run.steps(), features):
        assert step["kernels"] == approx([dot(row, other) for other in features])
    assert [epoch["alphas"] for epoch in run.epochs()] == [[1, 0, 1, 1], [1] * 4, [1] * 4]
    last = run.steps()[-4:]
    told.says("z = −{} − {} + {} + {} = {}", *last[1]["kernels"], last[1]["z"])
    told.says("every z is {} or {}", *sorted({step["z"] for step in last}))
    told.says("stand for {} features", comb(100 + 2, 2))
    assert compared(run)["linear kernel"]["stop"] == "limit"

    answer("kernel", 1).says("− 2 − 2 + 2 = {}", last[0]["kernels"][1])
    gaussian = answer("kernel", 2)
    end = gaussian.run().result()
    assert end["stop"] == "converged"
    gaussian.says("in {} epochs, and again every α is {}", end["epochs"], *set(end["alphas"]))
    for step in gaussian.run().steps():
        *others, own = sorted(step["kernels"])
        assert own == step["kernels"][step["row"] - 1] == 1 and max(others) < 0.02


def test_held_out():
    told = story("held-out")
    run = told.run()
    end, hours = run.result(), compared(run)["hours only"]
    rows = written("held-out")["data"]["rows"]
    told.says("except for row {}", *(n for n, (h, _, t) in enumerate(rows, 1) if (h >= 3) != t))
    first, second, _ = run.epochs()
    assert first["wrong"] > second["wrong"] and first["test_wrong"] < second["test_wrong"]
    assert all((z(end, h, seat) >= 0) == (h > seat) for h, seat, _ in rows)
    told.says("{}% on the training set, and {}% on the test set",
              *(100 - F(100 * end[key], 6) for key in ("wrong", "test_wrong")))
    (_, false_positive), (false_negative, true_positive) = end["confusion"]
    assert (false_positive, false_negative) == (1, 2)
    assert (hours["wrong"], hours["test_wrong"]) == (1, 0)

    read = answer("held-out", 1)
    read.says("Precision is {}/{}", true_positive, true_positive + false_positive)
    read.says("Recall is {}/{}", true_positive, true_positive + false_negative)
    longer = answer("held-out", 2)
    later = longer.run().result()
    assert (later["epochs"], line(later)) == (100, line(end))
    longer.says("{} test rows stay wrong", later["test_wrong"])
