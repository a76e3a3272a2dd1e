"""The evening's standings: who has won most since the last long break.

An evening is a run of matches with no pause of six hours, so neither midnight nor a restart ends
one. Matches among bots alone count for nothing, and do not keep an evening going. Bots never
leave, so they would gather the most kills. They are therefore ranked below every person.

The clock may be wrong for a while. A jump back is never a break. A jump forward looks like one, so
the standings from before a break are kept, and they return if the clock does.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.server.recording.results import Entry, Kind, Score
from game.util.text import name_key

BREAK_SECONDS = 6 * 3600
MAX_STANDINGS = 1000  # beyond this many names, the lowest are forgotten


class Standing(NamedTuple):
    nickname: str
    is_bot: bool
    wins: int = 0
    kills: int = 0
    deaths: int = 0
    matches: int = 0


class Standings(NamedTuple):
    """Never changed, only replaced, so that one thread can read it while another counts."""

    rows: tuple[Standing, ...] = ()  # best first
    matches: int = 0
    last_match_unix_seconds: float = -math.inf
    before_jump: "Standings | None" = None  # what to add if the clock returns to its time

    def as_of(self, unix_seconds: float) -> "Standings":
        """Return the standings to show at this time. After a break, they are empty."""
        if self._is_near(unix_seconds):
            return self
        if (earlier := self.before_jump) and earlier._is_near(unix_seconds):
            return earlier._plus(self.rows, self.matches)
        if unix_seconds < self.last_match_unix_seconds:
            return self._replace(before_jump=Standings((), 0, self.last_match_unix_seconds))
        return Standings(before_jump=self._replace(before_jump=None))

    def after(self, entry: Entry) -> "Standings":
        if entry.kind is Kind.NEW_EVENING:
            return Standings()
        if entry.is_bots_only:
            return self
        rows = [
            Standing(each.nickname, each.is_bot, _wins(place, each), each.kills, each.deaths, 1)
            for place, each in enumerate(entry.players)
        ]
        total = self.as_of(entry.unix_seconds)._plus(rows, matches=1)
        return total._replace(last_match_unix_seconds=entry.unix_seconds)

    def _is_near(self, unix_seconds: float) -> bool:
        return abs(unix_seconds - self.last_match_unix_seconds) < BREAK_SECONDS

    def _plus(self, rows: Iterable[Standing], matches: int) -> "Standings":
        # A session token does not outlast a restart, so the standings go by name.
        totals = {(name_key(row.nickname), row.is_bot): row for row in self.rows}
        for row in rows:
            key = (name_key(row.nickname), row.is_bot)
            old = totals.get(key) or Standing(row.nickname, row.is_bot)
            totals[key] = row._replace(
                wins=old.wins + row.wins,
                kills=old.kills + row.kills,
                deaths=old.deaths + row.deaths,
                matches=old.matches + row.matches,
            )
        ranked = sorted(
            totals.values(), key=lambda row: (row.is_bot, -row.wins, -row.kills, row.deaths)
        )
        return self._replace(rows=tuple(ranked[:MAX_STANDINGS]), matches=self.matches + matches)


def _wins(place: int, score: Score) -> int:
    """In the first release's results, the winner is whoever came first with a kill."""
    if score.has_won is None:
        return int(place == 0 and score.kills > 0)
    return int(score.has_won)
