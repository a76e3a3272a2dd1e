"""What the markers ask of a player: take a flag, guard one, chase or escort a carrier, hold a zone.

This reads only the markers and the scoreboard, which every player is shown. So it knows no mode,
and it works the same on the server, in a client, and in a mod's mode. A mode that wants something
else of its bots gives them goals of its own.
"""

import math

from game.maps.layout import Point
from game.rules.modes import Goal, Marker, MarkerKind, teammates
from game.rules.perception import Perception

# Urgencies. A bot with a `PRESSING` goal walks on while it shoots, and does not stop to fight.
GUARDING, USUAL, PRESSING, CARRYING = 1.0, 2.0, 3.0, 5.0

_LAST_DASH_TILES = 9.0  # from this near, an objective is worth more than a fight
_GUARD_TILES = 5.0
_ESCORT_TILES = 3.5
_AT_HOME_TILES = 0.1


def best_goal(seen: Perception) -> Goal | None:
    """Choose by urgency and nearness among the mode's goals or, with none, the markers'."""

    def score(goal: Goal) -> float:
        return goal.urgency / (math.dist(seen.pawn.position, goal.position) + _LAST_DASH_TILES)

    goals = seen.goals or (_marker_goals(seen) if seen.markers else ())
    return max((goal for goal in goals if goal.urgency > 0), key=score, default=None)


def _marker_goals(seen: Perception) -> list[Goal]:
    zones = [each for each in seen.markers.values() if each.kind is MarkerKind.ZONE]
    return _flag_goals(seen) + [_hold(seen, zone) for zone in zones]


def _flag_goals(seen: Perception) -> list[Goal]:
    flags = [each for each in seen.markers.values() if each.kind is MarkerKind.FLAG]
    base = _own(seen, MarkerKind.BASE)
    own = _own(seen, MarkerKind.FLAG)
    theirs = [flag for flag in flags if flag is not own]
    lost = own if own and base and math.dist(own.position, base.position) > _AT_HOME_TILES else None
    if any(flag.carrier == seen.player_id for flag in theirs):
        return [_carry(seen, base, lost)] if base else []
    if own and _is_defender(seen):
        return [_fetch(seen, own) if lost else Goal(own.position, _GUARD_TILES, GUARDING)]
    friends = teammates(seen.roster, seen.player_id)
    goals = [
        Goal(flag.position, _ESCORT_TILES, USUAL) if flag.carrier in friends else _fetch(seen, flag)
        for flag in theirs
    ]
    if lost and base:
        # Nobody can score until it is back, so a carrier who is nearly home needs no escort.
        is_waiting = [math.dist(goal.position, base.position) < _LAST_DASH_TILES for goal in goals]
        return [_fetch(seen, lost), *([] if all(is_waiting) else goals)]
    return goals


def _own(seen: Perception, kind: MarkerKind) -> Marker | None:
    team = seen.team
    return next(
        (m for m in seen.markers.values() if m.kind is kind and team and m.team is team), None
    )


def _is_defender(seen: Perception) -> bool:
    """The third player of a team defends, and every fourth after that."""
    friends = teammates(seen.roster, seen.player_id)
    return sum(key < seen.player_id and seen.roster[key].is_connected for key in friends) % 4 == 2


def _carry(seen: Perception, base: Marker, lost: Marker | None) -> Goal:
    """Run home. If the team's own flag is away, wait there, or return it if it lies near."""
    if lost is None:
        return Goal(base.position, urgency=CARRYING)
    if not lost.carrier and _is_near(seen, lost.position):
        return Goal(lost.position, urgency=CARRYING)
    return Goal(base.position, _ESCORT_TILES, PRESSING)


def _fetch(seen: Perception, flag: Marker) -> Goal:
    """Touch a flag that lies still, or chase whoever has it."""
    is_pressing = flag.carrier or _is_near(seen, flag.position)
    return Goal(flag.position, urgency=PRESSING if is_pressing else USUAL)


def _hold(seen: Perception, zone: Marker) -> Goal:
    """Run onto a zone that is not the team's. On one that is, fight off whoever comes."""
    is_safe = seen.team and zone.team is seen.team and not zone.contains(seen.pawn.position)
    is_pressing = _is_near(seen, zone.position, zone.radius) and not is_safe
    return Goal(*_inside(zone), PRESSING if is_pressing else USUAL)


def _inside(zone: Marker) -> tuple[Point, float]:
    """Return the centre and the radius of a circle that is mostly within the zone."""
    if not zone.corners:
        return zone.position, 0.8 * zone.radius
    corners = [(zone.x + x, zone.y + y) for x, y in zone.corners]
    # The middle of an outline such as an L is outside it. Then try places between its corners.
    between = [_halfway(corners[at - 2], corner) for at, corner in enumerate(corners)]
    centre = next(filter(zone.contains, [zone.position, *between]), zone.position)
    sides = [_halfway(corners[at - 1], corner) for at, corner in enumerate(corners)]
    return centre, 0.8 * min(math.dist(centre, point) for point in (*corners, *sides))


def _halfway(start: Point, end: Point) -> Point:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def _is_near(seen: Perception, place: Point, radius: float = 0.0) -> bool:
    return math.dist(seen.pawn.position, place) < radius + _LAST_DASH_TILES
