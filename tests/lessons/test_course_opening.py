"""What the lessons on the neuron, its geometry and the gates say is what their runs show."""

from fractions import Fraction as F
from itertools import product
from math import hypot

from course import answer, dot, line, story, z
from program import exact, lesson, output, save


def wrong_rows(run, model):
    return [step["row"] for step in run.steps(model) if step["epoch"] == 1 and step["error"]]


def after(step):
    return [update["new"] for update in step["updates"]]


def test_umbrella():
    told = story("umbrella")
    run = told.run()
    end = run.epochs()[2]
    told.says("weigh {} against a threshold of {}", end["weights"][0], -end["bias"])
    told.says("The forecast weighs {}", end["weights"][1])
    told.says("its own {} mistakes", run.result()["mistakes"])
    assert {epoch["mistakes"] for epoch in run.epochs("fixed")} == {2}

    answer("umbrella", 1).says("= {}, which reaches", dot(end["weights"], [1, 1, 0]))
    mended = answer("umbrella", 2)
    assert wrong_rows(mended.run(), "fixed") == []
    mended.says("row {} would reach", *wrong_rows(mended.run(fixed__weights=[4, 6, 1]), "fixed"))


def test_rain():
    told = story("rain")
    run = told.run()
    assert not any(step["error"] for step in run.steps() if step["row"] == 1)
    told.says("There were {} mistakes", run.epochs()[5]["mistakes"])
    assert run.epochs()[5]["wrong"] == 0 < run.epochs()[4]["wrong"]
    told.says("ends at {}, and the bias at {}", *{*run.line()[:2]}, run.line()[2])

    faster = answer("rain", 1)
    faster.says("{} epochs in place of {}", faster.run().result()["epochs"], run.result()["epochs"])
    assert any(step["error"] for step in faster.run().steps() if step["row"] == 1)
    wired = answer("rain", 2)
    wired.says("{}, {}, {} and {}", *(step["sum"] for step in wired.run().steps("fixed")[:4]))
    assert [
        wired.run(fixed__threshold=F(t)).result("fixed")["wrong"]
        for t in ("0.1", "0.11", "0.2", "0.21")
    ] == [2, 0, 0, 1]


def test_spam():
    told = story("spam")
    run = told.run()
    free, win, sender, gift, _ = run.line()
    assert wrong_rows(run, "fixed") == [3, 4] and (win, sender) == (F("0.7"), -1)
    assert run.epochs()[0]["bias"] == F("-0.5")
    told.says("from 0.8 to {}", free)
    told.says("from 0 to {}", gift)

    tied = answer("spam", 1)
    tied.says("Row {}", *set(wrong_rows(tied.run(), "fixed")) - {3, 4})
    rows = [[*step["x"], step["target"]] for step in run.steps()[:6]] + [[0, 1, 0, 0, 0]]
    proof = exact(output("prove", save(lesson(rows)), "--format", "json"))
    answer("spam", 2).says("same inputs as row {}", *{r["row"] for r in proof["rows"]} - {7})


def test_dot_product():
    told = story("dot-product")
    steps = told.run().steps("fixed")
    w = steps[0]["weights"]
    assert [step["z"] for step in steps] == [10, 0, 0, -10]
    along = [b - a for a, b in zip(steps[1]["x"], steps[2]["x"])]
    told.says("w·{} = −12 + 12 = {}", along, dot(w, along))
    told.says("10/{} = {} steps", hypot(*w), 10 / hypot(*w))

    answer("dot-product", 1).says("it is {} away", steps[0]["z"] / hypot(*w))
    doubled = answer("dot-product", 2)
    doubled.says("{}, {}, {} and {}", *(step["z"] for step in doubled.run().steps("fixed")))
    moved = answer("dot-product", 3)
    moved.says("Row {}", *(step["row"] for step in moved.run().steps("fixed") if step["z"] == 0))


