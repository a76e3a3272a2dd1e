"""The host's half of the Esc menu. Each button only sends a command that could have been typed.

Players are named to the server by id, so no name can turn a command on someone else. A kick or a
ban takes two presses, because the list moves as people come and go.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.bots.skill import SKILLS
from game.client.scene import Scene
from game.protocol.handshake import Welcome
from game.rules.perception import Perception
from game.rules.units import MAX_PLAYERS
from game.rules.world import Match, MatchState, PlayerData
from game.view.hud.buttons import Button, Buttons
from game.view.hud.canvas import Canvas, Style, label
from game.view.hud.header import MAX_INVITATIONS
from game.view.palette import DANGER, FAINT, GOLD, GOOD, INK, MUTED, OWN, TEXT, mix, player_color

WIDTH = 730
PLAYERS_ON_A_PAGE = 13
_SKILLS = ("", *SKILLS)  # a client is not told the bots' skill, so the first leaves it alone
_LEFT_WIDTH, _RIGHT_WIDTH, _PADDING, _ROW = 290, 362, 24, 32
_HEADING = label(MUTED, 11)


class HostPanel:
    """Good for one welcome, and one opening of the menu."""

    def __init__(self, welcome: Welcome, buttons: Buttons, command: Callable[[str], bool]) -> None:
        self._buttons, self._command = buttons, command
        self._maps = [each.name for each in welcome.maps]
        self._chosen: dict[str, int] = {}  # by stepper; until one is touched it shows what is so
        self._page = 0
        self._armed = ""  # the command that one more press will send

    def turn_page(self, pages: int) -> None:
        self._page += pages

    def draw(
        self, canvas: Canvas, box: FRect, scene: Scene, invitations: Sequence[str], reply: str
    ) -> None:
        canvas.panel(box, mix(INK, FAINT, 0.14), alpha=1, rounding=10)
        row = FRect(box.x + _PADDING, box.y + 48, _LEFT_WIDTH, _ROW)
        _draw_invitations(canvas, row, invitations)
        self._draw_match(canvas, row.move(0, 122), scene.seen.match)
        self._draw_map(canvas, row.move(0, 204), scene.level.arena.layout.name)
        self._draw_bots(canvas, row.move(0, 326), scene)
        self._draw_players(
            canvas, row.move_to(width=_RIGHT_WIDTH, right=box.right - _PADDING), scene
        )
        canvas.bar(FRect(row.x, box.bottom - 52, box.width - 2 * _PADDING, 1), FAINT)
        words = reply or "Type /help in the chat for every command."
        style, width = Style(14, GOOD if reply else MUTED), box.width - 2 * _PADDING
        canvas.text(words, (row.x, box.bottom - 26), style, "midleft", max_width=width)

    def _draw_match(self, canvas: Canvas, row: FRect, match: Match) -> None:
        _draw_heading(canvas, row, "MATCH")
        half = row.move_to(width=row.width / 2 - 4)
        if match.state is MatchState.SKIRMISH and match.is_held:
            first = Button("hold", "Start the match", partial(self._command, "start"), GOOD)
        else:
            first = Button("hold", "Hold in Skirmish", partial(self._command, "hold"), GOLD)
        self._buttons.draw(canvas, half, first)
        restart = Button("restart", "Restart", partial(self._command, "restart"), GOLD)
        self._buttons.draw(canvas, half.move_to(right=row.right), restart)

    def _draw_map(self, canvas: Canvas, row: FRect, playing: str) -> None:
        _draw_heading(canvas, row, "MAP")
        maps = self._maps or [playing]
        name = maps[
            self._step(canvas, row, "map", maps, maps.index(playing) if playing in maps else 0)
        ]
        change = Button("map", "Change map", partial(self._command, f"map {name}"), OWN)
        self._buttons.draw(canvas, row.move(0, 40), change)

    def _draw_bots(self, canvas: Canvas, row: FRect, scene: Scene) -> None:
        _draw_heading(canvas, row, "BOTS")
        playing = sum(data.is_bot and data.is_connected for data in scene.seen.roster.values())
        counts = [f"{count} bot{'s' * (count != 1)}" for count in range(MAX_PLAYERS + 1)]
        count = self._step(canvas, row, "count", counts, playing)
        skills = [skill.capitalize() or "Same skill" for skill in _SKILLS]
        skill = _SKILLS[self._step(canvas, row.move(0, 40), "skill", skills, 0)]
        apply = Button("bots", "Set bots", partial(self._command, f"bots {count} {skill}"), OWN)
        self._buttons.draw(canvas, row.move(0, 80), apply)

    def _step(self, canvas: Canvas, row: FRect, name: str, choices: list[str], usual: int) -> int:
        """Draw a choice between two arrows, and return which one is chosen."""
        chosen = self._chosen.get(name, usual) % len(choices)

        def step(steps: int) -> None:
            self._chosen[name] = self._chosen.get(name, usual) + steps

        canvas.panel(row, INK, alpha=1)
        at = row.centerx, row.centery + 1
        canvas.text(choices[chosen], at, Style(15), max_width=row.width - 100)
        self._draw_arrows(canvas, row, name, step)
        return chosen

    def _draw_arrows(
        self, canvas: Canvas, row: FRect, name: str, step: Callable[[int], None]
    ) -> None:
        box = row.move_to(width=40)
        self._buttons.draw(canvas, box, Button(f"{name} back", "<", partial(step, -1)))
        onward = Button(f"{name} on", ">", partial(step, 1))
        self._buttons.draw(canvas, box.move_to(right=row.right), onward)

    def _draw_players(self, canvas: Canvas, row: FRect, scene: Scene) -> None:
        here = [data for data in scene.seen.roster.values() if data.is_connected]
        here.sort(key=lambda data: (data.is_bot, data.player_id))
        pages = max(1, math.ceil(len(here) / PLAYERS_ON_A_PAGE))
        self._page %= pages
        _draw_heading(canvas, row, f"PLAYERS: {len(here)}")
        for number, data in enumerate(here[self._page * PLAYERS_ON_A_PAGE :][:PLAYERS_ON_A_PAGE]):
            self._draw_player(canvas, row.move(0, _ROW * number), data, scene.seen)
        if pages > 1:
            foot = row.move(0, _ROW * PLAYERS_ON_A_PAGE + 6)
            words = f"Page {self._page + 1} of {pages}"
            canvas.text(words, (foot.centerx, foot.centery + 1), Style(14, MUTED))
            self._draw_arrows(canvas, foot, "page", self.turn_page)

    def _draw_player(self, canvas: Canvas, row: FRect, data: PlayerData, seen: Perception) -> None:
        own_id = seen.player_id
        y, number = row.centery + 1, f"#{data.player_id}"
        canvas.text(number, (row.x, y), Style(12, MUTED), "midleft", max_width=34)
        style = Style(15, mix(player_color(data.player_id, seen), TEXT, 0.3))
        canvas.text(data.nickname, (row.x + 38, y), style, "midleft", max_width=row.width - 176)
        ban = FRect(row.right - 60, row.y + 3, 60, row.height - 6)
        if data.player_id == own_id or data.is_bot:
            canvas.text("BOT" if data.is_bot else "YOU", (ban.centerx, y), _HEADING)
        if data.player_id != own_id:
            self._draw_expulsion(canvas, ban.move(-68, 0), "Kick", f"kick {number}")
        if data.player_id != own_id and not data.is_bot:
            self._draw_expulsion(canvas, ban, "Ban", f"ban {number}")

    def _draw_expulsion(self, canvas: Canvas, box: FRect, verb: str, command: str) -> None:
        if self._armed == command and self._buttons.focus != command:
            self._armed = ""
        text, color = ("Sure?", DANGER) if self._armed == command else (verb, MUTED)
        self._buttons.draw(canvas, box, Button(command, text, partial(self._expel, command), color))

    def _expel(self, command: str) -> None:
        if self._armed == command:
            self._command(command)
        self._armed = "" if self._armed == command else command


def _draw_heading(canvas: Canvas, row: FRect, words: str) -> None:
    canvas.text(words, (row.x, row.y - 15), _HEADING, "midleft")


def _draw_invitations(canvas: Canvas, row: FRect, invitations: Sequence[str]) -> None:
    _draw_heading(canvas, row, "OTHERS JOIN AT")
    for number, address in enumerate(invitations[:MAX_INVITATIONS]):
        at = row.x, row.y + 13 + 26 * number
        canvas.text(address, at, Style(19, OWN), "midleft", max_width=row.width)
    if not invitations:
        canvas.text("No address to share", (row.x, row.y + 13), Style(15, MUTED), "midleft")
