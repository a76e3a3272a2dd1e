"""The commands that set up the coming matches: the playlist, the mods and the time limit.

Maps and mods are chosen by name, among those that the server found at its start. So no command
names a file.
"""

import shlex
from collections.abc import Mapping

from game.authority.modes.base import GameMode
from game.protocol.setup import (
    MAX_MODS,
    MAX_PLAYLIST,
    USUAL_LIMIT,
    Entry,
    HostChoices,
    MatchSetup,
    OfferedMode,
)
from game.rules.records import MatchState
from game.rules.tuning import MAX_MATCH_SECONDS
from game.server.commands.parsing import read_name, read_number
from game.server.commands.server import CommandError, Server, standalone
from game.server.rotation import split_entry


def playlist(server: Server, text: str) -> str:
    rotation, (verb, words) = server.rotation, _split(text)
    if text:
        entries = [_entry(server, word) for word in words]
        entries = [*rotation.playlist, *entries] if verb == "add" else entries
        if len(entries) > MAX_PLAYLIST:
            raise CommandError(f"A playlist holds at most {MAX_PLAYLIST} matches.")
        if verb == "add" and rotation.playlist:
            rotation.playlist = entries
        else:
            _begin_playlist(server, entries)
    listed = ", ".join(f"{name}:{mode}".removesuffix(":") for name, mode in rotation.playlist)
    return f"The playlist is: {listed}." if listed else "There is no playlist, so the maps rotate."


def _begin_playlist(server: Server, entries: list[Entry]) -> None:
    """In Skirmish it begins at once. It does not repeat a match that is being played."""
    world = server.world
    server.rotation.set_playlist(entries)
    playing = Entry(world.level.arena.layout.name, world.mode.name)
    if entries and server.upcoming() == playing:
        server.rotation.move_past(playing, world.options.next_mode.name)
    elif entries and world.match.state is MatchState.SKIRMISH:
        server.play(server.upcoming())


def next_match(server: Server, _: str) -> str:
    world, entry = server.world, server.upcoming()
    is_same_level = server.rotation.level_of(entry.map_name) is world.level
    server.play(entry)
    if is_same_level:  # Only a change of map ends a match, so load the same one again.
        server.ask_for_map(world.level)
    return f"Going on to {world.options.due_mode.title} on {entry.map_name}."


def mods(server: Server, text: str) -> str:
    verb, words = _split(text)
    if text:
        names = [read_name("mod", word, server.offered_mods) for word in words]
        names = list(dict.fromkeys([*server.chosen_mods, *names] if verb == "add" else names))
        if len(names) > MAX_MODS:
            raise CommandError(f"At most {MAX_MODS} mods can be played at once.")
        standalone(server).change_mods(names)
        is_now = server.world.match.state is MatchState.SKIRMISH
        return f"Mods {'now' if is_now else 'from the next match'}: {', '.join(names) or 'none'}."
    chosen, offered = ", ".join(server.chosen_mods), ", ".join(server.offered_mods)
    return f"Mods: {chosen or 'none'}. This server has: {offered or 'none'}."


def time_limit(server: Server, text: str) -> str:
    world = server.world
    if text:
        usage = f"Say 'time SECONDS', from 1 to {MAX_MATCH_SECONDS:g}."
        world.options.time_limit = read_number(text, 1, MAX_MATCH_SECONDS, usage)
    return f"The next match lasts {world.match_seconds:g} seconds."


def host_choices(server: Server) -> HostChoices:
    world, mode = server.world, server.world.options.next_mode.name
    chosen = MatchSetup(
        mode,
        tuple(server.rotation.playlist),
        tuple(server.chosen_mods),
        world.match_seconds,
        world.options.score_limits.get(mode, USUAL_LIMIT),
        server.bots.wanted,
        server.bots.skill,
        world.options.has_friendly_fire,
        server.settings.require_ready,
        server.settings.vote,
    )
    offered = offered_modes(server.modes), tuple(server.offered_mods)
    return HostChoices(chosen, *offered, server.upcoming())


def offered_modes(modes: Mapping[str, type[GameMode]]) -> tuple[OfferedMode, ...]:
    return tuple(
        OfferedMode(name, mode.title, mode.goal, mode.usual_score_limit)
        for name, mode in modes.items()
    )


def _split(text: str) -> tuple[str, list[str]]:
    """Return `add`, `off` or nothing, and the words after it. Quotes hold a name with spaces."""
    try:
        words = [word.strip(",") for word in shlex.split(text) if word != ","]
    except ValueError:
        raise CommandError('A quote is not closed. Write a name as in "Ann\'s attic".') from None
    verb = words[0].lower() if words else ""
    if verb == "off" and not words[1:]:
        return verb, []
    return (verb, words[1:]) if verb == "add" else ("", words)


def _entry(server: Server, word: str) -> Entry:
    name, mode = split_entry(word)
    name = read_name("map", name, [choice.name for choice in server.maps])
    return Entry(name, mode and read_name("mode", mode, server.modes))