def test_update_arrow():
    told = story("update-arrow")
    first, second, *_ = told.run().steps()
    told.says("it reaches {}", after(first))
    told.says("z from {} to {}", first["z"], dot(after(first), first["x"]))
    told.says(
        "to {}, and z falls from {} to {}",
        after(second),
        second["z"],
        dot(after(second), second["x"]),
    )

    for claims in answer("update-arrow", 1), answer("update-arrow", 2):
        step, following, *_ = claims.run().steps()
        claims.says("from {} to {}", step["z"], z(following, *step["x"]))


def test_and():
    told = story("and")
    run = told.run()
    pushes = {
        (step["row"], update["param"], update["delta"] > 0)
        for step in run.steps()
        for update in step["updates"]
        if update["delta"] and update["param"] != "b"
    }
    assert pushes == {(2, "w2", False), (3, "w1", False), (4, "w1", True), (4, "w2", True)}
    told.says("got {} row wrong, and now they get {}", *(e["wrong"] for e in run.epochs()[2:4]))
    told.says("weights {}, bias {}", run.line()[:2], run.line()[2])

    strict = answer("and", 1)
    end = strict.run().result()
    strict.says("weights {}, bias {}", end["weights"], end["bias"])
    strict.says("row 4 has z = {}", z(end, 1, 1))
    assert z(end, 1, 0) == 0
    nand = answer("and", 2)
    steps = nand.run(fixed__weights=[-1, -1], fixed__threshold=-1).steps("fixed")[:4]
    nand.says("{}, {}, {} and {}", *(step["sum"] for step in steps))
    assert [step["y"] for step in steps] == [1, 1, 1, 0]


def test_or():
    told = story("or")
    run = told.run()
    told.says("weights {}, bias {}", run.line()[:2], run.line()[2])
    assert [10 * number for number in run.line()] == run.line("fixed")
    assert [(step["z"], step["error"]) for step in run.steps() if step["row"] == 3][:2] == [
        (0, 0),
        (F("-0.1"), 1),
    ]

    edges = answer("or", 1)
    assert [
        sum(step["y"] for step in edges.run(fixed__threshold=F(t)).steps("fixed")[:4])
        for t in ("0", "0.1", "1", "1.1", "2", "2.1")
    ] == [4, 3, 3, 1, 1, 0]
    scaled = answer("or", 2)
    end = scaled.run().result()
    scaled.says("{}, with bias {}", end["weights"], end["bias"])
    scaled.says("the same {} mistakes", *{end["mistakes"], run.result()["mistakes"]})


def test_not():
    told = story("not")
    run = told.run()
    assert len(run.steps()) == 6
    told.says("weight {}, bias {}", *run.line())

    strict = answer("not", 1)
    strict.says("weight {}, bias {}", *strict.run().line())
    edges = answer("not", 2)
    assert [
        edges.run(fixed__bias=F(b)).result("fixed")["wrong"] for b in ("-0.1", "0", "0.9", "1")
    ] == [1, 0, 0, 1]


def test_xor():
    told = story("xor")
    run = told.run()
    second, third = run.epochs()[1:]
    assert line(second) == line(third) and run.result()["verdict"] == "not-separable"
    told.says("they get {} rows wrong. Yet the epoch had {}", third["wrong"], third["mistakes"])

    endless = answer("xor", 1)
    ((mistakes, *end),) = {(e["mistakes"], *line(e)) for e in endless.run().epochs()[2:]}
    endless.says(
        "have {} mistakes, and each ends on weights {}, bias {}", mistakes, end[:2], end[2]
    )
    corners = list(product((0, 1), repeat=2))
    hopeless = [
        targets
        for targets in product((0, 1), repeat=4)
        if not exact(
            output(
                "prove",
                save(lesson([[*x, t] for x, t in zip(corners, targets)])),
                "--format",
                "json",
            )
        )["separable"]
    ]
    answer("xor", 2).says("targets {}, {}, {}, {}", *hopeless[-1])
    assert len(hopeless) == 2
