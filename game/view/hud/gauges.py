"""The strips above health and ammunition: energy, heat or charge, and the buttons that use them."""

import math

from pygame import FRect

from game.client.scene import Scene
from game.rules.guard import FULL_ENERGY
from game.rules.tuning import GuardTuning, Weapon
from game.rules.weapons import Loadout, Phase, charge_ratio
from game.view.hud.prompts import Prompts
from game.view.hud.status import CARD_HEIGHT, CARD_WIDTH
from game.view.hud.wording import right_button
from game.view.palette import DANGER, ENERGY, FAINT, FIRE, INK, MUTED, OWN, TEXT, WHITE, Color, mix
from game.view.ui.canvas import MARGIN, Canvas, Style, label

_ROW_HEIGHT = 19
_KEY = label(MUTED, 9)


def draw_energy(canvas: Canvas, scene: Scene, prompts: Prompts) -> None:
    canvas.keep(_draw_energy, int(scene.seen.pawn.guard.energy), scene.level.tuning.guard, prompts)


def draw_weapon_gauge(canvas: Canvas, scene: Scene, prompts: Prompts) -> None:
    loadout = scene.seen.pawn.loadout
    weapon = scene.level.tuning.weapons[loadout.slot]
    charge, heat = charge_ratio(weapon, loadout), heat_share(weapon, loadout)
    canvas.keep(_draw_weapon_gauge, weapon, charge, heat, prompts["second_fire"].split(" or ")[0])


def draw_jam_prompt(canvas: Canvas, scene: Scene, prompts: Prompts, now: float) -> None:
    loadout = scene.seen.pawn.loadout
    if loadout.is_jammed and loadout.phase is not Phase.RELOADING:
        style = Style(22, mix(DANGER, TEXT, 0.2), 0.04, has_outline=True)
        at, words = (canvas.middle_x, canvas.middle_y - 96), f"JAMMED - press {prompts['reload']}"
        canvas.text(words, at, style, alpha=0.85 + 0.15 * math.sin(9 * now))


def heat_share(weapon: Weapon, loadout: Loadout) -> float:
    """At 1, any shot may jam."""
    if weapon.jam is None:
        return 0.0
    is_hot = loadout.is_jammed or loadout.heat >= weapon.jam.after_shots
    return 1.0 if is_hot else loadout.heat / weapon.jam.after_shots


def heat_color(share: float) -> Color:
    return DANGER if share == 1 else FIRE


def _draw_energy(canvas: Canvas, energy: int, tuning: GuardTuning, prompts: Prompts) -> None:
    """A notch marks what a dodge costs, and a move that needs more energy is drawn dark."""
    strip = _strip(canvas, MARGIN, rows=2)
    color = ENERGY if energy >= tuning.dodge_cost else mix(FAINT, ENERGY, 0.4)
    bar = _draw_gauge(canvas, strip, "ENERGY", color, energy / FULL_ENERGY)
    notch = bar.x + bar.width * tuning.dodge_cost / FULL_ENERGY
    canvas.bar(FRect(notch - 1, bar.y, 2, bar.height), INK)
    half = strip.move_to(width=strip.width / 2 + 4)
    for move, cost, x in (("dodge", tuning.dodge_cost, 0), ("shield", tuning.shield_cost, 114)):
        color = TEXT if energy >= cost else FAINT
        _draw_button(canvas, half.move(x, 0), prompts[move], move.title(), color)


def _draw_weapon_gauge(
    canvas: Canvas, weapon: Weapon, charge: float, heat: float, key: str
) -> None:
    rows = 2 if weapon.charge or weapon.jam else 1
    strip = _strip(canvas, canvas.width - MARGIN - CARD_WIDTH, rows)
    if charge or (weapon.charge and not weapon.jam):
        _draw_gauge(canvas, strip, "CHARGE", WHITE if charge == 1 else OWN, charge)
    elif weapon.jam:
        _draw_gauge(canvas, strip, "HEAT", heat_color(heat), heat)
    color = TEXT if weapon.sights or weapon.alternative else FAINT
    _draw_button(canvas, strip, key, right_button(weapon), color)


def _strip(canvas: Canvas, left: float, rows: int) -> FRect:
    height = 10 + rows * _ROW_HEIGHT
    strip = FRect(left, canvas.height - MARGIN - CARD_HEIGHT - 4 - height, CARD_WIDTH, height)
    canvas.panel(strip)
    return strip


def _draw_gauge(canvas: Canvas, strip: FRect, title: str, color: Color, share: float) -> FRect:
    canvas.text(title, (strip.x + 14, strip.y + 16), _KEY, "midleft")
    bar = FRect(strip.x + 72, strip.y + 12, strip.width - 86, 7)
    canvas.progress(bar, share, color)
    return bar


def _draw_button(canvas: Canvas, strip: FRect, key: str, meaning: str, color: Color) -> None:
    x, y = strip.x + 14, strip.bottom - 14
    left = canvas.text(key.upper(), (x, y), _KEY, "midleft", max_width=strip.width / 2.2).right + 7
    canvas.text(meaning, (left, y), Style(12, color), "midleft", max_width=strip.right - 8 - left)
