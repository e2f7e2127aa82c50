"""What the computations in rationals share: random numbers, the order of visits, and `predict`."""

import decimal
from fractions import Fraction as F

import numpy as np
from program import exact, output, plain, save

SIZES = [(1, 0), (2, 0), (5, 1), (10**4, 2), (10**9, 4), (10**17, 17), (10**18, 0), (10**45, 20)]


def drawer(rng):
    """Draws numbers of one size. Small ones make ties, and long ones outgrow a machine word."""
    size, places = rng.choice(SIZES)
    return lambda: F(rng.randint(-size, size), 10**places)


def any_rate(rng):
    return F(rng.choice(["0.1", "1", "1", "0.25", "300", "0.0007"]))


def any_order(rng, rows):
    listed = [rng.randint(1, len(rows)) for _ in range(rng.randint(1, 2 * len(rows)))]
    return rng.choice(["given", "given", listed, listed, "shuffle", "reshuffle"])


def visits(count, order, stream):
    """Yields each epoch's rows, counted from 0."""
    rows = np.array(order) - 1 if isinstance(order, list) else np.arange(count)
    if order == "shuffle":
        stream.shuffle(rows)
    while True:
        if order == "reshuffle":
            stream.shuffle(rows)
        yield rows.tolist()


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def moved(w, step, x):
    return [a + step * b for a, b in zip(w, x, strict=True)]


def six_digits(number):
    return F(decimal.Context(prec=6).create_decimal(plain(number)))


def is_mean(shown, mean):
    return all((a * 10**10).denominator == 1 and abs(a - b) <= F(1, 2 * 10**10)
               for a, b in zip(shown, mean, strict=True))


def table(rows, names=None, file="new.csv"):
    names = names or [f"in{i + 1}" for i in range(len(rows[0]))]
    cells = [[cell if isinstance(cell, str) else plain(F(str(cell))) for cell in row]
             for row in [names, *rows]]
    return save("".join(",".join(row) + "\n" for row in cells), file)


def predictions(run, rows, names=None):
    """What the run's one model answers on these rows."""
    answers = output("predict", save(run.document, "model.json"), table(rows, names),
                     "--format", "json")
    (model,) = exact(answers)["models"]
    return model["predictions"]
