"""How the software back end makes each shape out of pygame's drawing calls. All is in pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.maps.layout import Point
from game.rules.units import along
from game.view.camera.camera import Camera, Pixel
from game.view.paint import Sketch, solid, white_glow
from game.view.palette import BLACK, UNSEEN, WHITE, Color, dimmed
from game.view.stage.shadows import PointLight, Points

GLOW_LEVELS, SHADOWED_LEVELS = 16, 5  # light dims in steps, so that each step is made once
GLOW_SPACING = 0.65  # in radii: pools of light this close together merge into a line
_ARC_STEPS = 60
_SMALL_PX = 480


def snap(pixels: float) -> int:
    """Round as the shaders do. A half goes up, even if arithmetic has left it a little short."""
    return math.floor(pixels + 0.51)


def in_pixels(points: Points, scale: float, origin: Point) -> list[Point]:
    pixels: list[Point] = (points * scale + complex(*origin)).view(float).reshape(-1, 2).tolist()
    return pixels


def blit(
    surface: pygame.Surface, image: pygame.Surface, at: Point, alpha: float, is_added: bool = False
) -> None:
    width, height = image.size
    corner = (at[0] - width / 2 + 0.51) // 1, (at[1] - height / 2 + 0.51) // 1  # as in `snap`
    if alpha >= 1:
        surface.blit(image, corner, None, pygame.BLEND_RGB_ADD if is_added else 0)
    elif alpha > 0:
        image.set_alpha(round(255 * alpha))
        surface.blit(image, corner)
        # An opaque image that keeps an alpha of 255 is many times slower to draw.
        image.set_alpha(255 if image.get_masks()[3] else None)


def rotozoom(image: pygame.Surface, degrees: float, zoom: float) -> pygame.Surface:
    # At exactly 0, pygame takes another path, which shifts the picture by a pixel.
    return pygame.transform.rotozoom(image, degrees + 0.01, zoom)


def trimmed(image: pygame.Surface, is_added: bool) -> tuple[pygame.Surface, Pixel]:
    """Cut off the margins that would barely show. Also return where the old centre now is."""
    if is_added:
        is_lit = pygame.surfarray.array2d(image) & 0xF8F8F8 != 0
        (xs,), (ys,) = is_lit.any(axis=1).nonzero(), is_lit.any(axis=0).nonzero()
        box = (
            pygame.Rect(xs[0], ys[0], np.ptp(xs) + 1, np.ptp(ys) + 1) if len(xs) else pygame.Rect()
        )
    else:
        box = image.get_bounding_rect(8)
    return image.subsurface(box).copy(), (image.width // 2 - box.x, image.height // 2 - box.y)


@lru_cache(maxsize=6144)
def turned(image: pygame.Surface, degrees: int, is_opaque: bool) -> pygame.Surface:
    """Run-length encoding skips the clear pixels, but then the opacity is slow to change."""
    result = rotozoom(image, degrees, 0.5)
    if is_opaque:
        result.set_alpha(255, pygame.RLEACCEL)
    return result


@lru_cache(maxsize=24)
def stretched(image: pygame.Surface, size: Pixel, tint: Color, degrees: int) -> pygame.Surface:
    """A small picture, such as a ripple or a fireball, comes in the same sizes again and again."""
    scale = _scaled if max(size) <= _SMALL_PX else _scaled.__wrapped__
    result = (
        rotozoom(scale(image, size, 0), degrees, 1) if degrees % 90 else scale(image, size, degrees)
    )
    return result if tint == WHITE else _tinted(result, tint)


@lru_cache(maxsize=160)
def _scaled(image: pygame.Surface, size: Pixel, degrees: int) -> pygame.Surface:
    upright = pygame.transform.rotate(image, degrees) if degrees else image
    return pygame.transform.smoothscale(upright, size[::-1] if degrees % 180 else size)


def glows(
    surface: pygame.Surface, color: Color, centres: Sequence[Point], radius: int, strength: float
) -> None:
    if (level := round(min(1.0, strength) * GLOW_LEVELS)) > 0:
        glow, reach = _glow(color, radius, level)
        surface.fblits([(glow, (x - reach, y - reach)) for x, y in centres], pygame.BLEND_RGB_ADD)


def glow_line(
    surface: pygame.Surface, color: Color, start: Point, end: Point, radius: int, strengths: Point
) -> None:
    steps = 1 + int(math.dist(start, end) / max(2, GLOW_SPACING * radius))
    (x, y), level = start, GLOW_LEVELS * strengths[0] + 0.5
    dx, dy = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    rise = GLOW_LEVELS * (strengths[1] - strengths[0]) / steps
    pools = []
    for step in range(steps + 1):
        glow, reach = _glow(color, radius, int(level + rise * step))
        pools.append((glow, (x + dx * step - reach, y + dy * step - reach)))
    surface.fblits(pools, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=1024)
def _glow(color: Color, radius: int, level: float) -> tuple[pygame.Surface, int]:
    """A pool of light, without the outer part that is too faint to see. With half of its side."""
    color = dimmed(color, level / GLOW_LEVELS)
    reach = math.ceil(radius * math.sqrt(max(0.0, 1 - (2 / max(2, *color)) ** (1 / 3))))
    middle = white_glow(radius).subsurface(radius - reach, radius - reach, 2 * reach, 2 * reach)
    return _tinted(middle, color), reach


def _tinted(image: pygame.Surface, tint: Color, alpha: float = 1) -> pygame.Surface:
    """Multiplying by a blit is several times quicker than by a fill."""
    result = pygame.Surface(image.size, image.get_flags() & pygame.SRCALPHA, 32)
    result.fill((*tint, round(255 * alpha)))
    result.blit(image, special_flags=pygame.BLEND_RGBA_MULT)
    return result


@lru_cache(maxsize=6)
def shadowed_glow(
    color: Color, radius: int, level: int, light: PointLight, scale: float
) -> pygame.Surface:
    glow = _glow(color, radius, level * GLOW_LEVELS / SHADOWED_LEVELS)[0].copy()
    cut_to(glow, light, scale)
    return glow


def cut_to(picture: pygame.Surface, light: PointLight, scale: float) -> None:
    """Cut the shadows out of a picture that has the light at its middle."""
    if not light.is_blocked_within(picture.width / scale / 2):
        return
    lit = in_pixels(light.outline - complex(*light.centre), scale, picture.get_rect().center)
    pygame.draw.polygon(picture, (*BLACK, 0), _outside(lit, picture.get_rect()))


def shade(surface: pygame.Surface, camera: Camera, sight: PointLight) -> None:
    """Fill the viewport with what the floor is to be multiplied by: white where it is in sight.

    A polygon is slow to fill, so it is used for whichever is smaller, the light or the shadows.
    """
    view, seen = camera.viewport, sight.outline * camera.scale + complex(*camera.origin)
    xs, ys = seen.real.clip(view.left, view.right), seen.imag.clip(view.top, view.bottom)
    twice_lit = abs((xs[1:] * ys[:-1] - xs[:-1] * ys[1:]).sum() + xs[0] * ys[-1] - xs[-1] * ys[0])
    is_mostly_lit, lit = twice_lit > view.width * view.height, in_pixels(seen, 1, (0, 0))
    surface.fill(WHITE if is_mostly_lit else UNSEEN, view)
    if is_mostly_lit:
        pygame.draw.polygon(surface, UNSEEN, _outside(lit, view))
    else:
        pygame.draw.polygon(surface, WHITE, lit)


def _outside(outline: list[Point], box: pygame.Rect) -> list[Point]:
    """A frame around a box, with an outline cut out. They are joined at the outline's far left."""
    first = outline.index(min(outline))
    x, y = outline[first]
    left, top, right, bottom = min(box.left, x) - 2, box.top - 2, box.right + 2, box.bottom + 2
    frame = (left, y), (left, top), (right, top), (right, bottom), (left, bottom), (left, y)
    return [*outline[first:], *outline[: first + 1], *frame]


