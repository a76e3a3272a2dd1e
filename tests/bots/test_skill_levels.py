import pytest

from game.bots.bot import Bot
from game.bots.skill import SKILLS
from tests.staging import room, start, tuned


@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "normal"), ("normal", "hard")])
def test_each_level_beats_the_one_below_it(weaker, stronger):
    tuning = tuned(player={"respawn_seconds": 0.1, "protection_seconds": 0.1})
    harness = start(room(spawns=[(16, 13), (24, 13), (16, 17), (24, 17)], tuning=tuning))
    for seed, level in enumerate((weaker, stronger)):
        harness.server.lobby.add_bot(level, Bot(seed, SKILLS[level]))
    harness.run(120)
    kills = {data.nickname: data.kills for data in harness.world.roster.values()}
    assert kills[stronger] > 1.5 * kills[weaker]
    assert kills[stronger] >= 10
