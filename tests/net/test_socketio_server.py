import contextlib
import logging
import socket
import time

import msgpack
import pytest
import socketio

from net.transport import Outgoing, listener
from net.transport.limits import LOG_BURST_LINES, BoundedLog, RateLimit
from net.transport.socketio_peer import MAX_BURST_FRAMES, MAX_UNSENT_BYTES
from net.transport.socketio_server import SocketIOServer
from tests.net.socketio_rig import (
    ACK,
    BINARY,
    CONNECT,
    CONNECT_ERROR,
    DISCONNECT,
    EVENT,
    HANDSHAKE,
    PING,
    PONG,
    TEXT,
    RecordingHost,
    Rig,
    failure_of,
    is_cut,
    packet,
    receive,
    wait_until,
)


@pytest.fixture
def rig():
    with contextlib.closing(Rig()) as rig:
        yield rig


def assert_still_playing(rig, pipe, connection):
    pipe.send(b"still here", time.perf_counter())
    wait_until(lambda: (connection, b"still here") in rig.host.messages)
    rig.send(Outgoing(connection, b"so am I"))
    assert receive(pipe, 1)[0].message == b"so am I"


def test_a_stock_socketio_client_can_join_and_talk(rig):
    rig.serve()

    async def talk():
        async with socketio.AsyncSimpleClient(serializer="msgpack", handle_sigint=False) as client:
            await client.connect(f"http://{rig.address}", auth={"a": 1}, transports=["websocket"])
            await rig.server.send([Outgoing(1, b"\x00\xff")])
            await client.emit("m", b"hello")
            event = await client.receive()
            await client.client.eio.queue.join()
            return event

    assert rig.run(talk()) == ["m", b"\x00\xff"]
    wait_until(lambda: rig.host.left)
    assert rig.host.hellos == {1: {"a": 1}}
    assert rig.host.messages == [(1, b"hello")]


def test_sending_never_yields_to_the_event_loop(rig):
    rig.serve()
    raw, connection = rig.joined_raw()

    async def send_in_one_step():
        with pytest.raises(StopIteration):
            rig.server.send([Outgoing(connection, b"now"), Outgoing(99, b"nobody")]).send(None)

    rig.run(send_in_one_step())
    assert raw.next_packet() == {"type": EVENT, "data": ["m", b"now"], "nsp": "/"}


def test_javascript_bytes_and_a_message_of_exactly_the_limit_are_accepted(rig):
    rig.serve()
    raw, connection = rig.joined_raw()
    raw.send(packet(EVENT, ["m", msgpack.ExtType(0, b"from js")]))
    raw.send(packet(EVENT, ["m", bytes(4096)]))
    wait_until(lambda: len(rig.host.messages) == 2)
    assert rig.host.messages == [(connection, b"from js"), (connection, bytes(4096))]


def test_a_websocket_ping_is_answered(rig):
    rig.serve()
    raw = rig.raw()
    raw.send(b"anyone?", PING)
    assert raw.next_frame(PONG) == b"anyone?"


def test_a_refusal_is_a_connect_error_and_then_the_socket_is_cut(rig):
    rig.serve()
    raw = rig.raw()
    raw.send(packet(CONNECT, {"refuse": "The server is full."}))
    raw.send(packet(CONNECT, {"name": "a second try"}))
    raw.send(packet(EVENT, ["m", b"let me in"]))
    answer = raw.next_packet()
    assert (answer["type"], answer["data"]) == (CONNECT_ERROR, {"message": "The server is full."})
    assert is_cut(raw.sock)
    assert not rig.host.hellos and not rig.host.messages


def test_a_hello_that_crashes_the_host_is_refused(rig):
    rig.serve()
    assert "could not handle" in failure_of(rig.pipe({"crash": True}))
    assert_still_playing(rig, *rig.joined_pipe())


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


def test_sockets_that_come_and_go_leave_nothing_in_the_library(rig):
    rig.serve()
    for _ in range(10):
        with rig.socket() as sock:
            sock.sendall(HANDSHAKE)
        rig.joined_raw()[0].sock.close()
    library = rig.server._sio
    wait_until(lambda: not (library.eio.sockets or library.environ or library.manager.rooms))
    assert wait_until(lambda: len(rig.host.left) == 10)


def test_many_offenders_fill_only_a_few_lines_of_log(rig, caplog):
    rig.serve()
    for _ in range(3 * LOG_BURST_LINES):
        raw = rig.raw()
        raw.send(b"\xc1")
        assert is_cut(raw.sock)
    assert LOG_BURST_LINES <= len(caplog.records) < 2 * LOG_BURST_LINES


def test_the_log_says_how_much_it_left_out(caplog, monkeypatch):
    now = 0.0
    monkeypatch.setattr("net.transport.limits.time.perf_counter", lambda: now)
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
        for _ in range(MAX_BURST_FRAMES):
            raw.send(*frame)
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


def test_a_frozen_client_is_noticed_and_a_quiet_one_is_kept(rig):
    rig.serve(silence_s=2)
    quiet, quiet_connection = rig.joined_pipe()
    frozen, frozen_connection = rig.joined_raw()
    assert wait_until(lambda: rig.host.left) == [frozen_connection]
    assert is_cut(frozen.sock)
    assert_still_playing(rig, quiet, quiet_connection)


def test_a_client_that_stops_reading_is_dropped_before_memory_fills(rig, caplog):
    rig.serve()
    _frozen, connection = rig.joined_raw()
    for _ in range(64):
        rig.send(Outgoing(connection, bytes(MAX_UNSENT_BYTES // 16)))
    assert wait_until(lambda: rig.host.left) == [connection]
    assert "does not read" in caplog.text


def test_after_a_last_message_even_a_client_that_will_not_go_is_cut(rig):
    rig.serve()
    raw, connection = rig.joined_raw()
    rig.send(Outgoing(connection, b"bye", last=True), Outgoing(connection, b"never sent"))
    raw.send(packet(EVENT, ["m", b"never heard"]))
    assert raw.next_packet()["data"] == ["m", b"bye"]
    assert raw.next_packet()["type"] == DISCONNECT
    assert is_cut(raw.sock)
    assert not rig.host.messages


@pytest.mark.parametrize("goodbye", [(packet(DISCONNECT), BINARY), (b"1", TEXT), (b"", 8)])
def test_each_way_of_saying_goodbye_is_one_quiet_departure(rig, caplog, goodbye):
    rig.serve()
    raw, connection = rig.joined_raw()
    raw.send(*goodbye)
    assert is_cut(raw.sock)
    assert wait_until(lambda: rig.host.left) == [connection]
    assert not caplog.records


def test_stopping_flushes_last_messages_and_does_not_wait_for_a_frozen_client(rig, caplog):
    rig.serve()
    honest, honest_connection = rig.joined_pipe()
    _frozen, frozen_connection = rig.joined_raw()
    waiting = [rig.socket(), rig.raw().sock]

    async def say_goodbye_and_stop():
        await rig.server.send([Outgoing(frozen_connection, bytes(1 << 20))] * 7)
        await rig.server.send([Outgoing(honest_connection, b"closing", last=True)])
        await rig.server.stop()

    rig.run(say_goodbye_and_stop())
    assert sorted(rig.host.left) == [honest_connection, frozen_connection]
    assert receive(honest, 1)[0].message == b"closing"
    assert all(is_cut(sock) for sock in waiting)
    assert not caplog.records
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(rig.address)


def test_a_taken_port_raises_os_error(rig):
    rig.serve()
    second = SocketIOServer(RecordingHost())
    with pytest.raises(OSError):
        rig.run(second.start(*rig.address))
    rig.run(second.stop())
