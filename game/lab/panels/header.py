"""The scene's name and its explanation, the clock's buttons, and the list of scenes."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.lab.lab import SPEEDS, Lab
from game.lab.panels.look import HEADING, NOTE, backing
from game.lab.scenes.catalogue import SCENES
from game.view.palette import GOLD, INK, MUTED, OWN, TEXT, mix
from game.view.ui import shapes
from game.view.ui.canvas import Canvas, Style, box_at
from game.view.ui.group import WidgetGroup
from game.view.ui.theme import WELL
from game.view.ui.widgets import Button, ClickArea

_SPEED_NAMES = ("Full speed", "1/4", "1/16")


def draw_header(
    canvas: Canvas, widgets: WidgetGroup, box: FRect, lab: Lab, leave: Callable[[], None]
) -> None:
    plan, row = lab.experiment.plan, FRect(box.topleft, (30, 30))
    widgets.add(row, Button("<", partial(lab.turn_scene, -1)))
    title = FRect(row.right + 4, row.y, 350, 30)
    widgets.add(title, Button("", partial(_list_scenes, lab, True)))
    canvas.text(plan.title, (title.x + 14, title.centery + 1), Style(20), "midleft")
    x, y = title.right - 18, title.centery
    shapes.polygon(canvas, MUTED, [(x - 5, y - 2), (x + 5, y - 2), (x, y + 4)])
    widgets.add(row.move(title.right + 4 - row.x, 0), Button(">", partial(lab.turn_scene, 1)))
    _draw_clock(canvas, widgets, FRect(box.right - 696, box.y, 590, 30), lab)
    words = "Leave" if lab.experiment.controlled else "Leave (Esc)"  # Esc first hands back control
    widgets.add(FRect(box.right - 96, box.y, 96, 30), Button(words, leave))
    canvas.text(plan.explanation, (box.x, box.y + 46), Style(16), "midleft", max_width=box.width)


def _draw_clock(canvas: Canvas, widgets: WidgetGroup, box: FRect, lab: Lab) -> None:
    def slot(x: float, width: float) -> FRect:
        return FRect(box.x + x, box.y, width, box.height)

    tick = f"Tick {lab.experiment.bench.world.tick}"
    canvas.text(tick, (box.x - 100, box.centery + 1), NOTE, "midleft")
    words, color = ("Play (P)", GOLD) if lab.is_paused else ("Pause (P)", MUTED)
    widgets.add(slot(0, 96), Button(words, lab.toggle_pause, color, is_on=lab.is_paused))
    widgets.add(slot(100, 88), Button("Step (N)", lab.step))
    places = slot(204, 96), slot(304, 52), slot(360, 52)
    for speed, name, place in zip(SPEEDS, _SPEED_NAMES, places, strict=True):
        widgets.add(place, Button(name, partial(lab.set_speed, speed), is_on=lab.speed == speed))
    widgets.add(slot(428, 162), Button("Restart (Backspace)", lab.restart))


def draw_finding(canvas: Canvas, box: FRect, lab: Lab) -> None:
    """What the scene has measured, and what to try next."""
    experiment, y = lab.experiment, box.centery + 1
    hint = canvas.text(experiment.plan.suggestion, (box.right, y), Style(15, MUTED), "midright")
    canvas.text("TRY", (hint.x - 10, y), HEADING._replace(color=OWN), "midright")
    finding, room = experiment.finding, hint.x - 64 - box.x
    style = Style(18, GOLD if finding else MUTED)
    canvas.text(finding or "Measuring...", (box.x, y), style, "midleft", max_width=room)


def draw_scene_list(canvas: Canvas, widgets: WidgetGroup, lab: Lab) -> None:
    canvas.dim(0.3)
    widgets.add(
        FRect(0, 0, canvas.width, canvas.height), ClickArea(partial(_list_scenes, lab, False))
    )
    inside = backing(canvas, box_at((canvas.middle_x, canvas.middle_y), 1200, 708))
    rows = (len(SCENES) + 1) // 2
    width, height = inside.width / 2, inside.height / rows
    for index, plan in enumerate(SCENES.values()):
        corner = inside.x + width * (index // rows), inside.y + height * (index % rows)
        card = FRect(corner, (width, height)).inflate(-8, -8)
        is_hovered = widgets.add(card, ClickArea(partial(lab.open, plan.name)))
        fill = mix(INK, OWN, 0.24) if plan.name == lab.experiment.plan.name else WELL
        canvas.panel(card, mix(fill, TEXT, 0.1 * is_hovered), alpha=1)
        canvas.text(str(index + 1), (card.x + 26, card.y + 21), Style(18, OWN))
        canvas.text(plan.title, (card.x + 52, card.y + 21), Style(18), "midleft")
        canvas.text(plan.name, (card.right - 14, card.y + 21), NOTE, "midright")
        shapes.paragraph(
            canvas, plan.explanation, (card.x + 52, card.y + 37), NOTE, card.width - 64
        )


def _list_scenes(lab: Lab, is_listed: bool) -> None:
    lab.is_choosing_a_scene = is_listed
