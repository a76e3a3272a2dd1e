"""Players entering and leaving the world, and the names that they go by."""

import itertools
import unicodedata

from game.rules.pawn import new_pawn
from game.rules.scores import has_a_result, rank
from game.rules.spawning import spawn
from game.rules.units import MAX_NICKNAME_LENGTH, MAX_PLAYERS
from game.rules.world import Player, PlayerData, Vitals, World
from net.ring import Ring

MAX_DEPARTED = MAX_PLAYERS  # kept on the scoreboard; beyond this the lowest is forgotten


def add_player(world: World, name: str, *, is_bot: bool) -> Player:
    """Put a new player in the arena. Ids are never used twice."""
    player_id = world.new_id()
    world.roster[player_id] = PlayerData(_unique(world, clean_name(name)), player_id, is_bot=is_bot)
    unborn = new_pawn(world.level, player_id, world.level.arena.layout.spawns[0], life=0)
    unborn = unborn._replace(is_alive=False)
    player = Player(player_id, unborn, Vitals(0), Ring(world.level.tuning.ring_capacity))
    world.players[player_id] = player
    rank(world)
    world.hooks.on_join(player_id)
    spawn(world, player)
    return player


def remove_player(world: World, player_id: int) -> None:
    """Take a player out of the arena. Their score stays until the match is over."""
    world.hooks.on_leave(player_id)
    del world.players[player_id]
    data = world.roster.pop(player_id)
    if has_a_result(world, data):
        world.roster[player_id] = data._replace(is_connected=False, is_alive=False, ping_ms=0)
    departed = [other for other in world.roster.values() if not other.is_connected]
    if len(departed) > MAX_DEPARTED:
        del world.roster[max(departed, key=lambda other: other.statistic_position).player_id]
    rank(world)


def clean_name(name: str) -> str:
    """Drop what cannot be seen or could steer a terminal, and tidy the spaces."""
    words = unicodedata.normalize("NFC", name).split()
    visible = ["".join(char for char in word if char.isprintable()) for word in words]
    return " ".join(filter(None, visible))[:MAX_NICKNAME_LENGTH].strip() or "Player"


def _unique(world: World, name: str) -> str:
    used = {data.nickname.casefold() for data in world.roster.values()}
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    choices = (name[: MAX_NICKNAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(choice for choice in choices if choice.casefold() not in used)
