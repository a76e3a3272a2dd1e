"""What a bot is allowed to notice. This is the only file that reads where the others are.

A perception lists everyone, but a person sees just the screen around them. So a bot notices an
enemy only inside that rectangle and in line of sight, and acts only after a reaction time.
Of anyone else it knows where it last saw them, or the direction that a hit came from.
"""

import math
import random

from game.bots.skill import Skill
from game.maps.layout import Point
from game.rules.bodies import Body, Flag
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.units import angle_of, direction, ticks, turn_between

_SCAN_TICKS = 6  # looking for someone new is the costly part, so it is not done every tick
_GLIMPSE_TICKS = ticks(0.5)  # an enemy who is back in sight within this is no surprise
_HUNCH_TILES = 6.0  # how far off an unseen attacker is guessed to be
_AIMED_AT_RADIANS = 0.5


class Senses:
    """One life's awareness of enemies."""

    def __init__(self, level: Level, skill: Skill, rng: random.Random) -> None:
        self.enemy: Body | None = None  # in sight now, and reacted to
        self.enemy_id: int | None = None  # kept while they are out of sight
        self.hunch: Point | None = None  # where an enemy probably is
        self._level, self._skill, self._rng = level, skill, rng
        self._now = rng.randrange(_SCAN_TICKS)  # so that bots scan on different ticks
        self._health = 0
        self._reacts_at = 0
        self._last_seen_at = 0
        self._last_seen_place: Point = (0.0, 0.0)
        self._forgets_at = 0

    def update(self, seen: Perception) -> None:
        self._now += 1
        was_hurt, self._health = seen.vitals.health < self._health, seen.vitals.health
        body = self._look(seen, was_hurt)
        self.enemy = body if self._now >= self._reacts_at else None
        if self.enemy:
            self._suspect(self.enemy.position)
        elif self._now == self._reacts_at:
            self._suspect(self._last_seen_place)  # they were gone before it could react
        elif was_hurt and not body and (source := self._source_of_hit(seen)):
            self._suspect(source)
        elif self._now >= self._forgets_at:
            self.hunch = None

    def drop_hunch(self) -> None:
        self.hunch = None

    def _look(self, seen: Perception, was_hurt: bool) -> Body | None:
        """Keep to one enemy while they are in sight, unless a hit draws the eye to a nearer one."""
        body = None if self.enemy_id is None else seen.others.get(self.enemy_id)
        if body is None and self.enemy:
            self.hunch = None  # they died before its eyes
        if body and not self._can_fight(seen.pawn.position, body):
            body = None
        if was_hurt or (body is None and self._now % _SCAN_TICKS == 0):
            body = self._scan(seen, body)
        if body:
            if self._now - self._last_seen_at > _GLIMPSE_TICKS:
                self._start_reacting()
            self._last_seen_at, self._last_seen_place = self._now, body.position
        return body

    def _scan(self, seen: Perception, current: Body | None) -> Body | None:
        position = seen.pawn.position
        player = self._level.tuning.player
        corner = math.hypot(player.view_width, player.view_height) / 2
        limit = math.dist(position, current.position) / 2 if current else corner
        distances = ((math.dist(position, (b.x, b.y)), key) for key, b in seen.others.items())
        for _, player_id in sorted(pair for pair in distances if pair[0] < limit):
            if self._can_fight(position, seen.others[player_id]):
                self.enemy_id = player_id
                self._start_reacting()
                return seen.others[player_id]
        return current

    def _can_fight(self, position: Point, body: Body) -> bool:
        player = self._level.tuning.player
        return (
            abs(body.x - position[0]) <= player.view_width / 2
            and abs(body.y - position[1]) <= player.view_height / 2
            and Flag.PROTECTED not in body.flags
            and self._level.arena.is_clear(position, body.position)
        )

    def _start_reacting(self) -> None:
        delay_seconds = self._skill.reaction_seconds * self._rng.uniform(0.8, 1.3)
        self._reacts_at = self._now + ticks(delay_seconds)

    def _suspect(self, point: Point) -> None:
        self.hunch, self._forgets_at = point, self._now + ticks(self._skill.memory_seconds)

    def _source_of_hit(self, seen: Perception) -> Point | None:
        """A person is shown the direction of a hit. Work out that much, and not the distance."""
        x, y = position = seen.pawn.position
        aims = sorted(
            (abs(turn_between(body.aim, angle_of(x - body.x, y - body.y))), body.position)
            for body in seen.others.values()
        )
        for error, shooter in aims:
            if error < _AIMED_AT_RADIANS and self._level.arena.is_clear(position, shooter):
                dx, dy = direction(angle_of(shooter[0] - x, shooter[1] - y))
                return x + dx * _HUNCH_TILES, y + dy * _HUNCH_TILES
        return None
