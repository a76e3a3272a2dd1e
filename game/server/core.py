"""The server without its sockets: messages and the time go in, and messages come out.

No input takes effect when it arrives. `receive` checks it and queues it, and `tick` does the rest
in one fixed order. This file knows nothing of mods, commands, bots or votes: `game_server.py` adds
those.

Lesson: docs/workshop/lessons/authority.md
"""

import random
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.authority.dummies import update_dummies
from game.authority.footsteps import footsteps
from game.authority.match import change_level, update_match, update_mode
from game.authority.pickups import award_pickups, return_pickups
from game.authority.projectiles import fly_projectiles
from game.authority.public_tables import public_tables
from game.authority.separation import push_apart
from game.authority.shot_record import ShotRecord
from game.authority.shots import resolve_shot
from game.authority.spawning import respawn_the_dead
from game.authority.world import World
from game.maps.layout import Point
from game.protocol import handshake
from game.protocol.link_settings import DebugOverrides, Rates
from game.protocol.records import MAX_PING_MS
from game.rules.bodies import Bodies
from game.rules.events import WorldEvent
from game.rules.level import Level
from game.rules.modes import ModeState
from game.rules.projectile_data import ProjectileData
from game.rules.records import Match, MatchState, PlayerData
from game.rules.units import TICK_HZ
from game.server.clients import ClientRegistry
from game.server.connection import ClientConnection
from game.server.input_processing import apply_inputs
from game.server.lag_compensation import MAX_REWIND_TICKS, HitboxHistory
from game.server.pause import Pause
from game.server.rates import RateChooser
from game.server.receiving import Receiver
from game.server.rotation import MapChoice, Rotation
from game.server.settings import Settings
from game.server.snapshots import ACK_WINDOW_TICKS, Broadcast, LinkSettings, RingFollower
from game.server.techniques import ALL_SERVER_TECHNIQUES, ServerTechniques
from net.transport import Datagram, Outgoing
from net.wire import WireError

# A client can blend from a snapshot that is one whole acknowledgement window older than the next.
_HISTORY_TICKS = ACK_WINDOW_TICKS + MAX_REWIND_TICKS
_STATE_NOTES = {
    MatchState.SKIRMISH: "Skirmish: waiting for players.",
    MatchState.RUNNING: "A match has started.",
    MatchState.FINISHED: "The match has finished.",
}


class FinishedMatch(NamedTuple):
    map_name: str
    players: tuple[PlayerData, ...]  # best first
    mode: ModeState = ModeState()


