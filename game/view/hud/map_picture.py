"""A small picture of a whole map, for the Host page and for the vote.

It has the map's own floors, props and walls. Lighting them as the stage does would take about a
second for each map, so a lamp is only a glow and a wall has only a flat shadow.

Reading a map and painting it each take as long as many frames. So a map is read on another thread,
and its picture is painted one small square in each frame.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import pygame
from pygame import FRect, Rect

from game.maps.layout import Layout
from game.maps.loader import MapInfo, load_map_info, shipped_maps
from game.util.steps import Job, Steps, finish
from game.view.camera.camera import Camera
from game.view.palette import ENERGY, INK, MUTED, WHITE, mix
from game.view.render.software import drawing_on
from game.view.stage.areas import Areas
from game.view.stage.floor_art import FloorArt
from game.view.stage.outlines import Outlines
from game.view.stage.own_art import OwnArt, decoding
from game.view.stage.wall_art import WallLooks
from game.view.ui.canvas import Canvas, Style, box_at

_SCALE, _LONGEST_PX = 8, 720  # pixels to a tile, or fewer if the picture would be longer than this
_SQUARE_PX = 80  # This much is painted in one frame.
_SHADOW_TILES = 0.35
_MOST_KEPT = 48
_BLANK = mix(INK, ENERGY, 0.12)

_reader = ThreadPoolExecutor(1, "maps")

# Pictures by the map's `id`, because hashing a map on every frame is slow. Each entry holds its
# map, so that no other map can be given that `id`.
_kept: dict[int, tuple[Layout, Job[pygame.Surface]]] = {}


def start_reading(name_or_path: str) -> Future[MapInfo]:
    """Its result raises `MapError` if the map cannot be played."""
    return _reader.submit(load_map_info, name_or_path)


@lru_cache(maxsize=64)
def reading_shipped(name: str) -> Future[MapInfo] | None:
    """Start to read a shipped map, once. A name from a server is never opened as a path."""
    return start_reading(name) if name in shipped_maps() else None


def draw_map_picture(canvas: Canvas, box: FRect, layout: Layout | None) -> None:
    """Fit the map in the box. `None` is a map that this machine has not read."""
    if layout is None:
        canvas.panel(box, _BLANK, alpha=1, rounding=4)
        canvas.text("?", box.center, Style(round(box.height / 2), MUTED))
    elif (painting := _painting_of(layout)).advance():
        canvas.icon(_fitted(painting.result, canvas.to_pixel(box.size)), box.center)
    else:
        canvas.panel(box, _BLANK, alpha=1, rounding=4)
        canvas.progress(box_at(box.center, 0.8 * box.width, 3), painting.progress, MUTED)


def thumbnail_of(layout: Layout, room_px: tuple[int, int]) -> pygame.Surface:
    """Paint the whole picture at once."""
    return _fitted(finish(_paint(layout)), room_px)


def _painting_of(layout: Layout) -> Job[pygame.Surface]:
    if id(layout) not in _kept:
        if len(_kept) >= _MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[id(layout)] = layout, Job(_paint(layout))
    return _kept[id(layout)][1]


@lru_cache(maxsize=_MOST_KEPT)
def _fitted(picture: pygame.Surface, room_px: tuple[int, int]) -> pygame.Surface:
    size = picture.get_rect().fit(Rect((0, 0), room_px)).size
    return pygame.transform.smoothscale(picture, (max(1, size[0]), max(1, size[1])))


def _paint(layout: Layout) -> Steps[pygame.Surface]:
    art = decoding(layout.art) if layout.art else None
    painter = _Painter(layout)
    for look in painter.floors.looks():
        yield 0
        look.texture(painter.scale)
    while art and not art.done():
        yield 0
    whole = painter.picture.get_rect()
    squares = [
        Rect(x, y, _SQUARE_PX, _SQUARE_PX).clip(whole)
        for y in range(0, whole.height, _SQUARE_PX)
        for x in range(0, whole.width, _SQUARE_PX)
    ]
    for done, square in enumerate(squares):
        yield done / len(squares)
        painter.paint(square, art.result() if art else None)
    return painter.picture


class _Painter:
    def __init__(self, layout: Layout) -> None:
        self.scale = scale = min(_SCALE, _LONGEST_PX / max(layout.width, layout.height))
        self.picture = pygame.Surface((layout.width * scale, layout.height * scale), depth=32)
        self.floors = FloorArt(layout, Areas(layout), scale)
        self._layout, self._wall_looks = layout, WallLooks(layout)
        self._wall_boxes = Outlines.of(layout.walls).boxes() if layout.walls else []

    def paint(self, square: Rect, art: OwnArt | None) -> None:
        camera, decor = Camera(square, self.scale, (0, 0)), self._layout.decor
        box = FRect([pixels / self.scale for pixels in square])  # in tiles
        with drawing_on(self.picture) as draws, draws.through(camera):
            self.floors.draw_ground(draws, box)
            if art and (painted := art.picture_of(box, self.scale)):
                draws.picture(painted, box.center, box.size)
            self.floors.draw_markings(draws, box)
        self.picture.fill(mix(decor.ambient or MUTED, WHITE, 0.4), square, pygame.BLEND_MULT)
        near = box.inflate(2, 2).collidelistall(self._wall_boxes)
        walls = [self._layout.walls[index] for index in near]
        with drawing_on(self.picture) as draws, draws.through(camera):
            for lamp in decor.lights:
                if box.inflate(2 * lamp.radius, 2 * lamp.radius).collidepoint(lamp.x, lamp.y):
                    strength = min(0.5, 0.25 * lamp.strength)
                    draws.glow(lamp.color, (lamp.x, lamp.y), lamp.radius, strength)
            for wall in walls:
                shadow = [(x + _SHADOW_TILES, y + _SHADOW_TILES) for x, y in wall.corners]
                draws.polygon(INK, shadow)
            for wall in walls:
                draws.polygon(self._wall_looks.of(wall).color, wall.corners)
            self.floors.draw_tall_props(draws, box)
