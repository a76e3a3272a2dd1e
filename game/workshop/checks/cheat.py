"""The answer's `Budget` stands in for the server's `InputQueue`."""

from typing import Any

from game.lab.scenes.cheats import ThreeCheats
from game.server.lag_compensation import QueuedInput
from game.server.techniques import ServerTechniques
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require
from net.inputs import InputQueue

BANK = 15


def _tick(answer: Answer, budget: Any) -> list[Any]:
    form = "a list of inputs, which may be empty"
    return list(answer.checked(budget.tick, form, lambda it: isinstance(it, list)))


class _TheirQueue(InputQueue[QueuedInput]):
    def __init__(self, answer: Answer, first_number: int) -> None:
        super().__init__(first_number)
        self._answer, self._budget = answer, answer.names["Budget"]()
        self._first_number = self._next_number = first_number

    @property
    def next_number(self) -> int:
        return self._next_number

    @property
    def lead_ticks(self) -> int:
        credits = getattr(self._budget, "credits", 0)  # an answer may count in another way
        return int(max(-BANK, min(BANK, len(self._budget.waiting) - credits)))

    def push(self, item: QueuedInput) -> None:
        self._next_number += 1
        self._budget.receive(item)

    def take(self) -> list[QueuedInput | None]:
        if self._next_number == self._first_number:
            return [None]
        steps = _tick(self._answer, self._budget)
        done = self._next_number - 1 - len(self._budget.waiting)
        self.acknowledged = max(self.acknowledged, done)
        return steps[: 4 * BANK]  # so that an answer that forgets nothing can still be watched


def plug_in(answer: Answer) -> Options:
    return {"server_techniques": ServerTechniques(make_queue=lambda n: _TheirQueue(answer, n))}


def _play(answer: Answer, arrivals: list[int]) -> list[list[int]]:
    """So many inputs, numbered from 1, arrive before each tick. Return what each tick applies."""
    budget, numbers, applied = answer.names["Budget"](), iter(range(1, 99999)), []
    for count in arrivals:
        for _ in range(count):
            budget.receive(next(numbers))
        applied.append(_tick(answer, budget))
    return applied


def separate(answer: Answer) -> None:
    """Each player has a budget of their own."""
    ann, bob = answer.names["Budget"](), answer.names["Budget"]()
    ann.receive(1)
    hint = "Bob was given Ann's input. A list in the class is shared: make it in `__init__`."
    require(not _tick(answer, bob), hint)


def honest(answer: Answer) -> None:
    """An honest player's input is applied on the tick that it arrives, once."""
    mistakes = [
        ([[], [1], [2]], "Every input waits a tick. Earn the credit first, and then spend it."),
        ([[1], [1], [1]], "The same input is applied again. It must leave `waiting`."),
    ]
    hint = "Each tick earns one credit, which is enough for that tick's input."
    if "time" in answer.names:
        hint = "Count calls of `tick`, not seconds. The server's clock is its ticks."
    compare("one input a tick", _play(answer, [1, 1, 1]), [[1], [2], [3]], hint, mistakes)
    compare("no input", _play(answer, [0]), [[]], "With nothing waiting, return an empty list.")


def fast_clock(answer: Answer) -> None:
    """A client at double speed still gets one step a tick."""
    hint = "Three ticks earn three credits, and each step must cost one."
    mistakes = [
        ([[1, 2], [3, 4], [5, 6]], f"Nothing ever limits her. {hint}"),
        ([[2], [4], [6]], "The newest input is applied. They must go in order, oldest first."),
        ([[1], [3], [5]], "Inputs that you cannot afford yet must stay in `waiting`."),
    ]
    if len(_play(answer, [2] * 60)[-1]) == 1:
        mistakes[0] = mistakes[0][0], "She gets a head start. Credits start at 0."
    compare("two inputs a tick", _play(answer, [2, 2, 2]), [[1], [2], [3]], hint, mistakes)


