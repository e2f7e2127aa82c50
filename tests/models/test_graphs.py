"""Computation graphs, against forward differentiation in rationals and against nudges."""

import math
import random
from fractions import Fraction as F
from pathlib import Path
from xml.etree import ElementTree

import pytest
from program import Trace, lesson, output, plain, refusal, trace

FUNCTIONS = {"exp": math.exp, "log": math.log, "ln": math.log, "sqrt": math.sqrt, "sin": math.sin,
             "cos": math.cos, "tanh": math.tanh, "sigmoid": lambda a: 1 / (1 + math.exp(-a)),
             "relu": lambda a: max(a, 0), "max": max}


def graph(formula, **point):
    at = ",".join(f"{name}={plain(F(str(value)))}" for name, value in point.items())
    (step,) = Trace(output("graph", "--at", at, "--format", "json", "--", formula)).steps("graph")
    return step


def refused(formula, at="x=1"):
    return refusal("graph", "--at", at, "--", formula)


def evaluate(formula, point):
    return eval(formula.replace("^", "**"), {**FUNCTIONS}, point)


def check_by_nudging(formula, point):
    step, h = graph(formula, **point), 1e-6
    assert float(step["values"]["f"]) == pytest.approx(evaluate(formula, point), 1e-9, 1e-12)
    for name in point.keys() & step["gradients"].keys():
        up, down = (evaluate(formula, point | {name: point[name] + d}) for d in (h, -h))
        assert float(step["gradients"][name]) == pytest.approx((up - down) / (2 * h), 1e-5, 1e-6)
    return step


@pytest.mark.parametrize("formula", [
    "x + y", "x - y", "x * y", "x / y", "x ^ y", "x ^ 3 * y ^ -2", "x^0.5 + 2^y", "x ^ x * y",
    "-x^2 * y", "x - y - x", "x / y / x", "2 ^ x ^ y", "x + y * x ^ 2", "x * -y", "max(x, y)",
    "max(y, x)", *(f"{name}(x) * y" for name in FUNCTIONS if name != "max"), "relu(y) * x",
    "sigmoid(y) + tanh(y) * x",
])
def test_every_operation_has_the_slope_that_a_nudge_finds(formula):
    for point in ({"x": 0.7, "y": -1.3}, {"x": 1.25, "y": 2.5}):
        assert {"x", "y"} <= check_by_nudging(formula, point)["gradients"].keys()


def smooth_formula(rng, depth):
    if depth == 0:
        return rng.choice(["x", "y", "z", "0.5"])
    shape = rng.choice([
        "({a} + {b})", "({a} - {b})", "{a} * {b}", "{a} / (2 + sin({b}))", "tanh({a})", "cos({a})",
        "sigmoid({a})", "exp(sin({a}))", "log(1 + ({a})^2)", "sqrt(2 + cos({a}))", "(-{a})",
        "(2 + tanh({a}))^sin({b})"])
    return shape.format(a=smooth_formula(rng, depth - 1), b=smooth_formula(rng, depth - 1))


@pytest.mark.parametrize("seed", range(30))
def test_a_random_formula_has_the_gradients_that_nudges_find(seed):
    rng = random.Random(seed)
    point = {name: rng.randint(-150, 150) / 100 for name in "xyz"}
    check_by_nudging(f"x * y * z + {smooth_formula(rng, 4)}", point)


RULES = {  # From the operands a, b and their slopes da, db: the value, and its slope.
    "{} + {}": lambda a, da, b, db: (a + b, da + db),
    "{} - {}": lambda a, da, b, db: (a - b, da - db),
    "{} * {}": lambda a, da, b, db: (a * b, da * b + a * db),
    "{} / {}": lambda a, da, b, db: (a / b, (da * b - a * db) / b**2),
    "max({}, {})": lambda a, da, b, db: (a, da) if a >= b else (b, db),
    "relu({})": lambda a, da, b, db: (a, da) if a > 0 else (F(0), F(0)),
    "-{}": lambda a, da, b, db: (-a, -da),
    "{}^2": lambda a, da, b, db: (a**2, 2 * a * da),
    "{}^-1": lambda a, da, b, db: (1 / a, -da / a**2),
}


