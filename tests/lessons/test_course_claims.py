"""What the lessons tell a student is what their runs show."""

from fractions import Fraction as F

from program import LESSONS, dumps, exact, output, trace


def run(name, *settings):
    options = [word for setting in settings for word in ("--set", setting)]
    return trace(LESSONS / f"{name}.json", *options)


def every_step(name, *settings):
    return run(name, "detail=steps", "show_epochs=1-100", *settings)


def compared(lesson, model="learner"):
    return {event["name"]: event for event in lesson.comparisons() if event["model"] == model}


def line(event):
    return [*event["weights"], event["bias"]]


def course_of(event):
    return event["stop"], event["epochs"], event["mistakes"]


def z(event, *x):
    return sum(w * value for w, value in zip(event["weights"], x)) + event["bias"]


def parting(lesson, one, other, key="y"):
    """The first steps at which two models differ."""
    return next((a, b) for a, b in zip(lesson.steps(one), lesson.steps(other)) if a[key] != b[key])


def place(step):
    return step["epoch"], step["row"]


def test_ties_doubles_leave_the_paper_at_a_tie():
    ties = every_step("ties")
    assert place(parting(ties, "paper", "doubles", "updates")[0]) == (3, 3)
    paper, doubles = parting(ties, "paper", "doubles")
    assert place(paper) == (4, 3)
    assert paper["z"] == 0 and -F(1, 10**15) < doubles["z"] < 0
    assert course_of(ties.result("paper")) == ("converged", 6, 11)
    assert course_of(ties.result("doubles")) == ("converged", 4, 8)


def test_ties_the_two_rules_part_at_once_and_both_converge():
    ties = every_step("ties")
    paper, strict = parting(ties, "paper", "strict")
    assert place(paper) == (1, 1) and paper["z"] == strict["z"] == 0
    assert course_of(ties.result("strict")) == ("converged", 6, 10)
    assert [ties.result(model)["bias"] for model in ("paper", "strict")] == [F("-0.3"), F("-0.2")]


def test_bias_and_is_not_learned_without_one_under_either_tie_rule():
    bias = run("bias")
    for result in (bias.result("no-bias"), compared(bias, "no-bias")["a tie rests"]):
        assert result["stop"] == "cycle" and result["wrong"] > 0 and result["bias"] == 0
    assert bias.result("learner")["stop"] == "converged"
    assert line(bias.result("learner")) == [2, 1, -3]


def test_learning_rate_no_constant_rate_is_too_large():
    runs = compared(run("learning-rate"))
    assert {event["stop"] for name, event in runs.items() if "decay" not in name} == {"converged"}


def test_learning_rate_from_zero_only_rescales_the_weights():
    unit = every_step("learning-rate").steps("learner")
    for rate in ("0.01", "100"):
        steps = every_step("learning-rate", f"rate={rate}").steps("learner")
        assert [step["error"] for step in steps] == [step["error"] for step in unit]
        assert [line(step) for step in steps] == [[F(rate) * w for w in line(s)] for s in unit]


def test_learning_rate_from_elsewhere_changes_the_time_and_decay_cuts_both_ways():
    runs = compared(run("learning-rate"))
    epochs = [runs[f"from ones, rate {rate}"]["epochs"] for rate in ("0.01", "0.1", "1", "100")]
    assert epochs == [57, 7, 6, 6]
    assert course_of(runs["from ones, rate 1, decay"])[:2] == ("converged", 3)
    stalled = runs["from ones, rate 0.01, decay"]
    assert (stalled["stop"], stalled["wrong"]) == ("limit", 3)


def test_starting_weights_zero_does_not_stall():
    starts = run("starting-weights")
    assert line(starts.steps("learner")[0]) == [0, 0, 0]
    assert [epoch["weights"] for epoch in starts.epochs("learner")[:2]] == [[1, 1], [2, 1]]
    runs = [starts.result("learner"), *starts.comparisons()]
    assert {event["stop"] for event in runs} == {"converged"}
    assert [event["epochs"] for event in runs] == [6, 4, 7, 6, 14]


def test_order_changes_the_work_and_the_line_but_not_convergence():
    order = run("order")
    given, others = order.result("learner"), compared(order)
    assert {event["stop"] for event in (given, *others.values())} == {"converged"}
    mistakes = [event["mistakes"] for event in others.values()]
    assert (min(mistakes), given["mistakes"], max(mistakes)) == (7, 16, 18)
    assert (z(given, 2, 1), z(others["shuffled, seed 1"], 2, 1)) == (2, -1)


