"""The terminal stepper, through a pipe and in a terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import termios
import time

import pytest
from program import AND, NAMES, PROGRAM, lesson, output, save


def step(keys, *arguments, source="and"):
    return output("step", source, *arguments, input=keys)


def visited(text):
    return [f"{e}.{r}" for e, r in re.findall(r"^Epoch (\d+), row (\d+)", text, re.MULTILINE)]


def quiz(keys, **options):
    return " ".join(step(keys, "--quiz", **options).split())


@pytest.mark.parametrize("keys, steps", [
    ("", "1.1"),
    ("q\nn\n", "1.1"),
    ("n\nn\nb\nq\n", "1.1 1.2 1.3 1.2"),
    ("nnbq", "1.1 1.2 1.3 1.2"),
    ("\n\n", "1.1 1.2 1.3"),
    ("N\r\nx\r\nB\r\n", "1.1 1.2 1.1"),
    ("b\n", "1.1 1.1"),
    ("m\nm\nm\nm\n", "1.1 1.4 2.1 2.2 2.4"),
    ("n\ne\ne\n", "1.1 1.2 2.1 3.1"),
])
def test_piped_keys_move_through_the_run(keys, steps):
    text = step(keys)
    assert visited(text) == steps.split() and "\x1b" not in text


def test_stepping_past_the_last_step_shows_the_ending():
    text = step("n\n" * 30)
    assert len(visited(text)) == 24
    assert text.splitlines()[-3:] == output("run", "and").splitlines()[-3:]


@pytest.mark.parametrize("name", NAMES)
def test_every_lesson_can_be_stepped_through_with_a_quiz(name):
    def first_step(text):
        return re.split(r"^(?:Epoch \d+, row|Row) \d+   .*\n", text, flags=re.M)[1]

    working = first_step(step("", "--detail", "steps", source=name)).split("\n\n")[0]
    quizzed = step("\n" * 12, "--quiz", "--detail", "steps", source=name)
    question, answer = re.split(r"\? (?:y|f|loss) =", first_step(quizzed), maxsplit=1)
    assert " = " in working and working in answer
    assert working.splitlines()[0] not in question


def test_a_graphs_quiz_asks_for_its_value_and_then_its_gradients():
    assert "You answered 2 of 2" in step("10\n7, 2\n", "--quiz", source="two-paths")
    text = step("10\n5, 2\n", "--quiz", source="two-paths")
    assert "∂f/∂x is 7, not 5" in text and "You answered 1 of 2" in text


def test_the_quiz_holds_back_the_answer_until_it_is_given():
    asked = quiz("").split("Epoch 1, row 1")[1]
    assert "z = 0×0 + 0×0 + 0 = ?" in asked and "so y" not in asked and "update" not in asked


@pytest.mark.parametrize("weights", ["0 0 -0.1", "0, 0, -.10", "(0; 0; -0,1)", "0，0，−0.1"])
def test_the_quiz_takes_numbers_as_students_type_them(weights):
    text = quiz(f"1\n{weights}\nq\n")
    assert text.count("✓ Right.") == 2 and "2 of 2" in text


@pytest.mark.parametrize("keys, explanation", [
    ("0\n", "neither above nor below 0. By this model's rule for a tie, y = 1"),
    ("1\n0 0 0\n", "it has to move"),
    ("1\n0 0 0.1\n", "the wrong way"),
    ("1\n0 0 -1\n", "Check the size of the step"),
    ("1\n-0.1 0 -0.1\n", "Its input was 0"),
    ("\n\nn\n0\n0 0 0\n", "the error is 0 and nothing changes"),
    ("1\n0 0\n", "Type 3 numbers"),
])
def test_the_quiz_explains_a_wrong_answer(keys, explanation):
    assert explanation in quiz(keys)


def test_the_quiz_asks_once_for_each_step_and_does_not_count_a_pass():
    text = quiz("1\n0 0 0\nn\n\n\nb\nq\n")
    assert text.count("What does learner answer") == 2 and "1 of 2" in text


def test_piped_answers_need_no_key_between_steps():
    assert "4 of 4" in quiz("1\n0 0 -0.1\n0\n0 0 -0.1\n")


def test_terminal_escapes_in_a_lesson_or_an_answer_are_not_obeyed():
    source = save(lesson(AND, title="\x1b[2Jt", inputs=["\x1b[31ma", "b"]))
    assert "\x1b" not in quiz("\x1b[2J\n1\n", source=source)


class Terminal:
    """The stepper in a terminal of its own, in which Ctrl-C is a signal."""

    def __init__(self, *arguments):
        self.keyboard, self.device = pty.openpty()
        self.usual = self.settings()
        name = os.ttyname(self.device)

        def adopt_the_terminal():
            os.close(os.open(name, os.O_RDWR))
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        self.process = subprocess.Popen(
            [PROGRAM, "step", "and", *arguments], stdin=self.device, stdout=self.device,
            stderr=self.device, start_new_session=True, preexec_fn=adopt_the_terminal)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def settings(self):
        return termios.tcgetattr(self.device)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def until(self, condition):
        """Returns what was shown meanwhile."""
        shown, deadline = b"", time.monotonic() + 20
        while not condition(shown.decode(errors="replace")):
            assert time.monotonic() < deadline, shown[-500:]
            if select.select([self.keyboard], [], [], 0.01)[0]:
                shown += os.read(self.keyboard, 65536)
        return shown.decode(errors="replace")

    def waits_at(self, number):
        self.until(lambda shown: f"[{number}/24]" in shown and self.settings() != self.usual)

    def ends(self):
        self.until(lambda _: self.process.poll() is not None)
        return self.process.returncode


def test_single_keys_and_arrows_need_no_enter():
    with Terminal() as terminal:
        terminal.waits_at(1)
        for key, number in [("n", 2), (" ", 3), ("b", 2), ("\x1b[C", 3), ("\x1b[D", 2),
                            ("\x1bOB", 3), ("\x1b[A", 2), ("m", 4), ("\r", 5), ("e", 9)]:
            terminal.press(key)
            terminal.waits_at(number)


@pytest.mark.parametrize("key", ["q", "\x04", "\x1b", "\x03"], ids=["q", "^D", "Esc", "^C"])
def test_a_key_that_quits_restores_the_terminal(key):
    with Terminal() as terminal:
        terminal.waits_at(1)
        terminal.press(key)
        assert terminal.ends() == (-signal.SIGINT if key == "\x03" else 0)
        assert terminal.settings() == terminal.usual


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(number):
    with Terminal() as terminal:
        terminal.waits_at(1)
        terminal.process.send_signal(number)
        assert terminal.ends() == -number
        assert terminal.settings() == terminal.usual


def test_single_keys_work_again_after_the_job_is_stopped_and_continued():
    with Terminal() as terminal:
        terminal.waits_at(1)
        terminal.process.send_signal(signal.SIGSTOP)
        termios.tcsetattr(terminal.device, termios.TCSANOW, terminal.usual)  # as a shell does
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda _: terminal.settings() != terminal.usual)
        terminal.press("n")
        terminal.waits_at(2)


def test_a_quiz_answer_is_typed_as_an_ordinary_line():
    with Terminal("--quiz") as terminal:
        terminal.until(lambda shown: "on this row? y =" in shown)
        assert terminal.settings() == terminal.usual
        terminal.press("0\x7f1\n")
        assert "Right." in terminal.until(lambda shown: "new weights" in shown)
        terminal.press("q\n")
        assert terminal.ends() == 0
