"""A map's own art is drawn as Tiled draws it, and only within its limits."""

import base64
import contextlib
import json
import random
import shutil
import struct

import numpy as np
import pygame
import pytest

from game.maps.art import MAX_ART_BYTES, unpack_art
from game.maps.loader import load_map, load_map_info, shipped_maps
from game.maps.tiled.lint import ART_LEFT_OUT
from game.rules.level import make_level
from game.view.stage.own_art import OwnArt, decoding
from tests.maps.drawing import SPAWN, load_info, painted, save, things
from tests.maps.tiled.test_real_tiled import run
from tests.staging import TUNING, start
from tests.view.rig import FakeWindow

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SHEET = (
    '<tileset firstgid="1" name="sheet" tilewidth="10" tileheight="10" {}>{}'
    '<image source="{}" width="40" height="40" {}/></tileset>'
)
WALL = things('<object id="9" type="wall" x="40" y="40" width="9" height="9"/>')


def sheet(attributes="", inside="", source="sheet.png", of_image=""):
    return SHEET.format(attributes, inside, source, of_image)


def group(attributes, layers):
    return f"<group {attributes}>{layers}</group>"


def draw_images(folder):
    """Every part of each image differs from the rest, so any slip shows."""
    rng = random.Random(1)
    for name, size in ("sheet.png", (40, 40)), ("tall.png", (10, 24)), ("wide.jpg", (300, 32)):
        coarse = pygame.Surface((size[0] // 2, size[1] // 2))
        for x, y in np.ndindex(coarse.size):
            coarse.set_at((x, y), [rng.choice((0, 255)) for _ in range(3)])
        pygame.image.save(pygame.transform.scale(coarse, size), folder / name)


def on_grey(picture):
    (grey := pygame.Surface(picture.size, depth=32)).fill((128, 128, 128))
    grey.blit(picture)
    return pygame.surfarray.array3d(grey).astype(int)


FLIPS = [a | b | c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONAL)]
FLIPPED = painted({(x, y): 1 + y | flip for x, flip in enumerate(FLIPS) for y in (1, 4)})
FULL = {(x, y): 1 + (x + 3 * y) % 9 for x in range(8) for y in range(6)}
COLLECTION = (
    '<tileset firstgid="1" name="things" tilewidth="10" tileheight="24" columns="0">'
    '<tile id="1"><image source="tall.png" width="10" height="24"/></tile>'
    '<tile id="4"><image source="sheet.png" width="40" height="40"/></tile></tileset>'
)
DRAWINGS = {
    "flips": sheet() + FLIPPED,
    "spacing": sheet('spacing="3" margin="2"') + painted(FULL),
    "offsets": sheet(inside='<tileoffset x="3" y="-4"/>')
    + group('offsetx="-5" offsety="2"', painted(FULL, attributes='offsety="7"')),
    "opacity": sheet()
    + painted(FULL)
    + group('opacity="0.5"', FLIPPED.replace("<layer", '<layer opacity="0.8"'))
    + painted({(0, 0): 9}, attributes='visible="0"'),
    "tint": sheet() + painted(FULL, attributes='tintcolor="#ff8040"'),
    "a clear colour": sheet(of_image='trans="ff00ff"') + painted(FULL),
    "collections": COLLECTION
    + painted({(1, 2): 2, (1, 3): 2 | DOWN, (0, 5): 2 | DIAGONAL, (3, 4): 5, (4, 5): 5}),
    "image layer": '<imagelayer offsetx="-120" offsety="20"><image source="wide.jpg"/></imagelayer>'
    '<imagelayer offsetx="4" offsety="3" repeatx="1"><image source="tall.png"/></imagelayer>',
    "tile objects": COLLECTION
    + painted({(0, 5): 5})
    + things(
        '<object id="2" gid="2" x="20" y="50" width="20" height="48"/>',
        f'<object id="3" gid="{2 | ACROSS}" x="50" y="10" width="10" height="24" rotation="90"/>',
    ),
}


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize("name", DRAWINGS)
def test_art_is_drawn_as_tiled_draws_it(tmp_path, name):
    draw_images(tmp_path)
    # This marks the map's top left corner, since Tiled's picture grows to hold what is offset.
    corner = pygame.Surface((1, 1))
    corner.fill((1, 2, 3))
    pygame.image.save(corner, tmp_path / "corner.png")
    mark = '<imagelayer name="corner"><image source="corner.png"/></imagelayer>'
    path = save(
        tmp_path / "map.tmx", DRAWINGS[name] + mark, SPAWN.replace("name", 'visible="0" name')
    )
    run(tmp_path, "tmxrasterizer", "--no-smoothing", path, tmp_path / "tiled.png")
    tiled = on_grey(pygame.image.load(tmp_path / "tiled.png"))
    ((left, top),) = np.argwhere((tiled == (1, 2, 3)).all(axis=2))
    ours = OwnArt(unpack_art(load_map(path).art)).picture_of(pygame.FRect(0, 0, 8, 6), 10)
    difference = abs(on_grey(ours) - tiled[left : left + 80, top : top + 60])
    assert difference.max() <= 4 and (on_grey(ours) != 128).mean() > 0.01


def test_a_tile_of_a_collection_may_be_a_part_of_its_image(tmp_path):
    draw_images(tmp_path)
    body = COLLECTION.replace('id="4"', 'id="4" x="4" y="6" width="20" height="10"')
    art = unpack_art(load_info(tmp_path, body + painted({(0, 0): 5})).layout.art)
    drawn = OwnArt(art).picture_of(pygame.FRect(0, 0, 2, 1), 10)
    part = pygame.image.load(tmp_path / "sheet.png").subsurface(4, 6, 20, 10)
    assert (on_grey(drawn) == on_grey(part)).all()


def test_a_guest_comes_to_see_the_maps_art(tmp_path):
    (red := pygame.Surface((40, 40))).fill((200, 0, 0))
    pygame.image.save(red, tmp_path / "sheet.png")
    harness = start(make_level(load_info(tmp_path, sheet() + painted(FULL)).layout, TUNING))
    window = FakeWindow(harness, ann := harness.join("Ann", fps=20), (480, 270))
    harness.run_until(lambda: ann.session.art.text)
    decoding(ann.session.art.text).result()
    harness.run_until(lambda: window.camera and window.count((200, 0, 0), (3, 2), 0.5) > 300)


def test_a_map_whose_only_tiles_are_its_walls_has_no_art_of_its_own():
    assert {load_map(name).art for name in shipped_maps()} == {""}


def header_of_png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (None, "image 'sheet.png': cannot be read: there is no such file"),
        (b"password = 1", "it is not a PNG or JPEG image"),
        (header_of_png(9000, 10), "over 8,192 pixels across"),
        (header_of_png(5000, 5000), "its images have over 16,777,216 pixels"),
        (header_of_png(40, 40) + bytes(MAX_ART_BYTES), "over 2,359,296 bytes of images"),
        (header_of_png(10, 10), "a tile lies outside its image"),
    ],
    ids=["missing", "not an image", "wide", "large", "long", "small"],
)
def test_a_map_whose_art_cannot_be_sent_plays_in_the_plain_look(tmp_path, content, warning):
    if content:
        (tmp_path / "sheet.png").write_bytes(content)
    info = load_info(tmp_path, sheet() + painted(FULL) + WALL)
    (said,) = info.warnings
    assert warning in said and said.endswith(ART_LEFT_OUT) and info.layout.art == ""


