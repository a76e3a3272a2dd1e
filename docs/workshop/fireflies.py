"""Fireflies: steer your ring with the arrows, and press Space to catch what is inside it.

A second game on `net/` alone. You and a rival each have a client, 200 ms from the server.
"""

import json
import math
import random
from typing import NamedTuple

import pygame

from net.clock import TickClock
from net.inputs import InputQueue, Pacer
from net.interpolation import RenderClock, SnapshotBuffer
from net.prediction import Predictor
from net.rewind import History, Moment, rewind
from net.ring import Ring, read_ring
from net.transport import Outgoing, Pipe
from net.transport.link import LinkProfile
from net.transport.memory import MemoryNetwork

HZ, SNAPSHOT_TICKS, MAX_REWIND_TICKS = 60, 3, 24
WIDTH, HEIGHT, SPEED, REACH, REST_TICKS, FLIES = 960, 540, 5, 30, 30, 9
GLOW = (15, "#1b2530"), (10, "#41492f"), (6, "#a9ad45"), (3, "#fffbd0")
Places = dict[str, list[float]]  # [x, y] by name: "p1" is a player, and "f7" a firefly
Catch = tuple[int, float, float]  # the tick, and where


class Catcher(NamedTuple):
    x: int = WIDTH // 2
    y: int = HEIGHT // 2
    rest: int = 0  # ticks until the next swing


class Keys(NamedTuple):
    right: int = 0
    down: int = 0
    swing: bool = False
    seen: Moment = Moment.at(0)


def step(me: Catcher, keys: Keys) -> tuple[Catcher, list[str]]:
    """The one rule that both sides run."""
    x = min(max(me.x + SPEED * max(-1, min(1, keys.right)), 0), WIDTH)
    y = min(max(me.y + SPEED * max(-1, min(1, keys.down)), 0), HEIGHT)
    if keys.swing and not me.rest:
        return Catcher(x, y, REST_TICKS), ["swing"]
    return Catcher(x, y, max(0, me.rest - 1)), []


def blend(older: Places, newer: Places, fraction: float) -> Places:
    return {
        name: [a + (b - a) * fraction for a, b in zip(at, newer.get(name, at), strict=True)]
        for name, at in older.items()
    }


def fly_at(number: int, tick: int) -> list[float]:
    turn = tick / 130 + number * 2.4
    x, y = math.sin(turn + 0.3 * math.sin(3 * turn)), math.sin(turn * (1.2 + number % 4 / 5))
    return [round(WIDTH * (0.5 + 0.45 * x), 1), round(HEIGHT * (0.48 + 0.36 * y), 1)]


class Server:
    """A `Host`. It trusts its messages to be well formed, which a public one must not."""

    def __init__(self) -> None:
        self.now, self.flies, self.history = 0, set(range(FLIES)), History(HZ, blend)
        self.catchers: dict[int, Catcher] = {}
        self.queues: dict[int, InputQueue[Keys]] = {}
        self.scores: dict[int, int] = {}
        self.catches = Ring[Catch](16)
        self.cursors: dict[int, int] = {}
        self.history.record(0, {})

    def join(self, connection: int, hello: object, now: float, address: str = "") -> None:
        self.catchers[connection], self.queues[connection] = Catcher(), InputQueue(0)
        self.scores[connection], self.cursors[connection] = 0, self.catches.written

    def receive(self, connection: int, message: bytes, now: float) -> None:
        right, down, swing, seen = json.loads(message)
        self.queues[connection].push(Keys(right, down, swing, Moment(*seen)))

    def leave(self, connection: int) -> None:
        for table in self.catchers, self.queues, self.scores, self.cursors:
            del table[connection]

    def tick(self) -> list[Outgoing]:
        self.now += 1
        for who, queue in self.queues.items():
            for keys in queue.take():
                self.catchers[who], swings = step(self.catchers[who], keys or Keys())
                if swings and keys:
                    self._catch(who, rewind(self.history, keys.seen, MAX_REWIND_TICKS)[0])
        places = {f"f{number}": fly_at(number, self.now) for number in sorted(self.flies)}
        places |= {f"p{who}": [me.x, me.y] for who, me in self.catchers.items()}
        self.history.record(self.now, places)
        is_due = self.now % SNAPSHOT_TICKS == 0
        return [Outgoing(who, self._snapshot(who, places)) for who in self.queues if is_due]

    def _catch(self, who: int, seen: Places) -> None:
        for number in sorted(self.flies):
            if (at := seen.get(f"f{number}")) and math.dist(at, self.catchers[who][:2]) <= REACH:
                self.flies = self.flies - {number} | {max(self.flies) + 1}
                self.scores[who] += 1
                self.catches.write((self.now, at[0], at[1]))

    def _snapshot(self, who: int, places: Places) -> bytes:
        catches, self.cursors[who] = read_ring(self.catches, self.cursors[who])
        queue, others = self.queues[who], {k: at for k, at in places.items() if k != f"p{who}"}
        scores = self.scores[who], sum(self.scores.values()) - self.scores[who]
        own = queue.acknowledged, queue.lead_ticks, self.catchers[who]
        return json.dumps([self.now, *own, others, scores, catches]).encode()


