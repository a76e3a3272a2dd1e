"""Reads the objects that game modes and mods use: flags, hills, teams' spawns and unknown classes.

Maps made for other games use these class names too, and must still play. So an object that cannot
be used is left out with a warning, and never gets its map refused.
"""

import math
from typing import NamedTuple

from game.maps.arena import Arena
from game.maps.layout import FLAG, HILL, SPAWN, TEAMS, MapObject, Point
from game.maps.tiled import objects
from game.maps.tiled.fields import MAX_WORD_LENGTH, Fields, folded, quoted
from game.maps.tiled.objects import Frame
from game.maps.tiled.project import enum_advice
from game.maps.tiled.templates import TiledObject
from game.util.suggestions import did_you_mean

_TOUCHING = 0.001  # tiles


class Placed(NamedTuple):
    """An object, and the part of the file that it came from."""

    thing: MapObject
    source: Fields

    def moved(self, by: Point) -> "Placed":
        thing = self.thing
        corners = tuple((x + by[0], y + by[1]) for x, y in thing.corners)
        thing = thing._replace(x=thing.x + by[0], y=thing.y + by[1], corners=corners)
        return Placed(thing, self.source)


def read_object(thing: TiledObject, frame: Frame) -> Placed:
    """Raises `MapError` for an object that cannot be used."""
    properties = {
        name: value
        for name, value in thing.properties.items()
        if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    }
    if thing.class_name in (FLAG, SPAWN):
        properties["team"] = _team(thing)
    corners = tuple(objects.outline_on_map(thing, frame))
    if len(set(corners)) == 1:
        corners = ()
    name = thing.fields.text("name")[:MAX_WORD_LENGTH]
    found = MapObject(thing.class_name, name, *objects.centre(thing, frame), corners, properties)
    return Placed(found, thing.fields)


def _team(thing: TiledObject) -> str:
    team = folded(thing.properties.get("team", ""))
    if not team:
        raise thing.fields.error("it has no team; add a string property 'team': red or blue")
    if team not in TEAMS:
        raise thing.fields.error(
            f"the team {quoted(team)} is unknown.{did_you_mean(team, TEAMS)} "
            f"Set its property 'team' to red or blue{enum_advice(team)}"
        )
    return team


def usable(placed: list[Placed], arena: Arena) -> tuple[tuple[MapObject, ...], list[str]]:
    """Leave out the flags and hills that cannot be played. Return the rest, and the warnings."""
    kept, warnings = [], []
    flags: dict[object, Placed] = {}
    for each in placed:
        thing, problem = each.thing, None
        if thing.kind in (FLAG, HILL):
            problem = _misplaced(thing, arena)
        if thing.kind == FLAG and not problem:
            team = thing.properties["team"]
            if flags.setdefault(team, each) is not each:
                problem = f"the {team} team already has a flag; remove one"
        if problem:
            warnings.append(f"{each.source.where}: ignored, as {problem}")
        else:
            kept.append(thing)
    if len(flags) == 1:
        (only,) = flags.values()
        kept.remove(only.thing)
        warnings.append(f"{only.source.where}: ignored, as the other team has no flag; add one")
    return tuple(kept), warnings


def _misplaced(thing: MapObject, arena: Arena) -> str | None:
    this = f"this {thing.kind} at tile ({thing.x:g}, {thing.y:g})"
    if not (0 < thing.x < arena.layout.width and 0 < thing.y < arena.layout.height):
        return f"{this} is off the map; move it"
    # A hill with a shape may have a pillar in its middle.
    is_point = thing.kind == FLAG or not thing.corners
    if is_point and arena.nearest_wall((thing.x, thing.y), _TOUCHING):
        return f"{this} is inside a wall; move it onto open floor"
    return None
