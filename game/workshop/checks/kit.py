"""What every lesson's checks are made of.

A check is a function whose docstring is its title. It raises `WrongError` with a hint. The
examples come first, with numbers small enough to work by hand, and then seeded random cases. The
trial comes last, and runs the answer in the real server and clients. The stretch task's check runs
only when all of those have passed.
"""

import math
import random
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from game.client.techniques import Techniques
from game.lab.bench import Bench
from game.lab.experiment import Experiment
from game.lab.faults import GivenCodeError
from game.lab.instruments import Instruments
from game.lab.scenes.catalogue import plan_of
from game.lab.scenes.story import Story
from game.lab.setup import Setup
from game.rules.intent import Input
from game.rules.level import Level
from game.rules.pawn import Pawn
from game.rules.weapons import Events
from game.util import user_code
from net.prediction import predict, reconcile

Options = dict[str, Any]  # for `Experiment` and `Setup`
Step = Callable[[Pawn, Input], tuple[Pawn, Events]]


class WrongError(Exception):
    """The answer ran, and did the wrong thing."""


class UntriedError(Exception):
    """The answer makes no attempt at the stretch task."""


class BrokenError(GivenCodeError):
    """The answer cannot run at all. The text names its file and line."""


class Answer(NamedTuple):
    file: str
    names: Mapping[str, Any]  # that the file defines

    def needs(self, name: str, *parameters: str) -> None:
        """Raise unless the file defines this function of a stretch task."""
        if name not in self.names:
            raise UntriedError(f"Add `{name}({', '.join(parameters)})` to your file to try it.")
        self.check_signature(name, parameters)

    def check_signature(self, name: str, parameters: Sequence[str]) -> None:
        try:
            user_code.check_function(name, self.names[name], parameters)
        except ValueError as error:
            line = user_code.defining_line(self.names[name], self.file)
            raise BrokenError(f"{user_code.place(self.file, line)}: {error}") from None

    def ask(self, name: str, form: str, fits: Callable[[Any], object], *arguments: object) -> Any:
        """Call one of its functions, which must return something of this form."""
        return self.checked(self.names[name], form, fits, *arguments)

    def checked(self, function: Any, form: str, fits: Callable[[Any], object], *given: Any) -> Any:
        result = function(*given)
        if fits(result):
            return result
        where = user_code.place(self.file, user_code.defining_line(function, self.file))
        found = "nothing: is a `return` missing?" if result is None else f"{reprlib.repr(result)}."
        name = getattr(function, "__name__", "it")
        raise BrokenError(f"{where}: {name} must return {form}, but returned {found}")


class Exercise(NamedTuple):
    scene: str
    captions: tuple[str, str]  # for the lab: what to look at, and what to try
    functions: Mapping[str, Sequence[str]]  # that an answer defines, and their parameters
    plug_in: Callable[[Answer], Options]
    examples: Sequence[Callable[[Answer], None]]
    trial: Callable[[Answer], str]  # returns what it measured
    stretch: Callable[[Answer], str | None]
    error_hints: Mapping[type[BaseException], str] = {}

    def load(self, file: str) -> Answer:
        """Run the file's top level, or raise `BrokenError`."""
        try:
            source = user_code.read_source(Path(file), file, "lesson's answer")
            _, names = user_code.run_source("hindsight_answer", file, source)
        except FileNotFoundError:
            raise BrokenError(f"{file}: there is no such file.") from None
        except ValueError as error:
            raise BrokenError(str(error)) from None
        for name, parameters in self.functions.items():
            if name not in names:
                raise BrokenError(f"{file}: it must define `{name}({', '.join(parameters)})`.")
            Answer(file, names).check_signature(name, parameters)
        return Answer(file, names)

    def setup(self, file: str) -> Setup:
        options, (explanation, suggestion) = self.plug_in(self.load(file)), self.captions
        plan = options.pop("plan", plan_of(self.scene))
        plan = plan._replace(explanation=explanation, suggestion=suggestion)
        return Setup(self.scene, plan=plan, **options)

    def experiment(self, answer: Answer, seconds: float) -> Experiment:
        experiment = Experiment(self.scene, **self.plug_in(answer))
        experiment.run(seconds)
        return experiment


class AnswerStory(Story):
    """A lesson's own scene, which joins an answer to the real cores and measures the result."""

    def __init__(self, answer: Answer, bench: Bench, instruments: Instruments) -> None:
        self.answer = answer
        super().__init__(bench, instruments)


def random_cases(count: int = 200) -> list[random.Random]:
    """Return a seeded generator for each case, so that a failure repeats until it is mended."""
    return [random.Random(seed) for seed in range(count)]


def require(holds: object, hint: str) -> None:
    if not holds:
        raise WrongError(f"Hint: {hint}")


def compare(
    given: str, got: object, wanted: object, hint: str, mistakes: Iterable[tuple[object, str]] = ()
) -> None:
    """`mistakes` pairs the result of each usual mistake with a better hint."""
    if not is_near(got, wanted):
        hint = next((better for result, better in mistakes if is_near(got, result)), hint)
        lines = f"Given:  {given}", f"Wanted: {text(wanted)}", f"Got:    {text(got)}"
        raise WrongError("\n".join([*lines, f"Hint: {hint}"]))


def is_near(got: object, wanted: object) -> bool:
    if isinstance(got, tuple | list) and isinstance(wanted, tuple | list):
        return len(got) == len(wanted) and all(map(is_near, got, wanted))
    if isinstance(got, int | float) and isinstance(wanted, int | float):
        return math.isclose(got, wanted, abs_tol=0.002)
    return got == wanted


def text(value: object) -> str:
    if isinstance(value, tuple | list):
        inside = ", ".join(map(text, value[:20])) + (", ..." if len(value) > 20 else "")
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{round(value, 3) + 0:g}" if isinstance(value, float) else reprlib.repr(value)


def is_numbers(count: int, value: object) -> bool:
    return (
        isinstance(value, tuple | list)
        and len(value) == count
        and all(isinstance(each, int | float) and math.isfinite(each) for each in value)
    )


def is_number(value: object) -> bool:
    return is_numbers(1, [value])


def is_pair(first: type, second: type, value: object) -> bool:
    return (
        isinstance(value, tuple | list)
        and len(value) == 2
        and isinstance(value[0], first)
        and isinstance(value[1], second)
    )


def stepping_with(change: Callable[[Level, Pawn, Input], tuple[Pawn, Events]]) -> Techniques:
    """A client that predicts and replays with another step function, on its own copy of the map."""

    def changed(step: Step) -> Step:
        return partial(change, cast("partial[object]", step).args[0])  # it is bound to a level

    return Techniques(
        predict=lambda step, pawn, new_input: predict(changed(step), pawn, new_input),
        reconcile=lambda step, pawn, inputs: reconcile(changed(step), pawn, inputs),
    )
