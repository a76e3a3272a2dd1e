import pygame
import pytest

from game.client.session import Session
from game.protocol.handshake import Hello
from game.view.window import WindowError, play
from net.transport.link import PERFECT_LINK
from tests.staging import start


def unanswered():
    """A session with a server that never gets to tick."""
    return Session(lambda auth: start().network.connect(auth, 0, PERFECT_LINK), Hello("Ann"))


def test_the_window_says_where_it_is_connecting_and_saves_its_last_frame(written, tmp_path):
    play(unanswered(), "10.0.0.7:7777", seconds=0, screenshot=tmp_path / "last.png")
    assert "Connecting to 10.0.0.7:7777" in dict(written)
    assert pygame.surfarray.array3d(pygame.image.load(tmp_path / "last.png")).max() > 200


def test_a_screenshot_that_cannot_be_saved_is_a_plain_error(tmp_path):
    with pytest.raises(WindowError, match="Cannot save the screenshot"):
        play(unanswered(), "here", seconds=0, screenshot=tmp_path / "absent" / "last.png")


def test_with_no_display_the_error_suggests_headless(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    with pytest.raises(WindowError, match="--headless"):
        play(unanswered(), "here", seconds=0)


def test_an_invisible_driver_that_nobody_asked_for_counts_as_no_display(monkeypatch):
    pygame.display.init()  # leaves SDL on its dummy driver, as a silent fallback would
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(WindowError, match="--headless"):
        play(unanswered(), "here", seconds=0)


def test_ctrl_c_passes_through_once_pygame_is_shut_down(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(pygame.event, "get", interrupt)
    with pytest.raises(KeyboardInterrupt):
        play(unanswered(), "here")
    assert not pygame.display.get_init() and pygame.mixer.get_init() is None
