"""A learner edits their file while the lab is open."""

import shutil
import time
from pathlib import Path

import pygame
import pytest

from game.protocol.link_settings import Switch
from game.workshop import saves
from game.workshop.catalogue import LESSONS
from game.workshop.live_lab import LiveLab
from game.workshop.result import Outcome, Result


@pytest.fixture(autouse=True)
def quick_polling(monkeypatch):
    pygame.init()
    monkeypatch.setattr(saves, "POLL_SECONDS", 0)


class Window:
    def __init__(self, screen):
        self.screen, self.surface, self.now = screen, pygame.Surface((640, 360), depth=32), 0.0

    def draw_until(self, is_reached, pause=0.0):
        """A pause between frames leaves the processor to a check in another process."""
        for _ in range(400):
            self.now += 0.1
            self.screen.frame(self.surface, [], (0, 0), self.now)
            assert not self.screen.is_done
            if is_reached():
                return
            time.sleep(pause)
        raise AssertionError(self.screen.fault)


def test_each_save_is_checked_and_loaded_and_a_mistake_only_stops_the_scene(run, monkeypatch):
    answer, solution = Path("answers/interpolation.py"), LESSONS["interpolation"].solution

    def learn(opener, **options):
        window = Window(screen := opener())
        screen.lab.flip(Switch.SMOOTHING)
        screen.lab.is_paused = True
        assert screen.lab.experiment.plan.title == "Your code: 0 of 7 checks"

        answer.write_text("def interpolate(older, newer, fraction):\n    while True: pass\n")
        window.draw_until(lambda: screen.fault, 0.3)
        assert screen.fault[:2] == (f"{answer}, line 2", "while True: pass")

        answer.unlink()  # as some editors do, before they write
        window.draw_until(lambda: True)
        shutil.copyfile(solution, answer)
        window.draw_until(lambda: not screen.fault, 0.3)
        experiment = screen.lab.experiment
        experiment.run(1)
        assert experiment.plan.title == "Your code: 7 of 7 checks"
        assert 0 < experiment.symptoms.of(Switch.INTERPOLATION) < 0.2
        assert experiment.conditions.switched_off == Switch.SMOOTHING

    monkeypatch.setattr("game.view.window.run_screen", learn)
    code, said = run("watch", "interpolation")
    assert (code, "never ends" in said, "Well done" in said) == (0, True, True)
    assert "Interpolation passed" in run("list")[1]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("jitter", "    return gap +", "    while True: pass\n    return gap +", "never ends"),
        ("jitter", "    return gap +", "    exit()\n    return gap +", "SystemExit"),
        ("jitter", "    return gap +", "    gap +", "is a `return` missing"),
        ("bot", "    if enemy:", "    while True: pass\n    if enemy:", "never ends"),
        ("weapon", "    player.give", "    while True: pass\n    player.give", "never ends"),
        ("cheat", "        return steps", "        return [7]", "could not use what your code"),
    ],
)
def test_a_mistake_that_no_check_found_leaves_the_lab_open(name, old, new, cause, altered):
    passed = Outcome("", "passed")
    result = Result(name, str(altered(name, old, new)), 1, (passed,), passed)
    window = Window(LiveLab(LESSONS[name], result, lambda: None))
    window.draw_until(lambda: window.screen.fault)
    assert "mine.py" in window.screen.fault.place
    assert cause in window.screen.fault.cause


def test_a_save_during_a_check_is_checked_too(tmp_path):
    (file := tmp_path / "mine.py").write_text("first")

    def check():
        text = file.read_text()
        file.write_text("third")
        return text

    watcher = saves.SaveWatcher(file, check)
    file.write_text("second")
    while not (result := watcher.poll()):
        time.sleep(0.001)
    assert result == "third"
