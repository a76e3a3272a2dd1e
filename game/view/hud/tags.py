"""The words over players and targets: names, enemies' weapons, a dummy's damage."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pygame

from game.client.scene import Scene
from game.rules.bodies import Flag
from game.view.camera.camera import Camera
from game.view.hud.wording import name_of
from game.view.palette import DANGER, GOLD, INK, MUTED, TEXT, WHITE, Color, appearances, mix
from game.view.stage.figure_art import FOOTING_RADII
from game.view.stage.figures import flag_set
from game.view.stage.gun_looks import LOOKS, GunLook
from game.view.stage.guns import gun_icon, look_of
from game.view.stage.targets import extent
from game.view.ui import shapes
from game.view.ui.canvas import Canvas, Style

_MAX_WIDTH, _ROW_HEIGHT, _MAX_RISE, _GAP = 200, 15, 2, 18
_GUN_WIDTH = 34
_LABEL = Style(13, mix(MUTED, TEXT, 0.6), has_outline=True)
_RELOADING, _JAMMED = Style(9, GOLD, 0.14, True), Style(11, DANGER, 0.14, True)


def draw_tags(
    canvas: Canvas, camera: Camera, scene: Scene, covered: Sequence[pygame.Rect] = ()
) -> None:
    """Everyone in `scene` is named, so pass it as seen from the viewer's eye.

    `covered` is where the HUD will be drawn, in pixels. A name that would be under it goes below
    its player instead.
    """
    tuning, seen, tags = scene.level.tuning, scene.seen, _Tags(canvas, camera, covered)
    view, gap = camera.view(), canvas.pixels(_GAP)
    for target in seen.targets.values():
        if (target.label or target.damage) and view.collidepoint(target.x, target.y):
            top = min((corner.y for corner in target.corners), default=-extent(target))
            x, y = camera.to_pixel((target.x, target.y + top))
            if target.label:
                tags.place(target.label, _LABEL, x, [y - gap])
            if target.damage:
                at = x / canvas.unit, y / canvas.unit - _GAP - 24 * bool(target.label) - 4
                fill = mix(INK, DANGER, 0.65 * (target.damage >= tuning.player.health))  # lethal
                shapes.caption(canvas, str(target.damage), at, Style(16), fill)
    away = gap + camera.pixels(tuning.player.radius * (FOOTING_RADII if seen.mode.has_teams else 1))
    enemies, looks = seen.enemies, appearances(seen)
    for player_id, body in {**seen.others, **scene.hidden}.items():
        if not view.collidepoint(position := (body.x, body.y)):
            continue
        x, y = camera.to_pixel(position)
        rows, style = (y - away, y + away), _name_style(looks[player_id].color)
        is_armed = body.slot > 0 and player_id in enemies  # Everyone has the first weapon.
        gun = look_of(tuning.weapons[body.slot]) if is_armed else None
        tags.place(name_of(seen, player_id), style, x, rows, gun)
        if (flags := flag_set(body.flags)) and player_id not in scene.hidden:
            if Flag.RELOADING in flags:
                tags.place("RELOADING", _RELOADING, x, rows)
            elif Flag.JAMMED in flags:
                tags.place("JAMMED", _JAMMED, x, rows)


def sprites(canvas: Canvas) -> Iterator[object]:
    return (_gun_sign(look, canvas.unit) for look in LOOKS.values())


@lru_cache(maxsize=32)
def _gun_sign(look: GunLook, unit: float) -> pygame.Surface:
    """The gun as its pickup shows it, with a dark edge."""
    icon, shadow = (gun_icon(look, round(_GUN_WIDTH * unit), each) for each in (look.color, INK))
    edge = round(unit + 0.2)
    sign = pygame.Surface((icon.width + 2 * edge, icon.height + 2 * edge), pygame.SRCALPHA)
    sign.fblits([(shadow, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    sign.blit(icon, (edge, edge))
    return sign


@lru_cache(maxsize=512)
def _with_gun(name: pygame.Surface, look: GunLook, unit: float) -> pygame.Surface:
    sign = _gun_sign(look, unit)
    size = name.width + round((_GUN_WIDTH + 5) * unit), max(name.height, sign.height)
    box = (tag := pygame.Surface(size, pygame.SRCALPHA)).get_rect()
    tag.blit(name, name.get_rect(midleft=box.midleft))
    tag.blit(sign, sign.get_rect(midright=box.midright))
    return tag


@lru_cache(maxsize=16)
def _name_style(color: Color) -> Style:
    return Style(13, mix(color, WHITE, 0.45), has_outline=True)


class _Tags:
    """The tags of one frame, in pixels. A tag moves up to avoid others, or else is left out."""

    def __init__(self, canvas: Canvas, camera: Camera, covered: Sequence[pygame.Rect]) -> None:
        self._canvas, self._covered = canvas, covered
        self._view = camera.viewport.inflate(0, -canvas.pixels(4))
        self._height, self._padding = math.ceil(_ROW_HEIGHT * canvas.unit), canvas.pixels(4)
        self._taken: list[pygame.Rect] = []

    def place(
        self, text: str, style: Style, x: int, rows: Sequence[int], gun: GunLook | None = None
    ) -> pygame.Rect | None:
        """Draw a tag at the first of these heights that has room, and say where it went."""
        canvas, height = self._canvas, self._height
        image = canvas.typeset(text, style, _MAX_WIDTH)
        if gun:
            image = _with_gun(image, gun, canvas.unit)
        width = image.width + self._padding
        for y in rows:
            box = pygame.Rect(x - width // 2, y - height // 2, width, height).clamp(self._view)
            if self._find_room(box):
                self._taken.append(box)
                canvas.draws.sprite(image, box.center)
                return box
        return None

    def _find_room(self, box: pygame.Rect) -> bool:
        """Move the box up until it is clear, and say whether it is."""
        for _ in range(1 + _MAX_RISE):
            if box.collidelist(self._covered) >= 0 or box.top < self._view.top:
                break
            if (other := box.collidelist(self._taken)) < 0:
                return True
            box.bottom = self._taken[other].top
        return False
