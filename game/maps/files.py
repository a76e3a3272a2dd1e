"""Opens a Tiled map, template or tileset, whether it was saved as XML or as JSON.

The content decides the format, so a map in one may use a template in the other. Both come out in
the shape of the JSON format, and nothing after this file knows which it was.
"""

import codecs
import json
from pathlib import Path

from game.maps.fields import RESAVE, Fields, quoted
from game.maps.layout import MapError
from game.maps.tmx import parse_xml

MAX_FILE_BYTES = 16 * 2**20


def read_document(path: Path, kind: str, where: str) -> Fields:
    """Read a file that should be a `map`, a `template` or a `tileset`."""
    try:
        document = Fields(_parse(_decode(_read_bytes(path))), where)
    except MapError as error:
        raise MapError(f"{where}: {error}") from None
    if document.word("type") == "world":
        raise document.error("a Tiled world is not supported; give one of its maps")
    found = document.word("type") or kind  # JSON from early versions does not say
    if found != kind:
        raise document.error(f"this is a {quoted(found)} file; give a Tiled {kind}")
    return document


def _read_bytes(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        if not path.is_file():
            raise FileNotFoundError(0, "there is no such file")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise MapError(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise MapError(
            f"the file is over {MAX_FILE_BYTES // 2**20} MiB; remove unused layers, "
            "or choose a compressed Tile Layer Format in the map's properties"
        )
    return data


def _decode(data: bytes) -> str:
    # Tiled writes UTF-8, but a text editor may not. Every word that the game looks for is
    # ASCII, so an unreadable letter in some other name does no harm.
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace").strip()


def _parse(text: str) -> object:
    try:
        if text.startswith("<"):
            return parse_xml(text)
        if text.startswith("{"):
            return _parse_json(text)
    except RecursionError:
        raise MapError("its parts are nested too deeply; use fewer groups") from None
    problem = "this is neither XML nor a JSON object" if text else "the file is empty"
    raise MapError(f"{problem}; save the map from Tiled as .tmx or .tmj")


def _parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError as error:
        raise MapError(f"the JSON is damaged ({error}); mend it, or {RESAVE}") from None
