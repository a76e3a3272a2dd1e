"""The code of a scene. Its plan is the data.

A story can act on the players, as by stalling a link. It also measures the scene's `finding`, which
is the yellow line of text in the window.
"""

from game.lab.bench import Bench, Frame
from game.lab.instruments import Instruments
from game.protocol.link_settings import Switch
from game.rules.claims import Verdict
from game.rules.shot_reports import Inspection


class Story:
    """The base class only counts the shooter's hits."""

    def __init__(self, bench: Bench, instruments: Instruments) -> None:
        self.bench, self.instruments = bench, instruments
        self._began = bench.now
        self._phase = -1
        self.begin()
        self.forget()
        bench.on_tick.append(self.on_tick)
        bench.on_frame.append(self.on_frame)

    def begin(self) -> None:
        pass

    def forget(self) -> None:
        """The conditions have changed, so what was measured no longer holds."""
        self.since = self.bench.now

    def on_tick(self) -> None:
        pass

    def on_frame(self, frame: Frame) -> None:
        pass

    def next_phase(self, *seconds: float) -> int | None:
        """Go round phases of these lengths. Return a phase's index on the tick that it begins."""
        left, phase = (self.bench.now - self._began) % sum(seconds), 0
        while (left := left - seconds[phase]) > 0 and phase < len(seconds) - 1:
            phase += 1
        is_new, self._phase = phase != self._phase, phase
        return phase if is_new else None

    @property
    def shots(self) -> list[Inspection]:
        """The shooter's, under the present conditions."""
        entries, name = self.instruments.shots.entries, self.bench.shooter.name
        recent = (entry.inspection for entry in entries if entry.time > self.since)
        return [shot for shot in recent if shot.shooter == name]

    @property
    def finding(self) -> str:
        shots = self.shots
        return f"The server confirms {hits_among(shots)} of Ann's shots." if shots else ""


def hits_among(shots: list[Inspection]) -> str:
    return f"{sum(shot.verdict is Verdict.CONFIRMED for shot in shots)} of {len(shots)}"


class InputLag(Story):
    @property
    def finding(self) -> str:
        lag_ms = self.instruments.symptoms.of(Switch.PREDICTION)
        return "" if lag_ms is None else f"Ann sees herself move {lag_ms:.0f} ms after her key."


class RubberBand(Story):
    @property
    def finding(self) -> str:
        count = self.instruments.symptoms.of(Switch.RECONCILIATION)
        return (
            "" if count is None else f"Snapshots have just pulled Ann off course {count:.0f} times."
        )


class WhoWasSent(Story):
    @property
    def finding(self) -> str:
        world, counts = self.bench.world, []
        for subject in self.bench.connected:
            counts.append(f"{subject.name} is sent {len(subject.client.core.snapshot.others)}")
        return f"Of the {len(world.living()) - 1} other players, {' and '.join(counts)}."
