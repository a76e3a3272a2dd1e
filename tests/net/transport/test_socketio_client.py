import asyncio
import contextlib
import json
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from aiohttp import web

from net.lan.status_page import MAX_STATUS_BYTES
from net.transport import Outgoing, socketio_client
from net.transport.address import Address
from net.transport.link import LinkProfile
from tests.net.transport.socketio_rig import (
    CONNECT,
    EVENT,
    Rig,
    failure_of,
    packet,
    receive,
    wait_until,
)


@pytest.fixture
def rig():
    with contextlib.closing(Rig()) as rig:
        yield rig


def numbered(count):
    return [number.to_bytes(2) for number in range(count)]


def status_route(body):
    async def status(request):
        return web.Response(body=body)

    return web.get("/status", status)


def scripted_server(*frames, then_hang_up=False, ping_ms=600_000):
    """Opens an Engine.IO session, sends these frames, and then does nothing at all."""

    async def handle(request):
        ws = web.WebSocketResponse()
        await ws.prepare(request)
        opening = {"sid": "x", "upgrades": [], "pingInterval": ping_ms, "pingTimeout": ping_ms}
        await ws.send_str("0" + json.dumps(opening))
        await ws.receive()
        for frame in frames:
            await (ws.send_str(frame) if isinstance(frame, str) else ws.send_bytes(frame))
        if then_hang_up:
            request.transport.close()
        await asyncio.Event().wait()

    return handle


WELCOME = packet(CONNECT, {"sid": "x"})


def network_threads():
    return [thread for thread in threading.enumerate() if thread.name == "network"]


@pytest.mark.parametrize("link", [LinkProfile(), LinkProfile(20, 10, 5)])
def test_a_burst_keeps_its_order_both_ways_even_if_sent_while_connecting(rig, link):
    rig.serve()
    pipe = rig.pipe({"name": "Ann", "protocol": 1}, link=link)
    for message in numbered(500):
        pipe.send(message, time.perf_counter())
    wait_until(lambda: len(rig.host.messages) == 500)
    rig.send(*(Outgoing(1, message) for message in numbered(500)))
    arrivals = receive(pipe, 500)
    assert rig.host.hellos == {1: {"name": "Ann", "protocol": 1}}
    assert rig.host.messages == [(1, message) for message in numbered(500)]
    assert [arrival.message for arrival in arrivals] == numbered(500)
    assert arrivals == sorted(arrivals)
    assert pipe.failure is None


def test_a_slow_link_delays_each_direction_with_no_help_from_the_frame_loop(rig):
    rig.serve()
    pipe, connection = rig.joined_pipe(link=LinkProfile(rtt_ms=200))
    sent = time.perf_counter()
    pipe.send(b"up", sent)
    rig.send(Outgoing(connection, b"down"))
    assert wait_until(lambda: rig.host.times)[0] >= sent + 0.1
    assert receive(pipe, 1)[0].time >= sent + 0.1


def test_messages_are_stamped_on_arrival_and_read_before_the_failure(rig):
    rig.serve()
    pipe, connection = rig.joined_pipe()
    sent = time.perf_counter()
    rig.send(Outgoing(connection, b"one"), Outgoing(connection, b"two", last=True))
    wait_until(lambda: not network_threads())
    ended = time.perf_counter()
    assert pipe.failure is None
    arrivals = receive(pipe, 2)
    assert [arrival.message for arrival in arrivals] == [b"one", b"two"]
    assert all(sent <= arrival.time <= ended for arrival in arrivals)
    assert pipe.failure == f"The connection to {rig.address} was lost: the server closed it."


def test_closing_sends_what_is_waiting_and_the_server_notices(rig):
    rig.serve()
    pipe, connection = rig.joined_pipe(link=LinkProfile(rtt_ms=100))
    rig.send(Outgoing(connection, b"welcome"))
    receive(pipe, 1)
    pipe.send(b"bye", time.perf_counter())
    pipe.close()
    pipe.close()
    pipe.send(b"discarded", time.perf_counter())
    assert wait_until(lambda: rig.host.left) == [connection]
    assert rig.host.messages == [(connection, b"bye")]
    assert pipe.failure == "The connection was closed."


