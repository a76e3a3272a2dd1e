"""Drives a real, headless Chromium through its DevTools socket. It can reach only loopback."""

import asyncio
import base64
import contextlib
import itertools
import os
import shutil
import subprocess
import time

import aiohttp
import pytest

from tests.e2e.programs import PATIENCE_SECONDS, wait_until

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    *("--disable-features=MediaRouter", "--disable-dev-shm-usage", "--remote-debugging-port=0"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Tab:
    def __init__(self, loop, socket):
        self.events = []
        self._loop, self._socket, self._ids = loop, socket, itertools.count(1)

    def call(self, method, **params):
        return self._loop.run_until_complete(self._call(method, params))

    def open(self, url):
        self.call("Page.navigate", url="about:blank")
        self.events.clear()
        self.call("Page.navigate", url=url)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)"
        )

    def wait_for(self, selector, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition(texts := self.texts(selector)):
            assert time.monotonic() < deadline, texts
            time.sleep(0.05)
        return texts

    def screenshot(self, file):
        file.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    async def _call(self, method, params):
        number = next(self._ids)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while (reply := await self._socket.receive_json(timeout=PATIENCE_SECONDS)).get(
            "id"
        ) != number:
            self.events.append(reply)
        assert "error" not in reply, reply
        return reply["result"]


def find_chromium():
    if found := next(filter(None, map(shutil.which, NAMES)), None):
        return found
    give_up = pytest.fail if os.environ.get("HINDSIGHT_REQUIRE_BROWSER") else pytest.skip
    return give_up("there is no Chromium on the PATH")


@contextlib.contextmanager
def browser(profile):
    """Yield a tab, in a browser with a new, empty profile folder."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom it has no sandbox
    command = [find_chromium(), *FLAGS, *["--no-sandbox"] * is_root, f"--user-data-dir={profile}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "about:blank"], **quiet) as process, asyncio.Runner() as run:
        try:
            note = profile / "DevToolsActivePort"
            wait_until(lambda: note.exists() and "\n" in note.read_text())
            session, socket = run.run(_connect(note.read_text().split()[0]))
            try:
                tab = Tab(run.get_loop(), socket)
                for domain in ("Network", "Log", "Runtime"):
                    tab.call(f"{domain}.enable")
                yield tab
            finally:
                run.run(session.close())
        finally:
            process.terminate()


async def _connect(port):
    session = aiohttp.ClientSession()
    async with session.put(f"http://127.0.0.1:{port}/json/new?about:blank") as response:
        page = await response.json()
    return session, await session.ws_connect(page["webSocketDebuggerUrl"], max_msg_size=0)
