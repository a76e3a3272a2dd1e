"""What the lab draws over an arena, and no player's screen would show."""

import math

from pygame import FRect

from game.client.scene import Scene
from game.lab import pen
from game.lab.feeds import TRAIL_FRAMES, Feed
from game.lab.inspector import draw_zones
from game.maps.layout import Point
from game.rules.bodies import Bodies
from game.rules.inspection import Inspection
from game.view.hud.canvas import Canvas, Style, box_at
from game.view.hud.wording import name_of
from game.view.palette import DANGER, GOLD, TEXT, WHITE, Color, mix, player_color

_APART_TILES = 0.25  # two places nearer than this are drawn as one
_LABELLED_TILES = 1.1


class Overlay:
    def __init__(
        self, canvas: Canvas, box: FRect, origin: Point, scale: float, scene: Scene
    ) -> None:
        """`origin` is where the map's corner falls, and `scale` the units to a tile."""
        self._canvas, self._box, self._origin, self._scale = canvas, box, origin, scale
        self._scene = scene
        self._radius = scene.level.tuning.player.radius * scale

    def trails(self, feed: Feed, bodies: Bodies) -> None:
        """A dot for each recent frame: smooth motion spaces them evenly."""
        for key, body in bodies.items():
            color, last = player_color(key, self._scene.seen), None
            for age, place in enumerate(reversed(feed.trails.get(key, ()))):
                if place != last and math.dist(place, body.position) > 0.5:
                    pen.dot(self._canvas, color, self._at(place), 2, 1 - age / TRAIL_FRAMES)
                last = place

    def ghosts(self, drawn: Bodies, truth: Bodies) -> None:
        """Where the server has each player at this instant."""
        for key in drawn.keys() & truth.keys():
            apart = math.dist(drawn[key].position, truth[key].position)
            if apart > _APART_TILES and drawn[key].life == truth[key].life:
                centre = self._at(truth[key].position)
                pen.ring(self._canvas, TEXT, centre, self._radius + 1, is_dashed=True)
                if apart > _LABELLED_TILES:
                    self._label("on the server", truth[key].position, TEXT, drawn)

    def hidden(self, bodies: Bodies) -> None:
        """Those that the client was sent, and that walls hide."""
        for key, body in bodies.items():
            pen.ring(self._canvas, DANGER, self._at(body.position), self._radius + 2)
            name = name_of(self._scene.seen, key)
            self._write(f"{name}: sent", body.position, -1, mix(DANGER, WHITE, 0.35))

    def rewind(self, shot: Inspection) -> None:
        """The hit zones that a shot was tested against, and its ray."""
        if shot.is_projectile or shot.judged is None:
            return
        for end in shot.ends:
            pen.line(self._canvas, GOLD, self._at(shot.origin), self._at(end))
        draw_zones(self._canvas, self._scene.level.tuning, self._at(shot.judged), self._scale, 0.9)
        if shot.rewind_ms:
            self._label(f"{shot.rewind_ms} ms back", shot.judged, GOLD, self._scene.bodies)

    def names(self, bodies: Bodies) -> None:
        seen = self._scene.seen
        for key, body in bodies.items():
            color = mix(player_color(key, seen), WHITE, 0.3)
            self._write(name_of(seen, key), body.position, -1, color)
        for target in seen.targets.values():
            if words := str(target.damage or target.label):
                self._write(words, (target.x, target.y), -1, TEXT)

    def _label(self, text: str, place: Point, color: Color, bodies: Bodies) -> None:
        """Under a place or, if a player is there, over it."""
        x, y = place
        is_crowded = any(abs(b.x - x) < 2 and 0.3 < b.y - y < 2.4 for b in bodies.values())
        self._write(text, place, -1 if is_crowded else 1, color)

    def _write(self, text: str, place: Point, way: int, color: Color) -> None:
        (x, y), style = self._at(place), Style(13, color, has_outline=True)
        box = box_at((x, y + way * (self._radius + 11)), self._canvas.measure(text, style) + 6, 18)
        self._canvas.text(text, box.clamp(self._box).center, style)

    def _at(self, place: Point) -> Point:
        return self._origin[0] + place[0] * self._scale, self._origin[1] + place[1] * self._scale
