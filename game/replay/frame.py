"""What a replay holds of one tick."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from game.rules.bodies import Bodies
from game.rules.drops import Drops
from game.rules.events import Banner, Damage, FatalShot, Kill, PickedUp
from game.rules.flight import Flight, Stop
from game.rules.modes import Markers, ModeState
from game.rules.pawn import Pawn
from game.rules.projectile_data import ProjectileData
from game.rules.records import Match, Pickup, PlayerData, PlayerScore, Tallies, Vitals
from game.rules.shot_reports import Inspection
from game.rules.targets import Targets
from game.rules.weapons import Phase


class Status(NamedTuple):
    """What a player's own screen tells them, and nobody else's."""

    health: int = 0
    respawn_tick: int = 0
    fell_x: float = 0.0  # while dead
    fell_y: float = 0.0
    carried: int = 0  # a flag for each slot
    jammed: int = 0  # likewise
    magazine: int = 0  # of the weapon in hand
    reserve: int = 0
    phase: Phase = Phase.READY
    reload_ticks: int = 0  # left

    @classmethod
    def of(cls, pawn: Pawn, vitals: Vitals) -> "Status":
        loadout = pawn.loadout
        if not pawn.is_alive:
            return cls(0, vitals.respawn_tick, *pawn.position)
        carried, phase = sum([1 << slot for slot in loadout.ammo]), loadout.phase
        ammo, timer = loadout.ammo[loadout.slot], loadout.timer if phase is Phase.RELOADING else 0
        return cls(vitals.health, 0, 0.0, 0.0, carried, loadout.jammed, *ammo, phase, timer)


class Frame(NamedTuple):
    """The state after one tick, and what happened on it."""

    tick: int
    # State, by id.
    matches: Mapping[int, Match]  # one, under 0
    roster: Mapping[int, PlayerData]
    bodies: Bodies
    statuses: Mapping[int, Status]
    taken: Mapping[int, Pickup]
    flights: Mapping[int, Flight]  # those that stop on this tick included
    targets: Targets
    tallies: Tallies  # once the match has finished
    # What happened on this tick, each with the id of the player who did it.
    impacts: Sequence[tuple[int, ProjectileData]]
    shots: Sequence[tuple[int, Inspection]]  # as judged; a projectile's, when it has stopped
    damage: Sequence[tuple[int, Damage]]
    kills: Sequence[tuple[int, Kill]]
    fatal_shots: Sequence[tuple[int, FatalShot]]
    pickups: Sequence[tuple[int, PickedUp]]
    stops: Sequence[tuple[int, Stop]]  # with the projectile's id
    # Version 2 added these.
    modes: Mapping[int, ModeState] = MappingProxyType({})  # one, under 0
    scores: Mapping[int, PlayerScore] = MappingProxyType({})  # `roster` shows them too
    markers: Markers = MappingProxyType({})
    banners: Sequence[tuple[int, Banner]] = ()  # with the id of the only one who is told, or 0
    drops: Drops = MappingProxyType({})

    @property
    def match(self) -> Match:
        return self.matches.get(0, Match())

    @property
    def mode(self) -> ModeState:
        return self.modes.get(0, ModeState())
