"""A client is sent nobody whom it could not soon see, and everybody whom it does see."""

import heapq
import math
import random

import numpy as np
import pytest

from game.authority.footsteps import STRIDE_TICKS
from game.authority.interest import RETEST_TICKS, perceive
from game.authority.public_tables import public_tables
from game.client.scene import Judged, Spawned
from game.maps.layout import Wall
from game.maps.loader import load_map, rotation_maps
from game.protocol.envelope import Kind
from game.protocol.handshake import Hello
from game.rules.bodies import blend_bodies
from game.rules.claims import Verdict
from game.rules.events import Noise
from game.rules.intent import DODGE, Intent
from game.rules.level import make_level
from game.rules.shot_reports import ShotReview
from game.rules.sight import in_sight, screen_reach
from net.transport.link import LinkProfile
from tests.protocol.page import MESSAGES
from tests.protocol.test_busy_fight import of_kind, tap
from tests.staging import (
    CROSSBOW,
    RAILGUN,
    TUNING,
    Script,
    click,
    duel,
    place,
    record,
    record_bodies,
    record_shots,
    room,
    send_everyone,
    start,
    tamper,
)

PISTOL_REACH = screen_reach(TUNING, TUNING.weapons[0].sights.view)
VIEWER_MARGIN, OTHER_MARGIN = 1.5, 0.85  # docs/security.md, on a LAN
GRID_SLACK = 0.4  # The search for a way between two players takes steps of a quarter of a tile.


class Darter:
    """Runs about and dodges whenever it can, which is the fastest way round a corner."""

    def __init__(self, seed):
        self._rng, self._way = random.Random(seed), (1, 0)

    def decide(self, level, seen):
        motion = seen.pawn.motion
        if self._rng.random() < 0.02 or math.hypot(motion.vx, motion.vy) < 1:
            turn = self._rng.uniform(0, math.tau)
            self._way = math.cos(turn), math.sin(turn)
        dodge = DODGE * (self._rng.random() < 0.1)
        return Intent(*self._way, held=dodge, pressed=dodge)


def roaming(link, udp=False, arena="foundry", **settings):
    """Ann and seven others run about the middle of an arena, with nothing to pick up."""
    layout = load_map(arena)
    middle = layout.width / 2, layout.height / 2
    spawns = sorted(layout.spawns, key=lambda spawn: math.dist(spawn, middle))[:12]
    level = make_level(layout._replace(pickups=(), spawns=tuple(spawns), objects=()), TUNING)
    harness = start(level, **settings)
    down, _ = tap(harness)
    ann = harness.join("Ann", Darter(0), link=link, udp=udp)
    for seed in range(1, 8):
        harness.server.clients.add_bot("Runner", Darter(seed))
    truth = record_bodies(harness)
    return harness, ann, down, truth


def is_within_the_margin(arena, eye, other):
    """Whether open ground joins the two inside their capsule. It uses rays, and nothing else."""
    slack = VIEWER_MARGIN + OTHER_MARGIN
    if any(abs(a - b) > most + slack for a, b, most in zip(eye, other, PISTOL_REACH, strict=True)):
        return False
    if arena.is_clear(eye, other):
        return True
    circles = np.linspace((*eye, VIEWER_MARGIN), (*other, OTHER_MARGIN), 30).tolist()
    frontier, visited = [(0.0, eye)], {eye}
    while frontier:
        _, (x, y) = heapq.heappop(frontier)
        if arena.is_clear((x, y), other):
            return True
        for dx, dy in ((0.25, 0), (-0.25, 0), (0, 0.25), (0, -0.25)):
            step = x + dx, y + dy
            if step in visited or not arena.is_clear((x, y), step):
                continue
            visited.add(step)
            if any(math.dist(step, centre) < radius + GRID_SLACK for *centre, radius in circles):
                heapq.heappush(frontier, (math.dist(step, other), step))
    return False


def read_from_the_pipe(down):
    """Decode all that one client got, with the codec that is built from the protocol's page."""
    snapshot = None
    for message in of_kind(Kind.SNAPSHOT, down):
        _, snapshot = MESSAGES["Snapshot"].decode(message, snapshot)
        bodies = {key: (body["x"], body["y"]) for key, body in snapshot["others"].items()}
        yield snapshot, (snapshot["pawn"]["motion"]["x"], snapshot["pawn"]["motion"]["y"]), bodies


