"""Finds a map by its name or its path, and loads it. `tiled/importer.py` reads the files."""

import functools
import os
from collections.abc import Collection
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from game.maps.layout import Layout, MapError
from game.maps.tiled.importer import Importer

DEFAULT_MAP = "foundry"
STARTER_MAP = "starter"
MAP_SUFFIXES = (".tmx", ".tmj", ".world")
USUAL_BODY_RADIUS = 0.4


class MapInfo(NamedTuple):
    """A map, and what only the server needs to know about it."""

    layout: Layout
    fewest_players: int
    most_players: int
    warnings: tuple[str, ...] = ()  # likely mistakes that do not stop it being played


def shipped_maps() -> list[str]:
    """The names of the maps that come with the game."""
    files = (resources.files("assets") / "maps").iterdir()
    return sorted(file.name.removesuffix(".tmx") for file in files if file.name.endswith(".tmx"))


def rotation_maps() -> list[str]:
    """The shipped maps that a server plays unless it is told otherwise."""
    return [name for name in shipped_maps() if name != STARTER_MAP]


def load_map(
    name_or_path: str,
    *,
    weapons: Collection[str] | None = None,
    body_radius: float = USUAL_BODY_RADIUS,
) -> Layout:
    """Load a shipped map by its name, or a .tmx, .tmj or .world file by its path.

    A pickup must hold one of `weapons`, if they are given. A body must fit at each spawn.
    """
    return load_map_info(name_or_path, weapons=weapons, body_radius=body_radius).layout


def load_map_info(
    name_or_path: str,
    *,
    weapons: Collection[str] | None = None,
    body_radius: float = USUAL_BODY_RADIUS,
) -> MapInfo:
    """Load a map as `load_map` does, along with the number of players that it suits."""
    if name_or_path.lower() in shipped_maps():
        known = None if weapons is None else tuple(weapons)
        return _load_shipped(name_or_path.lower(), known, body_radius)
    # Unlike Path.exists, this does not raise for a name that no file could have.
    if not os.path.exists(name_or_path):  # noqa: PTH110
        # `repr` shows characters that cannot be printed, but it doubles a path's backslashes.
        quoted = f"'{name_or_path}'" if name_or_path.isprintable() else repr(name_or_path)
        raise MapError(
            f"there is no map {quoted}; give the path of a .tmx, .tmj or .world file, "
            f"or one of: {', '.join(shipped_maps())}"
        )
    return _load_file(Path(name_or_path), weapons, body_radius)


@functools.lru_cache(32)  # These files never change, and menus ask for them again and again.
def _load_shipped(name: str, weapons: tuple[str, ...] | None, body_radius: float) -> MapInfo:
    with resources.as_file(resources.files("assets") / "maps" / f"{name}.tmx") as path:
        return _load_file(path, weapons, body_radius)


def _load_file(path: Path, weapons: Collection[str] | None, body_radius: float) -> MapInfo:
    importer = Importer(path, body_radius)
    layout = importer.build_layout(weapons)
    return MapInfo(layout, *importer.player_range(layout), tuple(importer.warnings))
