"""What the lab draws over an arena, and no player's screen would show."""

import math
from typing import NamedTuple

from pygame import FRect

from game.client.scene import Scene
from game.lab.feeds import TRAIL_FRAMES, Feed
from game.lab.inspector import draw_zones
from game.maps.layout import Point
from game.rules.bodies import Bodies
from game.rules.shot_reports import Inspection
from game.rules.units import POSITION_STEPS
from game.view.hud.wording import name_of
from game.view.palette import DANGER, GOLD, TEXT, WHITE, Color, mix, player_color
from game.view.ui import shapes
from game.view.ui.canvas import Canvas, Style, box_at

_APART_TILES = 0.25  # two places nearer than this are drawn as one
_SHORTEST_ARROW_TILES = 0.6  # a smaller correction is drawn this long, so that it shows
_LABELLED_TILES = 0.9
_ALARM = mix(DANGER, WHITE, 0.35)

Ways = tuple[tuple[int, int], ...]  # the sides that a label may take, best first
_ABOVE: Ways = (0, -1), (1, 0), (0, 1), (-1, 0)
_BELOW: Ways = (0, 1), (1, 0), (0, -1), (-1, 0)


class _Label(NamedTuple):
    text: str
    place: Point
    style: Style
    ways: Ways


class Overlay:
    def __init__(
        self, canvas: Canvas, box: FRect, origin: Point, scale: float, scene: Scene
    ) -> None:
        """`origin` is where the map's corner falls, and `scale` the units to a tile."""
        self._canvas, self._box, self._origin, self._scale = canvas, box, origin, scale
        self._scene = scene
        self._radius = scene.level.tuning.player.radius * scale
        self._labels: list[_Label] = []

    def trails(self, feed: Feed, bodies: Bodies) -> None:
        """A dot for each recent frame: smooth motion spaces them evenly."""
        for key, body in bodies.items():
            color, last = player_color(key, self._scene.seen), None
            for age, place in enumerate(reversed(feed.trails.get(key, ()))):
                if place != last and math.dist(place, body.position) > 0.5:
                    shapes.dot(self._canvas, color, self._at(place), 2, 1 - age / TRAIL_FRAMES)
                last = place

    def corrections(self, feed: Feed, since: float) -> None:
        """An arrow for each recent correction of a client's own player, however small."""
        for time, start, (x, y) in feed.corrections:
            if time > since and (size := math.dist(start, (x, y))) > 1 / POSITION_STEPS:
                grown = max(1, _SHORTEST_ARROW_TILES / size)
                end = start[0] + (x - start[0]) * grown, start[1] + (y - start[1]) * grown
                shapes.arrow(self._canvas, _ALARM, self._at(start), self._at(end))

    def ghosts(self, drawn: Bodies, truth: Bodies) -> None:
        """Where the server has each player at this instant."""
        for key in drawn.keys() & truth.keys():
            apart = math.dist(drawn[key].position, truth[key].position)
            if apart > _APART_TILES and drawn[key].life == truth[key].life:
                centre = self._at(truth[key].position)
                shapes.ring(self._canvas, TEXT, centre, self._radius + 1, is_dashed=True)
                if apart > _LABELLED_TILES:
                    self._label("on the server", truth[key].position, TEXT, _BELOW)

    def hidden(self, bodies: Bodies) -> None:
        """Those that the client was sent, and that walls hide."""
        for key, body in bodies.items():
            shapes.ring(self._canvas, DANGER, self._at(body.position), self._radius + 2)
            name = name_of(self._scene.seen, key)
            self._label(f"{name}: sent", body.position, _ALARM)

    def rewind(self, shot: Inspection, is_picked: bool) -> None:
        """The hit zones that a shot was tested against, and its ray."""
        if shot.is_projectile or shot.judged is None:
            return
        if not is_picked and math.dist(shot.judged, shot.present or shot.judged) < _APART_TILES:
            return  # they would only cover the player
        for end in shot.ends:
            shapes.line(self._canvas, GOLD, self._at(shot.origin), self._at(end))
        draw_zones(self._canvas, self._scene.level.tuning, self._at(shot.judged), self._scale, 0.9)
        if shot.rewind_ms:
            self._label(f"{shot.rewind_ms} ms back", shot.judged, GOLD, _BELOW)

    def names(self, bodies: Bodies) -> None:
        seen = self._scene.seen
        for key, body in bodies.items():
            color = mix(player_color(key, seen), WHITE, 0.3)
            self._label(name_of(seen, key), body.position, color)
        for target in seen.targets.values():
            if words := str(target.damage or target.label):
                self._label(words, (target.x, target.y), TEXT)

    def callout(self, text: str, place: Point) -> None:
        self._labels.insert(0, _Label(text, place, Style(16, _ALARM, has_outline=True), _BELOW))

    def write_labels(self) -> None:
        """Call it last. Each label takes its first side that is clear of the marks and the rest."""
        side = 2 * self._radius
        taken = [box_at(self._at(label.place), side, side) for label in self._labels]
        for text, place, style, ways in self._labels:
            (x, y), width = self._at(place), self._canvas.measure(text, style) + 4
            reach = self._radius + 6 + width / 2, self._radius + 11
            boxes = [
                box_at((x + dx * reach[0], y + dy * reach[1]), width, 17).clamp(self._box)
                for dx, dy in ways
            ]
            taken.append(min(boxes, key=lambda box: len(box.collidelistall(taken))))
            self._canvas.text(text, taken[-1].center, style)

    def _label(self, text: str, place: Point, color: Color, ways: Ways = _ABOVE) -> None:
        self._labels.append(_Label(text, place, Style(14, color, has_outline=True), ways))

    def _at(self, place: Point) -> Point:
        return self._origin[0] + place[0] * self._scale, self._origin[1] + place[1] * self._scale
