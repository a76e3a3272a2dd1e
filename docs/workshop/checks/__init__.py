"""For each lesson: how its answer plugs into the real cores, and what a right one does."""

import importlib

from docs.workshop.checks.kit import Lesson


def lesson_called(name: str) -> Lesson:
    lesson: Lesson = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").LESSON
    return lesson
