"""Says which sounds a scene's events make, and how loud each is in each ear."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.client.scene import (
    Announcement,
    Footstep,
    Scene,
    SceneEvent,
    ShotFired,
    Spawned,
    WeaponHandled,
)
from game.maps.layout import HEALTH, Point
from game.rules.contacts import Block, Zone
from game.rules.events import Damage, Kill, PickedUp
from game.view.sound.recipes import FALLBACK_SHOT, RECIPES

OWN_FOOTSTEP_VOLUME = 0.35
_HALF_VOLUME_TILES = 9.0
_SILENT_TILES = 40.0
_FULL_PAN_TILES = 10.0
_MAX_PAN = 0.8  # the far ear always hears a little


class Heard(NamedTuple):
    name: str
    left: float = 1.0
    right: float = 1.0
    is_own: bool = True  # the listener's own doing, or a message to them


def sounds_of(scene: Scene) -> list[Heard]:
    """Each sound once. An event that has no recipe is silent."""
    heard = (sound for event in scene.events for sound in _sounds_of(scene, event))
    return [sound for sound in dict.fromkeys(heard) if sound.name in RECIPES]


def _sounds_of(scene: Scene, event: SceneEvent) -> Iterator[Heard]:
    own_id = scene.seen.player_id
    match event:
        case ShotFired():
            yield from _shot(scene, event)
        case Footstep(player_id) if player_id == own_id:
            yield Heard("footstep", OWN_FOOTSTEP_VOLUME, OWN_FOOTSTEP_VOLUME)
        case Footstep(_, x, y):
            yield _placed(scene, "footstep", (x, y))
        case WeaponHandled(player_id, handling) if body := scene.bodies.get(player_id):
            yield _made_by(scene, player_id, f"weapon/{handling.name.lower()}", body.position)
        case Spawned(player_id, body):
            yield _made_by(scene, player_id, "spawn", body.position)
        case PickedUp(player_id, index):
            spot = scene.level.arena.layout.pickups[index]
            name = "pickup/health" if spot.kind == HEALTH else "pickup/weapon"
            yield _made_by(scene, player_id, name, (spot.x, spot.y))
        case Damage(victim=victim) if victim == own_id:
            yield Heard("hurt")
        case Damage(zone=zone):
            yield Heard("hit/head" if zone is Zone.HEAD else "hit")
        case Kill(killer, victim) if own_id in (killer, victim):
            yield Heard("death" if victim == own_id else "kill")
        case Announcement(cue):
            yield Heard(f"cue/{cue.name.lower()}")


def _shot(scene: Scene, shot: ShotFired) -> Iterator[Heard]:
    first = shot.impacts[0]
    name = f"shot/{scene.level.tuning.weapons[first.slot].sound}"
    name = name if name in RECIPES else FALLBACK_SHOT
    yield _made_by(scene, shot.shooter, name, (first.origin_x, first.origin_y))
    struck = {
        impact.material.name.lower() if impact.block is Block.NONE else "blocked": impact
        for impact in shot.impacts
        if impact.show_hit_effect
    }
    for kind, impact in struck.items():
        yield _placed(scene, f"impact/{kind}", (impact.hit_x, impact.hit_y))


def _made_by(scene: Scene, player_id: int, name: str, source: Point) -> Heard:
    return Heard(name) if player_id == scene.seen.player_id else _placed(scene, name, source)


def _placed(scene: Scene, name: str, source: Point) -> Heard:
    listener = scene.seen.pawn.position
    distance = math.dist(listener, source)
    volume = max(0.0, 1 - (distance / _SILENT_TILES) ** 2) / (1 + distance / _HALF_VOLUME_TILES)
    pan = _MAX_PAN * max(-1.0, min(1.0, (source[0] - listener[0]) / _FULL_PAN_TILES))
    return Heard(name, volume * min(1.0, 1 - pan), volume * min(1.0, 1 + pan), is_own=False)
