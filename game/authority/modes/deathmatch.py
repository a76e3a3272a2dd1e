"""Deathmatch: everyone against everyone. `GameMode`'s own answers are the whole of it."""

from game.authority.modes.base import GameMode


class Deathmatch(GameMode):
    name = "dm"
    title = "Deathmatch"
    goal = "The player with the most kills wins."
