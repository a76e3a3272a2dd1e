"""How long from a key press until another player's screen first shows the movement?

Each trial is a new server with the shipped defaults and two clients at 60 frames a second. The
server's ticks, each client's frames and the press all have their own random phase. The clock is
virtual, so this is the delay that the design causes; computing and the monitor add to it.
"""

import random
import statistics

from net.transport.link import LinkProfile
from tests.staging import place, start

TRIALS = 200
PIXEL_TILES = 24 / 1920  # one pixel, when the view fills a 1080p screen


def trial(mover_rtt_ms, observer_rtt_ms, seed):
    """Return the milliseconds until the drawn position first changes, and until it is a pixel."""
    rng = random.Random(seed)
    harness = start(seed=seed)
    mover = harness.join("Mover", link=LinkProfile(mover_rtt_ms))
    observer = harness.join("Observer", link=LinkProfile(observer_rtt_ms))
    place(harness, mover, 10, 15)
    place(harness, observer, 10, 12)  # in sight, or the server would not send the mover
    # A client's ticks start on one of its frames, but a display never keeps in step with them.
    mover.next_frame_time += rng.random() / mover.fps
    harness.run(1.5 + rng.random() / 2)

    def moved():
        return observer.scene.seen.others[mover.player_id].x - 10

    pressed = harness.now
    mover.controls.move(1, 0)
    harness.run_until(lambda: moved() > 0)
    first = harness.now
    harness.run_until(lambda: moved() >= PIXEL_TILES)
    return (first - pressed) * 1000, (harness.now - pressed) * 1000


def run(trials=TRIALS):
    result = {}
    for name, rtts in {"reference": (50, 100), "lan": (0, 0)}.items():
        firsts, pixels = zip(*(trial(*rtts, seed) for seed in range(trials)), strict=True)
        result[f"{name}_ms"] = round(statistics.median(firsts), 1)
        result[f"{name}_worst_ms"] = round(max(firsts), 1)
        result[f"{name}_pixel_ms"] = round(statistics.median(pixels), 1)
    return result


def describe(result):
    labels = {"reference": "round trips of 50 and 100 ms", "lan": "no network delay"}
    return "\n".join(
        f"{label}: median {result[f'{name}_ms']} ms, worst {result[f'{name}_worst_ms']} ms, "
        f"median to a whole pixel {result[f'{name}_pixel_ms']} ms"
        for name, label in labels.items()
    )
