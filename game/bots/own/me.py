"""What `play` is told: what a person would see on the screen, in plain names and numbers."""

import math
import random
from dataclasses import dataclass, field
from typing import Any

from game.bots.goals import Goals
from game.bots.objectives import best_goal
from game.bots.screen import Screen
from game.maps.layout import Point
from game.rules.bodies import Flag
from game.rules.level import Level
from game.rules.modes import teammates
from game.rules.perception import Perception
from game.rules.units import NOBODY
from game.rules.weapons import is_of_use


@dataclass(frozen=True)
class Enemy:
    """Someone in sight who can be hurt."""

    id: int
    name: str
    x: float
    y: float
    distance: float
    weapon: str
    is_shooting: bool
    is_reloading: bool
    is_shielding: bool


@dataclass(frozen=True)
class Pickup:
    """Health or a weapon, lying on the floor."""

    kind: str  # "health", or a weapon's name
    x: float
    y: float
    distance: float


@dataclass(frozen=True)
class Teammate:
    """Someone on your team who is alive. You always know where they are."""

    id: int
    name: str
    x: float
    y: float
    distance: float


@dataclass(frozen=True)
class Marker:
    """An objective. You always know where it is."""

    kind: str  # "flag", "base", "zone" or "point"
    team: str | None  # that owns or holds it
    x: float
    y: float
    distance: float
    radius: float
    carrier: int | None  # a player's id
    is_contested: bool


@dataclass(frozen=True)
class Me:
    """Your bot, and all that it knows. Lengths are in tiles: x runs right and y down."""

    x: float
    y: float
    health: int
    energy: float  # for the dodge and the shield
    weapon: str  # in hand
    ammo: int  # in its magazine
    weapons: list[str]  # carried, and not empty; never an empty list
    enemies: list[Enemy]  # nearest first
    pickups: list[Pickup]  # of use to you; the one that you are going to, then nearest first
    somewhere: Point  # a place to explore; it changes when you get there
    seconds: float  # that it has played
    memory: dict[Any, Any]  # yours; it lasts the whole run
    id: int = NOBODY
    team: str | None = None  # "red" or "blue", in a mode with teams
    teammates: list[Teammate] = field(default_factory=list)  # nearest first
    markers: list[Marker] = field(default_factory=list)  # nearest first
    objective: Point | None = None  # where one of the game's bots would go in your place


class Observer:
    """Turns each tick's perception into the `Me` that `play` is given."""

    def __init__(self, level: Level, rng: random.Random, memory: dict[Any, Any]) -> None:
        self._level, self._memory = level, memory
        self._goals = Goals(level, rng)
        self._somewhere: Point | None = None
        self._out_of_reach: set[Point] = set()

    def end_trip(self, goal: Point, *, has_arrived: bool) -> None:
        if goal == self._somewhere:
            self._somewhere = None
        if not has_arrived and any(goal == spot[1:] for spot in self._level.arena.layout.pickups):
            self._out_of_reach.add(goal)

    def look(self, seen: Perception, screen: Screen, goal: Point | None, seconds: float) -> Me:
        """Describe this tick, for a bot that is on its way to `goal`."""
        pawn, loadout, rows = seen.pawn, seen.pawn.loadout, self._level.tuning.weapons
        self._somewhere = self._somewhere or self._goals.somewhere(pawn.position)
        loaded = [slot for slot, ammo in sorted(loadout.ammo.items()) if any(ammo)]
        objective = best_goal(seen)
        return Me(
            *pawn.position,
            health=seen.vitals.health,
            energy=pawn.guard.energy,
            weapon=rows[loadout.slot].name,
            ammo=loadout.ammo[loadout.slot].magazine,
            weapons=[rows[slot].name for slot in loaded or [loadout.slot]],
            enemies=sorted(self._enemies(seen, screen), key=lambda enemy: enemy.distance),
            # The way to a place often starts by leading away, and another is then the nearest.
            pickups=sorted(
                self._pickups(seen, screen), key=lambda it: ((it.x, it.y) != goal, it.distance)
            ),
            somewhere=self._somewhere,
            seconds=seconds,
            memory=self._memory,
            id=seen.player_id,
            team=seen.team.json_name,
            teammates=sorted(_teammates(seen), key=lambda teammate: teammate.distance),
            markers=sorted(_markers(seen), key=lambda marker: marker.distance),
            objective=objective.position if objective else None,
        )

    def _enemies(self, seen: Perception, screen: Screen) -> list[Enemy]:
        return [
            Enemy(
                key,
                seen.roster[key].nickname,
                *body.position,
                distance=math.dist(screen.eye, body.position),
                weapon=self._level.tuning.weapons[body.slot].name,
                is_shooting=Flag.SHOOTING in body.flags,
                is_reloading=Flag.RELOADING in body.flags,
                is_shielding=Flag.SHIELDING in body.flags,
            )
            for key, body in seen.enemies.items()
            if key in seen.roster and screen.shows(body.position)
            if Flag.PROTECTED not in body.flags
        ]

    def _pickups(self, seen: Perception, screen: Screen) -> list[Pickup]:
        tuning = self._level.tuning
        return [
            Pickup(kind, x, y, math.dist(screen.eye, (x, y)))
            for kind, x, y in screen.pickups(seen).values()
            if (x, y) not in self._out_of_reach
            if is_of_use(tuning, kind, seen.vitals.health, seen.pawn.loadout)
        ]


def _teammates(seen: Perception) -> list[Teammate]:
    friends, eye = teammates(seen.roster, seen.player_id), seen.pawn.position
    return [
        Teammate(key, seen.roster[key].nickname, *body.position, math.dist(eye, body.position))
        for key, body in seen.others.items()
        if key in friends
    ]


def _markers(seen: Perception) -> list[Marker]:
    return [
        Marker(
            each.kind.name.lower(),
            each.team.json_name,
            *each.position,
            distance=math.dist(seen.pawn.position, each.position),
            radius=each.radius,
            carrier=each.carrier or None,
            is_contested=each.is_contested,
        )
        for each in seen.markers.values()
    ]
