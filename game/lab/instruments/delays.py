"""Follows each of the shooter's inputs to the target's screen, and times every stage."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from game.lab.bench import Bench, Frame
from game.lab.subject import Message, Subject

STAGES = (
    "Ann's link, up",
    "The server's input queue",
    "Waiting for a snapshot",
    "Bob's link, down",
    "Bob's interpolation",
)
_INPUTS = 60  # that the means are taken over
_MOST_UNDER_WAY = 600


@dataclass
class _Journey:
    input_number: int
    times: list[float]  # at which each stage so far began
    tick: int = 0  # that applied it


class Delays:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._to_apply: deque[_Journey] = deque(maxlen=_MOST_UNDER_WAY)
        self._to_send: list[_Journey] = []
        self._to_draw: deque[_Journey] = deque(maxlen=_MOST_UNDER_WAY)
        self._done: deque[list[float]] = deque(maxlen=_INPUTS)
        bench.on_frame.append(self._watch_screens)
        bench.on_tick.append(self._watch_server)
        bench.on_snapshot.append(self._watch_snapshots)

    @property
    def stages_ms(self) -> dict[str, float]:
        """The mean of each stage over the last inputs to arrive. Empty until one has."""
        columns = zip(STAGES, zip(*self._done, strict=True), strict=False)
        return {stage: 1000 * fmean(seconds) for stage, seconds in columns}

    def _watch_screens(self, frame: Frame) -> None:
        if frame.subject is self._bench.shooter and frame.sent:
            bundle, message = frame.sent
            for each in bundle.inputs:
                self._to_apply.append(_Journey(each.number, [message.sent, message.arrives]))
        elif frame.subject is self._bench.target:
            core = frame.subject.client.core
            drawn_tick = min(core.moment.tick, core.snapshot.header.tick)
            while self._to_draw and self._to_draw[0].tick <= drawn_tick:
                times = [*self._to_draw.popleft().times, frame.now]
                self._done.append([end - start for start, end in pairwise(times)])

    def _watch_server(self) -> None:
        bench = self._bench
        applied = bench.shooter.slot.queue.acknowledged
        while self._to_apply and self._to_apply[0].input_number <= applied:
            journey = self._to_apply.popleft()
            self._to_send.append(
                _Journey(journey.input_number, [*journey.times, bench.now], bench.world.tick)
            )
        del self._to_send[:-_MOST_UNDER_WAY]
        if bench.target.ends is None:
            self._to_send.clear()
            self._to_draw.clear()

    def _watch_snapshots(self, subject: Subject, message: Message) -> None:
        if subject is self._bench.target and not message.is_lost:
            for journey in self._to_send:
                journey.times += [message.sent, message.arrives]
            self._to_draw += self._to_send
            self._to_send.clear()
