"""The private state that one mod's `game` and handles share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.authority.world import World
from game.rules.units import TICK_SECONDS
from game.server.mods.callback import Callback, Function
from game.server.mods.log import ModLog
from net.rate_limit import RateLimit

# Each becomes an event, and a snapshot has room for only so many of those.
MAX_ACTIONS_A_TICK = 256
# Of chat and banners together. Nobody could read more.
MESSAGES_PER_SECOND, MESSAGE_BURST = 20, 128

Say = Callable[[str, int], None]  # takes a line, and a player's id or `NOBODY` for everyone


@dataclass
class Shared:
    """What all of a server's mods have in common."""

    world: World
    log: ModLog
    first_tick: int
    say: Say
    target_callbacks: dict[int, Function] = field(default_factory=dict)  # (attacker id, data)
    # These leave the world as the tick ends, so the shot that breaks one still counts as a hit.
    removed_targets: set[int] = field(default_factory=set)

    def clear_removed_targets(self) -> None:
        for target_id in self.removed_targets:
            self.world.targets.pop(target_id, None)
            self.target_callbacks.pop(target_id, None)
        self.removed_targets.clear()


class Context:
    """One mod's name, and how much of its limits it has used."""

    def __init__(self, shared: Shared, name: str, file: str) -> None:
        self.shared = shared
        self.world = shared.world
        self.name = name
        self._file = file
        self._counted_tick = self.world.tick
        self._actions = 0
        self._messages = RateLimit(
            MESSAGES_PER_SECOND, MESSAGE_BURST, self.world.tick * TICK_SECONDS
        )

    def may_send_a_message(self) -> bool:
        if not (is_allowed := self._messages.allow(self.world.tick * TICK_SECONDS)):
            line = f"[{self.name}] Some of its messages were not sent, as there were too many."
            self.shared.log.report((self.name, "messages"), line)
        return is_allowed

    def guard(self, role: str, function: Function) -> Callback:
        return Callback(role, function, self._file, self.shared.log)

    def spend(self, actions: int = 1) -> None:
        """Count projectiles, rays or hits against this tick's limit, or raise `RuntimeError`."""
        if self._counted_tick != self.world.tick:
            self._counted_tick, self._actions = self.world.tick, 0
        if self._actions + actions > MAX_ACTIONS_A_TICK:
            raise RuntimeError(f"a mod may shoot or hurt {MAX_ACTIONS_A_TICK} times in one tick")
        self._actions += actions
