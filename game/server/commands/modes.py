"""The commands about modes and teams."""

from game.authority.teams import choose_team
from game.protocol.features import MODES
from game.rules.modes import MAX_SCORE
from game.rules.records import TEAMS, MatchState
from game.server.commands.parsing import read_number, read_on_or_off
from game.server.commands.server import CommandError, Server
from game.server.connection import ClientConnection
from game.util.suggestions import did_you_mean

_TEAMS = {team.name.lower(): team for team in TEAMS}


def change_mode(server: Server, words: str) -> str:
    world, name = server.world, words.lower()
    if name not in server.modes:
        hint = did_you_mean(name, server.modes)
        problem = f"There is no mode {name[:32]!r}.{hint} " if name else ""
        listed = ", ".join(f"{key} ({mode.title})" for key, mode in server.modes.items())
        raise CommandError(f"{problem}The modes are: {listed}.")
    mode = world.options.next_mode = server.modes[name]
    world.options.listed_mode = None
    is_now = world.match.state is MatchState.SKIRMISH
    answer = f"The mode is now {mode.title}." if is_now else f"The next match is {mode.title}."
    if not is_now and (due := server.modes.get(server.upcoming().mode, mode)) is not mode:
        answer = f"The mode is {mode.title}, but the playlist or the vote has {due.title} next."
    too_old = [c.token.name for c in server.clients.connections.values() if MODES not in c.features]
    if mode.has_teams and too_old:
        answer += f" These need a newer Hindsight to play it: {', '.join(too_old)}."
    return answer


def score_limit(server: Server, words: str) -> str:
    """Each mode has a limit of its own, because 3 suits flags and does not suit kills."""
    world, mode = server.world, server.world.options.next_mode
    if words.lower() == "auto":
        world.options.score_limits.pop(mode.name, None)
    elif words:
        usage = f"Say 'score N', with N from 0 (no limit) to {MAX_SCORE}, or 'auto'."
        world.options.score_limits[mode.name] = read_number(words, 0, MAX_SCORE, usage)
    return f"The score limit of {mode.title} is {world.options.score_limit(mode) or 'off'}."


def friendly_fire(server: Server, words: str) -> str:
    if words:
        server.world.options.has_friendly_fire = read_on_or_off("friendlyfire", words)
    return f"Friendly fire is {'on' if server.world.options.has_friendly_fire else 'off'}."


def team(server: Server, client: ClientConnection, words: str) -> str:
    world, player_id, name = server.world, client.token.player_id, words.lower()
    if client.slot is None:
        raise CommandError("A spectator is on no team.")
    if name == "auto":
        world.team_wishes.pop(player_id, None)
        return "From the next match, you play where you are needed."
    if name not in _TEAMS:
        raise CommandError("Say 'team red', 'team blue' or 'team auto'.")
    if choose_team(world, player_id, _TEAMS[name]):
        return f"You are on the {name} team."
    return f"You join the {name} team in the next team match, if there is room."


def team_say(server: Server, client: ClientConnection, words: str) -> str:
    """This runs only if there is no text. game/server/chat.py handles a line that has some."""
    raise CommandError("Say 'teamsay TEXT'.")
