"""However Tiled saved a map, it loads as the map that its maker drew."""

import base64
import gzip
import json
import math
import struct
import zlib
from importlib import resources

import pytest

from game.maps.layout import MapError, Material, Wall
from game.maps.loader import load_map, load_map_info
from game.maps.tiled.tiles import zstd
from tests.maps.drawing import SAMPLES, is_solid, load, prop, thing, things, tiles, wall_area

PLAIN = load_map(str(SAMPLES / "plain.tmx"))
# One tile, flipped every way, at (3, 2). The flags alone, in the first cell, are no tile.
GIDS = [0x80000000] + [0] * 18 + [0xE0000001] + [0] * 28
PACKED = struct.pack("<48I", *GIDS)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.tm[xj]")), ids=lambda path: path.name)
def test_one_arena_saved_in_many_ways_is_the_same_arena(path):
    expected = json.loads((SAMPLES / "expected.json").read_text())
    layout = load_map(str(path))
    assert (layout.name, layout.width, layout.height) == (path.stem, 16, 12)
    assert wall_area(layout) == pytest.approx(expected["wall_area"])
    assert [list(spawn) for spawn in layout.spawns] == expected["spawns"]
    assert [pickup._asdict() for pickup in layout.pickups] == expected["pickups"]
    assert is_solid(layout, *((13.5, 6.5) if path.stem == "rotated" else (5.5, 4.5)))
    assert not is_solid(layout, 11.2, 7.2), "the alcove of the L stays open"


