"""Answers a client's claims ("I fired", "I hit Bob") from the server's own records.

A claim waits here until its input has been applied and its projectile has stopped. The game never
reads a claim or a verdict, so a match is the same whether claims are honest, forged or absent.

`CHEAT_SUSPECTED` is given only for what an honest client cannot say, however bad its link is.

See "Claims and verdicts" in docs/netcode.md.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from game.authority.verdicts import judge_hit, judge_shot
from game.rules.claims import ClaimResult, HitClaim, ShotClaim, Verdict
from game.rules.level import Level
from game.server.player_slot import PlayerSlot

# For one client. More are refused. It bounds memory, and an honest client stays far below it.
MAX_WAITING_CLAIMS = 512


class _Waiting(NamedTuple):
    claim: ShotClaim | HitClaim
    came_in_time: bool  # it came with its input, so the record cannot have been forgotten


@dataclass
class _ClaimedShot:
    """What has been claimed about one shot."""

    verdict: Verdict
    victims: set[int] = field(default_factory=set)


class ClaimValidator:
    """One player's claims, from their arrival until their verdict."""

    def __init__(self, level: Level, seat: PlayerSlot) -> None:
        # The lab's shot inspector reads and empties this.
        self.recent: deque[tuple[ShotClaim | HitClaim, Verdict]] = deque(maxlen=MAX_WAITING_CLAIMS)
        self._level = level
        self._slot = seat
        self._waiting: list[_Waiting] = []
        self._shots: dict[int, _ClaimedShot] = {}  # by input number

    def submit(self, claims: list[ShotClaim | HitClaim], first_new_input: int) -> list[ClaimResult]:
        """Take a message's claims, after its inputs. Return the results that need no record."""
        results = []
        for claim in claims:
            if claim.input_number >= self._slot.queue.next_number:  # an input that was never sent
                results.append(self._result(claim, Verdict.CHEAT_SUSPECTED))
            elif len(self._waiting) >= MAX_WAITING_CLAIMS:
                results.append(self._result(claim, Verdict.RATE_LIMIT_EXCEEDED))
            else:
                self._waiting.append(_Waiting(claim, claim.input_number >= first_new_input))
        return results

    def settle(self) -> list[ClaimResult]:
        """Judge, in order, each claim whose record is complete. Call it after every tick."""
        if not self._waiting:
            return []
        results, waiting, self._waiting = [], self._waiting, []
        for item in waiting:
            verdict = self._judge(item)
            if verdict is None:
                self._waiting.append(item)
            else:
                results.append(self._result(item.claim, verdict))
        self._shots = {
            key: claimed for key, claimed in self._shots.items() if key in self._slot.attempts
        }
        return results

    def _result(self, claim: ShotClaim | HitClaim, verdict: Verdict) -> ClaimResult:
        self.recent.append((claim, verdict))
        return ClaimResult(claim.request_id, verdict)

    def _judge(self, item: _Waiting) -> Verdict | None:
        """`None` means not yet: the input is still queued, or the projectile still flying."""
        claim = item.claim
        if claim.input_number > self._slot.queue.acknowledged:
            return None
        if isinstance(claim, HitClaim):
            return self._judge_hit(claim)
        if claim.input_number in self._shots:  # a client predicts each input once
            return Verdict.CHEAT_SUSPECTED
        if attempt := self._slot.attempts.get(claim.input_number):
            verdict = judge_shot(self._level.tuning, claim, attempt)
        elif item.came_in_time:  # The budget dropped that input.
            verdict = Verdict.RATE_LIMIT_EXCEEDED
        else:  # Its record may have been forgotten.
            verdict = Verdict.TIMESTAMP_TOO_OLD
        self._shots[claim.input_number] = _ClaimedShot(verdict)
        return verdict

    def _judge_hit(self, claim: HitClaim) -> Verdict | None:
        claimed = self._shots.get(claim.input_number)
        attempt = self._slot.attempts.get(claim.input_number)
        if attempt is None and claimed is None:
            return Verdict.TIMESTAMP_TOO_OLD
        record = attempt.record if attempt else None
        if claimed is None or claimed.verdict is not Verdict.CONFIRMED:
            return Verdict.SHOT_NOT_VALIDATED
        if record is None:
            return Verdict.TIMESTAMP_TOO_OLD
        if claim.victim in claimed.victims:
            return Verdict.ALREADY_HIT
        is_own_ray = claim.victim == record.shot.shooter and not record.has_flown
        if is_own_ray or len(claimed.victims) >= record.shot.mode(self._level.tuning).most_impacts:
            return Verdict.CHEAT_SUSPECTED
        if record.in_flight and claim.victim not in record.hurt:
            return None
        claimed.victims.add(claim.victim)
        shown = self._slot.shown_at(record.end_tick if record.has_flown else record.judged.older)
        is_hidden = claim.victim not in (*shown, record.shot.shooter)
        return judge_hit(self._level, claim, record, is_hidden)


def reject_spectator_claims(claims: list[ShotClaim | HitClaim]) -> list[ClaimResult]:
    verdicts = {ShotClaim: Verdict.SHOOTER_NOT_FOUND, HitClaim: Verdict.SHOT_NOT_VALIDATED}
    return [ClaimResult(claim.request_id, verdicts[type(claim)]) for claim in claims]
