import contextlib
import json
import logging
import time

import msgpack
import pytest

from net.transport import Outgoing
from net.transport.socketio import listener
from net.transport.socketio.bounded_log import LOG_BURST_LINES, BoundedLog, RateLimit
from net.transport.socketio.peer import MAX_BURST_FRAMES, MAX_UNSENT_BYTES
from tests.net.transport.socketio_rig import (
    ACK,
    BINARY,
    CONNECT,
    EVENT,
    HANDSHAKE,
    PING,
    TEXT,
    Rig,
    assert_still_playing,
    is_cut,
    packet,
    wait_until,
)


@pytest.fixture
def rig():
    with contextlib.closing(Rig()) as rig:
        yield rig


BAD_FRAMES = {
    "not msgpack": (b"\xc1\xc1", BINARY),
    "empty": (b"", BINARY),
    "nested too deep": (b"\x91" * 4000, BINARY),
    "not a packet": (msgpack.dumps([1, 2]), BINARY),
    "empty text": (b"", TEXT),
    "text": (b"hello", TEXT),
    "broken UTF-8": (b"\xff\xfe", TEXT),
    "JSON packet": (b'42["m","x"]', TEXT),
    "unknown Engine.IO packet": (b"9", TEXT),
    "unknown opcode": (b"", 3),
    "one byte too long": (packet(EVENT, ["m", bytes(4097)]), BINARY),
    "far too long": (packet(EVENT, ["m", bytes(60000)]), BINARY),
    "text argument": (packet(EVENT, ["m", "text"]), BINARY),
    "other extension": (packet(EVENT, ["m", msgpack.ExtType(1, b"x")]), BINARY),
    "no argument": (packet(EVENT, ["m"]), BINARY),
    "two arguments": (packet(EVENT, ["m", b"a", b"b"]), BINARY),
    "no event": (packet(EVENT), BINARY),
    "event named connect": (packet(EVENT, ["connect", {}, {}]), BINARY),
    "event named disconnect": (packet(EVENT, ["disconnect", b"x"]), BINARY),
    "other namespace": (packet(EVENT, ["m", b"x"], "/admin"), BINARY),
    "second connect": (packet(CONNECT, {"name": "again"}), BINARY),
    "acknowledgement": (packet(ACK, []), BINARY),
    "crashes the host": (packet(EVENT, ["m", b"crash"]), BINARY),
}


@pytest.mark.parametrize("kind", BAD_FRAMES)
def test_a_bad_frame_costs_only_its_senders_connection(rig, caplog, kind):
    rig.serve()
    honest, honest_connection = rig.joined_pipe()
    raw, connection = rig.joined_raw()
    raw.send(*BAD_FRAMES[kind])
    raw.send(packet(EVENT, ["m", b"too late"]))
    assert is_cut(raw.sock)
    assert wait_until(lambda: rig.host.left) == [connection]
    assert not rig.host.messages
    assert_still_playing(rig, honest, honest_connection)
    [line] = caplog.records
    assert line.getMessage().startswith("Dropped 127.0.0.1")
    assert bool(line.exc_info) == (kind == "crashes the host")


def test_a_message_before_joining_costs_the_connection(rig):
    rig.serve()
    raw = rig.raw()
    raw.send(packet(EVENT, ["m", b"early"]))
    assert is_cut(raw.sock)
    assert not rig.host.messages


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x00\xff not HTTP\r\n\r\n",
        b"GET /socket.io/?EIO=4&transport=polling HTTP/1.1\r\nHost: x\r\n\r\n",
        HANDSHAKE.replace(b"Connection: Upgrade\r\n", b""),
        HANDSHAKE.replace(b"AAAA==", b""),
        HANDSHAKE.replace(b"EIO=4", b"EIO=4&sid=guess"),
        HANDSHAKE.replace(b"Host:", b"Sec-WebSocket-Protocol: chat\r\nHost:"),
    ],
)
def test_a_bad_handshake_is_answered_with_400_and_no_log(rig, caplog, request_bytes):
    rig.serve()
    sock = rig.socket()
    sock.sendall(request_bytes)
    assert b" 400 " in sock.recv(100)
    assert not caplog.records


def test_sockets_that_come_and_go_leave_no_trace(rig, caplog):
    rig.serve()

    async def give_up_while_the_server_is_busy():
        with rig.socket() as sock:
            sock.sendall(HANDSHAKE)

    for _ in range(10):
        rig.run(give_up_while_the_server_is_busy())
        rig.joined_raw()[0].sock.close()
    library = rig.server._sio
    wait_until(lambda: not (library.eio.sockets or library.environ or library.manager.rooms))
    assert wait_until(lambda: len(rig.host.left) == 10)
    assert not caplog.records


