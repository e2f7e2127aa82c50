"""The published JSON Schemas, against the lessons, the goldens and the program itself."""

import json

import pytest
from jsonschema import Draft202012Validator as Validator
from program import AND, LESSONS, ROOT, XOR, lesson, output, refusal, save


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


LESSON = load(ROOT / "docs" / "lesson.schema.json")
TRACE = load(ROOT / "docs" / "trace.schema.json")

MP = {"name": "fixed", "kind": "mp", "weights": [1, 1], "threshold": 2}
CIRCUIT = {
    "name": "circuit",
    "kind": "circuit",
    "layers": [
        {"names": ["or", "and"], "weights": [[1, 1], [1, 1]], "thresholds": [1, 2]},
        {"weights": [[1, -1]], "thresholds": [1]},
    ],
}
NETWORK = {"name": "network", "kind": "network", "layers": [{"units": 2}, {"units": 1}]}
LINEAR = {**NETWORK, "layers": [{"units": 1, "activation": "linear"}]}
MODELS = {"mp": MP, "perceptron": {}, "circuit": CIRCUIT, "network": NETWORK}
GENERATORS = {
    "blobs": {"centers": [[0, 0], [3, 3]], "count": 3},
    "line": {"weights": [1, -1], "count": 6},
    "rings": {"count": 3},
    "spiral": {"count": 3},
}


def faults(schema, document):
    return [(list(e.absolute_path), e.message) for e in Validator(schema).iter_errors(document)]


def fresh(source, *arguments):
    name = save(source) if isinstance(source, dict) else source
    return json.loads(output("run", name, "--format", "json", *arguments))


def assert_trace_fits(trace):
    assert faults(TRACE, trace) == []
    assert faults(LESSON, trace["lesson"]) == []


def objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects(item)


@pytest.mark.parametrize("schema", [LESSON, TRACE], ids=["lesson", "trace"])
def test_a_schema_is_sound_and_stands_alone(schema):
    Validator.check_schema(schema)
    references = {part["$ref"] for part in objects(schema) if "$ref" in part}
    assert references == {f"#/$defs/{name}" for name in schema["$defs"]}


def test_every_lesson_key_has_a_description_and_a_default_that_fits():
    for part in objects(LESSON):
        if part.get("additionalProperties") is False:
            for key, rule in part["properties"].items():
                assert rule["description"], key
                assert faults({**rule, "$defs": LESSON["$defs"]}, rule["default"]) == [], key


@pytest.mark.parametrize("path", sorted(LESSONS.glob("*.json")), ids=lambda path: path.stem)
def test_a_built_in_lesson_fits(path):
    assert faults(LESSON, load(path)) == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("traces/*.json")), ids=lambda path: path.stem)
def test_a_golden_trace_fits(path):
    assert_trace_fits(load(path))


def test_prose_may_be_in_two_languages():
    both = {"en": "cloudy", "zh": "多云"}
    source = lesson(AND, title=both, notes=[None, both], notice=[both, "x"], names={"in1": both})
    assert faults(LESSON, source) == []


def test_the_trace_of_a_table_fits():
    table = save("id,mass,kind\n1,4,cat\n2,30,dog\n3,NA,dog\n4,1,rat\n", "pets.csv")
    trace = fresh(table, "--positive", "dog", "--skip-missing", "--set", "scale=standard")
    assert {"table", "scaling", "classes"} <= set(trace["data"])
    assert_trace_fits(trace)


RUNS = {
    "circuit": lesson(XOR, CIRCUIT),
    "batch network": lesson(XOR, {**NETWORK, "batch": True, "optimizer": "adam"}, epochs=2),
    "regression": lesson([[1, 2.5], [2, 4.5]], {**LINEAR, "optimizer": "momentum"}, epochs=2),
    "two outputs": lesson([[1, 0, 1]], {**NETWORK, "layers": [{"units": 2}]}, targets=2, epochs=1),
    "averaged": lesson(AND, {"keep": "average", "margin": 1}, test={"rows": [2]}, order=[4, 1, 1]),
    "multiclass": lesson([[0, 0], [1, 1], [2, 2]], {"kind": "multiclass", "keep": "average"},
                         epochs=2, test={"rows": [[3, 2]]}),
    "gaussian": lesson(XOR, {"kind": "kernel", "kernel": {"gamma": 1}}, features=["1", "x1*x2"]),
    "hidden": lesson([[1, 2.5], [2, 4.5], [3, 7]], {"kind": "network", "hidden": [2]}, epochs=1,
                     test={"share": 0.3}, **{"try": {"ask": "Why?", "answer": "So."}}),
    "chosen epochs": lesson(
        XOR, {"decay": {"factor": 0.5}, "keep": "best"}, epochs=9, show_epochs=["1-2", "last"],
        show_every=4, prove=True, compare=[{"name": "batch", "set": {"batch": True}}],
    ),
    **{name: lesson(AND, data={name: recipe}, epochs=1) for name, recipe in GENERATORS.items()},
}


