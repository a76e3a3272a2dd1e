"""The answer chooses which inputs each of Bob's real datagrams carries, and which the server takes.

His client still repeats them all. Those that the answer left out are removed as a datagram arrives.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import Any

from game.lab.bench import Frame
from game.lab.conditions import Conditions
from game.lab.scenes.actor import Part
from game.lab.scenes.catalogue import plan_of
from game.protocol.inputs import decode_repeated, encode_repeated
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require
from net.transport.link import LinkProfile

Datagram = list[tuple[int, Any]]
_MEASURED_INPUTS = 300


def _send(answer: Answer, sender: Any, number: int, new_input: object) -> Datagram:
    def fits(result: object) -> bool:
        return isinstance(result, list) and all(kit.is_pair(int, object, each) for each in result)

    form = "a list of pairs, (number, input)"
    return list(map(tuple, answer.checked(sender.send, form, fits, number, new_input)))


def _new_inputs(answer: Answer, datagram: Datagram, next_number: int) -> list[Any]:
    given = list(datagram), next_number
    return list(answer.ask("new_inputs", "a list", lambda it: isinstance(it, list | tuple), *given))


class Repeating(kit.AnswerStory):
    """It measures how long an input takes, from its frame to its step on the server."""

    def begin(self) -> None:
        self._sender = self.answer.names["Sender"]()
        self._carried: dict[int, Datagram] = {}  # by the first new input of the real datagram
        self._made = [deque[tuple[int, float]]() for _ in self.bench.subjects]
        self._first = self.bench.target.client.core.own.predictor.next_number
        self.size = 0
        connections = self.bench.server.clients.connections.values()
        (self._bob,) = (each for each in connections if each.slot is self.bench.target.slot)
        assert self._bob.datagrams
        self._arrived = self._bob.datagrams.take_messages
        self._bob.datagrams.take_messages = self._thinned  # type: ignore[method-assign,assignment]

    def forget(self) -> None:
        super().forget()
        self.waits_ms = [deque[float](maxlen=_MEASURED_INPUTS) for _ in self.bench.subjects]

    def on_frame(self, frame: Frame) -> None:
        numbers = [each.number for each in frame.sent[0].inputs] if frame.sent else []
        self._made[frame.subject.side] += [(number, frame.now) for number in numbers]
        if frame.subject is self.bench.target and numbers:
            self._sender.acknowledge(frame.subject.client.core.snapshot.header.next_input - 1)
            *_, datagram = (_send(self.answer, self._sender, each, each) for each in numbers)
            self._carried[numbers[0]], self.size = datagram[-_MEASURED_INPUTS:], len(datagram)
            self._carried.pop(numbers[0] - _MEASURED_INPUTS, None)

    def on_tick(self) -> None:
        for subject, made in zip(self.bench.subjects, self._made, strict=True):
            while made and made[0][0] <= subject.slot.queue.acknowledged:
                self.waits_ms[subject.side].append(1000 * (self.bench.now - made.popleft()[1]))

    def _thinned(self, link: LinkProfile, now: float) -> Iterator[bytes]:
        for body in self._arrived(link, now):
            entries = dict(decode_repeated(body))
            datagram, next_number = self._carried.get(max(entries)), self._bob.next_input
            if datagram is not None and next_number is not None:
                # The answer knows nothing of the inputs that were made before the scene began.
                early = [each for each in entries if next_number <= each < self._first]
                taken = early + _new_inputs(self.answer, datagram, max(next_number, self._first))
                body = b"".join(encode_repeated(n, entries[n]) for n in entries if n in taken)
            yield body

    @property
    def finding(self) -> str:
        if not all(self.waits_ms):
            return ""
        ann, bob = (f"{fmean(each):.0f} ms (at worst {max(each):.0f})" for each in self.waits_ms)
        return f"Ann's inputs take {ann}, and Bob's {bob}. He sends {self.size} at once."


def plug_in(answer: Answer) -> Options:
    link = LinkProfile(100, 0, 5)
    plan = plan_of("loss")._replace(
        conditions=Conditions((link, link), 1),
        shooter=Part(((2.0, 2.0), (13.0, 2.0)), pause_seconds=0.2),
        target=Part(((2.0, 6.5), (13.0, 6.5)), pause_seconds=0.2),
        story=partial(Repeating, answer),
        extras=(),
    )
    return {"plan": plan}


def _numbers(answer: Answer, *events: int) -> list[int]:
    """Send each positive number, and acknowledge each negative one. Return the last datagram's."""
    sender, datagram = answer.names["Sender"](), Datagram()
    for event in events:
        if event < 0:
            sender.acknowledge(-event)
        else:
            datagram = _send(answer, sender, event, f"input {event}")
    hint = "Each pair must hold an input's number, and then that same input."
    require(all(each == f"input {number}" for number, each in datagram), hint)
    return [number for number, _ in datagram]


def repeats(answer: Answer) -> None:
    """A datagram carries every input that may have been lost."""
    mistakes = [
        ([5], "If an earlier datagram was lost, nothing will ever bring its input."),
        ([1, 2, 3, 4], "The new input is missing, so every input would go a tick late."),
        ([5, 4, 3, 2, 1], "They go oldest first."),
    ]
    hint = "Any of the earlier datagrams may have been lost, however many there were."
    got = _numbers(answer, 1, 2, 3, 4, 5)
    compare("inputs 1 to 5 are sent. The last datagram?", got, [1, 2, 3, 4, 5], hint, mistakes)


