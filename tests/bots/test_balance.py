"""The balance benchmark's own bookkeeping."""

import math
import random
from collections import Counter

import pytest

from game.maps.layout import HEALTH, Wall
from game.maps.loader import load_map
from game.rules.intent import PRIMARY, SHIELD, Intent
from tests.bench.balance import PARRY, SELF, Referee, deal_pads
from tests.bots.scenes import facing
from tests.staging import CROSSBOW, RIFLE, ROCKET, TUNING, Script, room

NAMES = [weapon.name for weapon in TUNING.weapons]


def test_each_match_has_as_many_of_every_weapon_and_each_visits_every_pad():
    foundry, visits = load_map("foundry"), set()
    for number in range(len(NAMES)):
        pads = [pad for pad in deal_pads(foundry, NAMES, number, 1).pickups if pad.kind != HEALTH]
        assert Counter(pad.kind for pad in pads) == dict.fromkeys(NAMES, 2)
        visits.update(pads)
    assert len(visits) == 2 * len(NAMES) ** 2


@pytest.mark.parametrize(
    ("weapon", "walls", "button", "cause"),
    [
        (RIFLE, [], 0, "rifle"),
        (CROSSBOW, [], 0, "crossbow"),
        (RIFLE, [], SHIELD, PARRY),
        (CROSSBOW, [], SHIELD, PARRY),
        (ROCKET, [Wall.box(11, 10, 0.5, 10)], 0, SELF),
    ],
)
def test_a_kill_is_put_down_to_its_cause(weapon, walls, button, cause):
    shooter = Script([Intent(), Intent(), Intent(pressed=PRIMARY)])
    reply = [Intent(aim=math.pi, pressed=button)] + [Intent(aim=math.pi)] * 30
    harness, *players = facing(
        room(*walls), shooter, (10, 15), (13, 15), target_does=reply, weapon=weapon
    )
    for player in players:
        player.vitals = player.vitals._replace(health=1)
    referee = harness.world.hooks = Referee(harness.server, random.Random(1))
    harness.run(0.5)
    assert referee.kills == {cause: 1}
