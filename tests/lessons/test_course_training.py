"""What the lessons on training a network say is what their runs show."""

from fractions import Fraction as F
from itertools import combinations
from math import exp, hypot, log, tanh

from course import answer, compared, dot, story, written
from pytest import approx

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def sigmoid(z):
    return 1 / (1 + exp(-z))


def units(event, layer=0):
    """Each unit's weights, then its bias."""
    held = event["layers"][layer]
    return [[*weights, bias] for weights, bias in zip(held["weights"], held["biases"])]


def sums(event, x, layer=0):
    return [dot(unit, [*x, 1]) for unit in units(event, layer)]


def fires(event, x):
    """For a network with one hidden layer of tanh units."""
    return sums(event, map(tanh, sums(event, x)), 1)[0] >= 0


def ending(event):
    return event["stop"], event["wrong"]


def about(values, places=2):
    return [round(value, places) for value in values]


def part(updates, key):
    return [update[key] for update in updates]


def gradients(run):
    """Of the first weight of a single unit, row by row."""
    return [step["layers"][0]["delta"][0] * step["x"][0] for step in run.steps("net")]


def first_epoch(run, model):
    return [step for step in run.steps(model) if step["epoch"] == 1]


def misfits(event, run, model):
    return [step["x"] for step in first_epoch(run, model)
            if fires(event, step["x"]) != step["target"]]


def test_symmetry():
    told = story("symmetry")
    run = told.run()
    assert all(units(epoch)[0] == units(epoch)[1] for epoch in run.epochs("equal"))
    deltas = [step["layers"][0]["delta"] for step in first_epoch(run, "nudged")]
    assert [one == other for one, other in deltas] == [True, True, False, False]
    told.says("h1 gets δ = {} and h2 gets {}", *about(deltas[2], 5))
    equal, nudged = run.result("equal"), run.result("nudged")
    told.says("stalled near {}", round(equal["loss"], 2))
    assert ending(equal) == ("limit", 1) and min(units(equal)[0][:2]) > 5
    assert ending(nudged) == ("converged", 0) and nudged["epochs"] == 421
    assert [[z > 0 for z in sums(nudged, x)] for x in CORNERS] == [
        [a and b, a or b] for a, b in CORNERS]


def test_symmetry_answers():
    shuffled = answer("symmetry", 1)
    end = shuffled.run().result("equal")
    shuffled.says("After {} epochs", end["epochs"])
    assert units(end)[0] == units(end)[1] and end["wrong"] > 0

    slight = answer("symmetry", 2)
    end = slight.run().result("nudged")
    slight.says("stalls near {}", round(end["loss"], 2))
    assert ending(end) == ("limit", 1) and units(end)[0] != units(end)[1]
    assert all(sigmoid(z) > 0.98 for x in CORNERS[1:] for z in sums(end, x))


def test_activations():
    told = story("activations")
    run = told.run()
    ends = [run.result(name) for name in ("relu", "tanh", "sigmoid")]
    assert {ending(end) for end in ends} == {("converged", 0)}
    told.says('"relu" in {} epochs, "tanh" in {} and "sigmoid" in {}', *part(ends, "epochs"))
    early = {e["model"]: e["loss"] for e in run.of("epoch", None) if e["epoch"] == 50}
    assert early["relu"] < early["tanh"] < 0.25 < 0.5 < early["sigmoid"]

    linear, dead = run.result("linear"), run.result("dead")
    assert ending(linear) == ending(dead) == ("limit", 2)
    outputs = [sigmoid(*sums(linear, sums(linear, x), 1)) for x in CORNERS]
    outputs.append(sigmoid(*sums(dead, [0, 0], 1)))
    told.says("give {} for every row", *set(about(outputs, 3)))
    assert all(z < 0 for x in CORNERS for z in sums(dead, x))
    assert units(dead) == units(written("activations")["models"][-1])
    told.says("×0.25, about {}", round(0.25**5, 3))


def test_activations_answers():
    deep = answer("activations", 1)
    step = deep.run().steps("sigmoid")[0]
    first, *_, last = (layer["delta"] for layer in step["layers"])
    deep.says("δ is about {}", *about(last))
    assert len(step["layers"]) == 5 and max(map(abs, first)) < min(0.0001, last[0] / 1000)
    assert all(abs(old) < 1 for old in part(step["updates"], "old"))

    steps = answer("activations", 2).run().steps("dead")
    assert {u["param"] for step in steps for u in step["updates"] if u["delta"]} == {"L2.u1.b"}

    fast = answer("activations", 3)
    run = fast.run()
    (end,) = (e for e in run.of("result", None) if e["stop"] == "converged")
    fast.says('only "{}" converges, in {} epochs', end["model"], end["epochs"])
    assert all(z < 0 for x in CORNERS for z in sums(run.result("relu"), x))


