"""Explains a shot's record to a person.

`inspect_shot` is for the lab and for replays. `review` is a smaller summary, which the server sends
to a shooter who has the net graph open.
"""

from collections.abc import Collection, Mapping

from game.authority.shot_record import ShotRecord
from game.authority.verdicts import judge_hit
from game.maps.layout import Point
from game.rules.bodies import Bodies
from game.rules.claims import HitClaim, Verdict
from game.rules.hitboxes import miss_distance
from game.rules.hitscan import trace_shot
from game.rules.level import Level
from game.rules.shot_reports import Inspection, ShotReview
from game.rules.units import NOBODY, TICK_SECONDS, along

NEAR_MISS_TILES = 2.0  # Someone further than this from the ray was not its target.


def inspect_shot(
    level: Level, record: ShotRecord, names: Mapping[int, str], drawn: Bodies | None = None
) -> Inspection:
    """Describe a shot. Call it only when none of its projectiles is still flying.

    `drawn` is what the shooter's screen showed. Without it, that is known only if the server
    rebuilt the very same moment.
    """
    shot, is_ray = record.shot, not record.has_flown
    stops = [contact.point for contact in record.contacts if not contact.goes_on]
    plain = Inspection(
        record.end_tick,
        names.get(shot.shooter, "Someone"),
        level.tuning.weapons[shot.slot].name,
        shot.origin,
        tuple(stops) or (along(shot.origin, shot.aim, 1),),
        Verdict.MISSED,
        is_projectile=not is_ray,
    )
    if is_ray:
        was_rewound = record.judged == record.seen or record.judged.tick < record.end_tick - 1
        plain = plain._replace(
            view_ms=_ms(record.end_tick - record.seen.tick),
            rewind_ms=_ms(record.end_tick - record.judged.tick) if was_rewound else 0,
        )
        if drawn is None and record.judged == record.seen:
            drawn = record.bodies
    victim = _target_of(record, drawn or {})
    if victim == NOBODY:
        return plain
    zones = [contact.zone for contact in record.contacts if contact.victim == victim]
    target = record.targets.get(victim)
    name = (target.label or f"the {target.look or 'target'}") if target else names.get(victim, "?")

    def place(bodies: Bodies) -> Point | None:
        found = target or bodies.get(victim)
        return (found.x, found.y) if found else None

    return plain._replace(
        verdict=_verdict(level, record, victim, drawn),
        target=name,
        zone=max(zones, default=None),
        saw=place(drawn or {}),
        judged=place(record.bodies),
        present=place(record.present),
    )


def _verdict(level: Level, record: ShotRecord, victim: int, drawn: Bodies | None) -> Verdict:
    """Return what a claim would get, but `MISSED` if the shot missed on the screen too."""
    verdict = judge_hit(level, HitClaim(0, record.shot.input_number, victim), record)
    if verdict is Verdict.TIMESTAMP_TOO_OLD and drawn is not None:
        on_screen = trace_shot(level, record.shot, drawn, record.targets)
        return verdict if any(contact.victim == victim for contact in on_screen) else Verdict.MISSED
    return verdict


def _target_of(record: ShotRecord, drawn: Bodies) -> int:
    shooter = record.shot.shooter
    struck = [*(contact.victim for contact in record.contacts), *sorted(record.hurt)]
    if victim := next((each for each in struck if each not in (NOBODY, shooter)), NOBODY):
        return victim
    for bodies in (drawn, record.bodies):
        others = {key: body for key, body in bodies.items() if key != shooter}
        if victim := nearest_to_line(record, others):
            return victim
    return NOBODY


def _ms(ticks: float) -> int:
    return round(max(0.0, ticks) * TICK_SECONDS * 1000)


def review(level: Level, record: ShotRecord, known: Collection[int]) -> ShotReview:
    """Sum up a ray's record. It names no player but the `known`, so it gives none away."""
    shot = record.shot
    bodies = {key: body for key, body in record.bodies.items() if key in known}
    bodies.pop(shot.shooter, None)
    ends = [contact for contact in record.contacts if not contact.goes_on] or record.contacts
    struck = [contact for contact in record.contacts if contact.victim in bodies]
    contact = struck[0] if struck else ends[len(ends) // 2]
    rewind_ms = _ms(record.end_tick - record.judged.tick)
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
