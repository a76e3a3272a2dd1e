"""Bots in teams: flags, hills and team-mates, on the real server."""

import math

import pytest

from game.bots.bot import Bot
from game.bots.own import load_bot
from game.bots.screen import Screen
from game.maps.layout import Layout, MapObject, PickupSpot, Wall
from game.rules.level import make_level
from game.rules.modes import Goal
from game.rules.records import Team
from tests.authority.modes.test_modes import BLUE_BASE, OBJECTS, RED_BASE, pitch
from tests.bench import modes
from tests.bots.scenes import STURDY, Watched, watch
from tests.staging import CORNERS, FAR_AWAY, RIFLE, TUNING, Script, place, start

RED, BLUE = Team.RED, Team.BLUE
SCREEN = Wall.box(19, 6, 2, 18)  # between the bases
CELLAR = Wall.box(0, 4, 40, 0.5)  # Whoever is north of it is out of the game.
AWAY = (20, 2)


def match(mode, red, blue, level=None, **settings):
    """Start a match. Each side is a list of a pilot, or `None` to stand still, and a place."""
    harness = start(level or pitch(CELLAR, tuning=STURDY), mode=mode, hold=True, **settings)
    cast = [(RED, *each) for each in red] + [(BLUE, *each) for each in blue]
    players = [harness.server.clients.add_bot("Bot", each[1] or Script([])).player for each in cast]
    harness.world.team_wishes = {
        p.player_id: each[0] for p, each in zip(players, cast, strict=True)
    }
    harness.server.command("start")
    harness.run_until(lambda: harness.world.match.number == 1)
    for player, (team, _, at) in zip(players, cast, strict=True):
        assert harness.world.team_of(player.player_id) is team
        place(harness, player, *at)
    return harness, *players


def distance(player, point):
    return math.dist(player.pawn.position, point)


def test_a_bot_fetches_the_flag_round_a_wall_and_brings_it_home():
    harness, *_ = match("ctf", [(Bot(1), RED_BASE)], [(None, AWAY)], pitch(CELLAR, SCREEN))
    harness.run_until(lambda: harness.world.mode.team_scores[RED], within_seconds=12)


def test_a_bot_in_a_client_does_the_same_at_150_ms():
    harness = start(pitch(CELLAR, SCREEN), mode="ctf")
    idle, client = harness.join("Idle"), harness.join("Remote", Bot(1), link=FAR_AWAY)
    harness.run(0.5)
    place(harness, idle, *AWAY)
    place(harness, client, 20, 27)
    scores, team = harness.world.mode.team_scores, harness.world.team_of(client.player_id)
    harness.run_until(lambda: scores[team], within_seconds=15)


def test_a_carrier_shoots_but_does_not_stop_to_fight():
    pilot = Watched()
    harness, *_ = match("ctf", [(pilot, BLUE_BASE)], [(None, (24, 18))])
    harness.run_until(lambda: harness.world.mode.team_scores[RED], within_seconds=6)
    assert pilot.has_fired


def test_a_bot_chases_the_carrier_and_then_returns_the_flag():
    harness, _, thief = match("ctf", [(Bot(1), (20, 27))], [(None, RED_BASE)], pitch())
    harness.run(0.1)
    place(harness, thief, 3, 27)
    harness.run_until(lambda: not thief.pawn.is_alive, within_seconds=6)
    harness.run_until(lambda: harness.world.mode.markers[RED].position == RED_BASE, 3)


def test_a_bot_shoots_the_carrier_before_a_nearer_enemy():
    red = [(Watched(is_rooted=True), (12, 15)), (None, AWAY)]
    harness, _, _, thief, other = match("ctf", red, [(None, RED_BASE), (None, (15, 15))])
    harness.run(2)
    assert thief.vitals.health < other.vitals.health == STURDY.player.health


def test_a_bot_escorts_a_team_mate_who_has_the_flag():
    harness, carrier, bot, _ = match("ctf", [(None, BLUE_BASE), (Bot(1), RED_BASE)], [(None, AWAY)])
    harness.run(0.1)
    place(harness, carrier, 25, 25)
    harness.run(4)
    gaps = watch(harness, lambda: distance(bot, carrier.pawn.position))
    harness.run(2)
    assert max(gaps) < 4.5


def test_in_a_team_of_three_one_stays_to_defend():
    red = [(Bot(seed), (10, 12 + 2 * seed)) for seed in range(3)]
    harness, *players = match("ctf", red, [(None, (x, 2)) for x in (10, 20, 30)])
    harness.run(3)
    assert sorted(distance(bot, RED_BASE) < 6 for bot in players[:3]) == [False, False, True]


def test_an_attacker_takes_a_weapon_by_the_way_but_not_one_far_off_it():
    pads = PickupSpot("rifle", 14, 18), PickupSpot("shotgun", 8, 28)
    level = make_level(Layout("pitch", 40, 30, (CELLAR,), CORNERS, pads, objects=OBJECTS), TUNING)
    harness, bot, _ = match("ctf", [(Bot(1), RED_BASE)], [(None, AWAY)], level)
    harness.run_until(lambda: harness.world.mode.markers[BLUE].carrier, within_seconds=6)
    assert set(bot.pawn.loadout.ammo) == {0, RIFLE}


