"""Which spawns are joined to one another, and which pickups a player can get to.

It walks the grid that bots find their way on, so what it calls reachable, a bot can reach.
"""

import math
from collections import deque
from typing import NamedTuple

from game.bots.grid import Cell, Grid, Link, grid_of
from game.maps.layout import PickupSpot, Point
from game.rules.level import Level
from game.rules.movement import standing_room

_DIRECTIONS = [(math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)) for n in range(16)]


class Reach(NamedTuple):
    cut_off_spawns: list[Point]  # those outside the largest group that can walk to each other
    unreachable_pickups: list[PickupSpot]  # from any spawn
    can_anyone_walk: bool


def survey(level: Level) -> Reach:
    grid, layout = grid_of(level), level.arena.layout
    first_steps = [_steps_from_spawn(level, grid, spawn) for spawn in layout.spawns]
    spawn_cells = [[cell for cell, _, _ in steps] for steps in first_steps]
    pickup_cells = [_cells_in_reach(level, grid, (x, y)) for _, x, y in layout.pickups]
    region_of: dict[Cell, int] = {}
    regions = []  # for each spawn; a region is numbered after the first spawn in it
    for number, cells in enumerate(spawn_cells):
        region = next((region_of[cell] for cell in cells if cell in region_of), number)
        if region == number:
            _flood(grid, cells, number, region_of, spawn_cells + pickup_cells)
        regions.append(region)
    main = max(regions, key=regions.count)
    return Reach(
        [spawn for spawn, region in zip(layout.spawns, regions, strict=True) if region != main],
        [
            pickup
            for pickup, cells in zip(layout.pickups, pickup_cells, strict=True)
            if not any(cell in region_of for cell in cells)
        ],
        any(length > grid.radius for steps in first_steps for _, length, _ in steps),
    )


def _flood(
    grid: Grid, start: list[Cell], region: int, region_of: dict[Cell, int], goals: list[list[Cell]]
) -> None:
    """Mark what is joined to `start`, stopping early if every goal has been found."""
    missing = {cell for cells in goals for cell in cells} - region_of.keys() - set(start)
    region_of.update(dict.fromkeys(start, region))
    frontier = deque(start)
    while frontier and missing:
        for cell, _, _ in grid.links_of(frontier.popleft()):
            if cell not in region_of:
                region_of[cell] = region
                missing.discard(cell)
                frontier.append(cell)


def _steps_from_spawn(level: Level, grid: Grid, spawn: Point) -> tuple[Link, ...]:
    stood = standing_room(level, spawn)
    return grid.links_from((stood.x, stood.y)) if stood else ()


def _cells_in_reach(level: Level, grid: Grid, pickup: Point) -> list[Cell]:
    """A pickup in a niche too small to enter can still be taken from outside it."""
    reach = grid.radius + level.tuning.pickups.radius
    (x, y), radius = pickup, 0.99 * reach
    ring = [(x + radius * dx, y + radius * dy) for dx, dy in _DIRECTIONS]
    return [
        cell
        for place in map(grid.standing_place, [pickup, *ring])
        if place and math.dist(place, pickup) <= reach and grid.arena.is_clear(place, pickup)
        for cell, _, _ in grid.links_from(place)
    ]