def forgets(answer: Answer) -> None:
    """It stops repeating what the server has acknowledged."""
    mistakes = [
        ([1, 2, 3, 4, 5], "The datagram would grow for ever. The server has inputs 1 to 3."),
        ([3, 4, 5], "An acknowledgement includes its own number."),
        ([1, 2, 4, 5], "An acknowledgement covers all the earlier inputs too."),
        ([2, 3, 4, 5], "One acknowledgement can cover several inputs."),
        ([5], "Input 4 has not been acknowledged, and may have been lost."),
    ]
    hint = "Drop exactly the inputs up to that number. Removing in a loop skips the next item."
    got = _numbers(answer, 1, 2, 3, 4, -3, 5)
    compare("send 1 to 4, acknowledge 3, send 5", got, [4, 5], hint, mistakes)
    hint = "An input's number is not its place in the list."
    got = _numbers(answer, 71, 72, 73, -72, 74)
    compare("send 71 to 73, acknowledge 72, send 74", got, [73, 74], hint)
    hint = "Acknowledgements can come late, or twice. An old one tells you nothing new."
    got = _numbers(answer, 1, 2, 3, 4, -3, -1, -3, 5)
    compare("send 1 to 4, acknowledge 3, then 1, then 3 again, send 5", got, [4, 5], hint)


def once_each(answer: Answer) -> None:
    """The server applies each input once, and never out of turn."""
    datagram = [(7, "a"), (8, "b"), (9, "c")]
    mistakes: list[tuple[object, str]] = [
        (list("abc"), "Input 7 would be applied twice. The server has it already."),
        (["b"], "Input 9 is new too. After 8, it is the next."),
        (["c"], "Input 8 is the one that the server is waiting for."),
        (datagram[1:], "Return the inputs, without their numbers."),
    ]
    for next_number, wanted, hint in (
        (8, "bc", "Skip what the server has, and take the rest."),
        (12, "", "This datagram is late, and the server has all of it."),
        (6, "", "Input 6 is missing, and must be applied first. A later datagram will bring all."),
    ):
        got, given = _new_inputs(answer, datagram, next_number), f"{datagram}, next {next_number}"
        compare(given, got, list(wanted), hint, mistakes if wanted else ())


def bad_links(answer: Answer) -> None:
    """On random links that lose, repeat and reorder, the first datagram through mends it all."""
    for rng in kit.random_cases(10):
        sender, first = answer.names["Sender"](), rng.randint(1, 5000)
        applied, flying = list[Any](), list[Datagram]()
        for number in range(first, first + 120):
            datagram = _send(answer, sender, number, number % 3)
            is_lost = rng.random() < 0.3 or 40 < number - first < 90
            flying += [datagram] * (0 if is_lost else rng.choice((1, 1, 2)))
            while flying and rng.random() < 0.6:
                datagram = flying.pop(rng.randrange(len(flying)))
                hint = "A datagram left out an input that had not been acknowledged."
                require(datagram and datagram[0][0] <= first + len(applied), hint)
                due = max(len(applied), datagram[-1][0] - first + 1)
                applied += _new_inputs(answer, datagram, first + len(applied))
                hint = "Two inputs can be equal, as when a key is held. Only their numbers differ."
                require(applied == [(first + each) % 3 for each in range(due)], hint)
                sender.acknowledge(first + len(applied) - rng.randint(1, 4))


def trial(answer: Answer) -> str:
    """In the real game, a lost datagram delays Bob's input by a tick or two."""
    story = EXERCISE.experiment(answer, 2.5).story
    assert isinstance(story, Repeating)
    waits = story.waits_ms[1]
    require(
        waits and max(waits) < 150 and story.size < 20, f"{story.finding} Keep it all in `self`."
    )
    return story.finding


def ack_bits(answer: Answer) -> None:
    """One acknowledgement says which of 33 datagrams have arrived."""
    answer.needs("ack_bits", "arrived")
    for rng in kit.random_cases(60):
        arrived = set(rng.sample(range(100, rng.choice((106, 150))), 4))
        got = answer.ask("ack_bits", "two ints", partial(kit.is_pair, int, int), set(arrived))
        ages = [max(arrived) - number for number in arrived]
        wanted = max(arrived), sum(2 ** (age - 1) for age in ages if 1 <= age <= 32)
        hint = "The lowest bit is for the datagram before the newest, and there are only 32 bits."
        compare(f"{sorted(arrived)}", list(map(hex, got)), list(map(hex, wanted)), hint)


EXERCISE = Exercise(
    "loss",
    (
        "Both links lose 5% of packets. Ann has TCP. "
        "Bob has UDP, and your code decides what his datagrams carry.",
        "Set both losses to 10%.",
    ),
    {"Sender": (), "new_inputs": ("datagram", "next_number")},
    plug_in,
    (repeats, forgets, once_each, bad_links),
    trial,
    ack_bits,
    {IndexError: "The list can be empty, and an input's number is not its place in it."},
)
