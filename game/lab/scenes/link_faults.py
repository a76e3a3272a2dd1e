"""The stories in which a link stalls or loses packets, or a player comes late."""

import itertools
from collections import deque
from statistics import fmean

from game.lab.bench import Frame
from game.lab.scenes.story import Story
from game.lab.subject import Subject
from game.rules.units import TICK_HZ, ticks

SHORT_STALL_MS, LONG_STALL_MS = 200, 700
OVERFLOW_SECONDS = 3.0
_RUN_UP_FRAMES = 15
_AFTERMATH_SECONDS = 1.6
_COMPARED_FRAMES = ticks(10)


def _stall(subject: Subject, until: float) -> None:
    pipe = subject.client.pipe
    pipe.uplink.stall_until(until)
    pipe.downlink.stall_until(until)


class Stalls(Story):
    """A short one and a long one in turn, each while the shooter is running."""

    def begin(self) -> None:
        self._lengths_ms = itertools.cycle((SHORT_STALL_MS, LONG_STALL_MS))
        self._running_frames = 0
        self._calm_at = 0.0  # when the last stall's effects will be over

    def forget(self) -> None:
        super().forget()
        self.corrections: dict[int, int] = {}  # that the last stall of each length caused
        self._stall: tuple[int, int] | None = None  # its length, and the corrections before it

    def on_frame(self, frame: Frame) -> None:
        if (ann := self.bench.shooter) is not frame.subject:
            return
        motion, corrections = frame.scene.seen.pawn.motion, ann.client.session.corrections
        self._running_frames = self._running_frames + 1 if motion.vx or motion.vy else 0
        if frame.now < self._calm_at:
            return
        if self._stall:
            (length_ms, before), self._stall = self._stall, None
            self.corrections[length_ms] = corrections - before
        if self._running_frames >= _RUN_UP_FRAMES:
            self._stall = next(self._lengths_ms), corrections
            self._calm_at = frame.now + _AFTERMATH_SECONDS
            _stall(ann, frame.now + self._stall[0] / 1000)

    @property
    def finding(self) -> str:
        parts = [
            f"{count} after a stall of {ms} ms" for ms, count in sorted(self.corrections.items())
        ]
        return f"Ann's corrections: {', '.join(parts)}." if parts else ""


class TwoTransports(Story):
    """How far behind the server each screen draws the runner, over the last ten seconds."""

    def forget(self) -> None:
        super().forget()
        self.behind_ms = [deque[float](maxlen=_COMPARED_FRAMES) for _ in self.bench.subjects]

    def on_frame(self, frame: Frame) -> None:
        ticks_to_next = self.bench.world.tick + 1 - frame.subject.client.core.moment.tick
        drawn_time = self.bench.harness.next_tick_time - ticks_to_next / TICK_HZ
        self.behind_ms[frame.subject.side].append(1000 * (frame.now - drawn_time))

    @property
    def finding(self) -> str:
        if not all(self.behind_ms):
            return ""
        tcp, udp = (f"{fmean(each):.0f} ms (at worst {max(each):.0f})" for each in self.behind_ms)
        return f"Cid is drawn late by {tcp} over TCP, and by {udp} over UDP."


class Overflow(Story):
    def on_tick(self) -> None:
        if self.next_phase(1.5, OVERFLOW_SECONDS + 1.5) == 1:
            _stall(self.bench.target, self.bench.now + OVERFLOW_SECONDS)

    @property
    def finding(self) -> str:
        watch = self.instruments.ring
        fired, played, lost = watch.ring.written, watch.played, watch.lost
        behind = fired - played - lost
        return (
            f"Ann has fired {fired}. Bob has played {played}, lost {lost}, and is {behind} behind."
        )


class LateJoin(Story):
    def begin(self) -> None:
        self._pilot = self.bench.target.client.pilot

    def on_tick(self) -> None:
        bench, phase = self.bench, self.next_phase(2.5, 4.5)
        if phase == 0 and bench.target.ends:
            bench.disconnect(bench.target)
        elif phase == 1:
            bench.connect(bench.target, self._pilot)

    @property
    def finding(self) -> str:
        watch = self.instruments.ring
        if self.bench.target.ends is None:
            return f"Bob is away. Ann has fired {watch.ring.written}."
        before, since = watch.joined_at, watch.ring.written - watch.joined_at
        return f"Ann fired {before} before Bob joined, and {since} since. He played {watch.played}."
