"""Real OpenGL frames, compared with the software back end's pictures of the same draw lists.

The two differ on purpose in soft shadows and bloom, and by a pixel at edges. So pictures are
compared in blocks of 10 by 10 pixels, in levels from 0 to 255.
"""

import math
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.client.profile.preferences import PreferenceFile
from game.lab.screen import open_lab
from game.lab.viewer.screen import ViewerScreen
from game.maps.layout import Wall
from game.replay.reader import open_replay
from game.rules.targets import Corner, Target
from game.view.app import App
from game.view.camera.camera import Camera, look_at
from game.view.menu.flow import Flow
from game.view.render import draw_list, software
from game.view.render.draw_list import Batch, DrawList, Floor, ParticleArray, Piece
from game.view.stage.stage import Stage
from tests.staging import TUNING
from tests.view import staged_fight
from tests.view.stage.test_scenery import EYE, PILLAR, Easel

SIZE, BLOCK = (960, 540), 10
MEAN_TOLERANCE, BLOCK_TOLERANCE = 2.5, 64  # of the whole picture, and of its worst block
LAYER_TOLERANCE = 0.5  # of what a layer adds to the software picture
ENEMY_TOLERANCE = 0.06  # of how much an enemy stands out


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(float)


def in_software(draws):
    software.render(draws, surface := pygame.Surface(draws.size, depth=32))
    return pixels(surface)


