"""Things that happen once. Unlike state, none may be skipped on the way to a client."""

from typing import NamedTuple

from game.rules.flight import Stop
from game.rules.hitboxes import Zone
from game.rules.records import Team
from game.rules.units import NOBODY
from net.fields import Angle


class Damage(NamedTuple):
    """What one shot did to one victim. Only those two are told."""

    attacker: int  # a player, a target, or `NOBODY`
    victim: int  # a player or a target
    amount: int
    zone: Zone  # the median of its pellets
    x: float  # where it struck
    y: float
    source_angle: float  # from the victim toward the attacker


class Kill(NamedTuple):
    killer: int  # as `Damage.attacker`; the victim themselves, after their own rocket
    victim: int
    slot: int  # or `NO_WEAPON`
    zone: Zone
    is_parry: bool = False  # the victim's own shot came back
    streak: int = 0  # the killer's kills in this life, this one included
    ended_streak: int = 0  # the victim's


class FatalShot(NamedTuple):
    """The hit that caused a `Kill`. Only the victim is told, for their death screen."""

    killer: int
    slot: int
    zone: Zone
    from_x: float  # where it was fired
    from_y: float
    hit_x: float
    hit_y: float
    killer_health: int  # 0 if they are dead too, or are no player
    victim: int


class PickedUp(NamedTuple):
    player_id: int
    spot: int  # an index into the layout's pickups


class Banner(NamedTuple):
    """News from the mode, shown large for a moment."""

    text: str
    team: Team = Team.NONE  # for whom it is good news
    is_score: bool = False  # it announces a score, which has its own sound
    only_for: int = NOBODY  # one player, or else everyone


WorldEvent = Damage | Kill | FatalShot | PickedUp | Stop | Banner


BEARING = Angle(8)
LOUDNESS_STEPS = 4
MAX_NOISES = 4  # the loudest, in one snapshot


class Noise(NamedTuple):
    angle: float  # from the hearer, to the nearest eighth of a turn
    loudness: float  # 0.25, 0.5, 0.75, or 1 for the nearest
