"""The answer stands in for `cull`, which chooses the players in each client's snapshot."""

import math
from collections import deque
from functools import partial

from game.authority.interest import Filter, travel
from game.lab.bench import Frame
from game.lab.conditions import Conditions, pings
from game.lab.scenes.actor import Part
from game.lab.scenes.catalogue import plan_of
from game.lab.scenes.story import Story
from game.maps.layout import Layout, Point, Wall
from game.rules.bodies import Bodies
from game.rules.level import Level, make_level
from game.rules.pawn import Pawn
from game.rules.tuning import load_tuning
from game.rules.units import TICK_SECONDS, along
from game.server.techniques import ServerTechniques
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, require

_CORNER = (Wall.box(12, 1, 1, 9),)  # Its lower end is at y = 10.


def _should_send(answer: Answer, level: Level, viewer: Point, other: Point, reach: float) -> bool:
    def is_clear(start: Point, end: Point) -> bool:
        (x, y), (end_x, end_y) = start, end
        return (x, y) == (end_x, end_y) or level.arena.is_clear((x, y), (end_x, end_y))

    given = viewer, other, reach, is_clear
    return bool(answer.ask("should_send", "True or False", lambda it: it in (0, 1), *given))


class PoppingIn(Story):
    """It times how long Ann has a clear line to Bob before her screen has him."""

    def forget(self) -> None:
        super().forget()
        self.late_ms: float | None = None
        self.hidden_sent = deque[int](maxlen=120)
        self._missed_frames = 0
        self._was_drawn = True

    def on_frame(self, frame: Frame) -> None:
        if frame.subject is self.bench.shooter:
            seen, bob = frame.scene.seen, self.bench.target.player
            is_clear = frame.scene.level.arena.is_clear(seen.pawn.position, bob.pawn.position)
            is_drawn = is_clear and bob.player_id in seen.others
            if is_drawn and not self._was_drawn:
                self.late_ms = 1000 * self._missed_frames * TICK_SECONDS
            self._missed_frames = self._missed_frames + 1 if is_clear and not is_drawn else 0
            self._was_drawn = is_drawn
            self.hidden_sent.append(len(seen.others.keys() - {bob.player_id}))

    @property
    def finding(self) -> str:
        late = "" if self.late_ms is None else f"Bob appeared {self.late_ms:.0f} ms late. "
        hidden = max(self.hidden_sent, default=0)
        return f"{late}Ann is sent {hidden} of the 2 players in the closed room."


def plug_in(answer: Answer) -> Options:
    def cull(level: Level, bodies: Bodies, snapshot_ticks: int) -> Filter:
        def could_see(viewer: Pawn, ahead_ticks: float) -> Bodies:
            reach = travel(level.tuning, ahead_ticks)
            sends = partial(_should_send, answer, level, viewer.position)
            return {key: body for key, body in bodies.items() if sends(body.position, reach)}

        return could_see

    plan = plan_of("culling")._replace(
        conditions=Conditions(pings(200, 40), 2),
        shooter=Part(((6.5, 2.0), (4.5, 10.0)), pause_seconds=0.8),
        target=Part(((15.0, 6.5),)),
        story=PoppingIn,
        walls=(Wall.box(8, 0, 1, 7.5), Wall.box(9, 4, 11, 1)),
    )
    return {"server_techniques": ServerTechniques(cull=cull), "plan": plan}


def _level(*walls: Wall) -> Level:
    return make_level(Layout("yard", 50, 24, walls, ((2, 22),), (), ()), load_tuning())


def in_sight(answer: Answer) -> None:
    """Whoever is in sight is sent, and whoever is far behind a wall is not."""
    level = _level(*_CORNER)
    hint = "A player in plain sight is not sent."
    require(_should_send(answer, level, (10, 15), (20, 15), 2), hint)
    hint = "A player far behind a wall is sent, so a cheat could draw them."
    require(not _should_send(answer, level, (9, 5), (17, 5), 1), hint)
    room = _level(
        *(Wall.box(at, 8, 1, 5) for at in (8, 12)), *(Wall.box(8, at, 5, 1) for at in (8, 12))
    )
    hint = "Both are in one small room, and Bob is not sent. Ann may stay where she is. "
    hint += "Being seen from one place is enough."
    require(_should_send(answer, room, (10, 10), (11, 11), 3), hint)


