"""What the shipped maps promise their players."""

import cmath
import math
from collections import Counter
from itertools import combinations, product

import pytest

from game.maps.arena import Arena
from game.maps.layout import FLAG, HEALTH, HILL, SPAWN, Material
from game.maps.loader import load_map, load_map_info, rotation_maps, shipped_maps
from game.rules.tuning import load_tuning
from game.server.app.map_check import check_map

BODY_RADIUS, PAD_RADIUS = 0.4, 0.6


@pytest.fixture(scope="module", params=shipped_maps())
def arena(request):
    return Arena(load_map(request.param))


def spots(arena):
    return [*arena.layout.spawns, *((pickup.x, pickup.y) for pickup in arena.layout.pickups)]


def floor(arena, radius):
    """Each point of a half-tile grid where a circle fits."""
    layout = arena.layout
    grid = ((x / 2, y / 2) for x in range(2 * layout.width) for y in range(2 * layout.height))
    return {point for point in grid if arena.nearest_wall(point, radius) is None}


def walk(arena, points, radius):
    """The points that a circle can get to from the first."""
    queue = [min(points)]
    reached = set(queue)
    for x, y in queue:
        for step in ((x + dx, y + dy) for dx in (-0.5, 0, 0.5) for dy in (-0.5, 0, 0.5)):
            if step in points and step not in reached and arena.is_clear((x, y), step, radius):
                reached.add(step)
                queue.append(step)
    return reached


def test_spawns_and_pickups_stand_clear_of_walls(arena):
    assert [spot for spot in spots(arena) if arena.nearest_wall(spot, 2 * BODY_RADIUS)] == []


def test_no_pickups_pad_covers_a_painted_label(arena):
    labels = [prop for prop in arena.layout.decor.props if prop.kind == "label"]
    for label, (_, x, y) in product(labels, arena.layout.pickups):
        offset = complex(x - label.x, y - label.y) * cmath.rect(1, -math.radians(label.degrees))
        gap = max(abs(offset.real) - label.width / 2, abs(offset.imag) - label.height / 2)
        assert gap >= PAD_RADIUS, label.label


def test_a_player_can_walk_to_all_the_floor_and_every_spot(arena):
    points = floor(arena, BODY_RADIUS)
    assert walk(arena, points, BODY_RADIUS) == points
    for spot in spots(arena):
        nearest = min(points, key=lambda point: math.dist(point, spot))
        assert arena.is_clear(nearest, spot, BODY_RADIUS)


def test_no_slit_between_walls_catches_a_player(arena):
    layout = arena.layout
    corners = [corner for wall in layout.walls for corner in wall.corners]
    for wall in layout.walls:
        alone = Arena(layout._replace(walls=(wall,)))
        for x, y in corners:
            if (near := alone.nearest_wall((x, y), 1.95)) and near.distance > 0.01:
                half = near.distance / 2
                middle = (x - near.normal[0] * half, y - near.normal[1] * half)
                assert arena.nearest_wall(middle, 0.9 * half), f"a narrow gap at {middle}"


def test_spawns_mostly_cannot_see_one_another(arena):
    pairs = list(combinations(arena.layout.spawns, 2))
    assert len(arena.layout.spawns) >= load_map_info(arena.layout.name).most_players
    assert sum(arena.is_clear(a, b) for a, b in pairs) <= 0.05 * len(pairs)


@pytest.mark.parametrize("name", shipped_maps())
def test_the_check_finds_no_problem(name):
    text, code = check_map(name, load_tuning(), as_json=False)
    assert (text.splitlines()[-1], code) == ("No problems found.", 0)


def test_the_rotation_has_arenas_for_every_size_of_party_and_leaves_out_the_starter():
    infos = [load_map_info(name) for name in rotation_maps()]

    def suiting(count):
        return [each for each in infos if each.fewest_players <= count <= each.most_players]

    assert [count for count in range(2, 65) if not suiting(count)] == []
    assert [count for count in (6, 8, 12, 16) if len(suiting(count)) < 3] == []
    assert set(shipped_maps()) - set(rotation_maps()) == {"starter"}


@pytest.mark.parametrize("name", rotation_maps())
def test_each_arena_has_every_material_and_every_weapon_that_is_not_carried_already(name):
    layout = load_map(name.upper())
    _, *found = (weapon.name for weapon in load_tuning().weapons)
    assert layout.name == name
    assert {pickup.kind for pickup in layout.pickups} == {HEALTH, *found}
    assert layout.dummies
    assert {wall.material for wall in layout.walls} == set(Material) - {Material.FLESH}


@pytest.mark.parametrize("name", rotation_maps())
def test_a_weapon_lies_in_sight_of_every_spawn(name):
    arena = Arena(load_map(name))
    pads = [(x, y) for kind, x, y in arena.layout.pickups if kind != HEALTH]
    for spawn in arena.layout.spawns:
        assert any(math.dist(spawn, pad) <= 4 and arena.is_clear(spawn, pad) for pad in pads), spawn


@pytest.mark.parametrize(
    ("name", "is_turned"), [("moat", True), ("sidings", True), ("glacier", False)]
)
def test_a_team_arena_is_the_same_for_both_teams(name, is_turned):
    layout = load_map(name)
    arena, other_team = Arena(layout), {"red": "blue", "blue": "red", None: None}

    def opposite(x, y):
        """The same place in the other half, after a half turn or in a mirror."""
        return round(layout.width - x, 2), round(layout.height - y if is_turned else y, 2)

    for wall in layout.walls:
        assert all(arena.nearest_wall(opposite(*corner), 0.02) for corner in wall.corners)
    places = {(each.kind, each.properties.get("team"), (each.x, each.y)) for each in layout.objects}
    places |= {(kind, None, (x, y)) for kind, x, y in layout.pickups}
    places |= {(SPAWN, None, spawn) for spawn in layout.spawns}
    assert {(kind, other_team[team], opposite(*at)) for kind, team, at in places} == places
    kinds = Counter((kind, team) for kind, team, _ in places)
    assert (kinds[FLAG, "red"], kinds[HILL, None]) == (1, 3)
    assert kinds[SPAWN, "red"] >= load_map_info(name).most_players / 2
