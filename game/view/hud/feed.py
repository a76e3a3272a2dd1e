"""The kill feed: who killed whom, and with what. The newest few show, each for a few seconds."""

from collections import deque
from typing import NamedTuple

from pygame import FRect

from game.client.scene import Scene
from game.rules.contacts import Zone
from game.rules.events import Kill
from game.view.gun_looks import GunLook
from game.view.guns import cause_icon, look_of
from game.view.hud.canvas import MARGIN, Canvas, Style, fade
from game.view.hud.wording import killer_of, name_of, weapon_of
from game.view.palette import GOLD, INK, MUTED, OWN, TEXT, Color, mix, player_color

MAX_LINES = 5
_SECONDS = 6.0
_NAME_WIDTH = 200
_ICON_WIDTH = 64


class Line(NamedTuple):
    """The names are copied, because their players may leave while the line shows."""

    born: float
    killer: str
    killer_color: Color
    victim: str
    victim_color: Color
    gun: GunLook | None
    is_head_shot: bool


class KillFeed:
    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=MAX_LINES)

    def update(self, scene: Scene, now: float) -> None:
        seen = scene.seen
        for kill in scene.events:
            if isinstance(kill, Kill):
                killer = (
                    ("Self-inflicted", MUTED)
                    if kill.killer == kill.victim
                    else killer_of(seen, kill)
                )
                victim = name_of(seen, kill.victim), player_color(kill.victim, seen)
                weapon = weapon_of(scene.level.tuning, kill)
                gun = look_of(weapon) if weapon else None
                self._lines.appendleft(Line(now, *killer, *victim, gun, kill.zone is Zone.HEAD))

    def draw(self, canvas: Canvas, now: float) -> None:
        for row, line in enumerate(self._lines):
            if alpha := fade(now - line.born, _SECONDS):
                _draw_line(canvas, line, 30 + 31 * row, alpha)


def _draw_line(canvas: Canvas, line: Line, y: float, alpha: float) -> None:
    killer, victim = Style(14, line.killer_color), Style(14, line.victim_color)
    right = canvas.width - MARGIN - 12
    icon_right = right - canvas.measure(line.victim, victim, _NAME_WIDTH)
    icon_left = icon_right - _ICON_WIDTH
    left = icon_left - canvas.measure(line.killer, killer, _NAME_WIDTH)
    backing = mix(INK, OWN, 0.16) if OWN in (line.killer_color, line.victim_color) else INK
    canvas.panel(FRect(left - 12, y - 14, right - left + 24, 28), backing, 0.9 * alpha)
    canvas.text(line.killer, (left, y + 1), killer, "midleft", max_width=_NAME_WIDTH, alpha=alpha)
    icon = cause_icon(line.gun, canvas.pixels(46), GOLD if line.is_head_shot else TEXT)
    canvas.icon(icon, ((icon_left + icon_right) / 2, y), alpha)
    canvas.text(line.victim, (right, y + 1), victim, "midright", max_width=_NAME_WIDTH, alpha=alpha)
