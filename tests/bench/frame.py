"""How long does the client take over one frame of a busy fight, at 1080p?

A real `App` with the default settings plays among fifteen server bots, who are kept close by and
handed every weapon in turn. All of `App.frame` is timed, on the wall clock: reading the devices,
decoding snapshots, predicting, sending input, mixing sound, and drawing the arena and the HUD.
Only the frames that are busy enough count. The server's ticks run between them, untimed.

The same fight is then drawn with OpenGL, at 1080p and at 4K. That times the processor's share of
the whole frame: all of the above, the uploads and the calls. It leaves out the GPU's own time, so
where OpenGL is only a software rasteriser, rasterising is switched off.

The first release runs its own benchmark before and after, on Foundry. A machine's speed drifts, so
the ratios are to the mean of those two runs.
"""

import contextlib
import itertools
import json
import math
import operator
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pygame

from game.client.scene import Impact, ProjectileStopped, ShotFired
from game.maps.loader import load_map
from game.rules.level import make_level
from game.view.render.displays import SOFTWARE_RASTERISERS, GlDisplay, OpenGlError
from game.view.render.draw_list import DrawList
from game.view.window import calm_garbage_collector
from net.transport.link import LinkProfile
from tests.e2e.xvfb import virtual_display
from tests.release.history import extract_release
from tests.staging import MACHINE_GUN, RIFLE, SHOTGUN, TUNING, place, start
from tests.view.rig import FakeWindow

SIZE, SIZE_4K = (1920, 1080), (3840, 2160)
RASTERIZER_DISCARD = 0x8C89
FRAMES = 1800
FLOOR_EVERY = 100  # frames: a machine's speed drifts, so its loop is run all through
PLAYERS, MIN_PLAYERS_DRAWN, MIN_PARTICLES = 16, 8, 500
SECONDS_ALONE = 4  # from joining to the first shot
MAX_SECONDS = 240
BOT_HEALTH = 200  # they come straight back, and would otherwise carpet the floor
HALL = (21, 14)  # the middle of the Foundry
USUAL = "foundry", HALL
BUSIEST = "moat", (22, 14)  # of all the arenas, where the most shapes of scenery are in view
WALK = (pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S, pygame.KSCAN_D)


class Brawl:
    """Keeps everyone alive, armed and near the viewer, who walks, aims and fires."""

    def __init__(self, level, home=HALL, size=SIZE, seed=1):
        self.harness, self._rng, self._home = start(level, seed=seed), random.Random(seed), home
        self._weapons = itertools.cycle([*range(len(TUNING.weapons)), RIFLE, MACHINE_GUN, SHOTGUN])
        self._key = WALK[0]
        viewer = self.harness.join("Viewer", link=LinkProfile(rtt_ms=20, jitter_ms=2))
        self.window = FakeWindow(self.harness, viewer, size)
        place(self.harness, viewer, *self._spot_near(home, 2))

    def begin(self):
        self.harness.server.bots.wanted = PLAYERS - 1
        self.harness.server.bots.fill()
        self.harness.on_tick.append(self._direct)

    def drawn_enemies(self):
        scene = self.window.app.scene
        others = scene.as_seen_from(scene.seen.pawn.position).seen.others.values()
        return [body.position for body in others if self.window.camera.sees(body.position)]

    def _direct(self):
        harness, window = self.harness, self.window
        viewer = harness.player(window.who)
        viewer.vitals = viewer.vitals._replace(health=max(viewer.vitals.health, 1000))
        for player in harness.world.players.values():
            centre, leash = (self._home, 5) if player is viewer else (viewer.pawn.position, 9)
            if not player.pawn.is_alive or math.dist(player.pawn.position, centre) > leash:
                spot = self._spot_near(centre, leash)
                place(harness, player, *spot, weapon=next(self._weapons), health=BOT_HEALTH)
        if harness.world.tick % 30 == 0:
            window.release(self._key)
            self._key = self._rng.choice(WALK)
            window.press(self._key)
            window.let_go()
            window.hold()
        if window.app.scene and (enemies := self.drawn_enemies()):
            window.pointer = window.camera.to_pixel(enemies[0])

    def _spot_near(self, centre, tiles):
        arena = self.harness.world.level.arena
        taken = [player.pawn.position for player in self.harness.world.players.values()]
        for attempt in range(1000):
            spot = tuple(at + self._rng.uniform(-0.7, 0.7) * tiles for at in centre)
            is_on_map = 0 < spot[0] < arena.layout.width and 0 < spot[1] < arena.layout.height
            is_apart = all(math.dist(spot, other) > 2.5 for other in taken)
            is_in_view = attempt > 200 or (is_apart and arena.is_clear(centre, spot))
            if is_on_map and is_in_view and not arena.nearest_wall(spot, 0.5):
                return spot
        raise RuntimeError(f"there is no room near {centre}")


def floor_ms():
    """One full-screen blit and one full-screen multiply."""
    screen, picture, mask = (pygame.Surface(SIZE, depth=32) for _ in range(3))
    picture.fill((40, 50, 60))
    mask.fill((200, 200, 200))
    times = []
    for _ in range(60):
        began = time.perf_counter()
        screen.blit(picture)
        screen.blit(mask, special_flags=pygame.BLEND_RGB_MULT)
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def effect_of(event):
    match event:
        case ShotFired(_, impacts):
            return "shot", impacts[0].slot, impacts[0].mode
        case Impact(_, entry):
            return "impact", entry.material, entry.block
        case ProjectileStopped(flight=flight):
            return "stop", flight.kind
    return type(event).__name__


