"""Decides which parts of the HUD show. A table replaces the readouts, and never overlaps them."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.client.bindings import MOUSE, Bindings
from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.world import MatchState
from game.view.camera import Camera
from game.view.devices import key_name
from game.view.follower import Follower
from game.view.hud import gauges, screens, status
from game.view.hud.banners import Banners
from game.view.hud.canvas import MARGIN, Canvas, box_at, fade, label
from game.view.hud.crosshair import Crosshair
from game.view.hud.dialogs import draw_hints
from game.view.hud.feed import KillFeed
from game.view.hud.markers import Markers
from game.view.hud.scoreboard import table_box
from game.view.palette import GOLD, INK, MUTED, Color, mix

HINT_SECONDS = 12.0
_WEAPON_BAR_CLEARANCE = 90
_CHAT_WIDTH, _CHAT_HEIGHT = 380, 165
_READOUTS_HEIGHT = 160


class HudState(NamedTuple):
    """What the HUD shows that is not in the scene."""

    crosshair: Point | None  # in pixels
    wants_scores: bool
    is_muted: bool
    is_stalled: bool
    is_host: bool = False
    invitations: Sequence[str] = ()
    follower: Follower | None = None  # for a spectator
    bindings: Bindings = MOUSE


class Hud:
    def __init__(self, *, shows_hints: bool) -> None:
        self._feed, self._banners, self._markers = KillFeed(), Banners(), Markers()
        self._crosshair = Crosshair()
        self._death: screens.Death | None = None
        self._hint_seconds = HINT_SECONDS if shows_hints else 0.0
        self._joined_at: float | None = None

    def update(self, scene: Scene, now: float) -> None:
        """Call for every scene, drawn or not, so that no event is missed."""
        self._feed.update(scene, now)
        self._banners.update(scene, now)
        self._markers.update(scene, now)
        self._crosshair.update(scene, now)
        self._death = screens.death_in(scene) or (None if scene.own_body else self._death)
        self._joined_at = now if self._joined_at is None else self._joined_at

    def draw(
        self, canvas: Canvas, camera: Camera, scene: Scene, state: HudState, now: float
    ) -> None:
        if scene.seen.match.state is MatchState.FINISHED:
            screens.draw_results(canvas, scene)
        elif state.wants_scores:
            screens.draw_scores(canvas, scene)
            status.draw_timer(canvas, scene.seen, now, is_host=state.is_host)
        else:
            self._draw_fight(canvas, camera, scene, state, now)
        if state.is_stalled:
            _draw_tag(canvas, "CONNECTION TROUBLE", GOLD, y=86)

    def _draw_fight(
        self, canvas: Canvas, camera: Camera, scene: Scene, state: HudState, now: float
    ) -> None:
        if scene.own_body is None and state.follower is None:
            canvas.dim(0.65)
        self._markers.draw(canvas, camera, scene, now)
        status.draw_timer(canvas, scene.seen, now, is_host=state.is_host)
        if state.invitations and scene.seen.match.state is MatchState.SKIRMISH:
            status.draw_invitations(canvas, state.invitations)
        status.draw_rank(canvas, scene.seen)
        self._feed.draw(canvas, now)
        self._banners.draw_announcement(canvas, now)
        if state.is_muted:
            words = f"SOUND OFF ({key_name(state.bindings.keys.mute).upper()})"
            _draw_tag(canvas, words, MUTED, y=116 if state.is_stalled else 86)
        if state.follower:
            screens.draw_watching(canvas, scene.seen, state.follower)
        elif scene.own_body is None:
            screens.draw_death(canvas, scene, self._death)
        else:
            self._draw_equipment(canvas, camera, scene, state.bindings, now)
        if state.crosshair is not None:
            self._crosshair.draw(canvas, camera, scene, state.crosshair, now)

    def _draw_equipment(
        self, canvas: Canvas, camera: Camera, scene: Scene, bindings: Bindings, now: float
    ) -> None:
        status.draw_health(canvas, scene)
        gauges.draw_energy(canvas, scene, bindings)
        _, own_y = canvas.from_pixel(camera.to_pixel(scene.seen.pawn.position))
        if own_y < canvas.height - _WEAPON_BAR_CLEARANCE:  # long sights can slide you under it
            status.draw_weapons(canvas, scene)
        status.draw_ammunition(canvas, scene)
        gauges.draw_weapon_gauge(canvas, scene, bindings)
        gauges.draw_jam_prompt(canvas, scene, bindings, now)
        hints = fade(now - (self._joined_at or 0.0), self._hint_seconds, out_seconds=0.6)
        self._banners.draw_note(canvas, canvas.height - (180 if hints else 98), now)
        if hints:
            draw_hints(canvas, bindings, hints)


def chat_area(canvas: Canvas, scene: Scene | None = None, state: HudState | None = None) -> FRect:
    """At the left: above your readouts, or where there are none, at the foot of the window."""
    bottom, top = canvas.height - MARGIN, 0.0
    if scene and state:
        if state.wants_scores or scene.seen.match.state is MatchState.FINISHED:
            bottom = canvas.height - 8
            top = table_box(scene.seen, (canvas.middle_x, canvas.middle_y + 40)).bottom + 4
        elif state.follower is None:
            bottom = canvas.height - _READOUTS_HEIGHT
    top = max(top, bottom - _CHAT_HEIGHT)
    return FRect(MARGIN, top, _CHAT_WIDTH, bottom - top)


def _draw_tag(canvas: Canvas, words: str, color: Color, y: float) -> None:
    width = canvas.measure(words, label(color, 11)) + 24
    canvas.panel(box_at((MARGIN + width / 2, y), width, 24), mix(INK, color, 0.15), alpha=0.9)
    canvas.text(words, (MARGIN + width / 2, y + 1), label(color, 11))
