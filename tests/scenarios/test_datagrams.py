"""Play over datagrams: loss, repeats, a blocked path and strangers, through the real cores."""

import itertools
import random
from collections import Counter

import pytest

from game.client.scene import Judged, ProjectileStopped, ShotFired
from game.protocol.envelope import Kind, kind_of
from game.protocol.handshake import Hello, decode_welcome
from game.protocol.inputs import InputBundle, SnapshotAck, encode_inputs, encode_repeated
from game.rules.claims import HitClaim
from game.rules.events import Damage
from game.rules.flight import Stop
from game.rules.intent import PRIMARY, Input, Intent
from net.rewind import Moment
from net.transport import Datagram
from net.transport.datagrams import MAX_DATAGRAM_BYTES
from net.transport.link import PRESETS, LinkProfile
from tests.staging import (
    CROSSBOW,
    RIFLE,
    STEADY,
    Script,
    aim_at,
    click,
    place,
    record,
    record_shots,
    room,
    start,
)


class Fight:
    """Ann fires without pause at Bob, who runs to and fro. Cid fires bolts at a wall."""

    def __init__(self, link, **settings):
        self.harness = harness = start(room(tuning=STEADY), **settings)
        self.people = [harness.join(name, link=link, udp=True) for name in ("Ann", "Bob", "Cid")]
        self.ann, self.bob, self.cid = ann, bob, cid = self.people
        place(harness, ann, 10, 15, weapon=RIFLE)
        place(harness, bob, 16, 15, health=10_000)
        place(harness, cid, 5, 12, weapon=CROSSBOW)
        harness.run(2)
        self.fired, self.events = record_shots(harness), []
        harness.on_tick.append(lambda: self.events.extend(harness.server.events))
        self.shown, self.stops, self.felt = (
            record(bob, kind) for kind in (ShotFired, ProjectileStopped, Damage)
        )
        self.verdicts = record(ann, Judged)
        bob.pilot = Script(itertools.cycle([Intent(move_y=1)] * 25 + [Intent(move_y=-1)] * 25))
        cid.pilot = Script([Intent(aim=3.14, pressed=PRIMARY)] * 150)
        ann.on_scene.append(lambda scene: aim_at(ann, bob))
        ann.controls.move(-0.05, 0)
        ann.controls.start_fire(PRIMARY)

    def block(self, up, down):
        for each in self.people:
            each.pipe.datagrams.uplink.is_blocked = up
            each.pipe.datagrams.downlink.is_blocked = down

    def transports(self):
        return {each.session.transport for each in self.people}

    def assert_nothing_was_lost_or_doubled(self):
        self.ann.controls.stop_fire(PRIMARY)
        self.harness.run(1.5)
        fired = Counter((each.shot.shooter, each.shot.input_number) for each in self.fired)
        shown = Counter((each.shooter, each.impacts[0].input_number) for each in self.shown)
        assert shown == fired
        assert len(fired) > 25
        assert set(fired.values()) == {1}
        damage = [each.amount for each in self.events if type(each) is Damage]
        assert [each.amount for each in self.felt] == damage
        stops = [each.projectile_id for each in self.events if type(each) is Stop]
        assert [each.stop.projectile_id for each in self.stops] == stops != []
        report = self.ann.session.report()
        assert len(self.verdicts) == report["shots"] + report["hits_claimed"]
        assert report["hits_confirmed"] == report["hits_claimed"] == len(damage) > 15
        assert [each.session.corrections for each in self.people] == [0, 0, 0]  # No input was lost.


def test_play_starts_on_the_pipe_and_then_only_datagrams_carry_it():
    harness = start()
    ann = harness.join("Ann", link=LinkProfile(100), udp=True)
    assert ann.session.transport == "socketio"
    harness.run(1)
    assert ann.session.report()["transport"] == "udp"
    for link in (ann.pipe.uplink, ann.pipe.downlink):
        link.stall_until(harness.now + 10)
    ann.controls.move(1, 0)
    before = harness.player(ann).pawn.position
    harness.run(1)
    assert harness.player(ann).pawn.position != before
    assert not ann.pipe.to_server
    assert not ann.pipe.to_client


@pytest.mark.parametrize(
    ("settings", "hello"),
    [({"udp": False}, Hello("Ann")), ({"spectator_delay_seconds": 1}, Hello("Ann", spectate=True))],
)
def test_a_server_may_keep_a_client_on_the_pipe(settings, hello):
    harness = start(**settings)
    ann = harness.join(hello, udp=True)
    harness.run(2)
    assert (ann.session.transport, "udp" in ann.core.welcome.features) == ("socketio", False)
    assert not ann.session.is_stalled


