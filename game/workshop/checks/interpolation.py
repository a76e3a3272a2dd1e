"""The answer stands in for `blend_bodies` on the clients. The server rewinds with its own."""

import math
from functools import partial

from game.client.techniques import Techniques
from game.protocol.link_settings import Switch
from game.rules.bodies import Bodies, Body, Flag, blend_bodies
from game.rules.units import turn_between
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require

BOB, CID = 2, 3


def body(x: float, y: float, aim: float = 0.0, life: int = 1) -> Body:
    return Body(x, y, aim, 0, Flag(0), life)


def is_bodies(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(each, Body) for each in value.values())


def _blend(answer: Answer, older: Bodies, newer: Bodies, fraction: float) -> Bodies:
    form = "a dict from each player's id to a body"
    drawn: Bodies = answer.ask("interpolate", form, is_bodies, older, newer, fraction)
    return drawn


def plug_in(answer: Answer) -> Options:
    def interpolate(older: Bodies, newer: Bodies, fraction: float) -> Bodies:
        return _blend(answer, dict(older), dict(newer), fraction)

    return {"client_techniques": Techniques(interpolate=interpolate)}


def _bob(answer: Answer, start: Body, end: Body | None, fraction: float) -> Body:
    drawn = _blend(answer, {BOB: start}, {BOB: end} if end else {}, fraction)
    require(
        BOB in drawn, "Bob has vanished. Everyone who is in `older` is drawn, under the same id."
    )
    return drawn[BOB]


def blends(answer: Answer) -> None:
    """A player is drawn part of the way from one snapshot to the next."""
    hint = "He should have covered a quarter of the way, in both x and y."
    mistakes = [
        ((6, 9), f"That is the newer snapshot as it is, so Bob jumps. {hint}"),
        ((5, 7), "You are going backwards: a fraction of 0 is `older`, and 1 is `newer`."),
        ((1, 2), "That is only the distance moved. Add it to where he started."),
        ((4, 5), "That is always halfway. `fraction` changes from frame to frame."),
        ((3, 1), "x is right, but y is not blended."),
        ((3.5, 3.25), "You added a share of where he ends, not of how far he moves."),
        ((2, 1), "He has not moved. `_replace` returns a changed copy: store that copy."),
    ]
    got = _bob(answer, body(2, 1), body(6, 9), 0.25).position
    compare("Bob at (2, 1) and then (6, 9); fraction 0.25", got, (3, 3), hint, mistakes)


def leaves_snapshots(answer: Answer) -> None:
    """Everyone is blended, and the snapshots are left as they were."""
    older, newer = {BOB: body(0, 0), CID: body(8, 8)}, {CID: body(8, 4), BOB: body(4, 0)}
    before = dict(older), dict(newer)
    drawn = _blend(answer, older, newer, 0.5)
    require((older, newer) == before, "The next frame needs both snapshots. Fill a new dict.")
    require(len(drawn) == 2, "Only one of two players is drawn. Is `return` inside the loop?")
    got = [each.position for _, each in sorted(drawn.items())]
    given = "Bob from (0, 0) to (4, 0), Cid from (8, 8) to (8, 4); fraction 0.5"
    compare(given, got, [(2, 0), (8, 6)], "Pair the bodies by id, not by their order.")


def comes_and_goes(answer: Answer) -> None:
    """Players come and go between snapshots."""
    got, hint = _bob(answer, body(2, 1), None, 0.5).position, "Draw him where he last was."
    compare("Bob at (2, 1), and missing from `newer`", got, (2, 1), hint)
    hint = "Cid is only in `newer`, so at this moment he has not appeared yet."
    require(not _blend(answer, {}, {CID: body(1, 1)}, 0.5), hint)


def respawns(answer: Answer) -> None:
    """A player who respawns does not glide across the map."""
    got = _bob(answer, body(2, 1), body(30, 21, life=2), 0.5).position
    hint = "His `life` has changed, so he did not travel between those places. He is still dying."
    compare("Bob at (2, 1) in life 1, and (30, 21) in life 2; fraction 0.5", got, (2, 1), hint)
    hint = "Distance does not tell a respawn from a fast move. Only `life` does."
    got = _bob(answer, body(2, 1), body(3, 1, life=2), 0.5).position
    compare("Bob at (2, 1) in life 1, and (3, 1) in life 2; fraction 0.5", got, (2, 1), hint)
    got = _bob(answer, body(2, 1), body(30, 21), 0.5).position
    compare("Bob at (2, 1) and then (30, 21), in one life; fraction 0.5", got, (16, 11), hint)


