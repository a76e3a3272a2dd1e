"""What a map of ten times the usual area costs: the foundry, against ten of it in one world."""

import asyncio
import concurrent.futures
import gc
import json
import multiprocessing
import shutil
import tempfile
import time
import tracemalloc
from importlib import resources
from pathlib import Path

from game.maps.loader import load_map
from game.protocol.handshake import Hello
from game.rules.level import make_level
from game.rules.tuning import load_tuning
from game.server.game_server import GameServer
from game.server.settings import Settings
from tests.bench.crowd import Player
from tests.bench.server import WARM_UP_SECONDS, metered, under_load
from tests.bench.tables import as_columns

CLIENTS = BOTS = 8
TICKS = 1800


def write_world(folder, across, down):
    with resources.as_file(resources.files("assets") / "maps") as maps:
        shutil.copytree(maps, folder, dirs_exist_ok=True)
    layout = load_map("foundry")
    places = [
        {"fileName": "foundry.tmx", "x": x * layout.width * 32, "y": y * layout.height * 32}
        for x in range(across)
        for y in range(down)
    ]
    path = Path(folder) / f"{across}x{down}.world"
    path.write_text(json.dumps({"type": "world", "maps": places}), encoding="utf-8")
    return str(path)


def load(path):
    """From the file to the end of the first tick, which builds what culling and bots need."""
    core = GameServer(make_level(load_map(path), load_tuning()), Settings(bots=BOTS, seed=1))
    for number in range(CLIENTS):
        core.join(number, Hello("Brawler").as_auth(), 0.0)
    return core, core.tick(0.0)


def times(path):
    began = time.process_time()
    core, outgoing = load(path)
    load_seconds, levels, spent = time.process_time() - began, {}, 0.0
    players = [Player(seed, levels) for seed in range(CLIENTS)]
    for tick in range(1, TICKS + 1):
        for number, message, _ in outgoing:
            players[number].receive(message)
        messages = [(n, each) for n, player in enumerate(players) for each in player.messages(1)]
        began = time.process_time()
        for number, message in messages:
            core.receive(number, message, tick / 60)
        outgoing = core.tick(tick / 60)
        spent += time.process_time() - began
    layout = core.world.level.arena.layout
    area = layout.width * layout.height
    return {"tiles": area, "load_seconds": load_seconds, "tick_ms": spent / TICKS * 1000}


def memory(path):
    """What Python holds for the map and its tables, after the bots have roamed it for a while."""
    tracemalloc.start()
    core, _ = load(path)
    for tick in range(300):
        core.tick(tick / 60)
    gc.collect()
    return {"memory_mb": tracemalloc.get_traced_memory()[0] / 2**20}


async def change_map(path):
    """Move a real server and 64 clients to this map."""
    flags = "--map", "harbour", "--map", path, "--max-players", 64, "--match-seconds", 3600
    async with metered("real", 64, *flags) as (server, port):
        order = server.say, f"map {Path(path).stem}"
        asyncio.get_running_loop().call_later(WARM_UP_SECONDS + 3, *order)
        levels = {}
        reading = await under_load(server, port, [Player(n, levels) for n in range(64)], 8)
    assert len(levels) == 2, "the map did not change"
    return {"change_stall_ms": reading["tick_worst_ms"], "change_dropped": reading["dropped"]}


def afresh(function, path):
    """In a new process, so that no table is left from an earlier map."""
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, path).result()


def run():
    with tempfile.TemporaryDirectory() as folder:
        paths = write_world(folder, 1, 1), write_world(folder, 5, 2)
        rows = [afresh(times, path) | afresh(memory, path) for path in paths]
        changes = [asyncio.run(change_map(path)) for path in paths]
    return {"rows": [row | change for row, change in zip(rows, changes, strict=True)]}


def describe(result):
    return as_columns(result["rows"])