def test_batch_holds_its_weights_for_an_epoch_and_ignores_the_order():
    batch = run("batch")
    assert [line(step) for step in batch.steps("batch")] == [[0, 0, 0]] * 4
    assert place(parting(batch, "online", "batch")[0]) == (1, 2)
    assert course_of(batch.result("online")) == ("converged", 6, 11)
    assert [event["mistakes"] for event in compared(batch, "online").values()] == [15, 15]
    for event in (batch.result("batch"), *compared(batch, "batch").values()):
        assert (course_of(event), line(event)) == (("converged", 6, 8), [1, 1, -2])


def test_veto_cannot_be_outvoted_as_a_weight_can():
    veto = run("veto")
    assert veto.result("fixed")["wrong"] == 0
    assert [step["row"] for step in veto.steps("minus-one") if step["error"]] == [8]
    assert compared(veto, "minus-one")["lock weighs −2"]["wrong"] == 0
    stronger = run("veto", "fixed.weights=5,5,0", "minus-one.weights=5,5,-2")
    assert stronger.result("fixed")["wrong"] == 0 < stronger.result("minus-one")["wrong"]


def test_line_the_learner_fits_the_rows_and_nears_the_hidden_line_with_more():
    points = run("line")
    hidden, learner = points.result("fixed"), points.result("learner")
    assert hidden["wrong"] == learner["wrong"] == 0
    assert (z(hidden, F("-0.1"), 0), z(learner, F("-0.1"), 0)) == (F("0.3"), F("-0.17"))
    assert line(compared(points)["100 points"]) == [4, F("-2.2"), 1]


def test_blobs_are_learned_in_one_epoch():
    blobs = every_step("blobs")
    assert [step["row"] for step in blobs.steps("learner")[:5]] == [94, 29, 56, 31, 81]
    assert [epoch["mistakes"] for epoch in blobs.epochs("learner")] == [29, 0]
    assert line(blobs.result("learner")) == [F("0.010006"), F("0.020774"), F("-0.09")]


def test_scaling_cures_what_a_smaller_rate_does_not():
    scaling = run("scaling")
    runs = compared(scaling)
    for unscaled in (scaling.result("learner"), runs["unscaled, rate 0.01"]):
        assert course_of(unscaled) == ("converged", 153, 534)
    assert course_of(runs["minmax"]) == ("converged", 3, 11)
    assert course_of(runs["standard"]) == ("converged", 2, 4)


def test_pocket_keeps_better_weights_than_the_last_from_the_same_updates():
    both = every_step("pocket")
    assert [s["updates"] for s in both.steps("last")] == [
        s["updates"] for s in both.steps("pocket")
    ]
    last, pocket = both.result("last"), both.result("pocket")
    assert last["verdict"] == "not-separable"
    assert (last["wrong"], line(last)) == (4, [-1, -1, -4])
    assert (pocket["wrong"], line(pocket)) == (1, [1, 1, -3])


def test_convergence_the_count_stays_under_a_bound_that_grows_as_the_margin_shrinks():
    convergence = run("convergence")
    widest = exact(output("prove", LESSONS / "convergence.json", "--format", "json"))
    runs = [{**convergence.result("learner"), "proof": widest}, *convergence.comparisons()]
    assert {event["stop"] for event in runs} == {"converged"}
    margins = [event["proof"]["margin"] for event in runs]
    assert margins == sorted(margins, reverse=True)
    counts = [(event["mistakes"], event["proof"]["bound"]) for event in runs]
    assert counts == [(3, 18), (7, 70), (19, 251), (25, 789), (37, 3236)]


def ending(event):
    return event["stop"], event["epochs"], event["wrong"]


def hidden(event):
    """Each hidden unit's weights, then its bias."""
    layer = event["layers"][0]
    return [[*weights, bias] for weights, bias in zip(layer["weights"], layer["biases"])]


def gate(unit):
    """The rows 00, 01, 10, 11 on which a unit's z is above 0."""
    w1, w2, bias = unit
    return [int(w1 * x1 + w2 * x2 + bias > 0) for x1 in (0, 1) for x2 in (0, 1)]