def add_options(parser):
    parser.add_argument("--busiest", action="store_true", help="fight in the busiest scenery")


def run(frames=FRAMES, clock=time.perf_counter, busiest=False):
    where = BUSIEST if busiest else USUAL
    before, result = measure_release(), measure(frames, clock, where=where)
    try:
        with opengl() as renderer:
            result["gl"] = measure_gl(renderer, SIZE, frames, clock, where)
            result["gl_4k"] = measure_gl(renderer, SIZE_4K, frames, clock, where)
    except (OpenGlError, pygame.error) as error:
        print(f"OpenGL was not measured: {error}", file=sys.stderr)
        result["gl"] = result["gl_4k"] = None
    return result | {"release": before and [before, measure_release()]}


def measure_release():
    with tempfile.TemporaryDirectory() as folder:
        if problem := extract_release(folder):
            print(f"The first release was not measured: {problem}", file=sys.stderr)
            return None
        command = [sys.executable, "-m", "tests.bench", "frame", "--json"]
        return json.loads(subprocess.check_output(command, cwd=folder).splitlines()[-1])


@contextlib.contextmanager
def opengl():
    """Yield a renderer. On Linux with no display, it starts a virtual one."""
    with contextlib.ExitStack() as stack:
        os.environ.pop("SDL_VIDEODRIVER", None)
        has_display = os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
        if not has_display and shutil.which("Xvfb"):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            display = stack.enter_context(virtual_display(640, 360, folder, tools=["Xvfb"]))
            os.environ.update(display.environment)
        pygame.display.quit()
        pygame.display.init()
        stack.callback(pygame.display.quit)
        window = GlDisplay((640, 360), needs_gpu=False)
        yield window.renderer


def measure_gl(renderer, size, frames, clock, where=USUAL):
    context = renderer.context
    target, driver = context.simple_framebuffer(size), context.info["GL_RENDERER"]
    if any(name in driver.lower() for name in SOFTWARE_RASTERISERS):
        context.enable_direct(RASTERIZER_DISCARD)

    def draw(frame, _surface, *arguments):
        frame(draws := DrawList(size, "gl"), *arguments)
        renderer.render(draws, target)

    result = measure(frames, clock, size, draw, between_frames=context.finish, where=where)
    return {key: result[key] for key in result if key != "floor_ms"} | {"driver": driver}


def measure(frames, clock, size=SIZE, draw=operator.call, between_frames=lambda: None, where=USUAL):
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    calm_garbage_collector()  # as the window does, once everything is imported
    brawl = Brawl(make_level(load_map(where[0]), TUNING), where[1], size)
    app, times = brawl.window.app, []

    def timed(*arguments, frame=app.frame):
        began = clock()
        draw(frame, *arguments)
        times.append(1000 * (clock() - began))
        between_frames()

    app.frame = timed
    brawl.harness.run(SECONDS_ALONE)
    floors, busy, firsts, used = [], [], [], set()
    brawl.begin()
    while len(busy) < frames:
        if brawl.harness.now > MAX_SECONDS:
            raise RuntimeError(f"only {len(busy)} frames were busy enough")
        brawl.window.frame()
        brawl.window.events.clear()
        players, particles = 1 + len(brawl.drawn_enemies()), app.stage.effects.particles.on_screen
        if players >= MIN_PLAYERS_DRAWN and particles >= MIN_PARTICLES:
            busy.append((times[-1], players, particles))
            if len(busy) % FLOOR_EVERY == 0:
                floors.append(floor_ms())
        if new := set(map(effect_of, app.scene.events)) - used:
            used |= new
            firsts.append(times[-1])
    frame_times, players, particles = zip(*busy, strict=True)
    return {
        "frame_ms": round(statistics.mean(frame_times), 2),
        "p99_ms": round(statistics.quantiles(frame_times, n=100)[-1], 2),
        "floor_ms": round(statistics.mean(floors), 2),
        "worst_ms": round(max(frame_times), 2),
        "first_use_ms": round(max(firsts), 2),
        "first_uses": len(used),
        "players": round(statistics.mean(players), 1),
        "particles": round(statistics.mean(particles)),
    }


def describe(result):
    lines = [
        "OpenGL at {}: mean {frame_ms} ms, p99 {p99_ms} ms, on {driver}".format(name, **result[key])
        for key, name in (("gl", "1080p"), ("gl_4k", "4K"))
        if result[key]
    ]
    return "\n".join([describe_software(result), *lines, *describe_release(result)])


def describe_release(result):
    for each in (runs := result["release"] or []):
        yield "the first release: mean {frame_ms} ms, p99 {p99_ms} ms".format(**each)
    for name, each in (("software", result), ("OpenGL", result["gl"])):
        if runs and each:
            old = statistics.mean(run["frame_ms"] for run in runs)
            mean, p99 = each["frame_ms"] / old, each["p99_ms"] / old
            yield f"{name}, over the first release's mean: mean {mean:.2f}, p99 {p99:.2f}"


def describe_software(result):
    return (
        "{players} players and {particles} particles on screen, on average\n"
        "a frame in software: mean {frame_ms} ms, p99 {p99_ms} ms, worst {worst_ms} ms\n"
        "the floor: {floor_ms} ms, so the mean is {ratio:.1f} times the floor\n"
        "the worst frame with a first use of any of {first_uses} effects: {first_use_ms} ms"
    ).format(**result, ratio=result["frame_ms"] / result["floor_ms"])
