"""The server without its sockets: messages and the time go in, messages come out.

Nothing that a client sends takes effect on arrival. It is checked and queued, and `tick` does
the rest in one fixed order. A message that fails its check costs its sender the connection.
"""

import random
from collections import deque
from collections.abc import Callable, Sequence

from game.bots.bot import Bot
from game.bots.names import BOT_NAMES
from game.protocol import handshake
from game.protocol.inputs import decode_inputs
from game.protocol.records import MAX_PING_MS
from game.rules.bodies import Bodies, blend_bodies
from game.rules.combat import resolve_shot
from game.rules.crowd import push_apart
from game.rules.dummies import update_dummies
from game.rules.events import WorldEvent
from game.rules.intent import PRIMARY, Input, Intent
from game.rules.joining import add_player, remove_player
from game.rules.level import Level
from game.rules.match import update_match
from game.rules.pawn import step_pawn
from game.rules.perception import Pilot, perceive
from game.rules.pickups import collect_pickups, return_pickups
from game.rules.projectiles import fly_projectiles
from game.rules.shot import Attempt, Shot, ShotRecord
from game.rules.spawning import respawn_the_dead
from game.rules.units import TICK_HZ
from game.rules.weapons import Fired, Phase
from game.rules.world import MatchState, World
from game.server.connection import WINDOW_TICKS, Connection
from game.server.mods.dispatch import attach_mods
from game.server.mods.loader import Mod
from game.server.seat import MAX_REWIND_TICKS, Queued, Seat
from game.server.settings import Settings
from net.inputs import InputQueue
from net.rewind import History, Moment, rewind
from net.transport import Outgoing, RefusedError
from net.wire import WireError

Rewind = Callable[[History[Bodies], Moment, float], tuple[Bodies, Moment]]


