"""An input on the server, from its arrival to the step that moves the player and fires the shot.

An input has no effect when it arrives. `receive_inputs` checks it and puts it in the player's
queue. On each tick, `apply_inputs` takes as many as the input budget in `net/inputs.py` allows, and
runs the same step function that the client ran. A bot's inputs use the same queue and budget.

Time is the server's: a client must gain nothing by holding its inputs back or by sending too many.
See "Time is the server's" in docs/netcode.md for each timer, and how it is kept honest.

Lessons: docs/workshop/lessons/authority.md and cheat.md
"""

from typing import NamedTuple

from game.authority.pickups import Touch, touched_pickups
from game.authority.shot_record import Attempt, ShotRecord
from game.authority.world import World
from game.protocol.inputs import InputBundle
from game.rules.claims import HitClaim, ShotClaim
from game.rules.intent import PRIMARY, Input, Intent
from game.rules.pawn import Pawn
from game.rules.shot import Shot
from game.rules.units import ticks
from game.rules.weapons import Phase, fired_in
from game.server.claims import reject_spectator_claims
from game.server.connection import ClientConnection
from game.server.lag_compensation import (
    HitboxHistory,
    QueuedInput,
    accept_view_time,
    lag_compensate,
)
from game.server.player_slot import PlayerSlot
from game.server.techniques import ServerTechniques
from net.rewind import Moment
from net.wire import WireError

# After a client overflows its queue, its spread and jams are rolled from the server's tick for this
# long. Longer would also spoil more predicted shots after the server itself has stalled.
_FLOOD_TICKS = ticks(1)


class Applied(NamedTuple):
    """What came of one player's steps on one tick."""

    shots: list[ShotRecord]
    touches: list[Touch]


def receive_inputs(world: World, client: ClientConnection, bundle: InputBundle, now: float) -> None:
    """Take a message's acknowledgement, inputs and claims, or raise `WireError`."""
    sender = client.snapshots
    sender.on_acknowledged(bundle.ack, now)
    sender.wants_diagnostics = bundle.wants_diagnostics
    claims: list[ShotClaim | HitClaim] = [*bundle.shot_claims, *bundle.hit_claims]
    if client.slot is None or client.claims is None:
        # A spectator has no player to step. Its inputs are acknowledged and not used.
        sender.spectator_next_input += len(bundle.inputs)
        sender.add_events(reject_spectator_claims(claims))
        return

    client.token.has_played = True
    queue, earliest_view = client.slot.queue, world.tick - sender.reach_ticks()
    first_new_input, overflows = queue.next_number, queue.overflows
    for expected, received in enumerate(bundle.inputs, start=first_new_input):
        # A shot's spread is computed from the input's number, so a client may not choose it.
        if received.number != expected:
            raise WireError(f"expected input {expected}, not {received.number}")
        seen = accept_view_time(received.seen, sender.sent_ticks, may_lose=bool(client.datagrams))
        if seen is not received.seen:
            received = received._replace(seen=seen)
        # An input that came with later ones was made that many ticks before them.
        queued = QueuedInput(received, earliest_view - (bundle.inputs[-1].number - received.number))
        queue.push(queued)
    if queue.overflows != overflows:
        # A client could overflow its queue to skip numbers, and so pick one with a good spread.
        client.slot.flooded_until_tick = world.tick + _FLOOD_TICKS
    if claims:
        sender.add_events(client.claims.submit(claims, first_new_input))


def apply_inputs(
    world: World, slot: PlayerSlot, history: HitboxHistory, techniques: ServerTechniques
) -> Applied:
    """Step one player as often as the budget allows."""
    slot.start_tick(world.tick)
    player, applied = slot.player, Applied([], [])
    steps = slot.queue.take()
    for index, taken in enumerate(steps):
        queued = taken or _idle_input(slot, history.newest)
        pawn, shot = _step(world, slot, queued.input, techniques)
        is_in_time = slot.clocks.allow(player.pawn, pawn, shot is not None, world.tick)
        if not is_in_time and slot.queue.give_back(len(steps) - index):
            break  # It would fire or guard too early by the server's clock, so it waits.
        player.pawn = pawn
        world.time_protections(player)
        if pawn.is_alive:
            player.aim = queued.input.intent.aim
            applied.touches.extend(touched_pickups(world, player))

        is_from_client, record = taken is not None and slot.bot is None, None
        if is_from_client:
            slot.shooter_rewind.on_applied(queued.input)
        if shot:
            record = lag_compensate(
                world, history, techniques.rewind, slot.shooter_rewind, queued, shot
            )
            slot.clocks.on_shot(_effective_tick(world, record))
            applied.shots.append(record)
        if is_from_client:  # The client may make claims about this input.
            slot.attempts[queued.input.number] = Attempt(world.tick, queued.input, pawn, record)
    return applied


def _step(
    world: World, slot: PlayerSlot, tick_input: Input, techniques: ServerTechniques
) -> tuple[Pawn, Shot | None]:
    """Return the pawn after this input, and its shot if it fired. Nothing is changed yet."""
    roll_number = world.tick if world.tick < slot.flooded_until_tick else None
    stepped = tick_input if roll_number is None else tick_input._replace(number=roll_number)
    pawn, events = techniques.step(world.level, slot.player.pawn, stepped)
    fired = fired_in(events)
    return pawn, fired and Shot.of(pawn, tick_input, fired)._replace(roll_number=roll_number)


def _effective_tick(world: World, record: ShotRecord) -> float:
    """A ray's cooldown counts from the moment that it is rewound to, and any other's from now."""
    is_ray = record.shot.mode(world.level.tuning).shot == "hitscan"
    return record.judged.tick + 1 if is_ray else world.tick


def _idle_input(slot: PlayerSlot, present_tick: int) -> QueuedInput:
    """After 250 ms without input, the server steps the player as if no key were held.

    A charging weapon keeps its charge, because releasing the button would fire it.
    """
    is_charging = slot.player.pawn.loadout.phase is Phase.CHARGING
    intent = Intent(aim=slot.player.aim, held=PRIMARY if is_charging else 0)
    idle = Input(slot.queue.next_number, intent, Moment.at(present_tick))
    return QueuedInput(idle, present_tick)
