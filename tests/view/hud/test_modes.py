"""Teams, objectives and a mod's words, as a player's window shows them."""

import math

import pygame
import pytest

from game.authority.joining import add_player
from game.authority.match import finish_match
from game.authority.modes.king_of_the_hill import MOVE_TICKS
from game.authority.scores import add_score
from game.client.scene import Announcement, Cue
from game.maps.layout import Wall
from game.protocol.chat import MAX_CHAT_LENGTH
from game.rules.events import Banner
from game.rules.modes import Marker, MarkerKind, ModeState
from game.rules.records import Tally, Team
from game.rules.targets import Corner
from game.view.camera.camera import look_at
from game.view.hud import banners
from game.view.hud.objectives import MAX_ARROWS
from game.view.palette import GOOD
from game.view.render.software import drawing_on
from game.view.sound.cues import sounds_of
from game.view.stage import objectives
from tests.authority.modes.test_modes import BLUE_BASE, RED_BASE, flag, pitch, teams
from tests.replay.rig import film
from tests.replay.test_viewer import Watcher
from tests.staging import FAR_AWAY, place, record, record_drawn, start
from tests.view.hud.test_hud import WIDEST_NAME, draw_hud
from tests.view.rig import FakeWindow, assert_tidy, click_on, words_on

pytestmark = pytest.mark.usefixtures("no_stage")
SCREEN = Wall(((13, 8), (14, 8), (14, 22), (13, 22)))


def in_a_window(mode, names="Ann Bob", level=None):
    """Ann is red, and has the window."""
    harness, ann, *others = teams(mode, names, level)
    ann.fps = 10
    window = FakeWindow(harness, ann)
    window.pointer = 400, 225
    window.frame()
    return harness, window, *others


def test_the_goal_shows_on_joining_and_then_makes_way(written, monkeypatch):
    monkeypatch.setattr(banners, "_GOAL_SECONDS", 0.6)
    harness, window, _ = in_a_window("ctf")
    words = words_on(window, written)
    assert {"CAPTURE THE FLAG · YOU ARE RED", "YOU", "BLUE"} <= set(words)
    assert f"FIRST TO {harness.world.mode.usual_score_limit}" in words
    assert harness.world.mode.goal in " ".join(words)
    harness.run(0.7)
    assert "CAPTURE THE FLAG · YOU ARE RED" not in words_on(window, written)


def test_the_goal_of_a_deathmatch_fits_on_one_row(written):
    harness, window, _ = in_a_window("dm")
    assert harness.world.mode.goal in words_on(window, written)


def test_an_arrow_leads_to_their_flag_and_then_home(written):
    harness, window, _ = in_a_window("ctf")
    place(harness, window.who, 20, 15)
    harness.run(0.3)
    words_on(window, written)
    assert dict(written)["Red flag"].x < 100 < 700 < dict(written)["Blue flag"].right
    assert "Base" not in dict(written)
    place(harness, window.who, *BLUE_BASE)
    harness.run(0.3)
    words = words_on(window, written)
    assert {"Ann has the blue flag", "You carry: Blue flag", "Base"} <= set(words)
    assert dict(written)["Base"].x < 100
    assert_tidy(written, window.surface.size)


def test_a_flag_stays_on_its_drawn_carrier_on_every_screen():
    harness, ann, bob = teams("ctf", level=pitch(SCREEN), link=FAR_AWAY)
    place(harness, bob, 10, 15)
    place(harness, ann, *BLUE_BASE)
    harness.run(0.6)

    def gaps(scene):
        carried, body = flag(ann, Team.BLUE), scene.bodies[ann.player_id]
        drawn = scene.as_seen_from(scene.seen.pawn.position).position_of(carried)
        return math.dist(drawn, body.position), math.dist(carried.position, body.position)

    screens = [record_drawn(who, gaps) for who in (ann, bob)]
    ann.controls.move(0, 1)
    harness.run(0.8)
    for frames in screens:
        drawn, sent = zip(*frames, strict=True)
        assert max(drawn) == 0 and max(sent) > 0.02


def test_a_wall_hides_an_enemy_but_only_dims_a_team_mate(written):
    harness, window, cid, bob, _ = in_a_window("tdm", "Ann Cid Bob Dee", pitch(SCREEN))
    harness.server.command("technique culling off")
    for who, x, y in ((window.who, 11, 15), (cid, 17, 18), (bob, 17, 15)):
        place(harness, who, x, y)
    harness.run(0.5)
    words = words_on(window, written)
    assert bob.player_id in window.app.scene.seen.others
    assert "Cid" in words and "Bob" not in words
    assert window.picture((17, 18), 1).max() > 100 and window.picture((17, 15), 1).max() == 0


