"""Passes each of the rules' hooks on to the mods, in the order that they were named.

Ids become handles on the way. A mod may do anything inside a hook, so hooks nest: `on_kill` may
kill again. The two that could not nest sensibly, damage and state changes, are dealt with below.
"""

from collections import deque
from collections.abc import Sequence

from game.authority.hooks import Hooks
from game.authority.shot_record import ShotRecord
from game.authority.world import World
from game.rules import events
from game.rules.units import NO_WEAPON, TICK_HZ
from game.server.mods import checks
from game.server.mods.api import Game
from game.server.mods.context import MAX_ACTIONS_A_TICK, Context, Say, Shared
from game.server.mods.declarations import check_shot_types, known_shot_types
from game.server.mods.loader import Mod
from game.server.mods.log import ModLog
from game.server.mods.markers import move_carried_markers
from game.server.mods.players import Damage, Kill, Player, find
from game.server.mods.shots import Shot, clear_of_walls
from game.server.mods.timers import Timers
from game.util import validation


def attach_mods(world: World, mods: Sequence[Mod], seed: int, log: deque[str], say: Say) -> None:
    """Make the world call the mods' hooks, and call each mod's `setup`.

    Raises `DataError` if a weapon has a shot type that neither the rules nor a mod knows.
    """
    shot_types = known_shot_types(mods)
    for weapon in world.level.tuning.weapons:
        check_shot_types(weapon, shot_types)
    if mods:
        world.hooks = hooks = ModHooks(Shared(world, ModLog(log), world.tick, say), mods, seed)
        hooks.setup()


class _RunningMod:
    """One mod on one server."""

    def __init__(self, shared: Shared, mod: Mod, seed: str) -> None:
        self.context = context = Context(shared, mod.name, mod.file)
        self.timers = Timers(context)
        self.game = Game(context, self.timers, seed)
        self.hooks = {name: context.guard(name, hook) for name, hook in mod.hooks.items()}
        self.shot_types = {
            name: context.guard(f"the shot type {name!r}", function)
            for name, function in mod.shot_types.items()
        }
        self.is_in_on_damage = False

    def call(self, hook: str, *arguments: object) -> None:
        if hook in self.hooks:
            self.hooks[hook](self.game, *arguments)


class ModHooks(Hooks):
    """Calls each running mod's hook of the same name."""

    def __init__(self, shared: Shared, mods: Sequence[Mod], seed: int) -> None:
        self._shared, self._world = shared, shared.world
        self._mods = [_RunningMod(shared, mod, f"{seed} {at}") for at, mod in enumerate(mods)]
        self._pending_states: deque[str] = deque()

    def setup(self) -> None:
        for mod in self._mods:
            mod.call("setup")

    def on_map_change(self) -> None:
        """A mod's targets, markers and timers were meant for the old map, so it sets up again."""
        self._shared.target_callbacks.clear()
        for mod in self._mods:
            mod.timers.cancel_all()
        self.setup()

    def fire(self, record: ShotRecord, shot_type: str) -> None:
        for mod in self._mods:
            if shot_type in mod.shot_types:
                with Shot(mod.context, record) as shot:
                    mod.shot_types[shot_type](mod.game, shot)

    def on_shot_at(self, x: float, y: float, data: object) -> None:
        for mod in self._mods_with("on_shot_at"):
            mod.call("on_shot_at", *clear_of_walls(self._world.level.arena, (x, y)), data)

    def on_shot(self, victim_id: int, attacker_id: int, data: object) -> None:
        if victim_id in self._shared.removed_targets:
            return
        if callback := self._shared.target_callbacks.get(victim_id):
            callback(attacker_id, data)
        for mod in self._mods_with("on_shot"):
            mod.call("on_shot", find(mod.context, victim_id), find(mod.context, attacker_id), data)

    def on_damage(self, damage: events.Damage, slot: int, data: object) -> int:
        amount, weapon, zone = damage.amount, self._weapon(slot), damage.zone.name.lower()
        for mod in self._mods_with("on_damage"):
            if mod.is_in_on_damage:  # a mod that hurts from this hook must not recurse
                continue
            victim = Player(mod.context, damage.victim)
            told = Damage(victim, find(mod.context, damage.attacker), amount, weapon, zone, data)
            mod.is_in_on_damage = True
            try:
                answer = mod.hooks["on_damage"](mod.game, told, check=_amount)
            finally:
                mod.is_in_on_damage = False
            amount = amount if answer is None else answer
        return amount

    def on_kill(self, kill: events.Kill, data: object) -> None:
        weapon, zone = self._weapon(kill.slot), kill.zone.name.lower()
        for mod in self._mods_with("on_kill"):
            victim, killer = Player(mod.context, kill.victim), find(mod.context, kill.killer)
            mod.call("on_kill", Kill(victim, killer, weapon, zone, data))

    def on_join(self, player_id: int) -> None:
        self._call_with_player("on_join", player_id)

    def on_leave(self, player_id: int) -> None:
        self._call_with_player("on_leave", player_id)

    def on_spawn(self, player_id: int) -> None:
        self._call_with_player("on_spawn", player_id)

    def on_chat(self, player_id: int, text: str) -> bool:
        for mod in self._mods_with("on_chat"):
            player = Player(mod.context, player_id)
            if mod.hooks["on_chat"](mod.game, player, text, check=bool) is False:
                return False
        return True

    def on_state_change(self, state: str) -> None:
        """A mod may finish the match from here. The others still hear of both changes in order."""
        self._pending_states.append(state)
        if len(self._pending_states) == 1:
            while self._pending_states:
                for mod in self._mods:
                    mod.call("on_state_change", self._pending_states[0])
                self._pending_states.popleft()

    def on_tick(self) -> None:
        log = self._shared.log
        log.flush_reports()
        if self._world.tick % TICK_HZ == 0:
            log.begin_second()
        for mod in self._mods:
            mod.timers.run_due()
            mod.call("on_tick")
        self._shared.clear_removed_targets()
        move_carried_markers(self._world)
        _limit_damage_events(self._world)

    def _mods_with(self, hook: str) -> list[_RunningMod]:
        return [mod for mod in self._mods if hook in mod.hooks]

    def _call_with_player(self, hook: str, player_id: int) -> None:
        for mod in self._mods_with(hook):
            mod.call(hook, Player(mod.context, player_id))

    def _weapon(self, slot: int) -> str | None:
        return None if slot == NO_WEAPON else self._world.level.tuning.weapons[slot].name


def _amount(answer: object) -> int:
    """Clamp the answer and do not refuse it: armour may well subtract more than a hit does."""
    amount = validation.number("what on_damage returns", answer)
    return round(min(max(amount, 0), checks.MAX_DAMAGE))


def _limit_damage_events(world: World) -> None:
    """Keep blasts from overfilling a snapshot with events. Health is state, so it stays right."""
    if len(world.events) > MAX_ACTIONS_A_TICK:
        damage = [event for event in world.events if isinstance(event, events.Damage)]
        others = [event for event in world.events if not isinstance(event, events.Damage)]
        world.events = [*damage[:MAX_ACTIONS_A_TICK], *others]
