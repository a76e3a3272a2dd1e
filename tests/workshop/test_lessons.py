"""Each starter fails, right answers pass in any style, and each mistake gets its own hint."""

import re
import tomllib
from pathlib import Path

import pytest

from game.protocol.link_settings import Switch
from game.workshop.catalogue import LESSONS, MATERIAL, ROOT
from game.workshop.checks import exercise_of
from game.workshop.marking import attempt, mark
from tests.staging import start

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text(encoding="utf-8"))
HEADINGS = (
    "Predict", "See the problem", "The idea", "Your task", "Hints", "Watch it work", "Think",
    "Stretch", "In the real game",
)  # fmt: skip
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))


def each_answer(kind):
    cases = [
        pytest.param(LESSONS[name], case, id=f"{name}-{index}")
        for name, answers in ANSWERS.items()
        for index, case in enumerate(answers[kind])
    ]
    return pytest.mark.parametrize(("lesson", "case"), cases)


def marked(lesson, file):
    *_, result = mark(lesson, str(file))
    return result


@each_lesson
def test_the_starter_fails_with_a_hint_and_no_crash(lesson):
    failure = marked(lesson, lesson.starter).failure
    assert (failure.status, "Hint:" in failure.detail) == ("wrong", True)


@each_lesson
def test_the_solution_passes_with_its_stretch_task(lesson):
    result = marked(lesson, lesson.solution)
    assert (result.failure, result.stretch.status) == (None, "passed"), result.stretch


@each_lesson
def test_it_keeps_five_wrong_answers_and_two_right_ones(lesson):
    answers = ANSWERS[lesson.name]
    assert (len(answers["wrong"]) >= 5, len(answers["right"]) >= 2) == (True, True)


@each_answer("wrong")
def test_a_wrong_answer_gets_the_hint_for_its_cause(lesson, case, altered):
    old, new, hint = case
    assert hint in marked(lesson, altered(lesson.name, old, new)).failure.detail


@each_answer("wrong_stretch")
def test_a_wrong_stretch_task_gets_the_hint_for_its_cause(lesson, case, altered):
    old, new, hint = case
    exercise, file = exercise_of(lesson), str(altered(lesson.name, old, new))
    outcome = attempt(exercise, file, "", exercise.stretch, exercise.load(file))
    assert outcome.status != "passed"
    assert re.search(hint, outcome.detail)


@each_answer("right")
def test_a_right_answer_in_another_style_passes_without_the_stretch_task(lesson, case, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(lesson.starter.read_text(encoding="utf-8") + case, encoding="utf-8")
    result = marked(lesson, file)
    assert (result.failure, result.stretch.status) == (None, "untried")


@pytest.mark.parametrize(
    ("name", "seconds", "is_as_predicted"),
    [
        ("authority", 1.8, lambda it: it.story.crossings["server"] == 1),
        ("prediction", 0.7, lambda it: 280 < it.symptoms.of(Switch.PREDICTION) < 320),
        ("reconciliation", 1.5, lambda it: it.symptoms.of(Switch.RECONCILIATION) > 4),
        ("interpolation", 0.7, lambda it: round(it.symptoms.of(Switch.INTERPOLATION), 2) == 0.47),
        ("ring", 5.5, lambda it: it.instruments.ring.lost > 40),
        ("lag-compensation", 1.5, lambda it: it.symptoms.of(Switch.LAG_COMPENSATION) == 1),
        ("cheat", 1, lambda it: it.story.granted > 100),
        ("loss", 2, lambda it: max(it.story.waits_ms[1]) > 500),
        ("deltas", 2, lambda it: max(it.story.errors) > 0.3),
        ("jitter", 1, lambda it: sum(it.story.guesses[0]) < sum(it.story.guesses[1]) / 4),
        ("interest", 2, lambda it: it.story.late_ms > 200),
        ("projectiles", 3, lambda it: "hit Bob: 0 of" in it.finding),
        ("weapon", 1.5, lambda it: it.symptoms.of(Switch.OPTIMISTIC_EFFECTS) == 0),
    ],
)
def test_the_starter_shows_in_the_real_cores_what_the_page_predicts(name, seconds, is_as_predicted):
    exercise = exercise_of(LESSONS[name])
    assert is_as_predicted(exercise.experiment(exercise.load(str(LESSONS[name].starter)), seconds))


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("ring", "if cursor < oldest:", "if cursor < oldest", "SyntaxError"),
        ("ring", "entries.append(entry)", "entries.append(entyr)", "NameError"),
        ("ring", "entries = []", "exit()", "SystemExit"),
        ("ring", "from typing import Any", "while True: pass", "this loop never ends"),
        ("ring", "def write(slots: list[Any], written: int,", "def write(written,", "write must"),
        ("weapon", "x, y = victim.position", "x, y = victim.place", "the shot type 'fork' failed"),
        ("weapon", "x, y = victim.position", "while True: pass", "this loop never ends"),
        ("bot", "me.enemies[0] if me.enemies else None", "me.enemies[0]", "IndexError"),
    ],
)
def test_a_crash_names_its_file_and_line(name, old, new, cause, altered):
    line = LESSONS[name].solution.read_text(encoding="utf-8").split(old)[0].count("\n") + 1
    failure = marked(LESSONS[name], altered(name, old, new)).failure
    assert failure.status == "broken"
    assert f"mine.py, line {line}: {cause}" in failure.detail


@each_lesson
def test_each_page_has_the_same_parts(lesson):
    page = lesson.page
    assert lesson.page_file.read_text(encoding="utf-8").startswith(f"# {lesson.number}. ")
    assert tuple(page.sections) == HEADINGS
    assert page.prediction.right_letter in page.prediction.letters
    assert f"hindsight-workshop watch {lesson.name}\n" in page.sections["See the problem"]
    assert f"]({lesson.name}.svg)" in page.sections["The idea"]
    for words in f"`answers/{lesson.file_name}`", "**Goal:**", "**What must hold":
        assert words in page.unfolded("Your task")
    assert [len(page.folds(each)) >= 2 for each in ("Hints", "Think")] == [True, True]
    assert len(page.folds("Stretch")) == 1


@each_lesson
def test_the_games_own_source_names_the_lesson(lesson):
    files = (file for top in ("net", "game") for file in (ROOT / top).rglob("*.py"))
    named = re.compile(rf"(?m)^Lessons?: .*\b{lesson.name}\.md")
    assert any(named.search(file.read_text(encoding="utf-8")) for file in files)


def test_in_the_finished_race_the_faster_link_wins_as_the_page_predicts():
    exercise = exercise_of(LESSONS["mode"])
    ann, bob = exercise.experiment(exercise.load(str(LESSONS["mode"].solution)), 6).story.scores
    assert (ann, bob >= 4) == (0, True)


def test_the_console_takes_every_command_of_the_teachers_demonstration():
    guide = (MATERIAL / "teaching.md").read_text(encoding="utf-8")
    lines = re.findall(r"`((?:link|technique|rate) [a-z0-9 -]+)`", guide)
    server = start().server
    assert len(lines) > 15
    assert [line for line in lines if server.command(line).startswith("Say ")] == []
    assert server.command("rate 11").startswith("Say ")
