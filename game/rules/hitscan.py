"""Where a ray goes. The shooter's client and the server both call `trace_shot`.

The client passes the bodies that it is drawing and uses the answer for effects alone. The server
passes the same bodies, rebuilt from its history, and uses the answer for damage.
"""

from collections.abc import Iterable

from game.maps.layout import Point
from game.rules.bodies import Bodies, Body, LazyBlend
from game.rules.hitboxes import TIE_DIGITS, Contact, victims_along, wall_contact
from game.rules.level import Level
from game.rules.shot import Shot
from game.rules.targets import Targets
from game.rules.units import along

_SLACK = 0.01  # tiles, for rounding


def trace_shot(
    level: Level, shot: Shot, bodies: Bodies, targets: Targets, spared: Iterable[int] = ()
) -> list[Contact]:
    """Return what each pellet meets, in order, up to and including what stops it.

    It passes through the shooter, and through the `spared`, who are their team-mates.
    """
    reach, radius = shot.mode(level.tuning).range, level.tuning.player.radius
    ends = [along(shot.origin, angle, reach) for angle in shot.pellet_angles(level.tuning)]
    others = _near(bodies, [shot.origin, *ends], radius + _SLACK)
    for player_id in (shot.shooter, *spared):
        others.pop(player_id, None)
    return [contact for end in ends for contact in _trace(level, shot, end, others, targets)]


def _near(bodies: Bodies, points: list[Point], margin: float) -> dict[int, Body]:
    """A box round the rays rules out most of a crowd at little cost."""
    xs, ys = zip(*points, strict=True)
    left, right = min(xs) - margin, max(xs) + margin
    top, bottom = min(ys) - margin, max(ys) + margin
    if isinstance(bodies, LazyBlend):
        bodies = bodies.near((left, top, right, bottom))
    return {
        key: body
        for key, body in bodies.items()
        if left <= body.x <= right and top <= body.y <= bottom
    }


def _trace(level: Level, shot: Shot, end: Point, bodies: Bodies, targets: Targets) -> list[Contact]:
    wall = wall_contact(level, shot.origin, end)
    met, pierce = [], shot.mode(level.tuning).pierce
    for contact in victims_along(level, shot.origin, end, bodies, targets, earlier={}):
        if round(contact.fraction, TIE_DIGITS) >= round(wall.fraction, TIE_DIGITS):
            break
        if contact.is_hit and pierce > 0:
            contact, pierce = contact._replace(goes_on=True), pierce - 1
        met.append(contact)
        if not contact.goes_on:
            return met
    return [*met, wall]
