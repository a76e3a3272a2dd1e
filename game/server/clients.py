"""The server's list of connections and players, as they join, leave, drop and return.

The two are separate. A spectator is a connection with no player, and a bot is a player with no
connection. A person who drops keeps their score for the match, and their place for a while.
"""

from collections import deque
from collections.abc import Callable, Iterable

from game.authority.joining import add_player, remove_player, return_player, unique_name
from game.authority.world import Player, World
from game.protocol import handshake
from game.protocol.chat import Notice, Voice, encode_notice
from game.protocol.features import DECOR, MODES, UDP, missing_features, shared_features
from game.protocol.spectators import encode_spectators
from game.rules.perception import Pilot
from game.rules.units import NOBODY, TICK_SECONDS
from game.server.admission import Admission, SessionToken
from game.server.connection import ClientConnection
from game.server.lag_compensation import QueuedInput
from game.server.player_slot import PlayerSlot
from game.server.settings import Settings
from game.util.text import name_key
from net.clock import PausableClock
from net.inputs import InputQueue
from net.rate_limit import RateLimit
from net.transport import Outgoing, RefusedError
from net.transport.link import LinkProfile
from net.wire import WireError

# How many "joined" and "left" lines are shown and logged. More would let a spammer fill the chat.
JOIN_NOTICES_PER_SECOND, JOIN_NOTICE_BURST = 0.5, 80
ART_RECEIVERS = 8  # at once. More would get a map's art sooner, but could crowd Wi-Fi.
_JOINED_AGAIN = "You joined again from somewhere else."


