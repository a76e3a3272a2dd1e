"""The answer's `position` places the rockets on Bob's screen, and its `aim` is Ann's."""

import math
from functools import partial

from game.client.scene import DrawnProjectile
from game.lab.bench import Frame
from game.lab.conditions import Conditions, pings
from game.lab.scenes.actor import Actor, Part, Sighting
from game.lab.scenes.catalogue import plan_of
from game.lab.scenes.story import hits_among
from game.lab.scenes.triggers import InMidRun
from game.maps.layout import Point
from game.rules.claims import Verdict
from game.rules.flight import Flight, unhindered_stop
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.units import TICK_SECONDS, along
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require

_KEPT_TICKS = 30  # after its stop, so that an answer that never removes a rocket shows it


def _position(answer: Answer, flight: Flight, tick: float, stop_tick: float) -> Point | None:
    def fits(result: object) -> bool:
        return result is None or kit.is_numbers(2, result)

    place = answer.ask("position", "a point (x, y), or None", fits, flight, tick, stop_tick)
    return place and (place[0], place[1])


def _aim(answer: Answer, *arguments: object) -> Point:
    x, y = answer.ask("aim", "a point (x, y)", partial(kit.is_numbers, 2), *arguments)
    return x, y


class Flying(kit.AnswerStory):
    def begin(self) -> None:
        self._flights: dict[int, tuple[Flight, float]] = {}  # Bob's, each with its stop's tick
        self._is_due = InMidRun(0.2)
        if isinstance(ann := self.bench.shooter.client.pilot, Actor):
            ann.trigger = self._lead

    def _lead(self, level: Level, seen: Perception, target: Sighting) -> Point | None:
        rocket = level.tuning.weapons[seen.pawn.loadout.slot].primary.projectile
        if not (self._is_due(level, seen, target) and rocket):
            return None
        bench = self.bench
        behind_ticks = bench.world.tick + 1 - bench.shooter.client.core.moment.tick
        lag = behind_ticks * TICK_SECONDS + bench.conditions.links[0].rtt_ms / 2000
        return _aim(self.answer, target.eye, target.place, target.velocity, rocket.speed, lag)

    def on_frame(self, frame: Frame) -> None:
        if frame.subject is not self.bench.target:
            return
        core, drawn = frame.subject.client.core, frame.scene.projectiles
        assert isinstance(drawn, list)  # which the lab's view then draws
        stops = {stop.projectile_id: stop for stop in core.snapshot.stops}
        for key, flight in core.snapshot.flights.items():
            stop = stops.get(key) or unhindered_stop(core.level, flight, key)
            self._flights[key] = flight, flight.start_tick + stop.age_ticks
        drawn.clear()
        for key, (flight, stop_tick) in list(self._flights.items()):
            if place := _position(self.answer, flight, core.moment.tick, stop_tick):
                drawn.append(DrawnProjectile(key, *place, flight))
            if core.moment.tick > stop_tick + _KEPT_TICKS:
                del self._flights[key]

    @property
    def finding(self) -> str:
        return f"Ann's rockets that hit Bob: {hits_among(self.shots)}." if self.shots else ""


def plug_in(answer: Answer) -> Options:
    plan = plan_of("rocket")._replace(
        conditions=Conditions(pings(150, 150)),
        shooter=Part(((7.5, 7.8),), 0, "rocket"),
        story=partial(Flying, answer),
    )
    return {"plan": plan}


def _rocket(angle: float = 0) -> Flight:
    return Flight(2, 5, angle, 12, 100, 200, "rocket")


def flies(answer: Answer) -> None:
    """A rocket's place follows from its launch and the time."""
    given = "launched from (2, 5) on tick 100, at 12 tiles a second"
    mistakes: list[tuple[object, str]] = [
        ((2, 5), "It has not moved. No message will say where it is: work that out from its age."),
        ((362, 5), "Its age is in ticks, and its speed is in tiles a second."),
        ((28, 5), "Its age is counted from its start_tick, and not from tick 0."),
        (None, "It is in the air from its start_tick until the stop_tick."),
    ]
    got, hint = _position(answer, _rocket(), 130, 160), "It has flown for half a second."
    compare(f"{given}, to the right; tick 130", got, (8, 5), hint, mistakes)
    mistakes = [((2, 8), "Angles go up, and y goes down.")]
    got, hint = _position(answer, _rocket(math.pi / 2), 115, 160), "The angle is in radians."
    compare(f"{given}, upward; tick 115", got, (2, 2), hint, mistakes)
    got, hint = _position(answer, _rocket(), 100.5, 160), "Frames fall between ticks."
    compare(f"{given}, to the right; tick 100.5", got, (2.1, 5), hint)


def starts_and_stops(answer: Answer) -> None:
    """It is drawn only between its launch and its stop."""
    given = "launched on tick 100, and stopped on tick 160"
    hint = "The screen shows the past, where it has not been fired yet. The news came early."
    compare(f"{given}; tick 97", _position(answer, _rocket(), 97, 160), None, hint)
    hint = "It has hit something, and must not fly on through it."
    compare(f"{given}; tick 161", _position(answer, _rocket(), 161, 160), None, hint)