def forward(point, statements, by):
    """Each node's value, and its slope by the node named `by`."""
    nodes = {name: (value, F(name == by)) for name, value in point.items()}
    for name, rule, a, b in statements:
        value, slope = RULES[rule](*nodes[a], *nodes[b])
        nodes[name] = value, F(1) if name == by else slope
    return nodes


def is_written_as(found, number):
    """In full where its decimals end, and else as near as a double can be."""
    ends = 10 ** number.denominator.bit_length() % number.denominator == 0
    return found == number if ends else abs(found - number) <= abs(number) / 2**51


@pytest.mark.parametrize("seed", range(80))
def test_named_nodes_have_the_exact_values_and_gradients(seed):
    rng = random.Random(seed)
    size, places = rng.choice([(2, 0), (9, 0), (99, 1), (10**12, 11)])
    point = {name: F(rng.randint(-size, size), 10**places) for name in "xy"}
    names, statements = ["x", "y", "n0"], [("n0", "{} + {}", "x", "y")]
    for name in (f"n{i}" for i in range(1, rng.randint(3, 8))):
        operands = rng.sample([names[-1], rng.choice(names)], 2)
        statements.append((name, rng.choice([*RULES]), *operands))
        names.append(name)
    formula = "; ".join(f"{name} = {rule.format(a, b)}" for name, rule, a, b in statements)
    try:
        expected = {by: forward(point, statements, by) for by in names}
    except ZeroDivisionError:
        at = ",".join(f"{name}={plain(value)}" for name, value in point.items())
        assert "division by zero" in refused(formula, at)
        return
    step = graph(formula, **{name: plain(value) for name, value in point.items()})
    for name in names:
        assert is_written_as(step["values"][name], expected[name][name][0]), (formula, name)
        assert is_written_as(step["gradients"][name], expected[name][names[-1]][1]), (formula, name)


@pytest.mark.parametrize("formula, x, value, gradient", [
    ("x/3*3", 1, 1, 1),
    ("x + 0.2", "0.1", "0.3", 1),
    ("x/3 + x/3 + x/3 - x", 7, 0, 0),
    ("relu(x)", 0, 0, 0),
    ("max(x, 2*x)", 0, 0, 1),
    ("max(2*x, x)", 0, 0, 2),
    ("max(x, x)", 3, 3, 1),
    ("x*x*x", -2, -8, 12),
    ("x^3", -2, -8, 12),
    ("x^2", 0, 0, 0),
    ("x^1", 0, 0, 1),
    ("x^100", 3, 3**100, 100 * 3**99),
    ("sigmoid(x)", -1000, 0, 0),
    ("tanh(x)", 1000, 1, 0),
    ("x + sqrt(0)", 2, 2, 1),
])
def test_corners_come_out_as_on_paper(formula, x, value, gradient):
    step = graph(formula, x=x)
    assert (step["values"]["f"], step["gradients"]["x"]) == (F(value), F(gradient))


def test_a_power_of_zero_has_slope_zero_by_its_exponent():
    assert graph("x^n", x=0, n=2)["gradients"] == {"x": 0, "n": 0, "f": 1}


def test_unnamed_nodes_are_numbered_and_never_take_a_name_in_use():
    assert graph("(x + 1)*(x - 1)", x=3)["values"] == {"x": 3, "v1": 4, "v2": 2, "f": 8}
    values = graph("(v1 + 1)*f", v1=3, f=5)["values"]
    assert (values["v1"], values["f"], sorted(values.values())) == (3, 5, [3, 4, 5, 20])
    assert sorted(graph("a = (x + 1)*2; v1 = a*3", x=1)["values"].values()) == [1, 2, 4, 12]