class ClientRegistry:
    """Every connection and every player's slot, and the messages that are waiting to go out."""

    def __init__(
        self,
        world: World,
        settings: Settings,
        map_names: tuple[str, ...],
        make_queue: Callable[[int], InputQueue[QueuedInput]],
    ) -> None:
        self.admission = Admission(settings)
        self.connections: dict[int, ClientConnection] = {}  # by the transport's number
        self.slots: dict[int, PlayerSlot] = {}  # by player id
        self.epoch = 0  # rises whenever a connection is sent a new welcome
        self.clock = PausableClock()  # for the netcode's timers that must stop in a pause
        self.log: deque[str] = deque(maxlen=100)  # whoever runs the server empties it
        # Called before a person gets a slot, with the number of places that must be left free.
        self.make_room: Callable[[int], None] = lambda places: None
        self._world = world
        self._settings = settings
        self._make_queue = make_queue
        self.map_names = tuple(map(handshake.MapName, map_names))
        self._unsent: list[Outgoing] = []
        self._join_notices = RateLimit(
            JOIN_NOTICES_PER_SECOND, JOIN_NOTICE_BURST, world.tick * TICK_SECONDS
        )

    @property
    def spectators(self) -> list[ClientConnection]:
        return [client for client in self.connections.values() if client.slot is None]

    @property
    def free_places(self) -> int:
        """The places that a person could take. Those kept for dropped players are not free."""
        taken = sum(not slot.gives_way for slot in self.slots.values()) + len(self._world.awaited)
        return self._settings.max_players - taken

    # Joining and leaving

    def admit(self, number: int, hello: handshake.Hello, address: str, now: float) -> None:
        """Add and welcome a new connection, or raise `RefusedError`."""
        token = self.admission.check(hello, address, now)
        old = next((each for each in self.connections.values() if each.token is token), None)
        if old and (old.slot is None) == hello.spectate:
            # Their old socket has not closed yet. The new one takes over the same living player.
            self._say_goodbye(old.number, _JOINED_AGAIN)
            del self.connections[old.number]
            player = old.slot.player if old.slot else None
        else:
            self._check_room(token, hello.spectate)
            if old:
                self.expel(old.number, _JOINED_AGAIN)
            player = self._enter(token, hello)
        self.admission.keep(token)
        features = shared_features(hello.features)
        if not self._settings.udp or (hello.spectate and self._settings.spectator_delay_seconds):
            features -= {UDP}
        client = ClientConnection(number, token, features, self._settings.seed, now)
        self._welcome(client, player)
        self.connections[number] = client
        self._explain_delay(client)
        if self.spectators:
            self._send_spectator_lists()

    def release(self, number: int, how: str, *, is_expected_back: bool = False) -> None:
        """Forget a connection. `how` completes a sentence that begins with their name."""
        if client := self.connections.pop(number, None):
            if client.slot:
                keeps_place = is_expected_back and client.token.has_played
                self.remove_slot(client.token.player_id, is_expected_back=keeps_place)
            self.announce_sparingly(f'"{client.token.name}" {how}.')
            if client.slot is None:
                self._send_spectator_lists()

    def expel(
        self, number: int, reason: str, how: str = "left", *, may_return: bool = False
    ) -> None:
        """Tell a client why it must go, and close its connection."""
        self._say_goodbye(number, reason, may_return)
        self.release(number, how, is_expected_back=may_return)

    def drop_for(self, client: ClientConnection, error: WireError) -> None:
        reason = f"The server could not use a message: {error}."
        self.expel(client.number, reason, "was dropped for a bad message")

    def move_to_spectators(self, client: ClientConnection) -> None:
        """Take an idle player out of the arena, without closing their connection."""
        self.remove_slot(client.player_id)
        self._welcome_anew(client, None)
        self.announce_sparingly(f'"{client.token.name}" is idle, and is now watching.')
        self._explain_delay(client)

    def move_to_players(self, client: ClientConnection) -> None:
        """Bring an idle player back, or raise `RefusedError`."""
        token = client.token
        self._check_room(token, as_spectator=False)
        player = self._enter(token, handshake.Hello(token.name, colour=token.colour))
        self._welcome_anew(client, player)

    def welcome_again(self, client: ClientConnection) -> None:
        """Start one client afresh in the same role."""
        self._welcome_anew(client, client.slot.player if client.slot else None)

    def require_features(self) -> None:
        """Keep out the clients that could not show this match, and tell them what they lack."""
        needed, world = self.admission.needed_features, self._world
        if not (world.mode.has_teams or world.mod_markers):
            needed.discard(MODES)
        elif MODES not in needed:
            needed.add(MODES)
            for client in list(self.connections.values()):
                if lack := missing_features([MODES], client.features):
                    self.expel(client.number, lack, "needs a newer Hindsight for this mode")

    def add_bot(self, name: str, bot: Pilot) -> PlayerSlot:
        """Add a player whose inputs are made on the server."""
        return self._new_slot(add_player(self._world, name, is_bot=True), bot)

    def remove_slot(self, player_id: int, *, is_expected_back: bool = False) -> None:
        del self.slots[player_id]
        remove_player(self._world, player_id, is_expected_back=is_expected_back)

    def start_new_epoch(self) -> None:
        """After a change of map, start everyone again as if they had just joined."""
        self.epoch += 1
        for slot in list(self.slots.values()):
            self._new_slot(slot.player, slot.bot).gives_way = slot.gives_way
        for client in self.connections.values():
            self._welcome(client, client.slot.player if client.slot else None)

    # Sending

    def send(self, number: int, message: bytes) -> None:
        self._unsent.append(Outgoing(number, message))

    def announce(self, text: str) -> None:
        self.tell_all(Notice(Voice.SERVER, text))

    def announce_sparingly(self, text: str) -> None:
        """Announce something that one person could cause again and again, within a limit."""
        if self._join_notices.allow(self._world.tick * TICK_SECONDS):
            self.announce(text)

    def say(self, text: str, player_id: int = NOBODY) -> None:
        """Send a mod's line to one player, or to everyone. It stays out of the log."""
        everyone = self.connections.values()
        readers = [client for client in everyone if player_id in (NOBODY, client.player_id)]
        self.tell(Notice(Voice.SERVER, text), readers)

    def tell_all(self, notice: Notice) -> None:
        self.log.append(f"<{notice.name}> {notice.text}" if notice.name else notice.text)
        self.tell(notice, self.connections.values())

    def tell(self, notice: Notice, readers: Iterable[ClientConnection]) -> None:
        """Send a line to these readers, except for those who have muted its writer."""
        message, writer = encode_notice(self.epoch, notice), name_key(notice.name)
        for client in readers:
            if not (notice.name and writer in client.token.muted):
                self.send(client.number, message)

    def reply(self, number: int, text: str) -> None:
        for line in text.splitlines():
            self.send(number, encode_notice(self.epoch, Notice(Voice.REPLY, line)))

    def send_spectator_list(self, client: ClientConnection) -> None:
        """Only a host is told the names."""
        names = {each.number: each.token.name for each in self.spectators if client.token.is_host}
        self.send(client.number, encode_spectators(self.epoch, names))

    def take_outgoing(self, link: LinkProfile, now: float) -> list[Outgoing]:
        """Return the messages that may go out now. `link` is the bad link to simulate, if any."""
        waiting = [client for client in self.connections.values() if client.art.remaining]
        for receiver in waiting[:ART_RECEIVERS]:
            self.send(receiver.number, receiver.art.next_piece())
        due, unsent, self._unsent = [], self._unsent, []
        for outgoing in unsent:
            client = self.connections.get(outgoing.connection)  # A goodbye has none any more.
            time = self._time_for(client, now) if client else now
            if not (client and client.hold_back(outgoing.message, link, time)):
                due.append(outgoing)
        for number, client in self.connections.items():
            released = client.downlink.release(self._time_for(client, now))
            due += [Outgoing(number, message) for _, message in released]
        return due

    def _time_for(self, client: ClientConnection, now: float) -> float:
        """A delayed spectator must not catch up with the match while it is paused."""
        return self.clock.time(now) if client.snapshots.delay_seconds else now

    def _check_room(self, token: SessionToken, as_spectator: bool) -> None:
        places, max_spectators = self._settings.max_players, self._settings.max_spectators
        if as_spectator and not max_spectators:
            raise RefusedError("This server allows no spectators.")
        if as_spectator and len(self.spectators) >= max_spectators:
            raise RefusedError(f"The server has no room for more than {max_spectators} spectators.")
        has_a_place = token.player_id in self._world.awaited or self.free_places > 0
        if not as_spectator and not has_a_place:
            raise RefusedError(f"The server is full: all {places} places are taken.")

    def _enter(self, token: SessionToken, hello: handshake.Hello) -> Player | None:
        """Give a newcomer a name and, unless they are a spectator, a new or returning player."""
        world = self._world
        watching = [client.token.name for client in self.spectators if client.token is not token]
        name = unique_name(world, hello.name, watching)
        if hello.spectate:
            token.player_id, token.name = NOBODY, name
            self.announce_sparingly(f'"{name}" is watching.')
            return None
        is_back = token.player_id in world.roster
        self.make_room(0 if token.player_id in world.awaited else 1)
        if is_back:
            player = return_player(world, token.player_id)
        else:
            player = add_player(world, name, is_bot=False)
        data = world.roster[player.player_id]._replace(colour=hello.colour)
        world.roster[data.player_id] = data
        token.player_id, token.name, token.colour = data.player_id, data.nickname, hello.colour
        self.announce_sparingly(f'"{token.name}" {"is back" if is_back else "joined"}.')
        return player

    def _new_slot(self, player: Player, bot: Pilot | None = None) -> PlayerSlot:
        slot = PlayerSlot(player, self._make_queue(self._world.tick), bot)
        self.slots[player.player_id] = slot
        return slot

    def _welcome(self, client: ClientConnection, player: Player | None) -> None:
        slot = self._new_slot(player) if player else None
        delay_seconds = 0 if player else self._settings.spectator_delay_seconds
        client.start_map(self._world, slot, delay_seconds, self.epoch)
        welcome = handshake.Welcome(
            self._settings.name,
            client.player_id,
            client.next_input,
            delay_seconds,
            *handshake.level_as_json(self._world.level, is_decorated=DECOR in client.features),
            client.token.secret,
            client.token.is_host,
            self.map_names,
            tuple(sorted(client.features)),
        )
        if client.datagrams:
            secret = client.datagrams.channel.secret
            welcome = welcome._replace(connection=client.number, secret=secret)
        self.send(client.number, handshake.encode_welcome(self.epoch, welcome))

    def _welcome_anew(self, client: ClientConnection, player: Player | None) -> None:
        """The new epoch tells its inputs from those that are still on their way."""
        self.epoch += 1
        client.downlink.clear()  # It must not wait behind a delayed spectator's snapshots.
        client.lobby_told = None
        self._welcome(client, player)
        self._send_spectator_lists()

    def _explain_delay(self, client: ClientConnection) -> None:
        if delay_seconds := client.snapshots.delay_seconds:
            self.reply(client.number, f"Spectators see the match {delay_seconds} seconds late.")

    def _send_spectator_lists(self) -> None:
        for client in self.connections.values():
            if client.token.is_host:
                self.send_spectator_list(client)

    def _say_goodbye(self, number: int, reason: str, may_return: bool = False) -> None:
        goodbye = handshake.encode_goodbye(self.epoch, reason, may_return=may_return)
        self._unsent.append(Outgoing(number, goodbye, last=True))
