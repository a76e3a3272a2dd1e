"""What a shot does on the server: impacts for the ring, damage, and kills."""

from typing import NamedTuple

from game.rules.bodies import Bodies
from game.rules.events import Damage, Kill
from game.rules.hitscan import Ray, Shot, Zone, trace_shot
from game.rules.impacts import Block, block_of, impact_of
from game.rules.movement import Motion
from game.rules.scores import score_kill
from game.rules.units import angle_of, ticks
from game.rules.world import MatchState, Player, Vitals, World
from net.rewind import Moment


class ShotRecord(NamedTuple):
    """How the server judged one shot."""

    shot: Shot
    seen: Moment  # what the shooter said they saw
    judged: Moment  # what the server used; different if the rewind was capped
    bodies: Bodies
    rays: list[Ray]
    hurt: frozenset[int]


def resolve_shot(
    world: World, shot: Shot, bodies: Bodies, seen: Moment, judged: Moment
) -> ShotRecord:
    """Trace a shot through the rewound bodies, and hurt the living players they belong to."""
    rays = trace_shot(world.level, shot, bodies)
    hits: dict[int, list[Ray]] = {}
    for ray in rays:
        world.players[shot.shooter].ring.write(impact_of(shot, ray, bodies, world.tick))
        if ray.victim is not None and block_of(ray, bodies) is Block.NONE:
            hits.setdefault(ray.victim, []).append(ray)
    hurt = [victim for victim in hits if _can_be_hurt(world, victim, bodies[victim].life)]
    for victim in hurt:
        _hurt(world, shot, world.players[victim], hits[victim])
    return ShotRecord(shot, seen, judged, bodies, rays, frozenset(hurt))


def _can_be_hurt(world: World, victim_id: int, life: int) -> bool:
    """The body was in the past. Since then its player may have died, respawned or left."""
    victim = world.players.get(victim_id)
    is_there = victim is not None and victim.pawn.is_alive and victim.pawn.life == life
    return is_there and world.match.state is not MatchState.FINISHED


def _hurt(world: World, shot: Shot, victim: Player, rays: list[Ray]) -> None:
    tuning = world.level.tuning
    factors = {
        Zone.HEAD: tuning.zones.head_damage,
        Zone.BODY: tuning.zones.body_damage,
        Zone.LIMB: tuning.zones.limb_damage,
    }
    pellet = tuning.weapons[shot.slot].damage * (2 if world.match.is_double_damage else 1)
    amount = sum(round(pellet * factors[ray.zone]) for ray in rays)
    best = max(rays, key=lambda ray: ray.zone)
    source = angle_of(shot.origin[0] - best.end[0], shot.origin[1] - best.end[1])
    world.events.append(
        Damage(shot.shooter, victim.player_id, amount, best.zone, *best.end, source)
    )
    victim.vitals = Vitals(max(0, victim.vitals.health - amount))
    if victim.vitals.health == 0:
        _kill(world, victim, Kill(shot.shooter, victim.player_id, shot.slot, best.zone))


def _kill(world: World, victim: Player, kill: Kill) -> None:
    victim.pawn = victim.pawn._replace(motion=Motion(*victim.pawn.position), is_alive=False)
    victim.vitals = Vitals(0, world.tick + ticks(world.level.tuning.player.respawn_seconds))
    world.roster[kill.victim] = world.roster[kill.victim]._replace(is_alive=False)
    score_kill(world, kill.killer, kill.victim)
    world.events.append(kill)
