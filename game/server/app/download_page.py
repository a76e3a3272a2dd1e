"""The page from which a guest downloads the app. It has no script, and it escapes every text."""

import re
from collections.abc import Collection
from html import escape
from importlib import resources
from string import Template
from urllib.parse import quote

from game.server.app.downloads import Archive
from game.util.archives import SYSTEMS, system_of

_PAGE = Template((resources.files("assets") / "web" / "download.html").read_text("utf-8"))
_STEPS = {
    "windows": (
        "Download it. If your browser warns you, choose <b>Keep</b>. Then right-click the file, "
        "and choose <b>Extract All</b>.",
        "Open <b>hindsight</b> in the new folder. If you see “Windows protected your PC”, click "
        "<b>More info</b>, and then <b>Run anyway</b>.",
        "If the firewall asks, click <b>Allow</b>.",
    ),
    "macos": (
        "Download it, and open the file to unpack it.",
        "Open <b>Hindsight</b>. If macOS says that it cannot verify the app, go to System Settings "
        "&gt; Privacy &amp; Security, and click <b>Open Anyway</b>.",
        "If it asks to find devices on your network, click <b>Allow</b>.",
    ),
    "linux": (
        "Download it, and unpack it anywhere.",
        "Run <b>hindsight</b> in the new folder.",
        "",
    ),
}
# A phone's browser also names Linux or macOS, so phones are looked for first.
_AGENTS = {
    "": "Android|iPhone|iPad",
    "windows": "Windows",
    "macos": "Macintosh",
    "linux": "Linux",
}
_PROCESSORS = {"arm64": "ARM", "aarch64": "ARM", "x86_64": "Intel or AMD", "amd64": "Intel or AMD"}
_RELOAD = '<meta http-equiv="refresh" content="2">'


def download_page(
    archives: Collection[Archive], name: str, address: str, user_agent: str, *, is_packing: bool
) -> str:
    matching = (system for system, pattern in _AGENTS.items() if re.search(pattern, user_agent))
    guest_system = next(matching, "")
    offered = {
        system: found
        for system in sorted(SYSTEMS, key=lambda system: system != guest_system)
        if (found := [archive for archive in archives if system_of(archive.name) == system])
    }
    if is_packing:
        note = "The host is getting the app ready. It will appear here in a moment."
    elif not offered:
        note = "The host has no app to offer yet."
    elif guest_system and guest_system not in offered:
        note = f"The host has no app for {SYSTEMS[guest_system]}."
    else:
        note = ""
    join = f"Choose <b>Join</b> and pick this game, or type <b>{escape(address)}</b>."
    return _PAGE.substitute(
        name=escape(name),
        reload=_RELOAD if is_packing else "",
        note=note,
        systems="".join(
            _section(system, found, join, is_for_guest=system == guest_system)
            for system, found in offered.items()
        ),
    )


def _section(system: str, archives: list[Archive], join: str, *, is_for_guest: bool) -> str:
    first, second, third = _STEPS[system]
    steps = "".join(f"<li>{step}</li>" for step in (first, second, f"{third} {join}"))
    links = "".join(_link(system, archive) for archive in archives)
    kind = "yours" if is_for_guest else "other"
    return f'<section class="{kind}"><div>{links}</div><ol>{steps}</ol></section>\n'


def _link(system: str, archive: Archive) -> str:
    processors = [words for mark, words in _PROCESSORS.items() if mark in archive.name]
    details = ", ".join([*processors, f"{archive.size / 1e6:.0f} MB"])
    return (
        f'<a class="download" href="download/{quote(archive.name)}">Download for {SYSTEMS[system]}'
        f"<small>{details}</small><small>{escape(archive.name)}</small></a>"
    )
