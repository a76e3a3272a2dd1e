"""The answer is a bot's file. The examples ask for habits, and leave the tactics to its author."""

import contextlib
import math
from collections import deque
from dataclasses import replace
from typing import Any

from game.bots.own import Action, Me, load_bot
from game.bots.own.action import point_of
from game.bots.own.me import Enemy, Pickup
from game.lab.experiment import Experiment
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, BrokenError, Exercise, Options, require

_TRIAL_SECONDS = 60
_BOB = Enemy(2, "Bob", 9, 5, 4, "pistol", False, False, False)
_HEALTH, _RIFLE = Pickup("health", 5, 9, 4), Pickup("rifle", 2, 5, 3)
_ME = Me(
    x=5, y=5, health=100, energy=100, weapon="pistol", ammo=12, weapons=["pistol"],
    enemies=[], pickups=[], somewhere=(20, 12), seconds=0, memory={},
)  # fmt: skip


def plug_in(answer: Answer) -> Options:
    notes = deque[str](maxlen=20)
    return {"pilot": load_bot(answer.file, notes.append), "notes": notes}


def _actions(answer: Answer, frames: int = 240, **changes: Any) -> list[Action]:
    """What it does over some time in one situation, by default four seconds."""
    me = replace(_ME, **{"memory": {}, **changes})
    moments = (replace(me, seconds=me.seconds + frame / 60) for frame in range(frames))
    form = "an Action(...)"
    return [answer.ask("play", form, lambda it: isinstance(it, Action), each) for each in moments]


def _is_at(place: object, thing: object) -> bool:
    """A little to one side will do, as a bot may lead its target."""
    return place is not None and math.dist(point_of(place), point_of(thing)) < 1


def _mostly(actions: list[Action], field: str, thing: object) -> bool:
    return sum(_is_at(getattr(action, field), thing) for action in actions) > len(actions) / 2


def explores(answer: Answer) -> None:
    """With nobody in sight, it goes looking."""
    actions = _actions(answer)
    is_still = all(each.go_to is None or _is_at(each.go_to, (_ME.x, _ME.y)) for each in actions)
    require(not is_still, "With nobody in sight it stands still, so it will find nobody.")
    require(not any(action.fire for action in actions), "It wastes its rounds on nobody.")


def fights(answer: Answer) -> None:
    """It aims at an enemy, and fires."""
    actions = _actions(answer, enemies=[_BOB])
    require(_mostly(actions, "aim_at", _BOB), "Bob is in sight, and it does not aim at him.")
    require(any(action.fire for action in actions), "It aims, but never shoots.")


def weaves(answer: Answer) -> None:
    """It is hard to hit."""
    strafes = [action.strafe for action in _actions(answer, enemies=[_BOB])]
    sides = [strafe > 0 for strafe in strafes if strafe]
    require(sides, "It does not strafe while it fights, so it is easy to hit.")
    turns = sum(map(bool.__ne__, sides, sides[1:]))
    require(min(sides.count(True), sides.count(False)) > 20, "It keeps stepping the same way.")
    require(turns <= 24, "It changes sides so often that it only shakes on the spot.")


def arms_itself(answer: Answer) -> None:
    """It fetches a second weapon, and uses it."""
    actions = _actions(answer, pickups=[replace(_HEALTH, y=7, distance=2), _RIFLE])
    require(
        _mostly(actions, "go_to", _RIFLE),
        "It is healthy and has one weapon, but it does not go for the rifle.",
    )
    actions = _actions(answer, enemies=[_BOB], pickups=[_RIFLE])
    require(any(action.fire for action in actions), "It stops fighting whenever it sees a weapon.")
    actions = _actions(answer, enemies=[_BOB], weapons=["pistol", "rifle"])
    hint = "It carries a rifle, and fights with the pistol."
    require(any(action.weapon == "rifle" for action in actions), hint)


def heals(answer: Answer) -> None:
    """When badly hurt it goes for health, even in a fight."""
    actions = _actions(answer, health=15, enemies=[_BOB], pickups=[_RIFLE, _HEALTH])
    hint = "With 15 health it runs for a rifle. The nearest pickup is not always health."
    require(not _mostly(actions, "go_to", _RIFLE), hint)
    hint = "It fights on with 15 health. The first `return` that is reached wins."
    require(_mostly(actions, "go_to", _HEALTH), hint)
    actions = _actions(answer, health=15, enemies=[_BOB])
    require(any(action.fire for action in actions), "With no health to fetch, it does not fight.")


def any_crowd(answer: Answer) -> None:
    """In random crowds, it picks the nearest enemy and the nearest health."""
    for rng in kit.random_cases(30):
        x, y, enemies, pickups = rng.uniform(15, 30), rng.uniform(15, 30), [], []
        for index, name in enumerate(rng.sample(("Bob", "Cid", "Dee", "Eve"), rng.randint(2, 4))):
            far, angle = 2.5 * index + rng.uniform(2, 3), rng.uniform(0, math.tau)
            dx, dy = far * math.cos(angle), far * math.sin(angle)
            enemies.append(
                replace(_BOB, id=ord(name[0]), name=name, x=x + dx, y=y + dy, distance=far)
            )
            pickups.append(Pickup("health", x - dx, y - dy, far))
        actions = _actions(answer, 20, x=x, y=y, enemies=enemies)
        hint = f"With {len(enemies)} enemies in sight, it does not aim at the nearest."
        require(_mostly(actions, "aim_at", enemies[0]), hint)
        actions = _actions(answer, 20, x=x, y=y, health=rng.randint(1, 25), pickups=pickups)
        hint = "Badly hurt, and with nobody in sight, it does not go to the nearest health."
        require(_mostly(actions, "go_to", pickups[0]), hint)


def chases(answer: Answer) -> None:
    """It follows an enemy who has gone out of sight, and gives up in time."""
    memory: dict[str, Any] = {}
    _actions(answer, 30, memory=memory, enemies=[_BOB])
    if not _mostly(_actions(answer, 60, memory=memory, seconds=0.5), "go_to", _BOB):
        raise kit.UntriedError("It still forgets Bob as soon as he is out of sight.")
    later = _actions(answer, 600, memory=memory, seconds=1.5)[-60:]
    require(not _mostly(later, "go_to", _BOB), "Ten seconds later, it still goes to where Bob was.")


def trial(answer: Answer) -> str:
    """As a real client on the range, it hunts Bob down twice."""
    experiment = Experiment(EXERCISE.scene, **plug_in(answer))
    bench = experiment.bench

    def has_killed() -> bool:
        return bench.world.roster[bench.target.player.player_id].deaths >= 2

    with contextlib.suppress(TimeoutError):
        bench.harness.run_until(lambda: has_killed() or experiment.notes, _TRIAL_SECONDS)
    if experiment.notes:
        raise BrokenError(experiment.notes[0])
    hint = "Does it `go_to` an enemy who is far away? `hindsight-workshop watch bot` shows it."
    require(has_killed(), f"It has not managed that in {_TRIAL_SECONDS} s. {hint}")
    return f"That took {bench.now - experiment.began:.1f} s."


EXERCISE = Exercise(
    "range",
    (
        "Your play() controls Ann. It sees what her screen shows, and nothing more.",
        "Page Down gives it a Bob who fights back.",
    ),
    {"play": ("me",)},
    plug_in,
    (explores, fights, weaves, arms_itself, heals, any_crowd),
    trial,
    chases,
    {IndexError: "That list can be empty. Test it first, as in `if me.enemies:`."},
)
