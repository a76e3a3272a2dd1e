"""The lab's window, worked as a learner works it."""

import runpy
import sys
from collections import deque

import pygame
import pytest

import client
from game.bots.own import load_bot
from game.client.techniques import Techniques
from game.lab.panels.header import draw_scene_list
from game.lab.scenes.catalogue import SCENES
from game.lab.screen import HEADER, open_lab
from game.protocol.link_settings import Switch
from game.rules.claims import Verdict
from game.server.mods.files import load_mod
from game.view.render.draw_list import DrawList
from game.view.ui.canvas import Canvas, Style, Typesetter
from game.view.ui.group import WidgetGroup
from net.transport.link import PRESETS
from tests.lab.screenshots import SECONDS
from tests.view.rig import assert_tidy


class Learner:
    def __init__(self, written, *arguments, size=(1280, 720), **options):
        self.screen, self.surface = open_lab(*arguments, **options), pygame.Surface(size, depth=32)
        self.written, self.pointer, self.now = written, (0, 0), 0.0
        self.wait(0)

    @property
    def experiment(self):
        return self.screen.lab.experiment

    @property
    def words(self):
        return " ".join(text for text, _ in self.written)

    def wait(self, seconds, *events):
        self.written.clear()
        self.now += seconds
        self.screen.frame(self.surface, list(events), self.pointer, self.now)

    def mouse(self, kind, position):
        self.pointer = position
        self.wait(0, pygame.Event(kind, pos=position, button=pygame.BUTTON_LEFT))

    def click(self, text):
        self.mouse(pygame.MOUSEBUTTONDOWN, dict(reversed(self.written))[text].center)

    def press(self, name):
        codes = {"scancode": getattr(pygame, f"KSCAN_{name.upper()}")}
        self.wait(0, pygame.Event(pygame.KEYDOWN, key=getattr(pygame, f"K_{name}"), **codes))


def test_sliders_presets_and_switches_reach_the_link_and_the_cores(written):
    learner = Learner(written, "strafing")
    ann, bob = (subject.client for subject in learner.experiment.bench.subjects)
    learner.click("Overseas")
    assert ann.pipe.uplink.profile == bob.pipe.downlink.profile == PRESETS["overseas"]
    learner.click("200 ms")
    learner.mouse(pygame.MOUSEMOTION, (1200, 10))
    assert (ann.pipe.downlink.profile.rtt_ms, bob.pipe.downlink.profile.rtt_ms) == (600, 200)
    learner.click("15 a second")
    learner.mouse(pygame.MOUSEMOTION, (0, 10))
    learner.click(next(text for text, _ in written if text.startswith("adapts")))
    learner.click("Prediction")
    learner.press("F5")
    learner.experiment.run(0.5)
    assert bob.core.snapshot.rates.snapshot_ticks == 6
    assert bob.core.render_clock.delay_ticks == pytest.approx(9, abs=1)
    assert bob.session.imposed.switched_off == Switch.PREDICTION | Switch.LAG_COMPENSATION


def test_the_arrows_and_enter_work_the_switches(written):
    learner = Learner(written, "strafing")
    before = learner.experiment.conditions.switched_off
    for name in ("RETURN", "DOWN", "DOWN", "DOWN", "UP", "RETURN"):
        learner.press(name)
    assert learner.experiment.conditions.switched_off == before ^ list(Switch)[1]


def test_pause_step_and_slow_motion(written):
    learner = Learner(written, "strafing", size=(800, 600))
    bench = learner.experiment.bench
    learner.press("p")
    tick = bench.world.tick
    learner.wait(0.1)
    assert bench.world.tick == tick
    learner.press("n")
    assert bench.world.tick == tick + 1
    learner.press("o")
    began = bench.now
    learner.wait(0.08)
    assert bench.now - began == pytest.approx(0.02)


def test_a_learner_takes_control_hits_and_picks_an_earlier_shot(written):
    learner = Learner(written, "stall")
    experiment = learner.experiment
    learner.click("Play as Bob")
    learner.wait(0.1)
    pane, ann = learner.screen.views.clients[1], experiment.bench.shooter
    experiment.bench.shooter.client.pilot = ann.client.controls  # she stands still
    experiment.run(0.6)
    learner.wait(0)
    label = next(box for text, box in written if text == "Ann" and pane.area.contains(box))
    for place in ((label.centerx, label.centery + 22), (label.centerx, pane.area.top + 20)):
        learner.mouse(pygame.MOUSEBUTTONDOWN, place)
        learner.mouse(pygame.MOUSEBUTTONUP, place)
        experiment.run(0.3)
    verdicts = [entry.inspection.verdict for entry in experiment.shots.entries]
    assert verdicts == [Verdict.CONFIRMED, Verdict.MISSED]
    learner.press("COMMA")
    assert "just as Bob saw it" in learner.words.replace("  ", " ")
    learner.press("ESCAPE")
    assert (experiment.controlled, learner.screen.is_done) == (None, False)
    learner.press("ESCAPE")
    assert learner.screen.is_done


