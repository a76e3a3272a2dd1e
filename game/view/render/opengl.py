"""Draws a draw list with OpenGL 3.3, in one upload and two instanced calls.

The whole frame is packed into one texture of numbers: a row of seven vectors for each quad and
each particle, then the cameras, then the new lights and the walls' edges near them.

The first call gives each new light a row of the shadow map, in which `shadow_map.frag` writes the
distance to the nearest wall in every direction. The second draws everything: `quad.vert` places
each quad, and `quad.frag` works out its shape, its light and its shadows. Colours leave the shader
multiplied by their opacity, so light (opacity 0) and paint share one way of blending.

A chunk of the map that has just come into view is first drawn in the same way into `BakedPieces`.
"""

import struct
from collections import deque
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import moderngl
import numpy as np
import pygame
from numpy.typing import NDArray

from game.view.palette import UNSEEN
from game.view.render.atlas import Atlas, AtlasFullError
from game.view.render.baking import BAKED, LARGE_WINDOW_PIXELS, BakedPieces
from game.view.render.draw_list import KINDS, DrawList, Floor, ParticleArray, Piece, SpriteSheet
from game.view.stage.shadows import PointLight

SHADERS = Path(__file__).parent
RAYS = 4096  # directions in the shadow map. With fewer, a long shadow's edge shows steps
MAX_LIGHTS = 512  # rows of the shadow map. A frame has fewer than half as many lights
# A full atlas starts again, which makes one slow frame. At this size, that takes minutes of new
# text. It grows with the window, or if one frame's images do not fit.
ATLAS_SIZE = 4096, 4096
ATLAS_WINDOWS = 4  # the game's sprites fill about three windows' worth of it

_ROW_VECTORS = 7  # `quad.vert` names them
_GROUP = 128  # quads in an instance, and in a line of the texture. Tiny instances are slow
_LINE_VECTORS = _ROW_VECTORS * _GROUP
_QUAD, _VECTOR = struct.Struct("3f4x12f"), struct.Struct("4f")
_WHOLE_AND_UNLIT = _VECTOR.pack(-1e6, -1e6, 2e6, 2e6) + bytes(16)

Rows = NDArray[np.float32]
Parts = list[Any]  # of a frame's numbers: anything that `bytes.join` takes


