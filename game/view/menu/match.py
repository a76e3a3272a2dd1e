"""A connection to a server and its `App`. The match goes on while a dialog covers it."""

from collections import deque

import pygame

from game.client.connect.destination import Destination
from game.client.connect.server_connection import ServerConnection, techniques_of
from game.client.profile.preferences import PreferenceFile, Preferences
from game.maps.layout import Point
from game.rules.perception import Pilot
from game.view.app import App
from game.view.render.draw_list import DrawList
from game.view.sound.speaker import Speaker
from game.view.visual_settings import VisualSettings
from net.rate_limit import RateLimit
from net.transport.link import LinkProfile

RETRY_SECONDS = 120.0  # long, because a person can give up sooner

_COMMANDS_PER_SECOND, _COMMAND_BURST = 1.5, 6  # well within what a server takes
_PASSWORD_REFUSALS = ("needs a password", "wrong password")


class Match:
    def __init__(
        self,
        to: Destination,
        file: PreferenceFile,
        link: LinkProfile,
        bot: Pilot | None,
        udp: bool = True,
    ) -> None:
        self._file, preferences = file, file.current
        self._is_first = not (preferences.has_seen_controls or bot or to.spectate)
        # Making the sounds takes most of a second. After connecting, it would use up the player's
        # spawn protection before they had seen anything.
        speaker = Speaker()
        self.connection = ServerConnection(to, preferences, link, RETRY_SECONDS, udp)
        visuals = VisualSettings(shows_controls=self._is_first)
        self.app = App(self.connection.session, to.title, bot, visuals=visuals, speaker=speaker)
        self._apply(preferences)
        self.app.opens_on_overview = to.overview
        self.app.loads_in_steps = True
        self.app.join_addresses = self.connection.destination.shown_addresses
        self._pointer: Point = (0, 0)
        self.commands = deque[str]()  # These are sent in order, as the server's limit allows.
        self._command_limit = RateLimit(_COMMANDS_PER_SECOND, _COMMAND_BURST)

    @property
    def has_begun(self) -> bool:
        return self.connection.session.core is not None

    @property
    def is_host(self) -> bool:
        core = self.connection.session.core
        return core is not None and core.welcome.is_host

    @property
    def lacks_password(self) -> bool:
        failure = self.connection.session.failure or ""
        return any(words in failure for words in _PASSWORD_REFUSALS)

    def play(self, draws: DrawList, events: list[pygame.Event], pointer: Point, now: float) -> None:
        self._pointer = pointer
        self._frame(draws, events, now)
        if self._is_first and self.app.scene:
            self._is_first = False
            self._file.change(has_seen_controls=True)
            self._file.save()

    def idle(self, draws: DrawList, now: float) -> None:
        """Keep up with the server while a page has the keys and the mouse."""
        self._frame(draws, [], now)

    def close(self) -> None:
        self.connection.close()
        self.app.speaker.sustain(())

    def _frame(self, draws: DrawList, events: list[pygame.Event], now: float) -> None:
        if self._file.current is not self._applied:  # Settings can be opened during a match.
            self._apply(self._file.current)
        self.app.frame(draws, events, self._pointer, now)
        may_send = self.commands and self._command_limit.allow(now)
        if may_send and self.connection.session.command(self.commands[0]):
            self.commands.popleft()

    def _apply(self, preferences: Preferences) -> None:
        self._applied, app = preferences, self.app
        app.visuals = app.visuals._replace(
            screen_shake=preferences.screen_shake,
            flashes=preferences.flashes,
            brightness_percent=preferences.brightness_percent,
        )
        app.speaker.volume = preferences.volume_percent / 100
        app.controls.auto_switch = preferences.auto_switch
        app.use_bindings(preferences.bindings)
        self.connection.session.use(techniques_of(preferences))
