"""The strips above health and ammunition: energy, heat or charge, and the buttons that use them."""

import math

from pygame import FRect

from game.client.bindings import Bindings
from game.client.scene import Scene
from game.rules.guard import FULL_ENERGY
from game.rules.tuning import Weapon
from game.rules.weapons import Loadout, Phase, charge_ratio
from game.view.devices import key_name
from game.view.hud.canvas import MARGIN, Canvas, Style, box_at, label
from game.view.hud.status import CARD_HEIGHT, CARD_WIDTH
from game.view.hud.wording import right_button
from game.view.palette import DANGER, ENERGY, FAINT, FIRE, INK, MUTED, OWN, TEXT, WHITE, Color, mix

_ROW_HEIGHT = 19
_KEY = label(MUTED, 9)


def draw_energy(canvas: Canvas, scene: Scene, bindings: Bindings) -> None:
    """A notch marks what a dodge costs, and a move that cannot be paid for goes dark."""
    energy, tuning = scene.seen.pawn.guard.energy, scene.level.tuning.guard
    strip = _strip(canvas, MARGIN, rows=2)
    color = ENERGY if energy >= tuning.dodge_cost else mix(FAINT, ENERGY, 0.4)
    bar = _draw_gauge(canvas, strip, "ENERGY", color, energy / FULL_ENERGY)
    notch = bar.x + bar.width * tuning.dodge_cost / FULL_ENERGY
    canvas.bar(FRect(notch - 1, bar.y, 2, bar.height), INK)
    dodge, shield = (key_name(key).upper() for key in (bindings.keys.dodge, bindings.keys.shield))
    moves = (dodge, "Dodge", tuning.dodge_cost, 14), (shield, "Shield", tuning.shield_cost, 132)
    for key, move, cost, x in moves:
        _draw_button(canvas, strip, x, key, move, TEXT if energy >= cost else FAINT)


def draw_weapon_gauge(canvas: Canvas, scene: Scene, bindings: Bindings) -> None:
    loadout = scene.seen.pawn.loadout
    weapon = scene.level.tuning.weapons[loadout.slot]
    rows = 2 if weapon.charge or weapon.jam else 1
    strip = _strip(canvas, canvas.width - MARGIN - CARD_WIDTH, rows)
    charge, heat = charge_ratio(weapon, loadout), heat_share(weapon, loadout)
    if charge or (weapon.charge and not weapon.jam):
        _draw_gauge(canvas, strip, "CHARGE", WHITE if charge == 1 else OWN, charge)
    elif weapon.jam:
        _draw_gauge(canvas, strip, "HEAT", heat_color(heat), heat)
    color = TEXT if weapon.sights or weapon.alternative else FAINT
    key = "RIGHT CLICK" if bindings.uses_pointer else key_name(bindings.keys.second_fire).upper()
    _draw_button(canvas, strip, 14, key, right_button(weapon), color)


def draw_jam_prompt(canvas: Canvas, scene: Scene, bindings: Bindings, now: float) -> None:
    loadout = scene.seen.pawn.loadout
    if loadout.is_jammed and loadout.phase is not Phase.RELOADING:
        box = box_at((canvas.middle_x, canvas.middle_y + 110), 244, 40)
        canvas.panel(box, mix(INK, DANGER, 0.7), 0.9 + 0.1 * math.sin(12 * now))
        words = f"JAMMED - press {key_name(bindings.keys.reload)}"
        canvas.text(words, (box.centerx, box.centery + 1), Style(21, spacing=0.04))


def heat_share(weapon: Weapon, loadout: Loadout) -> float:
    """At 1, any shot may jam."""
    if weapon.jam is None:
        return 0.0
    is_hot = loadout.is_jammed or loadout.heat >= weapon.jam.after_shots
    return 1.0 if is_hot else loadout.heat / weapon.jam.after_shots


def heat_color(share: float) -> Color:
    return DANGER if share == 1 else FIRE


def _strip(canvas: Canvas, left: float, rows: int) -> FRect:
    height = 10 + rows * _ROW_HEIGHT
    strip = FRect(left, canvas.height - MARGIN - CARD_HEIGHT - 4 - height, CARD_WIDTH, height)
    canvas.panel(strip)
    return strip


def _draw_gauge(canvas: Canvas, strip: FRect, title: str, color: Color, share: float) -> FRect:
    canvas.text(title, (strip.x + 14, strip.y + 16), _KEY, "midleft")
    bar = FRect(strip.x + 72, strip.y + 12, strip.width - 86, 7)
    canvas.bar(bar, mix(INK, FAINT, 0.7))
    canvas.bar(bar.move_to(width=bar.width * share), color)
    return bar


def _draw_button(
    canvas: Canvas, strip: FRect, indent: float, key: str, meaning: str, color: Color
) -> None:
    y = strip.bottom - 14
    left = canvas.text(key, (strip.x + indent, y), _KEY, "midleft").right + 7
    canvas.text(meaning, (left, y), Style(12, color), "midleft", max_width=strip.right - 8 - left)
