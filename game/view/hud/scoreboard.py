"""The table of players, for Tab and for the results.

It splits into columns as the server fills, so that everyone who is playing always has a row.
Only players who have left are ever dropped for lack of room, and the lowest of those go first.
"""

import math

from pygame import FRect

from game.rules.perception import Perception
from game.rules.world import MatchState, PlayerData
from game.view.hud.canvas import Canvas, Style, box_at, label
from game.view.palette import DANGER, FAINT, GOLD, INK, MUTED, OWN, TEXT, Color, mix, player_color

MAX_ROWS = 66
MAX_HEIGHT = 500
_ROWS_IN_A_COLUMN = 22
_COLUMN_WIDTHS = {1: 640, 2: 560, 3: 408}
_HEADER_HEIGHT = 40
_PADDING = 12


def rows_of(seen: Perception) -> list[PlayerData]:
    kept = sorted(seen.roster.values(), key=lambda d: (not d.is_connected, d.statistic_position))
    return sorted(kept[:MAX_ROWS], key=lambda data: data.statistic_position)


def table_box(seen: Perception, centre: tuple[float, float]) -> FRect:
    """Where the table goes, so that a caller can put a title above it."""
    columns, rows, row_height = _shape(min(MAX_ROWS, len(seen.roster)))
    height = _HEADER_HEIGHT + rows * row_height + _PADDING
    return box_at(centre, columns * _COLUMN_WIDTHS[columns] + _PADDING, height)


def draw_table(canvas: Canvas, seen: Perception, box: FRect) -> None:
    players = rows_of(seen)
    columns, rows, row_height = _shape(len(players))
    canvas.panel(box, mix(INK, FAINT, 0.14), alpha=1, rounding=10)
    for column in range(columns):
        left, width = box.x + _PADDING + column * _COLUMN_WIDTHS[columns], _COLUMN_WIDTHS[columns]
        row = FRect(left, box.y + _HEADER_HEIGHT, width - _PADDING, row_height)
        _draw_header(canvas, row.move(0, -_HEADER_HEIGHT), is_tight=columns == 3)
        for data in players[column * rows : (column + 1) * rows]:
            _draw_row(canvas, row, data, seen, is_tight=columns == 3)
            row = row.move(0, row_height)


def _shape(count: int) -> tuple[int, int, float]:
    """Columns, rows in each, and the height of a row."""
    columns = max(1, math.ceil(count / _ROWS_IN_A_COLUMN))
    rows = max(1, math.ceil(count / columns))
    return columns, rows, min(36, (MAX_HEIGHT - _HEADER_HEIGHT - _PADDING) / rows)


def _number_edges(row: FRect, is_tight: bool) -> list[float]:
    """The right edges of kills, deaths and ping."""
    step = 36 if is_tight else 74
    return [row.right - 10 - step * place for place in (2.1, 1.1, 0)]


def _draw_header(canvas: Canvas, row: FRect, is_tight: bool) -> None:
    y, style = row.y + 21, label(MUTED, 10)
    canvas.text("PLAYER", (row.x + 44, y), style, "midleft")
    titles = ("K", "D", "PING") if is_tight else ("KILLS", "DEATHS", "PING")
    for title, x in zip(titles, _number_edges(row, is_tight), strict=True):
        canvas.text(title, (x, y), style, "midright")
    canvas.bar(FRect(row.x, row.y + _HEADER_HEIGHT - 5, row.width, 1), FAINT)


def _draw_row(
    canvas: Canvas, row: FRect, data: PlayerData, seen: Perception, is_tight: bool
) -> None:
    size, y, own_id = min(17, 0.64 * row.height), row.centery + 1, seen.player_id
    color, edges = TEXT if data.is_connected else MUTED, _number_edges(row, is_tight)
    if data.player_id == own_id:
        canvas.panel(row, mix(INK, OWN, 0.22), alpha=1, rounding=5)
    place = Style(size, GOLD if data.statistic_position == 1 else MUTED)
    canvas.text(str(data.statistic_position), (row.x + 27, y), place, "midright", max_width=26)
    canvas.bar(box_at((row.x + 35.5, y - 1), 3, size), player_color(data.player_id, seen))
    mark, mark_color = _mark(data, seen.match.state)
    room = edges[0] - row.x - 44 - (64 if is_tight else 90)
    name = canvas.text(
        data.nickname, (row.x + 44, y), Style(size, color), "midleft", max_width=room
    )
    if mark:
        canvas.text(mark, (name.right + 6, y + 1), Style(0.66 * size, mark_color), "midleft")
    ping = "BOT" if data.is_bot else str(data.ping_ms) if data.is_connected else "-"
    cells = (str(data.kills), color), (str(data.deaths), color), (ping, MUTED)
    for (text, shade), x in zip(cells, edges, strict=True):
        style = Style(0.8 * size if shade == MUTED else size, shade)
        canvas.text(text, (x, y), style, "midright", max_width=30 if is_tight else 48)


def _mark(data: PlayerData, state: MatchState) -> tuple[str, Color]:
    if not data.is_connected:
        return "LEFT", MUTED
    return "" if data.is_alive or state is MatchState.FINISHED else "DEAD", DANGER
