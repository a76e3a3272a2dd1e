"""Runs a lesson's checks on a file in this process, and describes the first thing that goes wrong.

checking.py starts this module as a child process. Everything else should call that.
"""

import json
import linecache
import re
import runpy
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from game.lab.faults import MAX_CAUSE_LENGTH, UNUSABLE_RESULT
from game.lab.watchdog import EndlessLoopError, stopping_endless_loops
from game.util.user_code import describe, failing_line, place
from game.workshop.catalogue import LESSONS, Lesson
from game.workshop.checks import exercise_of
from game.workshop.checks.kit import (
    Answer,
    BrokenError,
    Exercise,
    UntriedError,
    WrongError,
    is_near,
    is_number,
)
from game.workshop.result import Outcome, Result

_USUAL_ERRORS = {
    "can't set attribute": "A record cannot be changed. `old._replace(x=1)` makes a changed copy.",
    "ZeroDivisionError": "What you divide by is 0 here. Deal with that case first.",
    "IndentationError": "Indent each level by four spaces, and line up the lines of one block.",
    "TabError": "Indent with spaces only.",
    "EOFError": "Nobody can type during a check. Leave out `input()`.",
}


def mark(lesson: Lesson, file: str) -> Iterator[Result]:
    """Yield the result so far before each check, with that check as broken, and then the whole."""
    exercise, answers = exercise_of(lesson), list[Answer]()
    checks = [*exercise.examples, exercise.trial]
    stretch = Outcome(exercise.stretch.__doc__ or "", "untried")
    result = Result(lesson.name, file, len(checks), (), stretch)

    def adding(outcome: Outcome) -> Result:
        return result._replace(outcomes=(*result.outcomes, outcome))

    yield adding(Outcome("The file runs.", "broken"))
    loaded = attempt(exercise, file, "The file runs.", lambda: answers.append(exercise.load(file)))
    if loaded.status != "passed":
        yield adding(loaded)
        return
    for check in checks:
        yield adding(Outcome(title := check.__doc__ or "", "broken"))
        outcome = attempt(exercise, file, title, check, *answers)
        if outcome.status == "wrong":
            outcome = outcome._replace(detail=outcome.detail + _changed_constants(lesson, *answers))
        result = adding(outcome)
        if outcome.status != "passed":
            yield result
            return
    yield result._replace(stretch=stretch._replace(status="broken"))
    yield result._replace(
        stretch=attempt(exercise, file, stretch.title, exercise.stretch, *answers)
    )


def attempt(
    exercise: Exercise, file: str, title: str, check: Callable[..., str | None], *given: Answer
) -> Outcome:
    """Run something that calls a learner's code. Whatever happens becomes an outcome."""
    try:
        with stopping_endless_loops(lambda name: name == file):
            return Outcome(title, "passed", check(*given) or "")
    except UntriedError as error:
        return Outcome(title, "untried", str(error))
    except WrongError as error:
        return Outcome(title, "wrong", str(error))
    except BrokenError as error:
        message = str(error)
    except (Exception, SystemExit, EndlessLoopError) as error:
        message = _explain(exercise, file, error)
    return Outcome(title, "broken", _with_context(message, file))


def _changed_constants(lesson: Lesson, answer: Answer) -> str:
    """A changed number of the starter's can be the true cause of any failure."""
    return "".join(
        f"\nNote: You have changed {name}. The checks expect the starter's {given:g}."
        for name, given in runpy.run_path(str(lesson.starter)).items()
        if name.isupper() and is_number(given) and not is_near(answer.names.get(name, given), given)
    )


def _explain(exercise: Exercise, file: str, error: BaseException) -> str:
    line, cause = failing_line(error, file), describe(error)[:MAX_CAUSE_LENGTH]
    if isinstance(error, EndlessLoopError):
        cause = str(error)
    elif line is None:
        cause = f"{UNUSABLE_RESULT} {cause}"
    hint = exercise.error_hints.get(type(error)) if line else None
    return f"{place(file, line)}: {cause}" + f"\nHint: {hint}" * bool(hint)


def _with_context(message: str, file: str) -> str:
    """Add the line that a message blames, and a hint if it is one of Python's usual complaints."""
    first, *rest = message.split("\n")
    if not rest:
        rest = [f"Hint: {hint}" for words, hint in _USUAL_ERRORS.items() if words in first]
    if blamed := re.match(rf"{re.escape(file)}, line (\d+)", first):
        linecache.checkcache(file)
        rest.insert(0, f"    {linecache.getline(file, int(blamed[1])).strip()[:200]}")
    return "\n".join([first, *rest])


if __name__ == "__main__":
    with Path(sys.argv[3]).open("w", encoding="utf-8") as report:
        for so_far in mark(LESSONS[sys.argv[1]], sys.argv[2]):
            print(json.dumps(so_far), file=report, flush=True)
