"""Interest management: send a client only the players that it could be about to see.

A wallhack can draw only what its client was sent. But sending exactly who is in sight now would
make people pop in: by the time that a snapshot is drawn, its viewer has been predicted a round
trip further on, perhaps round a corner. So the viewer counts as being anywhere that they could
get to by then, and each of the others as anywhere that they could be by the next snapshot.

That margin is what a cheat still gains. It is kept as small as the link allows.
"""

import functools
import math
from collections.abc import Callable

from game.maps.layout import Layout
from game.maps.visibility import MAX_REACH_TILES, Visibility
from game.rules.bodies import Bodies
from game.rules.level import Level
from game.rules.pawn import Pawn
from game.rules.sight import screen_reach
from game.rules.tuning import Tuning
from game.rules.units import TICK_SECONDS, length

Filter = Callable[[Pawn, float], Bodies]  # takes a viewer, and how many ticks to look ahead
Cull = Callable[[Level, Bodies, int], Filter]


def cull(level: Level, bodies: Bodies, snapshot_ticks: int) -> Filter:
    """Return the filter for one tick's bodies. All of that tick's viewers share it."""
    tuning, walls = level.tuning, visibility_of(level)
    spread = tuning.player.radius + travel(tuning, snapshot_ticks)
    places = {key: walls.around(body.position, spread) for key, body in bodies.items() if walls}

    def could_see(viewer: Pawn, ahead_ticks: float) -> Bodies:
        x, y, vx, vy = viewer.motion
        roam = travel(tuning, ahead_ticks, length(vx, vy)) if viewer.is_alive else 0.0
        across, upright = (tiles + roam + spread for tiles in _reach(tuning, *viewer.loadout.ammo))
        near = {
            key: body
            for key, body in bodies.items()
            if -across < body.x - x < across and -upright < body.y - y < upright
        }
        if walls is None:
            return near
        view = walls.seen_from(walls.around((x, y), roam))
        return {key: body for key, body in near.items() if view.touches(places[key])}

    return could_see


def travel(tuning: Tuning, ticks: float, speed: float = 0.0) -> float:
    """The furthest that someone can get in so many ticks: a dodge, and then running."""
    seconds, running = ticks * TICK_SECONDS, max(tuning.player.speed, min(speed, _fastest(tuning)))
    dodging = min(seconds, tuning.guard.dodge_seconds)
    return max(speed, _fastest(tuning)) * dodging + running * (seconds - dodging)


def _fastest(tuning: Tuning) -> float:
    return max(tuning.player.speed, tuning.guard.dodge_speed)


def _reach(tuning: Tuning, *slots: int) -> tuple[float, float]:
    """How far a screen shows, through the longest sights among these weapons."""
    sights = (tuning.weapons[slot].sights for slot in slots)
    return screen_reach(tuning, max((each.view for each in sights if each), default=0.0))


def visibility_of(level: Level) -> Visibility | None:
    """`None` if the tuning's view is too wide for a table. Then only distance hides anyone."""
    across, upright = map(math.ceil, _reach(level.tuning, *range(len(level.tuning.weapons))))
    if max(across, upright) > MAX_REACH_TILES:
        return None
    return _visibility(level.arena.layout, (across, upright))


@functools.lru_cache(maxsize=4)
def _visibility(layout: Layout, reach: tuple[int, int]) -> Visibility:
    return Visibility(layout, reach)
