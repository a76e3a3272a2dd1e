"""Numbers and names, as the HUD words them."""

import math

from game.rules.perception import Perception


def clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def ordinal(number: int) -> str:
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last_digit, 'th') }"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def name_of(seen: Perception, player_id: int) -> str:
    """An event can outlast its player's place on the scoreboard."""
    data = seen.roster.get(player_id)
    return data.nickname if data else "Someone"
