"""Lists a map's layers in order, each with what it inherits from the groups around it.

Hidden layers count, because map makers often hide the walls to see the art.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.maps.decor import Color
from game.maps.layout import MapError, Material
from game.maps.tiled.budget import LAYERS, Budget
from game.maps.tiled.fields import Fields, folded, quoted
from game.maps.tiled.objects import Frame
from game.maps.tiled.project import MATERIALS, Project, Properties, enum_advice
from game.maps.tiled.solid_hints import means_solid

MAX_GROUP_DEPTH = 32


class Layer(NamedTuple):
    """A layer, a group or the map itself."""

    fields: Fields
    frame: Frame
    material: Material
    meant_solid: bool | None = None  # what its name, class or properties suggest, if anything
    has_parallax: bool = False
    looks: Mapping[str, object] = {}  # the style and colour that it gives its walls
    opacity: float = 1.0  # 0 if it is hidden
    tint: Color = (255, 255, 255)

    @property
    def is_walls(self) -> bool:
        return self.fields.word("type") == "tilelayer" and self.fields.word("name") == "walls"


def layers_in(group: Layer, project: Project, budget: Budget, depth: int = 0) -> Iterator[Layer]:
    if depth > MAX_GROUP_DEPTH:
        raise group.fields.error(f"groups are nested over {MAX_GROUP_DEPTH} deep; use fewer")
    for listed in group.fields.parts("layers"):
        fields = listed.within(group.fields, f"layer {quoted(listed.text('name'))}")
        budget.spend(LAYERS, fields.where)
        properties = project.properties(fields.word("class"), fields)
        meant_solid = means_solid(properties, fields.word("name"), fields.word("class"))
        factors = {folded(fields.values.get(key, 1)) for key in ("parallaxx", "parallaxy")}
        layer = Layer(
            fields,
            group.frame.moved(fields.number("offsetx", 0), fields.number("offsety", 0)),
            material_of(fields, properties, group.material),
            group.meant_solid if meant_solid is None else meant_solid,
            group.has_parallax or not factors <= {"1", "1.0"},
            looks_of(properties, group.looks),
            *_opacity_and_tint(fields, group),
        )
        if fields.word("type") == "group":
            yield from layers_in(layer, project, budget, depth + 1)
        else:
            yield layer


def _opacity_and_tint(layer: Fields, group: Layer) -> tuple[float, Color]:
    """Combine a layer's with its group's. They affect only its art, so a mistake just hides it."""
    try:
        text = layer.word("tintcolor") or "#ffffff"
        own_tint = layer.color(text)
        tint_alpha = int(text[:-6].lstrip("#") or "ff", 16)
        alpha = min(max(layer.number("opacity", 1), 0), 1) * tint_alpha
        is_visible = layer.is_visible()
    except MapError:
        return 0.0, group.tint
    red, green, blue = (a * b // 255 for a, b in zip(own_tint, group.tint, strict=True))
    return group.opacity * alpha / 255 if is_visible else 0.0, (red, green, blue)


def looks_of(properties: Properties, inherited: Mapping[str, object]) -> Properties:
    own = {key: properties[key] for key in ("style", "colour", "color") if properties.get(key)}
    return {**inherited, **{key.replace("color", "colour"): own[key] for key in own}}


def material_of(owner: Fields, properties: Properties, inherited: Material) -> Material:
    name = folded(properties.get("material", ""))
    if name and name not in MATERIALS:
        raise owner.error(
            f"the material {quoted(name)} is unknown; use {', '.join(MATERIALS)}{enum_advice(name)}"
        )
    return MATERIALS.get(name, inherited)