def test_many_offenders_fill_only_a_few_lines_of_log(rig, caplog):
    rig.serve()
    for _ in range(3 * LOG_BURST_LINES):
        raw = rig.raw()
        raw.send(b"\xc1")
        assert is_cut(raw.sock)
    assert LOG_BURST_LINES <= len(caplog.records) < 2 * LOG_BURST_LINES


def test_the_log_says_how_much_it_left_out(caplog, monkeypatch):
    now = 0.0
    monkeypatch.setattr("net.transport.socketio.bounded_log.time.perf_counter", lambda: now)
    log = BoundedLog(logging.getLogger("test"))
    for _ in range(LOG_BURST_LINES + 7):
        log.warning("noise")
    now = 60.0
    log.warning("later")
    assert caplog.messages[LOG_BURST_LINES:] == ["later (7 earlier lines were left out)"]


def test_a_rate_limit_refills_but_never_beyond_its_burst():
    limit = RateLimit(per_second=10, burst=5, now=0)
    assert [sum(limit.allow(now) for _ in range(99)) for now in (0, 0.25, 100)] == [5, 2, 5]


@pytest.mark.parametrize("frame", [(packet(EVENT, ["m", b"x"]), BINARY), (b"3", TEXT), (b"", PING)])
def test_a_flood_of_any_frame_costs_the_connection(rig, caplog, frame):
    rig.serve()
    raw, connection = rig.joined_raw()

    def flood():
        raw.send(*frame, times=MAX_BURST_FRAMES)  # in one call, or a slow system could not flood
        return rig.host.left

    assert wait_until(flood) == [connection]
    assert "messages a second" in caplog.text


def test_a_socket_that_never_joins_is_cut_but_a_player_stays(rig):
    rig.serve(join_deadline_s=1)
    honest, connection = rig.joined_pipe()
    silent, upgraded = rig.socket(), rig.raw()
    assert is_cut(silent) and is_cut(upgraded.sock)
    assert_still_playing(rig, honest, connection)


def test_idle_sockets_make_way_for_a_player(rig, monkeypatch):
    monkeypatch.setattr(listener, "MAX_WAITING_SOCKETS", 4)
    rig.serve()
    idlers = [rig.socket() for _ in range(6)]
    assert_still_playing(rig, *rig.joined_pipe())
    assert all(is_cut(sock) for sock in idlers[:3])


def test_a_classroom_behind_one_address_gets_in_at_once(rig):
    rig.serve()
    pupils = [rig.raw() for _ in range(64)]
    for pupil in pupils:
        pupil.send(packet(CONNECT, {"name": "pupil"}))
    assert {pupil.next_packet()["type"] for pupil in pupils} == {CONNECT}


def test_a_frozen_client_is_noticed_and_a_quiet_or_a_slow_one_is_kept(rig):
    rig.serve(silence_s=2)
    quiet, quiet_connection = rig.joined_pipe()
    slow, _ = rig.joined_raw()
    frozen, frozen_connection = rig.joined_raw()

    def play_without_reading_pings():
        slow.send(packet(EVENT, ["m", b"input"]))
        time.sleep(0.05)
        return rig.host.left

    assert wait_until(play_without_reading_pings) == [frozen_connection]
    assert is_cut(frozen.sock)
    assert_still_playing(rig, quiet, quiet_connection)


def test_a_client_that_stops_reading_is_dropped_before_memory_fills(rig, caplog):
    rig.serve()
    _frozen, connection = rig.joined_raw()
    for _ in range(64):
        rig.send(Outgoing(connection, bytes(MAX_UNSENT_BYTES // 16)))
    assert wait_until(lambda: rig.host.left) == [connection]
    assert "does not read" in caplog.text


def test_a_pause_of_the_server_does_not_count_against_its_clients(rig):
    async def pause():
        time.sleep(2.5)

    rig.serve(silence_s=2, join_deadline_s=2)
    (joined, _), joining = rig.joined_raw(), rig.raw()
    assert json.loads(joining.next_frame(TEXT)[1:])["pingTimeout"] == 1000
    rig.run(pause())
    joining.send(packet(CONNECT, {}))
    assert joining.next_packet()["type"] == CONNECT
    assert joined.next_frame(TEXT) == b"2"
    joined.send(b"3", TEXT)
    joined.send(packet(EVENT, ["m", b"still here"]))
    assert wait_until(lambda: rig.host.messages) == [(1, b"still here")]
    assert rig.host.left == []
