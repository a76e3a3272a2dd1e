"""The readouts along the edges: time and rank above; health, weapons and ammunition below."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.client.scene import Scene
from game.rules.perception import Perception
from game.rules.units import ticks
from game.rules.weapons import Phase
from game.view.guns import gun_icon, look_of
from game.view.hud.canvas import MARGIN, Canvas, Style, box_at, label
from game.view.hud.wording import clock, counted, ordinal
from game.view.palette import DANGER, FAINT, GOLD, GOOD, INK, MUTED, OWN, SHIELD, TEXT, Color, mix
from game.view.stage.pickups import cross_icon

LOW_HEALTH_SHARE = 0.3
MAX_INVITATIONS = 3
CARD_WIDTH, CARD_HEIGHT = 236, 62
_SLOT_WIDTH, _SLOTS_WIDTH = 92, 720
_MAX_ROUNDS_DRAWN = 40


def draw_timer(canvas: Canvas, seen: Perception, now: float, *, is_host: bool) -> None:
    x, seconds = canvas.middle_x, seen.match.seconds_left(seen.tick)
    if seconds is None:
        canvas.panel(box_at((x, 42), 236, 52))
        canvas.text("SKIRMISH", (x, 33), label(TEXT, 16))
        words, color = _awaited(seen, is_host)
        canvas.text(words, (x, 54), Style(13, color), max_width=220)
        return
    is_double = seen.match.is_double_damage
    canvas.panel(box_at((x, 38), 132, 44))
    canvas.text(clock(seconds), (x, 40), Style(28, DANGER if is_double else TEXT), max_width=120)
    if is_double:
        canvas.panel(
            box_at((x, 74), 156, 22), mix(INK, DANGER, 0.7), 0.85 + 0.15 * math.sin(6 * now)
        )
        canvas.text("DOUBLE DAMAGE", (x, 75), label(TEXT))


def _awaited(seen: Perception, is_host: bool) -> tuple[str, Color]:
    if not seen.match.is_held:
        return "Waiting for another player" if seen.roster else "Waiting for players", MUTED
    return (
        ("Press P to start the match", GOLD)
        if is_host
        else ("Waiting for the host to start", MUTED)
    )


def draw_invitations(canvas: Canvas, invitations: Sequence[str]) -> None:
    """Under the timer, large enough to read out across a room."""
    shown, style, x = invitations[:MAX_INVITATIONS], Style(18, OWN), canvas.middle_x
    width = max(236, *(canvas.measure(address, style, 400) + 28 for address in shown))
    canvas.panel(FRect(x - width / 2, 72, width, 32 + 24 * len(shown)))
    canvas.text("OTHERS JOIN AT", (x, 87), label(MUTED, 10))
    for row, address in enumerate(shown):
        canvas.text(address, (x, 109 + 24 * row), style, max_width=400)


def draw_rank(canvas: Canvas, seen: Perception) -> None:
    own = seen.roster.get(seen.player_id)
    if own is None or len(seen.roster) < 2:
        return
    canvas.panel(FRect(MARGIN, 16, CARD_WIDTH, 52))
    color = GOLD if own.statistic_position == 1 and own.kills else TEXT
    canvas.text(ordinal(own.statistic_position), (MARGIN + 44, 43), Style(28, color), max_width=68)
    x, width = MARGIN + 88, CARD_WIDTH - 98
    score = f"{counted(own.kills, 'kill')} · {counted(own.deaths, 'death')}"
    canvas.text(f"OF {len(seen.roster)} PLAYERS", (x, 33), label(MUTED, 11), "midleft")
    canvas.text(score, (x, 52), Style(14), "midleft", max_width=width)


def draw_health(canvas: Canvas, scene: Scene) -> None:
    health = scene.seen.vitals.health
    share = min(1.0, health / scene.level.tuning.player.health)
    color = DANGER if share <= LOW_HEALTH_SHARE else GOOD
    card = _card(canvas, MARGIN)
    canvas.icon(cross_icon(color, 20 * canvas.unit), (card.x + 25, card.y + 24))
    canvas.text(str(health), (card.x + 44, card.y + 26), Style(30), "midleft", max_width=80)
    if scene.seen.pawn.protection_ticks:
        canvas.text("PROTECTED", (card.right - 14, card.y + 26), label(SHIELD, 11), "midright")
    _meter(canvas, card, color, share, pieces=10)


def draw_ammunition(canvas: Canvas, scene: Scene) -> None:
    loadout = scene.seen.pawn.loadout
    weapon, (magazine, reserve) = (
        scene.level.tuning.weapons[loadout.slot],
        loadout.ammo[loadout.slot],
    )
    card = _card(canvas, canvas.width - MARGIN - CARD_WIDTH)
    color = DANGER if magazine <= weapon.magazine / 4 else TEXT
    spare = canvas.text(
        f"/ {reserve}", (card.right - 14, card.y + 29), Style(16, MUTED), "midright"
    )
    canvas.text(
        str(magazine), (spare.x - 6, card.y + 26), Style(30, color), "midright", max_width=48
    )
    title, style = weapon.name.upper(), label(MUTED, 11)
    if loadout.phase is Phase.RELOADING:
        title, style = "RELOADING", label(GOLD, 11)
        _meter(canvas, card, GOLD, reload_progress(scene), pieces=1)
    elif loadout.is_jammed:
        title, style = "JAMMED", label(DANGER, 11)
        _meter(canvas, card, DANGER, magazine / weapon.magazine, weapon.magazine)
    else:
        _meter(canvas, card, color, magazine / weapon.magazine, weapon.magazine)
    canvas.text(title, (card.x + 14, card.y + 26), style, "midleft", max_width=100)


def reload_progress(scene: Scene) -> float:
    loadout = scene.seen.pawn.loadout
    return 1 - loadout.timer / ticks(scene.level.tuning.weapons[loadout.slot].reload_seconds)


def draw_weapons(canvas: Canvas, scene: Scene) -> None:
    """Every weapon has its place, so that one not yet found shows as something to look for."""
    weapons, loadout = scene.level.tuning.weapons, scene.seen.pawn.loadout
    step = min(_SLOT_WIDTH, _SLOTS_WIDTH / len(weapons))
    for slot, weapon in enumerate(weapons):
        x = canvas.middle_x + (slot - (len(weapons) - 1) / 2) * step
        box, color = box_at((x, canvas.height - MARGIN - 22), step - 6, 44), FAINT
        if slot in loadout.ammo:
            can_fire = any(loadout.ammo[slot]) and not loadout.jammed >> slot & 1
            color = TEXT if can_fire else DANGER
        canvas.panel(box, mix(INK, OWN, 0.16) if slot == loadout.slot else INK)
        if slot == loadout.slot:
            canvas.bar(FRect(box.x + 8, box.bottom - 2, box.width - 16, 2), OWN)
        icon = gun_icon(look_of(weapon), canvas.pixels(min(60, box.width - 6)), color)
        canvas.icon(icon, (x, box.centery + 4))
        if slot < 10:
            key = Style(11, MUTED if slot in loadout.ammo else FAINT)
            canvas.text(str((slot + 1) % 10), (box.x + 9, box.y + 10), key)


def _card(canvas: Canvas, left: float) -> FRect:
    card = FRect(left, canvas.height - MARGIN - CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT)
    canvas.panel(card)
    return card


def _meter(canvas: Canvas, card: FRect, color: Color, share: float, pieces: int) -> None:
    pieces = pieces if pieces <= _MAX_ROUNDS_DRAWN else 1
    step, empty = (card.width - 26) / pieces, mix(INK, FAINT, 0.7)
    for piece in range(pieces):
        box = FRect(card.x + 14 + piece * step, card.bottom - 17, step - 2, 7)
        filled = round(share * pieces - piece, 3)
        canvas.bar(box, color if filled >= 1 else empty)
        if 0 < filled < 1:
            canvas.bar(box.move_to(width=box.width * filled), color)
