"""Says which sounds a scene's events make, and how loud each is in each ear."""

import math
from collections.abc import Iterator

from game.client.announcer import has_won
from game.client.scene import (
    Announcement,
    Cue,
    Footstep,
    Impact,
    ProjectileStopped,
    Scene,
    SceneEvent,
    ShotFired,
    Spawned,
    StateChanged,
    TookDrop,
    WeaponHandled,
)
from game.maps.layout import HEALTH, Material, Point
from game.rules.bodies import Flag
from game.rules.events import Banner, Damage, Kill, Noise, PickedUp
from game.rules.hitboxes import Block, Zone
from game.rules.tuning import FireMode, Weapon
from game.view.sound.flybys import projectile_flybys, ray_flyby
from game.view.sound.hearing import Heard, panned, placed
from game.view.sound.recipes import RECIPES
from game.view.stage.projectiles import explodes, projectile_look, sticks

OWN_FOOTSTEP_VOLUME = 0.35
_WEAK_CHARGE = 0.6
_HIDDEN_FOOTSTEP_VOLUME = 0.8


def sounds_of(scene: Scene) -> list[Heard]:
    """Each sound once. An event that has no recipe is silent."""
    heard = [sound for event in scene.events for sound in _sounds_of(scene, event)]
    heard += [*_impacts(scene), *projectile_flybys(scene)]
    if any(isinstance(event, Banner) for event in scene.events):  # Two tunes at once would clash.
        heard = [sound for sound in heard if not sound.name.startswith("cue/lead")]
    return [sound for sound in dict.fromkeys(heard) if sound.name in RECIPES]


def charging_in(scene: Scene) -> set[int]:
    return {key for key, body in scene.bodies.items() if Flag.CHARGING in body.flags}


def _sounds_of(scene: Scene, event: SceneEvent) -> Iterator[Heard]:
    own_id = scene.seen.player_id
    match event:
        case ShotFired(is_repeat=False):
            yield _shot(scene, event)
            yield from ray_flyby(scene, event)
        case ProjectileStopped(_, x, y):
            yield from (placed(scene, name, (x, y)) for name in _stop(event))
        case StateChanged(player_id) if body := scene.bodies.get(player_id):
            yield from _changes(scene, event, body.position)
        case Footstep(player_id) if player_id == own_id:
            yield Heard("footstep", OWN_FOOTSTEP_VOLUME, OWN_FOOTSTEP_VOLUME)
        case Footstep(_, x, y):
            yield placed(scene, "footstep", (x, y))
        case Noise(angle, loudness):
            yield panned("footstep", _HIDDEN_FOOTSTEP_VOLUME * loudness, math.cos(angle), 1)
        case WeaponHandled(player_id, handling) if body := scene.bodies.get(player_id):
            yield _made_by(scene, player_id, f"weapon/{handling.name.lower()}", body.position)
        case Spawned(player_id, body):
            yield _made_by(scene, player_id, "spawn", body.position)
        case PickedUp(player_id) | TookDrop(player_id):
            spot = scene.pickup_of(event)
            name = "pickup/health" if spot.kind == HEALTH else "pickup/weapon"
            yield _made_by(scene, player_id, name, (spot.x, spot.y))
        case Damage(victim=victim) if victim == own_id:
            yield Heard("hurt")
        case Damage(zone=zone):
            yield Heard("hit/head" if zone is Zone.HEAD else "hit")
        case Kill(killer, victim) if own_id in (killer, victim):
            yield Heard("death" if victim == own_id else "kill")
        case Announcement():
            yield Heard(_announcement(scene, event))
        case Banner():
            yield Heard(_news(scene, event))


def _news(scene: Scene, banner: Banner) -> str:
    """Good news rises and bad news falls. To a spectator, every score is good news."""
    team = scene.seen.team
    is_bad = bool(team) and banner.team is team.opponent
    if banner.is_score:
        return "news/score/bad" if is_bad else "news/score/good"
    return "news/bad" if is_bad else "news/good" if team and banner.team else "news"


def _announcement(scene: Scene, announcement: Announcement) -> str:
    """A longer streak gets a bigger fanfare."""
    name = f"cue/{announcement.cue.name.lower()}"
    if announcement.cue is Cue.MATCH_OVER and has_won(scene.seen):
        return f"{name}/won"
    grander = (f"{name}/{kills}" for kills in range(announcement.kills, 0, -1))
    return next((each for each in grander if each in RECIPES), name)


def _shot(scene: Scene, shot: ShotFired) -> Heard:
    first = shot.impacts[0]
    weapon = scene.level.tuning.weapons[first.slot]
    name = f"shot/{weapon.sound}"
    if name not in RECIPES:
        name = f"shot/{_nearest_sound(weapon, weapon.modes[first.mode])}"
    is_weak = weapon.charge is not None and first.charge < _WEAK_CHARGE
    variant = f"{name}/alternative" if first.mode else f"{name}/weak" if is_weak else name
    origin = first.origin_x, first.origin_y
    return _made_by(scene, shot.shooter, variant if variant in RECIPES else name, origin)


def _nearest_sound(weapon: Weapon, mode: FireMode) -> str:
    """For a `Weapon.sound` that this client lacks: that of the gun which works most like it."""
    if mode.projectile:
        return "rocket" if mode.projectile.blast_radius else "crossbow"
    if weapon.charge or mode.pierce:
        return "railgun"
    if mode.pellets > 1:
        return "shotgun"
    return "rifle" if mode.automatic else "pistol"


def _impacts(scene: Scene) -> list[Heard]:
    """Pellets that strike the same kind of thing together make one sound."""
    entries = [(event.shooter, event.entry) for event in scene.events if isinstance(event, Impact)]
    struck = {(shooter, _impact(each.material, each.block)): each for shooter, each in entries}
    return [placed(scene, name, (each.hit_x, each.hit_y)) for (_, name), each in struck.items()]


def _impact(material: Material, block: Block) -> str:
    return f"impact/{(material if block is Block.NONE else block).name.lower()}"


def _stop(stopped: ProjectileStopped) -> Iterator[str]:
    stop, look = stopped.stop, projectile_look(stopped.flight.kind)
    if explodes(stopped):
        yield "blast/fire" if look.burns else "blast/shove"
    if stop.has_struck and not (explodes(stopped) and stop.block is Block.NONE):
        yield _impact(stop.material, stop.block)
    if sticks(stopped):
        yield "impact/bolt"


def _changes(scene: Scene, change: StateChanged, source: Point) -> Iterator[Heard]:
    for flag in change.before ^ change.after:
        name = f"{'began' if change.began(flag) else 'ended'}/{flag.name}".lower()
        heard = _made_by(scene, change.player_id, name, source)
        yield heard._replace(held_by=change.player_id) if flag is Flag.CHARGING else heard


def _made_by(scene: Scene, player_id: int, name: str, source: Point) -> Heard:
    return Heard(name) if player_id == scene.seen.player_id else placed(scene, name, source)