def polygon(
    surface: pygame.Surface,
    color: Color,
    corners: list[Point],
    texture: pygame.Surface | None,
    camera: Camera,
) -> None:
    if texture is None:
        _smooth_polygon(surface, color, corners)
        return
    xs, ys = zip(*corners, strict=True)
    left, top = math.floor(min(xs) + 0.01), math.floor(min(ys) + 0.01)
    box = pygame.Rect(left, top, math.ceil(max(xs) - left), math.ceil(max(ys) - top))
    if len(set(corners)) == 4 and len(set(xs)) == len(set(ys)) == 2:  # It is an upright box.
        surface.fill(color, box := box.clip(surface.get_clip()))
        if box:
            _multiply(surface.subsurface(box), box, texture, camera)
    else:
        box = box.inflate(2, 2).clip(surface.get_clip())
        shape = pygame.Surface(box.size, pygame.SRCALPHA)
        shape.fill((*color, 0))
        _smooth_polygon(shape, color, [(x - box.x, y - box.y) for x, y in corners])
        _multiply(shape, box, texture, camera)
        surface.blit(shape, box)


def _smooth_polygon(surface: pygame.Surface, color: Color, corners: list[Point]) -> None:
    """`aalines` takes a whole number as the middle of a pixel, and `polygon` as its corner."""
    pygame.draw.polygon(surface, color, corners)
    pygame.draw.aalines(surface, color, True, [(x - 0.5, y - 0.5) for x, y in corners])


