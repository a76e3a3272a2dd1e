"""Announcements, and smaller notes about your kills and pickups. One of each shows at a time."""

import math
from typing import NamedTuple

from game.client.scene import Announcement, Cue, Scene
from game.maps.layout import HEALTH
from game.rules.contacts import Zone
from game.rules.events import Kill, PickedUp
from game.view.hud.canvas import Canvas, Style, box_at, fade, label
from game.view.hud.wording import name_of
from game.view.palette import DANGER, GOLD, OWN, TEXT, Color
from game.view.stage.pickups import pickup_color

_CUES = {
    Cue.MATCH_START: ("FIGHT", OWN),
    Cue.LEAD_TAKEN: ("YOU TAKE THE LEAD", GOLD),
    Cue.LEAD_LOST: ("LEAD LOST", DANGER),
    Cue.DOUBLE_DAMAGE: ("DOUBLE DAMAGE", DANGER),
    Cue.MATCH_OVER: ("MATCH OVER", TEXT),
}


class Banner(NamedTuple):
    text: str = ""
    color: Color = TEXT
    born: float = -math.inf
    seconds: float = 2.0


class Banners:
    def __init__(self) -> None:
        self._announcement = self._note = Banner()

    def update(self, scene: Scene, now: float) -> None:
        own_id = scene.seen.player_id
        for event in scene.events:
            match event:
                case Announcement(Cue.COUNTDOWN, seconds_left):
                    self._announcement = Banner(str(seconds_left), GOLD, now, seconds=0.9)
                case Announcement(Cue.MULTI_KILL | Cue.STREAK, kills=count):
                    self._announcement = Banner(f"{count} KILLS", GOLD, now)
                case Announcement(cue):
                    self._announcement = Banner(*_CUES[cue], now)
                case Kill(killer, victim, _, zone) if killer == own_id != victim:
                    ending = " with a head shot" if zone is Zone.HEAD else ""
                    self._note = Banner(
                        f"You killed {name_of(scene.seen, victim)}{ending}", TEXT, now
                    )
                case PickedUp(player_id, index) if player_id == own_id:
                    spot = scene.level.arena.layout.pickups[index]
                    text = (
                        "Health restored" if spot.kind == HEALTH else f"Picked up the {spot.kind}"
                    )
                    self._note = Banner(text, pickup_color(scene.level.tuning, spot), now, 1.4)

    def draw_announcement(self, canvas: Canvas, now: float) -> None:
        text, color, born, seconds = self._announcement
        if alpha := fade(now - born, seconds):
            arrived = 1 - math.exp(-(now - born) / 0.07)
            centre = canvas.middle_x, 200 + 8 * arrived
            style = label(color, 54 if text.isdigit() else 38)
            words = canvas.text(text, centre, style, alpha=alpha)
            rule = box_at((centre[0], words.bottom + 5), (words.width + 24) * arrived * alpha, 3)
            canvas.bar(rule, color)

    def draw_note(self, canvas: Canvas, y: float, now: float) -> None:
        text, color, born, seconds = self._note
        if alpha := fade(now - born, seconds):
            centre, style = (canvas.middle_x, y), Style(16, color)
            canvas.panel(box_at(centre, canvas.measure(text, style) + 32, 32), alpha=0.7 * alpha)
            canvas.text(text, (centre[0], centre[1] + 1), style, alpha=alpha)
