"""Your own weapon: lightning that forks from whoever it strikes. This file is a mod."""

import math

from game.server.mods import Game, Player, Shot

REACH = 5.0  # tiles, from the victim to the next
CLEAR = 0.6  # tiles, from the victim's centre to just outside their body

WEAPONS = [
    {
        "name": "lightning",
        "look": "railgun",
        "sound": "railgun",
        "magazine": 6,
        "reserve": 60,
        "reload_seconds": 1.5,
        "switch_seconds": 0.3,
        "primary": {"shot": "fork", "damage": 30, "cooldown_seconds": 0.8, "range": 14},
    }
]


def fork(game: Game, shot: Shot) -> None:
    """The server calls this for each shot of the weapon, once the round has been spent."""
    # Your code goes here, in place of the next line, which fires a plain ray.
    shot.fire_rays()


SHOT_TYPES = {"fork": fork}


def on_spawn(game: Game, player: Player) -> None:
    player.give("lightning")
