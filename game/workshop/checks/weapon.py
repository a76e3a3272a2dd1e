"""The answer is a mod. Each example fires it once on a real server, and sees who was hurt."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.lab.experiment import Experiment
from game.maps.layout import Layout, Point
from game.rules.events import Damage
from game.rules.intent import PRIMARY, Intent
from game.rules.level import Level, make_level
from game.rules.movement import Motion
from game.rules.perception import Perception
from game.rules.tuning import load_tuning
from game.rules.weapons import Ammo, Loadout
from game.server.game_server import GameServer
from game.server.mods.declarations import modded_tuning
from game.server.settings import Settings
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, BrokenError, Exercise, Options, require
from game.workshop.checks.mods import load_answer, raise_failures

_ERROR_HINTS = {"NoneType": "A ray that hits nobody has the victim None."}
_ANN, _VICTIM = (4.0, 10.0), (8.0, 10.0)


class _Outcome(NamedTuple):
    blows: Counter[Point]  # by where the victim stands
    are_anns: bool
    bolts: int


class _FiresOnce:
    def __init__(self, aim: float | None) -> None:
        self._aim = aim

    def decide(self, level: Level, seen: Perception) -> Intent:
        aim, self._aim = self._aim, None
        return Intent() if aim is None else Intent(aim=aim, held=PRIMARY, pressed=PRIMARY)


def plug_in(answer: Answer) -> Options:
    return {"mods": [load_answer(answer)]}


def _fire(
    answer: Answer, *dummies: Point, aim: float = 0, bob: Point = (25, 18), victim: Point = _VICTIM
) -> _Outcome:
    """Ann fires at a dummy four tiles to her right."""
    mod = load_answer(answer)
    tuning = modded_tuning(load_tuning(), [mod])
    if len(tuning.weapons) == len(load_tuning().weapons):
        raise BrokenError(f"{answer.file}: WEAPONS must hold a weapon with a new name.")
    layout = Layout("range", 30, 20, (), (_ANN, bob), (), (victim, *dummies))
    server = GameServer(make_level(layout, tuning), Settings(hold=True), mods=[mod])
    server.tick(0)  # puts the dummies out
    ann = server.clients.add_bot("Ann", _FiresOnce(aim)).player
    other = server.clients.add_bot("Bob", _FiresOnce(None)).player
    slot = len(tuning.weapons) - 1
    loadout = Loadout({slot: Ammo.full(tuning.weapons[slot])}, slot)
    ann.pawn = ann.pawn._replace(motion=Motion(*_ANN), loadout=loadout, protection_ticks=0)
    other.pawn = other.pawn._replace(motion=Motion(*bob), protection_ticks=0)
    world, hits, bolts = server.world, list[Damage](), set[int]()
    for tick in range(1, 130):
        server.tick(tick / 60)
        hits += [event for event in server.events if isinstance(event, Damage)]
        bolts |= set(world.projectiles)
        if tick > 10 and not world.projectiles:
            break
    raise_failures(answer, server.clients.log, _ERROR_HINTS)
    places = {key: (round(each.x, 1), round(each.y, 1)) for key, each in world.targets.items()}
    places |= {ann.player_id: _ANN, other.player_id: bob}
    blows = Counter(places.get(hit.victim, (0.0, 0.0)) for hit in hits)
    return _Outcome(blows, all(hit.attacker == ann.player_id for hit in hits), len(bolts))


def strikes(answer: Answer) -> None:
    """The ray hurts what it strikes, and a miss does nothing."""
    require(_fire(answer).blows[_VICTIM], "The dummy is unhurt. No ray was fired.")
    missed = _fire(answer, (8, 12), aim=math.pi)
    require(not missed.bolts, "A ray that hit nobody forked.")


def forks(answer: Answer) -> None:
    """A bolt jumps from the victim to a dummy beside it."""
    blows, _, bolts = _fire(answer, (12, 10))
    require(bolts or not blows[12, 10], "It was hurt at once. A fork is a projectile, to dodge.")
    if not bolts and _fire(answer, (7, 12)).bolts:
        require(False, "It forks only near Ann. REACH is measured from the victim.")
    require(bolts, "No bolt flew, though a dummy in game.targets is 4 tiles from the victim.")
    if blows[_VICTIM] > 1:
        require(blows[12, 10], "A bolt that starts inside the victim hits the victim.")
        require(False, "The victim was hurt twice. It needs no bolt, and only one ray.")
    require(blows[12, 10], "A bolt flew, but hurt nobody. Look at its damage, angle and lifetime.")


def every_way(answer: Answer) -> None:
    """It forks to everyone in reach: above and below, dummy and player."""
    blows, are_anns, bolts = _fire(answer, (8, 7), (11, 13), bob=(7, 13))
    hint = "Angles go up and y goes down, so it starts on the wrong side."
    require(blows[_VICTIM] == 1, f"A bolt going up or down hit the victim again. {hint}")
    require(bolts > 1, "Only one bolt flew, with three in reach. Does the loop end early?")
    require(blows[8, 7] and blows[11, 13], "A dummy within REACH of the victim is unhurt.")
    require(blows[7, 13], "Bob is unhurt. Dummies are in game.targets, and he is in game.players.")
    require(are_anns, "A kill by that bolt would be nobody's. It needs an owner: the shooter.")


def spares(answer: Answer) -> None:
    """It spares the shooter, and anyone out of reach."""
    hint = "A bolt flew with only Ann near her victim. Spare the shooter, and whoever is too far."
    if _fire(answer, (8, 13), victim=(10, 10)).bolts == 1:
        hint = "A bolt flew back at Ann. Spare the shooter."
    require(not _fire(answer).bolts, hint)
    hint = "A bolt flew at a dummy 5.7 tiles from the victim. REACH is a straight distance."
    require(not _fire(answer, (12, 14)).bolts, hint)


def _around_the_victim(rng: random.Random, distances: Sequence[float]) -> list[Point]:
    """They stand well apart, and out of the way of Ann's ray."""
    angles = rng.sample((-2.2, -1.3, -0.4, 0.4, 1.3, 2.2), len(distances))
    return [
        (round(_VICTIM[0] + far * math.cos(angle), 1), round(_VICTIM[1] + far * math.sin(angle), 1))
        for far, angle in zip(distances, angles, strict=True)
    ]


