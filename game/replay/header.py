"""A replay's first chunk: JSON that holds the map and the tuning of its match."""

import functools
import json
from typing import Annotated, Any, NamedTuple

from game.maps.decor import Decor, read_decor
from game.maps.layout import Layout, Material, PickupSpot, Wall
from game.maps.overlap_limit import check_overlap
from game.replay import ReplayError
from game.replay.chunks import MAX_CHUNK_BYTES
from game.replay.columns import MAX_TEXT_LENGTH
from game.rules.level import Level, make_level
from game.rules.tuning import Tuning, build_tuning, load_tuning
from game.util.steps import finish
from game.util.validation import Between, build, unbuild
from net.text import printable

_SPARE_BYTES = 4096  # Compressing can make a chunk a little longer.

_Text = Annotated[str, Between(0, MAX_TEXT_LENGTH)]
_Inside = Annotated[float, Between(-16, 528)]
_Spots = Annotated[tuple[tuple[_Inside, _Inside], ...], Between(0, 512)]


class _Wall(NamedTuple):
    corners: Annotated[tuple[tuple[_Inside, _Inside], ...], Between(3, 64)]
    material: Material


class _Pickup(NamedTuple):
    kind: _Text
    x: _Inside
    y: _Inside


class _Map(NamedTuple):
    name: _Text
    width: Annotated[int, Between(1, 512)]
    height: Annotated[int, Between(1, 512)]
    walls: Annotated[tuple[_Wall, ...], Between(0, 8192)]
    spawns: _Spots
    pickups: Annotated[tuple[_Pickup, ...], Between(0, 512)]
    dummies: _Spots


class _Facts(NamedTuple):
    server: _Text
    recorded: _Text
    map: _Map


class Header(NamedTuple):
    level: Level
    server: str = ""  # its name
    recorded: str = ""  # when the match began, by the server's clock

    def pack(self) -> bytes:
        layout = self.level.arena.layout
        the_map = _Map(*(getattr(layout, name) for name in _Map._fields))
        server = printable(self.server[:MAX_TEXT_LENGTH])
        facts: Any = unbuild(_Facts(server, self.recorded, the_map))
        facts["tuning"] = unbuild(self.level.tuning)
        if layout.decor != Decor():
            facts["decor"] = unbuild(layout.decor)
        if layout.art:
            facts["art"] = layout.art
        for looks in ("art", "decor"):  # If it is too large, it is saved without these.
            if len(_as_json(facts)) > MAX_CHUNK_BYTES - _SPARE_BYTES:
                facts.pop(looks, None)
        return _as_json(facts)


def _as_json(facts: object) -> bytes:
    return json.dumps(facts, separators=(",", ":")).encode()


def unpack_header(data: bytes) -> Header:
    """Raises `ReplayError`."""
    try:
        table = json.loads(data)
        server, recorded, the_map = build(_Facts, table, "header", strict=False)
        walls = tuple(Wall(*wall) for wall in the_map.walls)
        pickups = tuple(PickupSpot(*spot) for spot in the_map.pickups)
        layout = Layout(**the_map._asdict())._replace(walls=walls, pickups=pickups)
        layout = layout._replace(decor=finish(read_decor(table.get("decor", {}))))
        layout = layout._replace(art=str(table.get("art", "")))  # checked as it is decoded
        check_overlap(layout)
        return Header(make_level(layout, _tuning(table.get("tuning"))), server, recorded)
    except (ValueError, RecursionError) as error:
        raise ReplayError(str(error)) from None


@functools.cache
def _todays_tuning() -> Any:
    return unbuild(load_tuning())


def _tuning(recorded: object) -> Tuning:
    """A value that the rules have dropped since is passed over. One that is new takes today's."""
    if isinstance(recorded, dict):
        for name, part in _todays_tuning().items():
            if isinstance(part, dict) and isinstance(old := recorded.get(name, {}), dict):
                recorded[name] = part | old
    return build_tuning(recorded, strict=False)
