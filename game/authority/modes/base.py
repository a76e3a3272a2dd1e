"""A game mode answers the few questions in which one kind of match differs from another.

Nothing outside this package asks which mode is being played. Each match has a new `GameMode`
object, which also holds that match's team scores and markers.

A mode times things by counting its own calls to `tick`.

Lesson: docs/workshop/lessons/mode.md
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from game.maps.layout import Point
from game.rules.modes import Goal, Marker
from game.rules.records import TEAMS, PlayerData, Team
from game.rules.units import NOBODY

if TYPE_CHECKING:
    from game.authority.world import World


class GameMode:
    """The questions, each with the answer that suits a deathmatch."""

    name = ""
    title = ""
    goal = ""  # how to win, in one line
    has_teams = False  # Who is an enemy? Without teams, everyone.
    usual_score_limit = 0  # With 0, only the time ends a match.
    kill_points = 1  # What does a kill score for the killer?
    team_kill_points = 0  # And for their team?

    def __init__(self) -> None:
        self.team_scores = dict.fromkeys(TEAMS, 0)
        self.markers: dict[int, Marker] = {}  # by a number below 16; the rest are for mods
        self.is_overtime = False
        self.winning_team = Team.NONE
        self.winner = NOBODY

    def start(self, world: "World") -> None:
        """Lay out the objectives. Nobody has spawned yet."""

    def tick(self, world: "World") -> None:
        """Move the objectives, and score them."""

    def spawn_points(self, world: "World", team: Team) -> Sequence[Point]:
        """Where may a player of this team spawn?"""
        return world.level.arena.layout.spawns

    def standing(self, data: PlayerData) -> tuple[float, ...]:
        """How do players rank? The lowest leads. A tie goes to whoever got there earlier."""
        return -data.score, -data.kills, data.last_kill_tick

    def is_over(self, world: "World") -> bool:
        """Has anyone reached the score limit?"""
        if not (limit := world.options.score_limit(self)):
            return False
        if self.has_teams:
            return max(self.team_scores.values()) >= limit
        return any(data.score >= limit for data in world.roster.values())

    def revealed(self) -> Iterable[int]:
        """Who is sent to every client, even from behind a wall?"""
        return ()

    def goals(self, world: "World", player_id: int) -> tuple[Goal, ...]:
        """Where should this bot go? The answer may use only what its own screen would show.

        With no goals, a bot works them out from the markers: see game/bots/objectives.py.
        """
        return ()

    @property
    def leading_team(self) -> Team:
        red, blue = self.team_scores.values()
        return Team.NONE if red == blue else Team.RED if red > blue else Team.BLUE