def test_optimizers():
    told = story("optimizers")
    run = told.run()
    names = ("adam", "momentum", "sgd")
    adam, momentum, sgd = ([e["updates"] for e in run.epochs(name)[:2]] for name in names)
    x1, x2, bias = part(sgd[0], "gradient")
    told.says("about {} and {} for the weights, and {}", round(x1, 2), round(x2, 3), round(bias, 2))
    told.says("all three by the rate, {}", *{round(-d, 4) for d in part(adam[0], "delta")})
    assert part(sgd[1], "gradient") == part(momentum[1], "gradient")
    told.says("for the bias, about {}", round(sgd[1][2]["gradient"], 2))
    told.says("and gets about {}", round(momentum[1][2]["delta"] / F("-0.2"), 2))
    assert 1.9 < momentum[1][2]["delta"] / sgd[1][2]["delta"] < 2
    assert sgd[1][1]["gradient"] < 0 < x2

    ends = [run.result(name) for name in names]
    assert {ending(end) for end in ends} == {("converged", 0)}
    told.says('"adam" took {} epochs, "momentum" {} and "sgd" {}', *part(ends, "epochs"))
    plain, stuck = (compared(run, name)["rate 2"] for name in ("sgd", "adam"))
    told.says("needs only {} epochs", plain["epochs"])
    told.says("a row wrong after {}", stuck["epochs"])
    assert stuck["wrong"] == 1 and all(sums(stuck, x)[0] < -10 for x in CORNERS)


def test_optimizers_answers():
    first = answer("optimizers", 1).run()
    assert units(first.result("sgd")) == units(first.result("momentum"))
    assert units(first.result("sgd")) != units(first.result("adam"))

    for claims, phrase, names in (
        (answer("optimizers", 2), "takes {} epochs, against {}", ("sgd", "momentum")),
        (answer("optimizers", 3), "takes {}, half of the {}", ("momentum", "sgd")),
    ):
        run = claims.run()
        claims.says(phrase, *(run.result(name)["epochs"] for name in names))
        assert run.comparisons() == []


def test_rings():
    told = story("rings")
    run = told.run()
    told.says("0.99 costs about {}, a p of 0.5 about {}, and a p of 0.01 about {}",
              *about([-log(0.99), -log(0.5)]), round(-log(0.01), 1))
    steps = first_epoch(run, "three")
    given = [step["layers"][1]["a"][0] for step in steps]
    assert part(steps, "loss") == approx(
        [-log(a if step["target"] else 1 - a) for a, step in zip(given, steps)])
    told.says("all {} rows would cost about {}", len(steps), round(len(steps) * log(2)))

    learner, two, three = map(run.result, ("learner", "two", "three"))
    assert (learner["stop"], learner["verdict"]) == ("cycle", "not-separable")
    told.says("with {} of the {} rows wrong", learner["wrong"], len(steps))
    told.says("left with {} rows wrong", two["wrong"])
    assert [e["wrong"] for e in run.epochs("three") if e["epoch"] == 60] == [0]
    assert ending(three) == ("converged", 0) and three["epochs"] == 163

    told.says("a bias near {}", *{round(unit[2]) for unit in units(three)})
    assert all(dot(a[:2], b[:2]) < 0 for a, b in combinations(units(three), 2))
    *weights, bias = units(three, 1)[0]
    assert weights == approx([5, 5, 5], abs=0.6)
    told.says("a bias of about {}", round(bias, 1))
    assert sum(weights) - 2 * min(weights) + bias < 0 < sum(weights) + bias


def test_rings_answers():
    again = answer("rings", 1)
    run = again.run()
    again.says("ends with {} rows wrong", *{run.result(name)["wrong"] for name in ("two", "three")})
    assert misfits(story("rings").run().result("three"), run, "three") == []

    blurred = answer("rings", 2)
    run = blurred.run()
    end, learned = run.result("three"), len(first_epoch(run, "three"))
    assert end["wrong"] == 0 and len(units(end)) == 20
    blurred.says("all {} training rows right, but {} of the {}",
                 learned, end["test_wrong"], 40 - learned)

    spiral = answer("rings", 3)
    run = spiral.run(show_epochs=[1])
    end = run.result("three")
    spiral.says('the {} rows, "two" gets {} wrong, and the network with {} units only {}',
                len(first_epoch(run, "three")), run.result("two")["wrong"], len(units(end)),
                end["wrong"])
    wrong = misfits(end, run, "three")
    assert len(wrong) == end["wrong"] and max(hypot(*x) for x in wrong) < 0.2