def test_xor_circuit_moves_the_rows_to_where_a_line_separates_them():
    xor = run("xor-circuit")
    points = [step["layers"][0]["a"] for step in xor.steps("circuit")]
    assert points == [[0, 1], [1, 1], [1, 1], [1, 0]]
    assert xor.result("circuit")["wrong"] == 0
    assert ending(xor.result("learner")) == ("cycle", 3, 2)


def test_delta_rule_diverges_at_a_rate_that_the_perceptron_survives():
    delta = run("delta-rule")
    assert ending(delta.result("net")) == ("limit", 60, 0)
    assert round(delta.result("net")["loss"], 4) == F("0.1543")
    nets = compared(delta, "net")
    assert 10**78 < nets["rate 2"]["loss"] < 10**79
    assert ending(nets["rate 10"])[:2] == ("diverged", 39)
    assert {event["stop"] for event in compared(delta).values()} == {"converged"}


def test_backprop_the_gradient_foretells_a_change_that_thresholds_do_not_feel():
    backprop = run("backprop")
    (step,) = backprop.steps("net")
    gradient = step["updates"][0]["gradient"]
    assert round(gradient, 5) == F("-0.02935")
    (nudged,) = compared(backprop, "net").values()
    assert round(nudged["loss"] - step["loss"], 5) == round(gradient / 100, 5) == F("-0.00029")
    (nudge,) = exact((LESSONS / "backprop.json").read_text(encoding="utf-8"))["compare"]
    moved = run("backprop", "circuit.layers=" + dumps(nudge["set"]["circuit.layers"]))
    before, after = (lesson.steps("circuit")[0]["layers"] for lesson in (backprop, moved))
    assert after[0]["z"][0] - before[0]["z"][0] == F("0.01")
    assert [layer["a"] for layer in after] == [layer["a"] for layer in before] == [[1, 1], [0]]


def test_xor_network_two_hidden_units_become_gates_from_most_starts():
    xor = run("xor-network")
    assert ending(xor.result("net")) == ("converged", 442, 0)
    assert [gate(unit) for unit in hidden(xor.result("net"))] == [[1, 0, 0, 0], [1, 1, 1, 0]]
    stuck = {name: e["wrong"] for name, e in compared(xor, "net").items() if e["stop"] == "limit"}
    assert stuck == {"seed 4": 1}


def test_symmetry_twins_stay_twins_and_stall_until_one_is_nudged():
    symmetry = run("symmetry")
    for event in (*symmetry.epochs("equal"), run("symmetry", "epochs=20000").result("equal")):
        one, other = hidden(event)
        assert one == other and event["wrong"] > 0 and event["loss"] > F("0.4")
    nudged = symmetry.result("nudged")
    assert ending(nudged) == ("converged", 421, 0)
    assert [gate(unit) for unit in hidden(nudged)] == [[0, 0, 0, 1], [0, 1, 1, 1]]


def test_activations_must_bend_and_must_have_a_slope():
    nets = run("activations")
    for name, epochs in (("relu", 88), ("tanh", 163), ("sigmoid", 650)):
        assert ending(nets.result(name)) == ("converged", epochs, 0)
    assert ending(nets.result("linear")) == ending(nets.result("dead")) == ("limit", 700, 2)
    assert hidden(nets.result("dead")) == [[F("0.8"), F("-0.6"), -1], [F("-0.5"), F("0.7"), -1]]


def test_optimizers_change_places_with_the_rate():
    nets = run("optimizers")
    for name, epochs in (("sgd", 398), ("momentum", 39), ("adam", 26)):
        assert ending(nets.result(name)) == ("converged", epochs, 0)
    assert ending(compared(nets, "sgd")["rate 2"]) == ("converged", 40, 0)
    assert ending(compared(nets, "adam")["rate 2"]) == ("limit", 500, 1)


def test_rings_take_three_hidden_units():
    rings = run("rings")
    assert rings.result("learner")["verdict"] == "not-separable"
    assert [rings.result(name)["wrong"] for name in ("learner", "two")] == [20, 5]
    assert ending(rings.result("three")) == ("converged", 163, 0)


def test_hebb_learns_or_in_one_pass_but_not_with_labels_0_and_1():
    run = trace("hebb")
    assert run.line("hebb") == [2, 2, 2] and run.result("hebb")["wrong"] == 0
    assert all(step["updates"] for step in run.steps("hebb"))
    unsigned = trace("hebb", "--set", "labels=0,1")
    assert unsigned.result("hebb")["wrong"] == 1 and unsigned.result("perceptron")["wrong"] == 0
