"""The one way that anything gets hurt, be it by a ray, a projectile, a blast or a mod."""

from typing import NamedTuple

from game.maps.layout import Point
from game.rules.contacts import Zone
from game.rules.events import Damage, Kill
from game.rules.movement import Motion
from game.rules.scores import score_kill
from game.rules.targets import DUMMY
from game.rules.tuning import Tuning
from game.rules.units import NO_WEAPON, ticks
from game.rules.world import MatchState, Player, Vitals, World


class Blow(NamedTuple):
    """Damage before the match's doubling and a mod's say."""

    attacker: int
    victim: int
    amount: int
    point: Point
    from_angle: float
    zone: Zone = Zone.BODY
    slot: int = NO_WEAPON
    data: object = None


def in_zone(tuning: Tuning, damage: float, zone: Zone) -> int:
    zones = tuning.zones
    factor = {Zone.HEAD: zones.head_damage, Zone.BODY: zones.body_damage}.get(
        zone, zones.limb_damage
    )
    return round(damage * factor)


def hurt(world: World, blow: Blow) -> bool:
    """Land a blow, and say whether there was anyone to take it. Guards are the caller's affair."""
    amount = blow.amount * (2 if world.match.is_double_damage else 1)
    damage = Damage(blow.attacker, blow.victim, amount, blow.zone, *blow.point, blow.from_angle)
    if (state := world.match.state) is MatchState.FINISHED:
        return False
    if blow.victim in world.targets:
        _hurt_target(world, damage)
        return True
    victim = world.players.get(blow.victim)
    if victim is None or not victim.pawn.is_alive:
        return False
    damage = damage._replace(amount=world.hooks.on_damage(damage, blow.slot, blow.data))
    is_over = world.match.state is not state
    if victim.pawn.is_alive and damage.amount > 0 and not is_over:  # as the hook left things
        world.events.append(damage)
        health = max(0, victim.vitals.health - damage.amount)
        victim.vitals = Vitals(health, hurt_from=blow.from_angle)
        if health == 0:
            _kill(world, victim, Kill(blow.attacker, blow.victim, blow.slot, blow.zone), blow.data)
    return True


def _hurt_target(world: World, damage: Damage) -> None:
    world.events.append(damage)
    target = world.targets[damage.victim]
    if target.look == DUMMY:
        world.targets[damage.victim] = target._replace(damage=target.damage + damage.amount)
        world.dummy_hit_ticks[damage.victim] = world.tick


def _kill(world: World, victim: Player, kill: Kill, data: object) -> None:
    victim.pawn = victim.pawn._replace(motion=Motion(*victim.pawn.position), is_alive=False)
    respawn_tick = world.tick + ticks(world.level.tuning.player.respawn_seconds)
    victim.vitals = victim.vitals._replace(respawn_tick=respawn_tick)
    world.roster[kill.victim] = world.roster[kill.victim]._replace(is_alive=False)
    score_kill(world, kill.killer, kill.victim)
    world.events.append(kill)
    world.hooks.on_kill(kill, data)