def test_a_goodbye_is_read_by_a_server_that_is_late_and_has_much_to_send(rig):
    rig.serve()
    pipe, connection = rig.joined_pipe()
    rig.send(Outgoing(connection, b"welcome"))
    receive(pipe, 1)

    async def long_tick():
        pipe.send(b"bye", time.perf_counter())
        pipe.close()
        await rig.server.send([Outgoing(connection, b"a piece of the map's art")] * 2)

    rig.run(long_tick())
    assert wait_until(lambda: rig.host.left) == [connection]
    assert rig.host.messages == [(connection, b"bye")]


def test_a_name_is_found_even_with_the_network_cable_out(rig, monkeypatch):
    def offline_lookup(host, port, family=0, type=0, proto=0, flags=0):
        if flags & socket.AI_ADDRCONFIG:
            raise socket.gaierror(socket.EAI_NONAME, "No adapter has an address")
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port))]

    rig.serve()
    monkeypatch.setattr(socket, "getaddrinfo", offline_lookup)
    rig.pipe(address=Address("this-laptop.invalid", rig.address.port))
    assert wait_until(lambda: rig.host.hellos)


def test_a_refusal_is_shown_short_and_printable(rig):
    rig.serve()
    failure = failure_of(rig.pipe({"refuse": "Full.\n\x1b[2J\u202e" + "x" * 2000}))
    assert failure.startswith(f"The server at {rig.address} refused the connection: Full. [2J x")
    assert failure.isprintable() and len(failure) < 400


def test_the_status_check_can_let_us_join_or_stop_us(rig):
    rig.serve([status_route(b'{"protocol": 7}')])
    stopped = rig.pipe(check_status=lambda status: f"It speaks {status['protocol']}, not 1.")
    assert failure_of(stopped) == "It speaks 7, not 1."
    assert stopped.was_refused and not rig.host.hellos
    rig.pipe(check_status=lambda status: None)
    assert wait_until(lambda: rig.host.hellos)


@pytest.mark.parametrize(
    "body",
    [None, b"<html>", b"\xff", b"[" * 100_000, b"1" + b" " * MAX_STATUS_BYTES],
    ids=["missing", "html", "binary", "deep", "huge"],
)
def test_an_unreadable_status_means_another_kind_of_server(rig, body):
    rig.serve([status_route(body)] if body else [])
    assert "not this kind of server" in failure_of(rig.pipe(check_status=lambda status: None))


@pytest.mark.parametrize("check_status", [None, lambda status: None])
class TestWithAndWithoutAStatusCheck:
    def test_a_closed_port(self, rig, check_status):
        rig.serve()
        rig.run(rig.server.stop())
        failure = failure_of(rig.pipe(check_status=check_status))
        assert failure.startswith(f"Could not reach {rig.address}: nothing is listening on that")

    def test_an_unknown_name(self, rig, monkeypatch, check_status):
        def no_such_name(*args, **kwargs):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

        monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
        pipe = rig.pipe(address=Address("nowhere.invalid", 7777), check_status=check_status)
        assert "nowhere.invalid:7777: the host name is unknown." in failure_of(pipe)

    def test_a_server_that_never_answers(self, rig, check_status):
        with socket.create_server(("127.0.0.1", 0)) as mute:
            address = Address(*mute.getsockname())
            pipe = rig.pipe(address=address, check_status=check_status, connect_timeout_s=0.1)
            assert failure_of(pipe).startswith(f"No answer from {address} within 0.1 seconds.")

    def test_a_server_that_does_not_speak_http(self, rig, check_status):
        with socket.create_server(("127.0.0.1", 0)) as other:
            pipe = rig.pipe(address=Address(*other.getsockname()), check_status=check_status)
            with other.accept()[0] as accepted:
                accepted.recv(4096)
                accepted.sendall(b"220 mail service ready\r\n\r\n")
                assert "not this kind of server" in failure_of(pipe)

    def test_a_redirect_is_not_followed(self, rig, check_status):
        paths = []

        async def redirect(request):
            paths.append(request.path)
            return web.Response(status=302, headers={"Location": "/elsewhere"})

        rig.serve_impostor(redirect)
        assert "not this kind of server" in failure_of(rig.pipe(check_status=check_status))
        assert len(paths) == 1

    def test_a_proxy_in_the_environment_is_not_used(self, rig, monkeypatch, check_status):
        rig.serve([status_route(b"{}")])
        with socket.create_server(("127.0.0.1", 0)) as proxy:
            for name in ("http_proxy", "ws_proxy"):
                monkeypatch.setenv(name, f"http://{Address(*proxy.getsockname())}")
            monkeypatch.setenv("no_proxy", "")
            rig.pipe(check_status=check_status)
            assert wait_until(lambda: rig.host.hellos)


