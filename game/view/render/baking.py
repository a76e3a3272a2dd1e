"""A texture that holds finished pictures of the chunks in view, so that each is one quad a frame.

A chunk of a decorated map has hundreds of shapes, which never change. Nothing is ever taken out of
the texture. When it is full it starts again, which costs no more than drawing the chunks once.
"""

import struct

import moderngl
import pygame

from game.view.camera.camera import Camera, Pixel
from game.view.render.draw_list import Batch, DrawList, Floor, Piece

BAKED = -1  # a kind of quad that only this back end has
LARGE_WINDOW_PIXELS = 2560 * 1440  # For a larger window, the texture is twice as wide.
_SIDE = 4096
_LEAST_QUADS = 12  # A simpler piece is as quick to draw as it is.
_FRAMES_BETWEEN_RESTARTS = 60  # If the view does not fit, the rest of it is drawn unbaked.
_ROW = struct.Struct("2f56x2f8x4f16x")  # its kind, whether it is a floor, its place and its area


class BakedPieces(dict[Piece, bytes]):
    """For each piece, the row of numbers that draws its picture."""

    def __init__(self, context: moderngl.Context, *, is_large: bool) -> None:
        super().__init__()
        self.is_large = is_large
        width = min(_SIDE * (1 + is_large), context.info["GL_MAX_TEXTURE_SIZE"])
        self.texture = context.texture((width, _SIDE), 4)
        self.target = context.framebuffer(self.texture)
        self._restart()

    def release(self) -> None:
        self.target.release()
        self.texture.release()

    def place_new(self, draws: DrawList) -> tuple[DrawList, dict[Piece, bytes]]:
        """Find room for a frame's new pieces. Return the list that draws them, and their rows."""
        self._frames += 1
        if self._is_full and self._frames >= _FRAMES_BETWEEN_RESTARTS:
            self._restart()
        baking, rows = DrawList(self.texture.size), dict[Piece, bytes]()
        for camera, items in draws.batches:
            if not (camera.viewport and items and type(items[0]) is Floor):
                continue
            for piece in items[0].pieces + [item for item in items if type(item) is Piece]:
                if piece in self or piece in rows or len(piece.quads) < _LEAST_QUADS:
                    continue
                if (area := piece.area) and (room := self._find_room(area.size)):
                    is_floor = piece.light_map is not None
                    rows[piece] = _ROW.pack(BAKED, is_floor, *room.topleft, *area)
                    origin = room.x - area.x, room.y - area.y
                    baking.batches.append(Batch(Camera(room, camera.scale, origin), [piece]))
        return baking, rows

    def _restart(self) -> None:
        self.clear()
        self.target.clear()
        self._row = pygame.Rect()  # what the lowest row of pictures covers
        self._frames, self._is_full = 0, False

    def _find_room(self, size: Pixel) -> pygame.Rect | None:
        whole = pygame.Rect((0, 0), self.texture.size)
        if whole.contains(room := pygame.Rect(self._row.topright, size)):
            self._row.union_ip(room)
        elif whole.contains(room := pygame.Rect(self._row.bottomleft, size)):
            self._row = room.copy()
        else:
            self._is_full = True
            return None
        return room
