"""Deals damage, and kills. Rays, projectiles, blasts and mods all go through `hurt`."""

from typing import NamedTuple

from game.authority.pickups import drop_weapon
from game.authority.scores import count, score_kill
from game.authority.shot_record import ShotRecord
from game.authority.world import Player, Projectile, World
from game.maps.layout import Point
from game.rules.events import Damage, FatalShot, Kill
from game.rules.hitboxes import Zone
from game.rules.movement import Motion
from game.rules.records import MatchState, Vitals
from game.rules.targets import DUMMY
from game.rules.tuning import Tuning
from game.rules.units import NO_WEAPON, ticks


class Hit(NamedTuple):
    """Damage that is about to be dealt. Double damage or a mod may still change the amount."""

    attacker: int
    victim: int
    amount: int
    point: Point
    from_angle: float
    zone: Zone = Zone.BODY
    slot: int = NO_WEAPON
    data: object = None
    source: Point | None = None  # where it was fired from, if not from the attacker's place now
    record: ShotRecord | None = None  # of the attacker's shot
    is_parry: bool = False

    def by(self, projectile: Projectile) -> "Hit":
        return self._replace(
            slot=projectile.payload.slot,
            data=projectile.data,
            source=(projectile.flight.x, projectile.flight.y),
            record=projectile.record,
            is_parry=projectile.was_parried,
        )


def in_zone(tuning: Tuning, damage: float, zone: Zone) -> int:
    factors = tuning.zones.limb_damage, tuning.zones.body_damage, tuning.zones.head_damage
    return round(damage * factors[zone])


def hurt(world: World, hit: Hit) -> bool:
    """Deal the damage, and return whether the victim was there to take it.

    The caller has already checked for a dodge, a shield and spawn protection.
    """
    amount = hit.amount * (2 if world.match.is_double_damage else 1)
    damage = Damage(hit.attacker, hit.victim, amount, hit.zone, *hit.point, hit.from_angle)
    if (state := world.match.state) is MatchState.FINISHED:
        return False
    if hit.victim in world.targets:
        _hurt_target(world, damage)
        return True
    victim = world.players.get(hit.victim)
    if victim is None or not victim.pawn.is_alive:
        return False
    # A mod's hook may change the amount, kill the victim itself, or end the match.
    damage = damage._replace(amount=world.hooks.on_damage(damage, hit.slot, hit.data))
    if damage.amount > 0 and victim.pawn.is_alive and world.match.state is state:
        world.events.append(damage)
        health = max(0, victim.vitals.health - damage.amount)
        _tally(world, hit, victim.vitals.health - health)
        victim.vitals = Vitals(health, hurt_from=hit.from_angle)
        if health == 0:
            _kill(world, victim, hit)
    return True


def _tally(world: World, hit: Hit, health_lost: int) -> None:
    if hit.attacker != hit.victim and hit.attacker in world.players:
        count(world.tallies, hit.attacker, damage=health_lost)
        if hit.record and not hit.record.is_tallied:
            hit.record.is_tallied = True
            count(world.tallies, hit.attacker, hits=1, head_shots=hit.zone is Zone.HEAD)


def _hurt_target(world: World, damage: Damage) -> None:
    world.events.append(damage)
    target = world.targets[damage.victim]
    if target.look == DUMMY:
        world.targets[damage.victim] = target._replace(damage=target.damage + damage.amount)
        world.dummy_hit_ticks[damage.victim] = world.tick


def _kill(world: World, victim: Player, hit: Hit) -> None:
    killer = world.players.get(hit.attacker)
    is_enemy = world.are_enemies(hit.attacker, hit.victim)
    streak = _extend_streak(world, killer) if killer and is_enemy else 0
    kill = Kill(hit.attacker, hit.victim, hit.slot, hit.zone, hit.is_parry, streak, victim.streak)
    victim.pawn = victim.pawn._replace(motion=Motion(*victim.pawn.position), is_alive=False)
    respawn_tick = world.tick + ticks(world.level.tuning.player.respawn_seconds)
    victim.vitals = victim.vitals._replace(respawn_tick=respawn_tick)
    world.roster[kill.victim] = world.roster[kill.victim]._replace(is_alive=False)
    score_kill(world, kill.killer, kill.victim)
    drop_weapon(world, victim)
    world.events += [kill, _fatal_shot(world, hit)]
    world.hooks.on_kill(kill, hit.data)


def _extend_streak(world: World, killer: Player) -> int:
    killer.streak += 1
    if killer.streak > (tally := world.tallies[killer.player_id]).best_streak:
        world.tallies[killer.player_id] = tally._replace(best_streak=killer.streak)
    return killer.streak


def _fatal_shot(world: World, hit: Hit) -> FatalShot:
    killer, target = world.players.get(hit.attacker), world.targets.get(hit.attacker)
    stands = killer.pawn.position if killer else (target.x, target.y) if target else hit.point
    health = killer.vitals.health if killer else 0
    path = *(hit.source or stands), *hit.point
    return FatalShot(hit.attacker, hit.slot, hit.zone, *path, health, hit.victim)
