import contextlib

import pygame
import pytest

from game.view.hud.tags import _Tags
from game.view.stage.stage import Stage
from game.view.ui.canvas import Canvas
from tests.view.pads import Usb


@pytest.fixture(autouse=True)
def fresh_pygame():
    yield
    pygame.quit()


@pytest.fixture
def usb():
    with contextlib.closing(Usb()) as usb:
        yield usb


@pytest.fixture
def written(monkeypatch):
    """Fills with the text and the box of each line that is drawn."""
    lines, draw = [], Canvas.text

    def spy(canvas, text, *arguments, **options):
        box = draw(canvas, text, *arguments, **options)
        lines.append((text, pygame.Rect(canvas.to_pixel(box.topleft), canvas.to_pixel(box.size))))
        return box

    def spy_on_tag(tags, text, *arguments, place=_Tags.place):
        if box := place(tags, text, *arguments):
            lines.append((text, box))

    monkeypatch.setattr(Canvas, "text", spy)
    monkeypatch.setattr(_Tags, "place", spy_on_tag)
    monkeypatch.setattr(Canvas, "keep", lambda canvas, draw, *facts: draw(canvas, *facts))
    return lines


@pytest.fixture
def played(monkeypatch):
    """Fills with the stereo samples of each sound that is handed to the mixer, fades included."""
    sounds = []

    class Recorded(pygame.mixer.Sound):
        def play(self):
            sounds.append(pygame.sndarray.samples(self))

    monkeypatch.setattr(pygame.mixer, "Sound", Recorded)
    return sounds


@pytest.fixture
def no_stage(monkeypatch):
    """Leaves the arena black, for a test of the HUD alone. Painting it is most of a test's time."""

    def blank(stage, surface, camera, scene, now, *, eye=None, flashes=True):
        surface.box((0, 0, 0), pygame.Rect((0, 0), surface.size))
        return scene if eye is None else scene.as_seen_from(eye)

    monkeypatch.setattr(Stage, "draw", blank)