def test_a_lesson_works_its_graph_at_each_row():
    model = {"kind": "graph", "formula": "q = in1 + in2; f = q*in1"}
    source = lesson([[1, 2], [3, -1]], model, targets=0)
    del source["outputs"]
    assert [step["gradients"]["in1"] for step in trace(source).steps()] == [4, 5]


def test_the_drawing_names_every_node():
    output("graph", "q = x + y; out = q*z", "--at", "x=-2,y=5,z=-4", "-o", "graph.svg")
    words = " ".join(ElementTree.fromstring(Path("graph.svg").read_text()).itertext()).split()
    assert {"x", "y", "z", "q", "out", "−12"} <= set(words)


@pytest.mark.parametrize("formula, column", [
    ("x + * 2", 5), ("(x", 3), ("x)", 2), ("2x", 2), ("x + y", 5), ("foo(x)", 1), ("max(x)", 6),
    ("exp(x, x)", 6), ("a = x; a = 2", 8), ("x = 2*x", 1), ("x $ 2", 3), ("a = b; b = x", 5),
    ("a = ", 5), ("x^", 3),
])
def test_a_syntax_error_points_at_its_column(formula, column):
    assert f"column {column} " in refused(formula)


@pytest.mark.parametrize("formula, named", [
    ("1/(x - 1)", "division by zero"), ("1/(x/3*3 - 1)", "division by zero"),
    ("(x - 1)^-1", "division by zero"), ("log(x - 1)", "log of 0"), ("ln(-x)", "negative"),
    ("sqrt(-x)", "negative"), ("(-x)^0.5", "negative"), ("sqrt(x - 1)", "slope"),
    ("exp(1000*x)", "too large"), ("(9*x)^9^9^9", "too large"),
])
def test_what_has_no_value_is_named(formula, named):
    assert named in refused(formula)


@pytest.mark.parametrize("at", ["x", "x=", "x=one", "x=1,x=2", "=1", "x=1e2000"])
def test_a_point_that_cannot_be_read_is_refused(at):
    assert "--at" in refused("x + 1", at)


@pytest.mark.parametrize("formula, limit", [
    ("x" + " " * 9999 + "+1", "10000"),
    ("(" * 101 + "x" + ")" * 101, "100"),
    ("-" * 4000 + "x", "100"),
    ("x^" * 400 + "x", "100"),
    ("sin(" * 101 + "x" + ")" * 101, "100"),
    ("x" + "+x" * 1001, "1000"),
], ids=["length", "brackets", "signs", "powers", "calls", "nodes"])
def test_a_formula_past_a_limit_is_refused(formula, limit):
    message = refused(formula)
    assert limit in message.replace(",", "") and len(message) < 400


def test_a_formula_just_within_the_limits_is_worked():
    assert graph("x" + " " * 9997 + "+1", x=1)["values"]["f"] == 2
    assert graph("(" * 99 + "x + 1" + ")" * 99, x=1)["values"]["f"] == 2
    assert graph("x" + "+x" * 998, x=1)["gradients"]["x"] == 999


def test_a_forgotten_variable_is_never_taken_for_another():
    assert '"x2" has no value' in refused("w1*x1 + w2*x2", "w1=2,w2=3,x1=5")
    assert '"x1" has no value' in refused("x1*a", "a=2")


def test_a_formula_may_be_headed_as_in_a_book():
    assert graph("f(x, y) = x*y", x=2, y=3)["gradients"] == {"f": 1, "x": 3, "y": 2}


@pytest.mark.parametrize("formula, advice", [("2x + 1", "2*"), ("3(x+1)", "3*"), ("e^x", "exp(x)")])
def test_a_book_s_notation_gets_advice(formula, advice):
    assert advice in refused(formula)


def test_a_table_keeps_the_formula_s_own_names():
    table = output("graph", "w0*x0 + x1", "--at", "w0=2,x0=-1,x1=4", "--format", "csv")
    assert table.startswith("epoch,row,w0,x0,x1,")