def test_the_crosshair_turns_green_on_a_team_mate_and_not_on_an_enemy():
    harness, window, cid, bob, _ = in_a_window("tdm", "Ann Cid Bob Dee")
    for who, x, y in ((window.who, 20, 15), (cid, 23, 15), (bob, 17, 15)):
        place(harness, who, x, y)
    harness.run(0.3)
    window.point_at((23, 15))
    assert window.count(GOOD, (23, 15), 0.5) > 10
    window.point_at((17, 15))
    assert window.count(GOOD, (17, 15), 0.5) == 0


def test_one_capture_is_good_news_for_one_team_and_bad_for_the_other():
    harness, ann, bob = teams("ctf")
    sounds = [record_drawn(who, sounds_of) for who in (ann, bob)]
    for spot in (BLUE_BASE, RED_BASE):
        place(harness, ann, *spot)
        harness.run(0.3)
    hers, his = ([s.name for frame in each for s in frame if "news" in s.name] for each in sounds)
    assert hers == ["news/good", "news/score/good"] and his == ["news/bad", "news/score/bad"]


def test_the_announcer_follows_the_teams_and_not_the_best_player():
    harness, ann, bob = teams("tdm")
    hers, his = (record(who, Announcement) for who in (ann, bob))
    add_score(harness.world, bob.player_id, 9)
    for red, blue in ((1, 0), (1, 1), (2, 1), (2, 3)):
        harness.world.mode.team_scores.update({Team.RED: red, Team.BLUE: blue})
        harness.run(0.1)
    assert [(e.cue, e.team) for e in hers] == [
        (Cue.LEAD_TAKEN, Team.RED),
        (Cue.LEAD_LOST, Team.BLUE),
    ]
    assert [each.cue for each in his] == [Cue.LEAD_LOST, Cue.LEAD_TAKEN]


def test_a_tie_at_the_end_is_announced_as_overtime(written):
    harness, window, _ = in_a_window("tdm")
    harness.world.match = harness.world.match._replace(end_tick=harness.world.tick + 20)
    harness.run(0.8)
    assert window.seen(Announcement).count(Announcement(Cue.OVERTIME)) == 1
    assert any(words.startswith("OVERTIME") for words in words_on(window, written))


def test_a_hill_says_when_it_is_contested_and_where_it_goes_next(written):
    harness, window, bob = in_a_window("koth")
    place(harness, window.who, 19, 15)
    harness.run(0.3)
    assert {"Hill", "Red has the hill"} <= set(words_on(window, written))
    place(harness, bob, 22, 15)
    harness.world.mode._ticks = MOVE_TICKS - 200
    harness.run(0.3)
    assert {"Contested", "Next hill"} <= set(words_on(window, written))


def test_a_concave_zone_is_filled_only_inside_and_with_both_colours_when_contested():
    _, ann, _ = teams("tdm")
    corners = (-4, -3), (4, -3), (4, 3), (1, 3), (1, -1), (-1, -1), (-1, 3), (-4, 3)
    zone = Marker(20, 15, MarkerKind.ZONE, 1, tuple(Corner(*c) for c in corners), is_contested=True)
    scene = ann.scene._replace(seen=ann.scene.seen._replace(markers={1: zone}))
    surface = pygame.Surface((800, 450), depth=32)
    camera = look_at((20, 15), surface.size, scene.level.tuning.player)
    with drawing_on(surface) as draws, draws.through(camera):
        objectives.draw_on_the_floor(draws, scene, 0)
    arm, notch = (
        [surface.get_at(camera.to_pixel((x, 14.5 + step / 10))) for step in range(30)]
        for x in (17.5, 20)
    )
    assert any(c.r > 2 * c.b for c in arm) and any(c.b > 2 * c.r for c in arm)
    assert {c[:3] for c in notch} == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("red", "blue", "verdict"),
    [(3, 1, "Your team wins, 3 to 1"), (0, 2, "Blue wins, 2 to 0"), (1, 1, "A draw, 1 to 1")],
)
def test_the_results_go_by_team(written, red, blue, verdict):
    harness, window, _ = in_a_window("ctf")
    add_score(harness.world, window.who.player_id, 5)
    harness.world.mode.team_scores.update({Team.RED: red, Team.BLUE: blue})
    finish_match(harness.world)
    window.run_until_event(Announcement)
    sounds = {sound.name for sound in sounds_of(window.app.scene)}
    words = words_on(window, written)
    assert {verdict, f"RED  {red}", f"BLUE  {blue}", "You finished 1st with 5 points"} <= set(words)
    assert words.count("Ann") == 1 + (red >= blue)  # The losers are not on the podium.
    assert ("cue/match_over/won" in sounds) == (red > blue)
    assert_tidy(written, window.surface.size)


