"""Turns each of the server's ticks into a replay's frame, and each match into a run of blocks.

It only reads the core, and does no I/O. A recording runs from a match's first tick until its
results have been shown for a moment. Skirmish is not recorded.
"""

from collections.abc import Callable
from typing import Any

from game.authority.inspection import inspect_shot
from game.authority.shot_record import ShotRecord
from game.replay.block import BlockBuilder
from game.replay.frame import Frame, Status
from game.rules.events import Banner, Damage, FatalShot, Kill, PickedUp
from game.rules.flight import Flight, Stop
from game.rules.level import Level
from game.rules.projectile_data import ProjectileData
from game.rules.records import MatchState, scores_of
from game.rules.shot_reports import Inspection
from game.rules.units import ticks
from game.server.game_server import GameServer

RESULTS_TICKS = ticks(3)

# A sink is called with each of one match's blocks, and then with `None`. The second argument says
# whether a person has played in the match so far.
BlockSink = Callable[[BlockBuilder | None, bool], object]


class ReplayRecorder:
    """Records every match. Call `after_tick` straight after each of the core's ticks."""

    def __init__(self, core: GameServer, new_sink: Callable[[Level], BlockSink]) -> None:
        self._core, self._new_sink = core, new_sink
        self._match: tuple[int, Level] | None = None
        self._sink: BlockSink | None = None
        self._block = BlockBuilder(core.world.level)
        self._results_ticks = 0
        self._has_people = False
        self._flights: dict[int, Flight] = {}  # of the last tick
        self._unsettled: list[ShotRecord] = []  # the shots whose projectiles are still flying

    def after_tick(self) -> None:
        if self._core.pause.is_on:
            return
        world = self._core.world
        is_skirmish = world.match.state is MatchState.SKIRMISH
        match = None if is_skirmish else (world.match.number, world.level)
        if match != self._match:
            self.stop()
            self._match, self._results_ticks, self._unsettled = match, 0, []
            self._block, self._has_people = BlockBuilder(world.level), False
            self._sink = None if is_skirmish else self._new_sink(world.level)
        if self._sink is None:
            return
        self._block.add(self._frame())
        self._has_people |= any(not player.is_bot for player in world.roster.values())
        self._results_ticks += world.match.state is MatchState.FINISHED
        if self._results_ticks >= RESULTS_TICKS:
            self.stop()
        elif self._block.is_full or self._results_ticks == 1:  # Save the result at once.
            self._sink(self._block, self._has_people)
            self._block = BlockBuilder(world.level)

    def stop(self) -> None:
        """End this match's recording, if there is one."""
        sink, self._sink = self._sink, None
        if sink:
            if self._block.ticks:
                sink(self._block, self._has_people)
            sink(None, self._has_people)

    def _frame(self) -> Frame:
        world = self._core.world
        happened: dict[type, list[Any]] = {}
        for event in self._core.events:
            happened.setdefault(type(event), []).append(event)
        stops = [(stop.projectile_id, stop) for stop in happened.get(Stop, ())]
        stopped = {key: self._flights[key] for key, _ in stops if key in self._flights}
        self._flights = {key: each.flight for key, each in world.projectiles.items()}
        return Frame(
            world.tick,
            matches={0: world.match},
            roster=dict(world.roster),
            bodies=world.bodies(),
            statuses={
                key: Status.of(player.pawn, player.vitals) for key, player in world.players.items()
            },
            taken=dict(world.taken),
            flights=self._flights | stopped,
            targets=dict(world.targets),
            tallies=dict(world.tallies) if world.match.state is MatchState.FINISHED else {},
            impacts=self._impacts(),
            shots=self._shots(),
            damage=[(each.attacker, each) for each in happened.get(Damage, ())],
            kills=[(each.killer, each) for each in happened.get(Kill, ())],
            fatal_shots=[(each.killer, each) for each in happened.get(FatalShot, ())],
            pickups=[(each.player_id, each) for each in happened.get(PickedUp, ())],
            stops=stops,
            modes={0: world.mode_state()},
            scores=scores_of(world.roster),
            markers=world.markers(),
            drops=dict(world.drops),
            banners=[(each.only_for, each) for each in happened.get(Banner, ())],
        )

    def _impacts(self) -> list[tuple[int, ProjectileData]]:
        return [(key, each) for key, entries in self._core.ring_entries.items() for each in entries]

    def _shots(self) -> list[tuple[int, Inspection]]:
        """Judge the finished shots now, so that a replay does not depend on later rules."""
        world, records = self._core.world, self._unsettled + self._core.shots
        self._unsettled = [record for record in records if record.in_flight]
        if len(self._unsettled) == len(records):
            return []
        names = {key: data.nickname for key, data in world.roster.items()}
        settled = (record for record in records if not record.in_flight)
        return [(each.shot.shooter, inspect_shot(world.level, each, names)) for each in settled]
