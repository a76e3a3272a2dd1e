"""Shadows, light, and a stage that is given a small surface or a clock that jumps."""

import math
import random

import numpy as np
import pygame
import pytest

from game.client.scene import Impact, ShotFired, Spawned
from game.maps.layout import Layout, Material, Wall
from game.maps.loader import load_map
from game.rules.bodies import Body, Flag
from game.rules.events import Kill
from game.rules.hitboxes import Block
from game.rules.level import make_level
from game.rules.projectile_data import ProjectileData
from game.rules.units import along
from game.view.camera.camera import look_at
from game.view.render.software import drawing_on
from game.view.stage.bursts import Bursts
from game.view.stage.heavy_marks import Fallen, Fireball
from game.view.stage.particle_sprites import Shape
from game.view.stage.particles import Spray
from game.view.stage.shadows import MAX_EDGES, Occluders, PointLight
from game.view.stage.stage import Stage
from tests.staging import RIFLE, TUNING, duel, room

EYE = (10, 15)
PILLAR = Wall.box(13, 14, 1, 2)


class Easel:
    """Draws made-up scenes for Ann, who stands at `EYE`. Bob is the other player."""

    def __init__(self, *walls, surface=None):
        _, ann, bob = duel(room(*walls))
        self.bob, self._scene = bob.player_id, ann.scene
        self.surface, self.stage = surface or pygame.Surface((480, 270), depth=32), Stage()
        self.camera = look_at((14, 15), self.surface.size, TUNING.player)

    def scene(self, bob_at=None, *events):
        others = {self.bob: Body(*bob_at, 0, RIFLE, Flag(0), 1)} if bob_at else {}
        seen = self._scene.seen._replace(others=others)
        return self._scene._replace(seen=seen, events=list(events))

    def draw(self, scene, now=1.0, **options):
        self.stage.draw(self.surface, self.camera, scene, now, **options)
        return pygame.surfarray.array3d(self.surface).astype(int).sum(axis=2)

    def at(self, point):
        return self.camera.to_pixel(point)

    def shot(self, origin, end, material=Material.METAL):
        entry = ProjectileData(
            *end, math.pi, 0, 0, *origin, True, material, True, Block.NONE, RIFLE, 0, 0
        )
        return ShotFired(self.bob, (entry,)), Impact(self.bob, entry)


def crossing_walls(count=25):
    rng = random.Random(5)

    def plank():
        start, angle = (rng.uniform(0, 40), rng.uniform(0, 30)), rng.uniform(0, math.tau)
        corners = start, along(start, angle, 9), along(start, angle + rng.choice((-0.1, 0.1)), 9)
        return Wall(corners)

    return Layout("planks", 40, 30, tuple(plank() for _ in range(count)), ((1, 1),))


def is_inside(point, outline):
    turns = np.angle((np.roll(outline, -1) - complex(*point)) / (outline - complex(*point)))
    return abs(turns.sum()) > math.pi


@pytest.mark.parametrize("layout", [lambda: load_map("foundry"), crossing_walls])
def test_the_lit_ground_is_what_the_rules_own_rays_can_reach(layout):
    arena, rng, verdicts = make_level(layout(), TUNING).arena, random.Random(1), []
    occluders = Occluders(arena.layout)
    for _ in range(60):
        x, y = eye = rng.uniform(1, 39), rng.uniform(1, 29)
        if not arena.nearest_wall(eye, 0.05):
            lit = occluders.seen_from(eye, (x - 12, y - 7), (x + 12, y + 7))
            points = [(x + rng.uniform(-12, 12), y + rng.uniform(-7, 7)) for _ in range(60)]
            verdicts += [(is_inside(point, lit), arena.is_clear(eye, point)) for point in points]
    assert set(verdicts) == {(True, True), (False, False)}


def test_a_tangle_of_thousands_of_walls_gives_a_bounded_outline():
    lit = Occluders(crossing_walls(3000)).seen_from((20, 15), (8, 8), (32, 22))
    assert 3 <= len(lit) <= 6 * MAX_EDGES and np.isfinite(lit).all()


def test_a_shadow_has_a_hard_edge_and_leaves_the_ground_and_the_walls_readable():
    easel = Easel(PILLAR)
    plain, shaded = (easel.draw(easel.scene(), eye=eye) for eye in (None, EYE))
    edge = 15 + 9 / 3  # nine tiles from the eye, past the pillar's corner
    for unchanged in ((19, edge + 0.15), (13.95, 15)):
        assert shaded[easel.at(unchanged)] == plain[easel.at(unchanged)]
    assert 0.4 < shaded[easel.at((19, edge - 0.15))] / plain[easel.at((19, edge - 0.15))] < 0.66


