"""What a table leaves open is asked, and what a run leaves out is said."""

import random
from fractions import Fraction as F

import pytest
from program import Trace, attempt, exact, lesson, output, prose, readings, refusal, save, trace

ROWS = "4,24,cat\n30,60,dog\n3,22,cat\n18,48,dog\n"
HOURS = "".join(f"{i},{sleep},{int(i > 4)}\n" for i, sleep in enumerate("76858677", 1))


def inputs(content, *options):
    return trace(save(content, "data.csv"), *options).document["data"]["inputs"]


def outcomes(content):
    """For each reading on offer: its inputs and its count of rows, or nothing if it is refused."""
    found = {}
    offered = readings("run", save(content, "my data.csv"), "--format", "json")
    for option, command in offered.items():
        done = attempt(*command)
        data = Trace(done.stdout).document["data"] if done.returncode == 0 else None
        found[option] = data and (" ".join(data["inputs"]), data["rows"])
    return found


@pytest.mark.parametrize("content, expected", [
    (HOURS, {"--id 1": ("col2", 8), "--id none": ("col1 col2", 8)}),
    ("7,5,0\n8,1,1\n9,2,0\n", {"--id 1": ("col2", 3), "--id none": ("col1 col2", 3)}),
    ("humid,x,y\n1,5,0\n2,1,1\n3,2,0\n", {"--id 1": ("x", 3), "--id none": ("humid x", 3)}),
    ("id,shop_id,x,y\n" + "".join(f"{i},{i % 3},{i * i},{i % 2}\n" for i in range(9)),
     {"--id 1,2": ("x", 9), "--id 1": ("shop_id x", 9)}),
    ("a,b,c\nkg,cm,class\n" + ROWS, {"--header 1": None, "--header 2": ("kg cm", 4)}),
    ("400,450,kind\n" + ROWS, {"--header 1": ("400 450", 4), "--header none": None}),
    ("ten,cat\n2,dog\n3,cat\n", {"--header 1": ("ten", 2), "--header none": None}),
])
def test_a_doubt_offers_a_command_for_each_reading(content, expected):
    assert outcomes(content) == expected


def test_a_first_row_that_counts_up_is_not_lost_from_a_table_of_quantities():
    assert list(readings("run", save("0,1,2\n5,2,4\n2,3,6\n7,4,9\n", "data.csv"))) == [
        "--header 1", "--header none"]


def test_with_both_inputs_the_hours_are_separable():
    offered = readings("prove", save(HOURS, "hours.csv"), "--format", "json")
    verdicts = {option: exact(output(*command))["separable"] for option, command in offered.items()}
    assert verdicts == {"--id 1": False, "--id none": True}
    assert inputs(HOURS, "--inputs", "1,2") == ["col1", "col2"]


def test_serial_numbers_raise_a_doubt_and_prices_do_not():
    prices = random.Random(0).sample(range(100_000, 900_000), 200)
    batches = [value for at in range(0, 200, 15) for value in sorted(prices[at:at + 15])]

    def table(first):
        return "".join(f"{value},{i % 7},{i // 100}\n" for i, value in enumerate(first))

    assert list(outcomes(table(batches))) == ["--id 1", "--id none"]
    assert inputs(table(prices)) == inputs(table(sorted(prices))) == ["col1", "col2"]


@pytest.mark.parametrize("name, cells, is_input", [
    ("has_id", "1 0 0 1", True), ("index", "1.5 2.5 0.5 3", True), ("hours", "1 2 3 4", True),
    ("acid", "3 9 4 1", True), ("Roll No.", "7 9 3 1", False), ("ID number", "7 9 3 1", False),
    ("patient_id", "1 1 2 3", False), ("PetId", "4 3 2 1", False),
])
def test_an_id_goes_by_its_name_and_its_values_can_clear_it(name, cells, is_input):
    rows = "".join(f"{cell},{row}\n" for cell, row in zip(cells.split(), ROWS.split()))
    assert (name in inputs(f"{name},mass,height,kind\n{rows}")) == is_input