class AuthoritativeServer:
    """The server's core, for any transport. Call `tick` 60 times a second, and send the result."""

    def __init__(
        self,
        level: Level,
        settings: Settings,
        techniques: ServerTechniques = ALL_SERVER_TECHNIQUES,
        *,
        maps: Sequence[MapChoice] = (),
    ) -> None:
        # These may be changed between ticks.
        self.settings = settings
        self.techniques = techniques.with_own_memory()
        self.overrides = DebugOverrides()
        self.tick_cost_ms = 0.0  # The core has no clock, so its caller measures this.

        self.rotation = Rotation(maps or [MapChoice(level)])
        self.world = World(level, random.Random(settings.seed), settings.first_tick)
        self.world.match = self._last_match = Match(is_held=settings.hold)
        map_names = tuple(choice.name for choice in self.maps)
        self.clients = ClientRegistry(self.world, settings, map_names, techniques.make_queue)
        self.history = HitboxHistory(self.world, _HISTORY_TICKS)
        self.pause = Pause(self.world, self.clients)
        self.now = 0.0  # when the latest tick began

        # Other parts attach here. Mods use `world.hooks`.
        self.before_inputs: list[Callable[[], None]] = []
        self.every_second: list[Callable[[], None]] = []
        self.before_sending: list[Callable[[], None]] = []  # These run during a pause too.

        # What the last tick did, for the lab and the recorders to read.
        self.shots: list[ShotRecord] = []
        self.ring_entries: dict[int, list[ProjectileData]] = {}  # by shooter
        self.events: list[WorldEvent] = []
        self.rates = Rates()
        self.finished: deque[FinishedMatch] = deque(maxlen=100)  # whoever saves them empties it

        self._receiver = Receiver(self.world, self.clients, self.pause, self._run_command)
        self._rate_chooser = RateChooser()
        self._rings = RingFollower()
        self._tables = public_tables(self.world)

    def tick(self, now: float) -> list[Outgoing]:
        """Run one step of the game, and return the messages to send."""
        techniques = self.techniques.without(self.overrides.switched_off)
        self.now = now
        self._receiver.read_late_messages(self.overrides.link, now)
        self.pause.update(now)
        if self.pause.is_on:
            self._show_the_pause_to_newcomers(techniques, now)
        else:
            self._step(techniques, now)
        for listener in self.before_sending:
            listener()
        return self.clients.take_outgoing(self.overrides.link, now)

    def _step(self, techniques: ServerTechniques, now: float) -> None:
        self._start_tick()
        self._move_players(techniques)
        self._resolve_shots()
        self._update_world()
        self._record_history()
        self._do_bookkeeping()
        self._judge_claims()
        self._make_snapshots(techniques, now)

    def _start_tick(self) -> None:
        for listener in self.before_inputs:
            listener()
        self.world.tick += 1

    def _move_players(self, techniques: ServerTechniques) -> None:
        world, slots = self.world, self.clients.slots.values()
        applied = [apply_inputs(world, slot, self.history, techniques) for slot in slots]
        award_pickups(world, [touch for each in applied for touch in each.touches])
        push_apart(world)
        # If two shots would each kill the same player, a seeded shuffle decides which lands first.
        shooters = world.shuffled(each for each in applied if each.shots)
        self.shots = [shot for each in shooters for shot in each.shots]

    def _resolve_shots(self) -> None:
        """Everyone has moved and fired by now, so two who fire together can kill each other."""
        fly_projectiles(self.world, earlier=self.history.latest)
        for record in self.shots:
            resolve_shot(self.world, record)

    def _update_world(self) -> None:
        return_pickups(self.world)
        update_mode(self.world)
        respawn_the_dead(self.world)
        update_match(self.world)
        update_dummies(self.world)
        self.world.hooks.on_tick()

    def _record_history(self) -> None:
        self.history.record(self.world.tick, self.world.bodies())

    def _do_bookkeeping(self) -> None:
        self._log_match_state()
        self.clients.require_features()
        if self.world.tick % TICK_HZ == 0:
            self._update_pings()
            connected = {client.token.secret for client in self.clients.connections.values()}
            self.clients.admission.forget_unused_tokens(self.world.roster, connected)
            for listener in self.every_second:
                listener()

    def _judge_claims(self) -> None:
        for client in self.clients.connections.values():
            if client.claims and (results := client.claims.settle()):
                client.snapshots.add_events(results)

    def _make_snapshots(self, techniques: ServerTechniques, now: float) -> None:
        world, clients = self.world, self.clients
        people = len(clients.connections)
        self.rates = self._rate_chooser.choose(self.settings, people, self.tick_cost_ms)
        self.ring_entries = self._rings.new_entries(world)
        if people:
            broadcast = self._broadcast(techniques, self.history.latest, footsteps(world))
            interval = 1 if self.pause.is_beginning else self.rates.snapshot_ticks
            for number, client in list(clients.connections.items()):
                client.snapshots.gather(broadcast)
                # Below 60 snapshots a second, clients take turns, so that each tick costs the same.
                if (world.tick + number) % interval == 0:
                    self._send_snapshot(client, broadcast, now)
        self.events = world.events
        world.events, world.stopped = [], {}

    def _show_the_pause_to_newcomers(self, techniques: ServerTechniques, now: float) -> None:
        """Each snapshot must have a later tick than the last, so only a first one can be sent."""
        for client in list(self.clients.connections.values()):
            if not client.snapshots.sent_ticks:
                broadcast = self._broadcast(techniques, self.world.bodies(), {})
                self._send_snapshot(client, broadcast, now)

    def _broadcast(
        self, techniques: ServerTechniques, bodies: Bodies, steps: Mapping[int, Point]
    ) -> Broadcast:
        could_see = techniques.cull(self.world.level, bodies, self.rates.snapshot_ticks)
        link = LinkSettings(self.rates, self.overrides, self.tick_cost_ms)
        self._tables = public_tables(self.world, self._tables)
        return Broadcast(
            self.world, bodies, could_see, self._tables, self.shots, self._rings, link, steps
        )

    def _send_snapshot(self, client: ClientConnection, broadcast: Broadcast, now: float) -> None:
        broadcast = self.pause.as_sent_to(client, broadcast)
        game_time = self.clients.clock.time(now)  # It stands still during a pause.
        if client.snapshots.has_stopped_answering(game_time):
            reason = "This client stopped answering."
            self.clients.expel(client.number, reason, "stopped answering", may_return=True)
        elif not client.snapshots.acks.is_full:
            try:
                message = client.snapshots.next_snapshot(broadcast, game_time)
            except WireError as error:  # A value is out of range. The others can still play.
                how = f"was dropped, as a snapshot could not be written ({error})"
                self.clients.expel(client.number, "The server made an error.", how, may_return=True)
                return
            if not client.send_datagram(message, now) or client.snapshots.is_overdue(game_time):
                self.clients.send(client.number, message)

    # A transport calls these.

    def join(self, connection: int, hello: object, now: float, address: str = "") -> None:
        self.clients.admit(connection, handshake.read_hello(hello), address, now)

    def receive(self, connection: int, message: bytes, now: float) -> None:
        self._receiver.on_message(connection, message, self.overrides.link, now)

    def leave(self, connection: int) -> None:
        self._receiver.on_closed(connection)

    def receive_datagram(self, datagram: Datagram, now: float) -> None:
        self._receiver.on_datagram(datagram, now)

    def take_datagrams(self, now: float) -> list[Datagram]:
        link, datagrams = self.overrides.link, []
        for client in self.clients.connections.values():
            if client.datagrams:
                datagrams += client.datagrams.take_datagrams(link, now)
        return datagrams

    # Maps, matches and stopping

    @property
    def maps(self) -> Sequence[MapChoice]:
        return self.rotation.maps

    def change_map(self, level: Level) -> None:
        """Move everyone to another map, where a new match starts. Nobody is disconnected."""
        self._log_match_state()
        change_level(self.world, level)
        self.history = HitboxHistory(self.world, _HISTORY_TICKS)
        self.clients.start_new_epoch()
        self.clients.announce(f"The map is now {level.arena.layout.name}.")

    def goodbyes(self, reason: str, *, may_return: bool = True) -> list[Outgoing]:
        """Return the last message for every client of a server that is stopping."""
        goodbye = handshake.encode_goodbye(self.clients.epoch, reason, may_return=may_return)
        return [Outgoing(number, goodbye, last=True) for number in self.clients.connections]

    def _run_command(self, line: str, client: ClientConnection) -> str:
        return "This server takes no commands."

    def _log_match_state(self) -> None:
        world, before = self.world, self._last_match
        self._last_match = match = world.match
        if (match.state, match.number) != (before.state, before.number):
            self.clients.log.append(_STATE_NOTES[match.state])
            if match.state is MatchState.FINISHED:
                name = world.level.arena.layout.name
                self.finished.append(FinishedMatch(name, world.ranking(), world.mode_state()))

    def _update_pings(self) -> None:
        roster = self.world.roster
        for client in self.clients.connections.values():
            if data := roster.get(client.player_id):
                ping_ms = min(MAX_PING_MS, round(client.snapshots.acks.ping_seconds * 1000))
                if ping_ms != data.ping_ms:
                    roster[data.player_id] = data._replace(ping_ms=ping_ms)