@pytest.mark.parametrize("reds", [32, 64])
@pytest.mark.parametrize("wants_scores", [False, True])
def test_64_players_have_rows_however_they_are_split(written, reds, wants_scores):
    harness = start(pitch(), mode="tdm", max_players=64)
    ann = harness.join("Ann")
    for _ in range(63):
        add_player(harness.world, WIDEST_NAME, is_bot=False)
    harness.run(0.1)
    finish_match(harness.world)
    harness.run(0.1)
    roster = {
        key: data._replace(team=Team(1 + (key > reds)), score=-999_999, label="W" * 32)
        for key, data in ann.scene.seen.roster.items()
    }
    seen = ann.scene.seen._replace(roster=roster, tallies=dict.fromkeys(roster, Tally(*[9] * 7)))
    draw_hud(ann.scene._replace(seen=seen), (1280, 720), wants_scores=wants_scores)
    assert {data.nickname for data in roster.values()} <= dict(written).keys()
    assert_tidy(written, (1280, 720))


def test_the_longest_words_and_the_most_markers_of_a_mod_fit(written):
    _, ann, _ = teams("tdm")
    scene, long = ann.scene, "Wide words " * 9
    mode = ModeState("x", "W" * 32, long, 10**6, True, False, -(10**6), 10**6, True)
    far = {key: Marker(200 + key, 15, MarkerKind(key % 2), label="far") for key in range(64)}
    roster = {key: data._replace(label="Rung 3 of 7") for key, data in scene.seen.roster.items()}
    seen = scene.seen._replace(mode=mode, markers=far, roster=roster, others={})
    draw_hud(scene._replace(seen=seen, events=[Banner(long)]), (1280, 720))
    words = [text for text, _ in written]
    assert words.count("far") == MAX_ARROWS and "Rung 3 of 7" in words
    assert_tidy([line for line in written if line[0] != "far"], (1280, 720))


def test_with_a_released_server_the_best_killer_wins(written):
    harness = start()
    ann, bob = harness.join("Ann"), harness.join("Bob")
    harness.run(0.2)
    add_score(harness.world, bob.player_id, 1)
    finish_match(harness.world)
    harness.run(0.2)
    draw_hud(ann.scene._replace(seen=ann.scene.seen._replace(mode=ModeState())), (800, 450))
    assert {"MATCH OVER", "Bob wins"} <= dict(written).keys()


def test_a_player_who_is_kept_out_watches_the_living_until_they_are_let_back(written):
    harness, window, cid, *_ = in_a_window("tdm", "Ann Cid Bob Dee")
    place(harness, cid, 30, 20)
    player = harness.player(window.who)
    player.may_respawn, player.pawn = False, player.pawn._replace(is_alive=False)
    harness.run(1)
    words = words_on(window, written)
    assert {"YOU ARE OUT FOR NOW · WAIT TO PLAY AGAIN", "Cid"} <= set(words)
    assert not any(each.startswith("Respawning") for each in words)
    assert math.dist(window.camera.to_point((400, 225)), (30, 20)) < 0.1
    player.may_respawn = True
    harness.run(0.3)
    assert window.app.has_the_mouse and "PISTOL" in words_on(window, written)


def test_y_talks_to_your_team_alone_and_loses_no_letter(written):
    harness, window, cid, bob, _ = in_a_window("tdm", "Ann Cid Bob Dee")
    window.tap("y")
    assert "Say something to your team" in words_on(window, written)
    window.type("x" * MAX_CHAT_LENGTH)
    typed = window.app.overlays.chat.line.value
    window.tap("RETURN")
    harness.run(0.3)
    assert cid.session.notices[-1].text == typed != bob.session.notices[-1].text
    assert any(words.startswith("TO THE TEAM") for words in words_on(window, written))
    window.say("good game")
    harness.run(0.3)
    assert bob.session.notices[-1].text == "good game"


def test_the_menu_has_a_button_to_change_sides(written):
    harness, window, _ = in_a_window("tdm")
    harness.server.command("hold")
    window.tap("ESCAPE")
    click_on(window, written, "Join blue")
    harness.run(0.3)
    assert "TEAM DEATHMATCH · YOU ARE BLUE" in words_on(window, written)


def test_a_replay_shows_the_goal_at_its_start_and_the_carrier_after_a_seek(written, tmp_path):
    harness = start(pitch(), mode="ctf", hold=True)
    _, stop = film(harness, tmp_path)
    ann, _ = harness.join("Ann"), harness.join("Bob")
    ann.session.command("team red")
    harness.run(0.2)
    harness.server.command("start")
    harness.run(0.2)
    place(harness, ann, *BLUE_BASE)
    harness.run(2)
    watcher = Watcher(written, stop()[0].read_bytes())
    for _ in range(6):
        watcher.frame(seconds=0.1)
    assert {"CAPTURE THE FLAG", "RED", "BLUE", "Ann has the blue flag"} <= set(watcher.words)
    watcher.playback.watch(ann.player_id)
    watcher.playback.seek(100)
    watcher.frame()
    assert "You carry: Blue flag" in watcher.words
    assert not any(words.startswith("CAPTURE") for words in watcher.words)
