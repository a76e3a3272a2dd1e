"""The title page, and the pages that open from it or from a match.

Host and Join are made once and then kept, so whatever was typed in them is still there on coming
back. Each is imported when it is first opened, so that the title does not wait for it.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.client.connect.destination import Destination
from game.client.profile.preferences import PreferenceFile
from game.protocol.setup import MatchSetup
from game.server.app.launcher import HostOptions
from game.view.menu.dialogs import NamePrompt
from game.view.menu.keys import KeysPage
from game.view.menu.page import Page
from game.view.menu.settings import SettingsPage
from game.view.menu.title import PlayButton, TitlePage, practice_mode
from game.view.palette import GOOD
from game.view.ui.widgets import Button
from net.transport.address import Address

if TYPE_CHECKING:
    from game.view.menu.match import Match


class MainMenu:
    def __init__(
        self,
        preferences: PreferenceFile,
        show: Callable[[Page], None],
        host: Callable[[HostOptions], None],
        join: Callable[[Destination, bool], None],
        leave: Callable[[], None],
        asks_name: bool = False,
    ) -> None:
        self.title: Page | None = None
        self.kept: Destination | None = None  # a server of one's own that was left running
        self.open_lab: Callable[[], None] | None = None
        self.watch: Callable[[Path], None] | None = None  # a replay
        self._preferences, self._show = preferences, show
        self._host, self._join, self._leave = host, join, leave
        self._asks_name = asks_name
        self._host_page: Page | None = None
        self._join_page: Page | None = None

    def forget_kept(self, address: Address) -> None:
        if self.kept is not None and self.kept.address == address:
            self.kept = None

    def with_name(self, then: Callable[[], None], back: Callable[[], None]) -> None:
        """Ask someone who has never played for their name first."""
        current = self._preferences.current

        def go_on(name: str) -> None:
            self._preferences.change(name=name)
            self._preferences.save()
            then()

        if self._asks_name and not (current.name or current.has_seen_controls):
            self._show(NamePrompt(current.nickname, go_on, back))
        else:
            then()

    def open_title(self) -> None:
        bots, skill = self._preferences.current.bots, self._preferences.current.bot_skill
        rivals = f"{bots} {skill} bot{'s' * (bots != 1)}"
        play, host, join = (
            partial(self.with_name, action, self.open_title)
            for action in (self._play_against_bots, self.open_host, self._open_join)
        )
        buttons: list[Button] = [
            PlayButton(play, rivals, self._preferences),
            Button("Host", host, note="Start a game on this network"),
            Button("Join", join, note="Find a game, or type its address"),
        ]
        if self.open_lab:
            buttons.append(Button("Netcode lab", self.open_lab))
        if watch := self.watch:
            buttons.append(Button("Replays", partial(self._open_replays, watch)))
        buttons.append(Button("Settings", partial(self.open_settings, self.open_title)))
        buttons.append(Button("Quit", self._leave))
        if kept := self.kept:
            note = "It is still running"
            buttons.insert(
                0, Button("Back to your game", lambda: self._join(kept, False), GOOD, note)
            )
        last = self.title.focused.label if self.title and not kept else ""
        self.title = TitlePage(buttons, self._preferences)
        self.title.set_focus(next((each for each in buttons if each.label == last), buttons[0]))
        self._show(self.title)

    def _play_against_bots(self) -> None:
        self._preferences.save()
        current = self._preferences.current
        practice = HostOptions("Practice", bots=current.bots, bot_skill=current.bot_skill)
        self._host(practice._replace(is_private=True, mode=practice_mode(current)))

    def open_host(self) -> None:
        from game.view.menu.host import HostPage

        self._host_page = self._host_page or HostPage(
            self._preferences,
            self._host,
            self.open_title,
            may_record=self.watch is not None,
            show=self._show,
        )
        self._show(self._host_page)

    def _open_join(self) -> None:
        from game.view.menu.join import JoinPage

        self._join_page = self._join_page or JoinPage(
            self._preferences, self._join, self.open_title
        )
        self._show(self._join_page)

    def _open_replays(self, watch: Callable[[Path], None]) -> None:
        from game.view.menu.replays import ReplaysPage

        self._show(ReplaysPage(watch, self.open_title))

    def open_settings(self, back: Callable[[], None], *, is_in_match: bool = False) -> None:
        def open_keys() -> None:
            self._show(KeysPage(self._preferences, lambda: self._show(page)))

        page = SettingsPage(self._preferences, back, open_keys, is_in_match=is_in_match)
        self._show(page)

    def open_next_match(self, match: "Match", back: Callable[[], None]) -> None:
        from game.view.menu.next_match import NextMatchPage, commands_for

        session, to = match.connection.session, match.connection.destination
        if (choices := session.host_choices) is None or session.core is None:
            return

        def apply(setup: MatchSetup) -> None:
            match.commands += commands_for(choices.chosen, setup)
            if to.host_key and not to.is_private:  # It is one's own game, from the Host page.
                hosting = self._preferences.current.hosting
                self._preferences.change(hosting=hosting._replace(setup=setup))
                self._preferences.save()
            back()

        maps = [each.name for each in session.core.welcome.maps]
        self._show(NextMatchPage(choices, maps, self._show, apply, back))
