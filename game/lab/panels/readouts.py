"""The panel that shows one instrument at a time: the shots, the ring or the delay."""

from functools import partial

from pygame import FRect

from game.lab.inspector import draw_inspector, verdict_color
from game.lab.lab import LISTED, Lab
from game.lab.panels.delay import draw_delay
from game.lab.panels.look import NOTE, backing
from game.lab.panels.ring import draw_ring
from game.lab.scenes.plan import Instrument
from game.view.palette import MUTED, TEXT
from game.view.ui import shapes
from game.view.ui.canvas import Canvas, box_at
from game.view.ui.group import WidgetGroup
from game.view.ui.widgets import Button, ClickArea

INSTRUMENTS: tuple[Instrument, ...] = ("shots", "ring", "delay")
_CHIP_WIDTH = 20


def draw_readouts(canvas: Canvas, widgets: WidgetGroup, box: FRect, lab: Lab) -> None:
    inside, experiment = backing(canvas, box), lab.experiment
    for index, name in enumerate(INSTRUMENTS):
        tab = FRect(inside.x + 68 * index, inside.y, 64, 26)
        widgets.add(
            tab, Button(name.title(), partial(lab.show, name), is_on=name == lab.instrument)
        )
    top = FRect(inside.x + 68 * len(INSTRUMENTS) + 6, inside.y, 0, 26)
    top.width = inside.right - top.x
    body = FRect(inside.x, inside.y + 34, inside.width, inside.height - 34)
    if lab.instrument == "ring":
        canvas.text("Ann's ProjectileData", (top.right, top.centery + 1), NOTE, "midright")
        draw_ring(canvas, body, experiment)
    elif lab.instrument == "delay":
        canvas.text(
            "From Ann's key to Bob's screen", (top.right, top.centery + 1), NOTE, "midright"
        )
        draw_delay(canvas, body, experiment)
    elif shot := lab.inspected:
        _draw_picker(canvas, widgets, top, lab, shot.number)
        draw_inspector(canvas, body, experiment.bench.world.level, shot.inspection)
    elif experiment.shots.in_flight:
        canvas.text("The first shot is in the air. It is judged when it stops.", body.center, NOTE)
    else:
        canvas.text("No shot yet. Play as Ann, and click to fire.", body.center, NOTE)


def _draw_picker(canvas: Canvas, widgets: WidgetGroup, box: FRect, lab: Lab, number: int) -> None:
    """A chip for each of the shots around the inspected one, in the colour of its verdict."""
    button = FRect(box.topleft, (26, box.height))
    widgets.add(button, Button("<", partial(lab.pick_neighbour, -1)))
    for index, shot in enumerate(lab.listed):
        centre = button.right + 4 + _CHIP_WIDTH * (index + 0.5), box.centery
        is_hovered = widgets.add(
            box_at(centre, _CHIP_WIDTH, box.h), ClickArea(partial(lab.pick, shot))
        )
        shapes.dot(canvas, verdict_color(shot.inspection.verdict), centre, 6)
        if shot.number == number or is_hovered:
            shapes.ring(canvas, TEXT if shot.number == number else MUTED, centre, 10)
    button.x += 34 + _CHIP_WIDTH * LISTED
    widgets.add(button, Button(">", partial(lab.pick_neighbour, 1)))
    live = FRect(button.right + 4, box.y, box.right - button.right - 4, box.height)
    widgets.add(live, Button("Newest", partial(lab.pick, None), is_on=lab.picked is None))