def turns(answer: Answer) -> None:
    """A player turns the short way round."""
    for start, end, wanted in (20, 100, 40), (170, -170, 175), (-170, 170, -175):
        aim = _bob(answer, body(0, 0, math.radians(start)), body(0, 0, math.radians(end)), 0.25).aim
        got = wanted + math.degrees(turn_between(math.radians(wanted), aim))
        hint = "Aims are in radians, and no turn needs more than half a circle, math.pi."
        mistakes = [
            (start, "His aim has not turned at all. Blend `aim` too."),
            (start + (end - start) / 4, f"He spins the long way round. {hint}"),
        ]
        compare(f"aims of {start} and {end} degrees; fraction 0.25", got, wanted, hint, mistakes)


def crowds(answer: Answer) -> None:
    """In random crowds, you draw just what the server will test shots against."""
    for rng in kit.random_cases(100):
        older, newer = (
            {
                player: Body(
                    *(rng.uniform(0, 40), rng.uniform(0, 40), rng.uniform(-math.pi, math.pi)),
                    *(rng.randrange(7), rng.choice(list(Flag)), rng.choice((1, 1, 1, 2))),
                )
                for player in rng.sample(range(1, 8), 5)
            }
            for _ in range(2)
        )
        fraction = rng.choice((0, rng.random(), rng.random()))
        drawn = _blend(answer, dict(older), dict(newer), fraction)
        hint = "One player's case has ended the loop, or has added somebody."
        compare(f"ids {sorted(older)}, then {sorted(newer)}", sorted(drawn), sorted(older), hint)
        for player, wanted in blend_bodies(older, newer, fraction).items():
            got, end = drawn[player], newer.get(player)
            hint = "Only x, y and aim are blended. The weapon, flags and life are the older body's."
            require(got[3:] == older[player][3:], hint)
            given = f"{kit.text(older[player])}, then {kit.text(end)}; fraction {fraction:.3f}"
            got = got._replace(aim=wanted.aim + turn_between(wanted.aim, got.aim))
            compare(given, got[:3], wanted[:3], "The rules hold for every player and direction.")


def pick(answer: Answer) -> None:
    """You choose the two snapshots and the fraction, though some snapshots were lost."""
    answer.needs("pick", "ticks", "tick")
    for rng in kit.random_cases(100):
        ticks = sorted(rng.sample(range(100, 160, 4), rng.randint(1, 6)))
        tick = round(rng.uniform(96, 160), 1)
        form, fits = "(older, newer, fraction)", partial(kit.is_numbers, 3)
        older, newer, fraction = answer.ask("pick", form, fits, list(ticks), tick)
        given = f"ticks {ticks}, tick {tick}. You chose {kit.text((older, newer, fraction))}"
        is_pair = {older, newer} <= set(ticks) and not any(older < at < newer for at in ticks)
        require(is_pair and 0 <= fraction <= 1, f"{given}. Blend two neighbours, from 0 to 1.")
        hint = "The gaps differ in length. Outside the list, stay at its nearer end."
        wanted = min(max(tick, ticks[0]), ticks[-1])
        compare(f"{given}. Which tick is drawn?", older + (newer - older) * fraction, wanted, hint)


def trial(answer: Answer) -> str:
    """In the real client, Bob runs smoothly at 15 snapshots a second."""
    experiment = EXERCISE.experiment(answer, 2)
    jump = experiment.symptoms.of(Switch.INTERPOLATION) or 0
    measured = f"Bob's longest jump in a frame is {jump:.2f} tiles. A runner covers 0.12."
    require(0 < jump < 0.2, f"{measured} Use only the three arguments.")
    return measured


EXERCISE = Exercise(
    "strafing",
    (
        "Snapshots come 15 times a second. "
        "Your interpolate() decides where Ann's screen draws Bob between them.",
        "Press O, and watch the dots behind Bob.",
    ),
    {"interpolate": ("older", "newer", "fraction")},
    plug_in,
    (blends, leaves_snapshots, comes_and_goes, respawns, turns, crowds),
    trial,
    pick,
    {
        KeyError: "A player can be in one snapshot and not in the other.",
        AttributeError: "`newer.get` gives None for a player who has gone. Keep their older body.",
    },
)
