"""The answer sets the delay of each client's real `RenderClock`, on every snapshot."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from game.lab.bench import Frame
from game.lab.conditions import Conditions
from game.lab.scenes.catalogue import plan_of
from game.lab.subject import Subject
from game.rules.units import TICK_HZ
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require
from net.transport.link import LinkProfile

MOST_EXTRA = 6
_REMEMBERED_ARRIVALS = 60
_MEASURED_FRAMES = 120


def _choose(answer: Answer, arrivals: list[tuple[int, float]], gap: int) -> float:
    return float(answer.ask("choose_delay", "a number of ticks", kit.is_number, arrivals, gap))


class Buffering(kit.AnswerStory):
    """It counts the frames that had no newer snapshot to blend toward."""

    def begin(self) -> None:
        for subject in self.bench.subjects:
            clock = subject.client.core.render_clock
            arrivals = deque[tuple[int, float]](maxlen=_REMEMBERED_ARRIVALS)
            choosing = partial(self._on_snapshot, subject, arrivals, clock.on_snapshot)
            clock.on_snapshot = choosing  # type: ignore[method-assign]

    def forget(self) -> None:
        super().forget()
        self.guesses = [deque[bool](maxlen=_MEASURED_FRAMES) for _ in self.bench.subjects]

    def _on_snapshot(
        self,
        subject: Subject,
        arrivals: deque[tuple[int, float]],
        as_usual: Callable[[int, float], None],
        tick: int,
        arrived: float,
    ) -> None:
        clock = subject.client.core.render_clock
        arrivals.append((tick, arrived * TICK_HZ))
        if self.bench.conditions.delay_ms is None:  # Otherwise the slider has fixed it.
            delay = _choose(self.answer, list(arrivals), clock.snapshot_ticks)
            clock.fixed_delay_ticks = min(max(delay, 0), TICK_HZ)
        as_usual(tick, arrived)

    def on_frame(self, frame: Frame) -> None:
        self.guesses[frame.subject.side].append(frame.subject.client.core.moment.fraction > 1)

    def delay_ms(self, subject: Subject) -> float:
        return subject.client.core.render_clock.delay_ticks * 1000 / TICK_HZ

    @property
    def finding(self) -> str:
        if not all(self.guesses):
            return ""
        ann, bob = (
            f"{self.delay_ms(each):.0f} ms and guesses {fmean(self.guesses[each.side]):.0%}"
            for each in self.bench.subjects
        )
        return f"Ann waits {ann} of her frames. Bob waits {bob}."


def plug_in(answer: Answer) -> Options:
    conditions = Conditions((LinkProfile(300), LinkProfile(120, 50)), 2)
    story = partial(Buffering, answer)
    plan = plan_of("loss")._replace(conditions=conditions, story=story, compares_transports=False)
    return {"plan": plan}


def _extra(answer: Answer, late: Sequence[float], trip: float = 0, gap: int = 2) -> float:
    """Each snapshot is so much later than the quickest. Return the delay, beyond the gap."""
    arrivals = [(1000 + gap * at, 1000 + gap * at + trip + by) for at, by in enumerate(late)]
    return _choose(answer, arrivals, gap) - gap


def steady(answer: Answer) -> None:
    """A steady link needs only the gap between snapshots, however slow it is."""
    hint = "Even with no jitter, a screen must be one gap behind, to have a snapshot on each side."
    for gap in 2, 6:
        compare(f"gap {gap}, and none is late", _extra(answer, [0] * 50, 0, gap) + gap, gap, hint)
    hint = "The trip's length, and the difference between the clocks, must not count. Only changes."
    for trip in 4, -700:
        given = f"gap 2; every snapshot arrives at its tick {trip:+}"
        compare(given, _extra(answer, [0] * 50, trip) + 2, 2, hint)
    compare("gap 2, and only one arrival", _extra(answer, [0], 3) + 2, 2, "Nothing is late yet.")


def uneven(answer: Answer) -> None:
    """On an uneven link it waits for the late snapshots."""
    mistakes = [
        (2, "Half of the snapshots come too late to be used. Wait for those too."),
        (3, "With the average, half of the snapshots are still too late."),
    ]
    got, hint = _extra(answer, [0, 2] * 25, 9) + 2, "Add to the gap how late the late ones are."
    compare("gap 2; every other snapshot is 2 ticks later than the rest", got, 4, hint, mistakes)
    hint = "Measure from the quickest snapshot, which need not be the first or a usual one."
    got = _extra(answer, [2, 2, 2, 2, 0] * 10, 9) + 2
    compare("gap 2; every fifth snapshot is 2 ticks earlier than the rest", got, 4, hint)
    hint = "Each is only a little later than the one before, but it adds up."
    got = _extra(answer, [0, 1, 2, 3, 4, 4, 4, 3, 2, 1] * 5, 9) + 2
    compare("gap 2; the lateness goes 0, 1, 2, 3, 4, 4, 4, 3, 2, 1, and again", got, 6, hint)


def rare_spike(answer: Answer) -> None:
    """One very late snapshot does not delay all the others."""
    hint = "Waiting for the worst costs every frame, to save one. Leave out the latest few."
    got = _extra(answer, [0] * 30 + [5] + [0] * 29, 9) + 2
    compare("gap 2; one snapshot of 60 is 5 ticks late", got, 2, hint)


def is_capped(answer: Answer) -> None:
    """It never waits more than MOST_EXTRA for jitter."""
    mistakes = [(MOST_EXTRA, "MOST_EXTRA limits only the extra wait. The gap comes on top.")]
    hint = "More delay means a longer rewind for each shot, and the server limits that."
    got = _extra(answer, [0, 5, 10, 15, 20, 20, 20, 16, 12, 8, 4] * 5, 9, gap=5) + 5
    compare("gap 5; many snapshots are 20 ticks late", got, 5 + MOST_EXTRA, hint, mistakes)


def any_link(answer: Answer) -> None:
    """On random links nine snapshots in ten are on time, with no wait to spare."""
    for rng in kit.random_cases(100):
        spread, power = rng.uniform(0.5, 5), rng.choice((0.5, 1, 3))
        late = [0] + [spread * rng.random() ** power for _ in range(59)]
        rng.shuffle(late)
        extra = _extra(answer, late, rng.uniform(-5000, 5000), rng.randint(1, 6))
        on_time = sum(each <= extra + 0.002 for each in late)
        require(on_time >= 54, f"Only {on_time} of 60 snapshots are on time. At least 54 must be.")
        require(extra <= max(late) + 0.002, "It waits longer than even the latest snapshot needs.")


def trial(answer: Answer) -> str:
    """In the real clients, Bob's screen stops guessing and Ann's waits no longer."""
    experiment = EXERCISE.experiment(answer, 3)
    story = experiment.story
    assert isinstance(story, Buffering)
    is_right = fmean(story.guesses[1]) < 0.1 and story.delay_ms(experiment.bench.shooter) < 40
    require(is_right, f"{story.finding} Use only the two arguments: both clients call it.")
    return story.finding


def advances(answer: Answer) -> None:
    """The render clock reaches a new delay without a jump."""
    answer.needs("advance", "drawn", "wanted")
    for error in 0, 0.05, 3, -3, -6:
        drawn = 100.0
        for frame in range(1, 91):
            before, wanted = drawn, 100 + error + frame
            drawn = answer.ask("advance", "a number", kit.is_number, drawn, wanted)
            hint = (
                f"One frame moved the clock by {drawn - before:.2f}. Keep that from 0.85 to 1.15."
            )
            require(abs(drawn - before - 1) < 0.151, hint)
        hint = "After 90 frames it must have arrived, and stay there."
        compare(f"it starts {error} ticks behind. How far behind now?", wanted - drawn, 0, hint)


EXERCISE = Exercise(
    "loss",
    (
        "Ann's link is slow and steady, and Bob's is quick and uneven. "
        "Your choose_delay() decides how long each screen waits.",
        "Press O, and watch Cid's dots.",
    ),
    {"choose_delay": ("arrivals", "gap")},
    plug_in,
    (steady, uneven, rare_spike, is_capped, any_link),
    trial,
    advances,
    dict.fromkeys((IndexError, ValueError), "When a match starts, there is only one arrival."),
)
