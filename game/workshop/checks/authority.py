"""Hindsight's clients send no position. So that a server can be seen believing one, this lesson
passes each client's predicted position to the server's step, beside the real input."""

import math
from functools import partial

from game.lab.scenes.cheats import NoWall
from game.maps.layout import Point
from game.protocol.link_settings import Switch
from game.rules.intent import Input
from game.rules.level import Level
from game.rules.movement import Motion
from game.rules.pawn import Pawn, step_pawn
from game.rules.units import TICK_HZ, on_grid
from game.rules.weapons import Events
from game.server.techniques import ServerTechniques
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require

STRIDE = 7 / 60
_MOST_CLAIMS = 1000


def _move(answer: Answer, *arguments: object) -> Point:
    x, y = answer.ask("move", "a point (x, y)", partial(kit.is_numbers, 2), *arguments)
    return x, y


def plug_in(answer: Answer) -> Options:
    claims: dict[tuple[int, int], Point] = {}  # by player and input number

    def moved(level: Level, pawn: Pawn, tick_input: Input, claim: Point) -> Motion:
        def is_wall(x: float, y: float) -> bool:
            return level.arena.nearest_wall((x, y), level.tuning.player.radius - 0.01) is not None

        keys, layout = tick_input.intent[:2], level.arena.layout
        x, y = _move(answer, pawn.position, keys, claim, is_wall)
        x, y = on_grid(min(max(x, 0), layout.width)), on_grid(min(max(y, 0), layout.height))
        most = level.tuning.player.speed
        vx, vy = ((new - old) * TICK_HZ for new, old in zip((x, y), pawn.position, strict=True))
        return Motion(x, y, *(on_grid(min(max(each, -most), most)) for each in (vx, vy)))

    def client_step(level: Level, pawn: Pawn, tick_input: Input) -> tuple[Pawn, Events]:
        after, events = step_pawn(level, pawn, tick_input)
        if pawn.is_alive:
            after = after._replace(motion=moved(level, pawn, tick_input, after.position))
            claims[pawn.player_id, tick_input.number] = after.position
            if len(claims) > _MOST_CLAIMS:
                del claims[next(iter(claims))]
        return after, events

    def server_step(level: Level, pawn: Pawn, tick_input: Input) -> tuple[Pawn, Events]:
        after, events = step_pawn(level, pawn, tick_input)
        if claim := claims.pop((pawn.player_id, tick_input.number), None):
            after = after._replace(motion=moved(level, pawn, tick_input, claim))
        return after, events

    return {
        "client_techniques": kit.stepping_with(client_step),
        "server_techniques": ServerTechniques(step=server_step),
        "switched_off": Switch.CULLING,  # so that Bob sees her come out on the other side
    }


def _from_5_5(answer: Answer, keys: Point, wall_x: float = 99, wall_y: float = 99) -> Point:
    return _move(answer, (5.0, 5.0), keys, (9.0, 2.0), lambda x, y: x > wall_x or y > wall_y)


def claim_is_ignored(answer: Answer) -> None:
    """What a client claims changes nothing."""
    for keys in (0, 0), (1, 0), (0, -1):
        claims = (9, 2), (5.1, 5), (5, 4.95), (5, 5)
        far, *near = (_move(answer, (5.0, 5.0), keys, each, lambda x, y: False) for each in claims)
        hint = "The result depends on `claim`, and a client can put anything in that."
        if math.dist(far, (5, 5)) < 1:
            hint = "You refuse a big lie and believe a small one. Small lies add up, 60 a second."
        require(all(kit.is_near(far, each) for each in near), hint)


def keys_move(answer: Answer) -> None:
    """The keys move a player by one stride."""
    for right, down in (1, 0), (0, 1), (-1, 0), (0, -1), (0, 0):
        mistakes = [
            ((5, 5), "The player has not moved, though a key is held and no wall is near."),
            ((5 + right, 5 + down), "That is a whole tile. One tick's walk is STRIDE."),
            ((5 + right * STRIDE, 5 - down * STRIDE), "y runs down the screen, so down adds to y."),
            ((right * STRIDE, down * STRIDE), "That is the change. Return the new position."),
        ]
        got, wanted = _from_5_5(answer, (right, down)), (5 + right * STRIDE, 5 + down * STRIDE)
        hint = "Keys of length 1 move the player by STRIDE, in the keys' direction."
        compare(f"here (5, 5), keys ({right}, {down})", got, wanted, hint, mistakes)


def speed_is_limited(answer: Answer) -> None:
    """No keys, honest or forged, are faster than full speed."""
    for right in 50, -50:
        hint = "Forged keys must give exactly full speed, in their own direction."
        wanted = 5 + math.copysign(STRIDE, right), 5.0
        compare(f"here (5, 5), keys ({right}, 0)", _from_5_5(answer, (right, 0)), wanted, hint)
    mistake = (5 + STRIDE,) * 2, "A diagonal is 41% too fast. Limit the length, not each part."
    hint = "Both parts must shrink by the same factor, so that the length becomes 1."
    wanted = (5 + STRIDE / 2**0.5,) * 2
    compare("here (5, 5), keys (1, 1)", _from_5_5(answer, (1, 1)), wanted, hint, [mistake])
    hint = "A stick pushed halfway walks at half speed. Leave keys shorter than 1 as they are."
    compare("here (5, 5), keys (0.5, 0)", _from_5_5(answer, (0.5, 0)), (5 + STRIDE / 2, 5), hint)


