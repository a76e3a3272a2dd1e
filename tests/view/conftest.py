import contextlib
import functools

import numpy as np
import pygame
import pytest

from game.view.hud.canvas import Canvas
from game.view.sound import recipes, speaker
from tests.view.pads import Usb

_synthesise_once = functools.cache(recipes.synthesise)


@pytest.fixture(autouse=True)
def fresh_pygame(monkeypatch):
    monkeypatch.setattr(speaker, "synthesise", _synthesise_once)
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

    monkeypatch.setattr(Canvas, "text", spy)
    monkeypatch.setattr(Canvas, "keep", lambda canvas, draw, *facts: draw(canvas, *facts))
    return lines


@pytest.fixture
def played(monkeypatch):
    """Fills with the stereo samples of each sound that is handed to the mixer."""
    sounds = []

    class Recorded(pygame.mixer.Sound):
        def play(self):
            sounds.append(np.frombuffer(self.get_raw(), dtype=np.int16).reshape(-1, 2))

    monkeypatch.setattr(pygame.mixer, "Sound", Recorded)
    return sounds
