"""The second game stands on net/ alone, and its netcode works."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path

from docs.workshop import fireflies
from docs.workshop.fireflies import HZ, SPEED, Client, Keys, Server, chase
from net.transport.address import Address
from net.transport.link import LinkProfile
from net.transport.memory import MemoryNetwork
from net.transport.socketio_client import SocketIOPipe
from net.transport.socketio_server import SocketIOServer


class Meadow:
    def __init__(self, players=1):
        self.server, self.now = Server(), 0.0
        self.network = MemoryNetwork(self.server)
        pipes = (self.network.connect(None, 0, LinkProfile(200)) for _ in range(players))
        self.clients = [Client(pipe, 0) for pipe in pipes]
        self.run(HZ, lambda client: Keys())

    def run(self, frames, keys_of):
        for _ in range(frames):
            self.now += 1 / HZ
            self.network.poll(self.now)
            self.network.send(self.server.tick(), self.now)
            for client in self.clients:
                client.frame(self.now + 0.005, keys_of(client))


def test_it_draws_a_game_with_nothing_from_game_loaded():
    script = (
        "import runpy, sys, pygame; sys.modules['game'] = sys.modules['assets'] = None;"
        "frames = iter([[]] * 20 + [[pygame.Event(pygame.QUIT)]]);"
        "pygame.event.get = lambda: next(frames);"
        f"runpy.run_path({fireflies.__file__!r}, run_name='__main__');"
        "screen = pygame.display.get_surface();"
        "assert pygame.mask.from_threshold(screen, '#fffbd0', (1,) * 3).count()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])


def test_a_key_answers_at_once_and_no_snapshot_pulls_the_player_back():
    meadow = Meadow()
    (me,), start = meadow.clients, meadow.server.catchers[1].x
    meadow.run(2, lambda client: Keys(right=1))
    assert me.me.state.x > start == meadow.server.catchers[1].x
    for _ in range(40):
        before, made = me.me.state.x, me.me.next_number
        meadow.run(1, lambda client: Keys(right=1))
        assert me.me.state.x - before == SPEED * (me.me.next_number - made)
    meadow.run(HZ, lambda client: Keys())
    assert me.me.state == meadow.server.catchers[1]


def test_another_player_moves_on_every_frame_between_snapshots():
    meadow, xs = Meadow(2), []
    watcher, runner = meadow.clients
    for _ in range(50):
        meadow.run(1, lambda client: Keys(right=client is runner))
        xs.append(watcher.places["p2"][0])
    assert all(0 < xs[n + 1] - xs[n] < 2 * SPEED for n in range(30, 49))


def test_rewinding_makes_a_catch_on_the_screen_count(monkeypatch):
    def swings_and_catches():
        meadow, swings = Meadow(), 0
        (me,) = meadow.clients
        for _ in range(10 * HZ):
            was_ready = me.me.state.rest <= 1
            meadow.run(1, chase)
            swings += was_ready and me.me.state.rest >= fireflies.REST_TICKS - 1
        meadow.run(HZ, lambda client: Keys())
        assert me.scores[0] == meadow.server.catches.written
        return swings, me.scores[0]

    swings, catches = swings_and_catches()
    assert catches >= swings > 6
    monkeypatch.setattr(fireflies, "MAX_REWIND_TICKS", 0)
    swings, catches = swings_and_catches()
    assert catches < swings / 2


def test_it_runs_over_real_sockets_too():
    async def play():
        server = Server()
        transport = SocketIOServer(server)
        pipe = SocketIOPipe(Address("127.0.0.1", await transport.start("127.0.0.1", 0)), {})
        client = Client(pipe, time.perf_counter())
        try:
            async with asyncio.timeout(20):
                while not any(me.x > fireflies.WIDTH / 2 for me in server.catchers.values()):
                    await transport.send(server.tick())
                    client.frame(time.perf_counter(), Keys(right=1))
                    await asyncio.sleep(1 / HZ)
        finally:
            pipe.close()
            await transport.stop()
        return client

    assert len(asyncio.run(play()).places) == fireflies.FLIES
