"""The answer stands in for `net.rewind.rewind`, and sees the history as a plain dict."""

import math

from game.protocol.link_settings import Switch
from game.rules.bodies import Bodies, blend_bodies
from game.server.techniques import ServerTechniques
from game.workshop.checks import kit
from game.workshop.checks.interpolation import BOB, body, is_bodies
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require
from net.rewind import History, Moment

NOW, LIMIT = 100, 20


def _rewind(answer: Answer, *arguments: object) -> tuple[Bodies, Moment]:
    def fits(result: tuple[object, object]) -> bool:
        is_pair = kit.is_pair(dict, tuple, result)
        return is_pair and is_bodies(result[0]) and kit.is_numbers(3, result[1])

    form = "a pair: the bodies, and a Moment(older, newer, fraction)"
    bodies, moment = answer.ask("rewind", form, fits, *arguments)
    return bodies, Moment(*moment)


def plug_in(answer: Answer) -> Options:
    def rewind(history: History[Bodies], seen: Moment, reach: float) -> tuple[Bodies, Moment]:
        now, first = history.newest, history.clamp(Moment.at(0), math.inf).older
        past = {tick: history.rebuild(Moment.at(tick)) for tick in range(first, now + 1)}
        return _rewind(answer, past, now, seen, max(0, min(int(reach), now - first)))

    return {"server_techniques": ServerTechniques(rewind=rewind)}


def _judge(answer: Answer, seen: Moment, swerves_at: int = 0) -> tuple[Bodies, Moment]:
    """Bob's x is the tick's number, so a position reads as a time."""
    history = {t: {BOB: body(t, 3 * (t == swerves_at))} for t in range(NOW - 40, NOW + 1)}
    before = {tick: dict(bodies) for tick, bodies in history.items()}
    bodies, moment = _rewind(answer, history, NOW, seen, LIMIT)
    require(history == before, "Only read the history: the next shot needs it as it was.")
    require(BOB in bodies, "Bob is missing. Every shot is judged, against some moment or other.")
    return bodies, moment


def _expect(
    answer: Answer, seen: Moment, x: float, hint: str, *mistakes: tuple[float, str]
) -> None:
    given = f"now {NOW}, limit {LIMIT}, seen {tuple(seen)}; Bob's x is the tick's number"
    bodies, moment = _judge(answer, seen)
    compare(given, bodies[BOB].x, x, hint, mistakes)
    hint = "The bodies are right. Return the Moment that they come from, for the shot inspector."
    compare(given, moment.tick, x, hint)


def looks_back(answer: Answer) -> None:
    """A shot is judged where the shooter saw the target."""
    hint = "Rebuild the blend that `seen` describes."
    _expect(
        answer, Moment(88, 92, 0.375), 89.5, hint,
        (NOW, f"That is where Bob is now, and the shooter aimed at his past. {hint}"),
        (88, f"The screen showed him between two snapshots. {hint}"),
        (92, f"The screen showed him between two snapshots. {hint}"),
        (90.5, "The two snapshots are the wrong way round: `older` comes first."),
        (NOW - LIMIT, f"`limit` is the most to look back, not how far. {hint}"),
    )  # fmt: skip


def same_blend(answer: Answer) -> None:
    """The server rebuilds what was drawn, even where that was not the truth."""
    got = _judge(answer, Moment(88, 92, 0.5), swerves_at=90)[0][BOB].position
    hint = "The shooter was never sent tick 90. Blend the two snapshots that they were sent."
    compare("seen (88, 92, 0.5); Bob swerved to y = 3 at tick 90 alone", got, (90, 0), hint)


def is_capped(answer: Answer) -> None:
    """Nobody shoots further into the past than the limit."""
    hint = "That is further back than the limit allows. Use the earliest tick that it does."
    mistake = NOW, "A slow link would get no help at all. Go back as far as the limit allows."
    _expect(answer, Moment(68, 72, 0.5), 80, hint, mistake)
    _expect(answer, Moment(4, 8, 0.5), 80, hint, mistake)
    hint = "The tick seen is 79, though `newer` is within the limit. Limit the tick seen."
    _expect(answer, Moment(78, 82, 0.25), 80, hint)
    hint = "The tick seen is 81, which is within the limit. Test that tick, not `older`."
    _expect(answer, Moment(78, 82, 0.75), 81, hint)


def no_future(answer: Answer) -> None:
    """A forged moment in the future is judged in the present."""
    hint = "`newer` has not happened yet, so this moment is forged. Judge it at `now`."
    _expect(answer, Moment(500, 504, 0.5), NOW, hint)
    _expect(answer, Moment(99, 103, 0.25), NOW, hint)
    _expect(answer, Moment(96, 100, 0.5), 98, "`now` itself is not in the future.")


def _history(now: int) -> dict[int, Bodies]:
    return {tick: {BOB: body(tick, tick**2 % 7)} for tick in range(now - 40, now + 1)}


def any_shot(answer: Answer) -> None:
    """The same holds at random times, with random limits."""
    for rng in kit.random_cases():
        now, limit, gap = rng.randint(50, 9000), rng.randint(0, 24), rng.randint(0, 6)
        newer, history = now - rng.randint(0, 30), _history(now)
        seen = Moment(newer - gap, newer, rng.randrange(8) / 8)
        judged = seen if seen.tick >= now - limit else Moment.at(now - limit)
        wanted = blend_bodies(history[judged.older], history[judged.newer], judged.fraction)
        bodies, moment = _rewind(answer, history, now, seen, limit)
        given = f"now {now}, limit {limit}, seen {tuple(seen)}. Bob's place, and the tick?"
        hint = "`now`, `limit` and the gap between snapshots change from shot to shot."
        got = bodies[BOB].position, moment.tick
        compare(given, got, (wanted[BOB].position, judged.tick), hint)


def forgeries(answer: Answer) -> None:
    """No forged moment crashes the server, or reaches outside the limit."""
    for rng in kit.random_cases():
        older, newer = (rng.choice((4, 85, 90, 99, 100, 500)) for _ in range(2))
        seen = Moment(older, newer, rng.choice((-3, 0, 0.1, 0.9, 4, math.nan)))
        try:
            bodies, _ = _rewind(answer, _history(NOW), NOW, seen, LIMIT)
        except (KeyError, kit.BrokenError):
            raise kit.UntriedError(f"The moment {tuple(seen)} still crashes the server.") from None
        if not NOW - LIMIT <= bodies[BOB].x <= NOW:
            raise kit.UntriedError(f"The moment {tuple(seen)} reaches tick {bodies[BOB].x:g}.")


def trial(answer: Answer) -> str:
    """In the real server, every hit on Ann's screen counts."""
    experiment = EXERCISE.experiment(answer, 3)
    hint = "Use the `now` and `limit` that you are given: they change from shot to shot."
    require(experiment.symptoms.of(Switch.LAG_COMPENSATION) == 0, f"{experiment.finding} {hint}")
    return experiment.finding


EXERCISE = Exercise(
    "strafing",
    (
        "Ann aims at the Bob on her screen, who is in the past. "
        "Your rewind() decides where her shot is tested.",
        "Press P after a shot, and read the inspector.",
    ),
    {"rewind": ("history", "now", "seen", "limit")},
    plug_in,
    (looks_back, same_blend, is_capped, no_future, any_shot),
    trial,
    forgeries,
    {
        KeyError: "The history holds only recent whole ticks, and a client can name any tick, "
        "even a future one. Test `seen` before you look anything up."
    },
)
