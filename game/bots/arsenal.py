"""What a weapon is good for, judged from the numbers in its row and never from its name.

A weapon that is added to the tuning file is therefore one that bots know how to use.
"""

import math

from game.bots.skill import Skill
from game.rules.tuning import Tuning, Weapon
from game.rules.weapons import Loadout

_WORTH_SWITCHING = 0.8  # another weapon must need at most this share of the time
_CLOSING_SHARE = 0.5  # of walking speed: it strafes as it closes in, and the enemy backs away


def is_armed(loadout: Loadout) -> bool:
    return any(magazine or reserve for magazine, reserve in loadout.ammo.values())


def fighting_distance(tuning: Tuning, weapon: Weapon) -> float:
    """As far off as the spread stays on a body, within the range and the screen."""
    spread = max(math.radians(weapon.primary.spread_degrees), 1e-3)
    furthest = min(0.6 * weapon.primary.range, 0.4 * tuning.player.view_height)
    return min(furthest, tuning.player.radius / spread)


def best_slot(tuning: Tuning, skill: Skill, loadout: Loadout, distance: float) -> int:
    """Choose the carried weapon that would kill soonest, preferring the one in hand."""

    def seconds_needed(slot: int) -> tuple[bool, float]:
        weapon, (magazine, reserve) = tuning.weapons[slot], loadout.ammo[slot]
        # It can shoot from here, or walk in first.
        closer = min(distance, fighting_distance(tuning, weapon))
        walk_seconds = (distance - closer) / (_CLOSING_SHARE * tuning.player.speed)
        seconds = min(
            _seconds_to_kill(tuning, skill, weapon, distance),
            _seconds_to_kill(tuning, skill, weapon, closer) + walk_seconds,
        )
        seconds += 0 if magazine else weapon.reload_seconds
        if slot != loadout.slot:
            seconds = seconds / _WORTH_SWITCHING + weapon.switch_seconds
        return magazine + reserve == 0, seconds

    return min(sorted(loadout.ammo), key=seconds_needed)


def _seconds_to_kill(tuning: Tuning, skill: Skill, weapon: Weapon, distance: float) -> float:
    if distance > weapon.primary.range or weapon.primary.damage == 0:
        return math.inf
    scatter = distance * math.radians(
        math.hypot(weapon.primary.spread_degrees, 2 * skill.wobble_degrees)
    )
    share_hitting = tuning.player.radius / max(tuning.player.radius, scatter)
    shots = tuning.player.health / (weapon.primary.damage * weapon.primary.pellets * share_hitting)
    interval = max(
        weapon.primary.cooldown_seconds, 0 if weapon.primary.automatic else skill.click_seconds
    )
    return max(0.0, shots - 1) * interval  # the first shot takes no time
