"""The few building blocks that every sound is made of. A wave is mono, from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

SAMPLE_HZ = 44_100
_ATTACK_SECONDS = 0.0015  # a wave that starts or stops away from zero clicks
_RELEASE_SECONDS = 0.012
_AUDIBLE_DECAYS = 5  # by then a sound is 43 dB down
_PITCHES = (1.0, 0.96, 1.04, 0.92, 1.08)
_INAUDIBLE = 0.006  # of a sound's peak: the rest of its tail is left off
_DULLING_SAMPLES = 20  # averaging this many, twice, halves the level at 1 kHz

Wave = NDArray[np.float32]


class Synth:
    """Each seed gives its own noise and a slightly different pitch, so repeats do not drone."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._pitch = _PITCHES[seed % len(_PITCHES)]

    def noise(self, low_hz: float, high_hz: float, decay_seconds: float) -> Wave:
        """A burst of hiss between two frequencies."""
        time = _timeline(decay_seconds)
        count = 1 << (len(time) - 1).bit_length()  # the FFT is quickest at a power of two
        hz = np.fft.rfftfreq(count, 1 / SAMPLE_HZ)[1:] / self._pitch
        band = 1 / np.sqrt((1 + (low_hz / hz) ** 4) * (1 + (hz / high_hz) ** 4))
        phases = np.exp(2j * np.pi * self._rng.random(len(hz), dtype=np.float32))
        hiss = np.fft.irfft(np.concatenate(([0], band * phases)))[: len(time)]
        return _shaped(0.4 * hiss / hiss.std(), time, decay_seconds)

    def thump(self, from_hz: float, to_hz: float, decay_seconds: float) -> Wave:
        """A tone that slides from one pitch to another."""
        time = _timeline(decay_seconds)
        hz = self._pitch * (to_hz + (from_hz - to_hz) * np.exp(-time / (0.6 * decay_seconds)))
        return _shaped(np.sin(2 * np.pi * np.cumsum(hz) / SAMPLE_HZ), time, decay_seconds)

    def swell(self, from_hz: float, to_hz: float, seconds: float) -> Wave:
        """A throbbing whine that climbs and grows for this long."""
        time = _timeline(seconds / _AUDIBLE_DECAYS)
        share = time / time[-1]
        phase = 2 * np.pi * np.cumsum(from_hz * (to_hz / from_hz) ** share) / SAMPLE_HZ
        whine = (np.sin(phase) + 0.3 * np.sin(2 * phase)) * (0.8 + 0.2 * np.sin(phase / 24))
        return _shaped(whine * (0.3 + 0.7 * share), time, np.inf)

    def passing(self, from_hz: float, to_hz: float, seconds: float) -> Wave:
        """Something rushing by: it grows, and drops in pitch as it goes past."""
        time = _timeline(seconds / _AUDIBLE_DECAYS)
        share = time / time[-1]
        hz = self._pitch * (to_hz + (from_hz - to_hz) / (1 + np.exp(12 * (share - 0.35))))
        breath = self.noise(20, 0.35 * to_hz, seconds)[: len(time)] * np.exp(time / seconds)
        rush = (0.25 + breath) * np.sin(2 * np.pi * np.cumsum(hz) / SAMPLE_HZ)
        return _shaped(rush * np.sin(np.pi * share**0.55) ** 4, time, np.inf)

    def ring(self, hz: float, decay_seconds: float) -> Wave:
        """Struck metal or glass: overtones that are not in tune with each other."""
        return _partials(hz * self._pitch, ((1, 0.6), (1.51, 0.3), (2.76, 0.2)), decay_seconds)

    def note(self, hz: float, decay_seconds: float) -> Wave:
        """A clear note, the same for every seed."""
        return _partials(hz, ((1, 0.6), (1.004, 0.2), (2, 0.22), (3, 0.09)), decay_seconds)


def layered(*layers: tuple[float, float, Wave]) -> Wave:
    """Add up waves, each given with its start in seconds and its volume."""
    starts = [round(seconds * SAMPLE_HZ) for seconds, _, _ in layers]
    length = max(start + len(wave) for start, (_, _, wave) in zip(starts, layers, strict=True))
    total = np.zeros(length, dtype=np.float32)
    for start, (_, volume, wave) in zip(starts, layers, strict=True):
        total[start : start + len(wave)] += volume * wave
    return total


def mastered(wave: Wave, peak: float) -> Wave:
    """Round off the spikes, which makes a sound fuller, and set its highest point."""
    rounded = np.tanh(1.4 * wave / np.abs(wave).max())
    rounded = _with_soft_end(rounded[: np.flatnonzero(np.abs(rounded) > _INAUDIBLE)[-1]])
    hump = np.hanning(len(rounded))  # an offset wastes room. This takes it out and keeps the ends
    rounded = rounded - hump * (rounded.sum() / hump.sum())
    return np.asarray(rounded * peak / np.abs(rounded).max(), dtype=np.float32)


def dulled(wave: Wave) -> Wave:
    """As heard through a wall. It is not delayed, so any blend of the two is free of notches."""
    weights = np.bartlett(2 * _DULLING_SAMPLES + 1).astype(np.float32) / _DULLING_SAMPLES
    return _shaped(np.convolve(wave, weights, "same"), _times(len(wave)), np.inf)


def _with_soft_end(wave: Wave) -> Wave:
    time = _times(len(wave))
    return np.asarray(wave * np.minimum(1, (time[-1] - time) / _RELEASE_SECONDS))


def _timeline(decay_seconds: float) -> Wave:
    return _times(round((_AUDIBLE_DECAYS * decay_seconds + _RELEASE_SECONDS) * SAMPLE_HZ))


def _times(count: int) -> Wave:
    return np.arange(count, dtype=np.float32) / np.float32(SAMPLE_HZ)


def _partials(hz: float, partials: tuple[tuple[float, float], ...], decay_seconds: float) -> Wave:
    time = _timeline(decay_seconds)
    waves = [volume * np.sin(2 * np.pi * hz * ratio * time) for ratio, volume in partials]
    return _shaped(np.sum(waves, axis=0), time, decay_seconds)


def _shaped(wave: NDArray[np.floating], time: Wave, decay_seconds: float) -> Wave:
    edges = np.minimum(1, np.minimum(time / _ATTACK_SECONDS, (time[-1] - time) / _RELEASE_SECONDS))
    return np.asarray(wave * edges * np.exp(-time / decay_seconds), dtype=np.float32)