@pytest.mark.parametrize(
    ("attributes", "data"),
    [
        ("", "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)),
        ('encoding="csv"', ",".join(map(str, GIDS))),
        ('encoding="base64"', PACKED),
        ('encoding="base64" compression="zlib"', zlib.compress(PACKED)),
        ('encoding="base64" compression="gzip"', gzip.compress(PACKED)),
        ('encoding="base64" compression="zstd"', zstd.compress(PACKED)),
    ],
    ids=["xml", "csv", "base64", "zlib", "gzip", "zstd"],
)
def test_each_tile_encoding_gives_the_same_wall(tmp_path, attributes, data):
    text = base64.encodebytes(data).decode() if isinstance(data, bytes) else data
    assert load(tmp_path, tiles(text, attributes)).walls == (Wall.box(3, 2, 1, 1),)


@pytest.mark.parametrize("sample", ["plain.tmx", "plain.tmj"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_edited_in_notepad_and_typed_in_capitals_loads(tmp_path, sample, encoding):
    text = (SAMPLES / sample).read_text().replace("things", "größen")
    for word in ("walls", "wall", "spawn", "health", "weapon", "rifle"):
        text = text.replace(f'"{word}"', f'"{word.upper()} "')
    (tmp_path / sample).write_text(text, encoding=encoding, newline="\r\n")
    assert load_map(str(tmp_path / sample)) == PLAIN


def test_an_infinite_map_starts_at_its_top_left_painted_tile(tmp_path):
    chunk = '<chunk x="{}" y="{}" width="2" height="2">{}</chunk>'.format
    layers = tiles(chunk(-4, -2, "0,0,0,1")) + tiles(chunk(20, 2, "1,0,0,0"), name="floor")
    layout = load(tmp_path, layers + tiles("", name="unused"), infinite=1)
    assert (layout.width, layout.height) == (24, 4)
    assert layout.walls == (Wall.box(0, 0, 1, 1),)
    assert layout.spawns == ((3.5, 1.5),)


def test_groups_hand_down_offset_and_material_even_when_hidden(tmp_path):
    own = thing("wall", prop("Material", "Glass"), x=20, width=10, height=10)
    inner = f'<group offsety="20" visible="0">{tiles("1", size=(1, 1))}{things(own)}</group>'
    layout = load(tmp_path, f'<group offsetx="15">{prop("material", "wood")}{inner}</group>')
    assert [(min(wall.corners), wall.material) for wall in layout.walls] == [
        ((1.5, 2), Material.WOOD),
        ((3.5, 2), Material.GLASS),
    ]


def test_dummies_are_read_and_art_and_other_classes_passed_over(tmp_path):
    others = things(
        thing("Dummy", x=20, y=30), thing("lamp", width=9, height=9), thing("", "<text>Hi</text>")
    )
    layout = load(tmp_path, tiles("1", name="floor", size=(1, 1)) + "<imagelayer/>" + others)
    assert layout.walls == layout.pickups == ()
    assert layout.dummies == ((2, 3),)


def test_an_ellipse_keeps_its_area_and_its_corners_stay_open(tmp_path):
    layout = load(tmp_path, things(thing("wall", "<ellipse/>", x=20, y=20, width=40, height=20)))
    assert wall_area(layout) == pytest.approx(math.pi * 2)
    assert is_solid(layout, 5.9, 3) and not is_solid(layout, 2.2, 2.2)


def test_a_capsule_is_a_box_with_round_ends(tmp_path):
    layout = load(tmp_path, things(thing("wall", "<capsule/>", x=20, y=20, width=50, height=20)))
    assert wall_area(layout) == pytest.approx(3 * 2 + math.pi, abs=0.02)
    assert is_solid(layout, 3, 2.05) and not is_solid(layout, 2.2, 2.2)


def test_a_polyline_is_a_thin_wall_that_is_not_closed(tmp_path):
    line = thing("wall", '<polyline points="0,0 30,0 30,0 30,30"/>', x=20, y=20)
    layout = load(tmp_path, things(line))
    assert is_solid(layout, 3, 2.07) and not is_solid(layout, 3, 2.08)
    assert is_solid(layout, 5.03, 1.97), "the outside of the joint is filled"
    assert not is_solid(layout, 3.5, 3.5)


def test_a_wall_is_trimmed_to_the_map(tmp_path):
    across_the_edge = thing("wall", x=70, y=-50, width=500, height=70)
    layout = load(tmp_path, things(across_the_edge, thing("wall", x=-90, width=9, height=9)))
    assert [set(wall.corners) for wall in layout.walls] == [set(Wall.box(7, 0, 1, 2).corners)]


def test_a_pickup_lies_at_the_centre_of_a_turned_shape_on_oblong_tiles(tmp_path):
    box = thing("health", x=40, y=20, width=40, height=20, rotation=90)
    assert load(tmp_path, things(box), tileheight=20).pickups == (("health", 3, 2),)


@pytest.mark.parametrize(("alignment", "centre"), [("unspecified", (3.5, 2.5)), ("center", (3, 3))])
def test_a_tile_object_takes_class_properties_and_origin_from_its_tileset(
    tmp_path, alignment, centre
):
    (tmp_path / "icons.tsx").write_text(
        f'<tileset tilewidth="10" tileheight="10" objectalignment="{alignment}">'
        f'<tile id="1" type="weapon">{prop("weapon", "rifle")}</tile></tileset>'
    )
    tilesets = '<tileset firstgid="1" source="lost.tsx"/><tileset firstgid="5" source="icons.tsx"/>'
    layout = load(tmp_path, tilesets + things(thing("", gid=0x80000006, x=30, y=30)))
    assert layout.pickups == (("rifle", *centre),)


def test_a_tileset_in_the_json_of_early_tiled_still_gives_class_and_properties(tmp_path):
    icons = {"tiles": {"0": {"type": "weapon"}}, "tileproperties": {"0": {"weapon": "rifle"}}}
    (tmp_path / "old.json").write_text(json.dumps(icons | {"tilewidth": 10, "tileheight": 10}))
    body = '<tileset firstgid="1" source="old.json"/>' + things(thing("", gid=1, x=30, y=30))
    assert load(tmp_path, body).pickups == (("rifle", 3.5, 2.5),)


def test_names_typed_in_the_wide_letters_of_a_japanese_keyboard_match(tmp_path):
    def wide(word):
        return "".join(chr(ord(letter) + 0xFEE0) for letter in word)

    gun = thing(wide("Weapon"), prop(wide("weapon"), wide("rifle")), x=20, y=20)
    assert load(tmp_path, things(gun)).pickups == (("rifle", 2, 2),)


def test_an_object_overrides_its_template_which_has_its_own_tileset(tmp_path):
    (tmp_path / "parts").mkdir()
    icons = {"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "class": "weapon"}]}
    gun = {"gid": 1, "width": 20, "properties": [{"name": "weapon", "value": "rifle"}]}
    template = {"type": "template", "object": gun, "tileset": {"firstgid": 1, "source": "a.tsj"}}
    (tmp_path / "parts" / "a.tsj").write_text(json.dumps(icons))
    (tmp_path / "parts" / "gun.tj").write_text(json.dumps(template))
    as_it_is = thing("", template="parts/gun.tj", x=10, y=30)
    changed = thing("", prop("weapon", "pistol"), template="parts/gun.tj", x=10, y=30, width=40)
    layout = load(tmp_path, things(as_it_is, changed))
    assert layout.pickups == (("rifle", 2, 2.5), ("pistol", 3, 2.5))


@pytest.mark.parametrize(
    ("stated", "suits"),
    [
        ("", (5, 15)),
        (prop("Min_Players", 2) + prop("max_players", 40), (2, 40)),
        (prop("min_players", 20), (20, 20)),
        (prop("max_players", 3), (3, 3)),
    ],
)
def test_a_map_suits_the_head_count_it_states_or_else_has_floor_for(tmp_path, stated, suits):
    half_solid = things(thing("wall", x=360, width=360, height=400))
    load(tmp_path, stated + half_solid, width=72, height=40)
    info = load_map_info(str(tmp_path / "test.tmx"))
    assert (info.fewest_players, info.most_players) == suits


def test_a_maps_name_has_no_joiner_because_older_clients_would_refuse_the_map(tmp_path):
    file = tmp_path / "\u06cc\u200c\u062e.tmx"
    file.write_bytes((resources.files("assets") / "maps" / "starter.tmx").read_bytes())
    assert load_map(str(file)).name == "\u06cc\u062e"


def test_a_windows_path_that_is_missing_is_shown_as_it_was_typed():
    with pytest.raises(MapError) as error:
        load_map(r"C:\maps\gone.tmx")
    assert r"there is no map 'C:\maps\gone.tmx'" in str(error.value)
