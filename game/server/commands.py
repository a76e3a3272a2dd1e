"""What the person in charge can tell a server, from its terminal or as the host in the game.

A command is a line of text, and so is its answer. A map is chosen among those that the server
loaded at its start, so no command names a file.
"""

import difflib
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from game.bots.skill import SKILLS
from game.protocol.chat import MAX_CHAT_LENGTH, Notice, Voice
from game.protocol.spectators import spectator_id
from game.protocol.terms import Imposed
from game.rules.level import Level
from game.rules.match import hold, start_match
from game.rules.units import MAX_PLAYERS, NOBODY, TICK_HZ
from game.rules.world import MatchState, World
from game.server.door import is_bannable
from game.server.lobby import Lobby
from game.server.rotation import MapChoice
from game.server.settings import Settings
from game.server.teaching import (
    LINK_USAGE,
    SWITCH_USAGE,
    TeachingError,
    describe_link,
    describe_switches,
    read_link,
    read_rate,
    read_switch,
)


class Server(Protocol):
    world: World
    lobby: Lobby
    maps: Sequence[MapChoice]
    settings: Settings
    imposed: Imposed

    def change_map(self, level: Level) -> None: ...


@runtime_checkable
class Standalone(Protocol):
    """A server with a process and a results file of its own, unlike one in the harness."""

    def stop(self) -> None: ...

    def begin_new_evening(self) -> None: ...


class CommandError(Exception):
    """A command that cannot be carried out. The text is its answer."""


def run_command(server: Server, line: str) -> str:
    word, _, rest = " ".join(line.split()).partition(" ")
    word = word.lower().removeprefix("/")
    if not word:
        return ""
    if word not in COMMANDS:
        return f"There is no command {word[:24]!r}.{_nearest(word, list(COMMANDS))} Try 'help'."
    try:
        return COMMANDS[word].run(server, rest)
    except (CommandError, TeachingError) as error:
        return str(error)


def typed_form(map_name: str) -> str:
    """Two maps whose names agree in this form cannot be told apart by the `map` command."""
    return " ".join(unicodedata.normalize("NFC", map_name).casefold().split())


def _status(server: Server, _: str) -> str:
    world, lobby = server.world, server.lobby
    left = world.match.seconds_left(world.tick)
    clock = ", held" * world.match.is_held if left is None else f", {left:.0f} s left"
    lines = [f"{world.level.arena.layout.name}: {world.match.state.name.title()}{clock}"]
    addresses = {guest.ticket.player_id: guest.ticket.address for guest in lobby.guests.values()}
    for data in sorted(world.roster.values(), key=lambda data: data.statistic_position):
        link = f"{data.ping_ms} ms  {addresses.get(data.player_id, '')}"
        note = "gone" if not data.is_connected else "bot" if data.is_bot else link
        score = f"{data.kills:3} kills {data.deaths:3} deaths"
        lines.append(f"#{data.player_id:<4} {data.nickname:24} {score}  {note}".rstrip())
    lines += [
        f"{spectator_id(number):5} {guest.ticket.name:24} watching"
        for number, guest in lobby.guests.items()
        if guest.ticket.player_id == NOBODY
    ]
    return "\n".join(lines)


def _kick(server: Server, who: str) -> str:
    lobby = server.lobby
    for player_id, seat in lobby.seats.items():
        name = server.world.roster[player_id].nickname
        if seat.bot and _is_named(who, name, f"#{player_id}"):
            lobby.remove_bot(player_id)
            lobby.wanted_bots = sum(other.bot is not None for other in lobby.seats.values())
            return f'Removed the bot "{name}".'
    number = _find(server, who)
    name = lobby.guests[number].ticket.name
    lobby.expel(number, "You were kicked from the server.", "was kicked")
    return f'Kicked "{name}". They can join again, unless you ban them.'


def _ban(server: Server, who: str) -> str:
    lobby, number = server.lobby, _find(server, who)
    ticket = lobby.guests[number].ticket
    if ticket.is_host:
        raise CommandError("The host cannot be banned.")
    lobby.door.bans.append(ticket)
    lobby.expel(number, "You were banned from the server.", "was banned")
    scope = f" and the address {ticket.address}" if is_bannable(ticket.address) else ""
    return f'Banned "{ticket.name}"{scope} until the server stops.'


def _unban(server: Server, who: str) -> str:
    door = server.lobby.door
    kept = [ban for ban in door.bans if who.casefold() not in (ban.name.casefold(), ban.address)]
    if len(kept) == len(door.bans):
        raise CommandError(f"Banned now: {', '.join(ban.name for ban in door.bans) or 'nobody'}.")
    door.bans = kept
    return f"Lifted the ban on {who}."


def _map(server: Server, name: str) -> str:
    for choice in server.maps:
        if typed_form(choice.name) == typed_form(name):
            server.change_map(choice.level)
            return f"Changed to {choice.name}."
    names = [choice.name for choice in server.maps]
    problem = f"There is no map {name[:64]!r}.{_nearest(name, names)} " if name else ""
    raise CommandError(f"{problem}The maps are: {', '.join(names)}.")


