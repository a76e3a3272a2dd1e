"""The limits on one load, which all of its files share.

Work is counted before it is done, so a file that asks for too much is refused quickly, and a
world of many maps may cost no more than one map.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.maps.layout import MAX_MAP_TILES, MAX_SPOTS, MAX_WALLS, MapError

MAX_OBJECT_POINTS = 256  # in one polygon or polyline


class LimitError(MapError):
    """The load has used up one of its limits."""


class Limit(NamedTuple):
    most: int
    what: str
    advice: str


BYTES = Limit(16 * 2**20, "bytes in its files", "choose a compressed Tile Layer Format in Tiled")
# Tags and attributes in XML; brackets and quotation marks in JSON. Each costs memory to parse.
MARKUP = Limit(1_250_000, "pieces of markup in its files", "choose CSV as Tile Layer Format")
FILES = Limit(1024, "templates and external tilesets", "detach some templates")
CELLS = Limit(8 * MAX_MAP_TILES**2, "cells of tile data", "use fewer or smaller layers")
ART_CELLS = Limit(CELLS.most, "cells on all its tile layers", CELLS.advice)
TILES = Limit(65536, "tiles and collision shapes to look up", "use fewer different tiles")
SHAPES = Limit(2 * MAX_MAP_TILES**2, "collision shapes placed", "use fewer shapes")
PROPERTIES = Limit(262144, "properties, counting inherited ones", "remove some")
LAYERS = Limit(2048, "layers and groups", "merge some")
OBJECTS = Limit(16384, "objects", "paint walls and art as tiles")
WALLS = Limit(MAX_WALLS, "wall pieces", "use simpler walls")
CORNERS = Limit(32768, "corners in its wall objects", "use simpler shapes")
POINTS = Limit(2 * CORNERS.most, "points in the outlines of its walls", CORNERS.advice)
SPAWNS = Limit(MAX_SPOTS, "spawns", "remove some")
PICKUPS = Limit(MAX_SPOTS, "pickups", "remove some")
DUMMIES = Limit(MAX_SPOTS, "dummies", "remove some")


class Budget:
    """Counts how much of each limit has been used."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, where: str, amount: int = 1) -> None:
        self._spent[limit] += amount
        if self._spent[limit] > limit.most:
            problem = f"the map has over {limit.most:,} {limit.what}"
            raise LimitError(f"{where}: {problem}; {limit.advice}")


@contextmanager
def errors_as_warnings(warn: Callable[[MapError], None]) -> Iterator[None]:
    """Skip the rest of the block at a `MapError`, and warn of it. A `LimitError` is not caught."""
    try:
        yield
    except LimitError:
        raise
    except MapError as error:
        warn(error)
