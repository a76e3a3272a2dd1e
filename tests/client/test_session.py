"""Dropping and returning, passwords, spectators, chat, and bots that make way."""

import math

import pytest

from game.client.scene import Announcement, Cue, ShotFired
from game.protocol.chat import Notice, Voice
from game.protocol.handshake import Hello
from game.rules.events import Damage, Kill
from game.rules.records import MatchState
from game.rules.units import NOBODY
from game.server.app.web import status
from game.server.game_server import GameServer
from net.transport.memory import MemoryNetwork
from tests.staging import FAR_AWAY, click, duel, place, record, room, start


def scored(**settings):
    """A running match in which Ann, who redials by herself, has a kill."""
    harness = start(**settings)
    ann, bob = harness.join("Ann", link=FAR_AWAY, retry_seconds=60), harness.join("Bob")
    place(harness, ann, 10, 15)
    place(harness, bob, 12, 15, health=1)
    harness.run(0.5)
    click(ann)
    harness.run(0.5)
    return harness, ann, bob


def lines(harness):
    return [
        (data.nickname, data.kills, data.is_connected) for data in harness.world.roster.values()
    ]


def token_of(who):
    return who.core.welcome.token


def crash(harness, who):
    harness.participants.remove(who)
    who.pipe.close()


def test_a_dropped_player_gets_back_in_by_themselves_with_their_score():
    harness, ann, bob = scored()
    player_id, shots = ann.player_id, record(bob, ShotFired)
    ann.pipe.close()
    harness.run(0.3)
    assert ann.session.trouble
    assert ("Ann", 1, False) in lines(harness)
    harness.run(1)
    assert (ann.player_id, ann.session.trouble, ann.session.failure) == (player_id, None, None)
    assert sorted(lines(harness)) == [("Ann", 1, True), ("Bob", 0, True)]
    assert ann.scene.own_body is None  # dropping is no quicker cure than dying
    harness.run(3)
    click(ann)
    harness.run(0.5)
    assert (len(shots), ann.session.report()["shots"]) == (1, 2)


def test_getting_back_in_announces_nothing_twice_but_a_match_that_began_meanwhile_is_news():
    harness, ann, _ = scored()
    harness.world.match = harness.world.match._replace(is_double_damage=True)
    harness.run(0.5)
    announcements = record(ann, Announcement)
    ann.pipe.close()
    harness.run(1.5)
    assert (ann.session.trouble, announcements) == (None, [])
    ann.pipe.close()
    harness.run(0.2)
    harness.server.command("restart")
    harness.run(1.5)
    assert announcements == [Announcement(Cue.MATCH_START)]


def test_a_restarted_servers_first_match_is_announced_though_it_has_the_same_number():
    harness, ann, _ = scored()
    announcements = record(ann, Announcement)
    harness.world.match = harness.world.match._replace(number=0)
    harness.server.command("restart")
    harness.run(0.5)
    assert announcements == [Announcement(Cue.MATCH_START)]


def test_when_the_old_socket_closes_after_the_new_one_is_in_there_is_still_one_player():
    harness, ann, _ = scored()
    old_pipe, place_before = ann.pipe, harness.player(ann).pawn.position
    old_pipe.close = lambda: None  # the server hears nothing of it
    for link in (old_pipe.uplink, old_pipe.downlink):
        link.stall_until(math.inf)
    harness.run_until(lambda: ann.session.trouble, within_seconds=5)
    harness.run_until(lambda: not ann.session.trouble, within_seconds=1)
    old_pipe.to_server.clear()
    old_pipe.ended = "closed at last"
    harness.run(1)
    assert lines(harness) == [("Ann", 1, True), ("Bob", 0, True)]
    assert (ann.session.is_stalled, ann.scene.own_body.position) == (False, place_before)


def test_a_restarted_client_gets_its_score_by_its_token_and_nobody_by_its_name():
    harness, ann, _ = scored(password="")
    crash(harness, ann)
    harness.run(0.5)
    impostor = harness.join(Hello("Ann", token="a guess"))
    again = harness.join(Hello("Another name", token=token_of(ann)))
    assert again.player_id == ann.player_id != impostor.player_id
    assert sorted(lines(harness)) == [("Ann", 1, True), ("Ann 2", 0, True), ("Bob", 0, True)]
    assert token_of(ann) not in str(status(harness.server, "id")) + harness.server.command("status")


def test_of_two_clients_with_one_token_the_older_is_told_and_does_not_fight_back():
    harness, ann, _ = scored()
    twin = harness.join(Hello("Ann", token=token_of(ann)))
    harness.run(3)
    assert (ann.session.failure, twin.session.failure) == (
        "You joined again from somewhere else.",
        None,
    )


def test_a_dropped_players_place_is_kept_for_a_while_but_a_leavers_is_not():
    harness, ann, bob = scored(max_players=2)
    crash(harness, ann)
    harness.run(0.5)
    assert "full" in harness.join("Cid").session.failure
    harness.leave(bob)
    harness.run(0.5)
    assert harness.join("Cid").session.failure is None
    assert harness.join(Hello("Ann", token=token_of(ann))).session.failure is None


def test_when_everyone_drops_at_once_the_match_waits_for_them_and_then_gives_up():
    harness, ann, bob = scored()
    crash(harness, ann)
    crash(harness, bob)
    harness.run(29)
    assert (harness.world.match.state, len(harness.world.roster)) == (MatchState.RUNNING, 2)
    harness.run(2)
    assert (harness.world.match.state, harness.world.roster) == (MatchState.SKIRMISH, {})


