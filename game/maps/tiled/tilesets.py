"""Finds a tile by its number, and works out where Tiled draws its picture.

A tileset in another file is opened only when one of its tiles is asked for.
"""

from bisect import bisect_right
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.maps.layout import Point
from game.maps.tiled.budget import TILES, Budget
from game.maps.tiled.fields import MAX_PARTS, RESAVE, Fields, quoted
from game.maps.tiled.files import LinkedFiles
from game.maps.tiled.shapes import Polygon
from game.maps.tiled.tiles import TILE_BITS

MAX_TILESETS = 256
MAX_TILE_SHAPES = 256  # in the Collision Editor, for one tile

_FLIPPED_ACROSS, _FLIPPED_DOWN, _FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29


class Tileset(Fields):
    """A tileset's own values, and its tiles that have an image, shapes, a class or properties."""

    def __init__(self, source: Fields, folder: Path) -> None:
        super().__init__(source.values, source.where)
        self.folder = folder  # from which it names its images
        if "source" in self:
            raise self.error(f"it only points to another tileset; {RESAVE}")
        tiles, properties = self.values.get("tiles", {}), self.values.get("tileproperties", {})
        if isinstance(tiles, dict) and isinstance(properties, dict):  # JSON before Tiled 1.2
            tiles = [
                Fields(tiles.get(key, {}), self.where).values
                | {"id": key, "properties": properties.get(key, {})}
                for key in islice(tiles | properties, MAX_PARTS + 1)
            ]
        listed = Fields({"tiles": tiles}, self.where).parts("tiles")
        self._tiles = {tile.whole("id"): tile.values for tile in listed}

    def tile(self, user: Fields, number: int, gid: int = 0) -> "Tile":
        where = f"{user.where}, tile {number} of {quoted(self.values.get('name', ''))}"
        return Tile(self, Fields(self._tiles.get(number, {}), where), gid, number)


class Tile(NamedTuple):
    """One tile of a tileset, flipped as its number in the map says."""

    tileset: Tileset
    fields: Fields
    gid: int
    number: int  # in its tileset

    def size(self) -> Point:
        """In an image collection, each tile has its own: that of its image, or of a part of it."""
        width, height = (
            self.fields.number(side, 0)
            or self.fields.number(f"image{side}", 0)
            or self.tileset.positive(f"tile{side}")
            for side in ("width", "height")
        )
        return max(1, width), max(1, height)

    def collision_shapes(self, budget: Budget) -> list[Fields]:
        """A point marks a place, such as a gun's muzzle, and covers nothing."""
        listed = self.fields.part("objectgroup").parts("objects", MAX_TILE_SHAPES)
        budget.spend(TILES, self.fields.where, 1 + len(listed))
        return [shape for shape in listed if not shape.flag("point")]

    def drawn_in(self, box: Point, points: Polygon) -> Polygon:
        """Where points of the picture land, when it is drawn in the box from (0, 0) to `box`."""
        width, height = self.size()
        scale_x, scale_y = box[0] / width, box[1] / height
        if self.tileset.word("fillmode") == "preserve-aspect-fit":
            scale_x = scale_y = min(scale_x, scale_y)
        offset = self.tileset.part("tileoffset")
        middle_x = box[0] / 2 + offset.number("x", 0) * scale_x
        middle_y = box[1] / 2 + offset.number("y", 0) * scale_y
        points = [((x - width / 2) * scale_x, (y - height / 2) * scale_y) for x, y in points]
        if self.gid & _FLIPPED_DIAGONALLY:
            # The sides change places, and the bottom left corner stays where it was.
            points = [(y, x) for x, y in points]
            shift = (box[1] - box[0]) / 2
            middle_x, middle_y = middle_x + shift, middle_y + shift
        across = -1 if self.gid & _FLIPPED_ACROSS else 1
        down = -1 if self.gid & _FLIPPED_DOWN else 1
        return [(middle_x + across * x, middle_y + down * y) for x, y in points]

    def drawn_in_cell(self, cell_px: Point, points: Polygon) -> Polygon:
        """The same on a tile layer, in tiles. A picture starts at its cell's bottom left corner."""
        box = cell_px if self.tileset.word("tilerendersize") == "grid" else self.size()
        return [
            (x / cell_px[0], 1 + (y - box[1]) / cell_px[1]) for x, y in self.drawn_in(box, points)
        ]


class Tilesets:
    """The tilesets of one map or template."""

    def __init__(self, listed: list[Fields], folder: Path, files: LinkedFiles) -> None:
        self._listed = {tileset.whole("firstgid", 1): tileset for tileset in listed}
        self._first_gids = sorted(self._listed)
        self._folder = folder
        self._files = files

    def find(self, user: Fields, gid: int) -> Tile | None:
        """Return None for a number that lies before every tileset."""
        place = bisect_right(self._first_gids, gid & TILE_BITS)
        if not place:
            return None
        first_gid = self._first_gids[place - 1]
        tileset, folder = self._listed[first_gid], self._folder
        if link := tileset.text("source"):
            tileset = self._files.read(user, self._folder, link, "tileset")
            folder = (folder / link).parent
        indexed = self._files.once(id(tileset.values), lambda: Tileset(tileset, folder))
        return indexed.tile(user, (gid & TILE_BITS) - first_gid, gid)
