"""Users' own tables: the same result however they were saved, or a message that says why not."""

import csv
import io
import random
from fractions import Fraction as F

import numpy as np
import pytest
from program import exact, lesson, numbers, output, prose, refusal, save, trace

HEAD = ["height", "weight", "kind"]
ROWS = [["1.5", "-2", "cat"], ["2.25", "0.5", "dog"], ["0.125", "-1", "cat"], ["3", "4", "dog"]]


def written(separator=",", head=HEAD, rows=ROWS, cell=str, end="\n"):
    lines = [head] * bool(head) + rows
    return "".join(separator.join(map(cell, line)) + end for line in lines)


def steps(content, *options, name="data.csv"):
    run = trace(save(content, name), "--detail", "steps", "--set", "epochs=1", *options)
    return [[*step["x"], step["target"]] for step in run.steps()]


def comma(cell):
    return cell.replace(".", ",")


CLEAN = written()
EXPECTED = [[F(a), F(b), int(kind == "dog")] for a, b, kind in ROWS]
INDEXED = [[str(i + 1), *row] for i, row in enumerate(ROWS)]
SAME = {
    "clean": CLEAN,
    "semicolons": written(";"),
    "tabs": written("\t"),
    "spaces": written("   ", cell=lambda c: c.rjust(7)),
    "decimal commas": written(";", cell=comma),
    "decimal commas, no header": written(";", None, cell=comma),
    "decimal commas in spaces": written(" ", cell=comma),
    "quoted decimal commas": written(cell=lambda c: f'"{comma(c)}"'),
    "bom and crlf": "\ufeff" + written(end="\r\n"),
    "cr": written(end="\r"),
    "no last line end": CLEAN.strip(),
    "padded": written(" , ", cell=lambda c: f"\u00a0{c}\t"),
    "empty rows": "\n,,\n" + written(end="\n\n,,\n"),
    "empty last column": written(end=",\n"),
    "empty first column": ("," + written(end="\n,")),
    "title": "Pets\n\n" + CLEAN,
    "padded title": "Pets 2024,,\n,,\n" + CLEAN,
    "title with commas": "Pets, weighed, in May\n" + CLEAN,
    "title with a year": "Pets,2024,\n" + CLEAN,
    "wide title over a gap": "Pets weighed today\n\n" + written(" "),
    "grouped headings": "Inputs,Inputs,Output\n" + CLEAN,
    "title, no header": "Pets\n" + written(head=None),
    "title over spaces": "Pets that we weighed in 2024\n" + written(" "),
    "sep line": "sep=;\r\n" + written(";"),
    "no header": written(head=None),
    "letter case": CLEAN.upper().replace("DOG", "Dog", 1).replace("CAT", "cat", 1),
    "other scripts": written(head=["身高", "вес", "種"]).replace("cat", "Ёж").replace("dog", "猫"),
    "typographic minus": CLEAN.replace("-", "−"),
    "pandas index": written(head=["", *HEAD], rows=INDEXED),
    "pandas numbered columns": written(head=["", "0", "1", "2"], rows=INDEXED),
    "numbered columns and a label": written(head=["0", "1", "label"]),
    "years": written(head=["2019", "2020", "kind"]),
    "R row names": written(" ", rows=INDEXED, cell=lambda c: f'"{c}"'),
    "id column": written(head=["Id", *HEAD], rows=INDEXED),
    "wide commas": written("，"),
    "target named as a class": written(head=["height", "weight", "dog"]),
    "markdown": "# Pets\n\n| height | weight | kind |\n|:--|--:|---|\n"
                + "| " + written(" | ", None, end=" |\n| ")[:-2],
    "markdown, no outer bars": written(" | ").replace("kind\n", "kind\n--- | --- | ---\n"),
    "markdown, numbers for names": "|400|450|1|\n|-|-|-|\n|" + written("|", None, end="|\n|")[:-1],
    "box": "┌──┬──┬──┐\n│" + written("│", end="│\n├──┼──┼──┤\n│")[:-1],
    "psql": written(" | ").replace("kind\n", "kind\n----+----+----\n") + "(4 rows)\n",
    "ruled spaces": written("  ").replace("kind\n", "kind\n---  ---  ---\n"),
    "numpy footer": "# " + written(" ") + "# made by hand\n",
    "arff": "% It's small\n@RELATION pets\n@attribute 'body height' real\n@attribute w numeric\n"
            "@attribute kind{cat,dog}\n@data\n% rows\n"
            + written(", ", None, cell=lambda c: c.replace("dog", "'dog'")),
    "percentages": written(rows=[[f"{float(a) * 100:g}%", *rest] for a, *rest in ROWS]),
    "utf-16 with its mark": written("\t").encode("utf-16"),
    "utf-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "accents stored both ways": CLEAN.replace("dog", "\u00e9lan", 1).replace("dog", "e\u0301lan"),
    "space before a quote": written(", ", ["who", *HEAD], [['x', *r] for r in ROWS])
    .replace("who, height", 'who, "height, in m"'),
    "sl.no": written(head=["sl.no", *HEAD], rows=INDEXED),
    "StudentID": written(head=["StudentID", *HEAD], rows=INDEXED),
    "text column": written(head=["who", *HEAD], rows=[['"a,\nb"', *row] for row in ROWS]),
}


