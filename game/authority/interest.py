"""Interest management: send a client only the players that it could soon see.

A wallhack can draw only what its client was sent. But if the server sent exactly who is in sight
now, players would appear late. When a snapshot is drawn, the viewer's own player has been predicted
one round trip further on, perhaps round a corner. So `cull` treats the viewer as being anywhere
that they could reach by then, and each other player as anywhere they could be by the next snapshot.

A cheat still gains that margin, so it is kept as small as the client's link allows.

See "What a client is told" in docs/security.md.

Lesson: docs/workshop/lessons/interest.md
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from game.authority.public_tables import PublicTables, public_tables
from game.authority.world import Player, World
from game.rules.bodies import Bodies
from game.rules.level import Level
from game.rules.modes import teammates
from game.rules.pawn import Pawn, no_pawn
from game.rules.perception import Perception
from game.rules.records import Vitals
from game.rules.sight import screen_reach
from game.rules.tuning import Tuning
from game.rules.units import TICK_SECONDS, length

# Added to each player's reach, for a shove from a neighbour, a smoothed correction or a lost
# snapshot. More would make a late appearance rarer still, and show a wallhack more.
SLACK_TILES = 0.2
# A player who is being sent is tested against the walls only this often. More would make a tick
# cheaper, and let a wallhack follow them further into hiding.
RETEST_TICKS = 6

Filter = Callable[[Pawn, float], Bodies]  # takes a viewer, and how many ticks to look ahead
Cull = Callable[[Level, Bodies, int], Filter]


class LastSent(NamedTuple):
    """What `cull` remembers about one viewer."""

    life: int
    snapshot_number: int
    bodies: Bodies


def cull(
    level: Level, bodies: Bodies, snapshot_ticks: int, last_sent: dict[int, LastSent] | None = None
) -> Filter:
    """Return the filter for one tick's bodies. All of that tick's viewers share it.

    A server passes the same `last_sent` on every tick, which saves most of the tests.
    """
    memory = {} if last_sent is None else last_sent
    tuning, visibility = level.tuning, level.arena.visibility()
    margin = tuning.player.radius + travel(tuning, snapshot_ticks) + SLACK_TILES
    patches = {key: visibility.around((body.x, body.y), margin) for key, body in bodies.items()}
    left_to_right = sorted([(body.x, body.y, key) for key, body in bodies.items()])
    xs = [x for x, _, _ in left_to_right]
    sights = [weapon.sights.view if weapon.sights else 0.0 for weapon in tuning.weapons]
    retest_every = max(1, RETEST_TICKS // snapshot_ticks)

    def could_see(viewer: Pawn, ahead_ticks: float) -> Bodies:
        x, y, vx, vy = viewer.motion
        moved = travel(tuning, ahead_ticks, length(vx, vy)) if viewer.is_alive else 0.0

        # First leave out everyone who is beyond the edge of the screen.
        longest_sights = max([sights[slot] for slot in viewer.loadout.ammo], default=0.0)
        half_width, half_height = screen_reach(tuning, longest_sights)
        half_width, half_height = half_width + moved + margin, half_height + moved + margin
        column = left_to_right[bisect_left(xs, x - half_width) : bisect_left(xs, x + half_width)]
        top, bottom = y - half_height, y + half_height
        near = [key for _, at, key in column if top < at < bottom]

        # Those who were sent last time are kept, except when it is this viewer's turn for a retest.
        life, number, kept = memory.get(viewer.player_id, (viewer.life, viewer.player_id, {}))
        if life != viewer.life or number % retest_every == 0:
            kept = {}

        # Of the rest, leave out everyone who is behind a wall.
        eyes = visibility.around((x, y), moved + SLACK_TILES)
        found = visibility.not_hidden(eyes, [key for key in near if key not in kept], patches)
        sent = {key: bodies[key] for key in near if key in kept or key in found}
        memory[viewer.player_id] = LastSent(viewer.life, number + 1, sent)
        return sent

    return could_see


def always_sent(world: World, bodies: Bodies, viewer_id: int) -> Bodies:
    """Return those whom `cull` may not hide: team-mates, and whoever the mode reveals."""
    viewer = world.players[viewer_id]
    is_out = not (viewer.pawn.is_alive or viewer.may_respawn)
    if is_out and world.options.may_watch_while_out and not world.mode.has_teams:
        return bodies
    wanted = (*teammates(world.roster, viewer_id), *world.mode.revealed())
    return {key: bodies[key] for key in wanted if key in bodies}


def travel(tuning: Tuning, ticks: float, speed: float = 0.0) -> float:
    """Return how far a player can get in this many ticks, by dodging and then running."""
    seconds, running = ticks * TICK_SECONDS, tuning.player.speed
    burst = max(running, tuning.guard.dodge_speed, speed)  # a blast can throw someone faster
    return running * seconds + (burst - running) * min(seconds, tuning.guard.dodge_seconds)


def perceive(
    world: World, bodies: Bodies, viewer: Player | None, tables: PublicTables | None = None
) -> Perception:
    """Return what a player or, with `None`, a spectator is told. Snapshots and bots both use it.

    `bodies` are those that the viewer may be told of. The viewers of one tick can share `tables`.
    """
    pawn, vitals = (viewer.pawn, viewer.vitals) if viewer else (no_pawn(world.level), Vitals(0))
    tables = tables or public_tables(world)
    roster, taken, flights, targets, tallies, markers, drops, mode, _ = tables
    others = dict(bodies)
    others.pop(pawn.player_id, None)
    public = roster, taken, world.match, flights, targets, tallies, mode, markers, drops
    return Perception(world.tick, pawn.player_id, pawn, vitals, others, *public)
