"""The answer is a bot's file. The examples ask for habits, and leave the tactics to its author."""

import contextlib
from collections import deque
from dataclasses import replace
from typing import Any

from docs.workshop.checks.kit import Answer, BrokenError, Lesson, Options, require
from game.bots.own import Action, Me, load_bot
from game.bots.own.action import point_of
from game.bots.own.me import Enemy, Pickup
from game.lab.experiment import Experiment

_TRIAL_SECONDS = 30
_BOB = Enemy(2, "Bob", 9, 5, 4, "pistol", False, False, False)
_HEALTH, _RIFLE = Pickup("health", 5, 9, 4), Pickup("rifle", 2, 5, 3)
_ME = Me(
    x=5, y=5, health=100, energy=100, weapon="pistol", ammo=12, weapons=["pistol"],
    enemies=[], pickups=[], somewhere=(20, 12), seconds=0, memory={},
)  # fmt: skip


def plug_in(answer: Answer) -> Options:
    notes = deque[str](maxlen=20)
    return {"pilot": load_bot(answer.file, notes.append), "notes": notes}


def _actions(answer: Answer, **changes: Any) -> list[Action]:
    """What it does over four seconds of one situation."""
    me = replace(_ME, memory={}, **changes)
    return [
        answer.ask(
            "play", "an Action(...)", lambda it: isinstance(it, Action), replace(me, seconds=n / 60)
        )
        for n in range(240)
    ]


def _is_at(place: object, thing: Enemy | Pickup) -> bool:
    return place is not None and point_of(place) == (thing.x, thing.y)


def explores(answer: Answer) -> None:
    """With nobody in sight, it goes looking."""
    actions = _actions(answer)
    hint = "It stands still. End with `return Action(go_to=me.somewhere)`."
    require(any(action.go_to is not None for action in actions), hint)
    hint = "It wastes its rounds on nobody. Fire only when there is an enemy."
    require(not all(action.fire for action in actions), hint)


def fights(answer: Answer) -> None:
    """It aims at an enemy, and fires."""
    actions = _actions(answer, enemies=[_BOB])
    hint = "It does not look at Bob. If there are enemies, give aim_at=me.enemies[0]."
    require(any(action.aim_at is not None for action in actions), hint)
    require(any(action.fire for action in actions), "It aims, but never shoots. Add fire=True.")


def weaves(answer: Answer) -> None:
    """It is hard to hit."""
    actions = _actions(answer, enemies=[_BOB])
    sides = {action.strafe > 0 for action in actions if action.strafe}
    require(sides, "It is a sitting target. While it fights, give strafe=1 or strafe=-1.")
    hint = "It always steps the same way. `me.seconds % 2 < 1` is true in every other second."
    require(len(sides) == 2, hint)


def arms_itself(answer: Answer) -> None:
    """It fetches a better weapon, and uses it."""
    actions = _actions(answer, health=90, pickups=[_RIFLE, _HEALTH])
    hint = "It walks past a rifle. With only one weapon, go to a pickup that is not health."
    require(any(_is_at(action.go_to, _RIFLE) for action in actions), hint)
    actions = _actions(answer, enemies=[_BOB], weapons=["pistol", "rifle"])
    hint = "It carries a rifle, and fights with the pistol. Give weapon=me.weapons[-1]."
    require(any(action.weapon == "rifle" for action in actions), hint)


def heals(answer: Answer) -> None:
    """When badly hurt it goes for health, even in a fight."""
    actions = _actions(answer, health=15, enemies=[_BOB], pickups=[_RIFLE, _HEALTH])
    hint = 'It runs for a rifle. Choose a pickup whose kind is "health".'
    require(not all(_is_at(action.go_to, _RIFLE) for action in actions), hint)
    hint = "It fights on with 15 health. The first `return` wins, so test for low health first."
    require(any(_is_at(action.go_to, _HEALTH) for action in actions), hint)
    _actions(answer, health=15)  # there may be no health to fetch


def trial(answer: Answer) -> str:
    """As a real client on the range, it hunts Bob down twice."""
    experiment = Experiment(LESSON.scene, **plug_in(answer))
    bench = experiment.bench

    def has_killed() -> bool:
        return bench.world.roster[bench.target.player.player_id].deaths >= 2

    with contextlib.suppress(TimeoutError):
        bench.harness.run_until(lambda: has_killed() or experiment.notes, _TRIAL_SECONDS)
    if experiment.notes:
        raise BrokenError(experiment.notes[0])
    hint = "Watch it with the lab command. Does it get close enough for its weapon?"
    require(has_killed(), f"It has not managed that in {_TRIAL_SECONDS} s. {hint}")
    return f"That took {bench.now - experiment.began:.1f} s."


LESSON = Lesson(
    "range",
    (
        "Your play() is Ann's hands. It sees what her screen shows, and nothing more.",
        "Page Down gives it a Bob who fights back.",
    ),
    {"play": ("me",)},
    plug_in,
    (explores, fights, weaves, arms_itself, heals),
    trial,
    {IndexError: "That list can be empty. Test it first, as in `if me.enemies:`."},
)
