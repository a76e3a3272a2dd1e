"""The whole game's server: the netcode core, with mods, bots, lobby and commands attached."""

import functools
from collections.abc import Mapping, Sequence

from game.authority.match import start_mode
from game.authority.modes.base import GameMode
from game.rules.level import Level
from game.rules.records import MatchState
from game.server.bots import ServerBots
from game.server.commands import run_command
from game.server.commands.setup import host_choices
from game.server.connection import ClientConnection
from game.server.core import AuthoritativeServer
from game.server.lobby.idle import watch_for_idle_players
from game.server.lobby.ready import ReadyCheck
from game.server.lobby.sender import LobbySender
from game.server.lobby.vote import Vote
from game.server.map_loading import MapLoader
from game.server.mods.declarations import modded_modes
from game.server.mods.dispatch import attach_mods
from game.server.mods.loader import Mod
from game.server.rotation import Entry, MapChoice
from game.server.settings import Settings
from game.server.setup_sender import SetupSender
from game.server.techniques import ALL_SERVER_TECHNIQUES, ServerTechniques
from game.util.validation import choice


class GameServer(AuthoritativeServer):
    """The server that real games, the lab and the tests all run."""

    def __init__(
        self,
        level: Level,
        settings: Settings,
        techniques: ServerTechniques = ALL_SERVER_TECHNIQUES,
        *,
        maps: Sequence[MapChoice] = (),
        mods: Sequence[Mod] = (),
    ) -> None:
        super().__init__(level, settings, techniques, maps=maps)
        self.modes: Mapping[str, type[GameMode]] = modded_modes(mods)
        self.chosen_mods: Sequence[str] = ()  # by name. Only a standalone server can change them.
        self.offered_mods: Sequence[str] = ()
        self._map_loader = MapLoader(level, self.clients.announce)
        self._asked_map: Level | None = None  # by the `map` command, while it loads
        self.before_inputs.append(self._rotate_map)
        self._choose_first_mode(settings)
        attach_mods(self.world, mods, settings.seed, self.clients.log, self.clients.say)
        self.bots = ServerBots(self)  # After the mods, so that they see the bots join.
        self.ready_check, self.vote = ReadyCheck(self), Vote(self, lambda: self.modes)
        self.every_second.append(functools.partial(watch_for_idle_players, self))
        self.before_sending.append(LobbySender(self, self.ready_check, self.vote).send_changes)
        self.before_sending.append(
            SetupSender(self.clients, lambda: host_choices(self)).send_changes
        )

    def _choose_first_mode(self, settings: Settings) -> None:
        """Raises `DataError` if there is no such mode."""
        names, options = list(self.modes), self.world.options
        options.next_mode = self.modes[names[choice("the mode", settings.mode or names[0], names)]]
        options.has_friendly_fire = settings.friendly_fire
        allows_spectators = settings.max_spectators > 0
        options.may_watch_while_out = allows_spectators and not settings.spectator_delay_seconds
        if settings.score_limit is not None:
            options.score_limits[options.next_mode.name] = settings.score_limit
        start_mode(self.world)
        self.clients.require_features()

    def command(self, line: str) -> str:
        """Carry out a line from the server's terminal or from the host, and return the answer."""
        return run_command(self, line)

    def _run_command(self, line: str, client: ClientConnection) -> str:
        return run_command(self, line, client)

    # Which map and mode come next

    def upcoming(self) -> Entry:
        """Return the map and the mode of the next match."""
        world, mode = self.world, self.world.options.next_mode
        return self.rotation.upcoming(world.level, len(world.players), mode.name)

    def play(self, entry: Entry) -> None:
        """Make this the next match, and change to its map if that is another."""
        world, mode = self.world, self.modes.get(entry.mode)
        self.rotation.move_past(entry, world.options.next_mode.name)
        world.options.listed_mode = None if mode is world.options.next_mode else mode
        if (level := self.rotation.level_of(entry.map_name)) and level is not world.level:
            self.ask_for_map(level)

    def ask_for_map(self, level: Level) -> bool:
        """Change the map as soon as it is loaded. Say whether that was at once."""
        self._asked_map = level
        if is_ready := self._map_loader.prepare(level, self.world.level):
            self.change_map(level)
        return is_ready

    def change_map(self, level: Level) -> None:
        self._asked_map = None
        super().change_map(level)

    def _rotate_map(self) -> None:
        """The next map loads while the results are shown. They stay up until it is ready."""
        world, match = self.world, self.world.match
        if self._asked_map:
            self.ask_for_map(self._asked_map)
        elif match.state is MatchState.FINISHED:
            entry = self.upcoming()
            level = self.rotation.level_of(entry.map_name) or world.level
            if not self._map_loader.prepare(level, world.level):
                world.match = match._replace(end_tick=max(match.end_tick, world.tick + 2))
            elif world.tick + 1 >= match.end_tick:
                self.clients.log.extend(self.rotation.skipped(world.level, len(world.players)))
                self.play(entry)
