"""Small Tiled maps for tests: 8 by 6 tiles of 10 pixels, with one spawn at (0.5, 0.5)."""

from pathlib import Path

from game.maps.arena import Arena
from game.maps.loader import load_map
from game.maps.shapes import area

SAMPLES = Path(__file__).parent / "samples"
SPAWN = '<objectgroup name="start"><object id="1" type="spawn" x="5" y="5"/></objectgroup>'


def load(folder, body="", spawn=SPAWN, **changes):
    usual = {
        "orientation": "orthogonal",
        "width": 8,
        "height": 6,
        "tilewidth": 10,
        "tileheight": 10,
    }
    attributes = " ".join(f'{name}="{value}"' for name, value in (usual | changes).items())
    path = folder / "test.tmx"
    path.write_text(f"<map {attributes}>{body}{spawn}</map>", encoding="utf-8")
    return load_map(str(path))


def things(*objects):
    return f'<objectgroup name="things">{"".join(objects)}</objectgroup>'


def thing(kind, inside="", **values):
    attributes = " ".join(f'{name}="{value}"' for name, value in values.items())
    return f'<object id="7" type="{kind}" {attributes}>{inside}</object>'


def prop(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def tiles(data, attributes='encoding="csv"', name="walls", size=(8, 6)):
    return (
        f'<layer name="{name}" width="{size[0]}" height="{size[1]}">'
        f"<data {attributes}>{data}</data></layer>"
    )


def wall_area(layout):
    return sum(area(wall.corners) for wall in layout.walls)


def is_solid(layout, x, y):
    return Arena(layout).nearest_wall((x, y), 0.001) is not None