@pytest.mark.parametrize("seed", range(40))
def test_no_row_as_wide_as_the_table_vanishes(seed):
    rng = random.Random(seed)
    separator, width = rng.choice(",;\t "), rng.randint(2, 5)
    rows = [[*(str(rng.randint(0, 99)) for _ in range(width - 1)), "ab"[i % 2]] for i in range(8)]
    for column in rng.sample(range(width), rng.randint(1, width)):
        rows[rng.choice([0, 0, 1, 7])][column] = rng.choice(["unknown", "lost", "x1", "?", "bird"])
    rows.insert(0, [f"in{i}" for i in range(width)])
    file = save("".join(separator.join(row) + "\n" for row in rows), "data.csv")
    done = attempt("run", file, "--format", "json", "--skip-missing", "--positive", "a")
    if done.returncode == 0:
        data = Trace(done.stdout).document["data"]
        assert data["rows"] + data["table"]["incomplete_rows"] == 8
    else:
        assert "data.csv, line" in done.stderr


UNTIDY = "Pets\nid,who,mass,age,kind\n1,A,NA,5,cat\n2,B,9,9,dog\n3,C,1,1,cat\n\n4,D,1,1,dog\nEnd\n"


@pytest.mark.parametrize("command", [
    *(f"run data.csv -o out.{kind}" for kind in ("txt", "json", "csv", "md", "tex", "html")),
    "prove data.csv", "prove data.csv --format json", "plot data.csv -o out",
    "new mine --from data.csv", "worksheet data.csv --students 1 -o out",
])
def test_whatever_is_left_out_is_said_in_every_format(command, tmp_path):
    save(UNTIDY, "data.csv")
    done = attempt(*command.split(), "--skip-missing")
    said = done.stdout + done.stderr + "".join(p.read_text("utf-8") for p in tmp_path.glob("out.*"))
    for part in ("as text: who", "index or id: id", "1 line of title", "1 line of notes",
                 "1 row with a missing value"):
        assert part in said


def test_rows_are_named_as_the_file_has_them():
    options = [save(UNTIDY, "data.csv"), "--skip-missing"]
    for text in (prose("prove", *options), prose("run", *options, "--detail", "steps")):
        assert "Rows 3 and 4 have the same inputs" in text and "on lines 5 and 7" in text
    assert "Epoch 1, row 2 mass = 9" in text
    proof = exact(output("prove", *options, "--format", "json"))
    assert [(entry["row"], entry["line"]) for entry in proof["rows"]] == [(2, 5), (3, 7)]


WALKS = "sl.no,sky,wind,walk\n1,sun,weak,yes\n2,rain,weak,no\n3,Sun,strong,yes\n4,rain,strong,no\n"


def test_where_no_numbers_are_left_each_value_of_a_text_column_is_an_input():
    assert inputs(WALKS) == ["sky=rain", "sky=sun", "wind=strong", "wind=weak"]
    assert trace("data.csv", "--detail", "steps").steps()[2]["x"] == [0, 1, 1, 0]
    output("new", "mine", "--from", "data.csv")
    output("run", "mine.json", "-o", "model.json")
    new = save("wind,sky\nweak,SUN\nweak,rain\ncalm,rain\n", "new.csv")
    done = attempt("predict", "model.json", new, "--format", "json")
    assert exact(done.stdout)["models"][0]["predictions"] == ["yes", "no", "no"]
    assert "wind=calm" in done.stderr


def test_the_last_letter_of_a_file_is_decoded():
    content = "x,kind\n1,meo\n2,cho".encode("cp1258")
    run = trace(save(content, "data.csv"), "--encoding", "cp1258")
    assert run.document["data"]["classes"] == ["cho", "meo"]


