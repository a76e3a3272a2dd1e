"""The warnings for what the game ignores or treats differently than a map's maker may expect.

Maps may hold layers and classes of their own, so these are warnings and never refusals.
"""

from functools import lru_cache

from game.maps.layout import MAX_OBJECTS
from game.maps.tiled.budget import Budget
from game.maps.tiled.fields import Fields, quoted
from game.maps.tiled.layer_tree import Layer
from game.maps.tiled.project import MATERIALS
from game.maps.tiled.solid_hints import means_solid
from game.maps.tiled.templates import TiledObject
from game.maps.tiled.tilesets import Tile
from game.util.suggestions import nearest

SPOT_CLASSES = ("spawn", "health", "weapon", "dummy")
MODE_CLASSES = ("flag", "hill")
DECOR_CLASSES = ("floor", "prop", "light")

NO_WALLS = (
    "the map has no walls; name a tile layer 'walls', give tiles shapes in the Collision Editor, "
    "or draw objects of class 'wall'"
)
ART_LEFT_OUT = "Until then, the map plays in the plain look, without its own art"
TOO_MANY_OBJECTS = (
    f"the map has over {MAX_OBJECTS:,} objects besides its walls, spawns and pickups, so this one "
    "and the later ones are ignored; remove some"
)
OBLONG = "its tiles are not square, but the game's are, so it is stretched; make them square"
PARALLAX = (
    "its parallax factor moves it as Tiled's view scrolls, but its walls stand still; "
    "set the factor to 1, on its groups too"
)
TILE_WITHOUT_SHAPE = (
    "it is not solid, though its layer seems meant to be; give it a shape in the Collision Editor"
)
TILE_NOT_SOLID = (
    "a class or a property does not make a tile solid; paint it on a layer named 'walls', "
    "or in a map that has none, give it a shape in the Collision Editor"
)
SOLID_ANYWAY = "a property says that it is not solid, but all walls are; make it art instead"
SPOT_ON_TILE_LAYER = "a class means nothing on a tile layer; place it as an object of class {!r}"
SHAPES_UNUSED = (
    "its collision shapes are not solid, because the map has a layer named 'walls'; "
    "rename that layer to use the shapes, or cover this with walls"
)
SHAPES_NOT_CELL = (
    "its whole cell is solid, and not its collision shapes, because the layer is named 'walls'; "
    "rename the layer to use the shapes"
)
PICTURE_NOT_CELL = (
    "exactly its cell is solid, but it is drawn larger or smaller than the grid, or with a "
    "drawing offset; give it a shape in the Collision Editor, and rename the layer"
)
SHAPES_NOT_BOX = (
    "its whole box is solid, and not its tile's collision shapes, because its class is 'wall'; "
    "clear the class to use the shapes"
)
PICTURE_NOT_BOX = (
    "its wall is not where its picture is drawn, because of its tileset's fill mode or because "
    "the tileset's images differ in size; draw a rectangle of class 'wall' instead"
)
ANIMATED = (
    "the frames of its animation have other collision shapes, but walls never change; "
    "give the animated tile itself the shapes that should be solid"
)
ISOMETRIC = (
    "its collision shapes are not solid, because they are drawn on an isometric grid; "
    "set the tileset's Orientation to Orthogonal"
)
UNKNOWN_MATERIAL = f"its material is unknown, so its layer's is used; use {', '.join(MATERIALS)}"


def layer_warning(layer: Layer) -> str:
    """For a tile or image layer that seems meant to be solid, and is not."""
    if layer.fields.word("type") == "imagelayer":
        return "an image layer is never solid; draw objects of class 'wall' over it"
    return "it is not solid; if it should be, name it 'walls'"


def object_warning(thing: TiledObject, layer: Layer) -> str | None:
    """Guess which class was meant, for an object that is not solid and has no known class."""
    if "text" in thing.fields or thing.class_name in MODE_CLASSES:
        return None
    clues = [thing.class_name or thing.fields.word("name")]
    meant_solid = means_solid(thing.properties, *clues)
    if meant_solid is None:
        meant_solid = layer.meant_solid
    if "weapon" in thing.properties:
        clues.insert(0, "weapon")
    if not thing.class_name:
        clues += [layer.fields.word("class"), layer.fields.word("name")]
    if meant_solid and not thing.fields.flag("point"):
        clues.append("wall")
    meant = next(filter(None, (_nearest_class(clue[:20]) for clue in clues)), None)
    if meant is None or (meant == "wall" and meant_solid is False):
        return None
    has = f"its class is {quoted(thing.class_name)}" if thing.class_name else "it has no class"
    return f"ignored, as {has}; to use it, set its class to {meant!r}"


def has_changing_shapes(tile: Tile, own: list[Fields], budget: Budget) -> bool:
    """Whether a frame of the tile's animation has collision shapes, and not the tile's own."""
    for frame in tile.fields.parts("animation"):
        shown = tile.tileset.tile(tile.fields, frame.whole("tileid")).collision_shapes(budget)
        if shown and [shape.values for shape in shown] != [shape.values for shape in own]:
            return True
    return False


@lru_cache(256)
def _nearest_class(word: str) -> str | None:
    classes = ("wall", *SPOT_CLASSES)
    for name in classes:
        if word.startswith(name):
            return name
    # A mod's `flagpole` or `hillside` is no mistake, so these must be nearly the whole word.
    return nearest(word, classes + MODE_CLASSES + DECOR_CLASSES, min_likeness=0.8)