def _multiply(
    part: pygame.Surface, box: pygame.Rect, texture: pygame.Surface, camera: Camera
) -> None:
    """Multiply the part of the picture that lies in a box by a texture, which repeats."""
    side = max(1, math.floor(texture.width / camera.scale + 0.01))
    (left, top), (right, bottom) = camera.to_point(box.topleft), camera.to_point(box.bottomright)
    for row in range(math.floor(top / side), math.ceil(bottom / side)):
        for column in range(math.floor(left / side), math.ceil(right / side)):
            x, y = camera.to_pixel((column * side, row * side))
            end_x, end_y = camera.to_pixel(((column + 1) * side, (row + 1) * side))
            area = 0, 0, end_x - x, end_y - y
            part.blit(texture, (x - box.x, y - box.y), area, pygame.BLEND_RGB_MULT)


def stroke(surface: pygame.Surface, color: Color, start: Point, end: Point, widths: Point) -> None:
    if surface.get_flags() & pygame.SRCALPHA and start != end:  # A piece is drawn only once.
        _exact_stroke(surface, color, start, end, widths)
        return
    if widths[0] == widths[1] < 2.5:
        pygame.draw.aaline(surface, color, start, end, max(1, round(widths[0])))
        return
    twice = 2 * math.dist(start, end) or 1
    dx, dy = (start[1] - end[1]) / twice, (end[0] - start[0]) / twice
    first, last = max(0.0, widths[0] - 0.5), max(0.0, widths[1] - 0.5)  # smoothing adds to them
    edges = (start, first), (end, last), (end, -last), (start, -first)
    solid(surface, color, [(x + dx * width, y + dy * width) for (x, y), width in edges])


def _exact_stroke(
    surface: pygame.Surface, color: Color, start: Point, end: Point, widths: Point
) -> None:
    """Slower and smoother: each pixel's opacity comes from its distance to the line."""
    box = pygame.Rect(start, (end[0] - start[0], end[1] - start[1]))
    box.normalize()
    box = box.inflate(2 * max(widths) + 6, 2 * max(widths) + 6).clip(surface.get_clip())
    if not box:
        return
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    xs = np.arange(box.left, box.right, dtype=np.float32)[:, None] + (0.5 - start[0])
    ys = np.arange(box.top, box.bottom, dtype=np.float32) + (0.5 - start[1])
    ahead, aside = xs * dx + ys * dy, abs(xs * dy - ys * dx)
    half = (widths[0] + (widths[1] - widths[0]) / length * ahead) / 2
    inside = np.minimum(half + 0.5 - aside, length / 2 + 1 - abs(ahead - length / 2))
    line = pygame.Surface(box.size, pygame.SRCALPHA)
    line.fill(color)
    pygame.surfarray.pixels_alpha(line)[:] = 255 * inside.clip(0, 1)
    surface.blit(line, box)


def arc(
    surface: pygame.Surface, color: Color, centre: Point, radius: int, width: int, share: float
) -> None:
    if share < 1:
        if steps := round(share * _ARC_STEPS):
            blit(surface, _arc(color, radius, width, steps), centre, 1)
        return
    pixel = round(centre[0]), round(centre[1])
    if width >= radius:  # a filled `aacircle` is several times slower than this
        pygame.draw.circle(surface, color, pixel, radius - 1)
    pygame.draw.aacircle(surface, color, pixel, radius, 4 if width >= radius else width)


@lru_cache(maxsize=512)
def _arc(color: Color, radius: int, width: int, steps: int) -> pygame.Surface:
    sketch = Sketch(2 * radius, 2 * radius, 1)
    angles = [math.pi / 2 - math.tau * step / _ARC_STEPS for step in range(steps + 1)]
    outer = [along((0, 0), angle, radius) for angle in angles]
    inner = [along((0, 0), angle, radius - width) for angle in reversed(angles)]
    sketch.polygon(color, outer + inner)
    return sketch.finish()


@lru_cache(maxsize=128)
def panel(size: Pixel, color: Color, alpha: float, radius: int, edge: Color) -> pygame.Surface:
    picture = _rounded(size, edge if radius else color, radius)
    if radius > 1:
        picture.blit(_rounded((size[0] - 2, size[1] - 2), color, radius - 1), (1, 1))
    return _tinted(picture, WHITE, alpha)


def _rounded(size: Pixel, color: Color, radius: int) -> pygame.Surface:
    box, disc = pygame.Surface(size, pygame.SRCALPHA), _disc(radius)
    box.fill(color)
    for is_right in (0, 1):
        for is_low in (0, 1):
            corner = is_right * (size[0] - radius), is_low * (size[1] - radius)
            quarter = 1 + is_right * radius, 1 + is_low * radius, radius, radius
            box.blit(disc, corner, quarter, pygame.BLEND_RGBA_MULT)
    return box


@lru_cache(maxsize=16)
def _disc(radius: int) -> pygame.Surface:
    sketch = Sketch(2 * radius, 2 * radius, 1)
    sketch.disc(WHITE, (0, 0), radius)
    disc = sketch.finish()
    disc.fill((*WHITE, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return disc
