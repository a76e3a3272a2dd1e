"""The answer encodes where the others are, and Bob's screen draws what it decodes.

Each of its messages arrives or is lost with the real datagram for that tick, and so does each
acknowledgement.
"""

import copy
import math
from collections import deque
from functools import partial
from statistics import fmean
from typing import Any

from game.client.techniques import Techniques
from game.lab.bench import Frame
from game.lab.conditions import Conditions
from game.lab.scenes.catalogue import plan_of
from game.lab.subject import Message as Tapped
from game.lab.subject import Subject
from game.rules.bodies import Bodies
from game.rules.units import POSITION_STEPS
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require
from net.interpolation import SnapshotBuffer
from net.rewind import Moment
from net.transport.link import LinkProfile

State = dict[str, int]
Message = tuple[int, int, dict[str, int | None]]
_REMEMBERED_TICKS = 240


class _Ends:
    """One of the answer's senders, and one of its receivers."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self.sender, self.receiver = answer.names["Sender"](), answer.names["Receiver"]()

    def send(self, tick: int, state: State) -> Message:
        def fits(it: Any) -> bool:
            is_triple = isinstance(it, tuple | list) and len(it) == 3
            return is_triple and kit.is_pair(int, int, it[:2]) and isinstance(it[2], dict)

        form = "(tick, the baseline's tick, delta)"
        tick, baseline, delta = self._answer.checked(self.sender.send, form, fits, tick, {**state})
        return tick, baseline, dict(delta)

    def receive(self, message: Message) -> State | None:
        def fits(it: object) -> bool:
            return it is None or (isinstance(it, dict) and all(map(kit.is_number, it.values())))

        given = copy.deepcopy(message)
        state = self._answer.checked(self.receiver.receive, "a state, or None", fits, given)
        return state and dict(state)


class Decoding(kit.AnswerStory):
    def begin(self) -> None:
        self._ends, self._decoded = _Ends(self.answer), SnapshotBuffer[Bodies]()
        self._sent: dict[int, Message] = {}
        self._acks: list[tuple[float, int]] = []  # on their way: when each arrives, and its tick
        self._newest = 0
        self.bench.on_snapshot.append(self._encode)
        self.bench.hack(self.bench.target, self._drawing_what_is_decoded)

    def forget(self) -> None:
        super().forget()
        self.errors = deque[float](maxlen=60)  # in tiles, for each snapshot that was decoded
        self.shares = deque[float](maxlen=60)  # of the state's numbers, that each message held

    def on_frame(self, frame: Frame) -> None:
        sent = frame.sent[1] if frame.sent and frame.subject is self.bench.target else None
        if sent and self._newest and not sent.is_lost:
            self._acks.append((sent.arrives, self._newest))

    def _drawing_what_is_decoded(self, techniques: Techniques) -> Techniques:
        return techniques._replace(pick_snapshots=self._pick)

    def _encode(self, subject: Subject, message: Tapped) -> None:
        world, now = self.bench.world, self.bench.now
        if subject is self.bench.target:
            for _, tick in sorted(ack for ack in self._acks if ack[0] <= now):
                self._ends.sender.acknowledge(tick)
            self._acks = [ack for ack in self._acks if ack[0] > now]
            state = {}
            for key, body in world.bodies().items():
                state[f"x{key}"] = round(body.x * POSITION_STEPS)
                state[f"y{key}"] = round(body.y * POSITION_STEPS)
            self._sent = {t: m for t, m in self._sent.items() if t > world.tick - _REMEMBERED_TICKS}
            self._sent[world.tick] = self._ends.send(world.tick, state)
            self.shares.append(len(self._sent[world.tick][2]) / len(state))

    def _pick(self, real: SnapshotBuffer[Bodies], tick: float) -> tuple[Bodies, Bodies, Moment]:
        snapshot = self.bench.target.client.core.snapshot
        message = self._sent.pop(snapshot.header.tick, None)
        if message and (state := self._ends.receive(message)):
            self._newest, bodies = snapshot.header.tick, {}
            for key, body in snapshot.others.items():
                x, y = (state.get(f"{axis}{key}", 0) / POSITION_STEPS for axis in "xy")
                bodies[key] = body._replace(x=x, y=y)
            self._decoded.add(self._newest, bodies)
            apart = [math.dist(at[:2], snapshot.others[key][:2]) for key, at in bodies.items()]
            self.errors.append(max(apart, default=0))
        picked = real.around(tick)
        return self._decoded.around(tick) if self._newest else picked

    @property
    def finding(self) -> str:
        if not (self.errors and self.shares):
            return ""
        error, share = max(self.errors), fmean(self.shares)
        return (
            f"Bob's copy is up to {error:.2f} tiles wrong. Deltas hold {share:.0%} of the numbers."
        )


def plug_in(answer: Answer) -> Options:
    conditions = Conditions((LinkProfile(80), LinkProfile(80, 0, 10)), 3)
    return {
        "plan": plan_of("loss")._replace(conditions=conditions, story=partial(Decoding, answer))
    }


def _state(tick: int) -> State:
    return {"x": 10 * tick, "y": 7}


def _message_after(answer: Answer, acknowledged: list[int]) -> Message:
    ends = _Ends(answer)
    for tick in 1, 2, 3:
        ends.send(tick, _state(tick))
    for tick in acknowledged:
        ends.sender.acknowledge(tick)
    return ends.send(4, _state(4))


def known_baseline(answer: Answer) -> None:
    """The baseline is the newest state that the client is known to have."""
    sent = "ticks 1 to 3 were sent, with x = 10 * tick and y = 7"
    hint = "Nothing has been acknowledged, so all three may have been lost. Only tick 0 is certain."
    compare(f"{sent}. The baseline for 4?", _message_after(answer, [])[1], 0, hint)
    tick, baseline, delta = _message_after(answer, [2])
    mistakes = [
        (0, "That works, but it sends the whole state every time. Use the acknowledgement.")
    ]
    hint = "The client has said that it has tick 2. It has said nothing about any other."
    compare(f"{sent}; 2 is acknowledged. The baseline for 4?", baseline, 2, hint, mistakes)
    swapped = {"x": -20}, "`diff` takes the baseline first, and the new state second."
    hint = "The delta must be from the baseline that the message names."
    compare(f"{sent}; 2 is acknowledged. Tick 4's delta?", delta, {"x": 20}, hint, [swapped])
    require(tick == 4, "A message starts with its own tick.")
    hint = "When 2 was acknowledged you threw away tick 3, which was still on its way."
    got = _message_after(answer, [2, 3])[1]
    compare(f"{sent}; 2 is acknowledged, and then 3. The baseline for 4?", got, 3, hint)
    hint = "Acknowledgements can come late, or twice. An old one must not move the baseline back."
    got = _message_after(answer, [3, 3, 1])[1]
    compare(f"{sent}; 3 is acknowledged, twice, and then 1. The baseline for 4?", got, 3, hint)


def _received(answer: Answer, *pairs: tuple[int, int]) -> State | None:
    """Each pair is a message's tick and its baseline's. Return what the last is decoded to."""
    ends, state = _Ends(answer), None
    for tick, baseline in pairs:
        state = ends.receive((tick, baseline, {"x": 10 * (tick - baseline)}))
    return state


def decodes(answer: Answer) -> None:
    """The client changes the state that a message names, whichever came last."""
    given = "x is 10 * tick. These (tick, baseline) arrive:"
    for pairs, hint in (
        ([(1, 0)], "Patch the baseline, and return the whole state."),
        ([(1, 0), (2, 0)], "Tick 2 is a change from tick 0, and not from the newest state."),
        ([(1, 0), (2, 0), (3, 0), (5, 2)], "Any state that arrived can become the next baseline."),
    ):
        compare(f"{given} {pairs}", _received(answer, *pairs), {"x": 10 * pairs[-1][0]}, hint)


def ignores_late(answer: Answer) -> None:
    """A message that is late or repeated is ignored."""
    hint = "The client has this tick, or a newer one. Using it would take the game back in time."
    for pairs in [(3, 0), (2, 0)], [(3, 0), (3, 0)], [(1, 0), (4, 1), (2, 0)]:
        compare(f"these (tick, baseline) arrive: {pairs}", _received(answer, *pairs), None, hint)


def bad_links(answer: Answer) -> None:
    """On random bad links every state is exact, and neither side's memory grows."""
    for rng in kit.random_cases(3):
        ends, states, newest = _Ends(answer), {0: State()}, 0
        messages, acks = list[Message](), list[int]()
        for tick in range(3, 1500, 3):
            keys = rng.sample("abcdef", 4)
            states[tick] = {key: rng.randint(-2, 2) for key in keys}
            message = ends.send(tick, states[tick])
            messages += [message] * (0 if 300 < tick < 600 else rng.choice((0, 1, 1, 2)))
            while messages and rng.random() < 0.7:
                message = messages.pop(rng.randrange(len(messages)))
                wanted = states[message[0]] if message[0] > newest else None
                hint = "After a long loss the baseline is very old, and both sides still need it."
                compare(f"the message {message}", ends.receive(message), wanted, hint)
                newest = max(newest, message[0])
                acks += [newest] * rng.choice((0, 1, 1))
            while acks and rng.random() < 0.7:
                ends.sender.acknowledge(acks.pop(rng.randrange(len(acks))))
        for end in ends.sender, ends.receiver:
            hint = "keeps old states for ever. Which can never be a baseline again?"
            require(repr(vars(end)).count("{") < 100, f"The {type(end).__name__} {hint}")


