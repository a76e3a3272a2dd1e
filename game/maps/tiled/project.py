"""Gives a part its custom properties as Tiled shows them, with the help of a `.tiled-project`.

A map file holds neither the defaults of a class nor the names of an enum that is saved as a
number. Both are in the project, which the map does not name, so it is looked for nearby.
"""

import os
from pathlib import Path

from game.maps.layout import MapError, Material
from game.maps.tiled.budget import PROPERTIES, Budget
from game.maps.tiled.fields import MAX_PROPERTIES, Fields, folded, quoted
from game.maps.tiled.files import LinkedFiles, read_document
from net.text import printable

Properties = dict[str, object]

MAX_FOLDERS_UP = 3
MAX_PROJECTS = 8  # that are opened for one map
MAX_TYPES = 1024  # classes and enums in one project

MATERIALS = {each.name.lower(): each for each in Material if each is not Material.FLESH}

_ENUM_ADVICE = (
    ". If this number stands for a value of an enum, keep the .tiled-project in the map's folder "
    "or above it"
)


class Project:
    """The classes and enums of a map's project. With no project, there are none."""

    def __init__(self, map_path: Path, budget: Budget) -> None:
        self.warnings: list[str] = []
        self.folder = map_path.parent  # the project file's, once one is found
        self._budget = budget
        self._enums: dict[str, Fields] = {}
        self._defaults: dict[str, Properties] = {}  # by class
        try:
            self._read_nearest(Path(os.path.realpath(map_path.parent)))
        except MapError as error:
            self.warnings.append(f"the project's class defaults and enums are not used: {error}")

    def properties(self, class_name: str, *sources: Fields) -> Properties:
        """By lower-case name. An earlier source wins over a later one, and all over the class."""
        found = dict(self._defaults.get(class_name, {}))
        self._budget.spend(PROPERTIES, sources[0].where, len(found))
        for source in reversed(sources):
            for listed in source.properties():
                values = self._values(listed)
                self._budget.spend(PROPERTIES, sources[0].where, len(values) or 1)
                found |= values
        return found

    def _values(self, listed: Fields) -> Properties:
        """One value, or for a property that is itself a class, one for each of its members."""
        name, value = listed.word("name"), listed.values.get("value")
        type_name = listed.word("propertytype") or listed.word("propertyType")
        if isinstance(value, dict):
            own = {folded(key): each for key, each in listed.part("value").values.items()}
            members = self._defaults.get(type_name, {}) | own
            return {f"{name}.{key}": each for key, each in members.items() if "." not in key}
        if type_name in self._enums and listed.word("type") == "int":
            value = _enum_text(self._enums[type_name], folded(value))
        return {name: value}

    def _read_nearest(self, folder: Path) -> None:
        folders = [folder, *folder.parents[:MAX_FOLDERS_UP]]
        paths = [path for each in folders for path in sorted(each.glob("[!.]*.tiled-project"))]
        budget = Budget()  # its own, as a project must not push a map over a limit
        for path in paths[:MAX_PROJECTS]:
            project = read_document(path, printable(str(path)), budget, "project")
            if path.parent == folder or _includes(project, path.parent, folder):
                self.folder = path.parent
                types = project.parts("propertyTypes", MAX_TYPES)
                if project.text("objectTypesFile"):  # where classes were kept before Tiled 1.9
                    link = project.text("objectTypesFile")
                    old = LinkedFiles(budget).read(project, path.parent, link, "objecttypes")
                    types += old.parts("objecttypes", MAX_TYPES)
                self._enums = {each.word("name"): each for each in types if "values" in each}
                for each in types:
                    self._add_class(each)
                return

    def _add_class(self, described: Fields) -> None:
        members = [member.values for member in described.parts("members", MAX_PROPERTIES)]
        defaults = self.properties("", Fields({"properties": members}, described.where))
        # Tiled gives every member a default, so an empty one says nothing.
        defaults = {k: v for k, v in defaults.items() if folded(v) not in ("", "0", "false")}
        if "material" in defaults and folded(defaults["material"]) not in MATERIALS:
            self.warnings.append(
                f"{described.where}, class {quoted(described.text('name'))}: the default material "
                f"{quoted(defaults.pop('material'))} is not used; choose {', '.join(MATERIALS)}"
            )
        self._defaults[described.word("name")] = defaults


def enum_advice(name: str) -> str:
    """Return advice to add to a message about an unknown name, if that name is a number."""
    return _ENUM_ADVICE if name.isdecimal() else ""


def _includes(project: Fields, project_folder: Path, folder: Path) -> bool:
    """Whether the map's folder is within one of those that the project lists."""
    listed = project.values.get("folders")
    return isinstance(listed, list) and any(
        folder.is_relative_to(os.path.normpath(project_folder / each[:1024]))
        for each in listed[:256]
        if isinstance(each, str)
    )


def _enum_text(enum: Fields, number: str) -> object:
    """The number is a place in the enum's list, or for flags, has one bit for each place."""
    names = enum.values["values"]
    if not (isinstance(names, list) and number.isdecimal()):
        return number
    if enum.flag("valuesAsFlags"):
        return ",".join(folded(name) for at, name in enumerate(names[:32]) if int(number) >> at & 1)
    return names[int(number)] if int(number) < len(names) else number
