"""Reads a server's TOML config, as editors really save it.

The result is what the clean file would give, or a `DataError` that names the file and the key or
line. The tuning's tables are only gathered here: overrides.py checks them, once the mods are in.
"""

import codecs
import os
import re
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any

from game.maps.loader import shipped_maps
from game.protocol.handshake import MAX_SECRET_LENGTH
from game.rules.tuning import Tuning
from game.server.config.options import Config, ServerTable, build_server_table
from game.server.mods.files import shipped_mods
from game.server.rotation import split_entry
from game.util.suggestions import did_you_mean
from game.util.text import MAX_RAW_LENGTH, clean_line
from game.util.validation import DataError
from net.text import is_printable

CONFIG_VERSION = 1
MAX_CONFIG_BYTES = 256 * 1024
MAX_DEPTH = 8
MAX_DIGITS = 100

_TOP_KEYS = ("version", "server", *Tuning._fields)
# The parser's time and memory grow with the square of a key's parts, so it never sees a long key.
_KEY_PART = r"""[\w-]++|'[^'\n]*+'|"(?:\\.|[^"\\\n])*+\""""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{32}}")
_FLAGS_SPELLED_OTHERWISE = {
    "match_seconds": "write 'seconds' under [match]",
    "no_announce": "write 'announce = false'",
    "no_vote": "write 'vote = false'",
    "no_udp": "write 'udp = false'",
}
_PATH_ADVICE = "Write a path with forward slashes, or in 'single quotes'."
_COMMON_MISTAKES = (
    (r"[\u2018\u2019\u201c\u201d]", 'Use straight quotes, as in "text".'),
    (r"\\", _PATH_ADVICE),
    (r"(?i)=\s*(true|false|yes|no|on|off)\b", "Write true or false, in small letters."),
    (r"=\s*\d+,\d", "Write a number with a point and no comma, as in 1.5."),
    (r"=\s*\[?[^\W\d]", 'Put text in quotes, as in "text".'),
    (r"\xa0", "The line holds a no-break space; type a plain one."),
)


def read_config(file: str) -> Config:
    try:
        tables = _folded(_parse(_decode(_read(file))), "", MAX_DEPTH)
        _check_top(tables)
        tables.pop("version", None)
        server = _server_table(tables.pop("server", {}), Path(file).parent)
    except DataError as error:
        raise DataError(f"{file}: {error}") from None
    return Config(server, tables, file)


