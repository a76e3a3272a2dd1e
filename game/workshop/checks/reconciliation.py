"""The answer keeps the list of inputs, as well as replaying it."""

from collections.abc import Iterable
from functools import partial

from game.client.techniques import Techniques
from game.protocol.link_settings import Switch
from game.protocol.records import PAWN
from game.rules.intent import Input, Intent
from game.rules.movement import Motion
from game.rules.pawn import Pawn
from game.rules.weapons import Events
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, Step, compare, require
from net.rewind import Moment

_MOST_KEPT = 120  # so that an answer that forgets nothing can still be watched
_SENT = "inputs 1 to 5, each one tile to the right"


def _reconcile(answer: Answer, *arguments: object) -> tuple[Pawn, list[Input]]:
    form = "a pair: the state (without the effects that `step` adds), and a list of inputs"

    def fits(result: tuple[Pawn, list[object]]) -> bool:
        return kit.is_pair(Pawn, list, result) and all(isinstance(i, Input) for i in result[1])

    state, kept = answer.ask("reconcile", form, fits, *arguments)
    return state, kept


def plug_in(answer: Answer) -> Options:
    memory: dict[int, tuple[list[Input], int]] = {}  # by player: what was kept; the newest number

    def reconcile(step: Step, confirmed: Pawn, unconfirmed: Iterable[Input]) -> Pawn:
        waiting = list(unconfirmed)
        if not waiting:  # as when a scene starts
            memory.pop(confirmed.player_id, None)
            return confirmed
        kept, newest = memory.get(confirmed.player_id, ([], -1))
        sent = kept + [each for each in waiting if each.number > newest]
        state, kept = _reconcile(answer, confirmed, waiting[0].number - 1, sent, step)
        memory[confirmed.player_id] = kept[-_MOST_KEPT:], waiting[-1].number
        return state

    return {"client_techniques": Techniques(reconcile=reconcile), "switched_off": Switch.SMOOTHING}


def _step(replayed: list[int], state: Pawn, old_input: Input) -> tuple[Pawn, Events]:
    if not isinstance(state, Pawn):
        raise TypeError("step needs a state. It returns a pair: `state, effects = step(...)`")
    if not isinstance(old_input, Input):
        raise TypeError("step needs one whole input, as it comes from `sent`")
    replayed.append(old_input.number)
    return state._replace(motion=Motion(state.motion.x + 1, 0)), []


def _run(
    answer: Answer, x: float, acknowledged: int, first: int = 1, count: int = 5
) -> tuple[float, list[int], list[int]]:
    """Return where the inputs end up, and the numbers of those replayed and of those kept."""
    sent = [Input(number, Intent(1), Moment.at(0)) for number in range(first, first + count)]
    confirmed, replayed = PAWN.blank._replace(motion=Motion(x, 0)), list[int]()
    state, kept = _reconcile(answer, confirmed, acknowledged, sent, partial(_step, replayed))
    return state.motion.x, replayed, [each.number for each in kept]


def forgets(answer: Answer) -> None:
    """Only the inputs that are still on their way are kept."""
    mistakes = [
        ([2, 3, 4, 5], "Input 2 is kept, but `confirmed` already includes it."),
        ([1, 2], "Those are the ones that the server has applied. Keep the others."),
        ([], "The next snapshot may not include 3, 4 and 5 either. Return them, to be kept."),
        ([1, 2, 3, 4, 5], "That list would grow for ever. Leave out the acknowledged inputs."),
    ]
    hint = "Keep exactly the inputs that `confirmed` does not include, in their order."
    given = "inputs 1 to 5; 2 is acknowledged. Which are kept?"
    if (kept := _run(answer, 2, 2)[2]) == [2, 3, 4, 5] and _run(answer, 1, 1)[2][:1] == [2]:
        mistakes.insert(
            0, (kept, "Only some old inputs go. Removing in a loop skips the next item.")
        )
    compare(given, kept, [3, 4, 5], hint, mistakes)
    hint = "An input's number is not its place in the list."
    given = "inputs 101 to 105; 102 is acknowledged. Which are kept?"
    compare(given, _run(answer, 2, 102, first=101)[2], [103, 104, 105], hint)


