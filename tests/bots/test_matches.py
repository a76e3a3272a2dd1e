import math

from game.bots.bot import Bot
from game.bots.names import BOT_NAMES
from game.maps.loader import load_map
from game.rules.joining import clean_name
from game.rules.level import make_level
from game.rules.units import ticks
from tests.staging import FAR_AWAY, TUNING, start

FOUNDRY = make_level(load_map("foundry"), TUNING)


def kills(harness):
    return [data.kills for data in harness.world.roster.values()]


def test_in_a_match_of_eight_bots_none_is_stuck_and_most_score():
    harness = start(FOUNDRY, bots=8, seed=1)
    stays = {}  # by player id: where, and since which tick

    def check_that_all_move_on():
        tick = harness.world.tick
        for key, player in harness.world.players.items():
            here = player.pawn.position
            if key not in stays or not player.pawn.is_alive or math.dist(stays[key][0], here) > 1:
                stays[key] = here, tick
            assert tick - stays[key][1] < ticks(5), f"a bot is stuck at {here}"

    harness.on_tick.append(check_that_all_move_on)
    harness.run(30)
    assert sum(count > 0 for count in kills(harness)) >= 5


def test_two_bots_keep_finding_each_other():
    harness = start(FOUNDRY, bots=2, seed=1)
    harness.run(90)
    assert sum(kills(harness)) >= 3


def test_a_seed_decides_the_whole_match_however_much_of_the_grid_is_known():
    def play(seed):
        harness = start(FOUNDRY, bots=4, seed=seed)
        harness.run(5)
        return harness

    # The first match is kept, so the second finds its grid already filled in.
    first, second, other = play(1), play(1), play(2)
    assert first.world.bodies() == second.world.bodies() != other.world.bodies()


def test_a_bot_plays_a_client_at_150_ms():
    harness = start(FOUNDRY, bots=3, seed=1)
    client = harness.join("Remote", Bot(7), link=FAR_AWAY._replace(jitter_ms=10), fps=45)
    harness.run_until(lambda: len(harness.player(client).pawn.loadout.ammo) > 1)
    harness.run_until(lambda: harness.world.roster[client.player_id].kills, within_seconds=120)
    assert client.session.failure is None
    assert client.core.shots.claims.hits_confirmed > 0


def test_call_signs_are_distinct_and_pass_the_rules_for_names():
    assert len({name.casefold() for name in BOT_NAMES}) == len(BOT_NAMES) >= 16
    assert all(clean_name(name) == name for name in BOT_NAMES)