def read_from_datagrams(ann):
    """Return a list that fills with all that a client decodes."""
    snapshots, receive = [], ann.core.receive_snapshot

    def receive_and_keep(message, arrived):
        receive(message, arrived)
        snapshot = ann.core.snapshot
        bodies = {key: body.position for key, body in snapshot.others.items()}
        snapshots.append((snapshot._asdict(), snapshot.pawn.position, bodies))

    ann.core.receive_snapshot = receive_and_keep
    return snapshots


def leaks(udp, seconds, is_culled, arena="foundry"):
    harness, ann, down, _ = roaming(LinkProfile(rtt_ms=2), udp, arena)
    snapshots = read_from_datagrams(ann) if udp else read_from_the_pipe(down)
    if not is_culled:
        send_everyone(harness)
    harness.run(seconds)
    assert ann.session.transport == ("udp" if udp else "socketio")
    snapshots = list(snapshots)
    # Nobody fires, so no other section may have cause to hold a position.
    placed = ("rings", "damage", "picked_up", "flights", "stops", "fatal_shots", "reviews")
    assert not any(snapshot[key] for snapshot, _, _ in snapshots for key in placed)
    arena, newest = harness.world.level.arena, range(30, len(snapshots), 10)
    sent = [(at, key) for at in newest for key in snapshots[at][2]]
    assert len(sent) > seconds

    def was_lately_within_the_margin(at, key):
        lately = reversed(snapshots[at + 1 - RETEST_TICKS : at + 1])
        pairs = ((eye, bodies[key]) for _, eye, bodies in lately if key in bodies)
        return any(is_within_the_margin(arena, *pair) for pair in pairs)

    return (snapshots[at][1:] for at, key in sent if not was_lately_within_the_margin(at, key))


@pytest.mark.parametrize(
    ("arena", "udp"), [("foundry", False), *((name, True) for name in rotation_maps())]
)
def test_nothing_sent_to_a_client_places_a_player_who_is_hidden_beyond_the_margin(arena, udp):
    assert list(leaks(udp, 5, is_culled=True, arena=arena)) == []


@pytest.mark.parametrize("udp", [False, True])
def test_the_same_search_finds_hidden_players_with_culling_off(udp):
    assert any(leaks(udp, 1, is_culled=False))


def pop_ins(harness, ann, truth, seconds, settle_seconds=1):
    """Count the bodies that a frame should have shown, and those that were missing or misplaced."""
    level, due, wrong = harness.world.level, [], []

    def check(scene):
        older, newer, fraction = ann.core.moment
        eye, everyone = scene.own_body.position, blend_bodies(truth[older], truth[newer], fraction)
        for key, body in everyone.items():
            offsets = abs(body.x - eye[0]), abs(body.y - eye[1])
            fits = all(
                offset < most + 0.4 for offset, most in zip(offsets, PISTOL_REACH, strict=True)
            )
            if key != ann.player_id and fits and in_sight(level, eye, body.position):
                due.append(key)
                wrong.extend([key] * (scene.seen.others.get(key) != body))

    harness.run(settle_seconds)
    ann.on_scene.append(check)
    harness.run(seconds)
    return len(due), len(wrong)


@pytest.mark.parametrize("snapshot_ticks", [1, 2])
@pytest.mark.parametrize(("udp", "loss_percent"), [(False, 0), (True, 0), (True, 5)])
def test_nobody_pops_in_at_200_ms(snapshot_ticks, udp, loss_percent):
    link = LinkProfile(200, 10, loss_percent)
    harness, ann, _, truth = roaming(link, udp, snapshot_ticks=snapshot_ticks)
    due, wrong = pop_ins(harness, ann, truth, 12)
    assert (due > 300, wrong) == (True, 0)


@pytest.mark.parametrize("arena", rotation_maps())
def test_nobody_pops_in_on_any_arena_on_wifi_that_loses_datagrams(arena):
    harness, ann, _, truth = roaming(LinkProfile(20, 5, 5), udp=True, arena=arena)
    due, wrong = pop_ins(harness, ann, truth, 5)
    assert (due > 30, wrong) == (True, 0)


