"""Pages that say one thing or ask one question, in a box in the middle of the window."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.protocol.handshake import MAX_SECRET_LENGTH
from game.rules.units import MAX_NICKNAME_LENGTH
from game.view.menu.page import BUTTON_HEIGHT, ROW_HEIGHT, Page
from game.view.palette import DANGER, OWN, TEXT, Color, mix
from game.view.ui.canvas import Canvas, Style, box_at
from game.view.ui.text_field import TextField
from game.view.ui.theme import BODY, RIM, draw_card, draw_dots, draw_paragraph, paragraph_height
from game.view.ui.widgets import Button

_WIDTH, _PADDING = 780, 40
_MAX_TEXT_HEIGHT = 420


class Dialog(Page):
    """The last button must be the safe choice. It has the focus, and Esc presses it too."""

    hides_the_match = False
    inset_height = 0.0  # room between the text and the buttons

    def __init__(
        self, heading: str, text: str, buttons: Sequence[Button], color: Color = TEXT
    ) -> None:
        super().__init__(buttons, buttons[-1], buttons[-1].action)
        self.heading, self.text = heading, text
        self._buttons, self._color = buttons, color

    def compose(self, canvas: Canvas, now: float) -> None:
        width = _WIDTH - 2 * _PADDING
        text_height = min(_MAX_TEXT_HEIGHT, paragraph_height(canvas, self.text, BODY, width))
        height = 200 + text_height + self.inset_height
        box = box_at((canvas.middle_x, canvas.middle_y), _WIDTH, height)
        draw_card(canvas, box, mix(RIM, self._color, 0.5 * (self._color != TEXT)), rounding=12)
        canvas.text(self.heading, (box.centerx, box.y + 50), Style(26, self._color))
        text = FRect(box.x + _PADDING, box.y + 88, width, text_height)
        draw_paragraph(canvas, self.text, text, BODY)
        self.fill_inset(canvas, FRect(text.x, text.bottom + 22, width, ROW_HEIGHT), now)
        for index, button in enumerate(self._buttons):
            x = box.centerx + 238 * (index - (len(self._buttons) - 1) / 2)
            button.box = box_at((x, box.bottom - 58), 224, BUTTON_HEIGHT)

    def fill_inset(self, canvas: Canvas, inset: FRect, now: float) -> None:
        """For the dialogs that have one."""


class Waiting(Dialog):
    inset_height = 26

    def __init__(self, heading: str, text: str, cancel: Callable[[], None]) -> None:
        super().__init__(heading, text, [Button("Cancel", cancel)])

    def fill_inset(self, canvas: Canvas, inset: FRect, now: float) -> None:
        draw_dots(canvas, inset.midtop, now)


class _Prompt(Dialog):
    """A dialog with one text field, which has the focus."""

    inset_height = ROW_HEIGHT + 22

    def add_field(self, field: TextField) -> None:
        self._field = field
        self.widgets.insert(0, field)
        self.set_focus(field)

    def fill_inset(self, canvas: Canvas, inset: FRect, now: float) -> None:
        self._field.box = inset


class PasswordPrompt(_Prompt):
    def __init__(
        self, title: str, wrong: str, join: Callable[[str], None], back: Callable[[], None]
    ) -> None:
        """`wrong` is the password that has just been refused, if one has."""
        super().__init__(
            "Wrong password" if wrong else "Password needed",
            f"Ask the host for the password of {title}.",
            [Button("Join", self.submit, OWN), Button("Back", back)],
            DANGER if wrong else TEXT,
        )
        self._join = join
        self.add_field(TextField("Password", wrong, MAX_SECRET_LENGTH, is_secret=True))

    def submit(self) -> None:
        self._join(self._field.value)


class NamePrompt(_Prompt):
    def __init__(self, suggestion: str, go_on: Callable[[str], None], back: Callable[[], None]):
        super().__init__(
            "What is your name?",
            "Others see it above your head and on the scoreboard. You can change it in Settings.",
            [Button("Go on", self.submit, OWN), Button("Back", back)],
        )
        self._go_on = go_on
        self.add_field(TextField("Name", "", MAX_NICKNAME_LENGTH, suggestion))

    def submit(self) -> None:
        self._go_on(self._field.value.strip() or self._field.placeholder)


def keep_running_question(
    stop: Callable[[], None], keep: Callable[[], None], stay: Callable[[], None]
) -> Dialog:
    text = (
        "Stopping it ends the match for everyone.\n"
        "If you keep it, the others play on, even after you quit.\n"
        "It ends when you come back and stop it, or once it has long been empty."
    )
    buttons = Button("Stop it", stop, DANGER), Button("Keep it running", keep), Button("Stay", stay)
    return Dialog("Keep your game running?", text, buttons)
