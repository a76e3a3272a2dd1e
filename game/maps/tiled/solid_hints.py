"""Recognises the names, classes and properties by which maps made for other games say "solid".

No hint makes a wall, because a map must keep the walls that it has always had. "Solid" leads to a
warning where there is no wall. "Not solid" turns off a tile's collision shapes.
"""

import re

from game.maps.tiled.fields import folded
from game.maps.tiled.project import Properties

_SOLID_NAME = re.compile("wall|colli[sd]|solid|obstacle|block(ed|ing|er)|impassable")
_SWITCHES = {"solid", "collide", "collides", "collidable", "collider", "collision", "collisions"}
_SOLID_WORDS = _SWITCHES | {"wall", "obstacle", "blocked", "blocking", "blocks", "impassable"}
_OPEN_WORDS = {"walkable", "passable"}
_NO = {"false", "0", "no", "none"}


def means_solid(properties: Properties, *names: str) -> bool | None:
    """Return `None` if there is no hint. A property, such as `collides`, wins over a name."""
    answers = {_answer(key, folded(value)) for key, value in properties.items()} - {None}
    if answers:
        return any(answers)
    return any(_SOLID_NAME.search(name) for name in names) or None


def _answer(key: str, value: str) -> bool | None:
    word = re.sub(r"^(is|has)[_ ]?", "", key.rpartition(".")[2])  # "body.is_solid" is "solid"
    if value in _NO:
        if word in _SWITCHES:
            return False
        return True if word in _OPEN_WORDS else None
    if word == "sensor" and value == "true":
        return False
    is_named_by_value = not _SOLID_WORDS.isdisjoint(value.split(","))  # an enum, or its flags
    return True if (word in _SOLID_WORDS and value) or is_named_by_value else None