def test_nothing_shows_of_a_hidden_enemy_who_spawns_and_dies():
    easel = Easel(PILLAR)
    empty, hidden = easel.draw(easel.scene(), eye=EYE), easel.scene((17, 15))
    hidden.events.append(Spawned(easel.bob, hidden.bodies[easel.bob]))
    assert (easel.draw(hidden, eye=EYE) == empty).all()
    assert (easel.draw(easel.scene(None, Kill(0, easel.bob, 0, 0)), eye=EYE) == empty).all()
    assert (easel.draw(easel.scene((17, 19)), eye=EYE) != empty).any()
    easel.draw(easel.scene(None, Kill(0, easel.bob, 0, 0)), eye=EYE)
    assert [mark.start for mark in easel.stage.effects.marks() if type(mark) is Fallen] == [
        (17, 19)
    ]


def test_a_muzzle_flash_lights_the_floor_but_not_behind_a_wall():
    easel = Easel(Wall.box(15, 16, 4, 0.2))
    before = easel.draw(easel.scene((16, 15.3)))
    gain = easel.draw(easel.scene((16, 15.3), *easel.shot((16, 15.3), (25, 15.3)))) - before
    assert gain[easel.at((17, 14.0))] > 40 and gain[easel.at((17, 16.6))] == 0


def test_with_flashes_off_a_shot_lights_nothing_up_and_its_tracer_still_shows():
    easel = Easel()
    before = easel.draw(easel.scene((16, 15)))
    after = easel.draw(easel.scene((16, 15), *easel.shot((16, 15), (25, 15))), flashes=False)
    assert after[easel.at((17, 14.2))] == before[easel.at((17, 14.2))]
    assert after[easel.at((18, 15))] == 3 * 255 > before[easel.at((18, 15))]


@pytest.mark.parametrize("flashes", [True, False])
def test_an_onlooker_sees_the_victim_flash(flashes):
    easel = Easel()
    _, impact = easel.shot((5, 15), (15.6, 15), Material.FLESH)
    shoulder = easel.at((16, 15.3))
    before = easel.draw(easel.scene((16, 15)))[shoulder]
    after = easel.draw(easel.scene((16, 15), impact._replace(shooter=99)), flashes=flashes)[
        shoulder
    ]
    assert (after > before + 150) == flashes
    assert easel.draw(easel.scene((16, 15)), now=1.6)[shoulder] == before


def test_fire_is_orange_on_a_white_floor_and_stops_at_a_wall():
    light = PointLight(Occluders(room(PILLAR).arena.layout), (12.7, 15), (8, 11), (17, 19))
    surface = pygame.Surface((480, 270), depth=32)
    surface.fill("white")
    camera = look_at(light.centre, surface.size, TUNING.player)
    with drawing_on(surface) as draws, draws.through(camera):
        Fireball(light, 2, 0).draw(draws, 0.2)
    red, green, blue, _ = surface.get_at(camera.to_pixel((12.2, 15)))
    assert red > green > blue and blue < 150
    assert surface.get_at(camera.to_pixel((13.4, 15))) == pygame.Color("white")


def test_each_material_throws_its_own_debris_and_only_walls_are_scorched():
    level = room()
    bursts = Bursts(level, Occluders(level.arena.layout))
    thrown = {
        material: frozenset(
            mark.look for mark in bursts.impact(EYE, 0, material, Block.NONE) if type(mark) is Spray
        )
        for material in Material
    }
    assert len(set(thrown.values())) == len(Material)
    unmarked = [key for key, looks in thrown.items() if Shape.SOOT not in {g.shape for g in looks}]
    assert unmarked == [Material.FLESH]


def test_a_paused_scene_can_be_drawn_again_and_a_seek_clears_the_air():
    easel = Easel()
    quiet = easel.draw(easel.scene((16, 15)))
    firing = easel.scene((16, 15), *easel.shot((16, 15), (22, 15)))
    first = easel.draw(firing)
    assert (first != quiet).any() and (easel.draw(firing) == first).all()
    for later in (0.5, 3.0):
        easel.draw(easel.scene((16, 15), *firing.events))
        assert (easel.draw(easel.scene((16, 15)), now=later) == quiet).all()


@pytest.mark.parametrize("size", [(420, 300), (60, 34)])
def test_a_stage_on_part_of_a_surface_stays_within_it(size):
    window, pane = pygame.Surface((500, 400), depth=32), pygame.Rect((40, 50), size)
    easel = Easel(PILLAR, surface=window.subsurface(pane))
    events = *easel.shot((12, 12), (39, 12)), Kill(0, easel.bob, 0, 0)
    for now in (1, 1.1):
        drawn = easel.draw(easel.scene((12, 12), *events), now, eye=EYE)
    assert drawn.max() > 500
    window.fill(0, pane)
    assert pygame.surfarray.array3d(window).max() == 0


def test_a_bare_custom_map_gets_a_bright_floor_with_pools_of_light_and_several_hues():
    easel = Easel()
    easel.draw(easel.scene()._replace(own_body=None))
    floor = pygame.surfarray.array3d(easel.surface)[::20, ::20].reshape(-1, 3)
    brightness = floor.astype(int).sum(axis=1)
    assert np.median(brightness) > 330 and brightness.max() > 1.1 * np.median(brightness)
    assert len({pygame.Color(*pixel).hsva[0] // 40 for pixel in floor.tolist()}) >= 3
