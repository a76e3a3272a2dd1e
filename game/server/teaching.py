"""The words of the commands with which a teacher spoils the netcode for a whole room."""

from game.protocol.terms import RATES_HZ, WORST_LINK, Switch
from game.rules.units import TICK_HZ
from net.transport.link import PERFECT_LINK, PRESETS, LinkProfile

_SWITCHES = {each.label.replace(" ", "-"): each for each in Switch}

LINK_USAGE = (
    f"Say 'link {'|'.join(PRESETS)}|off', or 'link RTT_MS [JITTER_MS [LOSS_PERCENT]]' "
    "with at most {:g}, {:g} and {:g}.".format(*WORST_LINK)
)
SWITCH_USAGE = f"Say 'technique NAME on|off' with one of: {', '.join(_SWITCHES)}, all."


class TeachingError(ValueError):
    """Words that mean nothing. The text says what would."""


def read_link(words: str) -> LinkProfile:
    named = {**PRESETS, "off": PERFECT_LINK}
    if (name := words.lower().replace(" ", "-")) in named:
        return named[name]
    try:
        link = LinkProfile(*(round(float(word), 1) for word in words.split()))
    except (TypeError, ValueError):
        raise TeachingError(LINK_USAGE) from None
    if not all(0 <= value <= most for value, most in zip(link, WORST_LINK, strict=True)):
        raise TeachingError(LINK_USAGE)
    return link


def read_switch(words: str, switched_off: Switch) -> Switch:
    """Return what is switched off after these words. The start of a name is enough."""
    name, _, state = words.lower().rpartition(" ")
    name = name.replace(" ", "-").replace("_", "-")
    choices = {**_SWITCHES, "all": ~Switch(0)}
    meant = [switch for label, switch in choices.items() if label.startswith(name)]
    if len(meant) != 1 or state not in ("on", "off"):
        raise TeachingError(SWITCH_USAGE)
    return switched_off | meant[0] if state == "off" else switched_off & ~meant[0]


def read_rate(words: str) -> int | None:
    """Return the gap between snapshots in ticks, or `None` for the server's own choice."""
    gaps = {**{str(hz): TICK_HZ // hz for hz in RATES_HZ}, "auto": None}
    if words.lower() not in gaps:
        raise TeachingError(f"Say 'rate {'|'.join(gaps)}'.")
    return gaps[words.lower()]


def describe_link(link: LinkProfile) -> str:
    if link == PERFECT_LINK:
        return "Everyone's link is left as it is."
    return "Added to every link: {:g} ms round trip, {:g} ms jitter, {:g}% loss.".format(*link)


def describe_switches(switched_off: Switch) -> str:
    return f"Switched off: {switched_off.label}." if switched_off else "Every technique is on."