def test_nobody_pops_in_on_a_joiner_whose_round_trip_is_not_known_yet():
    harness = start(room(Wall.box(13, 0, 1, 20)), hold=True)
    truth = record_bodies(harness)
    place(harness, harness.join("Bob"), 24, 19.5)
    dash = Script([Intent(0, 1, held=DODGE, pressed=DODGE)] + [Intent(0, 1)] * 60)
    ann = harness.join("Ann", dash, link=LinkProfile(200), wait=False)
    place(harness, harness.world.players[2], 12.5, 17.5)
    due, wrong = pop_ins(harness, ann, truth, 1, settle_seconds=0)
    assert (due > 30, wrong) == (True, 0)


def test_people_do_pop_in_if_the_server_does_not_look_ahead():
    harness, ann, _, truth = roaming(LinkProfile(200, 10))
    techniques = harness.server.techniques

    def only_the_present(*shared):
        could_see = techniques.cull(*shared)
        return lambda viewer, ahead_ticks: could_see(viewer, 0)

    harness.server.techniques = techniques._replace(cull=only_the_present)
    assert pop_ins(harness, ann, truth, 8)[1] > 0


def behind_a_wall():
    harness, ann, bob = duel(room(Wall.box(13, 0, 1, 26)))
    assert ann.scene.seen.others == {}
    return harness, ann, bob


def test_a_player_who_hides_is_no_longer_sent_after_a_tenth_of_a_second():
    harness, ann, bob = duel(room(Wall.box(17.5, 0, 0.1, 26)), link=LinkProfile())
    assert bob.player_id in ann.core.snapshot.others
    place(harness, bob, 19, 15)
    hid = harness.world.tick
    harness.run_until(lambda: bob.player_id not in ann.core.snapshot.others)
    assert ann.core.snapshot.header.tick - hid <= RETEST_TICKS == 6


def test_a_hidden_runner_is_heard_roughly_and_one_who_creeps_or_is_seen_is_not():
    harness, ann, bob = behind_a_wall()
    noises = record(ann, Noise)
    bob.pilot = Script([Intent(move_y=-0.4)] * 30)
    harness.run(1)
    assert noises == []
    bob.pilot = Script([Intent(move_y=1)] * 30)
    harness.run(1)
    assert set(noises) == {Noise(angle=0, loudness=0.75)}
    noises.clear()
    place(harness, bob, 5, 5)
    bob.pilot = Script([Intent(move_y=1)] * 30)
    harness.run(1)
    assert noises == []


def test_the_tick_on_which_a_step_is_heard_does_not_tell_whose_it_is():
    def phases(wait_ticks):
        harness, ann, bob = behind_a_wall()
        snapshots = []
        ann.on_scene.append(lambda scene: snapshots.append(ann.core.snapshot))
        bob.pilot = Script([Intent()] * wait_ticks + [Intent(move_y=1)] * 40)
        harness.run(1)
        return {each.header.tick % STRIDE_TICKS for each in snapshots if each.noises}

    assert len(phases(0) | phases(5)) == 2


def test_someone_who_walks_into_view_has_not_spawned():
    harness, ann, bob = behind_a_wall()
    spawns = record(ann, Spawned)
    place(harness, ann, 10, 28)
    bob.controls.move(0, 1)
    harness.run_until(lambda: bob.player_id in ann.scene.seen.others)
    assert [each.player_id for each in spawns] == [ann.player_id]


def test_the_review_of_a_shot_at_the_wall_does_not_name_who_is_behind_it():
    harness, ann, _ = behind_a_wall()
    ann.session.wants_diagnostics = True
    reviews = record(ann, ShotReview)
    click(ann)
    harness.run(0.5)
    assert [(each.end_x, each.victim, each.present_x) for each in reviews] == [(13, 0, 0)]


def test_stopping_the_snapshots_keeps_no_hold_on_a_player_who_has_hidden_since():
    harness, ann, bob = duel(room(Wall.box(13, 0, 1, 26)))
    place(harness, bob, 5, 5)
    harness.run(0.5)
    ann.session.wants_diagnostics = True
    reviews, judged, shots = record(ann, ShotReview), record(ann, Judged), record_shots(harness)
    stale = [ann.core.snapshot.header.tick]

    def withhold(bundle):
        return bundle._replace(ack=bundle.ack._replace(tick=stale[0])) if stale else bundle

    tamper(ann, withhold)
    harness.run(1.5)
    place(harness, bob, 16, 15)
    harness.run(0.5)
    click(ann)
    harness.run(0.5)
    stale.clear()
    harness.run(0.5)
    assert (len(shots), len(judged), ann.scene.seen.others) == (1, 1, {})
    assert [(each.victim, each.present_x) for each in reviews] == [(0, 0)]


