"""The life of a match.

Skirmish --a second player--> Running --a limit is reached--> Finished --after the results-->
Running again, or Skirmish for someone alone. A server that empties is in Skirmish at once,
unless someone has dropped and may be back.

If two teams are level at a limit, the match runs on in overtime until one leads.
"""

from game.authority.joining import stop_waiting_for_the_overdue
from game.authority.projectiles import destroy
from game.authority.scores import clear_scores, rank
from game.authority.spawning import spawn
from game.authority.teams import balance_with_bots, deal_teams, members
from game.authority.world import World
from game.rules.events import Banner
from game.rules.level import Level
from game.rules.pawn import new_pawn
from game.rules.records import TEAMS, Match, MatchState, Team
from game.rules.units import NOBODY, ticks

OVERTIME_SECONDS = 120  # at most, and never longer than the match; after it comes a draw


def update_match(world: World) -> None:
    match = world.match
    may_start = len(world.players) >= 2 and not world.options.waits_for_ready
    stop_waiting_for_the_overdue(world)
    balance_with_bots(world)
    if match.state is MatchState.SKIRMISH:
        if may_start and not match.is_held:
            start_match(world)
        elif type(world.mode) is not world.options.due_mode:
            start_mode(world)
            _respawn_all(world)
    elif not world.players and not world.awaited:
        _return_to_skirmish(world)
    elif match.state is MatchState.RUNNING:
        _run(world)
    elif world.tick >= match.end_tick:
        if may_start:
            start_match(world)
        else:
            _return_to_skirmish(world)


def update_mode(world: World) -> None:
    """Run the objectives. They work in Skirmish too, for practice."""
    if world.match.state is not MatchState.FINISHED:
        world.mode.tick(world)


def finish_match(world: World, winner: int | Team | None = None) -> None:
    """Go to the results, if a match is running. With no `winner`, the scores choose one."""
    if world.match.state is MatchState.RUNNING:
        _declare_winner(world, winner)
        end_tick = world.tick + ticks(world.level.tuning.match.results_seconds)
        _enter(world, Match(MatchState.FINISHED, world.match.number, end_tick))


def _declare_winner(world: World, winner: int | Team | None) -> None:
    mode = world.mode
    if isinstance(winner, Team):
        mode.winning_team = winner
    elif mode.has_teams:
        mode.winning_team = world.team_of(winner) if winner else mode.leading_team
    elif winner:
        mode.winner = winner
        rank(world)
    else:
        leaders = [data for data in world.ranking()[:1] if data.score or data.kills]
        mode.winner = leaders[0].player_id if leaders else NOBODY


def hold(world: World, is_held: bool) -> None:
    """Hold the server in Skirmish, or end the hold."""
    if is_held and world.match.state is not MatchState.SKIRMISH:
        _return_to_skirmish(world)
    world.match = world.match._replace(is_held=is_held)


def change_level(world: World, level: Level) -> None:
    """Move to another map with the same tuning, in Skirmish. `update_match` does the rest."""
    world.level = level
    _reset_pickups_and_projectiles(world)
    first_spawn = level.arena.layout.spawns[0]
    for player in world.players.values():  # A hook must not find anyone at an old map's position.
        player.pawn = new_pawn(level, player.player_id, first_spawn, player.pawn.life)
    for left_behind in (world.targets, world.map_dummies, world.recent_spawns, world.stopped):
        left_behind.clear()
    world.events.clear()
    world.mod_markers.clear()
    if world.match.state is MatchState.SKIRMISH:
        start_mode(world)
    else:
        _return_to_skirmish(world)
    world.hooks.on_map_change()
    _respawn_all(world)


def _enter(world: World, match: Match) -> None:
    world.match = match
    world.hooks.on_state_change(match.state.name.title())


def start_match(world: World) -> None:
    world.last_contest_tick = world.tick
    start_mode(world)
    clear_scores(world)
    _reset_pickups_and_projectiles(world)
    end_tick = world.tick + ticks(world.match_seconds)
    _enter(world, Match(MatchState.RUNNING, world.match.number + 1, end_tick))
    _respawn_all(world)


def start_mode(world: World) -> None:
    """Begin the mode that is due afresh, with new teams."""
    world.mode = world.options.due_mode()
    world.mode.start(world)
    deal_teams(world)
    for player in world.players.values():
        player.may_respawn, player.goals = True, ()


def _reset_pickups_and_projectiles(world: World) -> None:
    world.taken.clear()
    world.drops.clear()
    for projectile_id in list(world.projectiles):
        destroy(world, projectile_id)


def _respawn_all(world: World) -> None:
    # Clear the arena first, so that only the new places count when spawns are chosen.
    for player in world.players.values():
        player.pawn = player.pawn._replace(is_alive=False)
    for player in world.shuffled(world.players.values()):
        spawn(world, player)


def _run(world: World) -> None:
    tuning, match, mode = world.level.tuning.match, world.match, world.mode
    ticks_left = match.end_tick - world.tick
    if _has_opponents(world):
        world.last_contest_tick = world.tick
    if world.tick - world.last_contest_tick >= ticks(tuning.abandoned_seconds):
        finish_match(world)
    elif mode.is_overtime:
        if ticks_left <= 0 or mode.leading_team:
            finish_match(world)
    elif ticks_left <= 0 or mode.is_over(world):
        if mode.has_teams and not mode.leading_team:
            _start_overtime(world)
        else:
            finish_match(world)
    elif ticks_left <= ticks(min(tuning.double_damage_seconds, world.match_seconds / 2)):
        world.match = match._replace(is_double_damage=True)


def _has_opponents(world: World) -> bool:
    if world.mode.has_teams:
        return all(members(world, team) for team in TEAMS)
    return len(world.players) > 1


def _start_overtime(world: World) -> None:
    seconds = min(OVERTIME_SECONDS, world.match_seconds)
    world.mode.is_overtime = True
    world.match = world.match._replace(end_tick=world.tick + ticks(seconds))
    world.events.append(Banner("Overtime: the next team to lead wins"))


def _return_to_skirmish(world: World) -> None:
    start_mode(world)
    clear_scores(world)
    _enter(world, Match(MatchState.SKIRMISH, world.match.number))