class Client:
    def __init__(self, pipe: Pipe, now: float) -> None:
        self.pipe, self.me, self.pacer = pipe, Predictor(step, Catcher(), 0), Pacer()
        self.ticks, self.render = TickClock(HZ, now, 15), RenderClock(HZ, SNAPSHOT_TICKS)
        self.buffer, self.has_heard, self.scores = SnapshotBuffer[Places](), False, [0, 0]
        self.places: Places = {}
        self.sparks: list[tuple[float, float, float]] = []  # when it began, and where

    def frame(self, now: float, keys: Keys) -> None:
        for arrived, message in self.pipe.receive(now):
            tick, acknowledged, lead, me, others, self.scores, catches = json.loads(message)
            self.me.confirm(acknowledged, Catcher(*me))
            self.pacer.report(lead, SNAPSHOT_TICKS)
            self.render.on_snapshot(tick, arrived)
            self.buffer.add(tick, others)
            self.sparks = [*self.sparks[-8:], *((now, x, y) for _, x, y in catches)]
            self.has_heard = True
        self.ticks.speed, due = self.pacer.speed, self.ticks.due(now)
        if self.has_heard:
            older, newer, seen = self.buffer.around(self.render.advance(now))
            self.places = blend(older, newer, seen.fraction)
            for _ in due:
                self.me.advance(keys._replace(seen=seen))
                self.pipe.send(json.dumps(keys._replace(seen=seen)).encode(), now)


def chase(client: Client) -> Keys:
    """The rival goes for the nearest firefly on its own screen."""
    x, y, _ = client.me.state
    flies = [at for name, at in client.places.items() if name[0] == "f"]
    to_x, to_y = min(flies, key=lambda at: math.dist(at, (x, y)), default=(x, y))
    is_inside = math.dist((to_x, to_y), (x, y)) < REACH - 2 * SPEED
    return Keys(int((to_x - x) / 15), int((to_y - y) / 15), is_inside)


def draw(screen: pygame.Surface, font: pygame.Font, client: Client, now: float) -> None:
    screen.fill("#0b1226")
    for x in range(0, WIDTH, 6):
        tip = x + 9 * math.sin(now + x / 50), HEIGHT - 18 - x * x % 37
        pygame.draw.line(screen, "#17403a", (x, HEIGHT), tip, 3)
    for name, at in client.places.items():
        for radius, colour in GLOW if name[0] == "f" else ():
            pygame.draw.aacircle(screen, colour, at, radius + math.sin(5 * now + int(name[1:])))
        if name[0] == "p":
            pygame.draw.aacircle(screen, "#ff9d2e", at, REACH, 3)
    for began, spark_x, spark_y in client.sparks:
        for ray in range(12 * (now - began < 0.4)):
            out = pygame.Vector2(130 * (now - began), 0).rotate(30 * ray)
            pygame.draw.aacircle(screen, "#fff6b0", (spark_x + out.x, spark_y + out.y), 2)
    x, y, rest = client.me.state
    pygame.draw.aacircle(screen, "#4be3ff", (x, y), REACH, 3 + rest * rest // 50)
    text = "You {}   Rival {}      Arrows steer, Space catches".format(*client.scores)
    screen.blit(font.render(text, True, "#e8eefc"), (18, 14))


def main() -> None:
    pygame.init()
    pygame.display.set_caption("Fireflies")
    screen, font = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.Font(None, 30)
    server, ticks, frames = Server(), TickClock(HZ, 0, 15), pygame.Clock()
    network, now = MemoryNetwork(server), 0.0
    you, rival = (Client(network.connect(None, now, LinkProfile(200, 10)), now) for _ in range(2))
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        now += frames.tick(HZ) / 1000
        for due in ticks.due(now):
            network.poll(due)
            network.send(server.tick(), due)
        held = pygame.key.get_pressed()
        right = held[pygame.K_RIGHT] - held[pygame.K_LEFT]
        you.frame(now, Keys(right, held[pygame.K_DOWN] - held[pygame.K_UP], held[pygame.K_SPACE]))
        rival.frame(now, chase(rival) if random.random() < 0.45 else Keys())  # it dawdles
        draw(screen, font, you, now)
        pygame.display.flip()


if __name__ == "__main__":
    main()
