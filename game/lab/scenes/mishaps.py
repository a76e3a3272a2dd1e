"""The stories in which a link stalls, or a player comes late."""

from game.lab.scenes.story import Story
from game.lab.subject import Subject

SHORT_STALL_MS, LONG_STALL_MS = 200, 700
OVERFLOW_SECONDS = 3.0
_STALL_EVERY_SECONDS = 2.6


def _stall(subject: Subject, until: float) -> None:
    pipe = subject.client.pipe
    pipe.uplink.stall_until(until)
    pipe.downlink.stall_until(until)


class Stalls(Story):
    def forget(self) -> None:
        super().forget()
        self.corrections: dict[int, int] = {}  # that the last stall of each length has caused
        self._last: tuple[int, int] | None = None  # its length, and the corrections before it

    def on_tick(self) -> None:
        ann = self.bench.shooter
        corrections = ann.client.session.corrections
        # The first phase lets her get up to speed.
        if phase := self.next_phase(0.2, _STALL_EVERY_SECONDS, _STALL_EVERY_SECONDS - 0.2):
            self._last = (SHORT_STALL_MS, LONG_STALL_MS)[phase - 1], corrections
            _stall(ann, self.bench.now + self._last[0] / 1000)
        if self._last:
            self.corrections[self._last[0]] = corrections - self._last[1]

    @property
    def finding(self) -> str:
        parts = [
            f"{count} after a stall of {ms} ms" for ms, count in sorted(self.corrections.items())
        ]
        return f"Ann's corrections: {', '.join(parts)}." if parts else ""


class Overflow(Story):
    def on_tick(self) -> None:
        if self.next_phase(1.5, OVERFLOW_SECONDS + 1.5) == 1:
            _stall(self.bench.target, self.bench.now + OVERFLOW_SECONDS)

    @property
    def finding(self) -> str:
        watch = self.instruments.ring
        fired = watch.ring.written
        return f"Of Ann's {fired} shots, Bob has played {watch.played} and lost {watch.lost}."


class LateJoin(Story):
    def begin(self) -> None:
        self._pilot = self.bench.target.client.pilot

    def on_tick(self) -> None:
        bench, phase = self.bench, self.next_phase(2.5, 4.5)
        if phase == 0 and bench.target.stay:
            bench.disconnect(bench.target)
        elif phase == 1:
            bench.connect(bench.target, self._pilot)

    @property
    def finding(self) -> str:
        watch = self.instruments.ring
        if self.bench.target.stay is None:
            return f"Bob is away. Ann has fired {watch.ring.written}."
        before, since = watch.joined_at, watch.ring.written - watch.joined_at
        return f"Ann fired {before} before Bob joined, and {since} since. He played {watch.played}."
