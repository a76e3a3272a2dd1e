"""How each record of the rules crosses the wire: its fields, their ranges, their precision.

Fields that change most come first, because a mask's first seven bits fit in one byte.
"""

from game.maps.layout import MAX_MAP_TILES, MAX_SPOTS, Material
from game.protocol.envelope import COUNTER, FLAG
from game.rules.bodies import Body, Flag
from game.rules.events import Damage, Kill, PickedUp
from game.rules.hitscan import Zone
from game.rules.impacts import Block, ProjectileData
from game.rules.intent import ALL_FIRE_MODES
from game.rules.movement import Motion
from game.rules.pawn import Pawn
from game.rules.tuning import MAX_AMMO, MAX_HEALTH, MAX_TIMER_SECONDS
from game.rules.units import FACING, MAX_NICKNAME_LENGTH, MAX_WEAPONS, POSITION_STEPS, ticks
from game.rules.weapons import Ammo, Loadout, Phase
from game.rules.world import Match, MatchState, Pickup, PlayerData, Vitals
from net.delta import Schema, Table
from net.fields import Angle, Fixed, Text, Whole

MAX_PING_MS = 9999

_POSITION = Fixed(-8, MAX_MAP_TILES + 8, POSITION_STEPS)
_VELOCITY = Fixed(-100, 100, POSITION_STEPS)
_EFFECT_POSITION = Fixed(-8, MAX_MAP_TILES + 8, 32)  # only ever drawn, so coarser
_EFFECT_ANGLE = Angle(64)
_SLOT = Whole(0, MAX_WEAPONS - 1)
_TIMER = Whole(0, ticks(MAX_TIMER_SECONDS))
_ROUNDS = Whole(0, MAX_AMMO)
_ZONE = Whole(0, max(Zone), Zone)

LOADOUT = Schema(
    Loadout,
    ammo=Table(Schema(Ammo, magazine=_ROUNDS, reserve=_ROUNDS), MAX_WEAPONS),
    slot=_SLOT,
    phase=Whole(0, max(Phase), Phase),
    timer=_TIMER,
    pending_fire=Whole(0, ALL_FIRE_MODES),
)
PAWN = Schema(
    Pawn,
    motion=Schema(Motion, x=_POSITION, y=_POSITION, vx=_VELOCITY, vy=_VELOCITY),
    loadout=LOADOUT,
    protection_ticks=_TIMER,
    life=COUNTER,
    is_alive=FLAG,
)
VITALS = Schema(Vitals, health=Whole(0, MAX_HEALTH), respawn_tick=COUNTER)
BODY = Schema(
    Body,
    x=_POSITION,
    y=_POSITION,
    aim=FACING,
    slot=_SLOT,
    flags=Whole(0, sum(Flag), Flag),
    life=COUNTER,
)
PLAYER_DATA = Schema(
    PlayerData,
    nickname=Text(MAX_NICKNAME_LENGTH),
    player_id=COUNTER,
    kills=COUNTER,
    deaths=COUNTER,
    last_kill_tick=COUNTER,
    statistic_position=COUNTER,
    is_alive=FLAG,
    is_connected=FLAG,
    is_bot=FLAG,
    ping_ms=Whole(0, MAX_PING_MS),
)
PICKUP = Schema(Pickup, return_tick=COUNTER)
MATCH = Schema(
    Match,
    state=Whole(0, max(MatchState), MatchState),
    number=COUNTER,
    end_tick=COUNTER,
    is_double_damage=FLAG,
)
PROJECTILE_DATA = Schema(
    ProjectileData,
    hit_x=_EFFECT_POSITION,
    hit_y=_EFFECT_POSITION,
    hit_normal=_EFFECT_ANGLE,
    tick=COUNTER,
    input_number=COUNTER,
    origin_x=_EFFECT_POSITION,
    origin_y=_EFFECT_POSITION,
    show_hit_effect=FLAG,
    material=Whole(0, max(Material), Material),
    slot=_SLOT,
    block=Whole(0, max(Block), Block),
)
DAMAGE = Schema(
    Damage,
    attacker=COUNTER,
    victim=COUNTER,
    amount=COUNTER,
    zone=_ZONE,
    x=_EFFECT_POSITION,
    y=_EFFECT_POSITION,
    source_angle=_EFFECT_ANGLE,
)
KILL = Schema(Kill, killer=COUNTER, victim=COUNTER, slot=_SLOT, zone=_ZONE)
PICKED_UP = Schema(PickedUp, player_id=COUNTER, spot=Whole(0, MAX_SPOTS - 1))