def test_nor_does_it_get_a_telling_verdict_on_a_bolt_that_was_shot_at_their_wall():
    harness, ann, bob = duel(room(Wall.box(13, 0, 1, 26)), weapon=CROSSBOW)
    place(harness, bob, 5, 5)
    harness.run(0.5)
    judged, shots = record(ann, Judged), record_shots(harness)
    ann.pipe.downlink.stall_until(harness.now + 3.5)
    harness.run(1.5)
    place(harness, bob, 16, 15)
    click(ann)
    harness.run_until(lambda: shots)
    ann.core.shots.claims.claim_hit(shots[0].shot.input_number, bob.player_id)
    harness.run(3)
    assert [each.verdict for each in judged] == [Verdict.CONFIRMED, Verdict.TARGET_NOT_FOUND]


def test_long_sights_are_sent_further():
    harness, ann, bob = duel(link=LinkProfile())
    place(harness, bob, 30, 15)
    harness.run(1)
    assert ann.scene.seen.others == {}
    place(harness, ann, 10, 15, weapon=RAILGUN)
    harness.run(0.1)
    assert bob.player_id in ann.scene.seen.others


def test_holding_back_acknowledgements_widens_the_view_only_so_far():
    harness, ann, bob = duel(room(Wall.box(13, 0, 1, 22)), link=LinkProfile(rtt_ms=1100))
    harness.run(3)
    assert bob.player_id not in ann.scene.seen.others  # the way round is 7 tiles off


def test_a_spectator_sees_everyone_and_can_be_forbidden():
    harness, _, _ = behind_a_wall()
    assert len(harness.join(Hello("Cy", spectate=True)).scene.seen.others) == 2
    refused = start(max_spectators=0).join(Hello("Cy", spectate=True))
    assert refused.session.failure == "This server allows no spectators."


def test_a_delayed_spectator_is_sent_nothing_newer_than_the_delay_even_across_maps():
    harness, ann, _ = duel(spectator_delay_seconds=6)
    cy, ages = harness.join(Hello("Cy", spectate=True)), []
    assert "6 seconds late" in cy.session.notices[-1].text
    cy.on_scene.append(lambda scene: ages.append(harness.world.tick - scene.seen.tick))
    ann.session.say("hello")
    harness.run(0.5)
    assert cy.session.notices[-1].text == "hello"
    harness.server.change_map(room(Wall.box(1, 1, 1, 1)))
    harness.run(5.9)
    assert cy.scene.level.arena.layout.walls == ()
    harness.run(2)
    assert cy.scene.level.arena.layout.walls != ()
    assert 6 * 60 <= min(ages) <= max(ages) <= 6 * 60 + 2
    assert (cy.session.failure, len(ages) > 490) == (None, True)
    assert len(cy.core.own.predictor.unconfirmed) <= 2


@pytest.mark.parametrize(("before", "after"), [(60, 10), (10, 60)])
def test_a_delayed_spectators_picture_goes_on_through_a_change_of_rate(before, after):
    harness = start(spectator_delay_seconds=8)
    harness.server.command(f"rate {before}")
    cy, stalls = harness.join(Hello("Cy", spectate=True), fps=10), []
    harness.on_tick.append(lambda: stalls.append(cy.session.is_stalled))
    harness.server.command(f"rate {after}")
    harness.run(16)
    assert (cy.session.failure, any(stalls)) == (None, False)


def test_a_public_table_is_copied_again_only_when_it_changes_and_a_bot_gets_its_own():
    harness, _, _ = duel()
    world = harness.world
    first = public_tables(world)
    assert public_tables(world, first).roster is first.roster
    assert perceive(world, {}, None).roster is not first.roster

    key, data = next(iter(world.roster.items()))
    world.roster[key] = data._replace(kills=7)
    second = public_tables(world, first)
    assert (first.roster[key].kills, second.roster[key].kills) == (0, 7)
    assert second.taken is first.taken