class GlRenderer:
    """Raises `moderngl.Error` if the driver cannot do what is needed."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        corners = np.add.outer(4 * np.arange(_GROUP), [0, 1, 2, 2, 1, 3]).astype(np.int32)
        self._quads: Any = context.vertex_array(
            _compile(context, "quad"), [], context.buffer(corners)
        )
        self._quads.program["atlas"], self._quads.program["shadow_map"] = 1, 2
        self._quads.program["baked"] = 3
        self._baked = BakedPieces(context, is_large=False)
        self._shadows: Any = context.vertex_array(_compile(context, "shadow_map"), [])
        self._shadow_map = _floats(context, (RAYS + 2, MAX_LIGHTS), 1)
        self._shadow_target = context.framebuffer(self._shadow_map)
        self._lights = _LightRows()
        # They take turns, so that an upload never waits for the GPU to finish the last frame.
        self._numbers = deque(_floats(context, (_LINE_VECTORS, 32), 4) for _ in range(3))
        self._start_atlas(context.texture(ATLAS_SIZE, 4))
        self._widest_viewport = min(context.info["GL_MAX_VIEWPORT_DIMS"])

    def render(self, draws: DrawList, target: moderngl.Framebuffer) -> None:
        pixels, atlas = draws.size[0] * draws.size[1], self._atlas.texture
        if atlas.width * atlas.height < ATLAS_WINDOWS * pixels:
            self._grow_atlas()
        if pixels > LARGE_WINDOW_PIXELS and not self._baked.is_large:
            self._baked.release()
            self._baked = BakedPieces(self.context, is_large=True)
        baking, rows = self._baked.place_new(draws)
        if rows:
            self._shadow_map.use(3)  # A texture must not be bound while it is drawn on.
            self._draw(baking, self._baked.target)
            self._baked.update(rows)
        self._baked.texture.use(3)
        self._draw(draws, target)

    def _draw(self, draws: DrawList, target: moderngl.Framebuffer) -> None:
        self._lights.begin_frame()
        parts, counts, cameras = self._pack_frame(draws)
        lines = -(-sum(counts) // _GROUP)
        first_camera = lines * _LINE_VECTORS
        first_light = first_camera + 2 * len(cameras)
        parts += bytes(16 * (first_camera - _ROW_VECTORS * sum(counts))), *cameras
        numbers = bytearray().join(parts + self._lights.pack_new(first_light))
        rows = np.frombuffer(numbers, np.float32, 4 * _ROW_VECTORS * sum(counts))
        rows[3 :: 4 * _ROW_VECTORS] = np.arange(first_camera, first_light, 2).repeat(counts)
        del rows  # or the array could not be padded
        self._upload(numbers)
        self._draw_shadows(first_light)
        self._draw_quads(target, draws.size, lines)

    def picture(self, draws: DrawList) -> pygame.Surface:
        """Draw off the screen and read the pixels back."""
        pixels = self.context.renderbuffer(draws.size)
        target = self.context.framebuffer(pixels)
        self.render(draws, target)
        upside_down = pygame.image.frombytes(target.read(), draws.size, "RGB")
        self.context.screen.use()
        target.release()
        pixels.release()
        return pygame.transform.flip(upside_down, False, True)

    def _upload(self, numbers: bytearray) -> None:
        numbers += bytes(-len(numbers) % (16 * _LINE_VECTORS))
        self._numbers.rotate()
        if (lines := len(numbers) // (16 * _LINE_VECTORS)) > self._numbers[0].height:
            self._numbers[0].release()
            self._numbers[0] = _floats(self.context, (_LINE_VECTORS, 2 * lines), 4)
        if lines:
            self._numbers[0].write(numbers, (0, 0, _LINE_VECTORS, lines))
        self._numbers[0].use(0)

    def _draw_shadows(self, first_light: int) -> None:
        if self._lights.new:
            self._shadows.program["first_light"] = first_light
            self._shadow_target.use()
            self.context.disable(moderngl.BLEND)
            self._shadows.render(moderngl.TRIANGLE_STRIP, 4, instances=len(self._lights.new))

    def _draw_quads(self, target: moderngl.Framebuffer, size: tuple[int, int], lines: int) -> None:
        # The viewport reaches past the window, so that a quad on the edge needs no clipping.
        margin = min(max(size), (self._widest_viewport - max(size)) // 2)
        target.viewport = -margin, -margin, size[0] + 2 * margin, size[1] + 2 * margin
        target.scissor = (0, 0, *size)
        target.use()
        if target is not self._baked.target:
            target.clear()
        self.context.enable(moderngl.BLEND)
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._quads.program["window"] = (*size, margin)
        self._atlas.texture.use(1)
        self._shadow_map.use(2)
        self._quads.render(moderngl.TRIANGLES, instances=lines)

    def _start_atlas(self, texture: moderngl.Texture) -> None:
        self._atlas, self._edition = Atlas(texture), object()  # what a packed piece is good for
        self._sheets: WeakKeyDictionary[SpriteSheet, Rows] = WeakKeyDictionary()

    def _pack_frame(self, draws: DrawList) -> tuple[Parts, list[int], Parts]:
        """Return the rows, how many each camera has, and the cameras."""
        is_fresh = False
        while True:
            try:
                return self._pack_batches(draws)
            except AtlasFullError:
                if not is_fresh:
                    self._start_atlas(self._atlas.texture)
                elif not self._grow_atlas():
                    raise moderngl.Error("the pictures do not fit in one texture") from None
                is_fresh = True

    def _grow_atlas(self) -> bool:
        """Double its short side, if the driver allows that."""
        texture = self._atlas.texture
        short, long = sorted((max(texture.size), 2 * min(texture.size)))
        if may_grow := long <= self.context.info["GL_MAX_TEXTURE_SIZE"]:
            texture.release()
            self._start_atlas(self.context.texture((long, short), 4))
        return bool(may_grow)

    def _pack_batches(self, draws: DrawList) -> tuple[Parts, list[int], Parts]:
        parts, counts, cameras = [], [], []
        for (viewport, scale, origin), items in draws.batches:
            if items and (rows := self._pack(items, _WHOLE_AND_UNLIT)) and viewport:
                sight = items[0].sight if isinstance(items[0], Floor) else None
                parts += rows
                counts.append(sum(map(len, rows)) // (16 * _ROW_VECTORS))
                cameras.append(struct.pack("8f", *origin, scale, self._lights[sight], *viewport))
        return parts, counts, cameras

    def _pack(self, items: list[Any], ending: bytes) -> Parts:
        """`ending` is each quad's area and light map."""
        parts: Parts = []
        pack, atlas, lights = _QUAD.pack, self._atlas, self._lights
        for item in items:
            if type(item) is tuple:
                kind, is_added, (r, g, b), alpha, x, y, s, t, u, v, w, z, image, light = item
                row = pack(kind, is_added, lights[light], r, g, b, alpha, x, y, s, t, u, v, w, z)
                parts += row, atlas[image], ending
            elif type(item) is Piece:
                parts.append(self._baked.get(item) or self._pack_piece(item))
            elif type(item) is Floor:
                parts += self._pack(item.pieces, ending)
            else:
                parts.append(self._pack_particles(item))
        return parts

    def _pack_piece(self, piece: Piece) -> Any:
        if piece.copy_owner is self._edition:
            return piece.copy
        ending = _WHOLE_AND_UNLIT
        if piece.area:
            ending = _VECTOR.pack(*piece.area) + self._atlas[piece.light_map]
        piece.copy, piece.copy_owner = b"".join(self._pack(piece.quads, ending)), self._edition
        return piece.copy

    def _pack_particles(self, particles: ParticleArray) -> memoryview:
        """Each image has a row ready, which lacks only a particle's position and angle."""
        sheet = particles.sheet
        if len(ready := self._sheets.get(sheet, _NO_ROWS)) < len(sheet):
            draws = DrawList((0, 0))
            for image, width, is_added in sheet[len(ready) :]:
                size = width, width * image.height / image.width
                draws.picture(image, (0, 0), size, is_added=is_added)
            more = b"".join([ready.data, *self._pack(draws.batches[0].items, _WHOLE_AND_UNLIT)])
            ready = self._sheets[sheet] = np.frombuffer(more, np.float32).reshape(len(sheet), -1)
        rows = ready.take(particles.numbers, axis=0)
        rows[:, 8:11] = particles.places.T
        return rows.ravel().data.cast("B")