def stall(answer: Answer) -> None:
    """An honest player whose link stalled catches up."""
    hint = "Keep unspent credits, and apply as many inputs as they pay for."
    mistakes = [
        ([1], f"One input a tick punishes bad Wi-Fi: this player stays late for good. {hint}")
    ]
    got = _play(answer, [0, 0, 0, 0, 5])[-1]
    compare("nothing for 4 ticks, and then 5 inputs", got, [1, 2, 3, 4, 5], hint, mistakes)
    got = _play(answer, [0, 0, 0, 0, 2, 9])[-1]
    hint = "Five credits were earned and two spent. With this tick's, that leaves four."
    compare("nothing for 4 ticks, then 2 inputs, then 9", got, [3, 4, 5, 6], hint)


def saving_up(answer: Answer) -> None:
    """Standing still for ten seconds does not buy a dash across the map."""
    steps = sum(map(len, _play(answer, [0] * 600 + [10] * 10)))
    hint = "After earning this tick's credit, a player may hold up to BANK, and no more."
    compare(
        "steps taken: 600 idle ticks, then 10 inputs a tick for 10 ticks", steps, BANK + 9, hint
    )


def flood(answer: Answer) -> None:
    """A flood does not fill the server's memory."""
    hint = "Exactly BANK inputs should be left waiting, before any tick comes."
    budget = answer.names["Budget"]()
    for number in range(1, 101):
        budget.receive(number)
    compare("how many wait, after 100 inputs at once", len(budget.waiting), BANK, hint)
    hint = "Drop the oldest, not the newest: the newest are what the player wants now."
    compare("the next step after those 100", _tick(answer, budget), [101 - BANK], hint)


def any_timing(answer: Answer) -> None:
    """No random timing beats the budget, and no short stall loses an input."""
    for rng in kit.random_cases(30):
        applied = _play(answer, [rng.choice((0, 0, 0, 1, 2, 30)) for _ in range(100)])
        steps = [number for tick in applied for number in tick]
        require(steps == sorted(set(steps)), "An input was applied twice, or out of order.")
        for ticks in range(1, 101):
            count = sum(map(len, applied[:ticks]))
            hint = f"{count} steps in {ticks} ticks. Something other than a tick earns credit."
            require(count <= ticks, hint)
        stalls = [rng.randrange(BANK) for _ in range(12)]
        arrivals = [count for stall in stalls for count in [0] * stall + [stall + 1]]
        hint = "An honest player fell behind. Every stall shorter than BANK must be caught up."
        got = list(map(len, _play(answer, arrivals)))
        require(got == arrivals, f"{hint} These lasted {stalls} ticks.")


def lapses(answer: Answer) -> None:
    """Credit that the end of a stall does not use is lost."""
    dash = len(_play(answer, [0] * 20 + [1] * 10 + [15])[-1])
    if dash > 3:
        raise kit.UntriedError(f"After a pause and ten normal ticks, she can dash {dash} steps.")
    late = sum(map(len, _play(answer, [0] * 12 + [4] * 4)))
    require(late == 16, "A burst that came in four pieces was cut short. Credit lapses too soon.")


def trial(answer: Answer) -> str:
    """In the real server, Ann's fast clock gains her nothing."""
    seconds = 2
    story = EXERCISE.experiment(answer, seconds).story
    assert isinstance(story, ThreeCheats)
    hint = f"She is due about {60 * seconds}. Keep each player's credits in `self`."
    require(abs(story.granted - 60 * seconds) <= BANK, f"{story.finding} {hint}")
    return story.finding


EXERCISE = Exercise(
    "cheater",
    (
        "Ann tries a fast clock, then rapid fire, then forged hits. "
        "Your Budget decides how many steps she gets.",
        "Backspace brings the fast clock back.",
    ),
    {"Budget": ()},
    plug_in,
    (separate, honest, fast_clock, stall, saving_up, flood, any_timing),
    trial,
    lapses,
    {IndexError: "There may be credits and no input. Test that something is waiting."},
)
