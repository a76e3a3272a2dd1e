"""The server without its sockets: messages and the time go in, messages come out.

No input takes effect on arrival. It is checked and queued, and `tick` does the rest in one fixed
order. A message that fails its check costs its sender the connection.
"""

import math
import random
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from game.protocol import handshake
from game.protocol.chat import Notice, Request, Voice, decode_request
from game.protocol.envelope import Kind, kind_of
from game.protocol.inputs import decode_inputs
from game.protocol.records import MAX_PING_MS
from game.protocol.terms import Imposed, Rates
from game.rules.combat import resolve_shot
from game.rules.crowd import push_apart
from game.rules.dummies import update_dummies
from game.rules.events import WorldEvent
from game.rules.level import Level
from game.rules.match import change_level, update_match
from game.rules.pickups import return_pickups
from game.rules.projectiles import fly_projectiles
from game.rules.shot import ShotRecord
from game.rules.spawning import respawn_the_dead
from game.rules.units import TICK_HZ
from game.rules.world import Match, MatchState, PlayerData, World
from game.server.commands import run_command
from game.server.connection import Terms
from game.server.lobby import Lobby
from game.server.mods.dispatch import attach_mods
from game.server.mods.loader import Mod
from game.server.rates import RateChooser
from game.server.replication import Replicator, send_round
from game.server.rotation import MapChoice, next_map
from game.server.settings import Settings
from game.server.stepping import Stepper
from game.server.techniques import ALL_SERVER_TECHNIQUES, ServerTechniques
from net.transport import Outgoing
from net.wire import WireError


class FinishedMatch(NamedTuple):
    map_name: str
    players: tuple[PlayerData, ...]  # best first


