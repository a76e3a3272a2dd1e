"""Fills the sprite caches before the fight needs them, so that a first shot costs no extra.

It makes one piece on each frame, the likeliest to be needed first. Making all at once would be a
hitch of its own.
"""

from collections.abc import Iterator

from game.rules.tuning import Tuning
from game.view.camera import Camera
from game.view.guns import held_gun, look_of
from game.view.paint import white_glow
from game.view.palette import PLAYER_COLORS
from game.view.stage import figure_art
from game.view.stage.bursts import BLAST_LIGHT_TILES, COMMON_GRAINS, MUZZLE_LIGHT_TILES
from game.view.stage.grains import Grain, Shape, sprites_of
from game.view.stage.heavy_marks import FIRE_FRAMES, fire_frame


def rehearse(tuning: Tuning, camera: Camera) -> Iterator[object]:
    looks, radius = [look_of(weapon) for weapon in tuning.weapons], tuning.player.radius
    for tiles in (MUZZLE_LIGHT_TILES, BLAST_LIGHT_TILES):
        yield white_glow(camera.pixels(tiles))
    casings = (Grain(Shape.CASING, look.casing) for look in looks if look.casing)
    for grain in (*casings, *COMMON_GRAINS):
        yield sprites_of(grain, camera.scale)
    yield from map(fire_frame, range(FIRE_FRAMES))
    for color in PLAYER_COLORS:
        yield figure_art.fallen(color, 2 * radius * camera.scale)
        yield [
            sprites_of(Grain(shape, color), camera.scale) for shape in (Shape.SPARK, Shape.EMBER)
        ]
    for look in looks:
        yield held_gun(look, 2 * camera.scale)
        for color in PLAYER_COLORS:
            yield figure_art.torso(color, look, radius, 2 * (radius * camera.scale))
