"""What a weapon is good for, judged from the numbers in its row and never from its name.

A weapon that is added to the tuning file, or by a mod, is therefore one that bots know how to use.
Every choice comes down to one estimate: how long a kill would take this bot from this distance.
"""

import math

from game.bots.skill import Skill
from game.rules.tuning import FireMode, Tuning, Weapon
from game.rules.weapons import Ammo, Loadout

_WORTH_SWITCHING = 0.9  # another weapon must need at most this share of the time
# A person's new weapon comes up by itself, and they keep it unless it plainly does not suit.
_NEWEST_SHARE = 0.5  # of the real time, that a bot counts for its newest weapon
_SIDEARM_SHARE = 0.6  # likewise for the first weapon, which a person falls back on
_CLOSING_SHARE = 0.5  # of walking speed: it strafes as it closes in, and the enemy backs away
# The share of a target's movement that a bot fails to predict. It is fitted to bots' hit rates.
_SWERVE_SHARE = 0.55
_NEAR_MISS_SHARE = 0.1  # of a blast, that a miss still delivers off the walls
_BLAST_MARGIN_TILES = 1.0  # both sides keep moving while it flies
_LONGEST_LEAD_SECONDS = 0.3


def has_a_shot(weapon: Weapon, ammo: Ammo) -> bool:
    """Say whether it can fire again, if need be after reloading."""
    rounds, other = ammo.magazine + ammo.reserve, weapon.alternative
    return weapon.primary.rounds <= rounds or (other is not None and other.rounds <= rounds)


def is_armed(tuning: Tuning, loadout: Loadout) -> bool:
    return has_a_shot(tuning.weapons[loadout.slot], loadout.ammo[loadout.slot]) or any(
        has_a_shot(tuning.weapons[slot], ammo) for slot, ammo in loadout.ammo.items()
    )


def shot_speed(mode: FireMode) -> float:
    """In tiles a second. A ray takes no time."""
    return mode.projectile.speed if mode.projectile and mode.shot != "hitscan" else math.inf


def safe_distance(tuning: Tuning, mode: FireMode) -> float:
    """How far off a shot must land to spare whoever fired it."""
    if not (mode.projectile and mode.projectile.blast_radius and tuning.player.own_blast_damage):
        return 0.0
    clear = mode.projectile.blast_radius + tuning.player.radius + _BLAST_MARGIN_TILES
    return min(clear, 0.7 * mode.range)  # a weapon that is never safe is still better than none


def fighting_distance(tuning: Tuning, weapon: Weapon) -> float:
    """Return the best distance: within spread, lead and range limits, but clear of the blast."""
    mode = weapon.primary
    furthest = min(
        tuning.player.radius / max(math.radians(mode.spread_degrees), 1e-3),
        shot_speed(mode) * _LONGEST_LEAD_SECONDS,
        0.6 * mode.range,
        0.4 * tuning.player.view_height,
    )
    return max(furthest, 1.2 * safe_distance(tuning, mode))


def best_slot(
    tuning: Tuning, skill: Skill, loadout: Loadout, distance: float, newest: int | None = None
) -> int:
    """Choose the carried weapon that kills soonest, preferring the newest and the held one."""

    def seconds_needed(slot: int) -> tuple[bool, float, bool]:
        weapon, ammo = tuning.weapons[slot], loadout.ammo[slot]
        # It can shoot from here, or first walk to the weapon's best distance.
        ideal = fighting_distance(tuning, weapon)
        walk_seconds = abs(distance - ideal) / (_CLOSING_SHARE * tuning.player.speed)
        seconds = min(
            _seconds_to_kill(tuning, skill, weapon, index, tiles) + delay
            for index in range(len(weapon.modes))
            for tiles, delay in ((distance, 0.0), (ideal, walk_seconds))
        )
        if slot == newest:
            seconds *= _NEWEST_SHARE
        elif slot == 0 and newest is not None:
            seconds *= _SIDEARM_SHARE
        if ammo.magazine < weapon.primary.rounds or loadout.jammed >> slot & 1:
            seconds += weapon.reload_seconds
        if slot != loadout.slot:
            seconds = seconds / _WORTH_SWITCHING + weapon.switch_seconds
        return not has_a_shot(weapon, ammo), seconds, slot != loadout.slot

    return min(sorted(loadout.ammo), key=seconds_needed)


def best_mode(
    tuning: Tuning, skill: Skill, loadout: Loadout, distance: float, *, wants_room: bool = False
) -> int | None:
    """Choose among the fire modes that are loaded, reach, and are safe: the quickest to kill.

    A bot that `wants_room` takes the one that shoves hardest.
    """
    weapon, magazine = tuning.weapons[loadout.slot], loadout.ammo[loadout.slot].magazine
    usable = [
        index
        for index, mode in enumerate(weapon.modes)
        if mode.rounds <= magazine and safe_distance(tuning, mode) <= distance <= mode.range
    ]
    if len(usable) < 2:
        return usable[0] if usable else None

    def cost(index: int) -> tuple[float, float]:
        projectile = weapon.modes[index].projectile
        shove = projectile.knockback if projectile and wants_room else 0.0
        return -shove, _seconds_to_kill(tuning, skill, weapon, index, distance)

    return min(usable, key=cost)


def _seconds_to_kill(
    tuning: Tuning, skill: Skill, weapon: Weapon, index: int, distance: float
) -> float:
    mode = weapon.modes[index]
    if mode.damage == 0 or not safe_distance(tuning, mode) <= distance <= mode.range:
        return math.inf
    hits = math.ceil(tuning.player.health / mode.damage)
    shots = max(1.0, hits / (mode.pellets * _share_landing(tuning, skill, mode, distance)))
    charge_seconds = weapon.charge.seconds if weapon.charge and index == 0 else 0.0
    interval = max(mode.cooldown_seconds, 0 if mode.automatic else skill.click_seconds)
    reloads = max(0.0, shots * mode.rounds / weapon.magazine - 1)
    return (
        shots * charge_seconds
        + (shots - 1) * interval
        + reloads * weapon.reload_seconds
        + distance / shot_speed(mode)
    )


def _share_landing(tuning: Tuning, skill: Skill, mode: FireMode, distance: float) -> float:
    """The share of the damage fired that arrives, taking misses to follow a bell curve."""
    # An even spread has a standard deviation of its half-width over the root of three.
    degrees = math.hypot(mode.spread_degrees / math.sqrt(3), skill.wobble_degrees)
    unwatched_seconds = skill.tracking_seconds + distance / shot_speed(mode)
    swerve = _SWERVE_SHARE * tuning.player.speed * unwatched_seconds
    scatter = max(1e-3, math.hypot(distance * math.radians(degrees), swerve))
    direct = math.erf(tuning.player.radius / (scatter * math.sqrt(2)))
    splash = (
        mode.projectile.splash_damage if mode.projectile and mode.projectile.blast_radius else 0
    )
    return direct + (1 - direct) * splash * _NEAR_MISS_SHARE
