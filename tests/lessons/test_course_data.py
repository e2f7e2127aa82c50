"""What the lessons on generated and real data say is what their runs show."""

from fractions import Fraction as F
from itertools import pairwise, product

from course import answer, compared, line, story, z


def rows(run, model="learner"):
    """The steps of the first epoch, by row."""
    return {step["row"]: step for step in run.steps(model) if step["epoch"] == 1}


def mistakes(run):
    return [step for step in run.steps() if step["error"]]


def percent_unlike(a, b):
    """The share of the square [−1, 1]² on which two neurons disagree."""
    grid = [F(n, 100) for n in range(-99, 100, 2)]
    return round(sum((z(a, *x) >= 0) != (z(b, *x) >= 0) for x in product(grid, grid)) / 100)


def test_line():
    told = story("line")
    run = told.run()
    hidden, learned, more = run.result("fixed"), run.result(), compared(run)["100 points"]
    assert hidden["wrong"] == learned["wrong"] == 0
    told.says("hidden line gives z = {}, and fires. The learner gives z = {}, and rests",
              z(hidden, F("-0.1"), 0), z(learned, F("-0.1"), 0))
    told.says("about {}% of the square", percent_unlike(hidden, learned))
    told.says("falls to about {}%", percent_unlike(hidden, more))
    told.says("weights {}, bias {}", more["weights"], more["bias"])
    told.says("gives {}, bias {}", [F(w, 2) for w in more["weights"]], F(more["bias"], 2))

    axis = answer("line", 1)
    axis.says("Above x2 = {} and up to {}",
              *(-F(end["bias"]) / end["weights"][1] for end in (learned, hidden)))
    axis.says("z = {}, and the learner gives z = {}",
              z(hidden, 0, F("0.2")), z(learned, 0, F("0.2")))
    other = answer("line", 2)
    end = other.run().result()
    other.says("weights {}, bias {}", end["weights"], end["bias"])
    assert end["wrong"] == 0 and end["weights"][1] * hidden["weights"][1] < 0


def test_blobs():
    told = story("blobs")
    run = told.run()
    assert [step["row"] for step in run.steps()[:5]] == [94, 29, 56, 31, 81]
    assert [epoch["mistakes"] for epoch in run.epochs()] == [29, 0]
    assert run.line() == [F("0.010006"), F("0.020774"), F("-0.09")]
    second = mistakes(run)[1]
    assert all(z(second, *step["x"]) < 0 for step in rows(run).values())
    told.says("its z is about {}", round(float(second["z"]), 2))
    near, far = (sum(step["target"] == t for step in mistakes(run)) for t in (0, 1))
    told.says("{} near ones and {} far ones", near, far)
    told.says("the {} extra near ones leave it at {}", near - far, run.result()["bias"])
    for centre in [2, 2], [4, 4]:
        told.says("At {}, z is about {}", centre, round(float(z(run.result(), *centre)), 2))
    told.says("Here {} of the 100", 100 - len({step["row"] for step in mistakes(run)}))

    in_order = answer("blobs", 1)
    end = in_order.run().result()
    assert end["stop"] == "converged"
    in_order.says("It needs {}", end["epochs"])
    in_order.says("about {} updates", round(end["mistakes"] / end["epochs"]))
    centred = answer("blobs", 2)
    end = centred.run().result()
    centred.says("only {}, in place of {}", end["mistakes"], near + far)
    centred.says("ends at {}", end["bias"])
    spread = answer("blobs", 3)
    end = spread.run().result()
    assert end["verdict"] == "not-separable"
    spread.says("limit of {} epochs, with {} rows wrong", end["epochs"], end["wrong"])


