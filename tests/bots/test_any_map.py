"""Bots need nothing from a map but its walls: no waypoints, and no particular shape."""

import math

import pytest

from game.maps.loader import load_map, shipped_maps
from game.rules.level import make_level
from tests.bots.scenes import alone
from tests.maps.drawing import SAMPLES, prop, save, save_world, thing, things, tiles
from tests.staging import RIFLE, TUNING, start

ODD_SAMPLES = [str(SAMPLES / f"{name}.tmx") for name in ("infinite", "rotated", "template")]


@pytest.mark.parametrize(
    "name", shipped_maps() + ODD_SAMPLES, ids=lambda name: name.replace(str(SAMPLES), "")
)
def test_bots_leave_their_spawns_arm_themselves_and_score(name):
    harness = start(make_level(load_map(name), TUNING), bots=4, seed=1)
    world = harness.world
    harness.run_until(lambda: world.match.number == 1)
    waiting = {key: player.pawn.position for key, player in world.players.items()}

    def have_all_moved():
        for key, spawn in list(waiting.items()):
            if math.dist(world.players[key].pawn.position, spawn) > 2:
                del waiting[key]
        return not waiting

    harness.run_until(have_all_moved, within_seconds=10)
    harness.run_until(lambda: any(len(p.pawn.loadout.ammo) > 1 for p in world.players.values()))
    harness.run_until(lambda: any(data.kills for data in world.roster.values()), within_seconds=90)


def test_a_bot_goes_round_the_gap_in_a_world_to_a_weapon_on_another_map(tmp_path):
    save(tmp_path / "home.tmx")
    save(tmp_path / "hall.tmx", tiles("0,0,0,1", size=(2, 2)), spawn="", width=20, height=4)
    save(tmp_path / "store.tmx", things(thing("weapon", prop("weapon", "rifle"), x=40, y=20)), "")
    horseshoe = ("home.tmx", -100, 0), ("hall.tmx", -100, 60), ("store.tmx", 20, 0)
    harness, bot = alone(make_level(load_map(save_world(tmp_path, *horseshoe)), TUNING), (4, 2))
    harness.run_until(lambda: RIFLE in bot.pawn.loadout.ammo, within_seconds=20)
    assert bot.pawn.position[0] > 12
