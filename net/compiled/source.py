"""Builds the source of a function line by line, and compiles it."""

from typing import Any

from net.delta import Schema


class Source:
    """The body of a function that is being generated, and the objects that it refers to."""

    def __init__(self, record: type, **names: object) -> None:
        self.lines: list[str] = []
        self._file_name = f"<compiled {record.__name__}>"
        self._names: dict[str, Any] = names

    def name(self, value: object) -> str:
        """Return a name by which the function can refer to this object."""
        self._names[name := f"known_{len(self._names)}"] = value
        return name

    def function(self, parameters: str) -> Any:
        text = "\n    ".join([f"def function({parameters}):", *self.lines])
        exec(compile(text, self._file_name, "exec"), self._names)
        return self._names["function"]


def block(opening: str, lines: list[str]) -> list[str]:
    return [f"{opening}:", *(f"    {line}" for line in lines)]


def variables(prefix: str, schema: Schema[Any]) -> str:
    """Return the names of a record's local variables, one for each field, as a tuple's text."""
    return "".join(f"{prefix}__{name}, " for name in schema.record._fields)


def range_check(value: str, low: float, high: float) -> str:
    return f"if not {low} <= {value} <= {high}: raise ValueError"
