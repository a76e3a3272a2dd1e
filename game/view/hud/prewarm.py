"""Makes the HUD's fonts and sprites before a fight needs them, one piece on each frame."""

from collections.abc import Iterator

from game.view.hud import banners, indicators, objectives, tags
from game.view.ui.canvas import Canvas, Style

_SIZES = (*range(9, 27), 28, 30, 31, 32)


def prewarm(canvas: Canvas) -> Iterator[object]:
    for size in _SIZES:  # opening a font at a new size takes milliseconds
        yield canvas.measure("0123456789", Style(size))
    yield from indicators.sprites(canvas)
    yield from tags.sprites(canvas)
    yield from objectives.sprites(canvas)
    yield from banners.sprites(canvas)
