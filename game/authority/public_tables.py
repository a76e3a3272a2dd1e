"""The part of the world that every viewer is told alike. It is copied once a tick, and shared."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from game.authority.world import World
from game.rules.drops import Drops
from game.rules.flight import Flight
from game.rules.modes import Markers, ModeState
from game.rules.records import MatchState, Pickup, PlayerData, PlayerScore, Tallies, scores_of
from game.rules.targets import Targets


class PublicTables(NamedTuple):
    """Copies of the world's tables. Nothing changes them, so snapshots can keep them."""

    roster: Mapping[int, PlayerData]
    taken: Mapping[int, Pickup]
    flights: Mapping[int, Flight]
    targets: Targets
    tallies: Tallies
    markers: Markers
    drops: Drops
    mode: ModeState
    scores: Mapping[int, PlayerScore]


def public_tables(world: World, last: PublicTables | None = None) -> PublicTables:
    """Copy the tables. One that is unchanged keeps its `last` copy, and so is quick to compare."""
    tallies = world.tallies if world.match.state is MatchState.FINISHED else {}
    markers = world.markers()
    tables = world.roster, world.taken, world.flights, world.targets, tallies, markers, world.drops
    roster, *copies = map(_copy, tables, last or [None] * len(tables))
    scores = last.scores if last and roster is last.roster else scores_of(roster)
    return PublicTables._make([roster, *copies, world.mode_state(), scores])


def _copy(table: Any, last: Any) -> Any:
    return last if last == table and list(last) == list(table) else dict(table)