def test_scaling():
    told = story("scaling")
    run = told.run(show_epochs=["1-60"])
    end, runs = run.result(), compared(run)
    up, down = ([update["delta"] for update in rows(run)[n]["updates"]] for n in (2, 3))
    told.says("leaps up by {} and down again", *{up[0], -down[0]})
    told.says("moves by {} at most, and the bias by {}", -down[1], -down[2])
    before, *since = run.epochs()[39:60]
    assert before["weights"] == since[-1]["weights"]
    told.says("All that {} mistakes have done is to lower the bias by {}",
              sum(epoch["mistakes"] for epoch in since), before["bias"] - since[-1]["bias"])
    told.says("a weight of {} on the temperature, that needs a bias below {}",
              end["weights"][0], end["bias"] - z(end, *rows(run)[5]["x"]))
    told.says("about {} in an epoch", round(-end["bias"] / end["epochs"]))
    told.says('The {} mistakes become {} with "minmax", and {} with', end["mistakes"],
              runs["minmax"]["mistakes"], runs["standard"]["mistakes"])
    told.says("the same {} mistakes", runs["unscaled, rate 0.01"]["mistakes"])
    assert {event["stop"] for event in (end, *runs.values())} == {"converged"}

    scaled = answer("scaling", 1)
    scaled.says("= {}, and the wind (1 − 0)/4 = {}", *rows(scaled.run())[2]["x"])
    cold = answer("scaling", 2)
    cold.says("(0.1, 0), and z = {}", z(runs["minmax"], F(12 - 10, 20), 0))
    cold.says("Unscaled, z = {}", z(runs["minmax"], 12, 0))


def test_pocket():
    told = story("pocket")
    run = told.run()
    assert [s["updates"] for s in run.steps("last")] == [s["updates"] for s in run.steps("pocket")]
    last, pocket, students = run.result("last"), run.result("pocket"), rows(run, "last")
    assert (last["stop"], last["verdict"]) == ("cycle", "not-separable")
    assert [2 * x for x in students[8]["x"]] == [
        a + b for a, b in zip(students[1]["x"], students[7]["x"])]
    told.says("except for row {}",
              *(n for n, s in students.items() if (sum(s["x"]) >= 4) != s["target"]))
    told.says("Weights {}, bias {}", pocket["weights"], pocket["bias"])
    told.says("only row {} wrong",
              *(n for n, s in students.items() if (z(pocket, *s["x"]) >= 0) != s["target"]))
    assert all(z(last, *step["x"]) < 0 for step in students.values())
    told.says("mend one row and spoil {}", run.epochs("last")[1]["wrong"])
    assert [line(epoch) for epoch in run.epochs("last")[1:]] == [
        line(last), line(pocket), line(last)]
    told.says("gets {} of 8 rows right", 8 - last["wrong"])
    told.says('"pocket" gets {}', 8 - pocket["wrong"])

    sooner = answer("pocket", 1)
    sooner.says("now gets {} of 8", 8 - sooner.run().result("last")["wrong"])
    assert sooner.run().result("pocket")["wrong"] == pocket["wrong"]
    early = answer("pocket", 2)
    end = early.run().result("pocket")
    early.says("weights {}, bias {}, which get {} rows", end["weights"], end["bias"], end["wrong"])


def test_iris():
    told = story("iris")
    run = told.run()
    flowers, epochs = rows(run), run.epochs()
    assert [step["row"] for step in mistakes(run) if step["epoch"] == 1] == [1, 51]
    assert all(z(flowers[2], *s["x"]) < 0 < z(epochs[0], *s["x"]) for s in flowers.values())
    difference = [b - a for a, b in zip(flowers[1]["x"], flowers[51]["x"])]
    told.says("{} times the difference between the two flowers, {}",
              *{w / d for w, d in zip(epochs[0]["weights"], difference)}, difference)
    told.says("first 4 epochs ended with {} rows wrong", *{e["wrong"] for e in epochs[:4]})
    assert all(a["weights"][1] < b["weights"][1] for a, b in pairwise(epochs[:4]))
    assert (epochs[4]["mistakes"], epochs[4]["wrong"]) == (1, 0)
    assert run.line()[0] < 0 < run.line()[1]
    told.says("Only {} of the 100", len({step["row"] for step in mistakes(run)}))

    between, flower = answer("iris", 1), (F("5.5"), F("2.5"))
    between.says("− 0.4 = {}", z(run.result(), *flower))
    petals = {t: [s["x"][1] for s in flowers.values() if s["target"] == t] for t in (-1, 1)}
    between.says("over {}, and no versicolor one under {}", max(petals[-1]), min(petals[1]))
    mixed = answer("iris", 2)
    end = mixed.run().result()
    mixed.says("{} in place of {}", end["epochs"], run.result()["epochs"])
    assert z(end, *flower) < 0 == end["wrong"]
