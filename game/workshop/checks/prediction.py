"""The answer predicts plain walking. The game still predicts the weapon, dodges and the shield."""

from functools import partial

from game.maps.layout import Layout, Point, Wall
from game.protocol.link_settings import Switch
from game.rules.intent import Input, Intent
from game.rules.level import Level, make_level
from game.rules.movement import Motion, slide, walk
from game.rules.pawn import Pawn, step_pawn
from game.rules.tuning import load_tuning
from game.rules.weapons import Events
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require

CHANGE = 7 / 6
_AT_REST, _RUNNING = Motion(5, 5), Motion(5, 5, 7, 0)


def _predict(answer: Answer, *arguments: object) -> Motion:
    form = "a Motion, as `slide` does"
    return Motion(*answer.ask("predict", form, partial(kit.is_numbers, 4), *arguments))


def plug_in(answer: Answer) -> Options:
    def step(level: Level, pawn: Pawn, tick_input: Input) -> tuple[Pawn, Events]:
        after, events = step_pawn(level, pawn, tick_input)
        if pawn.is_alive and after.motion == walk(level, pawn.motion, tick_input.intent):
            guess = _predict(answer, pawn.motion, tick_input.intent[:2], partial(slide, level))
            after = after._replace(motion=guess)
        return after, events

    return {"client_techniques": kit.stepping_with(step)}


def _tick(answer: Answer, me: Motion, keys: Point, wall_x: float = 99) -> Motion:
    def slide(motion: Motion, dx: float, dy: float) -> Motion:
        x, y, vx, vy = motion
        return Motion(min(wall_x, x + dx), y + dy, vx, vy)

    return _predict(answer, me, keys, slide)


def moves_at_once(answer: Answer) -> None:
    """A runner moves on without waiting for the server."""
    mistakes = [
        ((5, 5), "Nothing moved. `slide` returns the moved copy, and leaves `me` as it was."),
        ((12, 5), "That is a whole second's run. One call covers one TICK."),
        ((10 + 7 / 60, 10), "`slide` takes how far to move, and not where to move to."),
    ]
    got, hint = (
        _tick(answer, _RUNNING, (1, 0))[:2],
        "At full speed, one tick covers the velocity times TICK.",
    )
    compare("at (5, 5), velocity (7, 0), keys (1, 0)", got, (5 + 7 / 60, 5), hint, mistakes)


def speeds_up(answer: Answer) -> None:
    """The velocity changes as gradually as it does on the server."""
    hint = "The velocity moves toward the wanted one, by at most MAX_CHANGE."
    mistakes = [
        ((7, 0), f"Your player reaches full speed at once, and the server's does not. {hint}"),
        ((0, 0), "The velocity has not changed. The Motion that you return must hold the new one."),
    ]
    got = _tick(answer, _AT_REST, (1, 0))[2:]
    compare("velocity (0, 0), keys (1, 0). The new velocity?", got, (CHANGE, 0), hint, mistakes)
    got = _tick(answer, _AT_REST, (0, -1))[2:]
    compare("velocity (0, 0), keys (0, -1). The new velocity?", got, (0, -CHANGE), hint)
    got = _tick(answer, _RUNNING, (0, 0))[2:]
    hint = f"With no key held, the wanted velocity is (0, 0), so a runner brakes. {hint}"
    compare("velocity (7, 0), keys (0, 0). The new velocity?", got, (7 - CHANGE, 0), hint)
    got = _tick(answer, Motion(5, 5, 6.5, 0), (1, 0))[2:]
    hint = "A change that is smaller than MAX_CHANGE is made exactly, and no more."
    compare("velocity (6.5, 0), keys (1, 0). The new velocity?", got, (7, 0), hint)


def same_order(answer: Answer) -> None:
    """The steps come in the server's order."""
    got, hint = (
        _tick(answer, _AT_REST, (1, 0))[:2],
        "You moved by the old velocity. The server steers first.",
    )
    compare("at (5, 5), velocity (0, 0), keys (1, 0)", got, (5 + CHANGE / 60, 5), hint)