@pytest.mark.parametrize("form", SAME)
def test_a_table_as_people_save_it_gives_the_clean_result(form):
    assert steps(SAME[form]) == EXPECTED


@pytest.mark.parametrize("title", ["Our pets, weighed", "Exported,2024-05-01", "Pets\nLab 4, May"])
@pytest.mark.parametrize("head", [["size", "kind"], ["size", "2nd dose", "kind"]])
def test_a_title_with_a_comma_is_a_title_over_any_header(title, head):
    content = written(head=head, rows=[row[-len(head):] for row in ROWS])
    assert steps(f"{title}\n{content}") == [row[-len(head):] for row in EXPECTED]


@pytest.mark.parametrize("header", ["", "a b c"])
def test_numpy_savetxt_is_read_with_every_digit(header):
    values = np.array([[0.1, -9.7e-7, 0], [np.pi, 9.5, 1]])
    np.savetxt("saved", values, header=header)
    with open("saved") as saved:
        assert steps(saved.read(), name="x.dat") == [[F(f"{v:.18e}") for v in r] for r in values]


@pytest.mark.parametrize("encoding", ["gbk", "utf-16-le"])
def test_another_encoding_is_refused_until_it_is_named(encoding):
    content = written(head=["身高", "体重", "类"]).encode(encoding)
    assert "--encoding" in refusal("run", save(content, "data.csv"))
    assert steps(content, "--encoding", encoding.replace("-le", "le")) == EXPECTED


@pytest.mark.parametrize("cells, values", [
    (["TRUE", "false"], "1 0"), (["yes", "No"], "1 0"), (["1,200", "0,5"], "1.2 0.5"),
    (["1,200", "3.5"], "1200 3.5"), (["1.200", "1.300,5"], "1200 1300.5"),
    (["1.200", "0.125"], "1.2 0.125"), (["yes", "0"], "1 0"),
    (["1 200,5", "1,5e2"], "1200.5 150"), (["Y", "n"], "1 0"), (["y", "No"], "1 0"),
    (["50%", "0.25"], "0.5 0.25"), (["12,5 %", "100%"], "0.125 1"),
])
def test_the_file_settles_what_a_cell_means(cells, values):
    rows = steps(written(";", ["x", "y"], [[cell, str(i)] for i, cell in enumerate(cells)]))
    assert [row[0] for row in rows] == numbers(values)


