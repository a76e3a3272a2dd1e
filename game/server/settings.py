"""How a server is run, as opposed to how the game plays, which is the tuning."""

from typing import NamedTuple


class Settings(NamedTuple):
    name: str = "Hindsight"
    max_players: int = 32  # bots included
    bots: int = 0
    seed: int = 0
    snapshot_ticks: int = 1  # the gap between snapshots: 1 is 60 a second, 2 is 30
    send_ticks: int = 1  # the gap between a client's input messages
    first_tick: int = 0
