"""What a bot is allowed to notice. This is the only file that reads where the others are.

A perception may list everyone, but a person sees just the screen around them. So a bot notices an
enemy only if they are on it and in line of sight, and acts only after a reaction time.
Of anyone else it knows where it last saw them, or the direction that a hit came from.
"""

import math
import random
from collections import deque

from game.bots.screen import Screen
from game.bots.skill import Skill
from game.bots.think_rate import steps
from game.maps.layout import Point
from game.rules.bodies import Body, Flag
from game.rules.hitboxes import Block, block_of
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.units import along, angle_of

_SCAN_STEPS = 3  # between looks for someone new, which is the costly part
_GLIMPSE_STEPS = steps(0.5)  # an enemy who is back in sight this soon needs no new reaction time
_GUESSED_TILES = 6.0  # how far off an unseen attacker is guessed to be
_CARRIER_NEARNESS = 0.15  # a flag's carrier counts as this share of their distance
_IN_LINE_TILES = 0.35
_UNDER_FIRE_STEPS = steps(0.8)  # after a hit
_SCOPE_STEPS = steps(1.2)  # how long it looks for an unseen attacker through its sights


class Senses:
    """Tracks one enemy at a time: who they are, and where they are or probably are."""

    def __init__(self, level: Level, skill: Skill, rng: random.Random) -> None:
        self.enemy: Body | None = None  # in sight now, and reacted to
        self.enemy_id: int | None = None  # kept while they are out of sight
        self.suspected_position: Point | None = None  # where an enemy probably is
        self.is_friend_in_the_way = False  # of a shot at the enemy, and could be hurt by it
        self._level, self._skill, self._rng = level, skill, rng
        self._now = rng.randrange(_SCAN_STEPS)  # so that bots scan on different ticks
        self._health = 0
        self._reacts_at = 0
        self._last_seen_at = 0
        self._last_seen_place: Point = (0.0, 0.0)
        self._forgets_at = 0
        self._hurt_at = -math.inf
        self._reacts_to_hit_at = 0
        self._scopes_until = 0
        # Whether the enemy's shield faced it, over the last reflex time. It acts on the oldest.
        self._shields = deque([False], maxlen=steps(skill.reflex_seconds) + 1)

    @property
    def is_under_fire(self) -> bool:
        is_shot_at = self.enemy is not None and Flag.SHOOTING in self.enemy.flags
        return is_shot_at or self._now - self._hurt_at < _UNDER_FIRE_STEPS

    @property
    def is_scoping(self) -> bool:
        """Whether it is looking for an attacker who may be beyond the edge of the screen."""
        return self._now < self._scopes_until

    @property
    def is_enemy_shielded(self) -> bool:
        return self._shields[0]

    def update(self, seen: Perception, screen: Screen) -> None:
        self._now += 1
        was_hurt, self._health = seen.vitals.health < self._health, seen.vitals.health
        if was_hurt:
            self._notice_hit()
        body = self._look(seen, screen, was_hurt)
        self._shields.append(body is not None and self._is_shielded(body, screen.eye))
        self.enemy = body if self._now >= self._reacts_at else None
        self.is_friend_in_the_way = self._endangers_a_friend(seen, screen)
        if self.enemy:
            self._suspect(self.enemy.position)
            self._scopes_until = 0
        elif self._now == self._reacts_at:
            self._suspect(self._last_seen_place)  # they were gone before it could react
        elif self._now == self._reacts_to_hit_at and not body:
            self._suspect(self._toward_hit(screen.eye, seen.vitals.hurt_from))
            self._scopes_until = self._now + _SCOPE_STEPS
        elif self._now >= self._forgets_at:
            self.suspected_position = None

    def forget_position(self) -> None:
        self.suspected_position = None

    def _notice_hit(self) -> None:
        self._hurt_at = self._now
        if self._reacts_to_hit_at < self._now:  # more hits do not delay the reaction to the first
            self._reacts_to_hit_at = self._now + steps(self._skill.reflex_seconds)

    def _look(self, seen: Perception, screen: Screen, was_hurt: bool) -> Body | None:
        """Keep the same enemy while they are in sight. After a hit, look for a much nearer one.

        While anyone carries a flag, it also looks out for them.
        """
        body = None if self.enemy_id is None else seen.others.get(self.enemy_id)
        if body is None and self.enemy and not _is_alive(seen, self.enemy_id):
            self.suspected_position = None  # it saw them die
        if body and not (_can_fight(screen, body) and _is_enemy(seen, self.enemy_id)):
            body = None
        if was_hurt or (self._now % _SCAN_STEPS == 0 and (body is None or _carriers(seen))):
            body = self._scan(seen, screen, body)
        if body:
            if self._now - self._last_seen_at > _GLIMPSE_STEPS:
                self._start_reacting()
            self._last_seen_at, self._last_seen_place = self._now, body.position
        return body

    def _scan(self, seen: Perception, screen: Screen, current: Body | None) -> Body | None:
        carriers = _carriers(seen)

        def weighted(distance: float, player_id: int | None) -> float:
            return distance * (_CARRIER_NEARNESS if player_id in carriers else 1)

        limit = math.inf
        if current:
            limit = weighted(math.dist(screen.eye, current.position), self.enemy_id) / 2
        near = [
            (weighted(distance, key), key) for distance, key in screen.distances_to(seen.enemies)
        ]
        for distance, player_id in sorted(near):
            if distance >= limit:
                break
            if _can_fight(screen, seen.others[player_id]):
                self.enemy_id = player_id
                self._start_reacting()
                return seen.others[player_id]
        return current

    def _endangers_a_friend(self, seen: Perception, screen: Screen) -> bool:
        if not (seen.mode.has_friendly_fire and self.enemy):
            return False
        eye, target = screen.eye, self.enemy.position
        friends = (body.position for key, body in seen.others.items() if not _is_enemy(seen, key))
        # Going by way of someone who is nearly in line is hardly longer than going straight.
        longest = math.dist(eye, target) + _IN_LINE_TILES
        return any(math.dist(eye, at) + math.dist(at, target) < longest for at in friends)

    def _is_shielded(self, body: Body, position: Point) -> bool:
        if Flag.SHIELDING not in body.flags:
            return False
        from_angle = angle_of(position[0] - body.x, position[1] - body.y)
        return block_of(self._level.tuning, body, from_angle) in (Block.BLOCKED, Block.PARRIED)

    def _start_reacting(self) -> None:
        delay_seconds = self._skill.reaction_seconds * self._rng.uniform(0.8, 1.3)
        self._reacts_at = self._now + steps(delay_seconds)

    def _suspect(self, point: Point) -> None:
        self.suspected_position = point
        self._forgets_at = self._now + steps(self._skill.memory_seconds)

    def _toward_hit(self, position: Point, from_angle: float) -> Point:
        """A person is shown the direction of a hit, and not the distance."""
        wall = self._level.arena.cast_ray(position, along(position, from_angle, _GUESSED_TILES))
        return along(position, from_angle, _GUESSED_TILES * (0.9 * wall.fraction if wall else 1))


def _is_alive(seen: Perception, player_id: int | None) -> bool:
    """Ask the scoreboard, because a body is also missing when the server has culled it."""
    data = None if player_id is None else seen.roster.get(player_id)
    return data is not None and data.is_alive


def _is_enemy(seen: Perception, player_id: int | None) -> bool:
    data = None if player_id is None else seen.roster.get(player_id)
    return not (data and data.team and data.team is seen.team)


def _carriers(seen: Perception) -> set[int]:
    return {marker.carrier for marker in seen.markers.values() if marker.carrier}


def _can_fight(screen: Screen, body: Body) -> bool:
    return Flag.PROTECTED not in body.flags and screen.shows(body.position)