def blocks(picture):
    width, height, _ = picture.shape
    return picture.reshape(width // BLOCK, BLOCK, height // BLOCK, BLOCK, 3).mean(axis=(1, 3))


def assert_alike(opengl, draws):
    plain = in_software(draws)
    difference = abs(blocks(pixels(opengl.picture(draws))) - blocks(plain))
    assert plain.max() > 200
    print("WORST", difference.mean(), difference.max())
    assert difference.mean() < MEAN_TOLERANCE and difference.max() < BLOCK_TOLERANCE


@pytest.fixture(scope="module")
def fight():
    """A fight with every kind of effect, as a draw list."""
    frames, frame = [], App.frame

    def record(app, _surface, *arguments):
        frames[:] = [DrawList(SIZE)]
        frame(app, frames[0], *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staged_fight, "SIZE", SIZE)
        patch.setattr(App, "frame", record)
        staged_fight.stage_fight()
    return frames[0]


def staged(easel, scene, camera=None, **options):
    camera = camera or look_at((14, 15), SIZE, TUNING.player)
    easel.stage.draw(draws := DrawList(SIZE), camera, scene, 1.0, **options)
    return draws


def targets_by_the_edge():
    easel, triangle = Easel(PILLAR), (Corner(1, 0), Corner(-1, 1), Corner(-1, -1))
    things = [("dummy", 0.4, ()), ("turret", 0.6, ()), ("crate", 1, triangle)]
    targets = {
        900 + n: Target(3 + 3 * n, 4, radius, corners, look, "", 1.0)
        for n, (look, radius, corners) in enumerate(things)
    }
    scene = easel.scene()
    scene = scene._replace(seen=scene.seen._replace(targets=targets))
    draws = staged(easel, scene, look_at((6, 4), SIZE, TUNING.player))
    draws.box((200, 40, 40), pygame.Rect(800, 400, 90, 30))
    return draws


def without(draws, replace):
    """A copy in which each item is what `replace` makes of it, or is left out."""
    copy = DrawList(draws.size)
    copy.batches = [
        Batch(camera, [*filter(None, map(replace, items))]) for camera, items in draws.batches
    ]
    return copy


def layers_of(draws):
    """A name for each layer, and a function that takes the layer out of an item."""

    def leaving(is_in_layer):
        return lambda item: None if is_in_layer(item) else item

    items = [item for batch in draws.batches if batch.camera.viewport for item in batch.items]
    kinds, names = {item[0] for item in items if type(item) is tuple}, draw_list.KINDS.split()
    for kind in kinds - {draw_list.BLOOM}:
        yield names[kind], leaving(lambda item, kind=kind: type(item) is tuple and item[0] == kind)
    for number, array in enumerate(item for item in items if type(item) is ParticleArray):
        yield f"particles {number}", leaving(lambda item, array=array: item is array)
    yield "walls", leaving(lambda item: type(item) is Piece and item.area)
    if any(type(item) is Piece and not item.area for item in items):
        yield "readouts", leaving(lambda item: type(item) is Piece and not item.area)
    yield "floor", leaving(lambda item: type(item) is Floor)
    yield "sight", lambda item: Floor(item.pieces, None) if type(item) is Floor else item


def test_a_fight_looks_alike_on_both_back_ends(opengl, fight):
    assert_alike(opengl, fight)
    assert_alike(opengl, targets_by_the_edge())


def test_every_layer_adds_as_much_to_one_picture_as_to_the_other(opengl, fight):
    """A layer that one back end left out would add nothing there, which is a gap of 1."""
    gaps = []
    for draws in (fight, targets_by_the_edge()):
        whole = in_software(draws), pixels(opengl.picture(draws))
        for name, take_out in layers_of(draws):
            rest = without(draws, take_out)
            plain = blocks(whole[0] - in_software(rest))
            added = blocks(whole[1] - pixels(opengl.picture(rest)))
            if plain.any():
                gaps.append((name, float(1 - (added * plain).sum() / (plain * plain).sum())))
    expected = {*draw_list.KINDS.split(), "walls", "readouts", "floor", "sight", "particles 4"}
    assert expected - dict(gaps).keys() == {"BLOOM"}
    assert [gap for gap in gaps if not abs(gap[1]) < LAYER_TOLERANCE] == []


def test_the_menu_the_lab_and_a_replay_look_alike_on_both(opengl, home):
    replay = open_replay(Path(__file__).parents[2] / "replay" / "version-1.hsr")
    for screen in (Flow(PreferenceFile(home)), open_lab(), ViewerScreen(replay)):
        for frame in range(8):
            screen.frame(draws := DrawList((1280, 720)), [], (0, 0), frame / 10)
        assert_alike(opengl, draws)
        screen.close()


@pytest.mark.parametrize("place", [(16, 11), (22, 19.2), (19, 17.8), (19, 17.2), (17, 15)])
def test_an_enemy_stands_out_as_much_on_either(opengl, place):
    """In the open, on the edge of a shadow, and hidden behind the pillar."""
    easel = Easel(PILLAR)
    empty, there = (staged(easel, easel.scene(at), eye=EYE) for at in (None, place))
    plain = abs(in_software(there) - in_software(empty)).sum()
    shown = abs(pixels(opengl.picture(there)) - pixels(opengl.picture(empty))).sum()
    assert shown == pytest.approx(plain, rel=ENEMY_TOLERANCE)
    assert (plain > 0) == (place[1] not in (15, 17.2))


def test_light_stops_at_a_wall_and_a_shadow_softens_with_distance(opengl):
    easel, camera = Easel(Wall.box(15, 16, 4, 0.2), PILLAR), look_at((14, 15), SIZE, TUNING.player)

    def brightness(scene, **options):
        return pixels(opengl.picture(staged(easel, scene, **options))).sum(axis=2)

    quiet = easel.scene((16, 15.3))
    plain, shaded = brightness(quiet), brightness(quiet, eye=EYE)
    gain = brightness(easel.scene((16, 15.3), *easel.shot((16, 15.3), (25, 15.3)))) - plain
    assert gain[camera.to_pixel((17, 14))] > 40 and gain[camera.to_pixel((16, 17))] == 0

    def penumbra_px(x):
        """Across the upper edge of the pillar's shadow."""
        column, row = camera.to_pixel((x, 15 - (x - EYE[0]) / 3))
        share = (shaded / plain)[column, row - 20 : row + 20]
        return ((share > 0.68) & (share < 0.93)).sum()

    assert penumbra_px(13.6) <= 3 and 8 <= penumbra_px(24) <= 20


@pytest.mark.parametrize("scale", [40, 160, 400])
def test_a_slanted_wall_has_a_smooth_edge_of_about_one_pixel_at_any_scale(opengl, scale):
    easel = Easel(Wall(((20, 20), (23, 20.5), (21, 23))))
    origin = 480 - round(21.5 * scale), 270 - round(20.25 * scale)
    draws = staged(easel, easel.scene(), Camera(pygame.Rect((0, 0), SIZE), scale, origin))
    outside = pixels(opengl.picture(draws))[470:490, 260:280, 2]
    falls = -np.diff(outside, axis=1).min(axis=1)  # from the floor down to the dark outline
    assert falls.min() > (outside[:, 0].min() - 30) / 3 and len(set(falls)) > 2


def test_a_full_atlas_starts_again_or_grows_and_the_picture_stays_the_same(
    opengl, fight, monkeypatch
):
    expected = pixels(opengl.picture(fight))
    monkeypatch.setattr("game.view.render.opengl.ATLAS_SIZE", (256, 128))
    monkeypatch.setattr("game.view.render.opengl.ATLAS_WINDOWS", 0)
    cramped = type(opengl)(opengl.context)
    for shade in range(3):
        assert abs(pixels(cramped.picture(fight)) - expected).max() <= 2
        (photo := pygame.Surface((1500, 900), depth=32)).fill((shade, 9, 200))
        (other := DrawList(SIZE)).sprite(photo, (480, 270))
        assert cramped.picture(other).get_at((5, 5))[:3] == (shade, 9, 200)


def test_shadows_stay_right_after_more_lights_than_the_shadow_map_holds(opengl):
    easel = Easel(PILLAR)
    first = staged(easel, easel.scene(), eye=EYE)
    expected, stage = pixels(opengl.picture(first)), Stage()
    for number in range(600):
        eye, camera = (10, 15 + math.sin(number)), look_at((14, 15), (16, 9), TUNING.player)
        stage.draw(draws := DrawList((16, 9)), camera, easel.scene(), 1.0, eye=eye)
        opengl.render(
            without(draws, lambda item: type(item) is Floor and item), opengl.context.screen
        )
    assert (pixels(opengl.picture(first)) == expected).all()


def test_baked_chunks_look_as_their_shapes_do_even_if_few_fit(opengl, fight, monkeypatch):
    baked = pixels(opengl.picture(fight))
    monkeypatch.setattr("game.view.render.baking._SIDE", 512)
    monkeypatch.setattr("game.view.render.baking._FRAMES_BETWEEN_RESTARTS", 2)
    cramped = type(opengl)(opengl.context)
    for _ in range(3):
        assert abs(pixels(cramped.picture(fight)) - baked).max() <= 3
        assert 0 < len(cramped._baked) < len(opengl._baked)