def _bots(server: Server, words: str) -> str:
    count, _, skill = words.lower().partition(" ")
    lobby = server.lobby
    is_count = count.isascii() and count.isdigit() and len(count) < 4 and int(count) <= MAX_PLAYERS
    if not is_count or skill not in ("", *SKILLS):
        raise CommandError(f"Say 'bots N [{'|'.join(SKILLS)}]', with N from 0 to {MAX_PLAYERS}.")
    if skill and skill != lobby.bot_skill:
        lobby.wanted_bots, lobby.bot_skill = 0, skill
        lobby.fill_with_bots()
    lobby.wanted_bots = int(count)
    lobby.fill_with_bots()
    playing = sum(seat.bot is not None for seat in lobby.seats.values())
    return f"Bots playing: {playing}, {lobby.bot_skill}."


def _say(server: Server, text: str) -> str:
    if not 0 < len(text) <= MAX_CHAT_LENGTH:
        raise CommandError(f"Say 'say TEXT', with up to {MAX_CHAT_LENGTH} characters.")
    server.lobby.tell_all(Notice(Voice.HOST, "".join(filter(str.isprintable, text))))
    return ""


def _restart(server: Server, _: str) -> str:
    if server.world.match.state is MatchState.SKIRMISH:
        raise CommandError("No match has started.")
    start_match(server.world)
    return "Restarted the match."


def _hold(server: Server, _: str) -> str:
    hold(server.world, True)
    return "Holding in Skirmish until 'start'."


def _start(server: Server, _: str) -> str:
    if server.world.match.state is not MatchState.SKIRMISH:
        raise CommandError("A match has already started. 'restart' begins it again.")
    hold(server.world, False)
    return "Starting." if len(server.world.players) > 1 else "It starts when two players are in."


def _link(server: Server, words: str) -> str:
    if words:
        server.imposed = server.imposed._replace(link=read_link(words))
        server.lobby.announce(describe_link(server.imposed.link))
    return "" if words else f"{describe_link(server.imposed.link)} {LINK_USAGE}"


def _technique(server: Server, words: str) -> str:
    if words:
        switched_off = read_switch(words, server.imposed.switched_off)
        server.imposed = server.imposed._replace(switched_off=switched_off)
        server.lobby.announce(describe_switches(switched_off))
    return "" if words else f"{describe_switches(server.imposed.switched_off)}\n{SWITCH_USAGE}"


def _rate(server: Server, words: str) -> str:
    gap = read_rate(words)
    server.settings = server.settings._replace(snapshot_ticks=gap)
    return f"Snapshots a second: {TICK_HZ // gap if gap else 'by the number of people'}."


def _standings(server: Server, words: str) -> str:
    if words.lower() != "reset":
        raise CommandError("The standings are on the web page. 'standings reset' clears them.")
    _standalone(server).begin_new_evening()
    return "The evening's standings start afresh."


def _stop(server: Server, words: str) -> str:
    if words:  # such as 'stop bots', which must not end everyone's game
        raise CommandError("Say 'stop' alone to stop the server.")
    _standalone(server).stop()
    return "Stopping the server."


def _help(server: Server, _: str) -> str:
    return "\n".join(f"{f'{word} {each.takes}':22} {each.does}" for word, each in COMMANDS.items())


class _Command(NamedTuple):
    run: Callable[[Server, str], str]
    takes: str
    does: str


COMMANDS = {
    "status": _Command(_status, "", "the map, the match and who is here"),
    "kick": _Command(_kick, "NAME|#ID", "send someone away, or remove a bot"),
    "ban": _Command(_ban, "NAME|#ID", "send someone away, and keep them out"),
    "unban": _Command(_unban, "NAME", "let them in again"),
    "map": _Command(_map, "NAME", "change the map now; with no name, list the maps"),
    "bots": _Command(_bots, "N [SKILL]", f"set the number of bots; {', '.join(SKILLS)}"),
    "say": _Command(_say, "TEXT", "tell everyone"),
    "restart": _Command(_restart, "", "begin this match again"),
    "hold": _Command(_hold, "", "go to Skirmish, and stay there"),
    "start": _Command(_start, "", "end the hold"),
    "link": _Command(_link, "PRESET|MS|off", "give everyone a bad link; alone, say how"),
    "technique": _Command(_technique, "NAME on|off", "switch one for everyone; alone, list them"),
    "rate": _Command(_rate, "HZ|auto", "set the snapshots a second"),
    "standings": _Command(_standings, "reset", "start the evening's standings afresh"),
    "stop": _Command(_stop, "", "stop the server, and send everyone home"),
    "help": _Command(_help, "", "this list"),
}


def _standalone(server: Server) -> Standalone:
    if not isinstance(server, Standalone):
        raise CommandError("This server is part of another program, which decides that.")
    return server


def _find(server: Server, who: str) -> int:
    """Return the connection of the person meant. A player comes before a spectator."""
    guests = sorted(server.lobby.guests.items(), key=lambda item: -item[1].ticket.player_id)
    for number, guest in guests:
        player_id = guest.ticket.player_id
        given_id = spectator_id(number) if player_id == NOBODY else f"#{player_id}"
        if _is_named(who, guest.ticket.name, given_id):
            return number
    hint = _nearest(who, [guest.ticket.name for _, guest in guests])
    raise CommandError(f"No person here is called {who[:24]!r}.{hint} 'status' lists everyone.")


def _is_named(who: str, name: str, given_id: str) -> bool:
    """`#7` or `#w7` always means an id, so no name can get somebody else kicked."""
    if who.startswith("#") and who[1:].removeprefix("w").isdigit():
        return who == given_id
    return who.casefold() == name.casefold()


def _nearest(word: str, choices: list[str]) -> str:
    close = difflib.get_close_matches(word, choices, n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
