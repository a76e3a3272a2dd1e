"""The slightly different versions of a recipe's sound, made once and ready to play in stereo."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.view.sound.recipes import RECIPES
from game.view.sound.synth import SAMPLE_HZ, Synth, Wave, dulled, mastered

FULL_SCALE = 32767
# The recipes' peaks are relative. This leaves room for a dozen guns at once.
LEVEL = 0.7
_EAR_SAMPLES = round(0.0006 * SAMPLE_HZ)  # the time that sound takes to go round a head
_BLOCK = 256

Samples = NDArray[np.int16]  # as [time, ear]


class Variant(NamedTuple):
    wave: Wave
    dull: Wave  # the same without its treble
    peaks_from: list[float]  # for each block, the highest that either gets from there on

    def peak_after(self, seconds: float) -> float:
        block, peaks = int((seconds * SAMPLE_HZ - _EAR_SAMPLES) / _BLOCK), self.peaks_from
        return peaks[0] if block < 0 else peaks[block] if block < len(peaks) else 0.0

    def in_stereo(self, left: float, right: float, dullness: float) -> Samples:
        """The farther ear hears it later, which tells its side better than loudness alone."""
        wave = self.dull if dullness == 1 else self.wave
        if 0 < dullness < 1:  # in place, as a long sound is slow to copy
            wave = self.dull - self.wave
            wave *= dullness
            wave += self.wave
        samples = np.zeros((len(wave) + _EAR_SAMPLES, 2), np.int16)
        for ear, volume in enumerate((left, right)):
            late = round(_EAR_SAMPLES * (1 - volume / max(left, right)))
            samples[late : late + len(wave), ear] = (wave * (volume * FULL_SCALE)).astype(np.int16)
        return samples


@cache
def variants_of(name: str) -> list[Variant]:
    recipe = RECIPES[name]
    waves = (recipe.make(Synth(seed)) for seed in range(recipe.variants))
    return [_variant(mastered(wave, LEVEL * recipe.peak)) for wave in waves]


def _variant(wave: Wave) -> Variant:
    dull = dulled(wave)
    heights = np.maximum(np.abs(wave), np.abs(dull))
    peaks = np.maximum.reduceat(heights, range(0, len(heights), _BLOCK))
    return Variant(wave, dull, np.maximum.accumulate(peaks[::-1])[::-1].tolist())
