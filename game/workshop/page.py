"""Reads a lesson's Markdown, so that the page is the only place where its words are written.

Every page has a title, an introduction, and then the same nine sections. Whatever a learner should
not see too soon is a fold: `<details><summary>A label</summary>`, its text, and `</details>`.
"""

import re
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

FOLD = re.compile(r"<details><summary>(.*?)</summary>\s*(.*?)\s*</details>", re.DOTALL)
_MAX_WIDTH = 100


class Fold(NamedTuple):
    label: str
    text: str


class Prediction(NamedTuple):
    question: str  # with its choices, which are the lines that start "- **A.**" and so on
    letters: list[str]
    answer: str  # It starts with the right letter, as "**B.**".

    @property
    def right_letter(self) -> str:
        return self.answer.lstrip("*")[0]


class Page(NamedTuple):
    title: str  # without the lesson's number
    introduction: str
    sections: dict[str, str]  # from each heading to its Markdown

    def folds(self, heading: str) -> list[Fold]:
        return [Fold(*found) for found in FOLD.findall(self.sections[heading])]

    def unfolded(self, heading: str) -> str:
        """Return what a section shows while its folds are closed."""
        return FOLD.sub("", self.sections[heading]).strip()

    @property
    def prediction(self) -> Prediction:
        question = self.unfolded("Predict")
        letters = re.findall(r"(?m)^- \*\*([A-Z])\.\*\*", question)
        return Prediction(question, letters, self.folds("Predict")[0].text)


def read_page(file: Path) -> Page:
    top, *parts = re.split(r"(?m)^## (.*)\n", file.read_text(encoding="utf-8"))
    title, _, introduction = top.partition("\n")
    sections = dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
    return Page(title.partition(". ")[2], introduction.strip(), sections)


def as_plain_text(markdown: str) -> str:
    """For a terminal: no pictures, links' addresses, bold marks or code fences, and its width."""
    text = re.sub(r"(?m)^!\[(.*)\]\(.*\)$", r"(A picture: \1.)", markdown)
    text = re.sub(r"\[([^\]]*)\]\([^)\s]*\)", r"\1", text)
    text = re.sub(r"\*\*(\S.*?)\*\*", r"\1", text)
    text = re.sub(r"(?ms)^```\w*\n(.*?)\n```", lambda code: textwrap.indent(code[1], "    "), text)
    # A blank line, an item of a list, a row of a table and a line of code each start a new block.
    blocks = re.split(r"\n(?=\n|- |\d\. |\||    )|(?<=\n)\n", text)
    return "\n".join(map(_wrapped, blocks))


def _wrapped(block: str) -> str:
    if block.startswith(("|", "    ")):
        return block
    width = min(shutil.get_terminal_size().columns - 1, _MAX_WIDTH)
    mark = re.match(r"(- |\d\. )?", block)
    margin = " " * len(mark[0] if mark else "")
    words = " ".join(block.split())
    return textwrap.fill(words, width, subsequent_indent=margin, break_on_hyphens=False)
