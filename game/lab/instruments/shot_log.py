"""Every recent shot, with what its shooter's screen showed set beside the server's record."""

from collections import deque
from typing import NamedTuple

from game.authority.inspection import inspect_shot
from game.authority.shot_record import ShotRecord
from game.lab.bench import Bench, Frame
from game.lab.subject import Subject
from game.rules.bodies import Bodies
from game.rules.claims import ShotClaim, Verdict
from game.rules.hitboxes import wall_contact
from game.rules.shot_reports import Inspection
from game.rules.units import along, ticks

MAX_SHOTS = 200
_REMEMBERED_INPUTS = ticks(10)


class LoggedShot(NamedTuple):
    number: int  # counts from 1
    time: float  # of the verdict
    inspection: Inspection


class ShotLog:
    def __init__(self, bench: Bench) -> None:
        self.entries: deque[LoggedShot] = deque(maxlen=MAX_SHOTS)
        self._bench = bench
        # By player and input number: the others as drawn, and whether a hit was claimed.
        self._screens: dict[tuple[int, int], tuple[Bodies, bool]] = {}
        self.in_flight: list[ShotRecord] = []  # Each is logged once it stops.
        bench.on_frame.append(self._watch_screen)
        bench.on_tick.append(self._watch_server)

    def _watch_screen(self, frame: Frame) -> None:
        if frame.sent is None:
            return
        bundle, seen = frame.sent[0], frame.scene.seen
        claimed = {claim.input_number for claim in bundle.hit_claims}
        for each in bundle.inputs:
            self._screens[seen.player_id, each.number] = seen.others, each.number in claimed
        while len(self._screens) > 2 * _REMEMBERED_INPUTS:
            del self._screens[next(iter(self._screens))]

    def _watch_server(self) -> None:
        records = [*self.in_flight, *self._bench.server.shots]
        self.in_flight = [record for record in records if record.in_flight][-MAX_SHOTS:]
        for record in records:
            if not record.in_flight:
                self._log_fired(record)
        for subject in self._bench.connected:
            verdicts, attempts = subject.claims.recent, subject.slot.attempts
            while verdicts:
                claim, verdict = verdicts.popleft()
                attempt = attempts.get(claim.input_number)
                if isinstance(claim, ShotClaim) and not (attempt and attempt.record):
                    self._log_refused(subject, claim, verdict)

    def _log_fired(self, record: ShotRecord) -> None:
        world, key = self._bench.world, (record.shot.shooter, record.shot.input_number)
        drawn, was_claimed = self._screens.get(key, (None, False))
        names = {player_id: data.nickname for player_id, data in world.roster.items()}
        self._add(inspect_shot(world.level, record, names, drawn)._replace(was_claimed=was_claimed))

    def _log_refused(self, subject: Subject, claim: ShotClaim, verdict: Verdict) -> None:
        """The server fired nothing, so the ray is only what the client claimed."""
        world, origin = self._bench.world, (claim.x, claim.y)
        weapon = world.level.tuning.weapons[claim.slot]
        end = wall_contact(world.level, origin, along(origin, claim.aim, weapon.primary.range))
        self._add(Inspection(world.tick, subject.name, weapon.name, origin, (end.point,), verdict))

    def _add(self, inspection: Inspection) -> None:
        number = self.entries[-1].number + 1 if self.entries else 1
        self.entries.append(LoggedShot(number, self._bench.now, inspection))