def as_the_server(answer: Answer) -> None:
    """Random flights are just where the server has them."""
    for rng in kit.random_cases(100):
        x, y, speed, age = (round(rng.uniform(1, 40), 1) for _ in range(4))
        flight = Flight(x, y, round(rng.uniform(-3, 3), 2), speed, rng.randint(1, 9999), 99, "")
        got = _position(answer, flight, flight.start_tick + age, flight.start_tick + 50)
        given = f"(x, y, angle, speed, start_tick) is {kit.text(flight[:5])}; {age} ticks later"
        compare(given, got, flight.position(age), "Use the flight's own numbers, in any direction.")


def _expect(
    answer: Answer,
    given: tuple[object, ...],
    wanted: Point,
    hint: str,
    *mistakes: tuple[Point, str],
) -> None:
    if math.dist(got := _aim(answer, *given), wanted) > 0.1:
        hint = next((better for at, better in mistakes if math.dist(got, at) < 0.1), hint)
        compare(f"(me, target, velocity, speed, lag) is {kit.text(given)}", got, wanted, hint)


def leads(answer: Answer) -> None:
    """Ann aims at the place where the rocket and Bob will meet."""
    hint = "A target who stands still needs no lead. Return a point, and not a direction."
    _expect(answer, ((1, 1), (13, 1), (0, 0), 12, 0.2), (13, 1), hint)
    _expect(
        answer, ((0, 0), (12, 0), (6, 0), 12, 0), (24, 0),
        "The rocket must take as long to get there as Bob does.",
        ((12, 0), "Bob will have left by then. A rocket is not rewound, and takes time to fly."),
        ((18, 0), "That point is further away than Bob was, so the flight there takes longer."),
        ((21, 0), "That is nearer. The flight to this point is longer again."),
    )  # fmt: skip
    _expect(
        answer, ((0, 0), (12, 0), (6, 0), 12, 0.5), (30, 0),
        "Bob runs during both the lag and the flight, and the rocket only during the flight.",
        ((24, 0), "Your screen is old, and your shot has to reach the server. Allow for the lag."),
        ((27, 0), "The lag takes Bob further away, which makes the flight longer too."),
    )  # fmt: skip


def any_runner(answer: Answer) -> None:
    """The same holds for random runners and links."""
    for rng in kit.random_cases(100):
        me, meeting = ((rng.randint(0, 20), rng.randint(0, 20)) for _ in range(2))
        vx, vy = rng.randint(-5, 5), rng.randint(-5, 5)
        speed, lag = rng.randint(15, 40), rng.randint(0, 40) / 100
        seconds = lag + math.dist(me, meeting) / speed
        target = meeting[0] - vx * seconds, meeting[1] - vy * seconds
        hint = "Ann can stand anywhere, and Bob can run in any direction."
        _expect(answer, (me, target, (vx, vy), speed, lag), meeting, hint)


def trial(answer: Answer) -> str:
    """In the real server, Ann's rockets hit a running Bob."""
    story = EXERCISE.experiment(answer, 3.6).story
    hits = [shot.verdict is Verdict.CONFIRMED for shot in story.shots]
    require(hits and all(hits), f"{story.finding} Use only the arguments that you are given.")
    return story.finding


def sweeps(answer: Answer) -> None:
    """A fast projectile cannot pass through a body between two ticks."""
    answer.needs("hits", "start", "end", "centre", "radius")
    for rng in kit.random_cases():
        start, angle = (rng.uniform(0, 30), rng.uniform(0, 30)), rng.uniform(0, math.tau)
        far, ahead, aside = rng.choice((0, 3, 50)), rng.uniform(-1, 4), rng.uniform(-0.8, 0.8)
        centre = along(along(start, angle, ahead), angle + math.pi / 2, aside)
        given = start, along(start, angle, far), centre, 0.4
        wanted = math.hypot(aside, ahead - min(max(ahead, 0), far)) <= 0.4
        hint = "The whole path counts." if wanted else "The path stops at both of its ends."
        got = answer.ask("hits", "True or False", lambda it: it in (0, 1), *given)
        compare(f"(start, end, centre, radius) is {kit.text(given)}", got, wanted, hint)


EXERCISE = Exercise(
    "rocket",
    (
        "The server sends each rocket once. "
        "Your position() draws it on Bob's screen, and your aim() is Ann's.",
        "Raise Ann's round trip to 300 ms.",
    ),
    {
        "position": ("flight", "tick", "stop_tick"),
        "aim": ("me", "target", "velocity", "speed", "lag"),
    },
    plug_in,
    (flies, starts_and_stops, as_the_server, leads, any_runner),
    trial,
    sweeps,
    {ZeroDivisionError: "A target can stand still, and a path can have no length."},
)
