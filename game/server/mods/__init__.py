"""Mods: Python files that change the game on the server alone. docs/mods.md is their manual.

A mod needs no imports. The names here are for one that wants type annotations, and they are all
that is promised: the rest of this package may change.

    files, loader          read a mod's file, and run its top level
    declarations           apply its weapons, pickups and mode before anyone joins
    dispatch, callback     call its hooks, and catch whatever they raise
    api, checks            give it `game`, and check every value that it passes
"""

from game.server.mods.api import Game
from game.server.mods.handles import Projectile, Target
from game.server.mods.markers import Marker
from game.server.mods.players import Damage, Kill, Player
from game.server.mods.shots import Impact, Shot
from game.server.mods.timers import Timer

__all__ = [
    "Damage",
    "Game",
    "Impact",
    "Kill",
    "Marker",
    "Player",
    "Projectile",
    "Shot",
    "Target",
    "Timer",
]
