"""The maps and mods that a server found at its start. Commands choose among these by name.

Each map is read and checked here, before anyone joins, so no later change of map can fail.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

from game.maps.layout import MapError
from game.maps.loader import (
    DEFAULT_MAP,
    MAP_SUFFIXES,
    MapInfo,
    load_map_info,
    rotation_maps,
    shipped_maps,
)
from game.protocol.handshake import MAX_MAPS, level_as_json
from game.rules.level import make_level
from game.rules.tuning import Tuning
from game.server.config.options import Config
from game.server.config.overrides import final_tuning
from game.server.mods.declarations import modded_layout
from game.server.mods.files import known_mods, load_mod, mod_name
from game.server.mods.loader import Mod
from game.server.rotation import MapChoice, split_entry
from game.util.folders import files_in, maps_folder
from game.util.text import name_key

MAX_WARNINGS_LOGGED = 20  # shared among the maps, each of which may log at least one
# A spare map is one that the config does not list. Each one makes the start a little slower.
MAX_SPARE_OWN_MAPS = 16


class Library:
    """A server's maps and mods.

    Raises `MapError`, `DataError` or `ModError` if something in the config cannot be played.
    """

    def __init__(self, config: Config) -> None:
        table, self._config = config.server, config
        self._notes: list[str] = []
        self.first_mod_names = [mod_name(each) for each in table.mods]
        self.mod_files = known_mods() | {mod_name(each): each for each in table.mods}
        self.first_mods = [load_mod(each) for each in table.mods]
        self._tuning = final_tuning(config, self.first_mods)
        self._maps: dict[str, MapInfo] = {}  # by `name_key`
        self._unreported: dict[str, MapInfo] = {}  # the spare maps that have not been played yet

        entries = [split_entry(each) for each in table.playlist]
        listed = dict.fromkeys([*table.maps, *(entry.map_name for entry in entries)])
        names = {source: self._add(source, len(listed)) for source in listed}
        if len({names[each] for each in table.maps}) < len(table.maps):
            raise MapError("list each map once. Only a playlist can play one twice")
        self.playlist = [entry._replace(map_name=names[entry.map_name]) for entry in entries]
        self._add_spares()
        rotation = [names[each] for each in table.maps] or self._shipped_rotation(table.bots + 1)
        self._rotation = [name_key(name) for name in rotation]
        self.first_maps = self._fit(self._tuning, self.first_mods, names.values())

    def with_mods(
        self, names: Sequence[str], needed: Collection[str]
    ) -> tuple[list[Mod], list[MapChoice]]:
        """Load these mods afresh, and fit the maps to them. A `needed` map must fit."""
        mods = [load_mod(self.mod_files[name]) for name in names]
        return mods, self._fit(final_tuning(self._config, mods), mods, needed)

    def take_notes(self) -> list[str]:
        """Return the lines for the host that have gathered since the last call."""
        notes, self._notes = self._notes, []
        return notes

    def take_warnings(self, map_name: str) -> list[str]:
        """Return a spare map's warnings, once. They matter only if the map is played."""
        info = self._unreported.pop(map_name, None)
        return _warning_lines(info, MAX_WARNINGS_LOGGED) if info else []

    def _add(self, source: str, map_count: int) -> str:
        """Read a map that was asked for, and return its name."""
        weapons = [weapon.name for weapon in self._tuning.weapons]
        info = load_map_info(source, weapons=weapons, body_radius=self._tuning.player.radius)
        self._notes += _warning_lines(info, max(1, MAX_WARNINGS_LOGGED // map_count))
        if self._maps.setdefault(name_key(info.layout.name), info).layout != info.layout:
            raise MapError(
                f"{source}: another map is already called {info.layout.name!r}; list each map "
                "once, and give their files different names"
            )
        return info.layout.name

    def _add_spares(self) -> None:
        """Read the other shipped maps, and the user's own. A bad one is only noted."""
        if len(self._maps.keys() | set(shipped_maps())) > MAX_MAPS:
            raise MapError(f"a server holds at most {MAX_MAPS} maps, the shipped ones included")
        own = files_in(maps_folder(), MAP_SUFFIXES)
        if len(own) > MAX_SPARE_OWN_MAPS:
            self._notes.append(
                f"Only the first {MAX_SPARE_OWN_MAPS} maps in {maps_folder()} are loaded, "
                "unless others are in the playlist from the start."
            )
        for source in [*shipped_maps(), *map(str, own[:MAX_SPARE_OWN_MAPS])]:
            if name_key(Path(source).stem) not in self._maps and len(self._maps) < MAX_MAPS:
                try:
                    info = load_map_info(source, body_radius=self._tuning.player.radius)
                except MapError as error:
                    self._leave_out(Path(source).stem, error)
                    continue
                if self._maps.setdefault(name_key(info.layout.name), info) is info:
                    self._unreported[info.layout.name] = info

    def _shipped_rotation(self, players: int) -> list[str]:
        """It starts from the default map, or else from the first that has room for the players."""
        names = sorted(rotation_maps(), key=lambda name: name != DEFAULT_MAP)
        known = (name for name in names if name in self._maps)
        first = next((name for name in known if self._maps[name].most_players >= players), None)
        return sorted(names, key=lambda name: name != first)

    def _fit(self, tuning: Tuning, mods: Sequence[Mod], needed: Collection[str]) -> list[MapChoice]:
        """Make a level of each map, with the rotation's first."""
        choices = []
        for key in dict.fromkeys([*self._rotation, *self._maps]):
            if (info := self._maps.get(key)) is None:
                continue
            try:
                level = make_level(modded_layout(info.layout, tuning, mods), tuning)
                if mods is self.first_mods or level.arena.is_large:
                    level_as_json(level)  # It raises if the map is too large to send.
            except MapError as error:
                if info.layout.name in needed:
                    raise
                self._leave_out(info.layout.name, error)
            else:
                players = info.fewest_players, info.most_players
                choices.append(MapChoice(level, *players, key in self._rotation))
        if not choices:
            raise MapError(f"No map can be played. {self._notes[0]}")
        return choices

    def _leave_out(self, name: str, error: MapError) -> None:
        self._notes.append(f"The map {name} does not suit these rules, and is left out: {error}")


def _warning_lines(info: MapInfo, most: int) -> list[str]:
    lines = [f"Warning: {warning}" for warning in info.warnings[:most]]
    if more := len(info.warnings) - len(lines):
        lines[-1] += f" ({more} more for this map; see --check-map)"
    return lines