@pytest.mark.parametrize("name", RUNS)
def test_a_fresh_trace_fits(name):
    assert faults(LESSON, RUNS[name]) == []
    assert_trace_fits(fresh(RUNS[name]))


@pytest.mark.parametrize("batch", [False, True])
def test_a_diverged_trace_fits(batch):
    trace = fresh(lesson([[1000, 2.5], [2000, 4.5]], {**LINEAR, "rate": 1000, "batch": batch}))
    assert (trace["events"][-1]["stop"], trace["events"][-1]["loss"]) == ("diverged", None)
    assert_trace_fits(trace)


def without(document, key):
    return {name: value for name, value in document.items() if name != key}


@pytest.mark.parametrize("broken", [
    lesson(AND, epoch=5),
    lesson(AND, format=2),
    lesson(AND, labels=[1, 2]),
    lesson(AND, title={"xx": "Test"}),
    lesson(AND, show_epochs=["first"]),
    lesson(AND, compare=[{"name": "no settings"}]),
    lesson(AND, data={"rows": AND, "rings": {}}),
    lesson(AND, data={"rows": AND, "positive": "yes"}),
    lesson(AND, data={"blobs": {}}),
    without(lesson(AND), "inputs"),
    without(lesson(AND), "models"),
    lesson(AND, {"kind": "neuron"}),
    lesson(AND, {"rate": 0}),
    lesson(AND, {"bias": 1, "threshold": 1}),
    lesson(AND, {"veto": ["in1"]}),
    lesson(AND, without(MP, "threshold")),
    lesson(AND, {**MP, "at_zero": "mistake"}),
    lesson(AND, {**CIRCUIT, "layers": [{"weights": [[1, 1]]}]}),
    lesson(AND, {**NETWORK, "layers": [{"activation": "tanh"}]}),
])
def test_the_schema_and_the_program_both_refuse_a_broken_lesson(broken):
    assert faults(LESSON, broken)
    refusal("run", save(broken))


@pytest.mark.parametrize("kind", MODELS)
def test_a_trace_may_gain_fields_but_not_lose_them(kind):
    trace = fresh(lesson(AND, MODELS[kind], epochs=1))
    events = {event["event"]: event for event in trace["events"]}
    assert set(events) == {"step", "epoch", "result"}
    # An event does not name its model's kind, so the schema cannot ask for these.
    optional = {"verdict"} | {"perceptron": {"updates"}, "network": {"mistakes", "wrong"}}.get(
        kind, set()
    )
    for event in events.values():
        assert faults(TRACE, {**trace, "added": 1, "events": [{**event, "added": 1}]}) == []
        for key in set(event) - optional:
            assert faults(TRACE, {**trace, "events": [without(event, key)]}), key
    assert faults(TRACE, {**trace, "events": [{**events["result"], "stop": "tired"}]})
    assert faults(TRACE, without(trace, "data"))


def keys_offered(source):
    """What the program lists in place of a key that is near none of its own."""
    return set(refusal("run", save(source)).split("The choices are: ")[1].strip(".\n").split(", "))


UNKNOWN = {"zzzzzzzz": 1}


def test_the_top_level_keys_are_the_programs():
    assert set(LESSON["properties"]) == keys_offered(lesson(AND, **UNKNOWN))


@pytest.mark.parametrize("name, source", [
    *((kind, lesson(AND, {**model, **UNKNOWN})) for kind, model in MODELS.items()),
    *((name, lesson(AND, data={name: UNKNOWN})) for name in GENERATORS),
    ("data", lesson(AND, data=UNKNOWN)),
    ("circuit_layer", lesson(AND, {**CIRCUIT, "layers": [UNKNOWN]})),
    ("network_layer", lesson(AND, {**NETWORK, "layers": [UNKNOWN]})),
])
def test_the_keys_of_each_part_are_the_programs(name, source):
    assert set(LESSON["$defs"][name]["properties"]) == keys_offered(source)