@pytest.mark.parametrize("way", ["relative", "absolute", "symbolic link"])
def test_a_map_cannot_have_a_picture_from_elsewhere_sent(tmp_path, way):
    draw_images(tmp_path)
    (folder := tmp_path / "maps").mkdir()
    if way == "symbolic link":
        with contextlib.suppress(OSError):
            (folder / "sheet.png").symlink_to(tmp_path / "sheet.png")
        if not (folder / "sheet.png").is_symlink():  # Wine makes none, and reports no error.
            pytest.skip("this user may not make links")
    source = {"relative": "../sheet.png", "absolute": tmp_path / "sheet.png"}.get(way, "sheet.png")
    info = load_info(folder, sheet(source=source) + painted(FULL) + WALL)
    assert info.layout.art == "" and "is not sent to players" in info.warnings[0]


def test_a_tileset_in_another_folder_brings_its_image(tmp_path):
    for name in "maps", "tiles":
        (tmp_path / name).mkdir()
    draw_images(tmp_path / "tiles")
    (tmp_path / "tiles" / "set.tsx").write_text(sheet())
    body = '<tileset firstgid="1" source="../tiles/set.tsx"/>' + painted(FULL) + WALL
    info = load_map_info(save(tmp_path / "maps" / "map.tmx", body))
    assert info.layout.art and not info.warnings


def test_a_client_checks_a_servers_art_before_it_decodes_any(tmp_path, monkeypatch):
    draw_images(tmp_path)
    good = load_info(tmp_path, sheet() + painted(FULL)).layout.art

    def with_image(data):
        return json.dumps(json.loads(good) | {"images": [base64.b64encode(data).decode()]})

    assert decoding(good).result()
    assert decoding(with_image(header_of_png(40, 40))).result() is None  # damaged
    monkeypatch.delattr(pygame.image, "load")
    for bad in with_image(header_of_png(8000, 8000)), with_image(b"GIF89a"), good[:-9], "[]", "7":
        assert decoding(bad).result() is None