def test_a_client_that_names_no_feature_is_told_of_none():
    harness = start()
    pipe = harness.network.connect(Hello("Ann").as_auth(), 0)
    harness.run(0.1)
    messages = [arrival.message for arrival in pipe.receive(1)]
    assert Kind.BASED_SNAPSHOT not in map(kind_of, messages)
    (welcome,) = (decode_welcome(each)[1] for each in messages if kind_of(each) == Kind.WELCOME)
    assert (welcome.features, welcome.connection, welcome.secret) == ((), 0, "")


def test_a_client_that_lacks_what_the_match_needs_is_told_so_by_name():
    harness = start()
    harness.server.clients.admission.needed_features.add("udp")
    assert "does not have: udp" in harness.join("Ann").session.failure
    assert harness.join("Bob", udp=True).session.failure is None


@pytest.mark.parametrize("snapshot_ticks", [1, 2])
@pytest.mark.parametrize("link", [LinkProfile(20, 0, 20), LinkProfile(60, 20, 5)], ids=str)
def test_loss_repeats_and_overtaking_lose_and_double_nothing(link, snapshot_ticks):
    fight = Fight(link, snapshot_ticks=snapshot_ticks, send_ticks=snapshot_ticks)
    fight.harness.run(5)
    fight.assert_nothing_was_lost_or_doubled()


def test_a_blend_across_a_lost_snapshot_is_rebuilt_as_it_was_drawn():
    fight = Fight(LinkProfile(40, 0, 20))
    fight.harness.run(3)
    rays = [each for each in fight.fired if not each.has_flown]
    assert any(each.seen.newer - each.seen.older > 1 for each in rays)
    assert all(each.judged == each.seen for each in rays)
    assert fight.ann.session.report()["rejections"] == {}


@pytest.mark.parametrize(("up", "down"), [(True, True), (True, False), (False, True)])
def test_udp_is_cut_and_restored_in_mid_match(up, down):
    fight = Fight(LinkProfile(40))
    fight.harness.run(0.7)
    assert fight.transports() == {"udp"}
    fight.block(up, down)
    fight.harness.run(1.5)
    assert fight.transports() == {"socketio"}
    assert fight.ann.session.net_stats.samples[-1].loss_percent is None
    fight.block(False, False)
    fight.harness.run(0.7)
    assert fight.transports() == {"udp"}
    fight.assert_nothing_was_lost_or_doubled()
    assert list(fight.harness.server.clients.connections) == [1, 2, 3]  # Nobody dialled again.


@pytest.mark.parametrize(("up", "down"), [(True, False), (False, True)])
def test_udp_that_is_blocked_from_the_start_is_never_used(up, down):
    harness = start()
    ann = harness.join("Ann", udp=True, wait=False)
    ann.pipe.datagrams.uplink.is_blocked, ann.pipe.datagrams.downlink.is_blocked = up, down
    ann.controls.move(1, 0)
    harness.run(2)
    assert (ann.session.transport, ann.session.corrections) == ("socketio", 0)
    assert len(ann.core.own.predictor.unconfirmed) <= 2


@pytest.mark.parametrize("how", ["the client's link", "the teacher's command"])
def test_the_net_graph_measures_the_real_loss(how):
    harness = start()
    ann = harness.join("Ann", link=LinkProfile(20, 0, 10 * (how == "the client's link")), udp=True)
    if how == "the teacher's command":
        harness.server.command("link 20 0 10")
    harness.run(12)
    losses = [sample.loss_percent for sample in list(ann.session.net_stats.samples)[30:]]
    assert sum(losses) / len(losses) == pytest.approx(10, abs=4)


def test_a_snapshot_too_large_for_a_datagram_takes_the_pipe():
    harness, sizes = start(max_players=64), []
    ann = harness.join("Ann", udp=True)
    harness.run(0.5)
    send = ann.pipe.datagrams.send_to_client
    ann.pipe.datagrams.send_to_client = lambda data, now: (sizes.append(len(data)), send(data, now))
    for number in range(63):
        harness.server.clients.add_bot(f"A bot with a long name {number}", Script([]))
    harness.run(0.2)
    assert len(ann.scene.seen.roster) == 64
    assert 0 < max(sizes) <= MAX_DATAGRAM_BYTES


def overhear(who):
    """Return two lists that fill with this client's datagrams, up and down."""
    up, down, ends = [], [], who.pipe.datagrams
    send, send_to_client = ends.send, ends.send_to_client
    ends.send = lambda data, now: (up.append(data), send(data, now))
    ends.send_to_client = lambda data, now: (down.append(data), send_to_client(data, now))
    return up, down


