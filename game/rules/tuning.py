"""The records behind assets/tuning.toml, with the range of each value. That file explains them."""

import math
import tomllib
from importlib import resources
from typing import Annotated, NamedTuple

from game.rules.checked import Between, DataError, build
from game.rules.units import MAX_WEAPONS, TICK_HZ, ticks

MAX_HEALTH = 10_000
MAX_AMMO = 9999
MAX_PELLETS = 32
MAX_RANGE = 200
MAX_TIMER_SECONDS = 600
MAX_MATCH_SECONDS = 86_400

Name = Annotated[str, Between(1, 24)]
Seconds = Annotated[float, Between(0, MAX_TIMER_SECONDS)]
Duration = Annotated[float, Between(1 / TICK_HZ, MAX_TIMER_SECONDS)]  # at least one tick
Radius = Annotated[float, Between(0, 2)]
Factor = Annotated[float, Between(0, 100)]


class PlayerTuning(NamedTuple):
    radius: Annotated[float, Between(0.2, 2)]
    speed: Annotated[float, Between(1, 30)]
    acceleration_seconds: Annotated[float, Between(1 / TICK_HZ, 2)]
    push_speed: Annotated[float, Between(0, 10)]
    health: Annotated[int, Between(1, MAX_HEALTH)]
    respawn_seconds: Seconds
    protection_seconds: Seconds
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


class Weapon(NamedTuple):
    """A weapon is only this row. One state machine runs them all."""

    name: Name
    look: Name
    sound: Name
    automatic: bool
    damage: Annotated[int, Between(0, MAX_HEALTH)]
    pellets: Annotated[int, Between(1, MAX_PELLETS)]
    spread_degrees: Annotated[float, Between(0, 90)]
    range: Annotated[float, Between(0.5, MAX_RANGE)]
    cooldown_seconds: Duration
    magazine: Annotated[int, Between(1, MAX_AMMO)]
    reserve: Annotated[int, Between(0, MAX_AMMO)]
    reload_seconds: Duration
    switch_seconds: Duration


class Tuning(NamedTuple):
    player: PlayerTuning
    zones: ZoneTuning
    match: MatchTuning
    pickups: PickupTuning
    weapons: Annotated[tuple[Weapon, ...], Between(1, MAX_WEAPONS)]

    def slot_of(self, weapon_name: str) -> int | None:
        """A weapon's place in `weapons`, by which state and messages name it."""
        names = [weapon.name for weapon in self.weapons]
        return names.index(weapon_name) if weapon_name in names else None

    @property
    def ring_capacity(self) -> int:
        """One second of impacts from the weapon that makes the most."""
        return max(w.pellets * math.ceil(TICK_HZ / ticks(w.cooldown_seconds)) for w in self.weapons)


def load_tuning() -> Tuning:
    """Read the shipped tuning, or raise `DataError`."""
    text = (resources.files("assets") / "tuning.toml").read_text(encoding="utf-8-sig")
    try:
        return build(Tuning, tomllib.loads(text), "tuning")
    except (tomllib.TOMLDecodeError, DataError) as error:
        raise DataError(f"assets/tuning.toml: {error}") from None
