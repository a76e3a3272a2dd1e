import math

import pygame
import pytest

from game.client.scene import ShotFired
from game.maps.layout import Material, Wall
from game.view.stage.marks import Flash, Ripple, Spray, Tracer
from tests.staging import SHOTGUN, TUNING, click, duel, place, room
from tests.view.rig import Desk

WALL = Wall.box(14, 5, 0.25, 20, Material.METAL)


def seated(level=None, **options):
    harness, ann, bob = duel(level, **options)
    desk = Desk(harness, ann)
    harness.run(0.1)
    return harness, desk, bob


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_flash_tracer_impact_and_sound_all_begin_on_the_frame_of_the_click(fps, played):
    _, desk, _ = seated(room(WALL), fps=fps)
    flash, tracer, impact = (10.85, 15), (11.7, 15), (13.85, 15)
    before = [desk.brightness_at(point) for point in (flash, tracer, impact)]
    desk.click()
    desk.frame()
    after = [desk.brightness_at(point) for point in (flash, tracer, impact)]
    assert max(before) < 150 and min(after) > 400
    assert [len(desk.marks(kind)) for kind in (Flash, Tracer, Spray)] == [1, 1, 1]
    assert len(played) == 2  # the gun and the wall


def test_each_pellet_runs_from_the_muzzle_to_exactly_where_its_ray_ended():
    _, desk, _ = seated(room(WALL), weapon=SHOTGUN)
    desk.click()
    shot = desk.run_until_event(ShotFired)
    tracers = desk.marks(Tracer)
    assert [tracer.end for tracer in tracers] == [(hit.hit_x, hit.hit_y) for hit in shot.impacts]
    assert [math.dist(tracer.start, (10, 15)) for tracer in tracers] == pytest.approx([0.88] * 8)


def test_a_gun_pressed_against_a_thin_wall_draws_nothing_solid_behind_it():
    harness, desk, _ = seated(room(WALL), weapon=SHOTGUN)
    place(harness, desk.who, 13.6, 15)
    harness.run(1)
    desk.click()
    desk.frame()
    assert desk.seen(ShotFired)
    assert max(tracer.start[0] for tracer in desk.marks(Tracer)) <= 14.01
    assert desk.marks(Flash)[0].tip[0] <= 14.01
    harness.run(0.4)
    assert desk.brightness_at((14.42, 15)) < 150


def test_a_shot_that_runs_out_of_range_strikes_nothing(played):
    _, desk, _ = seated(weapon=SHOTGUN)
    desk.pointer = (0, 225)
    desk.click()
    desk.frame()
    assert len(desk.marks(Tracer)) == 8 and not desk.marks(Spray)
    assert len(played) == 1


def test_a_hit_on_a_protected_player_ripples_and_does_not_bleed():
    harness, desk, bob = seated()
    harness.player(bob).pawn = harness.player(bob).pawn._replace(protection_ticks=120)
    harness.run(0.3)
    desk.click()
    desk.frame()
    assert desk.marks(Ripple) and not desk.marks(Spray)


def test_another_players_shot_is_drawn_and_heard_from_their_side(played):
    _, desk, bob = seated()
    bob.controls.aim = math.pi / 2
    click(bob)
    desk.run_until_event(ShotFired)
    assert desk.marks(Flash)[0].muzzle == pytest.approx((16, 14.4), abs=0.05)
    left, right = abs(max(played, key=len)).max(axis=0)
    assert right > 1.5 * left > 0


def test_a_weapon_with_an_unknown_look_and_sound_still_shows_and_sounds(played):
    strange = TUNING.weapons[0]._replace(look="harpoon", sound="twang")
    _, desk, _ = seated(room(tuning=TUNING._replace(weapons=(strange,))))
    assert desk.brightness_at((10.78, 15)) > 400
    desk.pointer = (0, 225)
    desk.click()
    desk.frame()
    assert desk.marks(Flash) and len(played) == 2


def test_m_mutes_and_unmutes(played):
    harness, desk, _ = seated(room(WALL))
    for sounds_so_far in (0, 2):
        desk.press(pygame.KSCAN_M, pygame.K_m)
        desk.click()
        harness.run(0.3)
        assert len(played) == sounds_so_far


def test_with_no_audio_device_the_game_goes_on(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    harness, desk, bob = seated()
    desk.click()
    harness.run(0.3)
    assert pygame.mixer.get_init() is None
    assert harness.player(bob).vitals.health < 100
