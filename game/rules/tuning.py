"""The records behind assets/tuning.toml, with the range of each value.

That file explains them, and docs/mods.md explains a weapon's.
"""

import math
import tomllib
from enum import Enum, auto
from importlib import resources
from typing import Annotated, NamedTuple

from game.maps.layout import HEALTH
from game.rules.units import MAX_WEAPONS, TICK_HZ, ticks
from game.util.validation import Between, DataError, build

MAX_HEALTH = 10_000
MAX_RESERVE = 9999
MAX_PELLETS = 32
MAX_PIERCE = 15
MAX_RING_CAPACITY = 2048
MAX_RANGE = 200
MAX_SPEED = 60  # of a player, however they are thrown
MAX_PROJECTILE_SPEED = 100
MAX_LIFETIME_SECONDS = 60
MAX_BLAST_RADIUS = 16
MAX_TIMER_SECONDS = 600
MAX_MATCH_SECONDS = 86_400
# These three keep the state of the weapon in hand within six bytes on the wire.
MAX_MAGAZINE = 999
MAX_HEAT = 255
MAX_WEAPON_SECONDS = 60

Name = Annotated[str, Between(1, 24)]
Seconds = Annotated[float, Between(0, MAX_TIMER_SECONDS)]
Duration = Annotated[float, Between(1 / TICK_HZ, MAX_TIMER_SECONDS)]  # at least one tick
WeaponDuration = Annotated[float, Between(1 / TICK_HZ, MAX_WEAPON_SECONDS)]
Radius = Annotated[float, Between(0, 2)]
Factor = Annotated[float, Between(0, 100)]
Share = Annotated[float, Between(0, 1)]
Rate = Annotated[float, Between(0, 6000)]


class PlayerTuning(NamedTuple):
    radius: Annotated[float, Between(0.2, 2)]
    speed: Annotated[float, Between(1, 30)]
    acceleration_seconds: Annotated[float, Between(1 / TICK_HZ, 2)]
    push_speed: Annotated[float, Between(0, 10)]
    health: Annotated[int, Between(1, MAX_HEALTH)]
    respawn_seconds: Seconds
    protection_seconds: Seconds
    own_blast_damage: Factor
    view_width: Annotated[float, Between(8, 100)]
    view_height: Annotated[float, Between(8, 100)]


class ZoneTuning(NamedTuple):
    head_radius: Radius
    body_radius: Radius
    head_damage: Factor
    body_damage: Factor
    limb_damage: Factor


class MatchTuning(NamedTuple):
    seconds: Annotated[float, Between(1, MAX_MATCH_SECONDS)]
    double_damage_seconds: Seconds
    results_seconds: Duration
    abandoned_seconds: Duration


class PickupTuning(NamedTuple):
    radius: Radius
    health: Annotated[int, Between(1, MAX_HEALTH)]
    return_seconds: Duration
    drop_seconds: Seconds = 0.0


class GuardTuning(NamedTuple):
    recharge_per_second: Rate
    recharge_delay_seconds: Seconds
    recovery_seconds: Seconds
    dodge_cost: Factor
    dodge_seconds: Duration
    dodge_speed: Annotated[float, Between(0, MAX_SPEED)]
    shield_cost: Factor
    shield_drain_per_second: Rate
    shield_arc_degrees: Annotated[float, Between(0, 360)]
    shield_speed: Share
    parry_seconds: Seconds
    parry_damage: Factor


class DummyTuning(NamedTuple):
    reset_seconds: Duration


class Preview(Enum):
    """What a client shows the moment that it fires, before the server has answered."""

    RAY = auto()
    PROJECTILE = auto()
    NONE = auto()


class ProjectileTuning(NamedTuple):
    kind: Name
    speed: Annotated[float, Between(4, MAX_PROJECTILE_SPEED)]
    blast_radius: Annotated[float, Between(0, MAX_BLAST_RADIUS)] = 0.0
    splash_damage: Share = 1.0
    knockback: Annotated[float, Between(0, MAX_SPEED)] = 0.0


class FireMode(NamedTuple):
    damage: Annotated[int, Between(0, MAX_HEALTH)]
    cooldown_seconds: WeaponDuration
    range: Annotated[float, Between(0.5, MAX_RANGE)]
    automatic: bool = False
    pellets: Annotated[int, Between(1, MAX_PELLETS)] = 1
    spread_degrees: Annotated[float, Between(0, 180)] = 0.0
    rounds: Annotated[int, Between(0, MAX_MAGAZINE)] = 1
    pierce: Annotated[int, Between(0, MAX_PIERCE)] = 0
    shot: Name = "hitscan"
    preview: Preview = Preview.RAY
    projectile: ProjectileTuning | None = None

    @property
    def most_impacts(self) -> int:
        return self.pellets * (self.pierce + 1)


