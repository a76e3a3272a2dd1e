"""Which map comes next: the next in turn that suits the number of players."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.level import Level
from game.rules.units import MAX_PLAYERS


class MapChoice(NamedTuple):
    level: Level
    fewest_players: int = 1
    most_players: int = MAX_PLAYERS
    is_in_rotation: bool = True  # otherwise it is played only on command

    @property
    def name(self) -> str:
        return self.level.arena.layout.name

    def misfit(self, players: int) -> int:
        return max(0, self.fewest_players - players, players - self.most_players)


def next_map(choices: Sequence[MapChoice], current: Level, players: int) -> Level:
    """If none suits, take the one that comes nearest. The current map is last in line."""
    at = next((at for at, choice in enumerate(choices) if choice.level is current), -1)
    in_turn = [each for each in (*choices[at + 1 :], *choices[: at + 1]) if each.is_in_rotation]
    return min(in_turn, key=lambda choice: choice.misfit(players)).level if in_turn else current
