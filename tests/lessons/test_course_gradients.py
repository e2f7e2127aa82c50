"""What the lessons from slopes to backpropagation say is what their runs show."""

from fractions import Fraction as F
from math import prod

from course import answer, compared, dot, options, path, story, written
from program import prose


def losses(run):
    return [step["values"]["loss"] for step in run.steps("graph")]


def slopes(run, of="w"):
    return [step["gradients"][of] for step in run.steps("graph")]


def test_slopes():
    told = story("slopes")
    run = told.run()
    start, far, near, low, beside = losses(run)
    told.says("adds {} to the loss, a ratio of {}", far - start, (far - start) * 10)
    told.says("adds {}, a ratio of {}", near - start, (near - start) * 100)
    told.says("by {}. The derivative there is {}", low - beside, slopes(run)[3])
    told.says("5 becomes {} and 1 becomes {}", 5 - F(slopes(run)[0], 10), 1 - F(slopes(run)[3], 10))

    level = answer("slopes", 1)
    level.says("It is {},", slopes(level.run())[0])
    jump = answer("slopes", 2)
    jump.says(
        "×6 = {}, and the loss rises from {} to {}",
        5 - F(3, 2) * slopes(jump.run())[0],
        *losses(jump.run()),
    )


def test_chain_rule():
    told = story("chain-rule")
    run = told.run()
    told.says("2×5 = {} times", *slopes(run, "miss"))
    told.says("z's gradient is {}", *slopes(run, "z"))
    told.says("which makes {}", *slopes(run))

    stepped = answer("chain-rule", 1)
    (values,) = (step["values"] for step in stepped.run().steps("graph"))
    assert values["w"] == 3 - F(slopes(run)[0], 100)
    stepped.says(
        "z is {}, the miss is {}, and the loss has fallen from {} to {}",
        values["z"],
        values["miss"],
        *losses(run),
        values["loss"],
    )
    idle = answer("chain-rule", 2)
    idle.says(
        "0×({}) = {}, although the loss is {}",
        *slopes(idle.run(), "z"),
        *slopes(idle.run()),
        *losses(idle.run()),
    )


def test_two_paths():
    told = story("two-paths")
    told.says("5 + 2 = {}", *slopes(told.run(), "x"))
    told.says("1×2 = {}", *slopes(told.run(), "y"))

    moved, squared = answer("two-paths", 1), answer("two-paths", 2)
    moved.says("∂f/∂x = {}, while ∂f/∂y = {}", *slopes(moved.run(), "x"), *slopes(moved.run(), "y"))
    squared.says("∂f/∂x = ∂f/∂y = {}", *{*slopes(squared.run(), "x"), *slopes(squared.run(), "y")})


def test_descent():
    told = story("descent")
    wrong = [step for step in told.run().steps() if step["error"]]
    loss = [-step["error"] * step["z"] for step in wrong]
    told.says("The loss is {}", loss[0])
    told.says("has fallen to {}", loss[1])
    assert (wrong[4]["epoch"], wrong[4]["row"]) == (4, 2)
    told.says(
        "with a loss of {}. Its gradients are {} and {}",
        loss[4],
        *(-update["delta"] / F("0.5") for update in wrong[4]["updates"]),
    )

    assert loss[3] == F("0.2")
    answer("descent", 1).says(
        "fell by {}",
        *{-update["delta"] for step in (wrong[0], wrong[3]) for update in step["updates"]},
    )
    first = answer("descent", 2).run().steps()[0]
    assert (first["z"], first["error"]) == (0, -1)


def test_delta_rule():
    told = story("delta-rule")
    run = told.run()
    told.says("a little more, {}", round(run.result("net")["loss"], 4))
    best = told.run(net__batch=True, epochs=1000).result("net")
    told.says("the least summed loss is {}", round(best["loss"], 9))
    nets = compared(run, "net")
    assert nets["rate 0.5"]["wrong"] == 1
    told.says("a number of {} digits", len(str(int(nets["rate 2"]["loss"]))))
    assert {end["stop"] for end in compared(run).values()} == {"converged"}

    slow = answer("delta-rule", 1)
    (layer,) = best["layers"]
    slow.says(
        "{}, {}, {} and {}",
        *(
            round(dot(layer["weights"][0], row[:2]) + layer["biases"][0], 6)
            for row in written("delta-rule")["data"]["rows"]
        ),
    )
    slow.says("gets to {}", round(slow.run().result("net")["loss"], 4))
    wild = answer("delta-rule", 2)
    wild.says(
        "{}, {}, {}, {}",
        *(round(step["layers"][0]["delta"][0], 6) for step in wild.run().steps("net")[:4]),
    )


def test_xor_circuit():
    told = story("xor-circuit")
    run = told.run()
    first, second, third, fourth = (step["layers"][0]["a"] for step in run.steps("circuit")[:4])
    assert second == third and run.result("circuit")["wrong"] == 0
    told.says("the points {}, {} and {}", first, second, fourth)
    assert (run.result()["stop"], run.result()["epochs"]) == ("cycle", 3)

    def gate(claims, weights, thresholds, last):
        layers = [
            {"weights": weights, "thresholds": thresholds},
            {"weights": [[1, 1]], "thresholds": [last]},
        ]
        return [step["y"] for step in claims.run(circuit__layers=layers).steps("circuit")[:4]]

    assert gate(answer("xor-circuit", 1), [[1, 1], [-1, -1]], [0.5, -2.5], 1.5) == [0, 1, 1, 1]
    assert gate(answer("xor-circuit", 2), [[1, -1], [-1, 1]], [0.5, 0.5], 0.5) == [0, 1, 1, 0]


