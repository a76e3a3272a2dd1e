"""The places where the rules let a mod in. With no mod, each does nothing.

Hooks run on the server alone, and never inside the predicted step. A hook may change the world,
so whoever calls one checks again afterwards whatever it had checked before.
"""

from game.authority.shot_record import ShotRecord
from game.rules.events import Damage, Kill


class Hooks:
    """The hooks of a server with no mods. game/server/mods overrides them."""

    def fire(self, record: ShotRecord, shot_type: str) -> None:
        """Carry out a shot whose type is not one of the built-in two."""

    def on_shot_at(self, x: float, y: float, data: object) -> None:
        """A projectile has stopped on a wall, or at the end of its life."""

    def on_shot(self, victim_id: int, attacker_id: int, data: object) -> None:
        """A ray or a projectile has struck a player or a target, whether or not it will hurt."""

    def on_damage(self, damage: Damage, slot: int, data: object) -> int:
        """A player is about to be hurt. Return by how much."""
        return damage.amount

    def on_kill(self, kill: Kill, data: object) -> None:
        """A player has died, and the scores show it."""

    def on_join(self, player_id: int) -> None:
        """A player is on the roster, and about to spawn."""

    def on_leave(self, player_id: int) -> None:
        """A player is about to be removed."""

    def on_spawn(self, player_id: int) -> None:
        """A player has begun a new life."""

    def on_chat(self, player_id: int, text: str) -> bool:
        """A player has typed this for everyone. Return whether to pass it on."""
        return True

    def on_tick(self) -> None:
        """Everything else in this tick is done, except the snapshots."""

    def on_map_change(self) -> None:
        """There is a new map, with no targets or projectiles on it. Nobody has spawned yet."""

    def on_state_change(self, state: str) -> None:
        """The match is now in "Skirmish", "Running" or "Finished"."""
