"""Where a map's flags, hills and team spawns are. What the mapper left out is placed here.

Every place that is chosen can be reached: it is a spawn, or a straight walk from one.
"""

import itertools
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from game.maps.arena import Arena
from game.maps.layout import FLAG, HILL, SPAWN, TEAMS, Layout, MapObject, Point

HILL_RADIUS = 3.0  # tiles, unless the mapper drew a shape
MAX_HILL_RADIUS = 16.0
MAX_HILL_CORNERS = 16  # a shape with more, such as an ellipse, becomes a circle

_HILLS = 4
_MAX_PLACES = 32  # compared, so that a map with many spawns takes no longer
_LEAST_APART = 8.0  # tiles, where the map has the room


class Hill(NamedTuple):
    centre: Point
    radius: float = HILL_RADIUS
    corners: tuple[Point, ...] = ()  # around the centre


def spawns_open_to(layout: Layout, team: str) -> Sequence[Point]:
    """Return every spawn but the other team's."""
    owners = {(each.x, each.y): each.properties["team"] for each in _objects(layout, SPAWN)}
    return [at for at in layout.spawns if owners.get(at, team) == team] or layout.spawns


def flag_places(arena: Arena, body_radius: float, rng: random.Random) -> tuple[Point, Point]:
    """Return red's and blue's. Flags that are placed here are far apart, in similar places."""
    layout = arena.layout
    drawn = {each.properties["team"]: (each.x, each.y) for each in _objects(layout, FLAG)}
    if len(drawn) == 2:
        return drawn["red"], drawn["blue"]
    places = _places(arena, body_radius)
    landmarks = [*places, *((x, y) for _, x, y in layout.pickups[:_MAX_PLACES])]
    reds, blues = (
        [drawn[team]] if team in drawn else _flag_candidates(layout, team, places) for team in TEAMS
    )
    distances = {at: sorted(math.dist(at, each) for each in landmarks) for at in (*reds, *blues)}

    def score(pair: tuple[Point, Point]) -> float:
        """On a symmetric map, two fair places are at the same distances from everything."""
        return math.dist(*pair) - 2 * math.dist(distances[pair[0]], distances[pair[1]])

    pairs = list(itertools.product(reds, blues))
    far = max(math.dist(*pair) for pair in pairs) * 0.7
    red, blue = max((pair for pair in pairs if math.dist(*pair) >= far), key=score)
    # If nothing on the map belongs to a team, a coin chooses the ends.
    return (blue, red) if reds == blues and rng.random() < 0.5 else (red, blue)


def hill_places(arena: Arena, body_radius: float) -> list[Hill]:
    """Return the hills, with the nearest to the middle first. Placed ones are open and apart."""
    layout = arena.layout
    middle = layout.width / 2, layout.height / 2
    if drawn := _objects(layout, HILL):
        return sorted(map(_hill_of, drawn), key=lambda hill: math.dist(hill.centre, middle))
    places = _places(arena, body_radius)
    between = [
        ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
        for a, b in itertools.combinations(places, 2)
        if arena.is_clear(a, b, body_radius)
    ]

    def cost(place: Point) -> float:
        wall = arena.nearest_wall(place, HILL_RADIUS)
        return math.dist(place, middle) - 6 * (wall.distance if wall else HILL_RADIUS)

    chosen: list[Point] = []
    for place in sorted({*places, *between}, key=lambda place: (cost(place), place)):
        if len(chosen) < _HILLS and all(math.dist(place, at) >= _LEAST_APART for at in chosen):
            chosen.append(place)
    return [Hill(place) for place in chosen]


def _objects(layout: Layout, kind: str) -> list[MapObject]:
    return [each for each in layout.objects if each.kind == kind]


def _flag_candidates(layout: Layout, team: str, places: list[Point]) -> Sequence[Point]:
    """Return the team's spawns if the other team owns any, and otherwise `places`."""
    spawns = spawns_open_to(layout, team)
    return places if len(spawns) == len(layout.spawns) else spawns[:_MAX_PLACES]


def _hill_of(drawn: MapObject) -> Hill:
    centre = drawn.x, drawn.y
    distances = [math.dist(corner, centre) for corner in drawn.corners]
    if not distances:
        return Hill(centre)
    if len(distances) > MAX_HILL_CORNERS or max(distances) > MAX_HILL_RADIUS:
        return Hill(centre, min(sum(distances) / len(distances), MAX_HILL_RADIUS))
    return Hill(centre, max(distances), tuple((x - drawn.x, y - drawn.y) for x, y in drawn.corners))


def _places(arena: Arena, body_radius: float) -> list[Point]:
    """Return some of the spawns. If they are all in one spot, add places a walk away from it."""
    spawns = arena.layout.spawns
    places = list(spawns[:: math.ceil(len(spawns) / _MAX_PLACES)])
    x, y = start = places[0]
    if all(math.dist(start, place) < _LEAST_APART for place in places):
        for angle in (turn * math.tau / 16 for turn in range(16)):
            steps = ((x + n * math.cos(angle), y + n * math.sin(angle)) for n in range(1, 64))
            walk = itertools.takewhile(lambda end: arena.is_clear(start, end, body_radius), steps)
            places += list(walk)[-1:]
    return places
