"""Makes a part of the HUD see-through while an enemy is behind it.

A part is drawn as usual. If it turns out to cover an enemy, what it added to the draw list is then
swapped for fainter copies. So no part needs to know of this.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from pygame import Rect

from game.client.scene import Scene
from game.view.camera.camera import Camera
from game.view.render.draw_list import DrawList, Floor, Item, ParticleArray, Piece, Quad
from game.view.ui.canvas import Canvas

FADED_ALPHA = 0.25
HOLD_SECONDS = 0.4  # or a part would flicker while an enemy strafes at its edge
_REACH_RADII = 1.6  # of a player, with the start of their gun


class Fader:
    def __init__(self) -> None:
        self.covered: list[Rect] = []  # the pixels under each thing drawn since `begin`
        self._enemies: list[Rect] = []
        self._now = 0.0
        self._last_covering: dict[str, float] = {}  # when each part last covered an enemy
        self._copies: WeakKeyDictionary[Piece, Piece] = WeakKeyDictionary()

    def begin(self, canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
        """Call on each frame before the parts. `scene` must hold only the players in sight."""
        side = camera.pixels(2 * _REACH_RADII * scene.level.tuning.player.radius)
        centres = [camera.to_pixel((body.x, body.y)) for body in scene.seen.enemies.values()]
        self._enemies = [Rect(x - side // 2, y - side // 2, side, side) for x, y in centres]
        self.covered, self._now = canvas.track_drawing(), now

    def forget(self) -> None:
        """Call on a frame that shows no fight."""
        self._enemies, self._last_covering = [], {}

    @contextmanager
    def part(self, draws: DrawList, name: str, *, may_fade: bool = True) -> Iterator[None]:
        """Whatever is drawn inside this block fades as one."""
        first_batch, first_item = len(draws.batches) - 1, len(draws.batches[-1].items)
        first_box = len(self.covered)
        yield
        for box in self.covered[first_box:]:
            if box.collidelist(self._enemies) >= 0:
                self._last_covering[name] = self._now
        if may_fade and 0 <= self._now - self._last_covering.get(name, -math.inf) < HOLD_SECONDS:
            for _, items in draws.batches[first_batch:]:
                items[first_item:], first_item = map(self._faded, items[first_item:]), 0

    def _faded(self, item: Item) -> Item:
        assert not isinstance(item, Floor | ParticleArray)  # Those are only in the arena.
        if not isinstance(item, Piece):
            return _faded_quad(item)
        if item not in self._copies:
            self._copies[item] = Piece([_faded_quad(quad) for quad in item.quads], item.area)
        return self._copies[item]


def _faded_quad(quad: Quad) -> Quad:
    return (*quad[:3], quad[3] * FADED_ALPHA, *quad[4:])