def walls_stop(answer: Answer) -> None:
    """A wall stops a player who would touch it, and only then."""
    hint = "The player is in the wall. Ask is_wall about the place that they would step to."
    got = _from_5_5(answer, (1, 0), wall_x=5.05)
    compare("here (5, 5), keys (1, 0), a wall at x = 5.05", got, (5, 5), hint)
    got = _from_5_5(answer, (0, 1), wall_y=5.05)
    compare("here (5, 5), keys (0, 1), a wall at y = 5.05", got, (5, 5), hint)
    got = _from_5_5(answer, (1, 0), wall_x=5.2)
    hint = "The player stops too early. You ask is_wall about a place beyond this one step."
    compare("here (5, 5), keys (1, 0), a wall at x = 5.2", got, (5 + STRIDE, 5), hint)


def walls_slide(answer: Answer) -> None:
    """A player slides along a wall, and cannot cut into a corner."""
    hint, along = (
        "A wall should stop only the part of the step that leads into it.",
        STRIDE / 2**0.5,
    )
    got = _from_5_5(answer, (1, 1), wall_x=5.05)
    compare("here (5, 5), keys (1, 1), a wall at x = 5.05", got, (5, 5 + along), hint)
    got = _from_5_5(answer, (1, 1), wall_y=5.05)
    compare("here (5, 5), keys (1, 1), a wall at y = 5.05", got, (5 + along, 5), hint)
    got = _move(answer, (5.0, 5.0), (1, 1), (9.0, 2.0), lambda x, y: x > 5.05 and y > 5.05)
    hint = "Each part is safe alone, but you never asked about the place that both lead to."
    require(min(got) < 5.05, f"That walks into the corner of a wall. {hint}")


def _is_outside(centre: Point, half_width: float, x: float, y: float) -> bool:
    return max(abs(x - centre[0]), abs(y - centre[1])) > half_width


def any_keys(answer: Answer) -> None:
    """The same holds for random keys, in random rooms."""
    for rng in kit.random_cases():
        here, most = (rng.uniform(1, 60), rng.uniform(1, 60)), rng.choice((1, 1, 3, 500))
        keys, room = (rng.uniform(-most, most), rng.uniform(-most, most)), rng.choice((0.05, 9))
        steps = [key / max(1, math.hypot(*keys)) * STRIDE for key in keys]
        wanted = [at + step * (abs(step) <= room) for at, step in zip(here, steps, strict=True)]
        is_wall = partial(_is_outside, here, room)
        got = _move(answer, here, keys, (0, 0), is_wall)
        hint = "The step must keep the keys' direction, and be at most STRIDE long."
        if is_wall(*got):
            hint = "The player is in a wall. Walls can be on any of the four sides."
        given = f"here {kit.text(here)}, keys {kit.text(keys)}, walls {room} away on each side"
        compare(given, got, tuple(wanted), hint)


def dash(answer: Answer) -> None:
    """A dash of three tiles stops at the first wall, however thin."""
    answer.needs("dash", "here", "keys", "is_wall")
    for rng in kit.random_cases(50):
        wall, push = rng.uniform(0.3, 4), rng.choice((1, 1, 40))
        right, down = rng.choice(((1, 0), (-1, 0), (0, 1), (0, -1), (0.6, -0.8)))

        def is_wall(x: float, y: float, wall: float = wall) -> bool:
            return wall < math.dist((x, y), (9, 9)) < wall + 0.2

        given = (9.0, 9.0), (right * push, down * push), is_wall
        got = answer.ask("dash", "a point (x, y)", partial(kit.is_numbers, 2), *given)
        gone = (got[0] - 9) * right + (got[1] - 9) * down
        said = f"With a wall {wall:.2f} tiles away, the dash went {gone:.2f}."
        require(gone <= wall, f"{said} Testing only where it ends lets it jump a wall.")
        require(gone < 3.01, f"{said} The most is 3, whatever the keys.")
        require(gone > min(3, wall) - 0.2, f"{said} It stopped too early.")


def trial(answer: Answer) -> str:
    """In the real server, Ann's hacked client gets her nowhere."""
    experiment = EXERCISE.experiment(answer, 1.8)
    story = experiment.story
    assert isinstance(story, NoWall)
    require(story.crossings["screen"], "Ann never reached the wall. Do the keys always move her?")
    require(not story.crossings["server"], f"{story.finding} Does any path use `claim`?")
    return story.finding


EXERCISE = Exercise(
    "authority",
    (
        "Ann has deleted the wall from her client. "
        "Your move() decides whether the server lets her through.",
        "Play as Ann, and walk into the wall.",
    ),
    {"move": ("here", "keys", "claim", "is_wall")},
    plug_in,
    (claim_is_ignored, keys_move, speed_is_limited, walls_stop, walls_slide, any_keys),
    trial,
    dash,
    {ZeroDivisionError: "When no key is held, the keys' length is 0."},
)
