"""The lab, running a learner's answer and loading it again after each save."""

from collections.abc import Callable

import pygame

from game.lab.faults import MAX_CAUSE_LENGTH, UNUSABLE_RESULT, Fault
from game.lab.screen import LabScreen
from game.lab.setup import Setup
from game.maps.layout import Point
from game.util.user_code import describe
from game.view.render.software import Target
from game.workshop.catalogue import Lesson
from game.workshop.checks import exercise_of
from game.workshop.marking import attempt
from game.workshop.result import Outcome, Result


class LiveLab(LabScreen):
    """A file is loaded here only after a child process has run it without a crash or a hang."""

    advice = "Mend that and save the file, and the scene starts again. Esc closes the lab."

    def __init__(self, lesson: Lesson, result: Result, poll: Callable[[], Result | None]) -> None:
        self._exercise, self._poll = exercise_of(lesson), poll
        self._file = result.file
        super().__init__(Setup(self._exercise.scene))
        self._is_first = True
        self._show(result)

    def frame(
        self, surface: Target, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        if result := self._poll():
            self._show(result)
        super().frame(surface, events, pointer, now)

    def _show(self, result: Result) -> None:
        exercise, setups = self._exercise, list[Setup]()
        outcome = result.outcomes[-1]
        if outcome.status != "broken":
            outcome = attempt(
                exercise, result.file, "", lambda: setups.append(exercise.setup(result.file))
            )
        if not setups:
            self.stop(_fault_of(outcome))
            return
        (setup,), title = setups, f"Your code: {result.passed_count} of {result.total} checks"
        setup = setup._replace(plan=setup.plan and setup.plan._replace(title=title))
        self.load(setup, keep_conditions=not self._is_first)
        self._is_first = False

    def _blame(self, error: BaseException) -> Fault:
        cause = f"{UNUSABLE_RESULT} {describe(error)[:MAX_CAUSE_LENGTH]}"
        return super()._blame(error) or Fault(self._file, "", cause)


def _fault_of(outcome: Outcome) -> Fault:
    """The detail is "place: cause", then perhaps the line itself, indented, and then any hint."""
    first, *rest = outcome.detail.split("\n")
    place, _, cause = first.partition(": ")
    source = rest.pop(0).strip() if rest and rest[0].startswith(" ") else ""
    return Fault(place, source, " ".join([cause, *rest]))
