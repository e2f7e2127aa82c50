"""Bad input gets exit status 2 and one message with the file, the place and the cure."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import PROGRAM, output, refusal, save, trace

GOOD = """{
  "format": 1, "title": "T",
  "inputs": ["a", "b"], "outputs": ["c"],
  "data": {"rows": [[0, 0, 0],
                    [1, 1, 1]]},
  "models": [{"name": "learner", "kind": "perceptron",
              "weights": [0, 0], "rate": 0.1}]
}"""
ENDLESS = ["run", "xor", "--set", "early_stop=false", "--set", "epochs=100000000"]


@pytest.mark.parametrize("old, new, place, cure", [
    ('"T",', '"T"', "line 3", "comma or a closing bracket is missing"),
    ("0.1}", "0.1,}", "line 7", "Remove the comma"),
    ('"T"', "“T”", "line 2", "straight double quotes"),
    ('"T"', '"T', "line 2", "Close it"),
    ("]\n}", "]", "line 7", "ends too soon"),
    ("]\n}", "]\n}}", "line 8", "more text after"),
    ('"rate"', '"rtae"', "line 7, models[0].rtae", 'Did you mean "rate"?'),
    ('"rate"', '"learning_rate"', "line 7", 'Did you mean "rate"?'),
    ('"format"', '"fromat"', "line 2", 'Did you mean "format"?'),
    ('"rate": 0.1', '"rate": 0.1, "rate": 1', "line 7", "Keep one"),
    ("[1, 1, 1]", "[1, 1]", "line 5", "row 2 has 2 numbers. Give it 3"),
    ("[1, 1, 1]", '[1, "1", 1]', "line 5", "a number, with no quotes"),
    ("[0, 0], ", "[0], ", "line 7", "one weight for each of: a, b"),
    ("[1, 1, 1]", "[1, 1, 2]", "line 5", "row 2 has the target 2"),
    ("[1, 1, 1]", "[1, 1, -1]", "line 5", "every target as 0 or 1"),
    ("0.1", "0", "line 7, models[0].rate", "above 0"),
    ("0.1", "1e-999999999", "line 7", "shorter number"),
    ("0.1", "1e999999999", "line 7", "smaller exponent"),
    ("0.1", '0.1, "bias": 1, "threshold": 1', "line 7", "Keep one"),
    ('"format": 1', '"format": 2, "new": 1', "line 2", "Install a newer"),
    ('"T"', "[" * 100_000, "line 2", "nested more than 32"),
    ('"perceptron"', '"perceptorn"', "line 6", 'Did you mean "perceptron"?'),
    ('"b"]', '"a"]', "line 3", "used twice"),
    ('"T",', '"T", "epochs": 1e12,', "line 2", "whole number from 1"),
], ids=lambda value: value[:20])
def test_a_faulty_lesson_is_refused(old, new, place, cure):
    message = refusal("run", save(GOOD.replace(old, new), "mine.json"))
    assert f"mine.json, {place}" in message and cure in message


@pytest.mark.parametrize("content, cure", [
    (b"", "empty"), (GOOD.encode("utf-16"), "UTF-8"),
    (GOOD.replace("T", "é").encode("latin-1"), "UTF-8"), (b"[]", "keys and values"),
])
def test_a_file_that_is_no_lesson_is_refused(content, cure):
    assert cure in refusal("run", save(content))


def test_comments_a_bom_and_crlf_make_no_difference():
    saved = "\ufeff// mine\n" + GOOD.replace('"T",', '"T", /* note */') + " // end"
    assert trace(save(saved.replace("\n", "\r\n"))).events == trace(save(GOOD)).events


@pytest.mark.parametrize("arguments, cure", [
    (["run", "rian"], 'Did you mean "rain"?'),
    (["lsit"], 'Did you mean "list"?'),
    (["run", "gone.json"], "no such file"),
    (["run"], "run --help"),
    (["run", "rain", "--set", "rate"], "KEY=VALUE"),
    (["run", "rain", "--set", "rate=0"], "--set rate=0"),
    (["run", "rain", "--set", "epoch=5"], 'Did you mean "epochs"?'),
    (["run", "rain", "--set", "lerner.rate=1"], 'Did you mean "learner"?'),
    (["run", "rain", "--set", "fixed.rate=1"], 'no key "rate"'),
    (["run", "rain", "--model", "fixd"], 'Did you mean "fixed"?'),
    (["run", "rain", "--detail", "all"], "steps, mistakes"),
    (["run", "rain", "--format", "jsn"], 'Did you mean "json"?'),
    (["run", "rain", "--lang", "xx"], "no language"),
    (["run", "rain", "-o", "a.doc"], ".txt"),
    (["run", "rain", "-o", "no/a.txt"], "folder does not exist"),
    (["run", "rain", "-o", "a.txt", "-o", "./a.txt"], "twice"),
])
def test_a_faulty_command_is_refused(arguments, cure):
    assert cure in refusal(*arguments)
    assert os.listdir() == []


def test_no_command_writes_over_its_input():
    os.symlink(save(GOOD), "link.json")
    os.link("lesson.json", "hard.json")
    for name in ("lesson.json", "link.json", "hard.json"):
        assert "will not write over" in refusal("run", "lesson.json", "-o", name)
    assert "exists already" in refusal("new", "lesson")
    assert "will not write over" in refusal("check", "--lessons", ".", "--traces", ".", "--update")
    assert Path("lesson.json").read_text() == GOOD


def test_a_write_that_runs_out_of_room_leaves_every_file_as_it_was():
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    names = [save("old", "a.txt"), save("old", "b.json")]
    assert "cannot write" in refusal(*ENDLESS, "-o", "a.txt", "-o", "b.json", preexec_fn=small_disk)
    assert {name: Path(name).read_text() for name in os.listdir()} == dict.fromkeys(names, "old")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["run", "rain"], ["list"], ["prove", "xor"], ["--help"]])
def test_a_full_standard_output_is_a_failure(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"cannot write" in done.stderr


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_leaves_the_old_file(ending):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [PROGRAM, *ENDLESS, "-o", save("old", "a.txt")]
    with subprocess.Popen(command, preexec_fn=heed_ctrl_c) as running:
        while len(os.listdir()) < 2 and running.poll() is None:
            time.sleep(0.005)
        running.send_signal(ending)
    assert running.returncode == -ending and Path("a.txt").read_text() == "old"
    assert ending == signal.SIGKILL or os.listdir() == ["a.txt"]


def test_a_reader_that_leaves_ends_the_run_quietly():
    with subprocess.Popen([PROGRAM, *ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as p:
        p.stdout.readline()
        p.stdout.close()
        assert (p.stderr.read(), p.wait()) == (b"", 0)


def test_writing_through_a_link_keeps_the_link_and_the_mode():
    os.symlink(save("old", "real.txt"), "link.txt")
    os.chmod("real.txt", 0o600)
    output("run", "not", "-o", "link.txt")
    assert os.path.islink("link.txt") and os.stat("real.txt").st_mode & 0o777 == 0o600
    assert Path("real.txt").read_text(encoding="utf-8") == output("run", "not")


@pytest.mark.skipif("PERCEPTRACE_SANITIZED" in os.environ, reason="ASan needs its address space")
@pytest.mark.parametrize("name, piece, times, limit", [
    ("many.json", "0,", 3_000_000, "more than 2500000 values"),
    ("tall.csv", "1,0\n", 10_001_000, "10000000 rows"),
    ("wide.csv", "1,", 30_000, "10000 inputs"),
])
def test_input_past_a_limit_is_refused_within_a_gigabyte(name, piece, times, limit):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    content = "[" * name.endswith(".json") + piece * times
    assert limit in refusal("run", save(content, name), preexec_fn=cap_memory)