def test_softmax():
    told = story("softmax")
    step, after = told.run(epochs=2).steps("net")
    (layer,) = step["layers"]
    told.says("scores {}, {} and {} become about {}, {} and {}", *layer["z"], *about(layer["a"]))
    assert layer["delta"] == approx([a - t for a, t in zip(layer["a"], [0, 1, 0])])
    assert all((u["delta"] > 0) == (".u2." in u["param"]) for u in step["updates"])
    told.says("from about {} to about {}", *about([step["loss"], after["loss"]]))

    (raised,) = answer("softmax", 1).run().steps("net")[0]["layers"]
    assert raised["z"] == [z + 10 for z in layer["z"]] and raised["a"] == approx(layer["a"])
    again = answer("softmax", 2)
    step = again.run().steps("net")[1]
    again.says("about {}, so its δ is about {}",
               *about(step["layers"][0][key][1] for key in ("a", "delta")))
    assert all((u["delta"] > 0) == (".u2." in u["param"]) for u in step["updates"])


def updates(run):
    return [update for step in run.steps("net") for update in step["updates"]]


def test_mini_batch():
    told = story("mini-batch")
    run = told.run()
    assert [step["row"] for step in run.steps("net") if step["updates"]] == [2, 4]
    one, two, *_ = gradients(run)
    first, second = updates(run)
    told.says("Its gradient, {}, is only saved", one)
    told.says("and gives {}", two)
    told.says("was {} times row 1's", two / one)
    told.says("mean, {}, takes the weight from {} to {}",
              first["gradient"], first["old"], first["new"])
    told.says("second mean, {}, takes it to {}", second["gradient"], second["new"])
    summed, doubled = compared(run, "net").values()
    assert (summed["loss"], units(summed)) == (doubled["loss"], units(doubled))


def test_mini_batch_answers():
    summed = answer("mini-batch", 1)
    run = summed.run()
    first, second = updates(run)
    summed.says("first sum is {}, and takes it to {}", first["gradient"], first["new"])
    summed.says("are {} and {}, and take it to {}", *gradients(run)[2:], second["new"])

    whole = answer("mini-batch", 2)
    (update,) = updates(whole.run())
    whole.says("add up to {}", update["gradient"])
    whole.says("lands on {}", update["new"])
    whole.says("would take it to {}", *part(updates(whole.run(reduce="mean")), "new"))
    assert run.comparisons() == whole.run().comparisons() == []


def test_l2():
    told = story("l2")
    run = told.run()
    told.says("taken them to {}", about(units(run.epochs("net")[0])[0][:2]))
    update, rows = run.epochs("net")[1]["updates"][0], gradients(run)[2:4]
    told.says("{} + {} = {}, and the penalty adds 1×{}",
              *about([*rows, sum(rows), update["gradient"] - sum(rows)]))
    assert float(update["gradient"] - sum(rows)) == approx(float(update["old"]))

    decay, free = run.result("net"), compared(run, "net")["no decay"]
    small, large = (units(end)[0][:2] for end in (decay, free))
    told.says("settled on about {}", about(small))
    told.says("takes the weights {}", about(large))
    told.says("is then {}, in place of about {}", *about(part([free, decay], "test_rmse")))
    told.says("only about {} of loss", round(decay["loss"] - free["loss"], 2))
    told.says("from about {} to {}", *about(dot(w, w) / 2 for w in (small, large)))
    assert free["loss"] < 1e-9
    assert all(2 * mass == x1 + x2 for x1, x2, mass in written("l2")["test"]["rows"])


def test_l2_answers():
    off, strong = answer("l2", 1), answer("l2", 2)
    runs = off.run(), strong.run()
    assert [run.comparisons() for run in runs] == [[], []]
    free, held = (run.result("net") for run in runs)
    off.says("They are {}", about(units(free)[0][:2]))
    off.says("= {}, which is less", *about(sums(free, [2, F("1.5")])))

    assert all(0 < w < 0.3 for w in units(held)[0][:2])
    assert all(sums(held, x)[0] < mass for *x, mass in written("l2")["test"]["rows"])
    strong.says("error is about {}", round(held["test_rmse"]))
    assert held["test_rmse"] > free["test_rmse"]


def test_relu_often_gets_stuck_from_other_starts():
    told = story("activations")
    told.says("it often gets stuck")
    ends = [told.run(hidden=[2], seed=seed).result("relu")["stop"] for seed in range(1, 9)]
    assert ends.count("limit") >= 4


def test_even_two_units_fit_a_few_noisy_rows_and_fail_on_the_rest():
    two = answer("rings", 2).run().result("two")
    assert two["wrong"] == 0 and two["test_wrong"] >= 9
