"""The answer is a mod with a mode. Each example puts players on a real server, and reads scores."""

import math

from game.lab.conditions import Conditions, pings
from game.lab.scenes.actor import Actor, Part
from game.lab.scenes.catalogue import plan_of
from game.lab.scenes.story import Story
from game.maps.layout import Layout, Point
from game.rules.intent import Intent
from game.rules.level import Level, make_level
from game.rules.modes import Marker
from game.rules.movement import Motion
from game.rules.perception import Perception
from game.rules.records import MatchState
from game.rules.tuning import load_tuning
from game.rules.units import TICK_HZ
from game.server.game_server import GameServer
from game.server.settings import Settings
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, BrokenError, Exercise, Options, compare, require
from game.workshop.checks.mods import load_answer, raise_failures

_SPAWNS = (4.0, 4.0), (16.0, 4.0), (16.0, 14.0), (4.0, 14.0)
_ASIDE = 10.0, 9.0  # far from every spawn


class _Runner(Actor):
    """It runs straight at the ring that its own screen shows."""

    def decide(self, level: Level, seen: Perception) -> Intent:
        for ring in seen.markers.values():
            (x, y), far = seen.pawn.position, math.dist(seen.pawn.position, ring.position)
            if far > ring.radius / 2:
                way = (ring.x - x) / far, (ring.y - y) / far
                return Intent(*way, math.atan2(-way[1], way[0]))
        return Intent()


class Racing(Story):
    def on_tick(self) -> None:
        for subject in self.bench.connected:
            if type(pilot := subject.client.pilot) is Actor:  # and not the learner
                subject.client.pilot = _Runner(pilot.part)

    @property
    def scores(self) -> list[int]:
        return [
            self.bench.world.roster[each.player.player_id].score for each in self.bench.subjects
        ]

    @property
    def finding(self) -> str:
        return "Ann has scored {}, and Bob {}.".format(*self.scores)


def plug_in(answer: Answer) -> Options:
    plan = plan_of("rocket")._replace(
        conditions=Conditions(pings(300, 40)),
        shooter=Part(((2.0, 7.0),)),
        target=Part(((13.0, 7.0),)),
        story=Racing,
        instrument="delay",
        spare_spawns=((2.0, 2.0), (13.0, 2.0), (7.5, 2.0)),
    )
    return {"mods": [load_answer(answer)], "plan": plan}


class _Match:
    """A running match, with players who stand wherever they are put."""

    def __init__(self, answer: Answer, count: int = 2, seed: int = 0) -> None:
        level = make_level(Layout("yard", 20, 18, (), _SPAWNS, (), ()), load_tuning())
        self._answer, self._ticks = answer, 0
        self.server = GameServer(level, Settings(hold=True, seed=seed), mods=[load_answer(answer)])
        add_bot, self.world = self.server.clients.add_bot, self.server.world
        self.players = [add_bot(f"P{n}", Actor(Part((_ASIDE,)))).player for n in range(count)]
        self.tick()
        self.server.command("start")
        while self.world.match.state is not MatchState.RUNNING:
            self.tick()
        self.tick()
        roster = self.world.roster  # Somebody may have spawned in the ring.
        roster.update({key: data._replace(score=0) for key, data in roster.items()})

    @property
    def ring(self) -> Marker:
        if len(markers := list(self.world.mod_markers.values())) != 1:
            raise BrokenError(f"{self._answer.file}: there must be one marker, not {len(markers)}.")
        return markers[0]

    @property
    def scores(self) -> list[int]:
        return [self.world.roster[each.player_id].score for each in self.players]

    def tick(self, *places: Point) -> None:
        """Put the first players in these places, and the rest aside. Then run one tick."""
        for index, player in enumerate(self.players):
            x, y = places[index] if index < len(places) else (_ASIDE[0] + index, _ASIDE[1])
            player.pawn = player.pawn._replace(motion=Motion(x, y))
        self._ticks += 1
        self.server.tick(self._ticks / TICK_HZ)
        raise_failures(self._answer, self.server.clients.log, _ERROR_HINTS)


