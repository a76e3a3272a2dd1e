"""How many of the other players is a client sent, and how many could it really see?"""

from collections import Counter

from game.maps.loader import load_map
from game.rules.level import make_level
from game.rules.sight import in_sight, screen_reach
from net.transport.link import LinkProfile
from tests.bench.crowd import Brawler
from tests.bench.tables import as_rows
from tests.staging import TUNING, record_bodies, start

ARENAS = ("foundry", "harbour", "orangery")
BOTS, SECONDS = 7, 120


def measure(arena, rtt_ms):
    level, counts = make_level(load_map(arena), TUNING), Counter()
    harness = start(level, bots=BOTS, seed=1)
    viewer = harness.join("Viewer", Brawler(1), link=LinkProfile(rtt_ms))
    truth, (across, upright) = record_bodies(harness), screen_reach(TUNING, 0)
    harness.run(2)
    for _ in range(SECONDS * 10):
        harness.run(0.1)
        snapshot = viewer.core.snapshot
        x, y = eye = snapshot.pawn.position
        for key, body in truth[snapshot.header.tick].items():
            if key != viewer.player_id and snapshot.pawn.is_alive:
                is_near = abs(body.x - x) < across and abs(body.y - y) < upright
                counts["all"] += 1
                counts["in_sight"] += is_near and in_sight(level, eye, body.position)
                counts["sent"] += key in snapshot.others
    shares = {key: counts[key] / counts["all"] for key in ("in_sight", "sent")}
    return {"arena": arena, "rtt_ms": rtt_ms, **shares}


def run():
    return {"rows": [measure(arena, rtt_ms) for arena in ARENAS for rtt_ms in (0, 200)]}


def describe(result):
    return as_rows(result["rows"])
