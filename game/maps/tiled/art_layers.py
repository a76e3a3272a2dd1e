"""Collects a map's visible tile layers, image layers and tile objects as its own art.

The images are sent to every player, so a map may name only PNG and JPEG files, and only in or
under the folder of the file that names them, or of the map's project.
"""

import base64
import cmath
import math
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from game.maps import art
from game.maps.art import Art, Stamp
from game.maps.layout import MapError
from game.maps.tiled import lint, objects, shapes
from game.maps.tiled.budget import ART_CELLS, Budget, Limit
from game.maps.tiled.fields import Fields, quoted
from game.maps.tiled.files import linked_path, read_bytes
from game.maps.tiled.layer_tree import Layer
from game.maps.tiled.map_file import Box, MapFile
from game.maps.tiled.shapes import Polygon
from game.maps.tiled.tiles import TileReader
from game.maps.tiled.tilesets import Tile
from game.util.validation import DataError

_BYTES = Limit(art.MAX_ART_BYTES * 3 // 4, "bytes of images", "use smaller ones")
_PLACED = Limit(art.MAX_PLACED, "pictures on its visible layers", "merge or hide some layers")
_STAMPS = Limit(4 * art.MAX_STAMPS, "tiles to look up for its art", "use fewer different tiles")

_Part = tuple[int, int, int, int]


def read_art(map_files: Sequence[MapFile], box: Box) -> str:
    """Return the packed art, or "" if the map has none. Raises `MapError`."""
    layers = [(each, layer) for each in map_files for layer in each.contents.layers]
    visible = [(map_file, layer) for map_file, layer in layers if layer.opacity]
    # A map whose only tiles are its walls is a plan, and gets the game's own look.
    painted = [
        (map_file, layer)
        for map_file, layer in visible
        if layer.fields.word("type") != "objectgroup" and not layer.is_walls
    ]
    if not _ArtReader(painted, box).placed:
        return ""
    reader = _ArtReader(visible, box)
    try:
        placed = np.array(reader.placed).T
        return art.pack_art(Art(list(reader.images), list(reader.stamps), placed))
    except DataError as error:
        raise map_files[0].document.error(str(error)) from None


class _ArtReader:
    """Turns some layers into the three parts of an `Art`."""

    def __init__(self, layers: list[tuple[MapFile, Layer]], box: Box) -> None:
        self.images: dict[bytes, int] = {}  # each with its number
        self.stamps: dict[Stamp, int] = {}
        self.placed: list[tuple[int, float, float]] = []
        self._box, self._budget = box, Budget()
        self._files: dict[tuple[Path, str], bytes] = {}
        for map_file, layer in layers:
            self._add_layer(map_file, layer)

    def _add_layer(self, map_file: MapFile, layer: Layer) -> None:
        match layer.fields.word("type"):
            case "tilelayer":
                self._add_tiles(map_file, layer)
            case "imagelayer":
                self._add_image(map_file, layer)
            case _:
                self._add_objects(map_file, layer)

    def _add_tiles(self, map_file: MapFile, layer: Layer) -> None:
        document, contents, _ = map_file
        reader, found = TileReader(document.flag("infinite"), self._budget), []
        for gid, cells in reader.cells_by_gid(layer.fields, ART_CELLS).items():
            if tile := contents.inheritance.tilesets.find(layer.fields, gid):
                corners = tile.drawn_in_cell(layer.frame.tile_px, shapes.box(*tile.size()))
                if stamped := self._tile_stamp(map_file, layer, tile, corners):
                    found += [(cell, stamped) for cell in cells]
        # The order matters where large tiles overlap.
        order, (left, top) = document.word("renderorder"), layer.frame.to_tiles(0, 0)
        across, down = (-1 if way in order else 1 for way in ("left", "up"))
        found.sort(key=lambda each: (down * each[0][1], across * each[0][0]))
        for (x, y), (number, centre) in found:
            self._place(layer, number, centre + complex(left + x, top + y))

    def _add_objects(self, map_file: MapFile, layer: Layer) -> None:
        things = [each for each in map_file.contents.tile_objects if each.layer is layer]
        if layer.fields.word("draworder") != "index":
            things.sort(key=lambda each: each.thing.fields.number("y", 0))
        for thing, tile, _ in things:
            is_drawn_by_game = thing.class_name in lint.MODE_CLASSES + lint.DECOR_CLASSES
            if thing.fields.is_visible() and not is_drawn_by_game:
                corners = objects.picture_on_map(thing, tile, layer.frame, shapes.box(*tile.size()))
                if stamped := self._tile_stamp(map_file, layer, tile, corners):
                    self._place(layer, *stamped)

    def _add_image(self, map_file: MapFile, layer: Layer) -> None:
        fields = layer.fields
        if not (image := self._image(map_file, fields, map_file.contents.folder)):
            return
        width, height = art.image_size(image)
        corners = [layer.frame.to_tiles(x, y) for x, y in shapes.box(width, height)]
        number, centre = self._stamp(layer, fields, image, (0, 0, width, height), corners)
        (left, top), _, (right, bottom), _ = corners
        box = map_file.box
        xs = _repeats(left, right, box.left, box.right) if fields.flag("repeatx") else [0.0]
        for y in _repeats(top, bottom, box.top, box.bottom) if fields.flag("repeaty") else [0.0]:
            for x in xs:
                self._place(layer, number, centre + complex(x, y))

    def _tile_stamp(
        self, map_file: MapFile, layer: Layer, tile: Tile, corners: Polygon
    ) -> tuple[int, complex] | None:
        """An animated tile is drawn as its first frame."""
        self._budget.spend(_STAMPS, layer.fields.where)
        for frame in tile.fields.parts("animation")[:1]:
            tile = tile.tileset.tile(layer.fields, frame.whole("tileid", low=0))
        is_sheet = not (tile.fields.text("image") or tile.fields.text("imagedata"))
        source = tile.tileset if is_sheet else tile.fields
        if not (image := self._image(map_file, source, tile.tileset.folder)):
            return None
        part = _part_of_sheet(tile, image) if is_sheet else _part_of_own_image(tile, image)
        return self._stamp(layer, source, image, part, corners)

    def _stamp(
        self, layer: Layer, source: Fields, image: bytes, part: _Part, corners: Polygon
    ) -> tuple[int, complex]:
        """`corners` are where the part's own corners land. Return its number and its centre."""
        first, right, opposite, below = (complex(*corner) for corner in corners)
        across, down = right - first, below - first
        turn = cmath.phase(across) % (math.pi / 2)  # The mirrors make up the quarter turns.
        turn = 0 if min(turn, math.pi / 2 - turn) < 1e-6 else turn
        across, down = across / cmath.rect(1, turn), down / cmath.rect(1, turn)
        if is_transposed := abs(across.imag) > abs(across.real):
            across, down = down, across
        clear = source.word("transparentcolor")
        stamp = Stamp(
            self.images.setdefault(image, len(self.images)),
            part,
            (round(abs(across), 6), round(abs(down), 6)),
            is_transposed,
            across.real < 0,
            down.imag < 0,
            round(math.degrees(turn), 2),
            round(layer.opacity, 3),
            layer.tint,
            source.color(clear) if clear else None,
        )
        return self.stamps.setdefault(stamp, len(self.stamps)), (first + opposite) / 2

    def _place(self, layer: Layer, number: int, centre: complex) -> None:
        self._budget.spend(_PLACED, layer.fields.where)
        self.placed.append((number, centre.real - self._box.left, centre.imag - self._box.top))

    def _image(self, map_file: MapFile, source: Fields, folder: Path) -> bytes:
        """The image that a part names or holds, or nothing if it has none."""
        link, held = source.text("image"), source.text("imagedata")
        key = folder, link or held
        if (link or held) and key not in self._files:
            where = f"{source.where}, image {link[-200:]!r}"
            try:
                if link:
                    path = _allowed_path(source, folder, link, map_file)
                    data = read_bytes(path, where, self._budget, _BYTES)
                else:
                    data = base64.b64decode(held)
                art.image_size(data)
            except MapError:
                raise
            except ValueError as error:
                raise MapError(f"{where}: {error}") from None
            self._files[key] = data
        return self._files.get(key, b"")


def _allowed_path(source: Fields, folder: Path, link: str, map_file: MapFile) -> Path:
    """Symbolic links are followed first, so that none leads out of the folders."""
    path = linked_path(source, Path(os.path.realpath(folder)), link)
    contents = map_file.contents
    folders = [
        os.path.realpath(each) for each in (folder, contents.folder, contents.project.folder)
    ]
    # The text is checked before the disk is, as Windows would connect to a remote path.
    for resolve in (os.path.normpath, os.path.realpath):
        if not any(Path(resolve(path)).is_relative_to(each) for each in folders):
            raise source.error(
                f"the image {quoted(link)} is not sent to players, as it is outside the folders of "
                "the map, its tilesets and its project; move it beside the map"
            )
    return path


def _part_of_sheet(tile: Tile, image: bytes) -> _Part:
    tileset = tile.tileset
    width, height = tileset.positive("tilewidth"), tileset.positive("tileheight")
    margin, gap = tileset.whole("margin", 0, low=0), tileset.whole("spacing", 0, low=0)
    columns = max(1, (art.image_size(image)[0] - margin + gap) // (width + gap))
    row, column = divmod(tile.number, columns)
    return margin + column * (width + gap), margin + row * (height + gap), width, height


def _part_of_own_image(tile: Tile, image: bytes) -> _Part:
    (width, height), whole = art.image_size(image), tile.fields.whole
    return whole("x", 0), whole("y", 0), whole("width", width), whole("height", height)


def _repeats(start: float, end: float, low: float, high: float) -> list[float]:
    """How far to move a picture for each copy that is needed to cover from `low` to `high`."""
    step = end - start
    counts = range(math.floor((low - start) / step), math.ceil((high - start) / step))
    return [count * step for count in counts[: art.MAX_PLACED + 1]]