def network_on(table, activation="sigmoid", **keys):
    layers = [{"units": 1, "activation": activation, "weights": [[1]], "biases": [0]}]
    network = {"kind": "network", "layers": layers}
    source = lesson([[0, 0]], network, detail="steps", epochs=1, **keys)
    del source["inputs"], source["outputs"]
    return save(source | {"data": {"file": save(table, "data.csv")}})


@pytest.mark.parametrize("written, targets", [("0.1 0.9", "0.1 0.9"), ("2 4", "0 1")])
def test_a_network_fits_two_fractions_and_takes_two_whole_numbers_for_classes(written, targets):
    run = trace(network_on("x,t\n0,{}\n1,{}\n".format(*written.split())))
    assert [step["target"] for step in run.steps()] == list(map(F, targets.split()))


def predictions(table):
    done = attempt("predict", "model.json", save(table, "new.tsv"), "--format", "json")
    return exact(done.stdout)["models"][0]["predictions"] if done.returncode == 0 else done.stderr


@pytest.mark.parametrize("small, large, new, expected", [
    ("900,25", "1.500,75", "1.500", "big"), ("900.25", "1,500.75", "1,500", "big"),
    ("5,5", "900,5", "1,500", "small"), ("5.5", "900.5", "1.500", "small"),
    ("900,25", "1.500,75", "1.5", "small"), ("0,5", "900,5", "1.500", "1.5 or 1500"),
    ("10%", "90%", "0.9", "big"), ("10%", "90%", "90", "no % sign"), ("10", "90", "90%", "% sign"),
])
def test_predict_reads_numbers_as_the_training_table_did(small, large, new, expected):
    table = save(f"x\tkind\n{small}\tsmall\n{large}\tbig\n", "train.tsv")
    output("run", table, "--set", "scale=standard", "-o", "model.json")
    assert expected in predictions(f"x\twho\n{new}\tA\n")


def test_predict_fits_numbers_at_any_size_and_names_no_classes():
    source = network_on("x,t\n1,1\n2,2\n3,3\n", "linear", classes=["low", "high"])
    output("run", source, "-o", "model.json")
    assert predictions("x\n5\n-5\n") == [5, -5]
    huge = save("x,t\n1e200,0\n", "huge.csv")
    assert f"learner:1{'0' * 200},over" in "".join(output("predict", "model.json", huge).split())
    assert "line 3" in refusal("predict", "model.json", save("x\n1\n1e400\n", "new.csv"))


@pytest.mark.parametrize("last, cause", [
    ("Di,absent", "line 5"), ("Total,12,2", "sum up"), ("合计,12,1", "sum up")])
def test_a_last_line_that_is_no_note_and_no_row_is_refused(last, cause):
    table = f"name,hrs,pass\nAl,1,0\nBo,5,1\nCy,6,1\n{last}\n"
    assert cause in refusal("run", save(table, "data.csv"))


@pytest.mark.parametrize("table, names", [
    ("a,b,c\n" + ROWS + ",,\nSource: registry,,\n", ["a", "b"]),
    ("   a  b  c\n0  1  5  0\n1  4  2  1\n2  3  3  1\n\n[3 rows x 3 columns]\n", ["a", "b"]),
    ("  sepal len    b  sp\n-----------  ---  -------\n          4   24  big cat\n"
     "         30   60  dog\n          3   22  big cat\n", ["sepal len", "b"]),
    ("age,visits #,y\n30,2,0\n41,0,1\n52,2,1\n25,5,0\n", ["age", "visits #"]),
])
def test_a_table_as_other_programs_print_it_keeps_its_inputs(table, names):
    assert inputs(table) == names


def test_small_numbers_under_a_name_like_an_ids_are_a_doubt():
    assert outcomes("CO,NO,y\n3,12,0\n1,45,1\n4,17,0\n2,80,1\n") == {
        "--id 2": ("CO", 4), "--id none": ("CO NO", 4)}
