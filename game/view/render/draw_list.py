"""What one frame shows, as a list of simple shapes in the order in which they are drawn.

The arena, the HUD and the menus only add to this list. `software.py` or `opengl.py` then turns it
into pixels, so an effect is written once and knows neither of them.

Positions and lengths are in the units of the current camera: tiles for the arena, and pixels for
the HUD. An image must never be changed once it has been drawn, because a back end keeps a copy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pygame
from numpy.typing import NDArray

from game.maps.layout import Point
from game.view.camera.camera import Camera, Pixel
from game.view.palette import WHITE, Color
from game.view.stage.shadows import PointLight

# The kinds of quad. The shaders are given the same numbers under the same names.
KINDS = "SPRITE TURNED PICTURE BOX PANEL POLYGON STROKE ARC GLOW BLOOM GLOW_LINE GLOW_RING"
SPRITE, TURNED, PICTURE, BOX, PANEL, POLYGON, STROKE, ARC, GLOW, BLOOM, GLOW_LINE, GLOW_RING = (
    range(12)
)

# Its kind, whether it is added as light, its colour, its opacity, eight numbers that depend on
# the kind, its image, and the light whose shadows cut it. A frame has hundreds, and a plain tuple
# is several times quicker to make than a named one.
Quad = tuple[
    int, bool, Color, float,
    float, float, float, float, float, float, float, float,
    pygame.Surface | None, PointLight | None,
]  # fmt: skip


@dataclass(eq=False)
class Piece:
    """Quads that are drawn unchanged on many frames, so that a back end converts them once."""

    quads: list[Quad]
    area: pygame.Rect | None = None  # it is cut to this, in pixels from the camera's origin
    light_map: pygame.Surface | None = None  # for a floor: stretched over the area, and multiplied
    copy: Any = None  # in the form that a back end likes
    copy_owner: object = None
    times_drawn: int = 0


class Floor(NamedTuple):
    """Lit pieces side by side. What walls hide from `sight` is darkened.

    It is the first thing to be drawn through its camera.
    """

    pieces: list[Piece]
    sight: PointLight | None


class SpriteSheet(list[tuple[pygame.Surface, float, bool]]):
    """Images for particles, each with its width in tiles and whether it is added. It only grows."""

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]


@dataclass(eq=False)
class ParticleArray:
    sheet: SpriteSheet
    numbers: NDArray[Any]  # of each particle's image. Either all of those are added, or none
    places: NDArray[Any]  # three rows: x, y and the angle


Item = Quad | Piece | Floor | ParticleArray


class Batch(NamedTuple):
    camera: Camera  # in the window's pixels; nothing is drawn outside its viewport
    items: list[Item]


class DrawList:
    def __init__(self, size: Pixel, renderer: str = "software") -> None:
        self.size, self.renderer = size, renderer
        self.batches: list[Batch] = []
        self._outer_cameras: list[Camera] = []
        self._begin(Camera(pygame.Rect((0, 0), size), 1, (0, 0)))

    def through(self, camera: Camera) -> "DrawList":
        """Use a camera for one `with` block. Its pixels count from the origin of the outer one."""
        outer, (x, y) = self.camera, self.camera.origin
        viewport = camera.viewport.move(x, y).clip(outer.viewport)
        self._outer_cameras.append(outer)
        self._begin(Camera(viewport, camera.scale, (x + camera.origin[0], y + camera.origin[1])))
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self._begin(self._outer_cameras.pop())

    def as_piece(self, area: pygame.Rect | None = None) -> Piece:
        """Every quad so far, whatever its camera."""
        quads: list[Quad] = []
        for item in (item for batch in self.batches for item in batch.items):
            assert not isinstance(item, Floor | ParticleArray)
            quads += item.quads if isinstance(item, Piece) else [item]
        return Piece(quads, area)

    def sprite(
        self, image: pygame.Surface, centre: Point, alpha: float = 1, is_added: bool = False
    ) -> None:
        """An image that was made for this scale, pixel for pixel."""
        x, y = centre
        self.add((SPRITE, is_added, WHITE, alpha, x, y, 0, 0, 0, 0, 0, 0, image, None))

    def turned(
        self, image: pygame.Surface, centre: Point, angle: float, step: int = 1, alpha: float = 1
    ) -> None:
        """An image that faces right, and was made at twice this scale so that it stays sharp.

        The software back end turns it in steps of `step` degrees, and caches each.
        """
        x, y = centre
        self.add((TURNED, False, WHITE, alpha, x, y, angle, step, 0, 0, 0, 0, image, None))

    def picture(
        self,
        image: pygame.Surface,
        centre: Point,
        size: Point,
        angle: float = 0,
        tint: Color = WHITE,
        is_added: bool = False,
        light: PointLight | None = None,
    ) -> None:
        """An image stretched to any size. A light's shadows are cut out of it."""
        (x, y), (width, height) = centre, size
        self.add((PICTURE, is_added, tint, 1, x, y, angle, 0, width, height, 0, 0, image, light))

    def box(self, color: Color, box: pygame.Rect | pygame.FRect, alpha: float = 1) -> None:
        """An upright rectangle, with its edges on whole pixels."""
        x, y, width, height = box
        self.add((BOX, False, color, alpha, x, y, width, height, 0, 0, 0, 0, None, None))

    def outline(self, color: Color, box: pygame.Rect, width: int) -> None:
        """A line just inside a box."""
        for x in (box.left, box.right - width):
            self.box(color, box.move_to(x=x, width=width))
        for y in (box.top, box.bottom - width):
            self.box(color, box.move_to(y=y, height=width))

    def panel(self, color: Color, box: pygame.Rect, alpha: float, radius: int, edge: Color) -> None:
        """A rounded box with an edge that is one pixel wide."""
        (x, y, width, height), (r, g, b) = box, edge
        self.add((PANEL, False, color, alpha, x, y, width, height, radius, r, g, b, None, None))

    def polygon(
        self, color: Color, corners: Sequence[Point], texture: pygame.Surface | None = None
    ) -> None:
        """It must be convex. A texture is a square of whole units at this scale, and repeats."""
        for first in range(1, len(corners) - 1, 2):
            a, b, c = corners[0], corners[first], corners[first + 1]
            d = corners[min(first + 2, len(corners) - 1)]
            self.add((POLYGON, False, color, 1, *a, *b, *c, *d, texture, None))

    def stroke(self, color: Color, start: Point, end: Point, widths: Point) -> None:
        """A line that goes from one width to another."""
        (x, y), (end_x, end_y), (first, last) = start, end, widths
        self.add((STROKE, False, color, 1, x, y, end_x, end_y, first, last, 0, 0, None, None))

    def arc(
        self, color: Color, centre: Point, radius: float, width: float, share: float = 1
    ) -> None:
        """A ring inside `radius`, or a share of it, clockwise from the top."""
        x, y = centre
        if share > 0 and radius > 0:
            self.add((ARC, False, color, 1, x, y, radius, width, share, 0, 0, 0, None, None))

    def disc(self, color: Color, centre: Point, radius: float) -> None:
        self.arc(color, centre, radius, radius)

    def glow(
        self,
        color: Color,
        centre: Point,
        radius: float,
        strength: float = 1,
        light: PointLight | None = None,
    ) -> None:
        """A soft pool of light. A strength is from 0 to 1."""
        x, y = centre
        self.add((GLOW, True, color, strength, x, y, radius, 0, 0, 0, 0, 0, None, light))

    def bloom(self, color: Color, light: PointLight, radius: float, strength: float) -> None:
        """A faint glow around something bright. It is too large for software, which skips it."""
        x, y = light.centre
        self.add((BLOOM, True, color, strength, x, y, radius, 0, 0, 0, 0, 0, None, light))

    def glow_line(
        self, color: Color, start: Point, end: Point, radius: float, strengths: Point
    ) -> None:
        """A line of light, which goes from one strength to another."""
        (x, y), (to_x, to_y), (first, last) = start, end, strengths
        self.add((GLOW_LINE, True, color, 1, x, y, to_x, to_y, first, last, radius, 0, None, None))

    def glow_ring(
        self, color: Color, light: PointLight, radius: float, reach: float, strength: float
    ) -> None:
        """A circle of light around a light's centre. It glows for `reach` on either side."""
        x, y = light.centre
        self.add((GLOW_RING, True, color, strength, x, y, radius, reach, 0, 0, 0, 0, None, light))

    def _begin(self, camera: Camera) -> None:
        self.batches.append(batch := Batch(camera, []))
        self.camera, self.add = camera, batch.items.append


def unseen(camera: Camera) -> Camera:
    """A camera that shows nothing. A back end still prepares whatever is drawn through it."""
    return camera._replace(viewport=pygame.Rect())