@pytest.mark.parametrize("content, place, cure", [
    (CLEAN.replace("0.5", ""), "line 3, column 2 (weight)", "--skip-missing"),
    (CLEAN.replace("0.5", "NA"), "line 3, column 2", "--skip-missing"),
    (CLEAN.replace("cat", "?", 1), "line 2, column 3", "--skip-missing"),
    (CLEAN.replace("0.5", "O.5"), "line 3, column 2", '"O.5" is not a number'),
    (CLEAN.replace("1.5,-2", "l.5,two"), "line 2, column 1", "not a number"),
    (written(head=None).replace("1.5", "l.5"), "line 1, column 1", "not a number"),
    (CLEAN.replace("0.5,", ""), "line 3, column 3", "has 2 cells"),
    (written(head=None).replace("-2,", ""), "line 1, column 3", "has 2 cells"),
    (CLEAN.replace("0.5", "0,5"), "line 3, column 4", "has 4 cells"),
    (CLEAN.replace("dog", "cat"), "line 2, column 3", "second class"),
    ("x;y\n1,200;0\n950;1\n", "line 2, column 1", "1200 or 1.2"),
    ("x;y\n1.200;0\n9,5;1\n", "line 2, column 1", "1.2 or 1200"),
    ("x;y\n1.200;0\n950;1\n", "line 2, column 1", "1.2 or 1200"),
    ("age,y\n23,0\n45,1\nno,0\n", "line 4, column 1", '"no" is not a number'),
    ("a,y\n1,NA\n3,EU\n2,NA\n", "line 2, column 2", "marks a missing value"),
    ("who,x,y\nA,absent,n/a\nB,2,fail\nC,7,pass\n", "line 2, column 3", "missing value"),
    ("x,y\nten,Pass\n2,fail\n7,pass\n", "line 2, column 1", '"ten" is not a number'),
    (CLEAN.replace("kind\n", "kind\ncm,kg,cat\n"), "line 2, column 1", '"cm" is not a number'),
    ("x;y\n1,5;0\n2,5;0\n9.5;1\n", "line 4, column 1", "decimal mark"),
    (CLEAN.replace("0.5", "1e9999"), "line 3, column 2", "shorter number"),
    (CLEAN.replace("0.5", '"0.5'), "line 3", "never closed"),
    ('"a\nb",y\n\n1,0\noops,1\n2,1\n', "line 5", "not a number"),
    ('a,y\n0,cat\n1,"cat\n2,dog\n3,"cat"\n4,dog\n', "line 3", "never closed"),
    ("a,b,kind\nlost,lost,bird\n4,24,cat\n30,60,dog\n", "line 2, column 1", "not a number"),
    ("x,y\n50%,0\n60,1\n", "line 3, column 1", "no % sign"),
    ("|a|y|\n|-|-|\n|1|0|\n| - | - |\n|2|1|\n", "line 4", "not a number"),
    ("+1 1:0.5 3:2\n-1 2:1\n", "data.csv:", "libsvm"),
    ("@relation r\n@attribute a real\n@data\n{0 1}\n", "line 4", "sparse"),
    ("@relation r\n@attribute a real\n@attribute y real\n@data\n1,0\n?,1\n", "line 6", "missing"),
    (b"PK\x03\x04\xff", "data.csv:", "save it as CSV"),
    ("", "data.csv:", "no rows"),
    ("a,b\n", "data.csv:", "no rows"),
])
def test_a_faulty_table_is_refused_with_its_place_and_cure(content, place, cure):
    message = refusal("run", save(content, "data.csv"))
    assert place in message and cure in message


@pytest.mark.parametrize("seed", range(60))
def test_random_tables_survive_random_saving(seed):
    rng = random.Random(seed)
    inputs, separator = rng.randint(1, 6), rng.choice(",;\t")
    rows = [[*(F(rng.randint(-9999, 9999), 100) for _ in range(inputs)), i % 2]
            for i in range(rng.randint(2, 90))]
    spell = rng.choice([str, comma])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=rng.choice([0, 1]))
    writer.writerows([[f"in {i}" for i in range(inputs + 1)]] * rng.randint(0, 1))
    classes = rng.choice([("no", "yes"), ("2", "10"), ("B", "m")])
    writer.writerows([*(spell(str(float(v))) for v in row[:-1]), classes[row[-1]]] for row in rows)
    assert steps(text.getvalue()) == rows


THREE = "id,kind,size,age,who\n1,a,1,5,Al\n2,b,2,NA,Bo\n3,c,3,7,Cy\n4,b,4,8,Di\n"