def trial(answer: Answer) -> str:
    """In the real client, with a tenth of the datagrams lost, Bob's copy is exact."""
    story = EXERCISE.experiment(answer, 2.5).story
    assert isinstance(story, Decoding)
    is_right = story.finding and max(story.errors) == 0 and fmean(story.shares) < 0.5
    require(is_right, f"{story.finding} Keep everything in `self`.")
    return story.finding


def packs(answer: Answer) -> None:
    """A small change takes one byte, and any change fits."""
    answer.needs("pack", "numbers")
    answer.needs("unpack", "data")
    for rng in kit.random_cases(60):
        most, size = rng.choice(((60, 1), (8000, 2), (10**12, 7)))
        numbers = [rng.randint(-most, most) for _ in range(rng.randint(0, 5))]
        data = answer.ask("pack", "bytes", lambda it: isinstance(it, bytes), list(numbers))
        got = answer.ask("unpack", "a list", lambda it: isinstance(it, list), data)
        require(got == numbers, f"{numbers} came back as {kit.text(got)}.")
        require(len(data) <= size * len(numbers), f"{numbers} took {len(data)} bytes: too many.")


EXERCISE = Exercise(
    "loss",
    (
        "Bob's link loses a tenth of its datagrams. "
        "Your Sender and Receiver decide where his screen draws Cid.",
        "Set Bob's loss to 0, and restart.",
    ),
    {"Sender": (), "Receiver": ()},
    plug_in,
    (known_baseline, decodes, ignores_late, bad_links),
    trial,
    packs,
    {
        KeyError: "That tick's state is not stored. Was it never kept, or dropped too soon? "
        "Or is this a late message, which should be ignored first?"
    },
)
