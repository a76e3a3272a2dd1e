"""Every sound in the game, by name: how loud it is and what it is made of."""

from collections.abc import Callable
from typing import NamedTuple

from game.view.sound.synth import Synth, Wave, layered, mastered


class Recipe(NamedTuple):
    peak: float
    make: Callable[[Synth], Wave]
    takes: int = 3  # how many slightly different ones to choose from


def _gunshot(peak: float, body_hz: float, crack_hz: float, seconds: float) -> Recipe:
    """A crack, a blast, a thump in the chest, and the room answering."""
    return Recipe(
        peak,
        lambda s: layered(
            (0, 0.7, s.noise(crack_hz, 9000, 0.25 * seconds)),
            (0, 1.0, s.noise(body_hz, crack_hz, seconds)),
            (0, 0.9, s.thump(2.6 * body_hz, 0.45 * body_hz, 1.1 * seconds)),
            (0.03, 0.13, s.noise(body_hz, 0.7 * crack_hz, 3 * seconds)),
        ),
    )


def _zap(peak: float, seconds: float) -> Recipe:
    """A falling whistle over a crack, and rails that ring on."""
    return Recipe(
        peak,
        lambda s: layered(
            (0, 0.8, s.noise(2500, 11000, 0.2 * seconds)),
            (0, 0.9, s.thump(3400, 180, seconds)),
            (0, 7 * seconds, s.thump(190, 48, seconds)),
            (0.02, 0.22, s.ring(880, 1.5 * seconds)),
        ),
        takes=2,
    )


def _boom(peak: float, body_hz: float, rumble_hz: float, seconds: float) -> Recipe:
    return Recipe(
        peak,
        lambda s: layered(
            (0, 0.6, s.noise(700, 6000, 0.14 * seconds)),
            (0, 1.0, s.thump(3.2 * body_hz, body_hz, 0.8 * seconds)),
            (0.01, 0.9, s.noise(body_hz, rumble_hz, seconds)),
        ),
        takes=2,
    )


def _whoosh(peak: float, hz: float, seconds: float, thump: float = 0) -> Recipe:
    """Air rushing past, higher as it goes, after a thump if something launched it."""
    return Recipe(
        peak,
        lambda s: layered(
            (0, thump, s.thump(210, 62, 0.06)),
            (0, 0.35, s.noise(hz / 2, hz, seconds)),
            (0.03, 0.5, s.noise(hz, 2 * hz, seconds)),
            (0.07, 0.3, s.noise(2 * hz, 4 * hz, seconds)),
        ),
        takes=2,
    )


def _twang(peak: float, hz: float, seconds: float) -> Recipe:
    """A snap, and a string or a shaft that quivers after it."""
    return Recipe(
        peak,
        lambda s: layered(
            (0, 1.0, s.noise(900, 5000, 0.01)),
            (0, 0.8, s.thump(2.2 * hz, hz, 0.5 * seconds)),
            (0.005, 0.7, s.ring(1.5 * hz, seconds)),
        ),
    )


def _knock(peak: float, hz: float, hiss_hz: float, seconds: float) -> Recipe:
    return Recipe(
        peak,
        lambda s: layered(
            (0, 1, s.thump(1.6 * hz, hz, seconds)),
            (0, 0.9, s.noise(hiss_hz / 4, hiss_hz, seconds)),
        ),
    )


def _clink(peak: float, hz: float, seconds: float) -> Recipe:
    return Recipe(
        peak,
        lambda s: layered(
            (0, 0.8, s.noise(hz, 9000, 0.008)),
            (0, 1, s.ring(hz, seconds)),
            (0.02, 0.35, s.ring(1.37 * hz, 0.7 * seconds)),
        ),
    )


def _clacks(peak: float, *clacks: tuple[float, float]) -> Recipe:
    """Gun parts meeting, each at a time and a pitch."""

    def clack(s: Synth, hz: float) -> Wave:
        return layered((0, 1, s.noise(hz, 4 * hz, 0.009)), (0, 0.4, s.ring(hz, 0.016)))

    return Recipe(peak, lambda s: layered(*((at, 1, clack(s, hz)) for at, hz in clacks)), takes=1)


def _tune(peak: float, step_seconds: float, decay_seconds: float, *semitones: int) -> Recipe:
    """Notes in a row, counted from the A at 440 Hz."""

    def make(s: Synth) -> Wave:
        notes = [s.note(440 * 2 ** (semitone / 12), decay_seconds) for semitone in semitones]
        return layered(*((index * step_seconds, 1, note) for index, note in enumerate(notes)))

    return Recipe(peak, make, takes=1)