def test_clients_rejoin_a_server_that_was_restarted():
    harness, ann, _ = scored()
    harness.network.send(harness.server.goodbyes("The server was stopped."), harness.now)
    harness.server = GameServer(room(), harness.server.settings)
    harness.network = MemoryNetwork(harness.server)
    harness.run(2)
    assert (ann.session.failure, lines(harness)) == (None, [("Ann", 0, True)])
    assert ann.scene.seen.tick < 125


def test_a_client_gives_up_on_a_server_that_stays_away():
    harness = start()
    ann = harness.join("Ann", retry_seconds=20)
    harness.next_tick_time = math.inf
    harness.run(24)
    assert ann.session.failure is None
    harness.run(1)
    assert ann.session.failure.endswith("for 4.5 seconds. Gave up after 20 seconds.")


def test_a_password_is_asked_for_checked_and_never_shown():
    harness = start(password="sésame")
    failures = [
        harness.join(Hello("Ann", password)).session.failure for password in ("", "x", "sésame")
    ]
    assert failures == ["This server needs a password.", "That is the wrong password.", None]
    assert status(harness.server, "id")["locked"]
    assert "sésame" not in str(status(harness.server, "id"))


def test_bots_give_up_their_places_to_people_and_take_them_again():
    harness = start(max_players=3, bots=3)

    def bots():
        return sum(data.is_bot for data in harness.world.roster.values())

    people = [harness.join(name) for name in ("Ann", "Bob", "Cid")]
    assert (bots(), len(harness.world.players)) == (0, 3)
    assert "full" in harness.join("Dot").session.failure
    harness.leave(people[0])
    harness.run(1.1)
    assert bots() == 1


def test_a_spectator_sees_everyone_takes_no_place_and_touches_nothing():
    harness, ann, bob = duel(max_players=2, max_spectators=1)
    eye = harness.join(Hello("Eye", spectate=True))
    shots, hurt, kills = record(eye, ShotFired), record(eye, Damage), record(eye, Kill)
    eye.controls.move(1, 0)
    click(eye)
    place(harness, bob, 16, 15, health=1)
    harness.run(0.5)
    assert set(eye.scene.bodies) == set(eye.scene.seen.roster) == {ann.player_id, bob.player_id}
    click(ann)
    harness.run(6)
    assert (len(shots), hurt, len(kills)) == (1, [], 1)
    assert (eye.player_id, eye.scene.own_body, eye.session.is_stalled) == (NOBODY, None, False)
    assert "spectators" in harness.join(Hello("Ear", spectate=True)).session.failure


def test_a_spectator_starts_no_match_and_can_come_back_as_a_player():
    harness = start()
    harness.join("Ann")
    eye = harness.join(Hello("Eye", spectate=True))
    assert harness.world.match.state is MatchState.SKIRMISH
    harness.join(Hello("Eye", token=token_of(eye)))
    assert (harness.world.match.state, status(harness.server, "id")["spectators"]) == (
        MatchState.RUNNING,
        0,
    )


def heard(who, voice):
    return [notice.text for notice in who.session.notices if notice.voice is voice]


@pytest.mark.parametrize("text", ["/kick Bob", "<b>x</b>", "Привет 日本語"])
def test_chat_reaches_everyone_as_plain_text_under_the_senders_name(text):
    harness, ann, bob = duel()
    ann.session.say(text + "\n")
    harness.run(0.3)
    said = Notice(Voice.PLAYER, text, "Ann", ann.player_id)
    assert ann.session.notices[-1] == bob.session.notices[-1] == said


def test_chat_beyond_the_rate_goes_back_to_its_sender_alone():
    harness, ann, bob = duel()
    for number in range(200):
        ann.session.say(str(number))
    harness.run(2.3)
    ann.session.say("later")
    harness.run(0.3)
    assert heard(bob, Voice.PLAYER) == ["0", "1", "2", "3", "later"]
    assert heard(ann, Voice.REPLY)[0] == "Not sent, as you are talking too fast: 4"
    assert (len(heard(ann, Voice.REPLY)), heard(bob, Voice.REPLY)) == (10, [])


def test_a_viewer_who_missed_someones_absence_still_sees_their_next_shots():
    harness, ann, bob = scored()
    bob.next_frame_time += 7
    harness.run(1.5)
    ann.pipe.close()
    harness.run(4.5)
    shots = record(bob, ShotFired)
    click(ann)
    harness.run(2)
    assert len(shots) == 1


def test_a_spectator_or_an_invisible_letter_cannot_share_a_players_name():
    harness = start()
    harness.join("Ann")
    eye = harness.join(Hello("Ann\u3164", spectate=True))
    harness.join("Ann")
    harness.join("\u2800")
    assert [name for name, _, _ in lines(harness)] == ["Ann", "Ann 3", "Player"]
    harness.server.command("kick Ann 2")
    harness.run(0.1)
    assert "kicked" in eye.session.failure


def test_watching_for_a_while_does_not_cost_a_player_their_score():
    harness, ann, _ = scored()
    harness.leave(ann)
    harness.leave(harness.join(Hello("Ann", token=token_of(ann), spectate=True)))
    harness.run(1.5)
    harness.join(Hello("Ann", token=token_of(ann)))
    assert sorted(lines(harness)) == [("Ann", 1, True), ("Bob", 0, True)]


def test_a_shot_from_an_unknown_weapon_is_refused_after_good_ones():
    harness, ann, bob = duel(udp=True)
    click(bob)
    harness.run(0.3)
    assert ann.session.failure is None
    ring = harness.player(bob).ring
    ring.write(ring[0]._replace(slot=15))
    harness.run(0.3)
    assert "a weapon is unknown" in ann.session.failure
