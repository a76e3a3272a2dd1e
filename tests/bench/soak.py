"""An evening in an hour of virtual time, and then ten minutes over real sockets.

Eight clients fight through short matches while links go bad, UDP is blocked, people leave, drop and
join, and the map changes. Any exception ends the benchmark.
"""

import asyncio
import gc
import random
import sys
import time
from collections import Counter

from game.harness.harness import Harness
from game.protocol.handshake import Hello
from game.rules.records import MatchState
from game.server.app.bootstrap import make_core
from game.server.config.options import Config, ServerTable
from net.transport.link import PRESETS
from tests.bench.crowd import Brawler
from tests.bench.metered import memory_mb
from tests.bench.server import metered
from tests.e2e.programs import get_status
from tests.e2e.visitor import Visitor

CLIENTS = 8
MATCH_SECONDS = 30
MAPS = ("foundry", "orangery", "harbour", "starter")
TRUTH_TICKS = 600  # longer than any snapshot is on its way


class Evening:
    """The virtual hour. Each client's newest snapshot is compared with the truth of its tick."""

    def __init__(self, seed):
        config = Config(ServerTable(seed=seed, bots=1), {"match": {"results_seconds": 3}})
        self.harness = Harness(make_core(config._replace(match_seconds=MATCH_SECONDS)))
        self.counts = Counter(disagreements=0, failures=0)
        self._rng, self._truth = random.Random(seed), {}
        self.harness.on_tick.append(self._note_truth)
        for _ in range(CLIENTS):
            self._join()

    def play(self, seconds):
        troubles = [
            self._swap,
            self._drop,
            self._stall,
            self._block_udp,
            self._new_link,
            self._new_link,
        ]
        for _ in range(seconds // 5):
            trouble = self._new_map if self._rng.random() < 0.03 else self._rng.choice(troubles)
            self.counts[trouble.__name__.strip("_")] += 1
            trouble(self._rng.choice(self.harness.participants))
            self.harness.run(5)
            self.counts["failures"] += sum(
                bool(p.session.failure) for p in self.harness.participants
            )
        self.counts["matches"] = self.harness.world.match.number

    def _join(self):
        rng = self._rng
        link, fps = rng.choice(list(PRESETS.values())), rng.choice([30, 60])
        who = self.harness.join(
            "Guest",
            Brawler(rng.random()),
            link=link,
            fps=fps,
            retry_seconds=60,
            udp=rng.random() < 0.75,
        )
        who.session.wants_diagnostics = rng.random() < 0.3
        who.on_scene.append(lambda scene: self._compare(who.core.snapshot))
        who.on_scene.append(
            lambda scene: self.counts.update([f"frames_on_{who.session.transport}"])
        )

    def _swap(self, who):
        self.harness.leave(who)
        self._join()

    def _drop(self, who):
        who.pipe.close()

    def _stall(self, who):
        link = self._rng.choice([who.pipe.uplink, who.pipe.downlink])
        link.stall_until(self.harness.now + self._rng.uniform(0.1, 6))

    def _block_udp(self, who):
        """Block it one way, both ways, or no longer."""
        for link in (who.pipe.datagrams.uplink, who.pipe.datagrams.downlink):
            link.is_blocked = self._rng.random() < 0.3

    def _new_link(self, who):
        who.pipe.uplink.profile = who.pipe.downlink.profile = self._rng.choice([*PRESETS.values()])

    def _new_map(self, who):
        self.harness.server.command(f"map {self._rng.choice(MAPS)}")

    def _note_truth(self):
        world = self.harness.world
        owned = {key: (each.pawn, each.vitals.health) for key, each in world.players.items()}
        shared = dict(world.roster), dict(world.taken), world.match
        self._truth[world.tick] = shared, owned, world.bodies()
        self._truth.pop(world.tick - TRUTH_TICKS, None)

    def _compare(self, snapshot):
        shared, owned, bodies = self._truth[snapshot.header.tick]
        agrees = (
            (snapshot.roster, snapshot.taken, snapshot.match) == shared
            and (snapshot.pawn, snapshot.vitals.health) == owned[snapshot.pawn.player_id]
            and snapshot.others.items() <= bodies.items()
        )
        self.counts["comparisons"] += 1
        self.counts["bodies_compared"] += len(snapshot.others)
        self.counts["disagreements"] += not agrees


def virtual(minutes):
    evening, memory = Evening(seed=1), []
    for _ in range(12):
        evening.play(minutes * 5)
        gc.collect()
        memory.append((round(memory_mb("VmRSS") or 0, 1), sys.getallocatedblocks()))
    rss_mb, blocks = zip(*memory, strict=True)
    return {"minutes": minutes, **evening.counts, "rss_mb": rss_mb, "python_blocks": blocks}


def scores(players):
    return {(each["player_id"], each["kills"], each["deaths"]) for each in players}


async def real(minutes):
    """While the results stand, each client's scores are compared with the server's `/status`."""
    rng, counts, memory = random.Random(1), Counter(disagreements=0, failures=0), []
    async with metered("real", 64, "--match-seconds", MATCH_SECONDS, "--bots", 1) as (server, port):
        address, began = f"127.0.0.1:{port}", time.perf_counter()
        players = {
            Visitor(address, Hello("Guest"), udp=seed > 1): Brawler(seed) for seed in range(CLIENTS)
        }

        def play(seconds):
            end = time.perf_counter() + seconds
            while (now := time.perf_counter()) < end:
                for player, pilot in players.items():
                    player.frame(time.perf_counter(), pilot)
                time.sleep(max(0.0, now + 1 / 60 - time.perf_counter()))

        while (elapsed := time.perf_counter() - began) < minutes * 60:
            who, trouble = (
                rng.choice(list(players)),
                rng.choice(["swap", "drop", "link"] * 9 + ["map"]),
            )
            counts[trouble] += 1
            if trouble == "swap":
                who.close()
                players[Visitor(address, Hello("Guest"))] = players.pop(who)
            elif trouble == "drop":
                who.pipe.close()
            else:
                server.say(f"{trouble} {rng.choice(MAPS if trouble == 'map' else [*PRESETS])}")
            play(6)
            status = get_status(address)
            for player in players:
                counts["failures"] += player.failure is not None
                counts[f"looks_on_{player.transport}"] += 1
                snapshot = player.core.snapshot
                if status["state"] == "Finished" and snapshot.match.state is MatchState.FINISHED:
                    counts["comparisons"] += 1
                    own = scores(data._asdict() for data in snapshot.roster.values())
                    counts["disagreements"] += own != scores(status["players"])
            if elapsed // 60 >= len(memory):
                memory.append(round((await server.meter())["rss_now_mb"] or 0, 1))
        await server.meter()
        for player in players:
            player.close()
    assert counts["comparisons"], "no match finished, so nothing was compared"
    errors = sum("Traceback" in line for line in server.lines)
    return {"minutes": minutes, **counts, "tracebacks": errors, "server_rss_mb": memory}


def run():
    return {"virtual": virtual(60), "real": asyncio.run(real(10))}


def describe(result):
    lines = (f"{part} {key}: {value}" for part in result for key, value in result[part].items())
    return "\n".join(lines)
