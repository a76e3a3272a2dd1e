"""Checked reading of one part of a Tiled document: the map, a layer, an object or a tileset.

A file may hold anything, so no value is used before it has passed through here. Each part knows
where it is in the file, which is how every error comes to name its layer and object.
"""

import contextlib
import re
import reprlib
import unicodedata
from collections.abc import Callable
from typing import Any

from game.maps.layout import MapError
from game.util import validation
from game.util.validation import DataError, Number

MAX_NUMBER = 10**9  # for any position or size, so that no sum or product of them overflows
MAX_PARTS = 65536  # in any list but that of a layer's tiles
MAX_PROPERTIES = 256  # of one part
MAX_WORD_LENGTH = 256  # longer than any name or number that means something
RESAVE = "open the file in Tiled and save it again"


def quoted(value: object) -> str:
    """Show something from a file in a message: short, and with control characters escaped."""
    return reprlib.repr(value)


def folded(value: object) -> str:
    """A name in the form that is compared, so that any letter case or width matches."""
    text = value[:MAX_WORD_LENGTH] if isinstance(value, str) else quoted(value)
    return unicodedata.normalize("NFKC", text).strip().lower()


class Fields:
    """The named values of one part, in the shape that Tiled's JSON format gives them."""

    def __init__(self, values: object, where: str) -> None:
        self.where = where
        if not isinstance(values, dict):
            raise self.error(f"{quoted(values)} is not what Tiled writes here; {RESAVE}")
        if len(values) > MAX_PROPERTIES:
            raise self.error(f"it has over {MAX_PROPERTIES} attributes; {RESAVE}")
        self.values: dict[str, Any] = values

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, problem: str) -> MapError:
        return MapError(f"{self.where}: {problem}")

    def text(self, key: str) -> str:
        """Read text; a missing value is empty."""
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def word(self, key: str) -> str:
        """Read a name that matches in any letter case."""
        return folded(self.text(key))

    def flag(self, key: str) -> bool:
        value = folded(self.values.get(key, False))
        if value not in ("0", "1", "false", "true"):
            raise self._wrong(key, "true or false")
        return value in ("1", "true")

    def is_visible(self) -> bool:
        return "visible" not in self or self.flag("visible")

    def number(self, key: str, default: float | None = None) -> float:
        return self._checked(validation.number, key, default, -MAX_NUMBER, MAX_NUMBER)

    def whole(
        self, key: str, default: int | None = None, low: int = -MAX_NUMBER, high: int = MAX_NUMBER
    ) -> int:
        return self._checked(validation.whole_number, key, default, low, high)

    def color(self, text: str) -> tuple[int, int, int]:
        """Tiled writes `#rrggbb`, or `#aarrggbb` with an opacity, which is not returned."""
        if not re.fullmatch("#?([0-9a-f]{2}){3,4}", text):
            raise self.error(f"{quoted(text)} is not a colour; write it like #ff8000")
        red, green, blue = bytes.fromhex(text[-6:])
        return red, green, blue

    def positive(self, key: str) -> int:
        return self.whole(key, low=1)

    def part(self, key: str) -> "Fields":
        return Fields(self.values.get(key, {}), self.where)

    def parts(self, key: str, most: int = MAX_PARTS) -> list["Fields"]:
        values = self.values.get(key, [])
        if not isinstance(values, list):
            raise self._wrong(key, "a list")
        if len(values) > most:
            raise self.error(f"its list of {key} is over {most:,} long; remove some")
        return [Fields(value, self.where) for value in values]

    def within(self, outer: "Fields", label: str) -> "Fields":
        """The same part, named in errors as lying inside another."""
        return Fields(self.values, f"{outer.where}, {label}")

    def class_name(self) -> str:
        """Tiled 1.9 saves a class as `class`; earlier and later versions as `type`."""
        return self.word("class") or self.word("type")

    def properties(self) -> list["Fields"]:
        """The custom properties as they were saved. `Project.properties` gives their values."""
        listed = self.values.get("properties")
        if isinstance(listed, dict) and len(listed) <= MAX_PROPERTIES:  # JSON before Tiled 1.2
            return [Fields({"name": k, "value": v}, self.where) for k, v in listed.items()]
        return self.parts("properties", MAX_PROPERTIES)

    def _checked(
        self, check: Callable[..., Number], key: str, default: object, low: int, high: int
    ) -> Number:
        if default is None and key not in self.values:
            raise self.error(f"'{key}' is missing; {RESAVE}")
        value = self.values.get(key, default)
        try:
            with contextlib.suppress(ValueError):  # XML gives every number as text
                value = value if isinstance(value, float) else float(folded(value))
                value = int(value) if value.is_integer() else value
            return check(f"'{key}'", value, low, high)
        except DataError as error:
            raise self.error(str(error)) from None

    def _wrong(self, key: str, wanted: str) -> MapError:
        return self.error(str(validation.must_be(f"'{key}'", wanted, self.values[key])))
