import math

import pygame
import pytest

from game.client.scene import ShotFired
from game.rules.units import angle_of
from game.view.palette import TEXT
from tests.staging import RAILGUN, RIFLE, SHOTGUN, TUNING, longest_stride
from tests.view.rig import seated


def under(desk, pixel):
    """The point of the arena that a pixel shows."""
    _, scale, origin = desk.camera
    return (pixel[0] - origin[0]) / scale, (pixel[1] - origin[1]) / scale


def test_the_view_slides_smoothly_toward_the_aim_and_back():
    harness, desk, _ = seated(weapon=RIFLE)
    desk.hold(pygame.BUTTON_RIGHT)
    middles = []
    for _ in range(40):
        middles.append(under(desk, (400, 225)))
        desk.frame()
    view = TUNING.weapons[RIFLE].sights.view
    assert middles == sorted(middles) and longest_stride(middles) < view / 4
    assert middles[-1] == pytest.approx((10 + view, 15), abs=0.05)
    desk.let_go(pygame.BUTTON_RIGHT)
    harness.run(0.7)
    assert desk.camera.to_pixel((10, 15)) == (400, 225)


@pytest.mark.parametrize("pointer", [(700, 60), (395, 440), (380, 215), (402, 226)])
def test_while_it_slides_the_aim_never_moves_and_the_shot_passes_under_the_pointer(pointer):
    _, desk, _ = seated(weapon=RAILGUN)
    desk.pointer = pointer
    desk.hold(pygame.BUTTON_RIGHT)
    aims = set()
    for _ in range(20):
        desk.frame()
        aims.add(desk.app.controls.aim)
    assert len(aims) == 1
    desk.click()
    hit = desk.run_until_event(ShotFired).impacts[-1]
    x, y = under(desk, pointer)
    off = angle_of(hit.hit_x - 10, hit.hit_y - 15) - angle_of(x - 10, y - 15)
    assert abs(math.sin(off)) * math.dist((x, y), (10, 15)) * desk.camera.scale < 1


@pytest.mark.parametrize(("weapon", "is_aiming"), [(SHOTGUN, False), (RIFLE, False), (RIFLE, True)])
def test_the_gap_in_the_crosshair_is_the_weapons_real_cone(weapon, is_aiming):
    harness, desk, _ = seated(weapon=weapon, size=(1280, 720), fps=10)
    desk.pointer, row = (100, 360), TUNING.weapons[weapon]
    if is_aiming:
        desk.hold(pygame.BUTTON_RIGHT)
    harness.run(1)
    spread = math.radians(row.primary.spread_degrees * (row.sights.spread if is_aiming else 1))
    cone = math.tan(spread) * math.dist(desk.pointer, desk.camera.to_pixel((10, 15)))
    lit = [gap for gap in range(4, 100) if desk.surface.get_at((100, 360 + gap)).r > TEXT[0] / 2]
    assert lit[0] == pytest.approx(cone, abs=1.5)
