"""Students who work the other kinds of model, rightly or with one misconception."""

import math

from student import as_csv


def listed(steps):
    return "step,quantity,value\n" + "".join(
        f"{step},{name},{value}\n"
        for step, own in enumerate(steps, 1)
        for name, value in own.items()
    )


def backpropagate(variant, cause=None, places=4):
    """One step of a sigmoid network with a hidden layer. It rounds as it writes."""
    model, work = variant["models"][0], {}
    (row,), rate = variant["data"]["rows"], float(model["rate"])
    hidden, last = (
        [[*map(float, w), float(b)] for w, b in zip(layer["weights"], layer["biases"])]
        for layer in model["layers"]
    )
    names = [[f"h{i + 1}" for i in range(len(hidden))], variant["outputs"]]
    inputs = len(row) - len(last)
    x, targets = [*map(float, row[:inputs])], row[inputs:]

    def put(name, value):
        work[name] = round(value, places)
        return work[name]

    def forward(units, own_names, inputs):
        return [
            put(
                f"{n}.a",
                1
                / (1 + math.exp(-put(f"{n}.z", math.fsum(a * b for a, b in zip(w, [*inputs, 1]))))),
            )
            for w, n in zip(units, own_names)
        ]

    def slope(a):
        return {"slope-left-out": 1, "slope-twice": (a * (1 - a)) ** 2}.get(cause, a * (1 - a))

    def back(j, i):
        if cause == "updated-weights":
            return (last[j][i] - rate * deltas[j] * h[i]) * deltas[j]
        skipped = cause == "one-path-only" and j > 0
        return (
            (last[i][j] if cause == "weights-transposed" else last[j][i])
            * deltas[j]
            * (not skipped)
        )

    h = forward(hidden, names[0], x)
    out = forward(last, names[1], h)
    put("loss", sum((t - a) ** 2 for t, a in zip(targets, out)) / 2)
    deltas = [
        put(f"{n}.delta", (a - t) * slope(a) * (2 if cause == "factor-two" else 1))
        for n, a, t in zip(names[1], out, targets)
    ]
    blames = [
        put(f"{n}.delta", sum(back(j, i) for j in range(len(last))) * slope(h[i]))
        for i, n in enumerate(names[0])
    ]
    for units, own_names, own, inputs in [
        (hidden, names[0], blames, x),
        (last, names[1], deltas, h),
    ]:
        for unit, n, delta in zip(units, own_names, own):
            for i, (w, fed) in enumerate(zip(unit, [*inputs, 1])):
                name = f"{n}.b" if i == len(inputs) else f"{n}.w{i + 1}"
                step = rate * put(f"{name}.gradient", delta * fed)
                held = cause == "bias-not-updated" and i == len(inputs)
                put(name, w if held else w + step if cause == "gradient-sign" else w - step)
    return work


def chain_rule(variant, cause=None):
    ((x, y),) = variant["data"]["rows"]
    return {
        "q": x + y,
        "f": (x + y) * x,
        "df/dq": x,
        "df/dy": 1 if cause == "incoming-left-out" else x,
        "df/dx": {"one-path-only": x, "incoming-left-out": 1 + x + y}.get(cause, 2 * x + y),
    }


def visits(variant):
    return [
        (epoch + 1, number + 1, row[:-1], row[-1])
        for epoch in range(variant["epochs"])
        for number, row in enumerate(variant["data"]["rows"])
    ]


def multiclass(variant, cause=None):
    lines, table = {name: [0, 0, 0] for name in "ABC"}, []
    for epoch, row, x, target in visits(variant):
        scores = {name: sum(a * b for a, b in zip(w, [*x, 1])) for name, w in lines.items()}
        y, own = max(scores, key=scores.get), "ABC"[target]
        pushes = {own: 1, y: 0 if cause == "rival-not-lowered" else -1} if y != own else {}
        if cause == "all-others-lowered" and pushes:
            pushes = dict.fromkeys(lines, -1) | {own: 1}
        for name, push in pushes.items():
            lines[name] = [w + push * value for w, value in zip(lines[name], [*x, 1])]
        table.append(
            {"epoch": epoch, "row": row, "y": y}
            | {f"score {name}": score for name, score in scores.items()}
            | {f"w_{name}": str(w) for name, w in lines.items()}
        )
    return as_csv(table)


def dual(variant, cause=None):
    rows, bias, table = variant["data"]["rows"], 0, []
    alphas = [0] * len(rows)
    for epoch, row, x, target in visits(variant):
        z = bias + sum(
            alpha
            * (1 if cause == "sum-without-labels" else t)
            * sum(a * b for a, b in zip(other, x))
            for alpha, (*other, t) in zip(alphas, rows)
        )
        if target * z <= 0:
            alphas[row - 1] += target if cause == "alpha-signed" else 1
            bias += target
        table.append(
            {
                "epoch": epoch,
                "row": row,
                "z": z,
                "y": target if target * z > 0 else -target,
                "α": str(alphas),
                "b": bias,
            }
        )
    return as_csv(table)


def hebb(variant, cause=None):
    line, table = [0, 0, 0], []
    for _, _, x, target in visits(variant):
        is_right = (sum(a * b for a, b in zip(line, [*x, 1])) >= 0) == (target > 0)
        push = {"label-left-out": 1, "only-on-mistakes": 0 if is_right else target}.get(
            cause, target
        )
        line = [w + push * value for w, value in zip(line, [*x, 1])]
        table.append(dict(zip(["x1", "x2", "y", "w1", "w2", "b"], [*x, target, *line])))
    return as_csv(table)


def delta_rule(variant, cause=None):
    model, steps = variant["models"][0], []
    line = [*model["layers"][0]["weights"][0], *model["layers"][0]["biases"]]
    for _, _, x, target in visits(variant):
        a = round(sum(w * value for w, value in zip(line, [*x, 1])), 4)
        gradients = [round((a - target) * value, 4) for value in [*x, 1]]
        rate = 1 if cause == "rate-left-out" else model["rate"]
        line = [round(w - rate * g, 4) for w, g in zip(line, gradients)]
        steps.append(
            {"net": a, "y": a, "loss": round((a - target) ** 2 / 2, 4), "δ": a - target}
            | dict(zip(["dw1", "dw2", "db", "w1", "w2", "b"], gradients + line))
        )
    return as_csv(steps)