def replays_the_rest(answer: Answer) -> None:
    """The inputs that the server has not applied are replayed, oldest first."""
    mistakes = [
        ([], "Nothing was replayed, so the keys that are on their way are lost. Use `step`."),
        ([2, 3, 4, 5], "`confirmed` already includes input 2, so it would happen twice."),
        ([1, 2, 3, 4, 5], "`confirmed` already includes inputs 1 and 2. Leave those out."),
        ([5, 4, 3], "Replay them in the order that they were made."),
    ]
    hint = "Each input that the server has not applied must be replayed, once."
    given = "inputs 1 to 5; 2 is acknowledged. Which are replayed?"
    compare(given, _run(answer, 2, 2)[1], [3, 4, 5], hint, mistakes)
    hint = "An input's number is not its place in the list. Use its `number`."
    given = "inputs 101 to 105; 102 is acknowledged. Which are replayed?"
    compare(given, _run(answer, 2, 102, first=101)[1], [103, 104, 105], hint)


def steps_add_up(answer: Answer) -> None:
    """When both sides agree, the player stays where prediction had put them."""
    mistakes = [
        (2, "`step` changes nothing: it returns the next state. Keep that, and return the last."),
        (3, "Each step must start from the one before, not from `confirmed` again."),
    ]
    hint = "Start from `confirmed`, and pass each step's state to the next."
    compare(
        f"{_SENT}; x was 2 after input 2. What is x now?", _run(answer, 2, 2)[0], 5, hint, mistakes
    )


def server_wins(answer: Answer) -> None:
    """When they disagree, the server wins."""
    hint = "Start from `confirmed` every time, and keep no state of your own."
    compare(f"{_SENT}; x was -4 after input 2. And now?", _run(answer, -4, 2)[0], -1, hint)
    hint = "With nothing to replay, the answer is `confirmed`."
    compare(f"{_SENT}; x was 9 after input 5. And now?", _run(answer, 9, 5)[0], 9, hint)


def any_link(answer: Answer) -> None:
    """The same holds for any number of inputs, and for none."""
    for rng in kit.random_cases(100):
        first, count = rng.randint(1, 9000), rng.choice((0, 1, 2, 7, 40, 90))
        acknowledged, x = first - 1 + rng.randint(0, count), rng.randint(-9, 9)
        rest = list(range(acknowledged + 1, first + count))
        given = f"{count} inputs from {first} on; x was {x} after input {acknowledged}. "
        given += "The new x, what is replayed and what is kept?"
        hint = "A slow link has many inputs on their way, and every one of them counts."
        compare(
            given, _run(answer, x, acknowledged, first, count), (x + len(rest), rest, rest), hint
        )


def fade(answer: Answer) -> None:
    """A correction fades out in a tenth of a second, at any frame rate."""
    answer.needs("fade", "offset", "seconds")

    def left(frames: int, seconds: float, offset: float = 1.0) -> float:
        for _ in range(frames):
            given = offset, seconds / frames
            offset = answer.ask("fade", "a number", kit.is_number, *given)
        return offset

    require(0.5 <= left(1, 1 / 60) < 1, "One frame at 60 a second must leave half, or more.")
    require(0 <= left(6, 0.1) <= 0.1, "After 0.1 s, at most a tenth of the offset may be left.")
    for frames in 1, 3, 24:
        hint = "Fast and slow computers must show the same. Two short fades must equal a long one."
        compare(f"offset 1, then 0.1 s in {frames} frames", left(frames, 0.1), left(6, 0.1), hint)
    hint = "An offset of any size or sign must lose the same share."
    compare("offset -3, then 1/60 s", left(1, 1 / 60, -3), -3 * left(1, 1 / 60), hint)


def trial(answer: Answer) -> str:
    """In the real client, no snapshot drags Ann back."""
    experiment = EXERCISE.experiment(answer, 1.5)
    hint = "Replay all the waiting inputs, however many there are."
    require(experiment.symptoms.of(Switch.RECONCILIATION) == 0, f"{experiment.finding} {hint}")
    return experiment.finding


EXERCISE = Exercise(
    "rubber-banding",
    (
        "Each snapshot says where Ann was a round trip ago. "
        "Your reconcile() decides where that leaves her.",
        "Play as Ann, and run in circles.",
    ),
    {"reconcile": ("confirmed", "acknowledged", "sent", "step")},
    plug_in,
    (forgets, replays_the_rest, steps_add_up, server_wins, any_link),
    trial,
    fade,
    {IndexError: "`sent` can be empty, and an input's number is not its place in the list."},
)
