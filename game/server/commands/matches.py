"""The commands about maps and matches, and the one that stops the server.

A map is chosen among those that the server loaded at its start, so no command names a file.
"""

from game.authority.match import hold, start_match
from game.rules.records import MatchState
from game.server.commands.parsing import read_name
from game.server.commands.server import CommandError, Server, standalone


def change_map(server: Server, words: str) -> str:
    levels = {choice.name: choice.level for choice in server.maps}
    name = read_name("map", words, levels)
    if server.ask_for_map(levels[name]):
        return f"Changed to {name}."
    return f"Changing to {name} as soon as it has loaded."


def restart(server: Server, _: str) -> str:
    if server.world.match.state is MatchState.SKIRMISH:
        raise CommandError("No match has started.")
    start_match(server.world)
    return "Restarted the match."


def hold_match(server: Server, _: str) -> str:
    hold(server.world, True)
    server.ready_check.is_waived = False
    return "Holding in Skirmish until 'start'."


def start(server: Server, _: str) -> str:
    if server.world.match.state is not MatchState.SKIRMISH:
        raise CommandError("A match has already started. 'restart' begins it again.")
    hold(server.world, False)
    server.ready_check.is_waived = True
    return "Starting." if len(server.world.players) > 1 else "It starts when two players are in."


def standings(server: Server, words: str) -> str:
    if words.lower() != "reset":
        raise CommandError("The standings are on the web page. 'standings reset' clears them.")
    standalone(server).reset_standings()
    return "The evening's standings start afresh."


def stop(server: Server, words: str) -> str:
    if words:  # such as 'stop bots', which must not end everyone's game
        raise CommandError("Say 'stop' alone to stop the server.")
    standalone(server).stop()
    return "Stopping the server."
