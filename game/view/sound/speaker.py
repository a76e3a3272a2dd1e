"""Plays sounds without clipping or clicking, or plays nothing if there is no audio device.

SDL's mixer just adds its voices, and clips what does not fit. So the speaker tracks how loud each
voice can still get in each ear, and eases a new one down to fit the room that is left. The mixer
runs by itself, so a slow frame cannot make a gap in the sound.

When the voices run out, a louder one replaces the faintest. Stopping a voice would click, and SDL's
own fade goes in audible steps. So a fade is written into the voice's samples, just ahead of where
the device is reading.
"""

import math
import random
from collections.abc import Container, Iterable
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
import pygame

from game.view.sound.hearing import Heard
from game.view.sound.recipes import RECIPES
from game.view.sound.synth import SAMPLE_HZ
from game.view.sound.variants import Variant, variants_of

MAX_VOICES = 32
_FADING_VOICES = 16  # on top of those
# Headroom kept free of others' sounds, so that you hear your own: in total, and above your own.
_OWN_ROOM, _SPARE_ROOM = 0.35, 0.15
_GREATEST_SHARE = 0.6  # of the room that is left, for one sound
_CEILING = 0.98
_QUIETEST = 0.002
_MAX_STARTS = 8  # in one frame. More could not be told apart, and would slow the frame
_LEAST_VARIED_VOLUME = 0.85
_BUFFER_SAMPLES = 512
_START_DELAY_SECONDS = 0.03  # a voice starts with the device's next buffer, not at once
_READ_AHEAD_SECONDS = 0.035  # the device has taken this much more than it has played
_FADE = np.cos(np.linspace((0, 0), math.pi / 2, SAMPLE_HZ // 40, dtype=np.float32)) ** 2


@dataclass
class Voice:
    heard: Heard  # as loud as it is played
    variant: Variant
    sound: pygame.mixer.Sound
    started_at: float
    faded_at: float = math.inf
    peak: float = 0.0  # the highest that it can still get, in its louder ear

    def fade(self, now: float) -> None:
        start = round((max(0.0, now - self.started_at) + _READ_AHEAD_SECONDS) * SAMPLE_HZ)
        rest = pygame.sndarray.samples(self.sound)[start:]
        rest[: len(_FADE)] = rest[: len(_FADE)] * _FADE[: len(rest)]
        rest[len(_FADE) :] = 0
        self.faded_at = self.started_at + (start + len(_FADE)) / SAMPLE_HZ


class Speaker:
    def __init__(self, names: Iterable[str] = RECIPES) -> None:
        """The named sounds are made now, so that none delays a frame when it is first played."""
        self.is_muted = False
        self.volume = 1.0  # from 0 to 1
        self.voices: list[Voice] = []
        self._variants = {name: list(variants_of(name)) for name in names} if _open_device() else {}
        self._rng = random.Random(0)
        self._now = 0.0
        self._left = self._right = 0.0  # the highest that all the voices together can get
        self._own = 0.0  # and yours alone

    def toggle_mute(self) -> None:
        self.is_muted = not self.is_muted

    def play(self, sounds: list[Heard], now: float) -> None:
        """Call on every frame. `now` must keep pace with real time, as the device does."""
        self._now = now
        voices, self.voices = self.voices, []
        self._left = self._right = self._own = 0.0
        for voice in voices:
            if now - _START_DELAY_SECONDS >= voice.faded_at:
                voice.sound.stop()  # or its silence would keep a channel
        self._count([each for each in voices if now - _START_DELAY_SECONDS < each.faded_at], now)
        if self._variants and self.volume > 0 and not self.is_muted:
            passing = {voice.heard.projectile for voice in self.voices} - {None}
            fresh = (heard for heard in sounds if heard.projectile not in passing)
            for heard in sorted(fresh, key=_importance, reverse=True)[:_MAX_STARTS]:
                self._start(heard, now)

    def sustain(self, holders: Container[int]) -> None:
        """Fade out each held sound whose player is no longer among these. Call after `play`."""
        for voice in self._sounding():
            if voice.heard.held_by is not None and voice.heard.held_by not in holders:
                voice.fade(self._now)

    def _count(self, voices: list[Voice], now: float) -> None:
        """Add up how loud these can still get, and keep those that are not over."""
        for voice in voices:
            if height := voice.variant.peak_after(now - _START_DELAY_SECONDS - voice.started_at):
                _, left, right, is_own, _, _, _ = voice.heard
                voice.peak = peak = height * (left if left > right else right)
                self._left += height * left
                self._right += height * right
                self._own += peak * is_own
                self.voices.append(voice)

    def _sounding(self) -> list[Voice]:
        return [voice for voice in self.voices if voice.faded_at == math.inf]

    def _start(self, heard: Heard, now: float) -> None:
        variants = self._variants[heard.name]
        variant, gain = variants[0], 1.0
        if len(variants) > 1:  # any but the one that was played last, which is kept at the end
            variants.append(variant := variants.pop(self._rng.randrange(len(variants) - 1)))
            gain = self._rng.uniform(_LEAST_VARIED_VOLUME, 1)
        gain *= self._fit(heard, variant.peak_after(0))
        heard = heard._replace(left=gain * heard.left, right=gain * heard.right)
        peak = variant.peak_after(0) * max(heard.left, heard.right)
        if peak < _QUIETEST or not self._free_a_voice(math.inf if heard.is_own else peak, now):
            return
        volume = min(1.0, self.volume)  # last, so that the mix is the same at any volume
        # The ears are mixed in here. A channel's volume can be set only after it has started.
        samples = variant.in_stereo(volume * heard.left, volume * heard.right, heard.dullness)
        sound = pygame.mixer.Sound(buffer=samples.data)
        sound.play()
        self._count([Voice(heard, variant, sound, now)], now)

    def _fit(self, heard: Heard, peak: float) -> float:
        """A gain that is near 1 while there is room, and never uses the room up."""
        room = _CEILING - max(_OWN_ROOM - self._own, _SPARE_ROOM) * (not heard.is_own)
        left, right = room - self._left, room - self._right
        if min(left, right) <= 0:
            return 0.0
        need = peak * max(heard.left / left, heard.right / right) / _GREATEST_SHARE
        return math.tanh(need) / need if need else 0.0

    def _free_a_voice(self, peak: float, now: float) -> bool:
        if len(self.voices) >= MAX_VOICES + _FADING_VOICES:
            return False
        if len(sounding := self._sounding()) < MAX_VOICES:
            return True
        faintest = min(sounding, key=attrgetter("peak"))
        if is_fainter := faintest.peak < peak:
            faintest.fade(now)
        return is_fainter


def _importance(heard: Heard) -> tuple[bool, float]:
    return heard.is_own, RECIPES[heard.name].peak * (heard.left + heard.right)


def _open_device() -> bool:
    try:
        pygame.mixer.init(SAMPLE_HZ, -16, 2, _BUFFER_SAMPLES, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # the second: a pygame built without a mixer
        return False
    pygame.mixer.set_num_channels(MAX_VOICES + _FADING_VOICES)
    return True
