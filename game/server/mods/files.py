"""Finds and reads a mod's file. Nothing else in this package touches the disk."""

from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from game.server.mods.checks import suggestion
from game.server.mods.loader import Mod, ModError, build_mod

MAX_MOD_BYTES = 1024 * 1024


def shipped_mods() -> dict[str, Traversable]:
    """By the name that `--mod` takes."""
    files = sorted((resources.files("assets") / "mods").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".py").replace("_", "-"): file
        for file in files
        if file.name.endswith(".py") and not file.name.startswith("_")
    }


def load_mod(name_or_file: str) -> Mod:
    """Load a shipped mod or a file, or raise `ModError`. This runs the mod's code."""
    shipped, path = shipped_mods(), Path(name_or_file)
    file = shipped.get(name_or_file, path)
    label = str(file) if name_or_file in shipped else name_or_file
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_MOD_BYTES + 1)
    except FileNotFoundError:
        hint = suggestion(name_or_file, shipped)
        raise ModError(f"{label}: there is no such file or shipped mod. {hint}") from None
    except OSError as error:
        raise ModError(f"{label}: it cannot be read: {error.strerror}.") from None
    return build_mod(path.stem, label, _decoded(content, label))


def _decoded(content: bytes, label: str) -> str:
    if len(content) > MAX_MOD_BYTES:
        raise ModError(f"{label}: a mod may be at most {MAX_MOD_BYTES >> 20} MiB.")
    try:
        return content.decode("utf-8").removeprefix("\ufeff")  # Notepad may add that mark
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ModError(f"{label}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
