"""What tells a player how the fight is going, and what must tell them nothing."""

import math

import numpy as np
import pygame
import pytest

from game.client.scene import ShotFired
from game.maps.layout import Wall
from game.rules.events import Damage, Kill, Noise
from game.view.camera.shake import MAX_SHAKE_TILES
from game.view.hud.indicators import NOISE_RADIUS
from game.view.hud.minimap import minimap_box
from game.view.palette import player_color
from game.view.ui.canvas import Canvas
from tests.staging import PISTOL, RIFLE, SHOTGUN, STEADY, click, duel, place, room
from tests.view.rig import FakeWindow, assert_tidy, duel_in_window, words_on


def pixels(window, box):
    """`box` is in the HUD's units."""
    unit = window.surface.width / 1280
    area = pygame.Rect([side * unit for side in box])
    return pygame.surfarray.array3d(window.surface.subsurface(area)).astype(int)


@pytest.mark.parametrize("shakes", [True, False])
@pytest.mark.usefixtures("no_stage")
def test_a_shot_shakes_the_picture_a_little_and_never_the_aim(shakes):
    harness, ann, _ = duel(weapon=SHOTGUN)
    window = FakeWindow(harness, ann, screen_shake=shakes)
    window.pointer = (400, 0)
    harness.run(0.05)
    still, aim, moves = window.camera.origin, window.app.controls.aim, []
    window.click()
    for _ in range(26):
        window.frame()
        moves.append(math.dist(window.camera.origin, still))
    assert window.seen(ShotFired) and window.app.controls.aim == aim
    assert (max(moves) > 0, moves[-1]) == (shakes, 0)
    assert max(moves) <= MAX_SHAKE_TILES * window.camera.scale + 1


@pytest.mark.parametrize("flashes", [True, False])
@pytest.mark.usefixtures("no_stage")
def test_a_hit_reddens_the_edges_unless_flashes_are_off(flashes):
    harness, ann, bob = duel()
    window, bob.controls.aim = FakeWindow(harness, ann, flashes=flashes), math.pi
    click(bob)
    window.run_until_event(Damage)
    edge = window.surface.get_at((1, 225))
    assert (edge.r > edge.b + 50) == flashes


@pytest.mark.usefixtures("no_stage")
def test_quick_hits_add_up_in_one_number(written):
    harness, window, bob = duel_in_window(room(tuning=STEADY), weapon=RIFLE, fps=20)
    place(harness, bob, 16, 15.2)
    harness.run(0.4)
    window.hold()
    harness.run_until(lambda: len(window.seen(Damage)) == 3)
    words, amounts = words_on(window, written), [hit.amount for hit in window.seen(Damage)]
    assert str(sum(amounts)) in words and str(sum(amounts[:2])) not in words


@pytest.mark.usefixtures("no_stage")
def test_three_quick_kills_are_announced_as_a_triple_and_a_streak(written):
    harness, window, bob = duel_in_window(room(tuning=STEADY), fps=20)
    for victim in (bob, harness.join("Cid"), harness.join("Dot")):
        place(harness, victim, 16, 15, health=1)
        harness.run(0.35)
        window.click()
        window.run_until_event(Kill)
    words = set(words_on(window, written))
    assert {"TRIPLE KILL", "ON A ROLL · 3 IN A ROW", "You killed Dot with a head shot"} <= words


@pytest.mark.parametrize(
    ("place_of_bob", "is_seen"), [((16, 19), True), ((16, 15.6), False), ((10, 23), False)]
)
def test_only_a_player_in_plain_sight_has_a_name_and_a_blip(written, place_of_bob, is_seen):
    """Behind the wall's end and just off the screen, the client has his body, and must hide it."""
    harness, window, bob = duel_in_window(room(Wall.box(14, 12, 1, 4)), size=(1280, 720), fps=5)
    place(harness, bob, *place_of_bob)
    harness.run(0.5)
    words_on(window, written)
    scene = window.app.scene
    assert bob.player_id in scene.seen.others
    tags = [box for text, box in written if text == "Bob" and box.top > 70]
    blip = abs(pixels(window, minimap_box(scene)) - player_color(bob.player_id, scene.seen))
    assert (bool(tags), bool((blip.max(axis=2) < 12).any())) == (is_seen, is_seen)


