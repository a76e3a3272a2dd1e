"""The screens around the game: connecting, reconnecting, and the Esc menu."""

from pygame import FRect

from game.view.hud import host_panel
from game.view.hud.prompts import Prompts, draw_key
from game.view.hud.wording import counted
from game.view.palette import FAINT, GOLD, INK, MUTED, OWN, TEXT, mix
from game.view.ui.backdrop import draw_backdrop
from game.view.ui.canvas import Canvas, Style, box_at
from game.view.ui.group import WidgetGroup
from game.view.ui.theme import BODY, draw_dots, draw_paragraph, paragraph_height
from game.view.ui.widgets import Button

RESUME, LEAVE = "Resume", "Leave match"
_MENU_WIDTH, _MENU_GAP = 460, 16
_MENU_ENDS_HEIGHT, _CONTROL_HEIGHT = 226, 30
_MAX_REASON_HEIGHT = 400

_MEANING = Style(14, mix(MUTED, TEXT, 0.5))


def draw_connecting(
    canvas: Canvas, destination: str, cancel_key: str, now: float, delay_seconds: int = 0
) -> None:
    x, y = canvas.middle_x, canvas.middle_y
    draw_backdrop(canvas)
    title = canvas.text("HINDSIGHT", (x, y - 50), Style(64, TEXT, spacing=0.3))
    canvas.bar(box_at((x, title.bottom + 8), title.width, 3), OWN)
    late = f"Spectators see the match {counted(delay_seconds, 'second')} late. It is on its way."
    canvas.text(late if delay_seconds else f"Connecting to {destination}", (x, y + 46), Style(19))
    draw_dots(canvas, (x, y + 84), now)
    canvas.text(f"{cancel_key} to cancel", (x, canvas.height - 44), Style(14, MUTED))


def draw_loading(canvas: Canvas, share_read: float, share_painted: float, leave_key: str) -> None:
    """The session reads a map and then the stage paints it. Each fills half of one bar."""
    x, y, progress = canvas.middle_x, canvas.middle_y, (share_read + share_painted) / 2
    draw_backdrop(canvas)
    canvas.text(f"Loading the map: {progress:.0%}", (x, y - 20), Style(19))
    canvas.progress(box_at((x, y + 14), 320, 6), progress, OWN)
    canvas.text(f"{leave_key} to leave", (x, canvas.height - 44), Style(14, MUTED))


def draw_reconnecting(
    canvas: Canvas, widgets: WidgetGroup, reason: str, leave: Button, now: float
) -> None:
    """Narrow enough to leave room for the chat, where a message may be half typed."""
    height = min(_MAX_REASON_HEIGHT, paragraph_height(canvas, reason, BODY, 410))
    box = box_at((canvas.middle_x, canvas.middle_y), 450, 178 + height)
    canvas.panel(box, mix(INK, FAINT, 0.2), alpha=1, rounding=10)
    canvas.text("Reconnecting", (box.centerx, box.y + 40), Style(26, GOLD))
    draw_dots(canvas, (box.centerx, box.y + 74), now)
    draw_paragraph(canvas, reason, FRect(box.x + 20, box.y + 96, 410, height), BODY)
    widgets.add(box_at((box.centerx, box.bottom - 42), 196, 40), leave)


def menu_boxes(canvas: Canvas, controls: int, *, is_host: bool) -> tuple[FRect, FRect]:
    """Where everyone's half of the menu goes, and where the host's does."""
    width = _MENU_WIDTH + (_MENU_GAP + host_panel.WIDTH) * is_host
    height = max(_MENU_ENDS_HEIGHT + _CONTROL_HEIGHT * controls, host_panel.HEIGHT * is_host)
    both = box_at((canvas.middle_x, canvas.middle_y), width, height)
    return both.move_to(width=_MENU_WIDTH), both.move_to(width=host_panel.WIDTH, right=both.right)


def draw_menu(
    canvas: Canvas,
    widgets: WidgetGroup,
    box: FRect,
    controls: list[tuple[str, str]],
    button_rows: list[list[Button]],
) -> None:
    canvas.dim(0.4)
    canvas.panel(box, mix(INK, FAINT, 0.14), alpha=1, rounding=10)
    canvas.text("HINDSIGHT", (box.centerx, box.y + 40), Style(26, TEXT, spacing=0.3))
    canvas.text("This menu does not pause the match", (box.centerx, box.y + 70), Style(13, MUTED))
    for row, (key, meaning) in enumerate(controls):
        y = box.y + 108 + _CONTROL_HEIGHT * row
        draw_key(canvas, key, (box.x + 146, y), "midright")
        canvas.text(meaning, (box.x + 162, y + 1), _MEANING, "midleft")
    for buttons, y in zip(button_rows, (box.bottom - 92, box.bottom - 44), strict=True):
        step = 416 / len(buttons)
        for place, button in enumerate(buttons):
            widgets.add(
                box_at((box.centerx - 208 + (place + 0.5) * step, y), step - 12, 40), button
            )


def controls_of(key: Prompts, *, is_spectator: bool) -> list[tuple[str, str]]:
    """Each key, and what it does."""
    watching = [
        (key["another_player"], "Watch another player"),
        (key["the_leader"], "Watch whoever leads"),
        (key["overview"], "The overview, for a projector"),
    ]
    playing = [
        (key["move"], "Move"),
        (key["aim"], "Aim"),
        (key["fire"], "Fire (hold to charge the railgun)"),
        (key["second_fire"], "Sights, or the weapon's second fire"),
        (key["dodge"], "Dodge"),
        (key["shield"], "Shield (parries as it goes up)"),
        (key["reload"], "Reload, or clear a jam"),
        (key["weapons"], "Choose a weapon"),
    ]
    return [
        *(watching if is_spectator else playing),
        (key["scores"], "Scores"),
        (key["chat"], "Chat" if is_spectator else f"Chat ({key['team_chat']}: to your team)"),
        (key["mute"], "Sound on or off"),
        (key["net_graph"], "Net graph"),
        ("F11", "Full screen"),
    ]