def _read(file: str) -> bytes:
    try:
        with Path(file).open("rb") as stream:
            content = stream.read(MAX_CONFIG_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError(f"it cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > MAX_CONFIG_BYTES:
        raise DataError(f"a config may be at most {MAX_CONFIG_BYTES >> 10} KiB")
    return content


def _decode(content: bytes) -> str:
    """Notepad and PowerShell may write UTF-16, or begin UTF-8 with a byte order mark."""
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise DataError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise DataError("this is not UTF-8 text; save the file as UTF-8")
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff"))


def _parse(text: str) -> dict[str, Any]:
    if long_key := _LONG_KEY.search(text):
        number = text.count("\n", 0, long_key.start()) + 1
        raise DataError(f"line {number} has a key that nests more than {MAX_DEPTH} deep")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise DataError(f"it nests more than {MAX_DEPTH} deep") from None
    except ValueError as error:
        raise DataError(_explain(error, text)) from None


def _explain(error: ValueError, text: str) -> str:
    """Add the faulty line to the parser's message, with advice if the mistake is a common one."""
    at = re.search(r"at line (\d+)", str(error))
    line = (text.split("\n")[int(at[1]) - 1] if at else text.rstrip().split("\n")[-1])[:200]
    advice = next((words for pattern, words in _COMMON_MISTAKES if re.search(pattern, line)), "")
    line = re.sub(r"(?i)(password\W*?[=:]).*", r"\1 ...", line)  # This may end up in a log.
    return f"{error}: {line.strip()!r:.80}. {advice}".strip()


def _folded(data: Any, where: str, depth: int) -> Any:
    """Let `Max-Players` mean `max_players` in every table, and refuse what is far too large."""
    if depth == 0:
        raise DataError(f"{where.rstrip('.'):.80} nests more than {MAX_DEPTH} deep")
    if isinstance(data, str) and len(data) > MAX_RAW_LENGTH:
        raise DataError(f"{where.rstrip('.'):.80} has more than {MAX_RAW_LENGTH} characters")
    if isinstance(data, int) and abs(data) >= 10**MAX_DIGITS:
        raise DataError(f"{where.rstrip('.'):.80} has more than {MAX_DIGITS} digits")
    if isinstance(data, list):
        return [_folded(item, where, depth - 1) for item in data]
    if not isinstance(data, dict):
        return data
    table = {}
    for written, value in data.items():
        key = written.lower().replace("-", "_")
        if key in table:
            raise DataError(f"{where + key!r:.80} is given twice, in different spellings")
        table[key] = _folded(value, f"{where}{key:.80}.", depth - 1)
    return table


def _check_top(tables: dict[str, Any]) -> None:
    version = tables.get("version", CONFIG_VERSION)
    if type(version) is not int or version != CONFIG_VERSION:
        is_newer = type(version) is int and version > CONFIG_VERSION
        advice = "; the file is for a newer Hindsight" if is_newer else ""
        raise DataError(f"version must be {CONFIG_VERSION}, not {version!r:.40}{advice}")
    for key in tables:
        if key in _TOP_KEYS:
            continue
        if key in ServerTable._fields:
            raise DataError(f"the key {key!r} belongs under a line that says [server]")
        hint = did_you_mean(key, ServerTable._fields + _TOP_KEYS)
        hint = hint or did_you_mean(key, _TOP_KEYS, or_list=True)
        raise DataError(f"there is no table or key {key!r:.40}.{hint}")


def _server_table(data: Any, folder: Path) -> ServerTable:
    if isinstance(data, dict):
        data = {key: _normalized(key, value) for key, value in data.items()}
    table = build_server_table(data)
    return table._replace(
        maps=tuple(_locate(name, "maps", shipped_maps(), folder) for name in table.maps),
        mods=tuple(_locate(name, "mods", shipped_mods(), folder) for name in table.mods),
        playlist=tuple(
            f"{_locate(name, 'playlist', shipped_maps(), folder)}:{mode}"
            for name, mode in map(split_entry, table.playlist)
        ),
        results=table.results and _path(table.results, folder),
        record=table.record and _path(table.record, folder),
        share=table.share and _path(table.share, folder),
    )


def _normalized(key: str, value: object) -> object:
    if key in _FLAGS_SPELLED_OTHERWISE:
        raise DataError(f"server has no key {key!r}; {_FLAGS_SPELLED_OTHERWISE[key]}")
    if key in ("maps", "mods", "playlist") and isinstance(value, str):
        value = [value]
    if key in ("maps", "mods", "playlist", "results", "record", "share"):
        for path in value if isinstance(value, list) else [value]:
            if isinstance(path, str) and not is_printable(path):  # such as the \n of "maps\new"
                raise DataError(f"server.{key} has {path!r:.80}. {_PATH_ADVICE}")
    if key == "name" and isinstance(value, str):  # it may be pasted, with invisible characters
        return clean_line(value)
    if key == "admin_password" and not (isinstance(value, str) and len(value) <= MAX_SECRET_LENGTH):
        # The usual error would quote the value.
        raise DataError(f"server.{key} must be up to {MAX_SECRET_LENGTH} characters, in quotes")
    if key in ("password", "admin_password") and isinstance(value, str):
        return unicodedata.normalize("NFC", value)  # an accent as a keyboard would type it
    return value


def _locate(name: str, key: str, shipped: Collection[str], folder: Path) -> str:
    if name.lower() in shipped:
        return name.lower()
    path = _path(name, folder)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for an impossible name)
        raise DataError(
            f"server.{key} has {name!r:.80}, which is not shipped, and there is no file {path}."
            f"{did_you_mean(name, shipped, or_list=True)}"
        )
    return path


def _path(text: str, folder: Path) -> str:
    """Resolve a path from the config's folder. Either kind of slash works on any system."""
    home_expanded = os.path.expanduser(text.replace("\\", "/"))  # noqa: PTH111 (never raises)
    return str((folder / home_expanded).absolute())
