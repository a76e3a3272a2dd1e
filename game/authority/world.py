"""Everything that the server knows about the game. The other files in this package change it."""

import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from game.authority.broad_phase import BroadPhase
from game.authority.hooks import Hooks
from game.authority.modes.base import GameMode
from game.authority.modes.deathmatch import Deathmatch
from game.authority.options import MatchOptions
from game.authority.protection import Deadlines, next_deadlines, without_expired
from game.authority.shot_record import ShotRecord
from game.maps.layout import Point
from game.rules.bodies import Bodies, Body, body_of
from game.rules.drops import Drop
from game.rules.events import WorldEvent
from game.rules.flight import Flight, Payload, Stop
from game.rules.level import Level
from game.rules.modes import Goal, Marker, ModeState, teammates
from game.rules.pawn import Pawn
from game.rules.projectile_data import ProjectileData
from game.rules.records import Match, Pickup, PlayerData, Tally, Team, Vitals
from game.rules.targets import Target
from net.ring import Ring

Item = TypeVar("Item")


@dataclass
class Player:
    """Someone who is in the arena now."""

    player_id: int
    pawn: Pawn
    vitals: Vitals
    ring: Ring[ProjectileData]
    aim: float = 0.0
    deadlines: Deadlines = field(default_factory=dict)  # of their protections
    streak: int = 0  # kills in this life
    next_step_tick: int = 0  # their next footstep comes no sooner
    may_respawn: bool = True  # a mod can keep them out
    goals: tuple[Goal, ...] = ()  # a mod's, for a bot


@dataclass
class Projectile:
    """The server's side of a `Flight`: what it will do when it stops."""

    flight: Flight
    end: Stop  # where it stops if it meets nobody
    payload: Payload
    data: object = None  # a mod's, handed to its hooks
    record: ShotRecord | None = None  # of the shot that launched it
    has_left_owner: bool = False
    was_parried: bool = False


@dataclass
class World:
    """The whole state of the game on the server."""

    level: Level
    rng: random.Random
    tick: int = 0
    hooks: Hooks = field(default_factory=Hooks)
    last_id: int = 0

    # The players, by id.
    players: dict[int, Player] = field(default_factory=dict)
    roster: dict[int, PlayerData] = field(default_factory=dict)
    tallies: dict[int, Tally] = field(default_factory=dict)  # of everyone on the roster
    awaited: dict[int, int] = field(default_factory=dict)  # dropped players, and until what tick
    ring_counts: dict[int, int] = field(default_factory=dict)  # of those who have left

    # The things in the arena.
    taken: dict[int, Pickup] = field(default_factory=dict)  # by index into the layout's pickups
    drops: dict[int, Drop] = field(default_factory=dict)
    projectiles: dict[int, Projectile] = field(default_factory=dict)
    flights: dict[int, Flight] = field(default_factory=dict)  # theirs, for snapshots to copy
    last_projectile_id: int = 0
    targets: dict[int, Target] = field(default_factory=dict)
    broad_phase: BroadPhase = field(default_factory=BroadPhase)  # set while projectiles fly
    map_dummies: list[int] = field(default_factory=list)  # their target ids
    dummy_hit_ticks: dict[int, int] = field(default_factory=dict)  # the last, by target id
    mod_markers: dict[int, Marker] = field(default_factory=dict)

    # What has happened since the last snapshots were made.
    events: list[WorldEvent] = field(default_factory=list)
    stopped: dict[int, Flight] = field(default_factory=dict)  # the flights that those events end

    # The match.
    match: Match = field(default_factory=Match)
    mode: GameMode = field(default_factory=Deathmatch)
    options: MatchOptions = field(default_factory=MatchOptions)
    recent_spawns: deque[Point] = field(default_factory=lambda: deque(maxlen=3))
    last_contest_tick: int = 0  # when anyone last had an enemy
    tie_breaks: dict[int, float] = field(default_factory=dict)  # drawn for each id in each match
    team_wishes: dict[int, Team] = field(default_factory=dict)  # by player id, oldest first

    def living(self) -> list[Player]:
        return [player for player in self.players.values() if player.pawn.is_alive]

    def bodies(self) -> Bodies:
        return {key: self.body(each) for key, each in self.players.items() if each.pawn.is_alive}

    def body(self, player: Player) -> Body:
        """Return what others see and shoot at, without any protection that has run out."""
        body = body_of(self.level.tuning, player.pawn, player.aim)
        return without_expired(body, player.deadlines, self.tick) if player.deadlines else body

    def time_protections(self, player: Player) -> None:
        """Call this after each step, and after a spawn."""
        pawn, before = player.pawn, player.deadlines
        if before or pawn.protection_ticks or pawn.guard.stance:
            player.deadlines = next_deadlines(self.level.tuning.guard, pawn, before, self.tick)

    @property
    def match_seconds(self) -> float:
        return self.options.time_limit or self.level.tuning.match.seconds

    def new_id(self) -> int:
        """Return an id for a player or a target. They share ids, so either can be a victim."""
        self.last_id += 1
        return self.last_id

    def ranking(self) -> tuple[PlayerData, ...]:
        """Return the roster with the leader first."""
        return tuple(sorted(self.roster.values(), key=lambda data: data.statistic_position))

    def team_of(self, player_id: int) -> Team:
        return self.roster[player_id].team if player_id in self.roster else Team.NONE

    def are_enemies(self, one: int, other: int) -> bool:
        return one != other and one not in teammates(self.roster, other)

    def spared_by(self, player_id: int) -> set[int]:
        """Return the team-mates whom this player's shots and blasts pass through."""
        return set() if self.options.has_friendly_fire else teammates(self.roster, player_id)

    def mode_state(self) -> ModeState:
        mode, options = self.mode, self.options
        rules = options.score_limit(mode), mode.has_teams, options.has_friendly_fire
        result = mode.is_overtime, mode.winning_team, mode.winner
        red, blue = mode.team_scores.values()
        return ModeState(mode.name, mode.title, mode.goal, *rules, red, blue, *result)

    def markers(self) -> dict[int, Marker]:
        return self.mode.markers | self.mod_markers

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """Return them in a seeded random order, so that who joined first decides nothing."""
        result = list(items)
        self.rng.shuffle(result)
        return result
