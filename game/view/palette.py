"""The colours that the arena and the HUD share.

The ground is mid-toned so that anything bright matters. Cyan always means you, and no other
player is given anything near it. Colours that must be told apart differ in lightness as well as
in hue, so that they stay apart for colour-blind players: tests/view/test_palette.py checks it.
"""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from game.rules.colours import Outfit, deal_outfits, usual_colour
from game.rules.perception import Perception
from game.rules.records import Team

Color = tuple[int, int, int]

BLACK: Color = (0, 0, 0)
WHITE: Color = (255, 255, 255)
VOID: Color = (7, 9, 14)
INK: Color = (10, 13, 20)
FLOOR: Color = (27, 32, 43)
UNSEEN: Color = (148, 150, 178)  # multiplies the ground that is out of sight

TEXT: Color = (234, 240, 248)
MUTED: Color = (143, 156, 178)
FAINT: Color = (62, 72, 92)

OWN: Color = (72, 232, 255)
GOOD: Color = (48, 204, 140)
GOLD: Color = (255, 214, 92)
DANGER: Color = (255, 72, 72)
FIRE: Color = (255, 176, 72)
HOT: Color = (255, 248, 220)
SMOKE: Color = (132, 138, 154)
SHIELD: Color = (170, 200, 255)
ENERGY: Color = (116, 140, 255)

_RIVALS: tuple[Color, ...] = (
    (238, 151, 34),
    (255, 91, 175),
    (255, 255, 90),
    (138, 115, 255),
    (245, 39, 55),
    (184, 223, 41),
    (253, 197, 163),
    (197, 76, 197),
)
PLAYER_COLORS = (OWN, *_RIVALS)
TEAM_COLORS: Mapping[Team, Color] = {
    Team.NONE: TEXT,
    Team.RED: (255, 84, 60),
    Team.BLUE: (62, 132, 255),
}
COLOR_NAMES = ("Any", "Orange", "Pink", "Yellow", "Violet", "Red", "Lime", "Peach", "Magenta")
_STRANGERS: tuple[Color, ...] = ((236, 120, 255), (150, 255, 110), (255, 232, 110), (255, 140, 170))


def color_for(name: str) -> Color:
    """For something of a mod's that this client has no look for. Every client picks the same."""
    return _STRANGERS[zlib.crc32(name.encode(errors="replace")) % len(_STRANGERS)]


class Appearance(NamedTuple):
    """How one player looks on this screen. Everyone on a team wears its colour, and so do you."""

    color: Color
    is_striped: bool  # Stripes tell a player from another of the same colour.
    team: Team
    is_own: bool


class _Appearances(dict[int, Appearance]):
    """By player id, for one scoreboard. A frame asks for each of them many times."""

    def __init__(self, seen: Perception) -> None:
        super().__init__()
        self.roster, self.viewer_id = seen.roster, seen.player_id

    def __missing__(self, player_id: int) -> Appearance:
        data, is_own = self.roster.get(player_id), player_id == self.viewer_id
        if data and data.team:
            found = Appearance(TEAM_COLORS[data.team], False, data.team, is_own)
        elif is_own:
            found = Appearance(OWN, False, Team.NONE, is_own)
        else:
            dealt = deal_outfits(tuple(self.roster.values())).get(player_id)
            colour, is_striped = dealt or Outfit(usual_colour(player_id))
            found = Appearance(PLAYER_COLORS[colour], is_striped, Team.NONE, is_own)
        self[player_id] = found
        return found


_last_appearances: list[_Appearances] = []


def appearances(seen: Perception) -> Mapping[int, Appearance]:
    """Look up any player's id in this, even that of one who has left the scoreboard."""
    for kept in _last_appearances:
        is_same = kept.roster is seen.roster or kept.roster == seen.roster
        if is_same and kept.viewer_id == seen.player_id:
            return kept
    _last_appearances[:] = [_Appearances(seen)]
    return _last_appearances[0]


def player_color(player_id: int, seen: Perception) -> Color:
    return appearances(seen)[player_id].color


def is_striped(player_id: int, seen: Perception) -> bool:
    return appearances(seen)[player_id].is_striped


def team_of(player_id: int, seen: Perception) -> Team:
    return appearances(seen)[player_id].team


def mix(start: Color, end: Color, share: float) -> Color:
    """Go `share` of the way from one colour to another, and no farther than either."""
    if not 0 < share < 1:
        return end if share >= 1 else start
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
        round(start[2] + (end[2] - start[2]) * share),
    )


def shaded(color: Color, brightness: float) -> Color:
    """Darker, or brighter as far as each channel can go."""
    red, green, blue = color
    return (
        min(255, round(red * brightness)),
        min(255, round(green * brightness)),
        min(255, round(blue * brightness)),
    )


def dimmed(color: Color, brightness: float) -> Color:
    return mix(BLACK, color, brightness)
