"""The page's table of frames is enough to join a real server with a bare WebSocket."""

import asyncio
import json
import re

import aiohttp
import msgpack
import pytest

from tests.e2e.programs import PATIENCE_SECONDS, server
from tests.protocol import page
from tests.protocol.stranger import Stranger

HEADING = "Without a Socket.IO library"
PATH = re.search(r"`(/socket\.io/.*?)`", page.under(HEADING)).group(1)
FRAMES = {step: content.split("`")[1] for step, _, _, content in page.rows(HEADING, "Step")}


@pytest.fixture(scope="module")
def address():
    with server() as (_, address):
        yield address


def packet(step, **changes):
    return json.loads(FRAMES[step]) | changes


def converse(address, talk, **options):
    async def connect():
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            aiohttp.ClientSession() as http,
            http.ws_connect(f"ws://{address}{PATH}", **options) as socket,
        ):
            assert (await socket.receive_str()).startswith(FRAMES["Open"])
            await talk(socket)

    asyncio.run(connect())


async def expect(socket, step):
    """Return the data of the next packet, which must have the shape that the page gives."""
    received = msgpack.loads(await socket.receive_bytes())
    assert received == packet(step, data=received["data"])
    assert received["data"].keys() == packet(step)["data"].keys()
    return received["data"]


def test_a_bare_websocket_joins_answers_pings_and_has_a_shot_confirmed(address):
    stranger = Stranger()

    async def play(socket):
        await socket.send_bytes(msgpack.dumps(packet("Join")))
        await expect(socket, "Admitted")
        pings, asked = 0, None
        while not (pings and stranger.verdicts):
            frame = (await socket.receive()).data
            if frame == FRAMES["Ping"]:
                pings += 1
                await socket.send_str(FRAMES["Pong"])
                continue
            received, (event, _) = msgpack.loads(frame), packet("Message")["data"]
            assert received == packet("Message", data=[event, received["data"][1]])
            stranger.receive(received["data"][1])
            if stranger.snapshot:
                asked = asked or stranger.claim_shot(stranger.click(), stranger.position, 0)
                sent = packet("Message", data=[event, stranger.tick()])
                await socket.send_bytes(msgpack.dumps(sent))
        await socket.send_bytes(msgpack.dumps(packet("Leave")))
        async for _ in socket:  # until the server hangs up
            pass

    converse(address, play)
    assert list(stranger.verdicts.values()) == ["Confirmed"]


def test_another_protocol_is_refused_in_words(address):
    async def ask(socket):
        await socket.send_bytes(msgpack.dumps(packet("Join", data={"protocol": 999})))
        assert "protocol 999" in (await expect(socket, "Refused"))["message"]

    converse(address, ask, origin=f"http://{address}")


def test_a_page_from_another_origin_cannot_connect(address):
    with pytest.raises(aiohttp.WSServerHandshakeError):
        converse(address, talk=None, origin="http://elsewhere.invalid")
