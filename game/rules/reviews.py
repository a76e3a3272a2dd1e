"""The server's view of one of your shots, small enough to send back while you play."""

from collections.abc import Collection
from typing import NamedTuple

from game.rules.bodies import Bodies
from game.rules.claims import HitClaim, Verdict
from game.rules.contacts import Zone
from game.rules.geometry import miss_distance
from game.rules.level import Level
from game.rules.shot import ShotRecord
from game.rules.units import NOBODY, TICK_SECONDS, along
from game.rules.verdicts import judge_hit

NEAR_MISS_TILES = 2.0  # someone further than this from the ray was not its target


class ShotReview(NamedTuple):
    """A ray, and whoever it hit or came nearest to. With nobody, their four figures are 0."""

    input_number: int
    origin_x: float
    origin_y: float
    end_x: float  # of the pellet that hit, or else of the middle one
    end_y: float
    rewind_ms: int  # how far back the server looked
    is_capped: bool  # the shooter had seen a moment older than that
    verdict: Verdict  # as a claim on the victim would get
    victim: int = NOBODY
    zone: Zone = Zone.BODY
    rewound_x: float = 0.0  # where the victim was judged to be
    rewound_y: float = 0.0
    present_x: float = 0.0  # where they really were by then
    present_y: float = 0.0


def review(level: Level, record: ShotRecord, known: Collection[int]) -> ShotReview:
    """Sum up a ray's record. It names no player but the `known`, so it gives none away."""
    shot = record.shot
    bodies = {key: body for key, body in record.bodies.items() if key in known}
    bodies.pop(shot.shooter, None)
    ends = [contact for contact in record.contacts if not contact.goes_on] or record.contacts
    struck = [contact for contact in record.contacts if contact.victim in bodies]
    contact = struck[0] if struck else ends[len(ends) // 2]
    rewind_ms = round(max(0.0, record.end_tick - record.judged.tick) * TICK_SECONDS * 1000)
    ray = shot.input_number, *shot.origin, *contact.point, rewind_ms, record.judged != record.seen
    victim = contact.victim if struck else nearest_to_line(record, bodies)
    if victim == NOBODY:
        return ShotReview(*ray, Verdict.CONFIRMED if record.hurt else Verdict.MISSED)
    verdict = judge_hit(level, HitClaim(0, shot.input_number, victim), record)
    rewound, present = bodies[victim], record.present.get(victim, bodies[victim])
    present = present if present.life == rewound.life else rewound
    return ShotReview(*ray, verdict, victim, contact.zone, *rewound.position, *present.position)


def nearest_to_line(record: ShotRecord, bodies: Bodies) -> int:
    """Say whom a shot passed closest to, or `NOBODY` if it was near no one."""
    (x, y), (ahead_x, ahead_y) = record.shot.origin, along((0, 0), record.shot.aim, 1)
    misses = {
        key: miss_distance((x - body.x, y - body.y), (x + ahead_x - body.x, y + ahead_y - body.y))
        for key, body in bodies.items()
        if (body.x - x) * ahead_x + (body.y - y) * ahead_y > 0
    }
    near = (key for key in misses if misses[key] <= NEAR_MISS_TILES)
    return min(near, key=misses.__getitem__, default=NOBODY)