def test_options_choose_columns_classes_and_rows_and_the_run_says_so():
    options = ["--target", "KIND", "--positive", "B", "--skip-missing"]
    assert steps(THREE, *options) == [[1, 5, 0], [3, 7, 0], [4, 8, 1]]
    text = prose("run", "data.csv", *options)
    for said in ("Inputs: size, age", "as text: who", "index or id: id", "1 row with a missing"):
        assert said in text
    chosen = ["--target", "2", "--inputs", "3", "--positive", "a", "--negative", "b"]
    assert steps(THREE, *chosen) == [[1, 1], [2, 0], [4, 0]]


def test_a_lesson_finds_its_table_beside_it_and_its_trace_reruns():
    save(CLEAN, "week/pets.csv")
    output("new", "mine", "--from", "week/pets.csv", "--positive", "cat")
    assert trace("mine.json").events == trace("week/pets.csv", "--positive", "cat").events
    run = trace("week/pets.csv")
    assert run.document["lesson"]["data"]["file"] == "pets.csv"
    assert trace(save(run.document["lesson"], "week/again.json")).events == run.events
    assert "will not write over" in refusal("mine.json", "--format", "text", "-o", "week/pets.csv")


def test_a_wide_sum_is_shortened_in_the_text_only():
    source = lesson([[*range(60), 1], [*range(60, 0, -1), 0]], epochs=1)
    assert len(trace(source).steps()[0]["terms"]) == 60
    assert "0×0 + 0×1 + 0×2 + … + 0×59" in output("run", save(source))


def test_iris_matches_raschkas_book():
    run = trace("iris")
    assert [epoch["mistakes"] for epoch in run.epochs()] == [2, 2, 3, 2, 1, 0]
    assert run.line() == numbers("-0.68 1.82 -0.4")


def predicted(table, *options):
    report = output("predict", "model.json", save(table, "new.csv"), "--format", "json", *options)
    return exact(report)["models"][-1]


def test_predict_matches_columns_by_name_and_scales_as_the_run_did():
    save("size,noise,kind\n1000,1,small\n1100,1,small\n1900,1,big\n2000,1,big\n", "train.csv")
    output("run", "train.csv", "--set", "scale=standard", "-o", "model.json")
    assert predicted("NOISE;extra;Size\n1;x;2100\n1;y;2500\n")["predictions"] == ["big", "big"]
    assert predicted("900,1\n")["predictions"] == ["small"]
    scored = predicted("kind,size,noise\nBIG,2000,1\nbig,900,1\n,900,1\n")
    assert (scored["right"], scored["scored"]) == (1, 2)
    assert "1 of 2 rows right (50%)" in output("predict", "model.json", "new.csv")
    assert '"noise"' in refusal("predict", "model.json", save("size,other\n1,2\n", "new.csv"))


def test_predict_keeps_the_tie_rule_and_keeps_text_as_text():
    output("run", "and", "-o", "model.json")
    assert predicted("x1,x2\n1,1\n0,1\n")["predictions"] == [1, 0]
    table = save("who,x1,x2\n=1+1,1,1\n", "new.csv")
    assert "'=1+1,1,1,1,1" in output("predict", "model.json", table, "--format", "csv")


def test_a_large_table_keeps_its_rows_in_order_and_its_line_numbers():
    rows = [[f"{i}.5", str(-i), str(i % 2)] for i in range(80_000)]
    content = written(rows=rows)
    assert len(content) > 1_000_000
    later_has_more_places = trace(save(content + "0.125,1,1\n", "big.csv"), "--set", "epochs=1")
    assert later_has_more_places.document["data"]["rows"] == 80_001
    table = output("run", save(content, "big.csv"), "--set", "epochs=1", "--format", "csv")
    assert [line.split(",")[2:5] for line in table.splitlines()[1:]] == rows
    assert "line 80002, column 1" in refusal("run", save(content + "x,1,1\n", "big.csv"))


def test_a_typo_in_the_target_is_not_told_to_choose_other_inputs():
    assert "--inputs" not in refusal("run", save("a,y\n1,0\n2,1\n3,l\n4,1\n", "data.csv"))


def test_predict_takes_inputs_then_target_where_the_run_had_an_id_too():
    output("run", save("id,a,b,kind\n1,0,0,cat\n2,3,3,dog\n", "train.csv"), "-o", "model.json")
    assert predicted("0,0,cat\n3,3,dog\n")["right"] == 2