def round_corners(answer: Answer) -> None:
    """A player who is just round a corner is sent early."""
    level = _level(*_CORNER)
    hint = "Ann is a step from seeing Bob. Her own screen will take that step before this arrives."
    require(_should_send(answer, level, (10, 9), (20, 9), 2), hint)
    hint = "A corner that is out of reach gives Bob away. Look only `reach` tiles ahead."
    require(not _should_send(answer, level, (10, 9), (20, 9), 0.5), hint)
    hint = "On a slow link `reach` is long, and a far corner counts too."
    require(_should_send(answer, level, (10, 7), (20, 9), 5), hint)


def thin_walls(answer: Answer) -> None:
    """Standing close to a thin wall shows nothing behind it."""
    hint = "You look from a place on the far side of the wall. Ann cannot walk there."
    require(not _should_send(answer, _level(Wall.box(12, 0, 0.3, 24)), (11, 9), (17, 9), 3), hint)


def off_screen(answer: Answer) -> None:
    """Whoever cannot be on the screen soon is not sent."""
    level = _level()
    hint = "Bob is 25 tiles away, and the reach is 2. He cannot come within VIEW in time."
    require(not _should_send(answer, level, (5, 12), (30, 12), 2), hint)
    hint = "Bob is 21 tiles away, and the reach is 2. Ann may have walked toward him."
    require(_should_send(answer, level, (5, 12), (26, 12), 2), hint)


def any_map(answer: Answer) -> None:
    """On random maps, nobody appears late and nobody well hidden is sent."""
    for rng in kit.random_cases(12):
        sizes = [rng.choice(((1, 5), (5, 1))) for _ in range(7)]
        level = _level(*(Wall.box(rng.randint(4, 15), rng.randint(4, 15), *at) for at in sizes))
        is_clear, is_by_a_wall = level.arena.is_clear, level.arena.nearest_wall
        for _ in range(25):
            viewer, other = ((rng.uniform(5, 18), rng.uniform(5, 18)) for _ in range(2))
            if is_by_a_wall(viewer, 0.4) or is_by_a_wall(other, 0.4):
                continue
            reach = rng.uniform(0.5, 3)
            is_sent = _should_send(answer, level, viewer, other, reach)
            given = f"Ann at {kit.text(viewer)}, Bob at {kit.text(other)}, reach {reach:.2f}."
            rim = [along(viewer, math.tau * step / 72, reach) for step in range(72)]
            # Only clear cases are judged, so that any eight directions or more will do.
            views = "".join("01"[is_clear(viewer, at) and is_clear(at, other)] for at in rim)
            if "1" * 11 in 2 * views:
                require(is_sent, f"{given} He would appear late. She can walk in any direction.")
            wide = (along(viewer, math.tau * step / 72, 1.1 * reach) for step in range(72))
            if is_sent and not is_clear(viewer, other):
                is_seen = any(is_clear(at, other) for at in (*rim, *wide))
                require(is_seen, f"{given} He is sent, though no place within reach shows him.")


def trial(answer: Answer) -> str:
    """In the real server, Bob is there when Ann comes round the corner."""
    story = EXERCISE.experiment(answer, 2).story
    assert isinstance(story, PoppingIn)
    is_right = story.late_ms == 0 and not any(story.hidden_sent)
    require(is_right, f"{story.finding} Use only the four arguments.")
    return story.finding


def chooses(answer: Answer) -> None:
    """With room for only a few, the near are sent most often, and nobody is forgotten."""
    answer.needs("choose", "distances", "room", "memory")
    for rng in kit.random_cases(5):
        players = rng.sample(range(1, 99), 10)
        distances = {player: 2.0 + 2 * place for place, player in enumerate(players)}
        memory, sent = dict[int, float](), list[list[int]]()
        for _ in range(120):
            given = dict(sorted(distances.items())), 3, memory
            sent.append(
                answer.ask("choose", "a list of ids", lambda it: isinstance(it, list), *given)
            )
            is_full = len(sent[-1]) == len(distances.keys() & sent[-1]) == 3
            require(is_full, "Each snapshot must hold exactly `room` different players.")
        for player in players:
            turns = "".join(".x"[player in each] for each in sent)
            hint = f"A player {distances[player]:g} tiles away was left out 30 times in a row."
            require("." * 30 not in turns, hint)
        near, far = (sum(players[place] in each for each in sent) for place in (0, -1))
        require(near >= 3 * far, f"The nearest was sent {near} times, and the furthest {far}.")


EXERCISE = Exercise(
    "culling",
    (
        "Ann's own screen is ahead of the server. "
        "Your should_send() decides who is in her snapshots.",
        "Press F7 to send everyone.",
    ),
    {"should_send": ("viewer", "other", "reach", "is_clear")},
    plug_in,
    (in_sight, round_corners, thin_walls, off_screen, any_map),
    trial,
    chooses,
)
