"""Sending the world out: once a tick, a snapshot for each client that is due one."""

from game.protocol.envelope import Kind, kind_of
from game.protocol.terms import Imposed, Rates
from game.rules.noises import footsteps
from game.rules.shot import ShotRecord
from game.rules.world import World
from game.server.connection import Broadcast
from game.server.lobby import Guest, Lobby
from game.server.stepping import Stepper
from net.transport import Outgoing
from net.transport.link import LinkProfile


def replicate(
    world: World,
    lobby: Lobby,
    shots: list[ShotRecord],
    stepper: Stepper,
    terms: tuple[Rates, Imposed, float],
    now: float,
) -> None:
    """`terms` ends with the cost of the last tick, in milliseconds."""
    if not lobby.guests:
        return
    rates, imposed, tick_cost_ms = terms
    broadcast = Broadcast(
        world,
        lobby.epoch,
        stepper.bodies,
        stepper.techniques.cull(world.level, stepper.bodies, rates.snapshot_ticks),
        {key: player.ring.written for key, player in world.players.items()},
        footsteps(world),
        rates,
        imposed,
        tick_cost_ms,
    )
    for number, guest in list(lobby.guests.items()):
        client = guest.connection
        client.remember(broadcast, shots)
        if client.has_stopped_answering(now):
            reason = "This client stopped answering."
            lobby.expel(number, reason, "stopped answering", may_return=True)
        # Clients take turns, so that no tick has to send to all of them while the next idles.
        elif (world.tick + number) % rates.snapshot_ticks == 0 and not client.acks.is_full:
            lobby.outbox.append(Outgoing(number, client.next_snapshot(broadcast, now)))


def send_round(
    guests: dict[int, Guest], outgoing: list[Outgoing], link: LinkProfile, now: float
) -> list[Outgoing]:
    """Put this tick's messages through their detours, and return all that may go out now."""
    due = [each for each in outgoing if not _is_held(guests.get(each.connection), each, link, now)]
    for number, guest in guests.items():
        due += [Outgoing(number, message) for _, message in guest.to_client.release(now)]
    return due


def _is_held(guest: Guest | None, outgoing: Outgoing, link: LinkProfile, now: float) -> bool:
    if guest is None:  # they are being sent away, and these are the last words
        return False
    delay_seconds, message = guest.connection.delay_seconds, outgoing.message
    if delay_seconds and kind_of(message) == Kind.NOTICE:  # talk goes ahead of the picture
        return False
    # Nothing but a snapshot is delayed, though a later welcome waits its turn behind them.
    is_late = delay_seconds and kind_of(message) == Kind.SNAPSHOT
    return guest.to_client.hold(message, now, link, delay_seconds if is_late else 0)
