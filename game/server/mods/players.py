"""A mod's handle of a player, and the records that name players.

Position and weapons are predicted by their owner. A change to them reaches that client as any
pickup or blast does: in the next snapshot, from which it replays its inputs.
"""

from dataclasses import dataclass
from typing import Any, Literal

from game.authority.blast import knock
from game.authority.damage import Hit, hurt
from game.authority.pickups import give_weapon
from game.authority.scores import add_score
from game.authority.spawning import spawn
from game.authority.teams import change_team
from game.maps.layout import Point
from game.rules.modes import MAX_LABEL_LENGTH, Goal
from game.rules.movement import Motion
from game.rules.records import PlayerData
from game.rules.tuning import MAX_SPEED, Tuning
from game.rules.units import NO_WEAPON, NOBODY, angle_of
from game.rules.weapons import Loadout, Phase
from game.server.mods import checks
from game.server.mods.context import Context
from game.server.mods.handles import Handle, Target
from game.util import validation

_TOUCHING = 0.01  # tiles; rounding can leave a body this far inside the wall that it leans on


class Player(Handle):
    __slots__ = ("_last", "_player")
    is_player: Literal[True] = True

    def __init__(self, context: Context, player_id: int) -> None:
        super().__init__(context, player_id)
        self._player = self._world.players[player_id]
        self._last = self._world.roster[player_id]

    @property
    def name(self) -> str:
        return self._last.nickname

    @property
    def is_bot(self) -> bool:
        return self._last.is_bot

    @property
    def is_present(self) -> bool:
        return self.id in self._world.players

    @property
    def is_alive(self) -> bool:
        return self.is_present and self._player.pawn.is_alive

    @property
    def is_protected(self) -> bool:
        return self.is_alive and self._player.pawn.protection_ticks > 0

    @property
    def position(self) -> Point:
        return self._player.pawn.position

    @property
    def aim(self) -> float:
        return self._player.aim

    @property
    def health(self) -> int:
        return self._player.vitals.health

    @property
    def kills(self) -> int:
        return self._record.kills

    @property
    def deaths(self) -> int:
        return self._record.deaths

    @property
    def score(self) -> int:
        return self._record.score

    @score.setter
    def score(self, score: int) -> None:
        points = checks.score("score", score) - self.score
        if self.is_present:
            add_score(self._world, self.id, points)

    @property
    def label(self) -> str:
        return self._record.label

    @label.setter
    def label(self, label: str) -> None:
        label = checks.shown("label", label, MAX_LABEL_LENGTH)
        if self.is_present:
            self._world.roster[self.id] = self._record._replace(label=label)

    @property
    def team(self) -> str | None:
        return self._record.team.json_name

    @team.setter
    def team(self, name: str) -> None:
        team = checks.playing_team("team", name, self._world.mode)
        if self.is_present and team is not self._world.team_of(self.id):
            change_team(self._world, self.id, team)

    @property
    def may_respawn(self) -> bool:
        return self._player.may_respawn

    @may_respawn.setter
    def may_respawn(self, may_respawn: bool) -> None:
        self._player.may_respawn = bool(may_respawn)

    def respawn(self) -> None:
        """Start a new life now, whether they are alive or dead."""
        if self.is_present:
            self._context.spend()
            spawn(self._world, self._world.players[self.id])

    def teleport(self, point: Point) -> None:
        """Move them at once to a place where a body fits."""
        arena, tuning = self._world.level
        x, y = checks.on_map(*checks.point("point", point), arena.layout)
        if arena.nearest_wall((x, y), tuning.player.radius - _TOUCHING):
            raise ValueError(f"point ({x:g}, {y:g}) is too near a wall; ask game.has_room first")
        if self.is_alive:
            # With a new life number, no client draws them sliding there.
            pawn = self._player.pawn
            self._player.pawn = pawn._replace(motion=Motion(x, y), life=pawn.life + 1)

    def set_goal(self, point: Point | None, radius: float = 0, urgency: float = 1) -> None:
        """Tell a bot where to be, or with `None`, leave it to choose. A person is not told."""
        radius = validation.number("radius", radius, 0, 64)
        urgency = validation.number("urgency", urgency, 0, 10)
        layout = self._world.level.arena.layout
        place = None if point is None else checks.on_map(*checks.point("point", point), layout)
        self._player.goals = (Goal(place, radius, urgency),) if place else ()

    @property
    def weapon(self) -> str:
        """The one in hand."""
        return self._world.level.tuning.weapons[self._player.pawn.loadout.slot].name

    @property
    def weapons(self) -> list[str]:
        rows = self._world.level.tuning.weapons
        return [rows[slot].name for slot in sorted(self._player.pawn.loadout.ammo)]

    def give(self, weapon: str) -> None:
        """Hand over a loaded weapon, or fill the reserve of one that is carried."""
        slot = checks.slot("weapon", weapon, self._world.level.tuning)
        if self.is_alive:
            give_weapon(self._world.level.tuning, self._player, slot)

    def set_weapons(self, weapon: str, *more: str) -> None:
        """Give these and take the rest. If the one in hand is taken, the first is drawn."""
        tuning, player = self._world.level.tuning, self._player
        slots = [checks.slot("weapon", name, tuning) for name in (weapon, *more)]
        if self.is_alive:
            for slot in slots:
                give_weapon(tuning, player, slot)
            loadout = _keep_only(tuning, player.pawn.loadout, slots)
            player.pawn = player.pawn._replace(loadout=loadout)

    def hurt(
        self,
        amount: float,
        *,
        attacker: "Player | Target | None" = None,
        weapon: str | None = None,
        data: object = None,
    ) -> None:
        """Do damage that no dodge, shield or spawn protection stops."""
        amount = round(validation.number("amount", amount, 0, checks.MAX_DAMAGE))
        attacker_id, slot = id_of("attacker", attacker), slot_of(self._context, weapon)
        (x, y), (from_x, from_y) = self.position, (attacker or self).position
        angle = angle_of(from_x - x, from_y - y)
        hit = Hit(attacker_id, self.id, amount, (x, y), angle, slot=slot)
        hit = hit._replace(data=checks.payload(data))
        if self.is_alive:
            self._context.spend()
            hurt(self._world, hit)

    def heal(self, amount: float) -> None:
        """Add health, up to the full amount."""
        health = self.health + round(validation.number("amount", amount, 0, checks.MAX_DAMAGE))
        if self.is_alive:
            health = min(health, self._world.level.tuning.player.health)
            self._player.vitals = self._player.vitals._replace(health=health)

    def push(self, angle: float, speed: float) -> None:
        """Add to their velocity, as a blast does."""
        angle = checks.radians("angle", angle)
        speed = validation.number("speed", speed, 0, MAX_SPEED)
        if self.is_alive:
            knock(self._player, angle, speed)

    @property
    def _record(self) -> PlayerData:
        return self._world.roster.get(self.id, self._last)


