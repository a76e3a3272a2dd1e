"""The life of a match.

Skirmish --a second player--> Running --time is up--> Finished --the results have stood-->
Running again, or Skirmish for someone alone. A server that empties is in Skirmish at once.
"""

from game.rules.projectiles import destroy
from game.rules.scores import clear_scores
from game.rules.spawning import spawn
from game.rules.units import ticks
from game.rules.world import Match, MatchState, World


def update_match(world: World) -> None:
    match, has_company = world.match, len(world.players) >= 2
    if has_company:
        world.last_company_tick = world.tick
    if match.state is MatchState.SKIRMISH:
        if has_company:
            _start(world)
    elif not world.players:
        _return_to_skirmish(world)
    elif match.state is MatchState.RUNNING:
        _run(world)
    elif world.tick >= match.end_tick:
        (_start if has_company else _return_to_skirmish)(world)


def finish_match(world: World) -> None:
    """Go to the results, if a match is running."""
    if world.match.state is MatchState.RUNNING:
        end_tick = world.tick + ticks(world.level.tuning.match.results_seconds)
        _enter(world, Match(MatchState.FINISHED, world.match.number, end_tick))


def _enter(world: World, match: Match) -> None:
    world.match = match
    world.hooks.on_state_change(match.state.name.title())


def _start(world: World) -> None:
    clear_scores(world)
    world.taken.clear()
    for projectile_id in list(world.projectiles):
        destroy(world, projectile_id)
    end_tick = world.tick + ticks(world.level.tuning.match.seconds)
    _enter(world, Match(MatchState.RUNNING, world.match.number + 1, end_tick))
    # Clear the arena first, so that only the new places count when spawns are chosen.
    for player in world.players.values():
        player.pawn = player.pawn._replace(is_alive=False)
    for player in world.players.values():
        spawn(world, player)


def _run(world: World) -> None:
    tuning, match = world.level.tuning.match, world.match
    ticks_left = match.end_tick - world.tick
    if ticks_left <= 0 or world.tick - world.last_company_tick >= ticks(tuning.abandoned_seconds):
        finish_match(world)
    elif ticks_left <= ticks(min(tuning.double_damage_seconds, tuning.seconds / 2)):
        world.match = match._replace(is_double_damage=True)


def _return_to_skirmish(world: World) -> None:
    clear_scores(world)
    _enter(world, Match(MatchState.SKIRMISH, world.match.number))
