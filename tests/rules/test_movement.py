import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maps.layout import Wall
from game.rules.bodies import Body, Flag
from game.rules.hitscan import trace_shot
from game.rules.intent import Intent
from game.rules.movement import Motion, slide, walk
from game.rules.shot import Shot
from game.rules.units import NOBODY
from game.rules.weapons import Fired
from tests.staging import PISTOL, SHOTGUN, room

OPEN = room()
THIN = room(Wall.box(20, 0, 0.01, 30))
WEDGE = room(Wall(((10, 12), (30, 14.9), (30, 12))), Wall(((10, 18), (30, 15.1), (30, 18))))


def after(level, motion, intent, ticks):
    for _ in range(ticks):
        motion = walk(level, motion, intent)
    return motion


@pytest.mark.parametrize("move", [(1, 0), (1, 1), (-1, 1)])
def test_full_speed_takes_a_tenth_of_a_second_and_is_the_same_in_every_direction(move):
    def speed(ticks):
        return math.hypot(*after(OPEN, Motion(20, 15), Intent(*move), ticks)[2:])

    assert speed(5) < 6
    assert speed(6) == pytest.approx(7, abs=0.02) == speed(60)


def test_a_player_slides_along_a_wall_and_past_a_seam_in_it():
    level = room(Wall.box(0, 10, 15, 1), Wall.box(15, 10, 15, 1))
    end = after(level, Motion(10, 9.5), Intent(1, 1), 120)
    assert end.y == pytest.approx(9.6, abs=0.005)
    assert end.x > 18.5


@given(st.floats(0, 30), st.floats(-30, 30))
def test_no_shove_carries_a_player_through_a_thin_wall_or_off_the_map(dx, dy):
    end = slide(THIN, Motion(19, 15), dx, dy)
    assert end.x < 19.61
    assert 0.39 < end.y < 29.61


def test_a_player_who_runs_into_a_wedge_stays_out_of_the_walls_and_can_back_out():
    stuck = after(WEDGE, Motion(12, 15.5), Intent(1, 0), 300)
    assert WEDGE.arena.nearest_wall(stuck[:2], 0.39) is None
    assert after(WEDGE, stuck, Intent(-1, 0), 60).x < stuck.x - 6


def shoot(level, slot, origin, bodies):
    bodies = {key: Body(x, y, 0, 0, Flag(0), 1) for key, (x, y) in bodies.items()}
    return trace_shot(level, Shot(1, 0, slot, origin, 0.0, Fired(0, 0, False)), bodies, {})


def test_a_shot_stops_at_the_nearest_body_and_never_hits_its_shooter_or_someone_behind():
    (ray,) = shoot(OPEN, PISTOL, (10, 15), {1: (10, 15), 2: (14, 15), 3: (12, 15), 4: (9.7, 15)})
    assert ray.victim == 3


def test_a_body_beyond_the_range_is_not_hit():
    assert {ray.victim for ray in shoot(OPEN, SHOTGUN, (10, 15), {2: (19.5, 15)})} == {NOBODY}
    assert 2 in {ray.victim for ray in shoot(OPEN, SHOTGUN, (10, 15), {2: (18.5, 15)})}


def test_a_body_extrapolated_partly_through_a_wall_cannot_be_hit_from_the_far_side():
    (ray,) = shoot(THIN, PISTOL, (18, 15), {2: (20.1, 15)})
    assert (ray.victim, ray.point[0]) == (NOBODY, pytest.approx(20))
