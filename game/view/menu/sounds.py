"""The menus' small sounds. They also let a person hear the volume as they set it."""

from typing import TYPE_CHECKING

from game.view.menu.page import Page
from game.view.ui.text_field import TextField

if TYPE_CHECKING:
    from game.view.sound.speaker import Speaker

_NAMES = ("menu/open", "menu/move", "menu/change")


class MenuSounds:
    def __init__(self) -> None:
        self._speaker: Speaker | None = None
        self._before: tuple[object, ...] = ()

    def follow(self, page: Page | None, volume_percent: int, now: float) -> None:
        """Play the sound of a new page, focus or value. The first opens the audio device."""
        before, self._before = self._before, ()
        if page:  # typing is silent
            value = None if isinstance(page.focused, TextField) else page.focused.value
            self._before = page, page.focused, value
        changes = zip(_NAMES, before, self._before, strict=False)
        if name := next((name for name, old, new in changes if old != new), None):
            from game.view.sound.hearing import Heard
            from game.view.sound.speaker import Speaker

            self._speaker = self._speaker or Speaker(_NAMES)
            self._speaker.volume = volume_percent / 100
            self._speaker.play([Heard(name)], now)