@dataclass(frozen=True)
class Damage:
    """What `on_damage` is told."""

    victim: Player
    attacker: Player | Target | None
    amount: int
    weapon: str | None
    zone: str
    data: Any


@dataclass(frozen=True)
class Kill:
    """What `on_kill` is told."""

    victim: Player
    killer: Player | Target | None
    weapon: str | None
    zone: str
    data: Any


def find(context: Context, thing_id: int) -> Player | Target | None:
    if thing_id in context.world.players:
        return Player(context, thing_id)
    return Target(context, thing_id) if thing_id in context.world.targets else None


def id_of(name: str, handle: object) -> int:
    if handle is not None and not isinstance(handle, Player | Target):
        raise validation.must_be(name, "a player, a target or None", handle)
    return handle.id if handle else NOBODY


def player_id_of(name: str, player: object) -> int:
    if player is not None and not isinstance(player, Player):
        raise validation.must_be(name, "a player or None", player)
    return player.id if player else NOBODY


def slot_of(context: Context, weapon: object) -> int:
    tuning = context.world.level.tuning
    return NO_WEAPON if weapon is None else checks.slot("weapon", weapon, tuning)


def _keep_only(tuning: Tuning, loadout: Loadout, slots: list[int]) -> Loadout:
    ammo = {slot: loadout.ammo[slot] for slot in slots}
    jammed = loadout.jammed & sum(1 << slot for slot in ammo)
    if loadout.slot in ammo:
        return loadout._replace(ammo=ammo, jammed=jammed)
    drawn = Loadout(ammo, slots[0], jammed=jammed)
    return drawn.entering(Phase.SWITCHING, tuning.weapons[drawn.slot].switch_seconds)
