"""What follows what in the window: the pages, the match, and a server of one's own.

On screen there is a page, a match, a question over a match, or a `Screen` such as the lab. A server
that was started here is stopped by `close`, however the program ends, unless its host has answered
"Keep it running".

The network and the match take far longer to import than the title page takes to draw, so each is
imported when it is first needed.
"""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.client.connect.destination import Destination
from game.client.profile.preferences import PreferenceFile
from game.maps.layout import Point
from game.rules.perception import Pilot
from game.server.app.launcher import HostedServer, HostingError, HostOptions
from game.view.input.gamepad import Gamepad, as_taps
from game.view.menu.dialogs import Dialog, PasswordPrompt, Waiting, keep_running_question
from game.view.menu.main_menu import MainMenu
from game.view.menu.page import Page
from game.view.menu.page_switcher import PageSwitcher
from game.view.menu.sounds import MenuSounds
from game.view.palette import DANGER, OWN
from game.view.render.draw_list import DrawList
from game.view.render.software import Target, drawing_on
from game.view.screen import Screen, ScreenError, draw_screen
from game.view.ui.canvas import Canvas, Typesetter
from game.view.ui.text_field import TextField
from game.view.ui.widgets import Button
from net.transport.address import Address
from net.transport.link import PERFECT_LINK, LinkProfile

if TYPE_CHECKING:
    from game.client.connect.server_connection import ServerConnection
    from game.view.menu.match import Match

_CLOSING = (pygame.QUIT, pygame.WINDOWCLOSE)