def hill(*corners):
    xs, ys = zip(*corners, strict=True)
    return MapObject("hill", "", (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, corners)


@pytest.mark.parametrize(
    ("zone", "walls"),
    [
        (MapObject("hill", "", 20, 15), []),
        (MapObject("hill", "", 20, 15), [Wall.box(19.3, 14.3, 1.4, 1.4)]),
        (hill((14, 10), (17, 10), (17, 19), (26, 19), (26, 22), (14, 22)), []),
    ],
    ids=["round", "around a pillar", "an L"],
)
def test_a_bot_holds_a_hill_and_keeps_moving_on_it(zone, walls):
    level = make_level(Layout("hill", 40, 30, (CELLAR, *walls), CORNERS, objects=(zone,)), TUNING)
    harness, bot, _ = match("koth", [(Bot(1), (3, 27))], [(None, AWAY)], level)
    harness.run(4)
    places = watch(harness, lambda: bot.pawn.position)
    harness.run(4.5)
    assert harness.world.mode.team_scores[RED] >= 5
    assert max(math.dist(places[0], each) for each in places) > 1


def test_a_bot_steps_onto_a_hill_that_the_enemy_holds():
    harness, *_ = match("koth", [(Bot(1), (5, 15))], [(None, (22, 15))])
    harness.run_until(lambda: any(m.is_contested for m in harness.world.markers().values()), 4)


def test_a_bot_that_finds_no_way_to_its_goal_does_something_else():
    harness, bot, _ = match("tdm", [(Bot(1), (20, 6))], [(None, (3, 2))])
    bot.goals = (Goal(AWAY, urgency=3),)
    places = watch(harness, lambda: bot.pawn.position)
    harness.run(4)
    assert max(math.dist(places[0], each) for each in places) > 5


def test_a_bot_goes_where_its_mode_says_unless_a_mod_says_otherwise():
    harness, bot, _ = match("tdm", [(Bot(1), (20, 15))], [(None, AWAY)])
    harness.world.mode.goals = lambda world, player_id: (Goal((12, 20), urgency=3),)
    harness.run_until(lambda: distance(bot, (12, 20)) < 1, within_seconds=3)
    bot.goals = (Goal((20, 24), urgency=3),)
    harness.run_until(lambda: distance(bot, (20, 24)) < 1, within_seconds=3)


def test_a_bot_never_fires_at_a_team_mate():
    pilot = Watched(is_rooted=True)
    harness, *_ = match("tdm", [(pilot, (10, 15)), (None, (13, 15))], [(None, AWAY)])
    harness.run(2)
    assert not pilot.has_fired


@pytest.mark.parametrize("is_friendly_fire", [False, True])
def test_a_bot_shoots_through_a_team_mate_only_if_that_is_harmless(is_friendly_fire):
    pilot = Watched(is_rooted=True)
    harness, *_ = match("tdm", [(pilot, (10, 15)), (None, (13, 15))], [(None, (16, 15))])
    harness.world.options.has_friendly_fire = is_friendly_fire
    harness.run(2)
    assert pilot.has_fired is not is_friendly_fire


class Blinkered(Watched):
    """A bot that is not even told of the enemies that it could not see."""

    def decide(self, level, seen):
        screen = Screen.of(level, seen.pawn, self.intents[-1].aim if self.intents else 0.0)
        hidden = {key for key, body in seen.enemies.items() if not screen.shows(body.position)}
        others = {key: body for key, body in seen.others.items() if key not in hidden}
        return super().decide(level, seen._replace(others=others))


@pytest.mark.parametrize("mode", ["ctf", "koth"])
def test_teams_play_just_the_same_when_told_nothing_of_hidden_enemies(mode):
    def play(kind):
        bots, level = list(map(kind, range(4))), pitch(Wall.box(26, 8, 1, 10))
        red, blue = (
            [(bot, (x, 15)) for bot in side] for x, side in ((9, bots[:2]), (31, bots[2:]))
        )
        match(mode, red, blue, level)[0].run(5)
        assert any(bot.has_fired for bot in bots)
        return [bot.intents for bot in bots]

    assert play(Blinkered) == play(Watched)


def test_your_own_bot_is_told_of_teams_and_markers_and_can_capture_a_flag(tmp_path):
    file = tmp_path / "runner.py"
    file.write_text(
        "from game.bots.own import Action\n"
        "def play(me):\n"
        "    if 11 < me.x < 13 and not me.memory:\n"
        "        me.memory['done'] = True\n"
        "        markers = sorted((each.kind, each.team) for each in me.markers)\n"
        "        raise ValueError(me.team, len(me.teammates), len(me.enemies), markers)\n"
        "    return Action(go_to=me.objective)\n"
    )
    told = []
    red = [(load_bot(file, told.append), (8, 15)), (None, (12, 18))]
    harness, *_ = match("ctf", red, [(None, AWAY)])
    harness.run_until(lambda: harness.world.mode.team_scores[RED], within_seconds=10)
    markers = [(kind, team) for kind in ("base", "flag") for team in ("blue", "red")]
    assert str(("red", 1, 0, markers)) in told[0]


def test_the_modes_benchmark_counts_what_happened():
    result = modes.run(["moat"], seconds=15, modes=["koth"], bots=4)
    assert result["ended"] == result["matches"] == result["red_wins"] + result["blue_wins"] == 1
    assert (result["red_points"] > result["blue_points"]) == (result["red_share"] == 1)
    assert modes.describe(result).startswith("1 of 1 matches ended")


def test_nothing_in_the_rules_or_the_bots_favours_a_colour():
    """The same match with every player's colour swapped has the opposite score."""

    def play(is_swapped):
        harness = start(pitch(), mode="koth", bots=4, seed=1)
        harness.run_until(lambda: harness.world.match.number == 1)
        roster = harness.world.roster
        for key, data in roster.items():
            roster[key] = data._replace(team=data.team.opponent if is_swapped else data.team)
        harness.run(20)
        assert any(data.kills for data in harness.world.roster.values())
        return harness.world.bodies(), list(harness.world.mode.team_scores.values())

    bodies, scores = play(is_swapped=False)
    assert scores[0] != scores[1]
    assert play(is_swapped=True) == (bodies, scores[::-1])