def test_backprop():
    told = story("backprop")
    run = told.run()
    (step,) = run.steps("net")
    (h1, _), (out,) = (layer["a"] for layer in step["layers"])
    chain = [out - 1, out * (1 - out), F("0.9"), h1 * (1 - h1), 1]
    gradients = [update["gradient"] for update in step["updates"]]
    assert abs(prod(chain) - gradients[0]) < 1e-15 and gradients[0] < 0 < gradients[3]
    told.says(
        "is {}. Then come the slope of its sigmoid, {}, the weight {}, the slope of h1's "
        "sigmoid, {}, and "
        "the input, {}. Their product is {}",
        *(round(f, 5) for f in [*chain, gradients[0]]),
    )
    (nudged,) = compared(run, "net").values()
    told.says(
        "by about {}. It does: from {} to {}",
        round(-gradients[0] / 100, 5),
        round(step["loss"], 5),
        round(nudged["loss"], 5),
    )

    answer("backprop", 1).says("x2 = {} is half", round(gradients[1] / gradients[0], 9))
    late = answer("backprop", 2)
    (a,) = late.run().steps("net")[-1]["layers"][1]["a"]
    late.says(
        "a near {}, the miss is only about {}, and the slope a×(1 − a) is about {}",
        round(a, 2),
        round(1 - a, 2),
        round(a * (1 - a), 2),
    )


def test_two_outputs():
    told = story("two-outputs")
    before, after = told.run(epochs=2).steps("net")
    (h1, h2), (o1, o2) = (layer["delta"] for layer in before["layers"])
    told.says("with δ = {}, and o2 is too low, with δ = {}", o1, o2)
    told.says("1 + 2 = {}", h1)
    told.says("The sum is {}", h2)
    told.says("from {} to {}", before["loss"], round(after["loss"], 4))
    assert f"loss is {float(round(after['loss'], 4))}, down from 2.5" in prose(
        "run", path("two-outputs")
    )

    torn = answer("two-outputs", 1)
    torn.says("(−1)×(−2) = {}", torn.run().steps("net")[0]["layers"][0]["delta"][0])
    rash = answer("two-outputs", 2)
    rash.says(
        "from {} to about {}", *(round(s["loss"], 2) for s in rash.run(epochs=2).steps("net"))
    )
    assert "up from 2.5" in prose("run", path("two-outputs"), *options(rash.settings))


def last_epoch(run):
    return run.steps("net")[-4:]


def gates(run):
    return [[round(step["layers"][0]["a"][unit]) for step in last_epoch(run)] for unit in (0, 1)]


def test_xor_network():
    told = story("xor-network")
    run = told.run()
    end = run.result("net")
    assert (end["stop"], end["epochs"], gates(run)) == (
        "converged",
        442,
        [[1, 0, 0, 0], [1, 1, 1, 0]],
    )
    told.says(
        "h1 by about {} and h2 by about {}",
        *(round(weight, 1) for weight in end["layers"][1]["weights"][0]),
    )
    assert {
        name: (rerun["stop"], rerun["wrong"])
        for name, rerun in compared(run, "net").items()
        if rerun["stop"] != "converged"
    } == {"seed 4": ("limit", 1)}

    loss = {epoch["epoch"]: epoch["loss"] for epoch in run.epochs("net")}
    told.says("225 epochs to lose {}", round(loss[1] - loss[225], 2))
    assert loss[225] - loss[300] >= loss[1] - loss[225]

    assert gates(answer("xor-network", 1).run()) == [[0, 1, 0, 0], [1, 1, 0, 1]]
    stuck = answer("xor-network", 2)
    run = stuck.run()
    assert all(a < 0.001 for step in last_epoch(run)[:2] for a in step["layers"][0]["a"])
    assert run.result("net")["wrong"] == 1
    assert prose("run", path("xor-network"), *options(stuck.settings)).count(" 0.53") == 2
    stuck.says("about {}", 0.53)


def test_overfitting():
    told = story("overfitting")
    run = told.run()
    lesson = written("overfitting")
    assert all(y == x / 2 for x, y in lesson["test"]["rows"])
    told.says("off by up to {}", max(abs(y - F(x, 2)) for x, y in lesson["data"]["rows"]))
    end, cures = run.result("net"), compared(run, "net")
    told.says(
        "grown from {} to {}",
        round(cures["100 epochs"]["test_rmse"], 2),
        round(end["test_rmse"], 2),
    )
    assert end["loss"] < 1e-8
    assert all(
        cure["loss"] > 0.5 and cure["test_rmse"] < end["test_rmse"] / 4 for cure in cures.values()
    )

    decayed = answer("overfitting", 1)
    decayed.says("only {}", round(decayed.run().result("net")["test_rmse"], 2))
    assert answer("overfitting", 2).run().result("net")["test_rmse"] < 0.02