class Sights(NamedTuple):
    spread: Share
    speed: Share
    view: Annotated[float, Between(0, 20)]


class Charge(NamedTuple):
    seconds: WeaponDuration
    least_damage: Share


class Jam(NamedTuple):
    after_shots: Annotated[int, Between(0, MAX_HEAT)]
    chance: Share


class Weapon(NamedTuple):
    """A weapon is only this row. One state machine runs them all."""

    name: Name
    look: Name
    sound: Name
    magazine: Annotated[int, Between(1, MAX_MAGAZINE)]
    reserve: Annotated[int, Between(0, MAX_RESERVE)]
    reload_seconds: WeaponDuration
    switch_seconds: WeaponDuration
    primary: FireMode
    alternative: FireMode | None = None
    sights: Sights | None = None
    charge: Charge | None = None  # of the primary
    jam: Jam | None = None
    # How long its pad stays empty. With none, it is as long as for health.
    return_seconds: Annotated[float | None, Between(1 / TICK_HZ, MAX_TIMER_SECONDS)] = None

    @property
    def modes(self) -> tuple[FireMode, ...]:
        """By index: 0 is on the left button, and 1, if there is one, on the right."""
        return (self.primary, self.alternative) if self.alternative else (self.primary,)


class Tuning(NamedTuple):
    player: PlayerTuning
    zones: ZoneTuning
    match: MatchTuning
    pickups: PickupTuning
    guard: GuardTuning
    dummies: DummyTuning
    weapons: Annotated[tuple[Weapon, ...], Between(1, MAX_WEAPONS)]

    def slot_of(self, weapon_name: str) -> int | None:
        """A weapon's place in `weapons`, by which state and messages name it."""
        names = [weapon.name for weapon in self.weapons]
        return names.index(weapon_name) if weapon_name in names else None

    def return_ticks(self, kind: str) -> int:
        """How long a pad stays empty after this kind of pickup is taken from it."""
        slot = self.slot_of(kind)
        seconds = None if slot is None else self.weapons[slot].return_seconds
        return ticks(seconds or self.pickups.return_seconds)

    @property
    def ring_capacity(self) -> int:
        """One second of impacts from the weapon that makes the most."""
        modes = [mode for weapon in self.weapons for mode in weapon.modes]
        most = max(m.most_impacts * math.ceil(TICK_HZ / ticks(m.cooldown_seconds)) for m in modes)
        return min(most, MAX_RING_CAPACITY)


def build_tuning(data: object, *, strict: bool = True) -> Tuning:
    """Make a tuning from tables and lists, or raise `DataError`."""
    tuning = build(Tuning, data, "tuning", strict=strict)
    for slot, weapon in enumerate(tuning.weapons):
        if fault := _fault(weapon, is_first_of_its_name=tuning.slot_of(weapon.name) == slot):
            raise DataError(f"the weapon {weapon.name!r} {fault}")
    return tuning


def load_tuning() -> Tuning:
    """Read the shipped tuning, or raise `DataError`."""
    text = (resources.files("assets") / "tuning.toml").read_text(encoding="utf-8-sig")
    try:
        return build_tuning(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, DataError) as error:
        raise DataError(f"assets/tuning.toml: {error}") from None


def _fault(weapon: Weapon, is_first_of_its_name: bool) -> str | None:
    if not is_first_of_its_name or weapon.name == HEALTH:
        return "needs a name that no other weapon or pickup has"
    if weapon.sights and weapon.alternative:
        return "has both sights and an alternative, but there is one right button"
    for mode in weapon.modes:
        if mode.rounds > weapon.magazine:
            return "spends more rounds on a shot than its magazine holds"
        flies = mode.shot == "projectile" or mode.preview is Preview.PROJECTILE
        if flies and mode.projectile is None:
            return "fires or previews a projectile, but has no `projectile` table"
        if (mode.shot, mode.preview) in (
            ("projectile", Preview.RAY),
            ("hitscan", Preview.PROJECTILE),
        ):
            return f"has a {mode.shot} shot, which its `preview` does not match"
    return None
