import pygame
import pytest

from game.view.hud.fading import HOLD_SECONDS
from tests.authority.modes.test_modes import teams
from tests.staging import place
from tests.view.rig import FakeWindow

pytestmark = pytest.mark.usefixtures("no_stage")
PARTS = {  # a part of each, in a window of 1280 by 720
    "header": pygame.Rect(600, 20, 80, 36),
    "minimap": pygame.Rect(30, 20, 170, 120),
    "health": pygame.Rect(60, 660, 70, 40),
    "energy": pygame.Rect(110, 588, 60, 14),
    "weapons": pygame.Rect(380, 660, 60, 30),
    "chat": pygame.Rect(100, 535, 100, 22),
}


def test_a_part_fades_alone_for_an_enemy_behind_it_and_not_for_a_team_mate():
    harness, ann, cid, bob, _ = teams("tdm", "Ann Cid Bob Dee")
    window, ann.fps = FakeWindow(harness, ann, (1280, 720)), 4
    window.pointer = 640, 360
    place(harness, ann, 20, 15)
    harness.run(0.3)

    def faded():
        window.frame()
        pixels = (pygame.surfarray.array3d(window.surface.subsurface(b)) for b in PARTS.values())
        return {name for name, each in zip(PARTS, pixels, strict=True) if each.max() < 130}

    for name, box in PARTS.items():
        harness.server.command("say still here, and not going anywhere")
        x, y = window.camera.to_point(box.center)
        place(harness, bob, 30, 15)
        place(harness, cid, x, y)
        harness.run(HOLD_SECONDS + 0.2)
        assert faded() == set()
        place(harness, cid, 10, 15)
        place(harness, bob, x, y)
        harness.run(0.2)
        assert faded() == {name}