def any_crowd(answer: Answer) -> None:
    """In random crowds, exactly those in reach are hurt."""
    for rng in kit.random_cases(3):
        distances = rng.uniform(2, 4), rng.uniform(2, 4), 4.8, 5.3, rng.uniform(5.3, 7)
        dummies = _around_the_victim(rng, distances)
        hint = "Each one within REACH needs a bolt that lives long enough to get there."
        _expect_hurt(answer, dummies, dummies[:3], hint)


def _expect_hurt(answer: Answer, dummies: list[Point], wanted: list[Point], hint: str) -> None:
    blows = _fire(answer, *sorted(dummies)).blows
    hurt = sorted(place for place in blows if place != _VICTIM)
    given = f"the victim at (8, 10), and dummies at {kit.text(sorted(dummies))}. Who else is hurt?"
    kit.compare(given, hurt, sorted(wanted), hint)


def nearest_three(answer: Answer) -> None:
    """In a crowd it forks three times, to the nearest."""
    for rng in kit.random_cases(2):
        dummies = _around_the_victim(rng, (2, 2.6, 3.2, 3.8, 4.4))
        if (bolts := _fire(answer, *dummies).bolts) > 3:
            raise kit.UntriedError(f"With five in reach, it still forks {bolts} times.")
        _expect_hurt(answer, dummies, dummies[:3], "The three must be those nearest the victim.")


def trial(answer: Answer) -> str:
    """On the range, with real clients, one shot hurts several dummies."""
    experiment = Experiment(EXERCISE.scene, **plug_in(answer))
    experiment.run(2.5)
    raise_failures(answer, experiment.notes, _ERROR_HINTS)
    hurt = sum(target.damage > 0 for target in experiment.harness.world.targets.values())
    measured = f"Ann aims at one dummy, and hurts {hurt}."
    require(hurt > 1, f"{measured} The first is 6.5 tiles from her: is the weapon's range enough?")
    return measured


EXERCISE = Exercise(
    "range",
    (
        "Ann has your weapon. "
        "Her client knows only its row of data, and the server runs your function.",
        "Play as Ann, and shoot a dummy.",
    ),
    {},
    plug_in,
    (strikes, forks, spares, every_way, any_crowd),
    trial,
    nearest_three,
)