class ServerCore:
    """A `Host` for any transport. Call `tick` 60 times a second, and send what it returns."""

    def __init__(
        self,
        level: Level,
        settings: Settings,
        techniques: ServerTechniques = ALL_SERVER_TECHNIQUES,
        *,
        maps: Sequence[MapChoice] = (),
        mods: Sequence[Mod] = (),
    ) -> None:
        self.settings = settings
        self.techniques = techniques  # may be replaced between ticks
        self.imposed = Imposed()  # likewise
        self.rates = Rates()
        self.tick_cost_ms = 0.0  # for whoever has a clock to fill in
        self.maps: Sequence[MapChoice] = maps or [MapChoice(level)]
        self.world = World(level, random.Random(settings.seed), settings.first_tick)
        self.world.match = self._last_match = Match(is_held=settings.hold)
        map_names = tuple(choice.name for choice in self.maps)
        self.lobby = Lobby(self.world, settings, map_names, techniques.make_queue)
        self.shots: list[ShotRecord] = []  # of the last tick
        self.events: list[WorldEvent] = []  # likewise
        self.finished: deque[FinishedMatch] = deque(maxlen=100)  # for the shell to empty
        self._rate_chooser = RateChooser()
        self._replicator = Replicator(self.world, self.lobby)
        self._stepper = Stepper(self.world, techniques)
        attach_mods(self.world, mods, settings.seed, self.lobby.log)  # first, to see the bots join
        self.lobby.fill_with_bots()

    def tick(self, now: float) -> list[Outgoing]:
        world, lobby = self.world, self.lobby
        self._stepper.techniques = self.techniques.without(self.imposed.switched_off)
        self._end_detours(now)
        self._rotate_map()
        self._stepper.ask_bots(lobby.seats.values())
        world.tick += 1
        self.shots = [shot for seat in lobby.all_seats for shot in self._stepper.apply_inputs(seat)]
        push_apart(world)
        # Everyone has moved before any shot lands, so two who fire together can both kill.
        fly_projectiles(world, earlier=self._stepper.bodies)
        for record in self.shots:
            resolve_shot(world, record)
        return_pickups(world)
        respawn_the_dead(world)
        update_match(world)
        update_dummies(world)
        world.hooks.on_tick()
        self._stepper.record_history()
        self._note_match()
        if world.tick % TICK_HZ == 0:
            self._keep_house()
        self._send_snapshots(now)
        outgoing, lobby.outbox = lobby.outbox, []
        return send_round(lobby.guests, outgoing, self.imposed.link, now)

    def join(self, connection: int, hello: object, now: float, address: str = "") -> None:
        self.lobby.admit(connection, handshake.read_hello(hello), address, now)

    def receive(self, connection: int, message: bytes, now: float) -> None:
        guest = self.lobby.guests.get(connection)
        if guest and not guest.to_server.hold(message, now, self.imposed.link):
            self._take(connection, message, now)

    def leave(self, connection: int) -> None:
        if guest := self.lobby.guests.get(connection):  # its goodbye may be among these
            for arrived, message in guest.to_server.release(math.inf):
                self._take(connection, message, arrived)
        self.lobby.release(connection, "lost the connection", is_expected_back=True)

    def command(self, line: str) -> str:
        """Carry out a line from the server's terminal, and return the answer."""
        return run_command(self, line)

    def change_map(self, level: Level) -> None:
        """Move everyone to another map, where a new match starts. Nobody is disconnected."""
        self._note_match()
        change_level(self.world, level)
        self._stepper = Stepper(self.world, self.techniques)
        self.lobby.welcome_all_again()
        self.lobby.announce(f"The map is now {level.arena.layout.name}.")

    def farewells(self, reason: str, *, may_return: bool = True) -> list[Outgoing]:
        """Return the last message for every client of a server that is stopping."""
        goodbye = handshake.encode_goodbye(self.lobby.epoch, reason, may_return=may_return)
        return [Outgoing(connection, goodbye, last=True) for connection in self.lobby.guests]

    def _end_detours(self, now: float) -> None:
        for number, guest in list(self.lobby.guests.items()):
            for arrived, message in guest.to_server.release(now):
                self._take(number, message, arrived)

    def _take(self, connection: int, message: bytes, now: float) -> None:
        if connection not in self.lobby.guests:
            return
        try:
            kind = kind_of(message)
            self._charge(connection, len(message) // 16, now)
            if kind == Kind.GOODBYE:
                self.lobby.expel(connection, "You left.")
            elif kind == Kind.REQUEST:
                self._answer(connection, decode_request(message), now)
            else:
                self._take_inputs(connection, message, now)
        except WireError as error:
            reason = f"The server could not use a message: {error}."
            self.lobby.expel(connection, reason, "was dropped for a bad message")

    def _take_inputs(self, connection: int, message: bytes, now: float) -> None:
        epoch, bundle = decode_inputs(message)
        self._charge(connection, len(bundle.inputs + bundle.shot_claims + bundle.hit_claims), now)
        if epoch > self.lobby.epoch:
            raise WireError(f"it is about map epoch {epoch}, not {self.lobby.epoch}")
        if epoch == self.lobby.epoch:  # an older one was on its way as the map changed
            self.lobby.guests[connection].connection.take_bundle(bundle, self.world.tick, now)

    def _charge(self, connection: int, work: int, now: float) -> None:
        if not self.lobby.guests[connection].work_limit.allow(now, work):
            raise WireError("it is part of a flood")

    def _answer(self, connection: int, request: Request, now: float) -> None:
        lobby, guest = self.lobby, self.lobby.guests[connection]
        ticket, text = guest.ticket, " ".join(request.say.split())
        if text and guest.chat_limit.allow(now):
            lobby.tell_all(Notice(Voice.PLAYER, text, ticket.name, ticket.player_id))
        elif text and guest.command_limit.allow(now):
            lobby.reply(connection, f"Not sent, as you are talking too fast: {text}")
        if request.command and guest.command_limit.allow(now):
            is_host = ticket.is_host
            answer = self.command(request.command) if is_host else "Only the host gives commands."
            lobby.reply(connection, answer)

    def _rotate_map(self) -> None:
        world = self.world
        if world.match.state is MatchState.FINISHED and world.tick + 1 >= world.match.end_tick:
            level = next_map(self.maps, world.level, len(world.players))
            if level is not world.level:
                self.change_map(level)

    def _note_match(self) -> None:
        world, before = self.world, self._last_match
        self._last_match = match = world.match
        if (match.state, match.number) != (before.state, before.number):
            self.lobby.log.append(_STATE_NOTES[match.state])
            if match.state is MatchState.FINISHED:
                ranked = sorted(world.roster.values(), key=lambda data: data.statistic_position)
                self.finished.append(FinishedMatch(world.level.arena.layout.name, tuple(ranked)))

    def _keep_house(self) -> None:
        world, lobby = self.world, self.lobby
        for guest in lobby.guests.values():
            if data := world.roster.get(guest.ticket.player_id):
                ping_ms = min(MAX_PING_MS, round(guest.connection.acks.ping_seconds * 1000))
                world.roster[data.player_id] = data._replace(ping_ms=ping_ms)
        for seat in lobby.all_seats:
            seat.forget_old_attempts(world.tick)
        lobby.door.tidy(world.roster, {guest.ticket.token for guest in lobby.guests.values()})
        lobby.fill_with_bots()

    def _send_snapshots(self, now: float) -> None:
        world, lobby = self.world, self.lobby
        self.rates = self._rate_chooser.choose(self.settings, len(lobby.guests))
        terms = Terms(self.rates, self.imposed, self.tick_cost_ms)
        self._replicator.send(self.shots, self._stepper, terms, now)
        self.events, world.events, world.stopped = world.events, [], {}


_STATE_NOTES = {
    MatchState.SKIRMISH: "Skirmish: waiting for players.",
    MatchState.RUNNING: "A match has started.",
    MatchState.FINISHED: "The match has finished.",
}