RECIPES = {
    "shot/pistol": _gunshot(0.36, body_hz=190, crack_hz=2600, seconds=0.032),
    "shot/rifle": _gunshot(0.32, body_hz=135, crack_hz=1900, seconds=0.03),
    "shot/shotgun": _gunshot(0.46, body_hz=85, crack_hz=1400, seconds=0.07),
    "shot/shotgun/alternative": _gunshot(0.49, body_hz=58, crack_hz=950, seconds=0.11),
    "shot/machinegun": _gunshot(0.29, body_hz=98, crack_hz=1250, seconds=0.026),
    "shot/railgun": _zap(0.46, seconds=0.13),
    "shot/railgun/weak": _zap(0.26, seconds=0.05),
    "shot/rocket": _whoosh(0.38, hz=650, seconds=0.13, thump=1),
    "shot/rocket/alternative": Recipe(0.36, lambda s: s.thump(130, 420, 0.05)),
    "shot/crossbow": _twang(0.27, hz=150, seconds=0.07),
    "blast/fire": _boom(0.49, body_hz=42, rumble_hz=620, seconds=0.22),
    "blast/shove": _boom(0.4, body_hz=74, rumble_hz=240, seconds=0.1),
    "impact/bolt": _twang(0.16, hz=290, seconds=0.05),
    "impact/concrete": _knock(0.11, hz=220, hiss_hz=4200, seconds=0.018),
    "impact/metal": _clink(0.1, hz=1450, seconds=0.05),
    "impact/wood": _knock(0.14, hz=330, hiss_hz=1300, seconds=0.024),
    "impact/glass": _clink(0.09, hz=3300, seconds=0.06),
    "impact/flesh": _knock(0.16, hz=105, hiss_hz=900, seconds=0.03),
    "impact/protected": Recipe(0.13, lambda s: s.thump(500, 1500, 0.05)),
    "impact/blocked": _clink(0.18, hz=430, seconds=0.045),
    "impact/parried": _clink(0.3, hz=1980, seconds=0.14),
    "began/jammed": _clacks(0.3, (0, 2100), (0.035, 330), (0.12, 270), (0.17, 240)),
    "began/aiming": _clacks(0.07, (0, 1500), (0.04, 2300)),
    "began/charging": Recipe(0.13, lambda s: s.swell(190, 1250, 0.7), takes=1),
    "began/dodging": _whoosh(0.17, hz=480, seconds=0.045),
    "began/shielding": Recipe(0.16, lambda s: s.thump(110, 470, 0.07), takes=1),
    "ended/shielding": Recipe(0.08, lambda s: s.thump(420, 120, 0.05), takes=1),
    "footstep": _knock(0.11, hz=80, hiss_hz=1100, seconds=0.02),
    "death": _knock(0.26, hz=58, hiss_hz=700, seconds=0.1),
    "spawn": Recipe(0.1, lambda s: s.thump(160, 760, 0.11), takes=1),
    "weapon/reload_started": _clacks(0.14, (0, 1100), (0.13, 620)),
    "weapon/reload_finished": _clacks(0.16, (0, 760), (0.09, 1400)),
    "weapon/switched": _clacks(0.11, (0, 560), (0.05, 950)),
    "weapon/dry_fired": _clacks(0.13, (0, 1900)),
    "pickup/health": _tune(0.16, 0.06, 0.07, 3, 7, 10, 15),
    "pickup/weapon": _tune(0.17, 0.07, 0.06, -2, 10),
    "hit": _tune(0.13, 0, 0.018, 19),
    "hit/head": _tune(0.16, 0.035, 0.04, 24, 31),
    "hurt": _knock(0.28, hz=66, hiss_hz=520, seconds=0.055),
    "kill": _tune(0.22, 0.07, 0.1, 12, 19, 24),
    "cue/match_start": _tune(0.24, 0.11, 0.2, -9, -2, 3, 10),
    "cue/lead_taken": _tune(0.2, 0.09, 0.14, 3, 7, 15),
    "cue/lead_lost": _tune(0.2, 0.13, 0.14, 1, -2, -6),
    "cue/double_damage": _tune(0.24, 0.13, 0.11, -12, -6, -12, -6, 0),
    "cue/multi_kill": _tune(0.22, 0.06, 0.12, 7, 12, 16, 19),
    "cue/streak": _tune(0.22, 0.08, 0.18, 0, 7, 12, 19, 24),
    "cue/countdown": _tune(0.17, 0, 0.06, 10),
    "cue/match_over": _tune(0.24, 0.15, 0.26, 10, 7, 3, -2, -9),
}


def synthesise() -> dict[str, list[Wave]]:
    return {
        name: [mastered(recipe.make(Synth(seed)), recipe.peak) for seed in range(recipe.takes)]
        for name, recipe in RECIPES.items()
    }
