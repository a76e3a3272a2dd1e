"""One shot, laid out for a person to study. The lab and the replay viewer both show these."""

from collections.abc import Mapping
from typing import NamedTuple

from game.maps.layout import Point
from game.rules.bodies import Bodies
from game.rules.claims import HitClaim, Verdict
from game.rules.contacts import Zone
from game.rules.hitscan import trace_shot
from game.rules.level import Level
from game.rules.reviews import nearest_to_line
from game.rules.shot import ShotRecord
from game.rules.units import NOBODY, TICK_SECONDS, along
from game.rules.verdicts import judge_hit


class Inspection(NamedTuple):
    """Plain data. The target is whoever the shot struck or came nearest to, if anyone."""

    tick: int  # at which the server judged it
    shooter: str
    weapon: str
    origin: Point
    ends: tuple[Point, ...]  # one for each pellet
    verdict: Verdict
    target: str = ""
    zone: Zone | None = None  # if it struck them
    saw: Point | None = None  # where the shooter's screen had them, if that is known
    judged: Point | None = None  # where the server tested them
    present: Point | None = None  # where they really were as the server fired the shot
    view_ms: int = 0  # the age of what the shooter saw
    rewind_ms: int = 0  # how far back the server looked: less if capped, 0 if it did not look
    is_projectile: bool = False  # never rewound: `judged` is where they were as it stopped
    was_claimed: bool = False  # the shooter's client is known to have claimed a hit

    @property
    def is_capped(self) -> bool:
        return 0 < self.rewind_ms < self.view_ms


def inspect_shot(
    level: Level, record: ShotRecord, names: Mapping[int, str], drawn: Bodies | None = None
) -> Inspection:
    """Lay out a record, once nothing of it is in flight.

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
    fixed = record.targets.get(victim)

    def place(bodies: Bodies) -> Point | None:
        return (
            (fixed.x, fixed.y) if fixed else bodies[victim].position if victim in bodies else None
        )

    return plain._replace(
        verdict=_verdict(level, record, victim, drawn),
        target=(fixed.label or f"the {fixed.look or 'target'}")
        if fixed
        else names.get(victim, "?"),
        zone=max(zones, default=None),
        saw=place(drawn or {}),
        judged=place(record.bodies),
        present=place(record.present),
    )


def _verdict(level: Level, record: ShotRecord, victim: int, drawn: Bodies | None) -> Verdict:
    """What a claim would get. But a shot that missed on the screen too cannot blame its age."""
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
