"""Draws the players, each posed as its `Figure` says."""

import math
from functools import cache
from typing import NamedTuple

import pygame

from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.bodies import Body, Flag
from game.rules.level import Level
from game.rules.units import along, direction
from game.view.camera.camera import Camera
from game.view.paint import whitened
from game.view.palette import FIRE, Appearance, Color, appearances
from game.view.render.draw_list import DrawList
from game.view.stage import figure_art, state_cues
from game.view.stage.figures import DASH_FADE_SECONDS, Figure, Figures, room_ahead
from game.view.stage.guns import held_gun, look_of

GUN_STEP_DEGREES, BODY_STEP_DEGREES = 2, 4
_STRIDE_TILES = 2.6  # a step with each foot
_RECOIL_SECONDS = 0.14
_HURT_SECONDS = 0.07
_DODGING_ALPHA = 0.5


class _Gun(NamedTuple):
    length: float
    kick: float
    with_arms: pygame.Surface
    alone: pygame.Surface


class Poses:
    """The players of one level at one scale. Each of their sprites is looked up only once."""

    def __init__(self, level: Level, scale: float) -> None:
        self._level, self._scale, self._radius = level, scale, level.tuning.player.radius
        self._gun_in = cache(self._look_up_gun)
        self._sprites_of = cache(self._look_up_body)

    def draw(
        self, draws: DrawList, scene: Scene, figures: Figures, now: float, *, flashes: bool
    ) -> None:
        camera, radius, looks = draws.camera, self._radius, appearances(scene.seen)
        boot, view = figure_art.boot(2 * radius * self._scale), camera.view(1 + radius)
        for player_id, body in scene.bodies.items():
            position = body.x, body.y
            if not (view.collidepoint(position) or _may_aim_into_view(camera, body, radius)):
                continue
            figure, look, centre = figures[player_id], looks[player_id], camera.snapped(position)
            torso, footing = self._sprites_of(look)
            if (left := 1 - (now - figure.dashed_at) / DASH_FADE_SECONDS) > 0:
                state_cues.draw_dash(draws, torso, body.aim, *figure.dash, look.color, left)
            draws.sprite(footing, centre)
            if figure.pace > 0.05:
                _draw_feet(draws, boot, figure, centre, radius)
            if flashes and now - figure.hurt_at < _HURT_SECONDS:
                torso = whitened(torso)
            muzzle_tiles = self._draw_upper_body(draws, figure, torso, centre, now)
            if figure.flags:
                _draw_state_cues(draws, self._level, figure, look.color, centre, muzzle_tiles, now)

    def _draw_upper_body(
        self, draws: DrawList, figure: Figure, torso: pygame.Surface, centre: Point, now: float
    ) -> float:
        """Return how far ahead the muzzle is."""
        body, flags, gun = figure.body, figure.flags, self._gun_in(figure.body.slot)
        angle, kick, reach, alpha = body.aim, 0.0, gun.length, 1.0
        if (since := now - figure.fired_at) < _RECOIL_SECONDS:
            kick = gun.kick * (1 - since / _RECOIL_SECONDS) ** 2
        if figure.lowered > 0.001:
            angle += figure.lowered * (0.75 + 0.1 * math.sin(14 * now) * (Flag.RELOADING in flags))
        if flags and Flag.DODGING in flags:
            alpha = _DODGING_ALPHA
        # A gun is drawn back from a shield and from a wall, so that it does not poke through.
        if flags and Flag.SHIELDING in flags:
            reach = min(reach, self._radius + 0.2)
        muzzle = room_ahead(self._level, (body.x, body.y), angle, reach) - kick
        pulled = gun.length - muzzle  # far enough back, the elbows would stick out behind
        sprite = gun.with_arms if pulled < 0.3 else gun.alone
        (x, y), (dx, dy), ahead, back = (
            centre,
            direction(angle),
            gun.length / 2 - pulled,
            0.4 * kick,
        )
        # A pose that lasts only a moment is turned in coarser steps, so that few copies are made.
        body_step = BODY_STEP_DEGREES * (
            3 if alpha < 1 or now - figure.hurt_at < _HURT_SECONDS else 1
        )
        gun_step = GUN_STEP_DEGREES * (2 if sprite is gun.alone or alpha < 1 else 1)
        draws.turned(sprite, (x + dx * ahead, y + dy * ahead), angle, gun_step, alpha)
        draws.turned(torso, (x - dx * back, y - dy * back), angle, body_step, alpha)
        return muzzle

    def _look_up_gun(self, slot: int) -> _Gun:
        look, scale = look_of(self._level.tuning.weapons[slot]), 2 * self._scale
        return _Gun(look.muzzle, look.kick, figure_art.wielded(look, scale), held_gun(look, scale))

    def _look_up_body(self, look: Appearance) -> tuple[pygame.Surface, pygame.Surface]:
        """Return a player's torso, and the outline that they stand on."""
        (color, is_striped, team, is_own), radius_px = look, self._radius * self._scale
        torso = figure_art.body(color, 2 * radius_px, is_striped, is_own)
        return torso, figure_art.footing(team, color, radius_px, is_striped, is_own)


def _may_aim_into_view(camera: Camera, body: Body, radius: float) -> bool:
    reach = 1 + state_cues.SIGHT_LINE_TILES + radius
    return Flag.AIMING in body.flags and camera.sees(body.position, reach)


def _draw_feet(
    draws: DrawList, boot: pygame.Surface, figure: Figure, centre: Point, radius: float
) -> None:
    swing = math.sin(math.tau * figure.walked / _STRIDE_TILES) * figure.pace
    (x, y), (dx, dy) = centre, direction(figure.heading)
    ahead, aside = 0.8 * radius * swing, 0.32 * radius
    dx, dy = dx * ahead + dy * aside, dy * ahead - dx * aside
    draws.turned(boot, (x + dx, y + dy), figure.heading, 15)
    draws.turned(boot, (x - dx, y - dy), figure.heading, 15)


def _draw_state_cues(
    draws: DrawList,
    level: Level,
    figure: Figure,
    color: Color,
    centre: Point,
    muzzle_tiles: float,
    now: float,
) -> None:
    body, tuning, flags = figure.body, level.tuning, figure.flags
    weapon, muzzle = tuning.weapons[body.slot], along(centre, body.aim, muzzle_tiles)
    if Flag.SHIELDING in flags:
        state_cues.draw_shield(draws, tuning, body, centre)
    elif Flag.AIMING in flags:
        farthest = muzzle_tiles + state_cues.SIGHT_LINE_TILES
        room = room_ahead(level, body.position, body.aim, farthest) - muzzle_tiles
        state_cues.draw_sight_line(draws, muzzle, body.aim, room, color)
    elif Flag.SHOOTING in flags and look_of(weapon).flash:
        draws.glow(FIRE, muzzle, 0.2, 0.6)
    if Flag.RELOADING in flags:
        state_cues.draw_reload(draws, centre, tuning.player.radius, now)
    elif Flag.JAMMED in flags:
        state_cues.draw_jam(draws, along(centre, body.aim, 0.6), now)
    if Flag.CHARGING in flags and weapon.charge:
        share = min(1.0, (now - figure.charging_since) / weapon.charge.seconds)
        state_cues.draw_charge(draws, muzzle, share, color, now)
    if Flag.PROTECTED in flags:
        bubble = figure_art.bubble(tuning.player.radius * draws.camera.scale)
        draws.sprite(bubble, centre, 0.75 + 0.25 * math.sin(9 * now))
