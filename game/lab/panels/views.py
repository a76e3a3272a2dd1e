"""The three views: Ann's screen, the server's state and Bob's screen."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.client.scene import Scene
from game.lab.feeds import Feed, in_colours_of
from game.lab.lab import Lab
from game.lab.panels.look import NOTE, SERVER, SIDE_COLORS
from game.lab.panels.overlays import Overlay
from game.lab.scenes.plan import Plan
from game.lab.subject import Subject
from game.maps.layout import Point
from game.rules.units import along, direction
from game.view.camera.camera import Camera
from game.view.palette import DANGER, FAINT, GOLD, MUTED, Color
from game.view.stage.stage import Stage
from game.view.ui import shapes
from game.view.ui.canvas import Canvas, Style
from game.view.ui.group import WidgetGroup
from game.view.ui.theme import PANEL
from game.view.ui.widgets import Button, ClickArea

_GAP, _TITLE_HEIGHT, _BUTTON_WIDTH = 8, 24, 124
_LINGER_SECONDS = 0.5
_RIM_TILES = 0.4  # of the map's edge that shows
_BRIGHTNESS = 0.6  # of the floor, so that the dots and dashed rings stand out
_ALERT = Style(14, DANGER)


class Pane:
    """One view: the whole arena, from a camera that never moves."""

    def __init__(self) -> None:
        self.area = pygame.Rect()  # in the window's pixels
        self._camera: Camera | None = None
        self._stage = Stage()
        self._stage.brightness = _BRIGHTNESS

    def to_tiles(self, pixel: Point) -> Point | None:
        if self._camera is None:
            return None
        _, scale, (x, y) = self._camera
        return (pixel[0] - self.area.x - x) / scale, (pixel[1] - self.area.y - y) / scale

    def draw(
        self, canvas: Canvas, box: FRect, scene: Scene, now: float, eye: Point | None, flashes: bool
    ) -> Overlay:
        draws, pane, layout = canvas.draws, canvas.to_pixels(box), scene.level.arena.layout
        viewport = pygame.Rect((0, 0), pane.size)
        across, down = layout.width + _RIM_TILES, layout.height + _RIM_TILES
        scale = min(viewport.width / across, viewport.height / down)
        corner = viewport.width - layout.width * scale, viewport.height - layout.height * scale
        self._camera = Camera(viewport, scale, (round(corner[0] / 2), round(corner[1] / 2)))
        self.area = pane.move(draws.camera.origin)
        with draws.through(Camera(pane, 1, pane.topleft)):
            self._stage.draw(draws, self._camera, scene, now, eye=eye, flashes=flashes)
        origin = box.x + corner[0] / 2 / canvas.unit, box.y + corner[1] / 2 / canvas.unit
        return Overlay(canvas, box, origin, scale / canvas.unit, scene)


class Views:
    def __init__(self, take_control: Callable[[Subject | None], None], flashes: bool) -> None:
        self.clients, self._server = (Pane(), Pane()), Pane()
        self.shown: list[Scene | None] = [None, None]  # each client's, on this frame
        self._take_control, self._flashes = take_control, flashes

    def draw(self, canvas: Canvas, widgets: WidgetGroup, box: FRect, lab: Lab) -> None:
        width = (box.width - 2 * _GAP) / 3
        left, middle, right = (
            FRect(box.x + at * (width + _GAP), box.y + _TITLE_HEIGHT, width, box.h - _TITLE_HEIGHT)
            for at in range(3)
        )
        self._draw_server(canvas, middle, lab)
        for subject, place in zip(lab.experiment.bench.subjects, (left, right), strict=True):
            self._draw_client(canvas, place, lab, subject)
            self._draw_control(canvas, widgets, place, lab, subject)

    def _draw_server(self, canvas: Canvas, box: FRect, lab: Lab) -> None:
        experiment, feed = lab.experiment, lab.feeds.server
        _draw_title(canvas, box, "Server", "the truth", SERVER)
        if scene := feed.take():
            now = experiment.bench.now
            overlay = self._server.draw(canvas, box, scene, now, None, self._flashes)
            with canvas.clipped(box):
                overlay.trails(feed, scene.bodies)
                overlay.names(scene.bodies)
                if (shot := lab.inspected) and (lab.picked or now - shot.time < _LINGER_SECONDS):
                    overlay.rewind(shot.inspection, is_picked=bool(lab.picked))
                overlay.write_labels()

    def _draw_client(self, canvas: Canvas, box: FRect, lab: Lab, subject: Subject) -> None:
        experiment, side = lab.experiment, subject.side
        bench, feed = experiment.bench, lab.feeds.clients[side]
        role = _roles_in(experiment.plan)[side]
        _draw_title(canvas, box, f"{subject.name}'s screen", role, SIDE_COLORS[side])
        scene = self.shown[side] = feed.take()
        if scene is None:
            canvas.bar(box, PANEL)
            canvas.text(
                "Joining..." if subject.ends else "Not here yet", box.center, Style(18, MUTED)
            )
            return
        eye = _eye_of(scene) if experiment.plan.is_about_sight else None
        visible = (scene.as_seen_from(eye) if eye else scene).bodies
        drawn = in_colours_of(scene, bench.shooter.player.player_id)
        if drawn.own_body and bench.shooter.player.player_id not in visible:
            drawn = drawn._replace(own_body=None)
        overlay = self.clients[side].draw(canvas, box, drawn, bench.now, eye, self._flashes)
        with canvas.clipped(box):
            overlay.trails(feed, visible)
            overlay.corrections(feed, since=bench.now - 2 * _LINGER_SECONDS)
            overlay.names(visible)
            overlay.ghosts(visible, bench.world.bodies())
            overlay.hidden({key: body for key, body in scene.bodies.items() if key not in visible})
            if bench.now - feed.callout[1] < _LINGER_SECONDS:
                overlay.callout(feed.callout[0], _eye_of(scene))
            overlay.write_labels()
        keys_at = box.right - _BUTTON_WIDTH - 74, box.y - _TITLE_HEIGHT / 2
        _draw_keys(canvas, keys_at, feed, bench.now, SIDE_COLORS[side])
        if subject.client.session.failure:
            shapes.caption(canvas, "Disconnected. Restart the scene.", box.center, _ALERT)
        elif _is_stalled(subject, bench.now):
            shapes.caption(canvas, "Link stalled", (box.centerx, box.y + 20), _ALERT)
        elif experiment.plan.is_real_play:
            _draw_status(canvas, box, scene)

    def _draw_control(
        self, canvas: Canvas, widgets: WidgetGroup, box: FRect, lab: Lab, subject: Subject
    ) -> None:
        button = FRect(box.right - _BUTTON_WIDTH, box.y - _TITLE_HEIGHT - 1, _BUTTON_WIDTH, 24)
        if lab.experiment.controlled is subject:
            release = partial(self._take_control, None)
            widgets.add(button, Button("Hand back (Esc)", release, is_on=True, color=GOLD))
            canvas.draws.outline(GOLD, canvas.to_pixels(box), canvas.pixels(2))
        elif subject.ends:
            take = partial(self._take_control, subject)
            widgets.add(button, Button(f"Play as {subject.name}", take))
            widgets.add(box, ClickArea(take))


def _roles_in(plan: Plan) -> tuple[str, str]:
    if plan.compares_transports:
        return "over TCP", "over UDP"
    return ("shooter", "target") if plan.shooter.weapon or plan.shooter.trigger else ("", "")


def _eye_of(scene: Scene) -> Point:
    return (scene.own_body or scene.seen.pawn).position


def _is_stalled(subject: Subject, now: float) -> bool:
    return any(each.is_held_up and each.sent <= now < each.arrives for each in subject.messages)


def _draw_title(canvas: Canvas, box: FRect, name: str, role: str, color: Color) -> None:
    y = box.y - _TITLE_HEIGHT / 2
    written = canvas.text(name, (box.x, y), Style(17, color), "midleft")
    if role:
        canvas.text(role, (written.right + 8, y + 1), NOTE, "midleft")


def _draw_keys(canvas: Canvas, at: Point, feed: Feed, now: float, color: Color) -> None:
    """The movement keys and the trigger in a row, lit as the client reads them."""
    (x, y), intent = at, feed.intent
    for angle in (math.pi, math.pi / 2, -math.pi / 2, 0):
        across, down = direction(angle)
        is_held = across * intent.move_x + down * intent.move_y > 0.3
        base = along((x, y), angle, -1.5)
        corners = [along(base, angle + turn, 7) for turn in (0, 2.1, -2.1)]
        shapes.polygon(canvas, color if is_held else FAINT, corners)
        x += 15
    shapes.dot(canvas, GOLD if now - feed.clicked_at < 0.1 else FAINT, (x, y), 6)


def _draw_status(canvas: Canvas, box: FRect, scene: Scene) -> None:
    loadout = scene.seen.pawn.loadout
    name = scene.level.tuning.weapons[loadout.slot].name
    magazine, reserve = loadout.ammo[loadout.slot]
    status = f"Health {scene.seen.vitals.health} · {name} {magazine}/{reserve}"
    at = box.centerx, box.y + 16
    shapes.caption(canvas, status if scene.own_body else "Dead", at, Style(14))
