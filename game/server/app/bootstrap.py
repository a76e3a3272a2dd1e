"""Turns a config into a server core, which can change its mods as it runs."""

import random
from collections.abc import Sequence

from game.authority.hooks import Hooks
from game.maps.layout import MapError
from game.protocol.handshake import MapName
from game.rules.level import Level
from game.rules.records import MatchState
from game.rules.units import TICK_HZ
from game.server.app.library import Library
from game.server.commands.server import CommandError
from game.server.config.options import Config, ServerTable
from game.server.game_server import GameServer
from game.server.mods.declarations import modded_modes
from game.server.mods.dispatch import attach_mods
from game.server.mods.files import mod_name, shipped_mods
from game.server.mods.loader import Mod, ModError
from game.server.settings import Settings
from game.util.validation import DataError, choice

START_ERRORS = (MapError, DataError, ModError)  # each has a text that is fit to show as it is


class StandaloneServer(GameServer):
    """A core that also takes the commands that need its main loop, or its files."""

    wants_to_stop = False
    wants_standings_reset = False

    def __init__(self, library: Library, settings: Settings) -> None:
        maps, playlist = library.first_maps, library.playlist
        first_name = playlist[0].map_name if playlist else maps[0].name
        first = next(each for each in maps if each.name == first_name)
        super().__init__(first.level, settings, maps=maps, mods=library.first_mods)
        self.chosen_mods, self.offered_mods = library.first_mod_names, list(library.mod_files)
        self._library = library
        self._due_mods: Sequence[Mod] | None = None  # They take over with the next change of map.
        self._asked_in_match = 0
        self.before_inputs.append(self._start_due_mods)
        self.clients.log.extend(library.take_notes())
        if playlist:
            for map_name, mode in playlist:
                if mode:
                    choice(f"the mode of {map_name} in the playlist", mode, list(self.modes))
            self.rotation.set_playlist(playlist)
            self.play(self.upcoming())

    def stop(self) -> None:
        self.wants_to_stop = True

    def reset_standings(self) -> None:
        self.wants_standings_reset = True

    def change_mods(self, names: Sequence[str]) -> None:
        """Play these from the next match. If they cannot be played, nothing changes.

        Mods change the tuning, which clients predict with. So every level is made again, and the
        mods start with a change of map, whose new welcome gives each client the new tuning.
        """
        world = self.world
        needed = [
            world.level.arena.layout.name,
            *(each.map_name for each in self.rotation.playlist),
        ]
        try:
            mods, maps = self._library.with_mods(names, needed)
            self.modes = modded_modes(mods)
        except START_ERRORS as error:
            raise CommandError(f"The mods stay as they are. {error}") from None
        finally:
            self.clients.log.extend(self._library.take_notes())
        self.chosen_mods, self._due_mods, self._asked_in_match = names, mods, world.match.number
        self.rotation.maps, self.rotation.voted = maps, None
        self.clients.map_names = tuple(MapName(each.name) for each in maps)
        options, first_mode = world.options, next(iter(self.modes.values()))
        options.next_mode = self.modes.get(options.next_mode.name, first_mode)
        options.listed_mode = options.listed_mode and self.modes.get(options.listed_mode.name)

    def change_map(self, level: Level) -> None:
        self.clients.log.extend(self._library.take_warnings(level.arena.layout.name))
        if (mods := self._due_mods) is None:
            super().change_map(level)
            return
        world, self._due_mods = self.world, None
        world.hooks = Hooks()  # This detaches the old mods.
        super().change_map(self._with_due_mods(level))
        attach_mods(world, mods, self.settings.seed, self.clients.log, self.clients.say)
        for hook in (world.hooks.on_join, world.hooks.on_spawn):
            for player_id in list(world.players):
                hook(player_id)

    def _start_due_mods(self) -> None:
        """Start new mods in Skirmish, or on a restart. After a match, the rotation starts them."""
        match = self.world.match
        is_due = match.state is MatchState.SKIRMISH or match.number != self._asked_in_match
        if self._due_mods is not None and is_due and not self._asked_map:
            self.ask_for_map(self._with_due_mods(self.world.level))

    def _with_due_mods(self, level: Level) -> Level:
        """Return this map as the new mods have it, or the present map if this one does not suit."""
        names = level.arena.layout.name, self.world.level.arena.layout.name
        return next(filter(None, map(self.rotation.level_of, names)))


def make_core(config: Config, host_key: str = "") -> StandaloneServer:
    """Raises one of `START_ERRORS`. If the mode is a shipped mod's, that mod is loaded too."""
    table, mode = config.server, config.server.mode.lower()
    if mode in shipped_mods() and mode not in map(mod_name, table.mods):
        config = config._replace(server=table._replace(mods=(*table.mods, mode)))
    return StandaloneServer(Library(config), _settings(table, host_key))


def _settings(table: ServerTable, host_key: str) -> Settings:
    return Settings(
        name=table.name,
        max_players=table.max_players,
        max_spectators=table.max_spectators,
        spectator_delay_seconds=table.spectator_delay_seconds,
        bots=table.bots,
        bot_skill=table.bot_skill,
        password=table.password,
        host_key=host_key,
        hold=table.hold,
        udp=table.udp,
        mode=table.mode.lower(),
        score_limit=table.score_limit,
        friendly_fire=table.friendly_fire,
        require_ready=table.require_ready,
        vote=table.vote,
        idle_seconds=table.idle_seconds,
        admin_password=table.admin_password,
        seed=random.getrandbits(32) if table.seed is None else table.seed,
        snapshot_ticks=table.snapshot_hz and TICK_HZ // table.snapshot_hz,
        send_ticks=table.input_hz and TICK_HZ // table.input_hz,
    )
