"""What people can tell a server. A command is a line of text, and so is its answer.

`COMMANDS` are for the server's terminal and for the host. `PLAYER_COMMANDS` are for anyone who has
joined, and each is told who gave it.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.bots.skill import SKILLS
from game.protocol.chat import TEAM_SAY
from game.server.commands import lobby, matches, modes, people, setup, teaching
from game.server.commands.server import CommandError, Server
from game.server.connection import ClientConnection
from game.util.suggestions import did_you_mean


def run_command(server: Server, line: str, client: ClientConnection | None = None) -> str:
    """Carry out a line from a client or, with none, from the terminal."""
    word, _, rest = " ".join(line.split()).partition(" ")
    word = word.lower().removeprefix("/")
    if not word:
        return ""
    is_host = client is None or client.token.is_host
    allowed = (COMMANDS if is_host else {}) | (PLAYER_COMMANDS if client else {})
    if word == "help":
        return _help(client)
    if word not in allowed:
        if word in COMMANDS:
            return "Only the host gives commands."
        return f"There is no command {word[:24]!r}.{did_you_mean(word, allowed)} Try 'help'."
    try:
        if client and word in PLAYER_COMMANDS:
            return PLAYER_COMMANDS[word].run(server, client, rest)
        return COMMANDS[word].run(server, rest)
    except CommandError as error:
        return str(error)


def _help(client: ClientConnection | None) -> str:
    """List the commands. A host gets only the names of the players' ones, to fit the screen."""
    is_host = client is None or client.token.is_host
    listed = COMMANDS if is_host else PLAYER_COMMANDS
    lines = [f"{f'{word} {each.arguments}':22} {each.summary}" for word, each in listed.items()]
    if client and is_host:
        lines.append(f"{'and, as a player':22} {', '.join(PLAYER_COMMANDS)}")
    return "\n".join(lines)


class _Command(NamedTuple):
    run: Callable[..., str]  # takes the server, the client if it is a player's, and the words
    arguments: str
    summary: str


COMMANDS = {
    "status": _Command(people.status, "", "the map, the match and who is here"),
    "kick": _Command(people.kick, "NAME|#ID", "send someone away, or remove a bot"),
    "ban": _Command(people.ban, "NAME|#ID", "send someone away, and keep them out"),
    "unban": _Command(people.unban, "NAME", "let them in again"),
    "map": _Command(matches.change_map, "NAME", "change the map now; with no name, list the maps"),
    "mode": _Command(modes.change_mode, "NAME", "set the next match's mode; alone, list them"),
    "score": _Command(modes.score_limit, "N|auto", "set that mode's score limit; 0 is none"),
    "time": _Command(setup.time_limit, "SECONDS", "set the length of the coming matches"),
    "playlist": _Command(setup.playlist, "[add] MAP[:MODE]...", "play these in turn; or 'off'"),
    "mods": _Command(setup.mods, "[add] NAME...", "use these from the next match; or 'off'"),
    "next": _Command(setup.next_match, "", "go on to the next match now"),
    "friendlyfire": _Command(modes.friendly_fire, "on|off", "let team-mates hurt each other"),
    "bots": _Command(people.bots, "N [SKILL]", f"set the number of bots; {', '.join(SKILLS)}"),
    "say": _Command(people.say, "TEXT", "tell everyone"),
    "restart": _Command(matches.restart, "", "begin this match again"),
    "hold": _Command(matches.hold_match, "", "go to Skirmish, and stay there"),
    "start": _Command(matches.start, "", "end the hold"),
    "pause": _Command(lobby.pause, "", "stop the game for everyone"),
    "resume": _Command(lobby.resume, "", "end the pause"),
    "readycheck": _Command(lobby.ready_check, "on|off", "wait until everyone is ready"),
    "voting": _Command(lobby.voting, "on|off", "let the players vote on the next match"),
    "idle": _Command(lobby.idle, "SECONDS|off", "make idle players spectators after this long"),
    "link": _Command(
        teaching.impose_link, "PRESET|MS|off", "give everyone a bad link; alone, say how"
    ),
    "technique": _Command(
        teaching.switch_technique, "NAME on|off", "switch one for everyone; alone, list them"
    ),
    "rate": _Command(teaching.set_rate, "HZ|auto", "set the snapshots a second"),
    "standings": _Command(matches.standings, "reset", "start the evening's standings afresh"),
    "stop": _Command(matches.stop, "", "stop the server, and send everyone home"),
    "help": _Command(lambda server, words: "", "", "this list"),
}
PLAYER_COMMANDS = {
    "team": _Command(modes.team, "red|blue|auto", "choose your side"),
    TEAM_SAY: _Command(modes.team_say, "TEXT", "talk to your team alone"),
    "ready": _Command(lobby.ready, "[off]", "say that you are ready for the match"),
    "vote": _Command(lobby.vote, "NUMBER", "vote on the next match; alone, list the choices"),
    "play": _Command(lobby.play, "", "come back after being idle"),
    "mute": _Command(people.mute, "NAME|#ID", "hide someone's chat from yourself"),
    "unmute": _Command(people.unmute, "NAME", "show it again"),
    "admin": _Command(lobby.admin, "PASSWORD", "get the host's commands and panel"),
}
