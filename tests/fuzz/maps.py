"""A map file of any kind, in a folder with the tilesets and templates that it may name."""

import atexit
import contextlib
import functools
import shutil
import tempfile
from pathlib import Path

from game.maps.layout import MapError
from game.maps.loader import load_map
from game.maps.visibility import Visibility

SAMPLES = Path(__file__).parents[1] / "maps/samples"
_WORLD = b'{"type": "world", "maps": [{"fileName": "plain.tmx", "x": 0, "y": 32}], "patterns": []}'


@functools.cache
def folder():
    path = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, path)
    return shutil.copytree(SAMPLES, path / "maps")


def seeds():
    starter = SAMPLES.parents[2] / "assets/maps/starter.tmx"
    return [path.read_bytes() for path in (*sorted(SAMPLES.glob("*.tm?")), starter)] + [_WORLD]


def run(data):
    suffix = "world" if b"world" in data[:20] else "tmj" if data[:1] == b"{" else "tmx"
    (path := folder() / f"fuzzed.{suffix}").write_bytes(data)
    with contextlib.suppress(MapError):
        Visibility(load_map(str(path)), (2, 2))
