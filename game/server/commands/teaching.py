"""Commands for a teacher: give everyone a bad link, switch a technique off, or set the rate."""

from game.protocol.link_settings import RATES_HZ, WORST_LINK, Switch
from game.rules.units import TICK_HZ
from game.server.commands.server import CommandError, Server
from net.transport.link import PERFECT_LINK, PRESETS, LinkProfile

_SWITCHES = {each.label.replace(" ", "-"): each for each in Switch}

_LINK_USAGE = (
    f"Say 'link {'|'.join(PRESETS)}|off', or 'link RTT_MS [JITTER_MS [LOSS_PERCENT]]' "
    "with at most {:g}, {:g} and {:g}.".format(*WORST_LINK)
)
_SWITCH_USAGE = f"Say 'technique NAME on|off' with one of: {', '.join(_SWITCHES)}, all."


def impose_link(server: Server, words: str) -> str:
    if not words:
        return f"{_describe_link(server.overrides.link)} {_LINK_USAGE}"
    server.overrides = server.overrides._replace(link=_read_link(words))
    server.clients.announce(_describe_link(server.overrides.link))
    return ""


def switch_technique(server: Server, words: str) -> str:
    if not words:
        return f"{_describe_switches(server.overrides.switched_off)}\n{_SWITCH_USAGE}"
    switched_off = _read_switch(words, server.overrides.switched_off)
    server.overrides = server.overrides._replace(switched_off=switched_off)
    server.clients.announce(_describe_switches(switched_off))
    return ""


def set_rate(server: Server, words: str) -> str:
    gap = _read_rate(words)
    server.settings = server.settings._replace(snapshot_ticks=gap)
    return f"Snapshots a second: {TICK_HZ // gap if gap else 'as the server sees fit'}."


def _read_link(words: str) -> LinkProfile:
    named = {**PRESETS, "off": PERFECT_LINK}
    if (name := words.lower().replace(" ", "-")) in named:
        return named[name]
    try:
        link = LinkProfile(*(round(float(word), 1) for word in words.split()))
    except (TypeError, ValueError):
        raise CommandError(_LINK_USAGE) from None
    if not all(0 <= value <= most for value, most in zip(link, WORST_LINK, strict=True)):
        raise CommandError(_LINK_USAGE)
    return link


def _read_switch(words: str, switched_off: Switch) -> Switch:
    """Return what is switched off after these words. The start of a name is enough."""
    name, _, state = words.lower().rpartition(" ")
    name = name.replace(" ", "-").replace("_", "-")
    choices = {**_SWITCHES, "all": ~Switch(0)}
    meant = [switch for label, switch in choices.items() if label.startswith(name)]
    if len(meant) != 1 or state not in ("on", "off"):
        raise CommandError(_SWITCH_USAGE)
    return switched_off | meant[0] if state == "off" else switched_off & ~meant[0]


def _read_rate(words: str) -> int | None:
    """Return the gap between snapshots in ticks, or `None` for the server's own choice."""
    gaps = {**{str(hz): TICK_HZ // hz for hz in RATES_HZ}, "auto": None}
    if words.lower() not in gaps:
        raise CommandError(f"Say 'rate {'|'.join(gaps)}'.")
    return gaps[words.lower()]


def _describe_link(link: LinkProfile) -> str:
    if link == PERFECT_LINK:
        return "Everyone's link is left as it is."
    return "Added to every link: {:g} ms round trip, {:g} ms jitter, {:g}% loss.".format(*link)


def _describe_switches(switched_off: Switch) -> str:
    return f"Switched off: {switched_off.label}." if switched_off else "Every technique is on."
