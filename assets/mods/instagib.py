"""Instagib: one railgun each, any hit kills, and nothing to pick up.

Shows how to change a weapon, and a first shot type: the right button kicks you backwards.
"""

import math

from game.server.mods import Game, Player, Shot

WEAPONS = [
    {
        "name": "railgun",  # a name that exists, so only these keys change
        "charge": None,
        "sights": None,
        "primary": {"damage": 200, "cooldown_seconds": 1.1, "rounds": 0},  # even a graze kills
        "alternative": {
            "shot": "recoil",
            "preview": "none",
            "damage": 0,
            "cooldown_seconds": 0.6,
            "range": 1,
            "rounds": 0,
        },
    }
]
PICKUPS: list[str] = []


def recoil(game: Game, shot: Shot) -> None:
    shot.shooter.push(shot.angle + math.pi, 22)


SHOT_TYPES = {"recoil": recoil}


def on_spawn(game: Game, player: Player) -> None:
    player.set_weapons("railgun")