@pytest.mark.usefixtures("no_stage")
def test_hidden_footsteps_show_faintly_on_their_side():
    _, window, bob = duel_in_window(room(Wall.box(12, 0, 1, 30)), size=(1280, 720), fps=10)
    window.pointer = (640, 360)
    window.frame()
    sides = [(640 + side * NOISE_RADIUS - 20, 340, 40, 40) for side in (-1, 1)]
    before = [pixels(window, box) for box in sides]
    bob.controls.move(1, 0)
    window.run_until_event(Noise)
    left, right = (
        abs(pixels(window, box) - old).max() for box, old in zip(sides, before, strict=True)
    )
    assert left < 5 and 40 < right < 160


def test_the_killing_shot_stands_still_while_the_killer_walks_away(written):
    harness, window, bob = duel_in_window(room(tuning=STEADY), fps=10)
    place(harness, window.who, 10, 15, health=1)
    place(harness, bob, 21, 15, weapon=PISTOL, health=37)
    bob.controls.aim, window.pointer = math.pi, (0, 225)  # she is looking the other way
    harness.run(0.4)
    click(bob)
    window.run_until_event(Kill)
    bob.controls.move(0, 1)
    harness.run(1.5)
    assert {"KILLED BY", "Bob", "PISTOL · HEAD SHOT", "37"} <= set(words_on(window, written))
    assert any(text.startswith("10.") and text.endswith("tiles away") for text, _ in written)
    assert_tidy(written, window.surface.size)
    assert window.camera.sees((10, 15), -1) and window.camera.sees((21, 15), -1)
    assert window.brightness_at((15, 15)) > 600 > 450 > window.brightness_at((15, 16))
    first = window.picture((21, 15), 1)
    harness.run(0.5)
    assert harness.player(bob).pawn.position[1] > 25
    assert np.array_equal(first, window.picture((21, 15), 1))
    harness.run(1.3)
    assert window.camera.sees(window.app.scene.own_body.position, -4)
    assert "KILLED BY" not in words_on(window, written)


@pytest.mark.usefixtures("no_stage")
def test_a_killer_too_far_off_to_share_the_screen_is_panned_to(written):
    harness, window, bob = duel_in_window(room(tuning=STEADY), fps=5)
    place(harness, window.who, 10, 25, health=1)
    place(harness, bob, 10, 9)
    bob.controls.aim = -math.pi / 2
    harness.run(0.6)
    click(bob)
    window.run_until_event(Kill)
    in_view = []
    for _ in range(2):
        harness.run(0.8)
        in_view.append((window.camera.sees((10, 25), -1), window.camera.sees((10, 9), -1)))
    assert in_view == [(True, False), (False, True)]
    assert words_on(window, written).count("Bob") == 2  # beside him, and on the card
    assert_tidy(written, window.surface.size)


@pytest.mark.usefixtures("no_stage")
def test_the_controls_leave_once_each_has_been_tried(written):
    harness, ann, _ = duel(fps=10)
    window = FakeWindow(harness, ann, shows_controls=True)
    window.frame()
    window.pointer = (400, 0)
    for key in ("W", "F", "SPACE", "E", "R"):
        harness.run(0.4)
        assert {"Weapon", "W A S D"} <= set(words_on(window, written))
        window.press(getattr(pygame, f"KSCAN_{key}"))
        harness.run(0.2)
        window.release(getattr(pygame, f"KSCAN_{key}"))
    harness.run(2.1)
    assert "Weapon" not in words_on(window, written)


@pytest.mark.usefixtures("no_stage")
def test_a_hud_that_repeats_its_drawings_looks_the_same_as_one_that_does_not(monkeypatch):
    def film():
        harness, window, _ = duel_in_window(room(tuning=STEADY), weapon=RIFLE, fps=20)
        window.hold()
        frames = []
        for key in (None, "E", "R", "1", "TAB"):
            if key:
                window.press(getattr(pygame, f"KSCAN_{key}"))
            harness.run(0.3)
            frames.append(pygame.surfarray.array3d(window.surface).astype(np.int16))
        return frames

    kept = film()
    monkeypatch.setattr(Canvas, "keep", lambda canvas, draw, *facts: draw(canvas, *facts))
    assert max(abs(a - b).max() for a, b in zip(kept, film(), strict=True)) < 24
