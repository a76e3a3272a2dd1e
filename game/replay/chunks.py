"""A replay file's framing: a signature, a version, and then compressed chunks, one after another.

The limits bound the memory and the work that any file can ask for. A match that would outgrow
them goes on in another file.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from game.replay import VERSION, ReplayError

MAX_FILE_BYTES = 64 * 2**20
MAX_CHUNK_BYTES = 4 * 2**20  # packed or not
MAX_INFLATED_BYTES = 256 * 2**20  # of all the chunks
MAX_BLOCKS = 3600
MAX_CELLS = 2**26  # the numbers in all the tables

_SIGNATURE = b"\x89HSR\r\n\x1a\n"  # like PNG's, it shows when a file was copied as text
_VERSION, _LENGTH = struct.Struct("<H"), struct.Struct("<I")
OPENING = _SIGNATURE + _VERSION.pack(VERSION)


class Budget:
    """What one file has used. The writer and the reader count alike."""

    def __init__(self) -> None:
        self._file_bytes, self._inflated_bytes = len(OPENING), 0
        self._chunks, self._cells = 0, 0

    def spend(self, chunk: bytes, data: bytes, cells: int = 0) -> bool:
        """Count a chunk and what it holds. Say whether the file is still within its limits."""
        self._file_bytes += len(chunk)
        self._inflated_bytes += len(data)
        self._chunks += 1
        self._cells += cells
        return (
            self._file_bytes <= MAX_FILE_BYTES
            and self._inflated_bytes <= MAX_INFLATED_BYTES
            and self._chunks <= 1 + MAX_BLOCKS  # The first is the header.
            and self._cells <= MAX_CELLS
        )


def deflate(data: bytes) -> bytes:
    packed = zlib.compress(data)
    return _LENGTH.pack(len(packed)) + packed


def inflate(chunk: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(chunk[_LENGTH.size :], MAX_CHUNK_BYTES + 1)
    except zlib.error:
        raise ReplayError("a chunk is damaged") from None
    if len(data) > MAX_CHUNK_BYTES:
        raise ReplayError(f"a chunk unpacks to more than {MAX_CHUNK_BYTES >> 20} MiB")
    if not stream.eof:  # The checksum, at its end, was never read.
        raise ReplayError("a chunk is damaged")
    return data


def check_opening(file: BinaryIO) -> None:
    opening = file.read(len(OPENING))
    if len(opening) < len(OPENING) or not opening.startswith(_SIGNATURE):
        raise ReplayError("it is not a Hindsight replay" if opening else "it is empty")
    (version,) = _VERSION.unpack_from(opening, len(_SIGNATURE))
    if not 1 <= version <= VERSION:
        raise ReplayError(
            f"it is a version {version} replay, and this Hindsight plays up to version "
            f"{VERSION}. Update Hindsight"
        )


def read_chunks(file: BinaryIO) -> Iterator[bytes]:
    """Yield each whole chunk, still packed. Raises `ReplayError` at one that is not whole."""
    while start := file.read(_LENGTH.size):
        (length,) = _LENGTH.unpack(start.ljust(_LENGTH.size, b"\0"))
        if length > MAX_CHUNK_BYTES:
            raise ReplayError(f"a chunk is larger than {MAX_CHUNK_BYTES >> 20} MiB")
        if len(chunk := start + file.read(length)) < _LENGTH.size + length:
            raise ReplayError("the file is cut off")
        yield chunk