_NO_ROWS = np.empty((0, 4 * _ROW_VECTORS), np.float32)


class _LightRows(dict[PointLight | None, int]):
    """Each light's row in the shadow map, or -1 for none. A light keeps its row while it lasts."""

    def __init__(self) -> None:
        super().__init__({None: -1})
        self.new: list[PointLight] = []  # those whose rows are still to be drawn

    def __missing__(self, light: PointLight) -> int:
        self.new.append(light)
        row = self[light] = len(self) % MAX_LIGHTS
        return row

    def begin_frame(self) -> None:
        self.new = []
        if len(self) > MAX_LIGHTS // 2:
            self.clear()
            self[None] = -1

    def pack_new(self, first: int) -> Parts:
        """Two vectors for each new light, and then all of their edges, from vector `first` on."""
        heads, edges, start = [], [], first + 2 * len(self.new)
        for light in self.new:
            edges.append(near := light.edges.astype(np.complex64, order="C").tobytes())
            heads.append(struct.pack("5f12x", *light.centre, start, len(near) // 16, self[light]))
            start += len(near) // 16
        return heads + edges


def _floats(context: moderngl.Context, size: tuple[int, int], channels: int) -> moderngl.Texture:
    texture = context.texture(size, channels, dtype="f4")
    texture.filter = moderngl.NEAREST, moderngl.NEAREST
    return texture


def _compile(context: moderngl.Context, name: str) -> moderngl.Program:
    """Each shader begins with the constants that it shares with Python, and `common.glsl`."""
    constants = {kind: number for number, kind in enumerate(KINDS.split())} | {
        "BAKED": f"({BAKED})",
        "RAYS": RAYS,
        "MAX_LIGHTS": MAX_LIGHTS,
        "GROUP": _GROUP,
        "ROW_VECTORS": _ROW_VECTORS,
        "UNSEEN": f"(vec3{UNSEEN} / 255.0)",
    }
    head = "#version 330 core\n" + "".join(f"#define {n} {v}\n" for n, v in constants.items())
    files = "common.glsl", f"{name}.vert", f"{name}.frag"
    common, vertex, fragment = ((SHADERS / file).read_text("utf-8") for file in files)
    return context.program(head + common + vertex, head + common + fragment)
