"""A mod's handle of a marker: a zone, a flag or a point that every client draws."""

from typing import Any

from game.authority.world import World
from game.maps.layout import Point
from game.rules import modes
from game.rules.units import NOBODY
from game.server.mods import checks
from game.server.mods.context import Context
from game.server.mods.handles import Handle
from game.server.mods.players import Player, player_id_of
from game.util import validation

FIRST_ID = 16  # The mode's own markers come before it.
MAX_MOD_MARKERS = modes.MAX_MARKERS - FIRST_ID


class Marker(Handle):
    __slots__ = ("_last",)

    def __init__(self, context: Context, marker_id: int) -> None:
        super().__init__(context, marker_id)
        self._last = self._world.mod_markers[marker_id]

    @property
    def is_present(self) -> bool:
        return self.id in self._world.mod_markers

    @property
    def players(self) -> list[Player]:
        """The living players who are inside it."""
        record = self._record
        inside = (each for each in self._world.living() if record.contains(each.pawn.position))
        return [Player(self._context, each.player_id) for each in inside]

    @property
    def position(self) -> Point:
        return self._record.position

    @position.setter
    def position(self, point: Point) -> None:
        x, y = checks.on_map(*checks.point("position", point), self._world.level.arena.layout)
        self._change(x=x, y=y)

    @property
    def radius(self) -> float:
        return self._record.radius

    @radius.setter
    def radius(self, radius: float) -> None:
        self._change(radius=checks.shape(radius, None)[0], corners=())

    @property
    def team(self) -> str | None:
        return self._record.team.json_name

    @team.setter
    def team(self, team: str | None) -> None:
        self._change(team=checks.team("team", team))

    @property
    def label(self) -> str:
        return self._record.label

    @label.setter
    def label(self, label: str) -> None:
        self._change(label=checks.shown("label", label, modes.MAX_LABEL_LENGTH))

    @property
    def progress(self) -> float:
        return self._record.progress

    @progress.setter
    def progress(self, progress: float) -> None:
        self._change(progress=modes.progress_of(validation.number("progress", progress, 0, 1), 1))

    @property
    def carrier(self) -> Player | None:
        carrier = self._record.carrier
        return Player(self._context, carrier) if carrier in self._world.players else None

    @carrier.setter
    def carrier(self, player: Player | None) -> None:
        self._change(carrier=player_id_of("carrier", player))

    def remove(self) -> bool:
        """Take it away, and say whether it was still there."""
        return self._world.mod_markers.pop(self.id, None) is not None

    @property
    def _record(self) -> modes.Marker:
        return self._world.mod_markers.get(self.id, self._last)

    def _change(self, **changes: Any) -> None:
        if self.is_present:
            self._last = self._world.mod_markers[self.id] = self._record._replace(**changes)


def move_carried_markers(world: World) -> None:
    """A marker follows its carrier. If they die or leave, it stays where they last stood."""
    for key, marker in world.mod_markers.items():
        if (carrier := world.players.get(marker.carrier)) and carrier.pawn.is_alive:
            x, y = carrier.pawn.position
            world.mod_markers[key] = marker._replace(x=x, y=y)
        elif marker.carrier:
            world.mod_markers[key] = marker._replace(carrier=NOBODY)
