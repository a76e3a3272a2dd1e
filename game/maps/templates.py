"""Gives an object what it inherits: from its template, and from the tile that it shows.

What the object says wins over its template, and the template over the tile. Other files are
opened only when an object needs them, so a map that arrives without its art still plays.
"""

from pathlib import Path
from typing import NamedTuple

from game.maps.fields import RESAVE, Fields
from game.maps.files import read_document
from game.maps.tiles import MAX_GID, TILE_BITS

MAX_LINKED_FILES = 64

_SHAPES = ("point", "ellipse", "capsule", "text", "polygon", "polyline")


class MapObject(NamedTuple):
    """An object with nothing left to look up. `tileset` is None unless it shows a tile."""

    fields: Fields
    class_name: str
    properties: dict[str, object]
    tileset: Fields | None


class Inheritance:
    """The templates and tilesets of one map. Each file is read once."""

    def __init__(self, document: Fields, folder: Path) -> None:
        self._tilesets = document.parts("tilesets")
        self._folder = folder
        self._files: dict[tuple[Path, str], Fields] = {}
        self._tiles: dict[tuple[int, int], Fields] = {}

    def resolve(self, own: Fields) -> MapObject:
        sources = [own]
        tilesets, folder = self._tilesets, self._folder
        if link := own.text("template"):
            template = self._read(own, self._folder / link, "template")
            if "object" not in template:
                raise template.error(f"it holds no object; {RESAVE}")
            sources.append(template.part("object"))
            if "gid" not in own:  # then a tile's number counts in the template's own tileset
                tilesets, folder = [template.part("tileset")], (self._folder / link).parent
        fields = _overlay(own, sources[-1])
        tileset = None
        if gid := fields.whole("gid", 0, MAX_GID) & TILE_BITS:
            tileset, tile = self._find_tile(own, gid, tilesets, folder)
            sources.append(tile)
        class_name = next((name for each in sources if (name := each.class_name())), "")
        properties = {k: v for each in reversed(sources) for k, v in each.properties().items()}
        return MapObject(fields, class_name, properties, tileset)

    def _find_tile(
        self, user: Fields, gid: int, tilesets: list[Fields], folder: Path
    ) -> tuple[Fields, Fields]:
        candidates = [each for each in tilesets if each.whole("firstgid") <= gid]
        if not candidates:
            raise user.error(f"its tile {gid} is in no tileset; give it another tile")
        tileset = max(candidates, key=lambda each: each.whole("firstgid"))
        tile_id = gid - tileset.whole("firstgid")
        if link := tileset.text("source"):
            tileset = self._read(user, folder / link, "tileset")
        key = (id(tileset.values), tile_id)
        if key not in self._tiles:
            described = (tile for tile in tileset.parts("tiles") if tile.whole("id") == tile_id)
            self._tiles[key] = next(described, Fields({}, tileset.where))
        return tileset, self._tiles[key]

    def _read(self, user: Fields, path: Path, kind: str) -> Fields:
        if (path, kind) not in self._files:
            if len(self._files) == MAX_LINKED_FILES:
                raise user.error(
                    f"the map needs over {MAX_LINKED_FILES} templates and tilesets; "
                    "detach some templates"
                )
            where = f"{user.where}, {kind} {str(path)[-200:]!r}"
            self._files[path, kind] = read_document(path, kind, where)
        return self._files[path, kind]


def _overlay(own: Fields, template: Fields) -> Fields:
    has_shape = any(shape in own for shape in _SHAPES)
    inherited = {k: v for k, v in template.values.items() if not (has_shape and k in _SHAPES)}
    return Fields(inherited | own.values, own.where)
