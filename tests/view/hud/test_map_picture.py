"""A map's picture shows the map's own look, whatever its size."""

import pygame
import pytest

from game.maps.decor import Decor, Finish, Patch
from game.maps.layout import Layout, Wall
from game.view.hud.map_picture import draw_map_picture, reading_shipped, thumbnail_of
from game.view.render.software import drawing_on
from game.view.ui.canvas import Canvas, Typesetter
from tests.maps.drawing import load


def field(width, height, *walls, **decor):
    return Layout("field", width, height, walls, ((1, 1),), decor=Decor(**decor))


def test_the_picture_has_the_maps_floors_and_the_style_of_its_walls():
    pond = Patch("water", Wall.box(20, 0, 10, 20).corners)
    look = {"ground": Finish("grass"), "edge": Finish("brick"), "patches": (pond,)}
    picture = thumbnail_of(field(40, 20, Wall.box(32, 4, 6, 12), **look), (200, 200))
    strongest = [max(range(3), key=picture.get_at((x, 50)).__getitem__) for x in (50, 125, 175)]
    assert picture.size == (200, 100) and strongest == [1, 2, 0]  # green, blue and red


def test_the_picture_has_the_maps_own_art(tmp_path):
    (red := pygame.Surface((40, 60))).fill((200, 0, 0))
    pygame.image.save(red, tmp_path / "left.png")
    layout = load(tmp_path, '<imagelayer><image source="left.png"/></imagelayer>')
    picture = thumbnail_of(layout, (80, 60))
    left, right = picture.get_at((20, 30)), picture.get_at((60, 30))
    assert left.r > 100 and left.g < 20 < right.g


@pytest.mark.parametrize("size", [(1, 1), (512, 512), (512, 1)])
def test_a_map_of_any_size_fits_its_room(size):
    picture = thumbnail_of(field(*size), (120, 80))
    assert picture.width <= 120 and picture.height <= 80
    assert picture.width == 120 or picture.height == 80


def test_a_name_from_a_server_is_never_opened_as_a_path():
    assert reading_shipped("foundry").result().layout.name == "foundry"
    assert reading_shipped("tests/e2e/duel.tmx") is None


def test_a_picture_is_painted_over_several_frames_and_then_shown_whole():
    layout, surface = field(40, 20, ground=Finish("grass")), pygame.Surface((1280, 720), depth=32)
    whole, typesetter, is_whole = thumbnail_of(layout, (200, 100)), Typesetter(), []
    for _ in range(15):
        with drawing_on(surface) as draws:
            draw_map_picture(Canvas(draws, typesetter), pygame.FRect(0, 0, 200, 100), layout)
        shown = surface.subsurface(whole.get_rect())
        is_whole.append(pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(whole, "RGB"))
    assert is_whole == sorted(is_whole) and 8 <= is_whole.index(True) < 15
