"""A lost connection, and a map or a server that changes under the window."""

import math

import pygame
import pytest

from game.maps.layout import Material, Wall
from game.rules.events import Kill
from game.server.game_server import GameServer
from net.transport.memory import MemoryNetwork
from tests.server.test_map_loading import pillared
from tests.staging import TUNING, click, place, room, start
from tests.view.rig import FakeWindow, assert_tidy, click_on, words_on

PILLAR = Wall(((5, 2), (7, 2), (7, 4), (5, 4)), next(iter(Material)))


def redialling(level=None):
    harness = start(level)
    window = FakeWindow(harness, harness.join("Ann", retry_seconds=60, fps=20))
    harness.run(0.2)
    return harness, window


def drop(harness, window):
    window.who.pipe.close()
    harness.run_until(lambda: window.who.session.trouble)


def test_reconnecting_shows_the_last_picture_dimmed_with_the_reason_and_a_way_out(written):
    harness, window = redialling()
    place(harness, window.who, 20, 15)
    harness.run(0.2)
    before = window.brightness_at((10, 15))
    harness.next_tick_time = math.inf
    drop(harness, window)
    harness.run(0.3)
    assert 0.3 * before < window.brightness_at((10, 15)) < 0.5 * before
    window.surface = pygame.Surface((1000, 700), depth=32)
    words = words_on(window, written)
    assert "Reconnecting" in words and window.who.session.trouble in " ".join(words)
    assert_tidy(written, (1000, 700))
    window.tap("RETURN")
    assert not window.app.wants_to_quit
    click_on(window, written, "Leave match")
    assert window.app.wants_to_quit


def test_keys_held_across_a_reconnection_do_not_stick():
    harness, window = redialling()
    window.press(pygame.KSCAN_D)
    window.hold()
    harness.run(0.2)
    drop(harness, window)
    window.press(pygame.KSCAN_S)
    harness.run(1)
    harness.run_until(lambda: window.app.scene and window.app.scene.own_body)
    returned_at, shots = window.app.scene.own_body.position, window.who.session.report()["shots"]
    harness.run(1)
    assert harness.player(window.who).pawn.position == returned_at
    assert window.who.session.report()["shots"] == shots


def change_the_map(harness, level):
    harness.server.change_map(level)


def restart_the_server(harness, level):
    harness.network.send(harness.server.goodbyes("The server was stopped."), harness.now)
    level = level._replace(tuning=TUNING._replace(weapons=TUNING.weapons[:1]))
    harness.server = GameServer(level, harness.server.settings)
    harness.network = MemoryNetwork(harness.server)


def darkest_at(window, point):
    box = pygame.Rect(window.camera.to_pixel(point), (1, 1)).inflate(4, 4)
    return pygame.surfarray.array3d(window.surface.subsurface(box)).sum(axis=2).min()


@pytest.mark.parametrize("move_on", [change_the_map, restart_the_server])
def test_nothing_of_the_old_map_shows_on_a_new_one_of_the_same_name(written, move_on):
    harness, window = redialling(room(PILLAR))
    bob = harness.join("Bob")
    place(harness, window.who, 3, 3, health=1)
    place(harness, bob, 3, 6)
    bob.controls.aim = math.pi / 2
    harness.run(0.4)
    click(bob)
    window.run_until_event(Kill)
    harness.leave(bob)
    window.tap("t")
    window.type("half a thought")
    old_level, effects = window.app.scene.level, window.app.stage.effects
    assert "Bob" in words_on(window, written) and effects.air.marks
    assert darkest_at(window, (7, 3)) < 150  # the pillar's outline

    move_on(harness, room(spawns=[(3.0, 3.0)]))
    harness.run_until(lambda: window.app.scene and window.app.scene.level is not old_level)
    words = words_on(window, written)
    assert "half a thought" in words and not {"Bob", "KILLED BY"} & set(words)
    assert not set(map(id, effects.air.marks)) & set(map(id, window.app.stage.effects.air.marks))
    assert darkest_at(window, (7, 3)) > 200  # It is plain floor now.


def test_a_large_map_shows_how_much_of_it_has_loaded(written):
    harness, window = redialling()
    harness.server.change_map(pillared("hall"))
    harness.run_until(lambda: window.who.session.loading_progress)
    assert any(words.startswith("Loading the map: ") for words in words_on(window, written))
    harness.run_until(lambda: window.app.scene)
    assert window.app.scene.level.arena.layout.name == "hall"


def test_one_bar_fills_once_while_a_new_map_is_read_and_then_painted(written):
    harness, window = redialling()
    window.app.loads_in_steps = True
    harness.run_until(lambda: not window.app.is_loading)
    harness.server.change_map(pillared("hall"))
    harness.run_until(lambda: window.who.session.loading_progress)
    written.clear()
    harness.run_until(lambda: window.app.scene and not window.app.is_loading)
    shown = [int(text.split()[-1][:-1]) for text, _ in written if text.startswith("Loading the")]
    assert shown == sorted(shown) and shown[0] < 50 < shown[-1]
    assert not any(text.startswith("Connecting") for text, _ in written)
