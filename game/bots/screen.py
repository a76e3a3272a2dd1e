"""What would be on a bot's screen, if it had one. A perception holds more than a person sees."""

from typing import NamedTuple

from game.maps.layout import Point
from game.rules.level import Level
from game.rules.pawn import Pawn
from game.rules.units import along
from game.rules.weapons import is_aiming


class Screen(NamedTuple):
    level: Level
    eye: Point  # where the bot stands
    centre: Point

    @classmethod
    def of(cls, level: Level, pawn: Pawn, aim: float) -> "Screen":
        """Raised sights slide the view along the aim: more is seen ahead, and less behind."""
        weapon, eye = level.tuning.weapons[pawn.loadout.slot], pawn.position
        if weapon.sights and is_aiming(weapon, pawn.loadout):
            return cls(level, eye, along(eye, aim, weapon.sights.view))
        return cls(level, eye, eye)

    def frames(self, point: Point) -> bool:
        """Say whether a point is inside the rectangle. The ground there shows even in shadow."""
        player, (x, y) = self.level.tuning.player, self.centre
        return (
            abs(point[0] - x) <= player.view_width / 2
            and abs(point[1] - y) <= player.view_height / 2
        )

    def shows(self, point: Point) -> bool:
        """Say whether a point is inside the rectangle, and in line of sight."""
        return self.frames(point) and self.level.arena.is_clear(self.eye, point)