def scores(answer: Answer) -> None:
    """Reaching the ring scores one point, and moves it."""
    match = _Match(answer)
    x, y = place = match.ring.position
    for _ in range(30):
        match.tick((x + match.ring.radius + 0.3, y))
    require(match.scores == [0, 0], "Somebody scored, though nobody was in the ring.")
    require(match.ring.position == place, "The ring moved, though nobody had reached it.")
    match.tick(place)
    mistakes = [([1, 1], "Everyone scored, and not only whoever was in the ring.")]
    hint = "Whoever is in the ring gains one point, on that same tick."
    compare("Ann steps into the ring, and Bob does not", match.scores, [1, 0], hint, mistakes)
    hint = "The ring has not moved, so Ann would score again on every tick."
    require(match.ring.position != place, hint)
    require(
        match.ring.position in _SPAWNS, "It must move to a spawn. Elsewhere there may be a wall."
    )
    match.tick(match.ring.position)
    compare("Ann reaches the ring twice", match.scores, [2, 0], "Add to the score that she has.")


def ties(answer: Answer) -> None:
    """Players who arrive on the same tick all score."""
    match = _Match(answer)
    x, y = match.ring.position
    match.tick((x - 0.5, y), (x + 0.5, y))
    hint = "Whoever is first in the list wins every tie, only because they joined first."
    compare("Ann and Bob step into the ring together", match.scores, [1, 1], hint)


def no_free_points(answer: Answer) -> None:
    """In random matches the ring goes to every spawn, but never to where somebody stands."""
    visited = set[Point]()
    for seed, rng in enumerate(kit.random_cases(12)):
        match = _Match(answer, 3, seed)
        for _ in range(3):
            place = match.ring.position
            x, y = camp = rng.choice([spawn for spawn in _SPAWNS if spawn != place])
            match.tick(place, (x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)))
            hint = "The ring stayed where it was. A random choice can be the same place again."
            require(match.ring.position != place, hint)
            hint = "The ring came to a player who was waiting less than FAR from a spawn."
            require(match.ring.position != camp, hint)
            visited.add(match.ring.position)
    require(len(visited) == len(_SPAWNS), "Some spawns are never chosen. Any free one can be next.")


def crowded(answer: Answer) -> None:
    """With somebody at every spawn, it still moves."""
    match = _Match(answer, len(_SPAWNS))
    for _ in range(4):
        place = match.ring.position
        match.tick(*_SPAWNS)
        require(match.ring.position != place, "With no free spawn, any other one must do.")


def ends(answer: Answer) -> None:
    """The match ends at the score limit, and the result then stands."""
    match = _Match(answer)
    for _ in range(100):
        if match.world.match.state is MatchState.RUNNING:
            match.tick(match.ring.position)
    hint = "The match never ends. GAME_MODE needs a score_limit, of at most 100 for this check."
    require(match.world.match.state is MatchState.FINISHED, hint)
    match.tick(_ASIDE, match.ring.position)
    require(match.scores[1] == 0, 'Bob scored during the results, while game.state was "Finished".')


def trial(answer: Answer) -> str:
    """With real clients, the race goes on and both screens follow it."""
    experiment = EXERCISE.experiment(answer, 4)
    raise_failures(answer, experiment.notes, _ERROR_HINTS)
    story = experiment.story
    assert isinstance(story, Racing)
    if not any(story.scores):
        hint = 'Here game.state is "Skirmish". Does your code give points in that state?'
    else:
        hint = "Use game.spawns: each map has its own."
    require(sum(story.scores) >= 2, f"{story.finding} {hint}")
    return story.finding


def times_out(answer: Answer) -> None:
    """A ring that nobody reaches shows its time running out, and then moves."""
    match = _Match(answer)
    for _ in range(2 * TICK_HZ):
        match.tick()
    match.tick(match.ring.position)
    for _ in range(2):
        place, ticks, halfway = match.ring.position, 0, 0.0
        while match.ring.position == place and ticks < 11 * TICK_HZ:
            match.tick()
            ticks, halfway = ticks + 1, match.ring.progress if ticks == 5 * TICK_HZ else halfway
        if match.ring.position == place:
            raise kit.UntriedError("The ring still waits for ever.")
        hint = "Each place gets ten seconds, counted from when the ring came to it."
        require(abs(ticks / TICK_HZ - 10) < 0.2, f"It moved after {ticks / TICK_HZ:.1f} s. {hint}")
        require(abs(halfway - 0.5) < 0.1, "After five seconds, its `progress` should be 0.5.")


_ERROR_HINTS = dict.fromkeys(("IndexError", "empty"), "Every spawn can have somebody near it.")

EXERCISE = Exercise(
    "rocket",
    (
        "Ann and Bob run for the ring that their own screens show. "
        "Your mod decides what happens when they reach it.",
        "Give both the same round trip.",
    ),
    {},
    plug_in,
    (scores, ties, no_free_points, crowded, ends),
    trial,
    times_out,
)
