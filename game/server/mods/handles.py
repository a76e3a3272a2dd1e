"""A handle is a mod's reference to a target, a projectile or (in players.py) a player.

A handle reads the live world, and is equal to any other handle of the same thing. Once that thing
has gone, its handle gives the last values that it had, and actions on it do nothing.
"""

from typing import Any, Literal

from game.authority.projectiles import destroy
from game.maps.layout import Point
from game.rules import targets
from game.rules.units import FACING
from game.server.mods import checks
from game.server.mods.context import Context
from game.util import validation


class Handle:
    # With slots, `target.lable = "x"` raises an error and is not silently ignored.
    __slots__ = ("_context", "_id", "_world")

    def __init__(self, context: Context, thing_id: int) -> None:
        self._context, self._world, self._id = context, context.world, thing_id

    @property
    def id(self) -> int:
        return self._id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


class Projectile(Handle):
    __slots__ = ()

    @property
    def is_flying(self) -> bool:
        return self._id in self._world.projectiles

    def destroy(self) -> bool:
        """Remove it with no effect and no hook. Say whether it was still flying."""
        return destroy(self._world, self.id)


class Target(Handle):
    __slots__ = ("_last",)
    is_player: Literal[False] = False

    def __init__(self, context: Context, target_id: int) -> None:
        super().__init__(context, target_id)
        self._last = self._world.targets[target_id]

    @property
    def is_present(self) -> bool:
        is_removed = self.id in self._context.shared.removed_targets
        return self.id in self._world.targets and not is_removed

    @property
    def position(self) -> Point:
        return self._last.x, self._last.y

    @property
    def label(self) -> str:
        return self._record.label

    @label.setter
    def label(self, label: str) -> None:
        self._change(label=validation.text("label", label, 0, targets.MAX_LABEL_LENGTH))

    @property
    def facing(self) -> float:
        return self._record.facing

    @facing.setter
    def facing(self, facing: float) -> None:
        self._change(facing=FACING.rounded(checks.radians("facing", facing)))

    def remove(self) -> bool:
        """Take it away, and say whether it was still there."""
        was_present = self.is_present
        self._context.shared.removed_targets.add(self.id)
        return was_present

    @property
    def _record(self) -> targets.Target:
        return self._world.targets.get(self.id, self._last)

    def _change(self, **changes: Any) -> None:
        if self.is_present:
            self._last = self._world.targets[self.id] = self._record._replace(**changes)