class ServerCore:
    """A `Host` for any transport. Call `tick` 60 times a second, and send what it returns."""

    def __init__(
        self, level: Level, settings: Settings, rewind: Rewind = rewind, mods: Sequence[Mod] = ()
    ) -> None:
        self.settings = settings
        self.world = World(level, random.Random(settings.seed), settings.first_tick)
        self.epoch = 0  # counts the maps played
        self.seats: dict[int, Seat] = {}  # by player id
        self.connections: dict[int, Connection] = {}
        self.shots: list[ShotRecord] = []  # of the last tick
        self.events: list[WorldEvent] = []  # likewise
        self.log: deque[str] = deque(maxlen=100)  # for whoever runs the server to empty
        self._logged_state = self.world.match.state
        self._rewind = rewind
        self._history = History(WINDOW_TICKS + MAX_REWIND_TICKS, blend_bodies)
        self._bodies: Bodies = {}
        self._level_json = handshake.level_as_json(level)
        self._outbox: list[Outgoing] = []
        self._record_history()
        attach_mods(self.world, mods, settings.seed, self.log)  # first, so that they see the bots
        for index in range(settings.bots):
            self.add_bot(BOT_NAMES[index % len(BOT_NAMES)], Bot(self.world.rng.getrandbits(32)))

    def tick(self, now: float) -> list[Outgoing]:
        world = self.world
        self._ask_bots()
        world.tick += 1
        self.shots = [shot for seat in self.seats.values() for shot in self._apply_inputs(seat)]
        push_apart(world)
        # Everyone has moved before any shot lands, so the order of the seats decides no duel.
        fly_projectiles(world, earlier=self._bodies)
        for record in self.shots:
            resolve_shot(world, record)
        return_pickups(world)
        respawn_the_dead(world)
        update_match(world)
        update_dummies(world)
        world.hooks.on_tick()
        self._record_history()
        self._keep_house()
        self._send_snapshots(now)
        outgoing, self._outbox = self._outbox, []
        return outgoing

    def join(self, connection: int, hello: object, now: float) -> None:
        name, settings = handshake.read_hello(hello), self.settings
        if len(self.seats) >= settings.max_players:
            raise RefusedError(f"The server is full: all {settings.max_players} places are taken.")
        seat = self._add_seat(name, bot=None)
        self.connections[connection] = Connection(seat, self.world, settings.snapshot_ticks)
        welcome = handshake.Welcome(
            settings.name,
            seat.player.player_id,
            seat.queue.next_number,
            settings.snapshot_ticks,
            settings.send_ticks,
            *self._level_json,
        )
        self._outbox.append(Outgoing(connection, handshake.encode_welcome(self.epoch, welcome)))
        self._note(seat, "joined")

    def receive(self, connection: int, message: bytes, now: float) -> None:
        if connection in self.connections:
            try:
                epoch, bundle = decode_inputs(message)
                if epoch != self.epoch:
                    raise WireError(f"it is about map epoch {epoch}, not {self.epoch}")
                self.connections[connection].take_bundle(bundle, self.world.tick, now)
            except WireError as error:
                self.drop(connection, f"The server could not use a message: {error}.")

    def leave(self, connection: int, how: str = "left") -> None:
        if client := self.connections.pop(connection, None):
            self._note(client.seat, how)
            del self.seats[client.seat.player.player_id]
            remove_player(self.world, client.seat.player.player_id)

    def drop(self, connection: int, reason: str) -> None:
        """Tell a client why, and hang up."""
        goodbye = handshake.encode_goodbye(self.epoch, reason)
        self._outbox.append(Outgoing(connection, goodbye, last=True))
        self.leave(connection, f"was dropped. {reason}")

    def farewells(self, reason: str) -> list[Outgoing]:
        """Return the last message for every client of a server that is stopping."""
        goodbye = handshake.encode_goodbye(self.epoch, reason)
        return [Outgoing(connection, goodbye, last=True) for connection in self.connections]

    def add_bot(self, name: str, bot: Pilot) -> Seat:
        return self._add_seat(name, bot)

    def _add_seat(self, name: str, bot: Pilot | None) -> Seat:
        player = add_player(self.world, name, is_bot=bot is not None)
        seat = self.seats[player.player_id] = Seat(player, InputQueue(self.world.tick), bot)
        return seat

    def _ask_bots(self) -> None:
        world = self.world
        for player_id, seat in self.seats.items():
            if seat.bot:
                intent = seat.bot.decide(world.level, perceive(world, self._bodies, player_id))
                decided = Input(seat.queue.next_number, intent.rounded(), Moment.at(world.tick))
                seat.queue.push(Queued(decided, world.tick))

    def _apply_inputs(self, seat: Seat) -> list[ShotRecord]:
        """Step one player as often as the budget allows, and return the shots that they fired."""
        world, player, records = self.world, seat.player, []
        for queued in seat.queue.take():
            step = queued or self._idle_step(seat)
            player.pawn, events = step_pawn(world.level, player.pawn, step.input)
            if queued:
                seat.standpoints.on_applied(queued.input)
            fired = next((event for event in events if isinstance(event, Fired)), None)
            record = self._look_back(seat, step, fired) if fired else None
            records += [record] if record else []
            if queued:
                attempt = Attempt(world.tick, queued.input, player.pawn, record)
                seat.attempts[queued.input.number] = attempt
            if player.pawn.is_alive:
                player.aim = step.input.intent.aim
                collect_pickups(world, player)
        return records

    def _idle_step(self, seat: Seat) -> Queued:
        """No keys are held, except that a charge is kept: a stall must not fire it."""
        present, is_charging = (
            self._history.newest,
            seat.player.pawn.loadout.phase is Phase.CHARGING,
        )
        intent = Intent(aim=seat.player.aim, held=PRIMARY if is_charging else 0)
        return Queued(Input(seat.queue.next_number, intent, Moment.at(present)), present)

    def _look_back(self, seat: Seat, queued: Queued, fired: Fired) -> ShotRecord:
        """Begin a shot's record with what its shooter saw: the others, and their own place."""
        world, pawn, seen = self.world, seat.player.pawn, queued.input.seen
        earliest = max(queued.earliest_view, world.tick - MAX_REWIND_TICKS)
        bodies, judged = self._rewind(self._history, seen, self._history.newest - earliest)
        shot = Shot.of(pawn, queued.input, fired)
        if queued.input.predicted_from >= judged.older:  # so the same cap holds for the shooter
            stood = seat.standpoints.predicted(world.level, queued.input, pawn.life)
            shot = shot._replace(origin=stood or shot.origin)
        return ShotRecord(shot, seen, judged, bodies, dict(world.targets), world.tick)

    def _keep_house(self) -> None:
        world = self.world
        if world.match.state is not self._logged_state:
            self._logged_state = world.match.state
            self.log.append(_STATE_NOTES[world.match.state])
        if world.tick % TICK_HZ == 0:
            self._publish_pings()
            for seat in self.seats.values():
                seat.forget_old_attempts(world.tick)

    def _record_history(self) -> None:
        self._bodies = self.world.bodies()
        self._history.record(self.world.tick, self._bodies)

    def _send_snapshots(self, now: float) -> None:
        world = self.world
        for client in self.connections.values():
            client.remember(world)
        self.events, world.events, world.stopped = world.events, [], {}
        for connection, client in list(self.connections.items()):
            if client.has_stopped_answering(now):
                self.drop(connection, "This client stopped answering.")
            elif world.tick % self.settings.snapshot_ticks == 0 and not client.acks.is_full:
                message = client.next_snapshot(world, self._bodies, self.epoch, now)
                self._outbox.append(Outgoing(connection, message))

    def _publish_pings(self) -> None:
        roster = self.world.roster
        for client in self.connections.values():
            player_id = client.seat.player.player_id
            ping_ms = min(MAX_PING_MS, round(client.acks.ping_seconds * 1000))
            roster[player_id] = roster[player_id]._replace(ping_ms=ping_ms)

    def _note(self, seat: Seat, what: str) -> None:
        self.log.append(f'"{self.world.roster[seat.player.player_id].nickname}" {what}')


_STATE_NOTES = {
    MatchState.SKIRMISH: "Skirmish: waiting for players.",
    MatchState.RUNNING: "A match has started.",
    MatchState.FINISHED: "The match has finished.",
}
