"""The life of a match.

Skirmish --a second player--> Running --time is up--> Finished --the results have stood-->
Running again, or Skirmish for someone alone. A server that empties is in Skirmish at once.
"""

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


def _start(world: World) -> None:
    end_tick = world.tick + ticks(world.level.tuning.match.seconds)
    world.match = Match(MatchState.RUNNING, world.match.number + 1, end_tick)
    clear_scores(world)
    world.taken.clear()
    # Clear the arena first, so that only the new places count when spawns are chosen.
    for player in world.players.values():
        player.pawn = player.pawn._replace(is_alive=False)
    for player in world.players.values():
        spawn(world, player)


def _run(world: World) -> None:
    tuning, match = world.level.tuning.match, world.match
    ticks_left = match.end_tick - world.tick
    if ticks_left <= 0 or world.tick - world.last_company_tick >= ticks(tuning.abandoned_seconds):
        end_tick = world.tick + ticks(tuning.results_seconds)
        world.match = Match(MatchState.FINISHED, match.number, end_tick)
    elif ticks_left <= ticks(min(tuning.double_damage_seconds, tuning.seconds / 2)):
        world.match = match._replace(is_double_damage=True)


def _return_to_skirmish(world: World) -> None:
    world.match = Match(MatchState.SKIRMISH, world.match.number)
    clear_scores(world)
