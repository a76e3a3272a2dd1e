"""What shows while you are not fighting: your death, whom you watch, scores and the results."""

import math
from typing import NamedTuple

from pygame import FRect

from game.client.scene import Scene
from game.rules.contacts import Zone
from game.rules.events import Kill
from game.rules.perception import Perception
from game.rules.tuning import Weapon
from game.rules.units import TICK_SECONDS
from game.view.follower import Follower
from game.view.guns import cause_icon, look_of
from game.view.hud.canvas import Canvas, Style, box_at, label
from game.view.hud.scoreboard import draw_table, rows_of, table_box
from game.view.hud.wording import counted, killer_of, ordinal, weapon_of
from game.view.palette import DANGER, FAINT, GOLD, MUTED, OWN, TEXT, Color, player_color


class Death(NamedTuple):
    killer: str
    color: Color
    weapon: Weapon | None
    is_head_shot: bool


def death_in(scene: Scene) -> Death | None:
    """The viewer's own death, if it is among this scene's events."""
    seen = scene.seen
    for kill in scene.events:
        if isinstance(kill, Kill) and kill.victim == seen.player_id:
            killer = ("Yourself", OWN) if kill.killer == kill.victim else killer_of(seen, kill)
            return Death(*killer, weapon_of(scene.level.tuning, kill), kill.zone is Zone.HEAD)
    return None


def draw_death(canvas: Canvas, scene: Scene, death: Death | None) -> None:
    """Sits low, so that the place where you fell stays in view."""
    box = box_at((canvas.middle_x, canvas.height - 112), 460, 176)
    canvas.panel(box, alpha=1, rounding=10)
    x = box.centerx
    if death:
        canvas.text("KILLED BY", (x, box.y + 25), label(DANGER))
        canvas.text(death.killer, (x, box.y + 56), Style(30, death.color), max_width=box.width - 40)
        _draw_cause(canvas, death, x, box.y + 96)
    else:
        canvas.text("YOU DIED", (x, box.y + 62), label(DANGER, 30))
    seconds = max(0, scene.seen.vitals.respawn_tick - scene.seen.tick) * TICK_SECONDS
    canvas.text(f"Respawning in {max(1, math.ceil(seconds))}", (x, box.y + 135), Style(15))
    share = 1 - seconds / (scene.level.tuning.player.respawn_seconds or 1)
    _draw_progress(canvas, box_at((x, box.bottom - 20), box.width - 48, 4), share)


def draw_watching(canvas: Canvas, seen: Perception, follower: Follower) -> None:
    box, data = (
        box_at((canvas.middle_x, canvas.height - 80), 420, 112),
        seen.roster.get(follower.player_id),
    )
    x, width = box.centerx, box.width - 32
    canvas.panel(box, rounding=10)
    title = "WATCHING THE LEADER" if data and follower.is_on_the_leader else "WATCHING"
    canvas.text(title, (x, box.y + 18), label(MUTED, 11))
    if data is None:
        canvas.text("Nobody is playing yet", (x, box.centery + 4), Style(20))
        return
    style = Style(24, player_color(data.player_id, seen))
    canvas.text(data.nickname, (x, box.y + 44), style, max_width=width)
    facts = [
        ordinal(data.statistic_position),
        counted(data.kills, "kill"),
        counted(data.deaths, "death"),
    ]
    canvas.text(
        " · ".join(facts + ["respawning"] * (not data.is_alive)), (x, box.y + 71), Style(14)
    )
    keys = "Click, ← or →: another player     ↑: the leader"
    canvas.text(keys, (x, box.y + 95), Style(12, MUTED), max_width=width)


def draw_scores(canvas: Canvas, scene: Scene) -> None:
    canvas.dim(0.5)
    box = table_box(scene.seen, (canvas.middle_x, canvas.middle_y + 40))
    name, y = scene.level.arena.layout.name.upper(), box.y - 18
    canvas.text(name, (box.x + 12, y), label(TEXT, 16), "midleft", max_width=box.width - 200)
    playing = sum(data.is_connected for data in scene.seen.roster.values())
    canvas.text(counted(playing, "player"), (box.right - 12, y), Style(14, MUTED), "midright")
    draw_table(canvas, scene.seen, box)


def draw_results(canvas: Canvas, scene: Scene) -> None:
    canvas.dim(0.26)
    seen, x = scene.seen, canvas.middle_x
    box = table_box(seen, (x, canvas.middle_y + 36))
    canvas.text("MATCH OVER", (x, box.y - 112), label(MUTED, 14))
    canvas.text(_verdict(seen), (x, box.y - 71), Style(46, GOLD))
    if own := seen.roster.get(seen.player_id):
        summary = (
            f"You finished {ordinal(own.statistic_position)} with {counted(own.kills, 'kill')}"
        )
        canvas.text(summary, (x, box.y - 28), Style(16))
    draw_table(canvas, seen, box)
    seconds = seen.match.seconds_left(seen.tick) or 0
    has_company = sum(data.is_connected for data in seen.roster.values()) > 1
    coming = f"{'Next match' if has_company else 'Skirmish'} in {max(1, math.ceil(seconds))}"
    canvas.text(coming, (x, box.bottom + 26), Style(17))
    share = 1 - seconds / scene.level.tuning.match.results_seconds
    _draw_progress(canvas, box_at((x, box.bottom + 47), 240, 4), share)


def _verdict(seen: Perception) -> str:
    winner = next(iter(rows_of(seen)), None)
    if winner is None or winner.kills == 0:
        return "Nobody scored"
    return "You win" if winner.player_id == seen.player_id else f"{winner.nickname} wins"


def _draw_cause(canvas: Canvas, death: Death, middle_x: float, y: float) -> None:
    if death.weapon is None:
        canvas.icon(cause_icon(None, canvas.pixels(64), TEXT), (middle_x, y))
        return
    words = death.weapon.name.upper() + (" · HEAD SHOT" if death.is_head_shot else "")
    style = label(GOLD if death.is_head_shot else MUTED)
    left = middle_x - (canvas.measure(words, style, 340) + 76) / 2
    canvas.icon(cause_icon(look_of(death.weapon), canvas.pixels(64), TEXT), (left + 32, y))
    canvas.text(words, (left + 76, y), style, "midleft", max_width=340)


def _draw_progress(canvas: Canvas, box: FRect, share: float) -> None:
    canvas.bar(box, FAINT)
    canvas.bar(box.move_to(width=box.width * min(1.0, max(0.0, share))), OWN)
