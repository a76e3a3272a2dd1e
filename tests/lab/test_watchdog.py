"""The workshop's tests show that endless loops are stopped. This shows that looking is safe."""

import subprocess
import sys

from tests.e2e.programs import PATIENCE_SECONDS, ROOT

# A collection that is frequent and slow gives the watched thread every chance to move on.
LOOKING_WHILE_COLLECTING = """
import gc, sys, threading, time
from game.lab import watchdog

def collect_slowly(phase, info):
    if threading.current_thread().name == "watchdog":
        time.sleep(0.0005)

def narrow(depth):
    return depth and narrow(depth - 1)

def wide(depth, a=1.0, b=2.0, c=3.0):
    return depth and wide(depth - 1)

watchdog._LOOK_SECONDS, files = 0.001, []
sys.setswitchinterval(0.001)
gc.callbacks.append(collect_slowly)
gc.set_threshold(3)
with watchdog.stopping_endless_loops(files.append):
    while len(files) < 5000:
        narrow(40), wide(30)
        assert threading.active_count() == 2
"""


def test_the_watchdog_survives_collections_while_it_reads_the_stack():
    command = [sys.executable, "-c", LOOKING_WHILE_COLLECTING]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=PATIENCE_SECONDS)
    assert (result.returncode, result.stderr) == (0, b"")
