"""Fills the sprite caches before the fight needs them, so that a first shot costs no extra.

It does one small piece on each frame. Doing it all at once would be a hitch of its own.
"""

from collections.abc import Iterator

import pygame

from game.rules.tuning import Tuning
from game.view.camera import Camera
from game.view.guns import held_gun, look_of
from game.view.paint import GLOW_LEVELS, shine
from game.view.palette import FIRE, PLAYER_COLORS, dimmed
from game.view.stage import figure_art
from game.view.stage.bursts import BLAST_LIGHT_SHARE
from game.view.stage.marks import FLASH_LIGHT_TILES


def rehearse(tuning: Tuning, camera: Camera) -> Iterator[None]:
    looks, radius = [look_of(weapon) for weapon in tuning.weapons], tuning.player.radius
    nowhere = pygame.Surface((1, 1), depth=32)
    for color in (FIRE, dimmed(FIRE, BLAST_LIGHT_SHARE)):
        for level in range(1, GLOW_LEVELS + 1):
            shine(nowhere, color, (0, 0), camera.pixels(FLASH_LIGHT_TILES), level / GLOW_LEVELS)
            yield
    for look in looks:
        held_gun(look, 2 * camera.scale)
        yield
        for color in PLAYER_COLORS:
            figure_art.torso(color, look, radius, 2 * (radius * camera.scale))
            yield
