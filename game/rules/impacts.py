"""`ProjectileData`: all that a client needs to draw one pellet of somebody's shot."""

from enum import IntEnum
from typing import NamedTuple

from game.maps.layout import Material
from game.rules.bodies import Bodies, Flag
from game.rules.hitscan import Ray, Shot


class Block(IntEnum):
    """What kept a hit from hurting."""

    NONE = 0
    PROTECTED = 1


class ProjectileData(NamedTuple):
    """One entry of a player's ring. It can be drawn without the shooter being in view."""

    hit_x: float
    hit_y: float
    hit_normal: float
    tick: int
    input_number: int  # lets the shooter skip what prediction has drawn
    origin_x: float
    origin_y: float
    show_hit_effect: bool  # false if the ray ran out of range
    material: Material
    slot: int
    block: Block


def block_of(ray: Ray, bodies: Bodies) -> Block:
    if ray.victim is not None and Flag.PROTECTED in bodies[ray.victim].flags:
        return Block.PROTECTED
    return Block.NONE


def impact_of(shot: Shot, ray: Ray, bodies: Bodies, tick: int) -> ProjectileData:
    return ProjectileData(
        *ray.end,
        ray.normal,
        tick,
        shot.input_number,
        *shot.origin,
        show_hit_effect=ray.material is not None,
        material=ray.material or Material.CONCRETE,
        slot=shot.slot,
        block=block_of(ray, bodies),
    )
