"""What the host has chosen about the matches. The server's flags and commands set it."""

from dataclasses import dataclass, field

from game.authority.modes.base import GameMode
from game.authority.modes.deathmatch import Deathmatch


@dataclass
class MatchOptions:
    """These last from match to match, and from map to map."""

    next_mode: type[GameMode] = Deathmatch
    listed_mode: type[GameMode] | None = None  # a playlist's or a vote's, which overrides that
    time_limit: int | None = None  # in seconds; it overrides the tuning's
    score_limits: dict[str, int] = field(default_factory=dict)  # by a mode's name
    has_friendly_fire: bool = False
    may_watch_while_out: bool = False  # A player whom a mod keeps out sees what a spectator does.
    waits_for_ready: bool = False  # No match starts by itself while this is set.

    @property
    def due_mode(self) -> type[GameMode]:
        """The mode of the next match."""
        return self.listed_mode or self.next_mode

    def score_limit(self, mode: GameMode | type[GameMode]) -> int:
        return self.score_limits.get(mode.name, mode.usual_score_limit)
