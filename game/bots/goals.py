"""Where to go between fights: to a pickup that is worth the walk, the objective, or on patrol.

A bot keeps its destination until it arrives, the place is of no more use, or a greater need comes
up. A route often starts by leading away from its end, so a bot that always chose the nearest pickup
would walk back and forth.
"""

import math
import random
from typing import NamedTuple

from game.bots.objectives import best_goal
from game.bots.screen import Screen
from game.bots.think_rate import steps
from game.bots.weapon_choice import is_armed
from game.maps.layout import HEALTH, PickupSpot, Point
from game.rules.level import Level
from game.rules.modes import Goal
from game.rules.perception import Perception
from game.rules.tuning import Tuning
from game.rules.units import along
from game.rules.weapons import is_of_use

_RECONSIDER_STEPS = steps(0.5)
# A client hears that it took a pickup a round trip after it got there.
_VISITED_STEPS = steps(2.0)
_UNREACHABLE_STEPS = steps(60.0)
_GIVE_UP_STEPS = steps(3.0)  # after it finds no way to a goal
_WALK_TILES = 40.0  # how far it will go for a need of 1
_DETOUR_TILES = 14.0  # the same, on its way to a goal with an urgency of 1
_PATROL_CHOICES = 4


class Destination(NamedTuple):
    """A pickup to fetch, a place that serves a goal, or a place to patrol to."""

    position: Point
    spot: int | None = None  # an index into the layout's pickups, or a drop's id
    need: float = 0.0  # for that pickup
    urgency: float = 0.0  # of the goal that it serves, or is a detour from
    kind: str = ""  # of the pickup


def need_for(tuning: Tuning, kind: str, seen: Perception) -> float:
    """How much a bot wants a kind of pickup. A weapon that it lacks is 1."""
    health, loadout = seen.vitals.health, seen.pawn.loadout
    if not is_of_use(tuning, kind, health, loadout):
        return 0.0
    slot = tuning.slot_of(kind)
    if slot is None:
        return 3 * (1 - health / tuning.player.health)
    if slot not in loadout.ammo:
        return 1.0 if len(loadout.ammo) == 1 else 0.4
    weapon, ammo = tuning.weapons[slot], loadout.ammo[slot]
    left = ammo.reserve / weapon.reserve if weapon.reserve else ammo.magazine / weapon.magazine
    return (1 - left) ** 2


class Goals:
    """Chooses a bot's destination, and remembers the places that it has visited or cannot reach."""

    def __init__(self, level: Level, rng: random.Random) -> None:
        self._level, self._rng = level, rng
        self._kinds = [HEALTH, *(weapon.name for weapon in level.tuning.weapons)]
        self._destination: Destination | None = None
        self._avoided_until: dict[Point, int] = {}
        self._gives_up_until = 0
        self._now = 0
        self._thinks_at = 0

    def current(self, seen: Perception, screen: Screen) -> Destination:
        """Return the place to walk to now."""
        self._now += 1
        if self._destination is None or self._now >= self._thinks_at:
            self._thinks_at = self._now + _RECONSIDER_STEPS + self._rng.randrange(2)
            self._destination = self._think(seen, screen.pickups(seen))
        return self._destination

    def finish(self, *, has_arrived: bool) -> None:
        if self._destination and self._destination.urgency and self._destination.spot is None:
            self._gives_up_until = 0 if has_arrived else self._now + _GIVE_UP_STEPS
        elif self._destination:
            self._avoided_until = {at: t for at, t in self._avoided_until.items() if t > self._now}
            wait = _VISITED_STEPS if has_arrived else _UNREACHABLE_STEPS
            self._avoided_until[self._destination.position] = self._now + wait
        self._destination = None

    def somewhere(self, position: Point) -> Point:
        """Choose a landmark about a screen away. Such walks cross the busy middle of the map."""
        layout, screen_width = self._level.arena.layout, self._level.tuning.player.view_width
        landmarks = self._rng.choices(layout.spawns + layout.pickups, k=_PATROL_CHOICES)
        picks = [landmark[-2:] for landmark in landmarks]  # Both kinds end with x and y.
        places = [p for p in picks if math.dist(position, p) > 2 and not self._is_avoided(p)]
        if places:
            return min(places, key=lambda place: abs(math.dist(position, place) - screen_width))
        x, y = (centre + self._rng.uniform(-screen_width, screen_width) / 2 for centre in position)
        return max(1, min(layout.width - 1, x)), max(1, min(layout.height - 1, y))

    def _think(self, seen: Perception, pickups: dict[int, PickupSpot]) -> Destination:
        goal = best_goal(seen) if self._now >= self._gives_up_until else None
        if pickup := self._pickup(seen, pickups, goal):
            return pickup._replace(urgency=goal.urgency if goal else 0.0)
        last = self._destination
        if goal:
            return Destination(self._place_within(goal, last), urgency=goal.urgency)
        is_on_patrol = last and last.spot is None and not last.urgency
        return last if last and is_on_patrol else Destination(self.somewhere(seen.pawn.position))

    def _pickup(
        self, seen: Perception, pickups: dict[int, PickupSpot], goal: Goal | None
    ) -> Destination | None:
        """Keep to the pickup that it is fetching, unless it needs another more."""
        needs = {kind: need_for(self._level.tuning, kind, seen) for kind in self._kinds}
        last, best = self._destination, self._best_pickup(seen, pickups, needs, goal)
        if last and last.spot is not None and pickups.get(last.spot) == (last.kind, *last.position):
            need = needs[last.kind]
            if need and (best is None or best.need <= need):
                return last._replace(need=need)
        return best

    def _best_pickup(
        self,
        seen: Perception,
        pickups: dict[int, PickupSpot],
        needs: dict[str, float],
        goal: Goal | None,
    ) -> Destination | None:
        """With a goal, it considers only a short detour to a pickup in plain sight."""
        arena, position, best, best_score = self._level.arena, seen.pawn.position, None, 0.0
        reach = _DETOUR_TILES / goal.urgency if goal else _WALK_TILES
        if not is_armed(self._level.tuning, seen.pawn.loadout):
            reach, goal = math.inf, None  # With nothing left to shoot with, any walk is worth it.
        for index, (kind, x, y) in pickups.items():
            need = needs[kind]
            if not need or abs(x - position[0]) > need * reach:  # rules out most of a large map
                continue
            distance = math.dist(position, (x, y))
            if distance > need * reach:
                continue
            score = need / (distance + 3)
            if score <= best_score or self._is_avoided((x, y)):
                continue
            if goal is None or arena.is_clear(position, (x, y)):
                best, best_score = Destination((x, y), index, need, kind=kind), score
        return best

    def _place_within(self, goal: Goal, last: Destination | None) -> Point:
        """Choose one place after another in the goal's circle, so that the bot keeps moving."""
        if last and last.urgency and math.dist(last.position, goal.position) <= goal.radius:
            return last.position
        arena, room = self._level.arena, self._level.tuning.player.radius
        # A goal's middle may be in a wall, as when a hill lies around a pillar.
        is_open = arena.nearest_wall(goal.position, room / 2) is None
        for _ in range(_PATROL_CHOICES if goal.radius else 0):
            distance = goal.radius * math.sqrt(self._rng.random())
            place = along(goal.position, self._rng.uniform(0, math.tau), distance)
            is_in_view = not is_open or arena.is_clear(goal.position, place)
            if is_in_view and arena.nearest_wall(place, room) is None:
                return place
        return goal.position

    def _is_avoided(self, place: Point) -> bool:
        return self._avoided_until.get(place, 0) > self._now