def diagonals(answer: Answer) -> None:
    """A diagonal is no faster than a straight line."""
    got, wanted = _tick(answer, _AT_REST, (1, 1))[2:], (CHANGE / 2**0.5,) * 2
    hint = "MAX_CHANGE limits the length of the change, and not each part of it."
    compare("velocity (0, 0), keys (1, 1). The new velocity?", got, wanted, hint)
    full = 7 / 2**0.5
    got = _tick(answer, Motion(5, 5, full, full), (1, 1))[2:]
    hint = "The wanted speed is over SPEED. The keys (1, 1) have a length of 1.41."
    compare("velocity (4.95, 4.95), keys (1, 1). The new velocity?", got, (full, full), hint)
    got = _tick(answer, Motion(5, 5, 3.5, 0), (0.5, 0))[2:]
    hint = "A stick pushed halfway walks at half speed. Leave keys shorter than 1 as they are."
    compare("velocity (3.5, 0), keys (0.5, 0). The new velocity?", got, (3.5, 0), hint)


def walls(answer: Answer) -> None:
    """A wall stops the prediction too."""
    got = _tick(answer, _RUNNING, (1, 0), wall_x=5.05)[:2]
    hint = "Let `slide` do the moving. It knows the walls, and rounds as the server does."
    compare("running right at (5, 5), with a wall at x = 5.05", got, (5.05, 5), hint)


def _room() -> Level:
    walls = Wall.box(8, 4, 1, 6), Wall.box(2, 2, 4, 1)
    return make_level(Layout("room", 12, 12, walls, ((5, 6),), (), ()), load_tuning())


def random_walk(answer: Answer) -> None:
    """On a random walk among real walls, every tick ends where the server's does."""
    level, me = _room(), Motion(5, 6)
    for rng in kit.random_cases(60):
        keys = rng.choice((-1, -0.5, 0, 1)), rng.choice((-1, 0, 0.25, 1))
        for _ in range(rng.randint(1, 15)):
            got = _predict(answer, me, keys, partial(slide, level))
            given = f"(x, y, vx, vy) is {kit.text(me)}, keys {keys}"
            me = walk(level, me, Intent(*keys))
            hint = "The rules hold in every direction, and in a turn. Call `slide` once."
            if kit.is_near(got[:2], me[:2]) and level.arena.nearest_wall(me[:2], 0.6):
                hint = "Return just what `slide` returns: a wall changes the velocity too."
            compare(given, got, me, hint)


def stopping_point(answer: Answer) -> None:
    """The client knows where it will stop, before it has."""
    answer.needs("stopping_point", "me", "slide")
    level = _room()
    for rng in kit.random_cases(50):
        me = end = Motion(rng.choice((5, 7.5)), 6, rng.randint(-12, 12), rng.randint(-7, 7))
        for _ in range(30):
            end = walk(level, end, Intent())
        fits, given = partial(kit.is_numbers, 2), (me, partial(slide, level))
        got = answer.ask("stopping_point", "a point (x, y)", fits, *given)
        hint = "Braking takes longer from a higher speed, and can end at a wall."
        compare(f"(x, y, vx, vy) is {kit.text(me)}", got, end[:2], hint)


def trial(answer: Answer) -> str:
    """In the real client, Ann moves at once and the server never corrects her."""
    experiment = EXERCISE.experiment(answer, 2.6)
    lag_ms, corrections = map(experiment.symptoms.of, (Switch.PREDICTION, Switch.RECONCILIATION))
    require(lag_ms is not None and lag_ms < 40, f"{experiment.finding} Return what `slide` does.")
    hint = "Use SPEED, MAX_CHANGE and TICK as given, and keep nothing between calls."
    require(not corrections, f"The server corrected Ann {corrections} times. {hint}")
    return f"{experiment.finding} Corrections: {corrections}."


EXERCISE = Exercise(
    "input-lag",
    (
        "The server is 250 ms away, there and back. "
        "Your predict() decides what Ann sees meanwhile.",
        "Play as Ann, and stop on an exact spot.",
    ),
    {"predict": ("me", "keys", "slide")},
    plug_in,
    (moves_at_once, speeds_up, same_order, diagonals, walls, random_walk),
    trial,
    stopping_point,
    {ZeroDivisionError: "The keys' length can be 0, and so can the change of velocity."},
)
