"""The words over players and targets: names, a weapon that cannot fire, a dummy's damage."""

import pygame

from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.bodies import Flag
from game.view.camera import Camera
from game.view.hud.canvas import Canvas, Style, box_at
from game.view.hud.wording import name_of
from game.view.palette import DANGER, GOLD, INK, MUTED, TEXT, WHITE, mix, player_color
from game.view.stage.targets import extent

_MAX_WIDTH = 200


def draw_tags(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    """Everyone in `scene` is named, so pass it as seen from the viewer's eye."""
    tuning = scene.level.tuning
    for target in scene.seen.targets.values():
        if not ((target.label or target.damage) and camera.sees((target.x, target.y))):
            continue
        top = min((corner.y for corner in target.corners), default=-extent(target))
        x, y = _above(canvas, camera, (target.x, target.y + top))
        if target.label:
            _draw_name(
                canvas,
                camera,
                target.label,
                (x, y),
                Style(13, mix(MUTED, TEXT, 0.6), has_outline=True),
            )
        if target.damage:
            is_lethal = target.damage >= tuning.player.health
            _draw_total(canvas, str(target.damage), (x, y - 24 * bool(target.label) - 4), is_lethal)
    for player_id, body in scene.seen.others.items():
        if not camera.sees(body.position):
            continue
        x, y = _above(canvas, camera, (body.x, body.y - tuning.player.radius))
        style = Style(13, mix(player_color(player_id, scene.seen), WHITE, 0.45), has_outline=True)
        _draw_name(canvas, camera, name_of(scene.seen, player_id), (x, y), style)
        if Flag.RELOADING in body.flags:
            canvas.text("RELOADING", (x, y - 15), Style(9, GOLD, 0.14, has_outline=True))
        elif Flag.JAMMED in body.flags:
            canvas.text("JAMMED", (x, y - 16), Style(11, DANGER, 0.14, has_outline=True))


def _above(canvas: Canvas, camera: Camera, top: Point) -> Point:
    x, y = canvas.from_pixel(camera.to_pixel(top))
    return x, y - 18


def _draw_name(canvas: Canvas, camera: Camera, name: str, at: Point, style: Style) -> None:
    corner, size = camera.viewport.topleft, camera.viewport.size
    view = pygame.FRect(canvas.from_pixel(corner), canvas.from_pixel(size))
    tag = box_at(at, canvas.measure(name, style, _MAX_WIDTH) + 4, 18)
    canvas.text(name, tag.clamp(view).center, style, max_width=_MAX_WIDTH)


def _draw_total(canvas: Canvas, total: str, at: Point, is_lethal: bool) -> None:
    """It turns red once it would have killed a player."""
    backing = mix(INK, DANGER, 0.65) if is_lethal else INK
    canvas.panel(box_at(at, 18 + 10 * len(total), 24), backing)
    canvas.text(total, (at[0], at[1] + 1), Style(16))
