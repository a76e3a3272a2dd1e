import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.hitscan import Shot, pellet_angles
from game.rules.intent import PRIMARY, Intent
from game.rules.units import ticks
from game.rules.weapons import Ammo, Loadout, WeaponEvent, step_weapon
from tests.staging import PISTOL, RIFLE, SHOTGUN, TUNING

IDLE = Intent()
HOLD = Intent(fire_held=PRIMARY)
PRESS = HOLD._replace(fire_pressed=PRIMARY)
TAP = Intent(fire_pressed=PRIMARY)
EVERYTHING = {slot: Ammo.full(weapon) for slot, weapon in enumerate(TUNING.weapons)}


def run(slot, intents, ammo=None):
    """Return the loadout afterwards, and the ticks on which each kind of event happened."""
    loadout = Loadout(EVERYTHING, slot)
    loadout = loadout.with_ammo(slot, ammo) if ammo else loadout
    when = {event: [] for event in WeaponEvent}
    for tick, intent in enumerate(intents):
        loadout, events = step_weapon(TUNING, loadout, intent)
        for event in events:
            when[event].append(tick)
    return loadout, when


def fired(slot, intents):
    return run(slot, intents)[1][WeaponEvent.FIRED]


def test_a_held_button_fires_the_pistol_once_and_the_rifle_until_it_is_let_go():
    intents = [PRESS] + [HOLD] * 19 + [IDLE] * 20
    assert fired(PISTOL, intents) == [0]
    assert fired(RIFLE, intents) == [0, 6, 12, 18]


def test_a_press_during_the_cooldown_stays_pending_while_held():
    assert fired(SHOTGUN, [TAP, IDLE, PRESS] + [HOLD] * 99) == [0, 42]


def test_a_tap_is_kept_only_if_the_weapon_is_nearly_ready():
    assert fired(SHOTGUN, [TAP] + [IDLE] * 9 + [TAP] + [IDLE] * 60) == [0]
    assert fired(SHOTGUN, [TAP] + [IDLE] * 37 + [TAP] + [IDLE] * 60) == [0, 42]


def test_an_empty_magazine_reloads_by_itself_from_what_reserve_there_is():
    loadout, when = run(RIFLE, [TAP] + [IDLE] * 120, Ammo(1, 7))
    assert (when[WeaponEvent.RELOAD_STARTED], when[WeaponEvent.RELOAD_FINISHED]) == ([6], [102])
    assert loadout.ammo[RIFLE] == (7, 0)


def test_with_nothing_left_each_press_only_clicks():
    _, when = run(RIFLE, [PRESS, HOLD, HOLD, IDLE, TAP], Ammo(0, 0))
    assert (when[WeaponEvent.DRY_FIRED], when[WeaponEvent.FIRED]) == ([0, 4], [])


def test_reloading_wins_over_a_held_trigger_and_a_full_magazine_ignores_it():
    _, when = run(RIFLE, [HOLD._replace(reload=True)] * 20)
    assert (when[WeaponEvent.FIRED], when[WeaponEvent.RELOAD_STARTED]) == ([0], [6])


def test_switching_takes_time_and_cancels_a_reload_without_losing_rounds():
    intents = [Intent(reload=True), IDLE, Intent(select=RIFLE)] + [HOLD] * 25
    loadout, when = run(PISTOL, intents, Ammo(3, 9))
    assert when[WeaponEvent.FIRED] == [2 + ticks(TUNING.weapons[RIFLE].switch_seconds)]
    assert loadout.ammo[PISTOL] == (3, 9)


any_intent = st.builds(
    Intent,
    fire_held=st.integers(0, 1),
    fire_pressed=st.integers(0, 1),
    reload=st.booleans(),
    select=st.integers(-1, 3),
)


@given(st.lists(st.tuples(any_intent, st.integers(1, 50)), max_size=20))
def test_no_buttons_beat_a_cooldown_or_make_a_round(runs):
    loadout, shots = Loadout(EVERYTHING), []
    for tick, intent in enumerate(intent for intent, count in runs for _ in range(count)):
        loadout, events = step_weapon(TUNING, loadout, intent)
        if WeaponEvent.FIRED in events:
            shots.append((tick, TUNING.weapons[loadout.slot]))
    for (tick, weapon), (next_tick, _) in itertools.pairwise(shots):
        assert next_tick - tick >= ticks(weapon.cooldown_seconds)
    assert sum(map(sum, loadout.ammo.values())) + len(shots) == sum(map(sum, EVERYTHING.values()))


@pytest.mark.parametrize("slot", [PISTOL, RIFLE, SHOTGUN])
def test_pellets_fill_the_cone_evenly(slot):
    weapon = TUNING.weapons[slot]
    shares = [
        angle / math.radians(weapon.spread_degrees)
        for number in range(2000)
        for angle in pellet_angles(weapon, Shot(1, number, slot, (0, 0), 0.0))
    ]
    quarters = [
        sum(low <= s < low + 0.5 for s in shares) / len(shares) for low in (-1, -0.5, 0, 0.5)
    ]
    assert sum(quarters) == pytest.approx(1)
    assert quarters == pytest.approx([0.25] * 4, abs=0.03)
