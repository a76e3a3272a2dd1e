"""Plays sounds without clipping or clicking, or plays nothing if there is no audio device.

The mixer just adds its voices, and clips what does not fit. So the speaker tracks how loud each
voice can still get, and turns a new one down to the room that is left. It never cuts a voice
short to make room, which would click. A sound that its maker stops early is faded out.
"""

import random
from collections.abc import Container
from typing import NamedTuple

import numpy as np
import pygame

from game.view.sound.cues import Heard
from game.view.sound.recipes import synthesise
from game.view.sound.synth import SAMPLE_HZ, Wave

MAX_VOICES = 32
_OWN_VOICES = 8  # voices and room that others' noise may not take, so that you hear yourself
_OWN_ROOM = 0.35
_CEILING = 0.98
_QUIETEST = 0.004
_BUFFER_SAMPLES = 512
_FADE_MS = 50
_START_DELAY_SECONDS = 0.03  # a voice starts with the device's next buffer, not at once


class Take(NamedTuple):
    wave: Wave
    peak_from: Wave  # for each sample, the highest that the wave gets from there on


class Voice(NamedTuple):
    take: Take
    volume: float
    started_at: float

    def peak_left(self, now: float) -> float:
        sample = max(0, int((now - self.started_at - _START_DELAY_SECONDS) * SAMPLE_HZ))
        peaks = self.take.peak_from
        return self.volume * float(peaks[sample]) if sample < len(peaks) else 0.0


class Speaker:
    def __init__(self) -> None:
        self.is_muted = False
        self.volume = 1.0  # from 0 to 1
        self.voices: list[Voice] = []
        self._held: dict[int, pygame.mixer.Sound] = {}  # by the player who keeps it going
        self._rng = random.Random(0)
        waves = synthesise() if _open_device() else {}
        self._takes = {name: [_take(wave) for wave in takes] for name, takes in waves.items()}

    def toggle_mute(self) -> None:
        self.is_muted = not self.is_muted

    def play(self, sounds: list[Heard], now: float) -> None:
        if self.is_muted or self.volume <= 0 or not self._takes:
            return
        self.voices = [voice for voice in self.voices if voice.peak_left(now)]
        for heard in sorted(sounds, key=_importance, reverse=True):
            self._start(heard, now)

    def sustain(self, holders: Container[int]) -> None:
        """Fade out each held sound whose player is no longer among these."""
        for player_id in [key for key in self._held if key not in holders]:
            self._held.pop(player_id).fadeout(_FADE_MS)

    def _start(self, heard: Heard, now: float) -> None:
        take, volume = self._rng.choice(self._takes[heard.name]), max(heard.left, heard.right)
        room = _CEILING - sum(voice.peak_left(now) for voice in self.voices)
        free_voices = MAX_VOICES - len(self.voices)
        if not heard.is_own:
            room, free_voices = room - _OWN_ROOM, free_voices - _OWN_VOICES
        peak = float(take.peak_from[0]) * volume
        if free_voices <= 0 or min(peak, room) < _QUIETEST:
            return
        fit = min(1.0, room / peak)
        self.voices.append(Voice(take, volume * fit, now))
        fit *= min(1.0, self.volume)  # last, so that the mix is the same at any volume
        # The ears are mixed in here. A channel's volume can be set only after it has started.
        ears = [take.wave * (ear * fit * 32767) for ear in (heard.left, heard.right)]
        sound = pygame.mixer.Sound(buffer=np.stack(ears, axis=1).astype(np.int16).tobytes())
        sound.play()
        if heard.held_by is not None:
            self._held[heard.held_by] = sound


def _importance(heard: Heard) -> tuple[bool, float]:
    return heard.is_own, heard.left + heard.right


def _take(wave: Wave) -> Take:
    return Take(wave, np.maximum.accumulate(np.abs(wave[::-1]))[::-1])


def _open_device() -> bool:
    try:
        pygame.mixer.init(SAMPLE_HZ, -16, 2, _BUFFER_SAMPLES, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # the second: a pygame built without a mixer
        return False
    pygame.mixer.set_num_channels(MAX_VOICES)
    return True
