"""What each player did in a match besides scoring. The results screen draws its awards from it."""

from collections.abc import Mapping
from typing import NamedTuple


class Tally(NamedTuple):
    shots: int = 0  # pulls of the trigger, however many pellets each had
    hits: int = 0  # the shots that hurt another player, by a blast too
    head_shots: int = 0  # of the hits
    damage: int = 0  # the health that others lost
    best_streak: int = 0  # the most kills in one life
    parries: int = 0
    pickups: int = 0

    @property
    def accuracy(self) -> float:
        return self.hits / self.shots if self.shots else 0.0


Tallies = Mapping[int, Tally]  # by player id


def count(tallies: dict[int, Tally], player_id: int, **amounts: int) -> None:
    """Add to a player's tally. A target or a mod's hazard has none."""
    if tally := tallies.get(player_id):
        sums = {name: getattr(tally, name) + amount for name, amount in amounts.items()}
        tallies[player_id] = tally._replace(**sums)