@pytest.mark.parametrize("change", ["nothing", "a new map", "a new connection"])
def test_datagrams_from_before_change_nothing(change):
    harness = start(hold=True)
    ann = harness.join("Ann", udp=True, retry_seconds=10)
    harness.run(0.5)
    (up, down), fired = overhear(ann), record_shots(harness)
    click(ann)
    harness.run(0.3)
    old_up, old_down = list(up), list(down)
    if change == "a new map":
        harness.server.change_map(room())
    elif change == "a new connection":
        ann.pipe.close()
    harness.run(1)
    shown = record(ann, ShotFired)
    for data in old_up:
        ann.pipe.datagrams.send(data, harness.now)
    for data in old_down:
        ann.pipe.datagrams.send_to_client(data, harness.now)
    harness.run(0.5)
    assert (len(fired), shown, ann.session.failure, ann.session.transport) == (1, [], None, "udp")


def test_datagrams_that_overtake_the_welcome_to_a_new_map_are_dropped():
    harness = start()
    ann = harness.join("Ann", link=PRESETS["wifi"], udp=True)
    harness.run(1)
    ann.pipe.downlink.stall_until(harness.now + 0.4)
    harness.server.change_map(room())
    harness.run(1.5)
    assert (ann.core.epoch, ann.session.failure, ann.session.is_stalled) == (1, None, False)


def test_a_flood_of_junk_and_copies_costs_the_players_nothing_and_is_never_answered():
    fight, rng, answered = Fight(LinkProfile(20)), random.Random(1), []
    server, (up, _) = fight.harness.server, overhear(fight.ann)
    take = server.take_datagrams

    def take_and_look(now):
        datagrams = take(now)
        answered.extend(each for each in datagrams if each.address == "stranger")
        return datagrams

    def flood():
        for data in [
            b"",
            b"\x01",
            bytes(2000),
            *up[-20:-3],
            *(b"\x01" + rng.randbytes(30) for _ in range(200)),
        ]:
            server.receive_datagram(Datagram("stranger", data), fight.harness.now)

    server.take_datagrams = take_and_look
    fight.harness.on_tick.append(flood)
    fight.harness.run(1)
    assert fight.transports() == {"socketio"}  # The flood could be crowding datagrams out.
    fight.harness.run(2.5)
    fight.assert_nothing_was_lost_or_doubled()
    assert answered == []


def test_acknowledging_snapshots_that_were_never_sent_does_not_keep_them_coming(monkeypatch):
    """Their baseline would never move, so each would hold every shot and event since then."""
    harness = start()
    ann = harness.join("Ann", udp=True)
    harness.run(0.5)
    take = ann.core.take_bundle

    def take_and_lie(*arguments):
        bundle = take(*arguments)
        return bundle and bundle._replace(ack=bundle.ack._replace(tick=10**9))

    monkeypatch.setattr(ann.core, "take_bundle", take_and_lie)
    harness.run(2)
    paused_at = ann.core.snapshot.header.tick
    harness.run(1)
    assert ann.core.snapshot.header.tick == paused_at


def test_a_flood_of_new_inputs_is_refused_in_datagrams_as_on_the_pipe():
    harness = start()
    ann = harness.join("Ann", udp=True)
    harness.run(0.5)
    client, route = harness.server.clients.connections[1], ann.session._transports.datagrams

    def flood():
        """Send 32 inputs and 32 claims in each datagram. None of them is a repeat."""
        numbers, tick = range(client.next_input, client.next_input + 32), harness.world.tick
        inputs = tuple(Input(number, Intent(), Moment.at(tick)) for number in numbers)
        claims = tuple(HitClaim(number, number, 0) for number in numbers)
        message = encode_inputs(0, InputBundle(SnapshotAck(tick, 0), inputs, (), claims))
        route.pipe.send(
            route.channel.wrap(encode_repeated(numbers[0], message), harness.now), harness.now
        )

    ann.core.take_bundle = lambda *arguments: None
    harness.on_tick.append(flood)
    harness.run(3)
    assert "part of a flood" in (ann.session.failure or "")


def test_a_datagram_packed_with_empty_messages_is_refused_and_not_searched():
    harness = start()
    ann = harness.join("Ann", udp=True)
    harness.run(0.5)
    route = ann.session._transports.datagrams
    route.pipe.send(route.channel.wrap(encode_repeated(0, b"") * 500, harness.now), harness.now)
    harness.run(0.1)
    assert "holds no input" in (ann.session.failure or "")