def test_a_click_on_a_player_who_has_just_left_takes_control_of_nobody(written):
    learner = Learner(written, "strafing")
    bench = learner.experiment.bench
    bench.disconnect(bench.target)
    bench.harness.run(0.05)
    learner.click("Play as Bob")
    assert learner.experiment.controlled is None
    assert "Not here yet" in learner.words


def test_no_words_outside_the_arenas_collide_or_leave_a_720p_window(written):
    learner = Learner(written, "rocket")
    learner.experiment.run(1.2)
    for _ in range(3):
        learner.press("TAB")
        assert_tidy([line for line in written if not 91 < line[1].centery < 339], (1280, 720))


def test_every_scene_is_explained_at_full_size_and_has_a_screenshot(written):
    learner = Learner(written, "strafing")
    canvas = Canvas(DrawList(learner.surface.size), Typesetter())
    for plan in SCENES.values():
        assert canvas.measure(plan.explanation, Style(16), 9999) <= HEADER.width, plan.name
    written.clear()
    widgets = WidgetGroup()
    widgets.begin(canvas, (0, 0), 0)
    draw_scene_list(canvas, widgets, learner.screen.lab)
    assert_tidy(written, (1280, 720))
    assert list(SECONDS) == list(SCENES)


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [("return 1 / 0", 2, "ZeroDivisionError"), ("pass", 1, "could not use what your code")],
)
def test_a_mistake_in_a_learners_function_shows_its_line(written, tmp_path, body, line, cause):
    file = tmp_path / "mine.py"
    file.write_text(f"def reconcile(step, confirmed, unconfirmed):\n    {body}\n")
    mine = Techniques(reconcile=runpy.run_path(str(file))["reconcile"])
    learner = Learner(written, "rubber-banding", client_techniques=mine)
    assert learner.screen.fault.place == f"{file}, line {line}"
    assert cause in learner.words
    learner.press("ESCAPE")
    assert learner.screen.is_done


def test_the_mistakes_of_a_bot_and_a_mod_show_while_the_scene_goes_on(written, tmp_path):
    (bot := tmp_path / "b.py").write_text("def play(me):\n    return nonsense\n")
    (mod := tmp_path / "m.py").write_text("def on_tick(game):\n\n    [].pop()\n")
    notes = deque()
    pilot, mods = load_bot(bot, notes.append), [load_mod(str(mod))]
    learner = Learner(written, "range", pilot=pilot, mods=mods, notes=notes)
    learner.wait(0.1)
    assert learner.screen.fault is None
    assert "b.py, line 2: NameError" in learner.words
    assert "m.py, line 3: on_tick failed" in learner.words


def test_an_unknown_scene_exits_with_2_and_lists_the_scenes(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["client.py", "--lab", "covre"])
    assert client.main() == 2
    assert ", ".join(SCENES) in capsys.readouterr().err


def test_the_mouse_alone_can_leave_even_while_playing_someone(written):
    learner = Learner(written, "strafing")
    assert "Leave (Esc)" in learner.words
    learner.click("Play as Ann")
    assert not learner.screen.is_done
    learner.click("Leave")
    assert learner.screen.is_done


def test_the_keys_reach_every_slider(written):
    learner = Learner(written, "strafing")
    before = learner.experiment.conditions
    for _ in range(8):
        learner.press("UP")
        learner.press("RIGHT")
    after = learner.experiment.conditions
    assert after.links == ((160, 2, 1), (60, 2, 1))
    assert (after.snapshot_ticks, after.delay_ms) == (before.snapshot_ticks - 1, 0)


def test_the_rings_dial_numbers_its_slots_however_many_shots_there_have_been(written):
    learner = Learner(written, "overflow")
    ring = learner.experiment.instruments.ring.ring
    for _ in range(123):
        ring.write(None)
    learner.wait(0)
    assert f"entry {ring.written}, into slot {ring.written % ring.capacity}" in learner.words
    assert set(map(str, range(ring.capacity))) <= {text for text, _ in written}


def test_a_tiny_correction_gets_an_arrow_that_points_its_way(written, monkeypatch):
    learner, arrows = Learner(written, "late-joiner"), []
    monkeypatch.setattr("game.view.ui.shapes.arrow", lambda _, __, *ends: arrows.append(ends))
    ann = learner.experiment.bench.shooter.player
    ann.pawn = ann.pawn._replace(motion=ann.pawn.motion._replace(y=ann.pawn.motion.y + 1 / 64))
    learner.experiment.run(0.3)
    learner.wait(0)
    (((x, y), (end_x, end_y)),) = arrows
    assert (end_x, end_y - y > 12) == (x, True)


def test_the_views_name_a_shooter_only_in_a_scene_that_has_one(written):
    assert "shooter" in Learner(written, "strafing").words
    assert "shooter" not in Learner(written, "culling").words


def test_a_rocket_in_the_air_is_not_called_no_shot(written):
    learner = Learner(written, "rocket")
    learner.experiment.harness.run_until(lambda: learner.experiment.shots.in_flight)
    learner.wait(0)
    assert "in the air" in learner.words and "No shot yet" not in learner.words