class Flow:
    """Everything in the window. `window.py` calls `frame`, and at the end `close`."""

    def __init__(
        self,
        preferences: PreferenceFile,
        link: LinkProfile = PERFECT_LINK,
        *,
        straight_to: Destination | Callable[[], Screen] | None = None,
        bot: Pilot | None = None,
        lab: Callable[[], Screen] | None = None,
        replay: Callable[[Path], Screen] | None = None,
        udp: bool = True,
        asks_name: bool = False,
    ) -> None:
        """`straight_to` skips the menu, and the flow then quits instead of returning to it."""
        self.preferences, self.is_done = preferences, False
        self.gamepad, self._pages, self._sounds = Gamepad(), PageSwitcher(), MenuSounds()
        self.match: Match | None = None
        self.screen: Screen | None = None
        self.last_connection: ServerConnection | None = None
        self._link, self._udp, self._bot, self._straight_to = link, udp, bot, straight_to
        self._main_menu = MainMenu(
            preferences, self.show, self._host, self._join_from_page, self.quit, asks_name
        )
        if lab:
            self._main_menu.open_lab = lambda: self._open(lab, "The lab cannot start")
        if replay:
            self._main_menu.watch = lambda file: self._open(
                lambda: replay(file), "Cannot play this"
            )
        self._typesetter: Typesetter | None = None
        self._server: HostedServer | None = None
        self._options = HostOptions()  # of that server
        self._origin: Page | None = None  # where to go back to if a connection fails
        self._passwords: dict[Address, str] = {}  # for this run only

    @property
    def page(self) -> Page | None:
        return self._pages.page

    @property
    def has_the_mouse(self) -> bool:
        return self.page is None and self.match is not None and self.match.app.has_the_mouse

    @property
    def is_typing(self) -> bool:
        if self.page is not None:
            return isinstance(self.page.focused, TextField)
        return self.match is not None and self.match.app.is_typing

    def frame(self, target: Target, events: list[pygame.Event], pointer: Point, now: float) -> None:
        """`target` is a draw list or a surface. Positions, in `events` too, are in its pixels."""
        with drawing_on(target) as draws:
            self._frame(draws, events, pointer, now)

    def _frame(
        self, draws: DrawList, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        canvas = self._canvas_on(draws)
        if any(event.type in _CLOSING for event in events):
            self._leave(then=self.quit)
        self._poll_server()
        events = self.gamepad.translate([each for each in events if each.type not in _CLOSING], now)
        if self.page is not None:
            self._handle_page_events(events)
            events = []  # the click that starts a match is not a shot
        if self.match is not None:
            self._play(self.match, draws, events, pointer, now)
        if self.screen is not None:
            draw_screen(self.screen, draws, as_taps(events), pointer, now)
            if self.screen.is_done:
                self._end(then=self._go_back)
        self._present_page(canvas, pointer, now)

    def show(self, page: Page | None) -> None:
        self._pages.show(page)

    def quit(self) -> None:
        self.is_done = True

    def close(self) -> None:
        try:
            self._end()
        finally:
            self.show(None)

    def _canvas_on(self, draws: DrawList) -> Canvas:
        if self._typesetter is None:  # the first frame: fonts and screens need the open window
            self._typesetter = Typesetter()
            self._begin()
        return Canvas(draws, self._typesetter)

    def _present_page(self, canvas: Canvas, pointer: Point, now: float) -> None:
        mouse = None if self.gamepad.is_in_use else pointer
        self._pages.draw(
            canvas, mouse, now, is_over=self.match is not None, pad_brand=self.gamepad.brand
        )
        volume_percent = self.preferences.current.volume_percent
        self._sounds.follow(None if self.match else self.page, volume_percent, now)

    def _begin(self) -> None:
        if isinstance(to := self._straight_to, Destination):
            self._main_menu.with_name(lambda: self._join(to), back=self.quit)
        elif to:
            self.screen = to()  # an error here is for the command line to report
        else:
            self._go_home()

    def _open(self, opener: Callable[[], Screen], heading: str) -> None:
        self._origin = self.page
        try:
            self.screen = opener()
            self.show(None)
        except ScreenError as error:
            self._report(heading, str(error))

    def _handle_page_events(self, events: list[pygame.Event]) -> None:
        for event in events:
            if event.type == pygame.DROPFILE and self.page is self._main_menu.title:
                self._main_menu.open_host()
            if not self.is_done:
                self._pages.handle(event)

    def _play(
        self,
        match: "Match",
        draws: DrawList,
        events: list[pygame.Event],
        pointer: Point,
        now: float,
    ) -> None:
        if self.page is None:
            match.play(draws, events, pointer, now)
        else:
            match.idle(draws, now)
        if match.connection.session.failure is not None:
            self._fail(match, match.connection.session.failure)
        elif match.app.wants_to_quit:
            self._leave(then=self._go_home if match.has_begun else self._go_back)
        elif match.app.overlays.wanted_page == "settings":
            match.app.overlays.step_back()
            self._main_menu.open_settings(back=lambda: self.show(None), is_in_match=True)
        elif match.app.overlays.wanted_page == "next match":
            match.app.overlays.step_back()
            self._main_menu.open_next_match(match, back=lambda: self.show(None))

    def _host(self, options: HostOptions) -> None:
        self._origin, self._options, self._server = self.page, options, HostedServer(options)
        heading = "Getting the bots ready" if options.is_private else "Starting your game"
        self.show(Waiting(heading, "", lambda: self._end(then=self._go_back)))

    def _poll_server(self) -> None:
        if self._server is None:
            return
        import_module("game.view.menu.match")  # while the server starts, and not after it

        try:
            address = self._server.poll()
        except HostingError as error:
            self._end()
            self._report("The server has a problem", str(error))
            return
        if address is not None and isinstance(self.page, Waiting):
            self._join(_own_game(self._server, self._options, address))

    def _join_from_page(self, to: Destination, is_locked: bool) -> None:
        """Ask for the password first if the game is locked and no saved token would let us in."""
        from game.client.connect.server_connection import has_saved_token

        self._origin = self.page
        to = to._replace(password=self._passwords.get(to.address, to.password))
        if is_locked and not (to.password or has_saved_token(to, self.preferences.current)):
            self._ask_password(to)
        else:
            self._join(to)

    def _ask_password(self, to: Destination) -> None:
        def join(password: str) -> None:
            self._passwords[to.address] = password
            self._join(to._replace(password=password))

        self.show(PasswordPrompt(to.title, to.password, join, self._go_back))

    def _join(self, to: Destination) -> None:
        from game.view.menu.match import Match

        self.show(None)
        self.match = Match(to, self.preferences, self._link, self._bot, self._udp)
        self.last_connection = self.match.connection

    def _fail(self, match: "Match", reason: str) -> None:
        to = match.connection.destination
        heading = "Disconnected" if match.has_begun else "Cannot join"
        is_gone = to.is_private or self._server is not None  # one's own server ends here too
        self._end()
        self._main_menu.forget_kept(to.address)
        if match.lacks_password:
            self._ask_password(to)
        elif is_gone:
            self._report(heading, reason)
        else:
            self._report(heading, reason, Button("Try again", lambda: self._join(to)))

    def _report(self, heading: str, reason: str, *others: Button) -> None:
        back = Button("Quit" if self._straight_to else "Back", self._go_back, OWN)
        self.show(Dialog(heading, reason, [*others, back], DANGER))

    def _leave(self, then: Callable[[], None]) -> None:
        """Leave the match, if there is one. Its host is first asked about the server."""
        match = self.match
        if match is None or not match.is_host or match.connection.destination.is_private:
            self._end(then)
            return

        def stop() -> None:
            if self._server is None:  # it was kept before, so it is no longer this one's child
                match.connection.session.command("stop")
            self._main_menu.kept = None
            self._end(then)

        def keep() -> None:
            if self._server is not None:
                self._server.keep_running()
            self._main_menu.kept = match.connection.destination
            self._end(then)

        match.app.overlays.step_back()
        self.show(keep_running_question(stop, keep, stay=lambda: self.show(None)))

    def _end(self, then: Callable[[], None] = lambda: None) -> None:
        match, server, self.match, self._server = self.match, self._server, None, None
        screen, self.screen = self.screen, None
        try:
            if screen is not None:
                screen.close()
            if match is not None:
                match.close()
        finally:
            if server is not None:
                server.stop()
        then()

    def _go_back(self) -> None:
        if self._origin is None or self._origin is self._main_menu.title:
            self._go_home()
        else:
            self.show(self._origin)

    def _go_home(self) -> None:
        if self._straight_to:
            self.quit()
        else:
            self._main_menu.open_title()


def _own_game(server: HostedServer, options: HostOptions, address: Address) -> Destination:
    return Destination(
        address,
        "a match against bots" if options.is_private else options.name,
        options.password,
        host_key=server.host_key,
        join_addresses=server.join_addresses,
        is_private=options.is_private,
        is_sharing=bool(options.share),
    )
