"""Idle players become spectators, so that they are not free kills. They keep their score.

Only the time in a running match counts. A client without the "lobby" feature is left alone,
because it could not ask to come back. So is everyone, if there is no room for a spectator.
"""

from itertools import takewhile

from game.protocol.features import LOBBY
from game.rules.records import MatchState
from game.rules.units import TICK_HZ
from game.server.core import AuthoritativeServer
from game.server.player_slot import PlayerSlot

WARNING_SECONDS = 10


def watch_for_idle_players(server: AuthoritativeServer) -> None:
    """Count each player's idle time, and warn or move them. Call it once a second."""
    world, clients, limit = server.world, server.clients, server.settings.idle_seconds
    for client in list(clients.connections.values()):
        slot, client.idle_tick = client.slot, 0
        if not (limit and slot and LOBBY in client.features) or _has_acted(slot, world.tick):
            client.idle_seconds = 0
        elif _should_be_playing(server, slot) and _has_room_to_watch(server):
            client.idle_seconds += 1
            if (seconds_left := limit - client.idle_seconds) <= 0:
                client.idle_seconds = 0
                clients.move_to_spectators(client)
            elif seconds_left <= min(WARNING_SECONDS, limit / 2):
                client.idle_tick = world.tick + seconds_left * TICK_HZ


def _has_acted(slot: PlayerSlot, tick: int) -> bool:
    """Look at the last second. Aiming does not count, as the camera's movement also turns it."""
    recent = takewhile(lambda each: each.tick > tick - TICK_HZ, reversed(slot.attempts.values()))
    intents = (attempt.input.intent for attempt in recent)
    return any(each.move_x or each.move_y or each.pressed or each.reload for each in intents)


def _should_be_playing(server: AuthoritativeServer, slot: PlayerSlot) -> bool:
    """Someone whom a mod keeps out until the next round is waiting, and is not idle."""
    is_waiting = not (slot.player.pawn.is_alive or slot.player.may_respawn)
    return server.world.match.state is MatchState.RUNNING and not is_waiting


def _has_room_to_watch(server: AuthoritativeServer) -> bool:
    return len(server.clients.spectators) < server.settings.max_spectators