@pytest.mark.parametrize(
    ("server", "expected"),
    [
        (scripted_server('40{"sid":"json"}'), "not this kind of server"),
        (scripted_server(then_hang_up=True), "was lost."),
        (scripted_server(WELCOME, then_hang_up=True), "was lost."),
        (scripted_server(WELCOME, ping_ms=100), "was lost."),
        (scripted_server(WELCOME, b"\xc1"), "unreadable message"),
        (scripted_server(WELCOME, packet(EVENT, ["m", "text"])), "unreadable message"),
        (scripted_server(WELCOME, packet(EVENT, ["m", bytes(1001)])), "unreadable message"),
        (scripted_server(WELCOME, packet(EVENT, ["m", bytes(9000)])), "was lost"),
    ],
    ids=["json", "gone early", "gone", "frozen", "garbage", "text", "too long", "far too long"],
)
def test_a_misbehaving_server_gets_a_plain_sentence(rig, caplog, server, expected):
    rig.serve_impostor(server)
    failure = failure_of(rig.pipe(max_message_bytes=1000))
    assert expected in failure and str(rig.address) in failure
    wait_until(lambda: not network_threads())
    assert not caplog.records


@pytest.mark.parametrize(("limit", "size"), [("MESSAGES", 10), ("BYTES", 20)])
def test_a_full_inbox_ends_the_connection_without_skipping(rig, monkeypatch, limit, size):
    monkeypatch.setattr(socketio_client, f"MAX_WAITING_{limit}", size)
    rig.serve()
    pipe, connection = rig.joined_pipe()
    rig.send(*(Outgoing(connection, message) for message in [*numbered(50), b""]))
    wait_until(lambda: rig.host.left)
    assert [arrival.message for arrival in receive(pipe, 10)] == numbered(10)
    assert "went unread" in failure_of(pipe)


def test_a_full_outbox_ends_the_connection(rig):
    rig.serve_impostor(scripted_server())
    pipe = rig.pipe()
    for message in numbered(socketio_client.MAX_WAITING_MESSAGES + 1):
        pipe.send(message, time.perf_counter())
    assert "takes no more messages" in pipe.failure


def test_closing_on_a_frozen_server_still_ends_the_network_thread(rig):
    rig.serve_impostor(scripted_server(WELCOME, packet(EVENT, ["m", b"hi"])))
    pipe = rig.pipe()
    receive(pipe, 1)
    for _ in range(20):
        pipe.send(bytes(1 << 20), time.perf_counter())
    pipe.close()
    assert wait_until(lambda: not network_threads())


EXIT_DURING_LOOKUP = """
import socket, threading
from net.transport.address import Address
from net.transport.socketio_client import SocketIOPipe

looking_up = threading.Semaphore(0)
socket.getaddrinfo = lambda *args, **kwargs: looking_up.release() or threading.Event().wait()
closed, forgotten = [SocketIOPipe(Address("slow.invalid", 7777), {}) for _ in range(2)]
looking_up.acquire(), looking_up.acquire()
closed.close()
"""


def test_a_program_exits_quietly_in_the_middle_of_an_endless_name_lookup():
    command = [sys.executable, "-c", EXIT_DURING_LOOKUP]
    result = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
