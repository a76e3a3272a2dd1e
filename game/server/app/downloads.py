"""Hands the app to guests, for `--share`. download_page.py writes the page that lists it.

A request never names a path. It only picks from the list of archives, so nothing else can be
fetched. All downloads together keep to one rate, which leaves room on the network for the match.
"""

import asyncio
import contextlib
import io
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from aiohttp import hdrs, web

from game.util.archives import IS_APP, archive_name, pack, system_of
from game.util.folders import share_folder
from game.util.validation import DataError

# Higher rates would finish sooner, but fill the Wi-Fi's queues and so delay the players' packets.
BYTES_PER_S_IN_A_MATCH, BYTES_PER_S_OTHERWISE = 6_000_000, 24_000_000
MAX_DOWNLOADS, MAX_DOWNLOADS_PER_ADDRESS = 64, 16
MAX_ARCHIVES = 24
STALL_SECONDS = 30  # A guest who takes nothing for this long is cut off.

_CHUNK_BYTES = 64 * 1024
_CATCH_UP_SECONDS = 0.03  # A sleep can last this much too long, and the rate should not suffer.

T = TypeVar("T")


class Archive(NamedTuple):
    name: str
    size: int  # in bytes
    open: Callable[[], BinaryIO]


def archives_in(folder: Path) -> list[Archive]:
    """A link is left out, because it leads to a file that is not in the folder."""
    found = []
    with contextlib.suppress(OSError):  # It may be on a USB stick that has been pulled out.
        for path in sorted(folder.iterdir()):
            if system_of(path.name) and path.is_file() and not path.is_symlink():
                found.append(Archive(path.name, path.stat().st_size, partial(io.FileIO, path)))
    return found[:MAX_ARCHIVES]


class Downloads:
    """Lists the archives, and sends them at a limited rate.

    `keep_open` lifts the transport's deadline for a request, which a download would outlast.
    """

    def __init__(
        self,
        folder: Path,
        keep_open: Callable[[web.Request], None],
        is_in_match: Callable[[], bool],
    ) -> None:
        if folder == share_folder():
            with contextlib.suppress(OSError):  # It is made so that the host can find it.
                folder.mkdir(parents=True)
        elif not folder.is_dir():
            raise DataError(f"There is no folder {folder} to share.")
        self.is_packing = False
        self._folder, self._keep_open, self._is_in_match = folder, keep_open, is_in_match
        self._own: dict[str, Archive] = {}
        self._disk = ThreadPoolExecutor(1)  # A slow disk holds up only this thread.
        self._receivers: list[str | None] = []  # the address of each running download
        self._next_chunk_at = 0.0

    def open(self, address: str, tell_host: Callable[[str], None]) -> None:
        """A server that is part of the app offers that too, and packs it in the background."""
        names = [archive.name for archive in archives_in(self._folder)]
        tell_host(f"Guests get the game in a browser, at http://{address}/")
        if IS_APP and archive_name() not in names:
            self.is_packing = True
            threading.Thread(target=self._pack_own_app, args=[tell_host], daemon=True).start()
        elif not names:
            tell_host(f"There is nothing to share yet. Put the app's archives in {self._folder}")

    async def archives(self) -> dict[str, Archive]:
        in_folder = await self._on_disk(partial(archives_in, self._folder))
        return self._own | {archive.name: archive for archive in in_folder}

    async def send(self, request: web.Request) -> web.StreamResponse:
        archive = (await self.archives()).get(request.match_info["name"])
        if archive is None:
            raise web.HTTPNotFound(text="The host does not offer that file.")
        from_there = self._receivers.count(request.remote)
        if len(self._receivers) >= MAX_DOWNLOADS or from_there >= MAX_DOWNLOADS_PER_ADDRESS:
            raise web.HTTPServiceUnavailable(text="Too many downloads. Try again in a minute.")
        self._receivers.append(request.remote)
        try:
            with await self._on_disk(archive.open) as file:
                return await self._stream(request, archive, file)
        except OSError:
            raise web.HTTPNotFound(text="The host cannot read that file.") from None
        finally:
            self._receivers.remove(request.remote)

    def _pack_own_app(self, tell_host: Callable[[str], None]) -> None:
        try:
            pack(Path(sys.executable), packed := io.BytesIO())
            name, content = archive_name(), packed.getvalue()
            self._own = {name: Archive(name, len(content), partial(io.BytesIO, content))}
        except OSError as error:
            tell_host(f"This app cannot be shared: {error}")
        finally:
            self.is_packing = False

    async def _stream(
        self, request: web.Request, archive: Archive, file: BinaryIO
    ) -> web.StreamResponse:
        disposition = f'attachment; filename="{archive.name}"'
        response = web.StreamResponse(headers={hdrs.CONTENT_DISPOSITION: disposition})
        response.content_type, response.content_length = "application/octet-stream", archive.size
        response.force_close()  # The socket is about to lose its deadline, so it must not stay.
        self._keep_open(request)
        read = partial(self._on_disk, partial(file.read, _CHUNK_BYTES))
        try:
            await response.prepare(request)
            while request.method != hdrs.METH_HEAD and (chunk := await read()):
                await self._wait_for_turn(len(chunk))
                await asyncio.wait_for(response.write(chunk), STALL_SECONDS)
        except OSError:  # The guest has left or stalled, or the disk has failed.
            if request.transport is not None:
                request.transport.abort()
        return response

    async def _wait_for_turn(self, size: int) -> None:
        now = time.perf_counter()
        rate = BYTES_PER_S_IN_A_MATCH if self._is_in_match() else BYTES_PER_S_OTHERWISE
        turn = max(self._next_chunk_at, now - _CATCH_UP_SECONDS)
        self._next_chunk_at = turn + size / rate
        await asyncio.sleep(turn - now)

    async def _on_disk(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._disk, job)
