"""The host's half of the Esc menu. Each button only sends a command that could have been typed.

Commands refer to players by id, so a misleading name cannot redirect one. A kick or a ban
takes two presses, because the list moves as people come and go.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.client.scene import Scene
from game.client.session import Session
from game.protocol.handshake import Welcome
from game.protocol.setup import HostChoices
from game.protocol.spectators import spectator_id
from game.rules.perception import Perception
from game.rules.records import MatchState
from game.view.hud.header import MAX_JOIN_ADDRESSES, join_heading
from game.view.hud.wording import lit
from game.view.palette import DANGER, FAINT, GOLD, GOOD, INK, MUTED, OWN, Color, mix, player_color
from game.view.ui.canvas import Canvas, Style, label
from game.view.ui.group import WidgetGroup
from game.view.ui.theme import shortened
from game.view.ui.widgets import Button, Choice, Stepper, Switch, Value

WIDTH, HEIGHT = 730, 568
PLAYERS_ON_A_PAGE = 13
_LEFT_WIDTH, _RIGHT_WIDTH, _PADDING, _ROW = 290, 362, 24, 32
_HEADING = label(MUTED, 11)


class Member(NamedTuple):
    id: str  # in the form that commands use
    name: str
    color: Color
    mark: str = ""  # for those who cannot be banned


class HostPanel:
    """A new one is made for each welcome, and each time the menu opens."""

    def __init__(
        self,
        welcome: Welcome,
        widgets: WidgetGroup,
        session: Session,
        open_next_match: Callable[[], None],
    ) -> None:
        self._widgets, self._session, self._command = widgets, session, session.command
        self._open_next_match = open_next_match
        self._maps = [each.name for each in welcome.maps]
        self._chosen: dict[str, Any] = {}  # by label; an untouched choice shows the current state
        self._page = 0
        self._armed = ""  # the command that one more press will send

    def turn_page(self, pages: int) -> None:
        self._page += pages

    def draw(
        self, canvas: Canvas, box: FRect, scene: Scene, join_addresses: Sequence[str], reply: str
    ) -> None:
        canvas.panel(box, mix(INK, FAINT, 0.14), alpha=1, rounding=10)
        row = FRect(box.x + _PADDING, box.y + 48, _LEFT_WIDTH, _ROW)
        _draw_join_addresses(canvas, row, join_addresses)
        self._draw_match(canvas, row.move(0, 112), scene.seen)
        self._draw_map(canvas, row.move(0, 256), scene.level.arena.layout.name)
        if self._session.host_choices:
            self._draw_next_match(canvas, row.move(0, 368), self._session.host_choices)
        self._draw_players(
            canvas, row.move_to(width=_RIGHT_WIDTH, right=box.right - _PADDING), scene
        )
        canvas.bar(FRect(row.x, box.bottom - 52, box.width - 2 * _PADDING, 1), FAINT)
        words = reply or "Type /help in the chat for every command."
        style, width = Style(14, GOOD if reply else MUTED), box.width - 2 * _PADDING
        canvas.text(words, (row.x, box.bottom - 26), style, "midleft", max_width=width)

    def _draw_match(self, canvas: Canvas, row: FRect, seen: Perception) -> None:
        match = seen.match
        _draw_heading(canvas, row, "MATCH")
        half = row.move_to(width=row.width / 2 - 4)
        if match.state is MatchState.SKIRMISH and match.is_held:
            first = Button("Start the match", partial(self._command, "start"), GOOD, name="hold")
        else:
            first = Button("Hold in Skirmish", partial(self._command, "hold"), GOLD, name="hold")
        self._widgets.add(half, first)
        restart = Button("Restart", partial(self._command, "restart"), GOLD)
        self._widgets.add(half.move_to(right=row.right), restart)
        lobby, left = self._session.lobby, half.move(0, 38)
        words, command = ("End the pause", "resume") if lobby.is_paused else ("Pause", "pause")
        self._widgets.add(left, Button(words, partial(self._command, command), OWN, name="pause"))
        may_be_ready = match.state is MatchState.SKIRMISH and seen.player_id in seen.roster
        if lobby.requires_ready and may_be_ready:
            is_ready = seen.player_id not in lobby.unready
            words, command = ("Not ready", "ready off") if is_ready else ("I am ready", "ready")
            ready = Button(words, partial(self._command, command), GOOD, name="ready")
            self._widgets.add(left.move_to(right=row.right), ready)
        check = Switch("Everyone must be ready", lobby.requires_ready, self._require_ready)
        self._widgets.add(row.move(0, 76), check)

    def _require_ready(self, is_on: bool) -> None:
        self._command(f"readycheck {'on' if is_on else 'off'}")

    def _draw_map(self, canvas: Canvas, row: FRect, playing: str) -> None:
        _draw_heading(canvas, row, "MAP")
        maps = self._maps or [playing]
        name = self._choose(row, Choice("Map", maps, playing if playing in maps else maps[0]))
        change = Button("Change map", partial(self._command, f"map {name}"), OWN)
        self._widgets.add(row.move(0, 38), change)

    def _draw_next_match(self, canvas: Canvas, row: FRect, choices: HostChoices) -> None:
        _draw_heading(canvas, row, "NEXT MATCH")
        name, mode = choices.upcoming
        title = next(
            (each.title for each in choices.modes if each.name == mode), choices.modes[0].title
        )
        words = shortened(canvas, f"{title} on {name}", Style(15), row.width)
        canvas.text(words, (row.x, row.y + 10), Style(15), "midleft", max_width=row.width)
        change = Button("Mode, maps, mods, limits and bots", self._open_next_match, OWN)
        self._widgets.add(row.move(0, 28), change)
        self._widgets.add(
            row.move(0, 68), Button("Go to it now", partial(self._command, "next"), GOLD)
        )

    def _choose(self, row: FRect, choice: Choice[Value]) -> Value:
        """Draw a choice, and return what is chosen in it."""
        choice.value = self._chosen.get(choice.label, choice.value)
        choice.on_change = partial(self._chosen.__setitem__, choice.label)
        self._widgets.add(row, choice)
        return choice.value

    def _draw_players(self, canvas: Canvas, row: FRect, scene: Scene) -> None:
        spectators = self._session.spectators
        here = _members(scene.seen, spectators)
        pages = max(1, math.ceil(len(here) / PLAYERS_ON_A_PAGE))
        self._page %= pages
        watching = f"  ·  WATCHING: {len(spectators)}" if spectators else ""
        _draw_heading(canvas, row, f"PLAYERS: {len(here) - len(spectators)}{watching}")
        for number, member in enumerate(here[self._page * PLAYERS_ON_A_PAGE :][:PLAYERS_ON_A_PAGE]):
            self._draw_member(canvas, row.move(0, _ROW * number), member)
        if pages > 1:
            stepper = Stepper(f"Page {self._page + 1} of {pages}", self.turn_page)
            stepper.name = "page"
            self._widgets.add(row.move(0, _ROW * PLAYERS_ON_A_PAGE + 6), stepper)

    def _draw_member(self, canvas: Canvas, row: FRect, member: Member) -> None:
        y, style = row.centery + 1, Style(15, lit(member.color))
        canvas.text(member.id, (row.x, y), Style(12, MUTED), "midleft", max_width=34)
        canvas.text(member.name, (row.x + 38, y), style, "midleft", max_width=row.width - 176)
        ban = FRect(row.right - 60, row.y + 3, 60, row.height - 6)
        if member.mark != "YOU":
            self._add_confirmed_button(ban.move(-68, 0), "Kick", f"kick {member.id}")
        if member.mark:
            canvas.text(member.mark, (ban.centerx, y), _HEADING)
        else:
            self._add_confirmed_button(ban, "Ban", f"ban {member.id}")

    def _add_confirmed_button(self, box: FRect, verb: str, command: str) -> None:
        if self._armed == command and self._widgets.focus_name != command:
            self._armed = ""
        text, color = ("Sure?", DANGER) if self._armed == command else (verb, MUTED)
        self._widgets.add(
            box, Button(text, partial(self._send_if_confirmed, command), color, name=command)
        )

    def _send_if_confirmed(self, command: str) -> None:
        if self._armed == command:
            self._command(command)
        self._armed = "" if self._armed == command else command


def _members(seen: Perception, spectators: Mapping[int, str]) -> list[Member]:
    """People, then spectators, then bots."""
    members = []
    for key, data in sorted(seen.roster.items()):
        if data.is_connected:
            mark = "YOU" if key == seen.player_id else "BOT" if data.is_bot else ""
            members.append(Member(f"#{key}", data.nickname, player_color(key, seen), mark))
    for number, name in spectators.items():
        members.append(Member(spectator_id(number), f"{name} (watching)", MUTED))
    return sorted(members, key=lambda member: member.mark == "BOT")


def _draw_heading(canvas: Canvas, row: FRect, words: str) -> None:
    canvas.text(words, (row.x, row.y - 15), _HEADING, "midleft")


def _draw_join_addresses(canvas: Canvas, row: FRect, join_addresses: Sequence[str]) -> None:
    _draw_heading(canvas, row, join_heading(join_addresses))
    for number, address in enumerate(join_addresses[:MAX_JOIN_ADDRESSES]):
        at = row.x, row.y + 13 + 26 * number
        canvas.text(address, at, Style(19, OWN), "midleft", max_width=row.width)
    if not join_addresses:
        canvas.text("No address to share", (row.x, row.y + 13), Style(15, MUTED), "midleft")
