"""Players entering and leaving the world, and the names that they go by."""

import itertools
import unicodedata

from game.rules.impacts import ProjectileData
from game.rules.pawn import new_pawn
from game.rules.scores import has_a_result, rank
from game.rules.spawning import spawn
from game.rules.units import MAX_NICKNAME_LENGTH, MAX_PLAYERS, NOBODY, ticks
from game.rules.world import Player, PlayerData, Vitals, World
from net.ring import Ring

MAX_DEPARTED = MAX_PLAYERS  # kept on the scoreboard; beyond this the lowest is forgotten


def add_player(world: World, name: str, *, is_bot: bool) -> Player:
    """Put a new player in the arena. Ids are never used twice."""
    player_id = world.new_id()
    world.roster[player_id] = PlayerData(_unique(world, clean_name(name)), player_id, is_bot=is_bot)
    return return_player(world, player_id)


def return_player(world: World, player_id: int) -> Player:
    """Put someone who is on the roster in the arena, with the score that they have there."""
    world.awaited.pop(player_id, None)
    world.roster[player_id] = world.roster[player_id]._replace(is_connected=True)
    player = world.players[player_id] = _unborn(world, player_id)
    # A viewer who missed their absence still has a cursor into the old ring.
    player.ring.resume_at(world.ring_counts.pop(player_id, 0))
    rank(world)
    world.hooks.on_join(player_id)
    spawn(world, player)
    return player


def onlooker(world: World) -> Player:
    """A spectator's stand-in, who is never in the world and never alive."""
    return _unborn(world, NOBODY)


def _unborn(world: World, player_id: int) -> Player:
    # Lives count on from the tick, so one who returns does not repeat a life of their earlier stay.
    pawn = new_pawn(world.level, player_id, world.level.arena.layout.spawns[0], life=world.tick)
    ring = Ring[ProjectileData](world.level.tuning.ring_capacity)
    return Player(player_id, pawn._replace(is_alive=False), Vitals(0), ring)


def remove_player(world: World, player_id: int, *, is_expected_back: bool = False) -> None:
    """Take a player out of the arena. Their score stays until the match is over."""
    world.hooks.on_leave(player_id)
    world.ring_counts = {key: at for key, at in world.ring_counts.items() if key in world.roster}
    world.ring_counts[player_id] = world.players.pop(player_id).ring.written
    data = world.roster.pop(player_id)
    if has_a_result(world, data):
        world.roster[player_id] = data._replace(is_connected=False, is_alive=False, ping_ms=0)
        if is_expected_back:
            world.awaited[player_id] = world.tick + ticks(
                world.level.tuning.match.abandoned_seconds
            )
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
