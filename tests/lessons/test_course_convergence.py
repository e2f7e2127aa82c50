"""What the lessons on convergence, and on its failures, say is what their runs show."""

import subprocess
import sys
from fractions import Fraction as F

from course import answer, dot, line, story, written
from program import save
from student import grade, is_full


def path_of(run):
    moved = [step for step in run.steps() if step["updates"]]
    return [line(moved[0]), *([update["new"] for update in step["updates"]] for step in moved)]


def squared_distances(points, goal):
    return [sum((a - b) ** 2 for a, b in zip(point, goal)) for point in points]


def test_weight_space():
    told = story("weight-space")
    run = told.run()
    path = path_of(run)
    for point in path[1], path[2], path[4]:
        told.says("to {}", point)
    squares = squared_distances(path, (10, -20))
    told.says("are {}, {}, {}, {} and {}", *squares)
    told.says("were {}, {}, {} and {}", *(a - b for a, b in zip(squares, squares[1:])))

    inside = answer("weight-space", 1)
    good, bad = (inside.run(weights=[2], bias=bias).steps() for bias in (-3, -1))
    inside.says("are {} and {}", *(step["z"] for step in good))
    inside.says("row 1 has z = {}", bad[0]["z"])
    narrow = answer("weight-space", 2)
    narrow.says("{} mistakes in place of {}", narrow.run().result()["mistakes"], len(path) - 1)
    end = answer("weight-space", 3).run().result()
    assert (end["stop"], end["verdict"]) == ("cycle", "not-separable")


def test_why_it_converges():
    told = story("why-it-converges")
    run = told.run(prove=True)
    goal, proof = run.line("goal"), run.result()["proof"]
    told.says("its z values are {} and {}", *(step["z"] for step in run.steps("goal")[:2]))
    distances = squared_distances(path_of(run), goal)
    told.says("5² + 5² = {}", distances[0])
    for square, distance in zip(["5² + 4²", "3² + 5²", "3² + 4²"], distances[1:], strict=True):
        told.says("{} = {}", square, distance)
    told.says("50/5 = {}", proof["bound"])
    told.says("≈ {}", round(proof["margin"], 3))

    answer("why-it-converges", 1).says(
        "= {}, from {} to {}", distances[2] - distances[1], *distances[1:3]
    )
    nearer = answer("why-it-converges", 2)
    run = nearer.run(prove=True)
    nearer.says("are {} and {}", *(step["z"] for step in run.steps("goal")[:2]))
    nearer.says(
        "/5 = {}", *{dot(run.line("goal"), run.line("goal")) / 5, run.result()["proof"]["bound"]}
    )
    nearer.says("makes {} mistakes", run.result()["mistakes"])


def test_convergence():
    told = story("convergence")
    run = told.run()
    runs = [run.result(), *run.comparisons()]
    assert all(
        end["stop"] == "converged" and end["mistakes"] <= end["proof"]["bound"] for end in runs
    )
    told.says("{}, then {}, then {}", *(end["proof"]["bound"] for end in runs[:3]))
    told.says("{}, {}, {}, {} and {}", *(end["mistakes"] for end in runs))

    more = answer("convergence", 1)
    end = more.run().result()
    more.says("still makes {}", end["mistakes"])
    more.says("it is {}", end["proof"]["bound"])
    far = answer("convergence", 2)
    end = far.run().result()
    far.says("It makes {}, but the bound of {}", end["mistakes"], end["proof"]["bound"])
    assert end["stop"] == "converged"


def verdicts(run):
    return [run.result(name).get("verdict") for name in ("slow", "no-bias", "fading")]


def test_stuck():
    run = story("stuck").run()
    assert verdicts(run) == ["needs-more-epochs", "bias-cannot-learn", "rate-decayed"]
    assert {end["wrong"] for end in run.of("result", None)} == {3}

    longer = answer("stuck", 1)
    for end in longer.run().of("result", None):
        assert end["stop"] == "converged"
        longer.says('"{}" in epoch {}', end["model"], end["epochs"])
    assert verdicts(story("stuck").run(epochs=100)) == [None, *verdicts(run)[1:]]
    assert verdicts(answer("stuck", 2).run()) == ["not-separable"] * 3


def printed_by_the_program(old="", new=""):
    programs = {prose.split("```")[1] for prose in written("write-your-own")["intro"].values()}
    (program,) = programs
    assert len(program.strip().splitlines()) == 12 and old in program
    return subprocess.run(
        [sys.executable, "-c", program.replace(old, new)],
        check=True,
        capture_output=True,
        text=True,
    ).stdout


def marks_of(table):
    return grade("write-your-own", save(table, "mine.csv"))[0]


def test_write_your_own():
    table = printed_by_the_program()
    assert is_full(marks_of(table))
    assert is_full(marks_of(printed_by_the_program(', sep=","', "")))
    story("write-your-own").says("should print {} here", table.splitlines()[4])

    strict = marks_of(printed_by_the_program("z >= 0", "z > 0"))
    answer("write-your-own", 1).says("epoch 1, row {}", strict["first_error"]["step"])
    assert strict["causes"][0] == "tie-rule"
    *_, last = backwards = printed_by_the_program("target - y", "y - target").splitlines()[1:]
    answer("write-your-own", 2).says("climbed to {}", F(last.split(",")[-1]))
    assert {step.split(",")[3] for step in backwards} == {"1"}
