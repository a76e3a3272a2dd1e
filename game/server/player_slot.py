"""What the server's netcode keeps for each player, whether a person or a bot plays them."""

from collections import deque
from dataclasses import dataclass, field

from game.authority.shot_record import Attempt
from game.authority.world import Player
from game.protocol.link_settings import MAX_INTERVAL_TICKS
from game.rules.perception import Pilot
from game.rules.units import TICK_HZ, ticks
from game.server.action_clocks import ActionClocks
from game.server.lag_compensation import MAX_REWIND_TICKS, QueuedInput, ShooterRewind
from net.inputs import InputQueue

# How long an applied input is kept, to judge claims about it. A later claim is refused as too
# old. A longer time costs memory for every player.
ATTEMPT_MEMORY_TICKS = ticks(3)


@dataclass
class PlayerSlot:
    """One player's input queue, and the recent history that their shots are judged with."""

    player: Player
    queue: InputQueue[QueuedInput]
    bot: Pilot | None = None  # makes the inputs, if no connection does
    gives_way: bool = False  # a person who joins a full server may take this place
    life: int = 0  # the pawn's, when its inputs were last applied
    clocks: ActionClocks = field(default_factory=ActionClocks)
    flooded_until_tick: int = 0  # until then, the client's input numbers are not trusted
    shooter_rewind: ShooterRewind = field(
        default_factory=lambda: ShooterRewind(MAX_REWIND_TICKS + 1)
    )
    attempts: dict[int, Attempt] = field(default_factory=dict)  # by input number
    # The tick of each recent snapshot, and the ids of the other players in it.
    shown: deque[tuple[int, tuple[int, ...]]] = field(
        default_factory=lambda: deque(maxlen=ATTEMPT_MEMORY_TICKS + MAX_REWIND_TICKS)
    )

    def shown_at(self, tick: int) -> tuple[int, ...]:
        """Return the players whose position at this tick was sent to the client.

        While snapshots are skipped, that is nobody. Otherwise a client could stop its snapshots,
        and use verdicts to follow the players that were in the last one.
        """
        for sent, players in reversed(self.shown):
            if sent <= tick:
                return players if tick - sent <= MAX_INTERVAL_TICKS else ()
        return ()

    def start_tick(self, tick: int) -> None:
        """Call this on each tick, before the player's inputs are applied."""
        # Each player is cleaned up on a different tick of the second, to spread the cost.
        if (tick + self.player.player_id) % TICK_HZ == 0:
            self._forget_old_attempts(tick)
        if self.life != self.player.pawn.life:  # Credit does not carry over into a new life.
            self.life = self.player.pawn.life
            self.queue.cancel_credit()

    def _forget_old_attempts(self, tick: int) -> None:
        oldest_tick = tick - ATTEMPT_MEMORY_TICKS
        for number, attempt in list(self.attempts.items()):
            if attempt.tick > oldest_tick:
                break  # The rest are newer still.
            record = attempt.record
            if not record or not (record.in_flight or record.end_tick > oldest_tick):
                del self.attempts[number]
