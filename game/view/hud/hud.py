"""Decides which parts of the HUD show. A table replaces the readouts, and never overlaps them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.client.net_samples import Sample
from game.client.profile.bindings import MOUSE
from game.client.scene import Scene
from game.maps.layout import Point
from game.protocol.link_settings import DebugOverrides
from game.rules.records import MatchState
from game.view.camera.camera import Camera
from game.view.camera.follower import Follower
from game.view.camera.frozen_shot import FrozenShot
from game.view.hud import death, gauges, header, results, screens, standings, status
from game.view.hud.badges import Badge, badges_bottom, draw_badges, imposed_badges
from game.view.hud.banners import Banners
from game.view.hud.crosshair import Crosshair
from game.view.hud.fading import Fader
from game.view.hud.feed import KillFeed
from game.view.hud.first_steps import FirstSteps
from game.view.hud.indicators import Indicators, draw_red_edges
from game.view.hud.minimap import Minimap, minimap_box
from game.view.hud.net_graph import draw_net_graph
from game.view.hud.numbers import Numbers
from game.view.hud.objectives import draw_hidden_players, draw_objectives
from game.view.hud.prewarm import prewarm
from game.view.hud.prompts import Prompts, prompts_for
from game.view.hud.shot_reviews import ShotReviews
from game.view.hud.tags import draw_tags
from game.view.palette import GOLD, MUTED
from game.view.ui.canvas import MARGIN, Canvas

_WEAPON_BAR_CLEARANCE = 90
_CHAT_WIDTH, _CHAT_HEIGHT = 380, 165
_READOUTS_HEIGHT = 160
_HISTORY_TOP = 164
_NEWS_TOP = 92
_TROUBLE = Badge("CONNECTION TROUBLE", GOLD)


class HudState(NamedTuple):
    """What the HUD shows that is not in the scene."""

    crosshair: Point | None  # in pixels
    wants_scores: bool
    is_muted: bool
    is_stalled: bool
    is_host: bool = False
    join_addresses: Sequence[str] = ()
    follower: Follower | None = None  # for a spectator
    prompts: Prompts = prompts_for(MOUSE)
    frozen: FrozenShot | None = None
    flashes: bool = True
    imposed: DebugOverrides = DebugOverrides()
    net_samples: Sequence[Sample] | None = None  # while the net graph is on


class Hud:
    def __init__(self, *, shows_controls: bool) -> None:
        self._minimap = Minimap()
        self._first_steps = FirstSteps() if shows_controls else None
        self._prewarming: tuple[float, Iterator[object]] = 0, iter(())  # for a size of window
        self.fader = Fader()
        self._life = 0
        self._begin_match(0)

    def _begin_match(self, number: int) -> None:
        self._match_number = number
        self._feed, self._banners, self._indicators = KillFeed(), Banners(), Indicators()
        self._crosshair, self._numbers, self._reviews = Crosshair(), Numbers(), ShotReviews()
        self._death: death.Death | None = None

    def update(self, scene: Scene, now: float) -> None:
        """Call for every scene, drawn or not, so that no event is missed."""
        if scene.seen.match.current_number != self._match_number:
            self._begin_match(scene.seen.match.current_number)
        if scene.seen.pawn.life != self._life:
            self._life, self._indicators = scene.seen.pawn.life, Indicators()
            self._banners.forget_feats()
        for part in (self._feed, self._banners, self._indicators, self._crosshair, self._numbers):
            part.update(scene, now)
        self._reviews.update(scene, now)
        if self._first_steps:
            self._first_steps.update(scene, now)
        self._death = death.death_in(scene, self._death)

    def prewarm(self, canvas: Canvas, steps: int) -> None:
        if self._prewarming[0] != canvas.unit:
            self._prewarming = canvas.unit, prewarm(canvas)
        for _ in range(steps):
            next(self._prewarming[1], None)

    def draw(
        self, canvas: Canvas, camera: Camera, scene: Scene, state: HudState, now: float
    ) -> None:
        """`scene` must hold only the players in sight."""
        self.prewarm(canvas, steps=1)
        if state.wants_scores:
            screens.draw_scores(canvas, scene)
            header.draw_timer(canvas, scene.seen, now, is_host=state.is_host)
        elif scene.seen.match.state is MatchState.FINISHED:
            results.draw_results(canvas, scene)
        else:
            self._draw_fight(canvas, camera, scene, state, now)
            return
        self.fader.forget()
        draw_badges(canvas, MARGIN, [_TROUBLE] * state.is_stalled)

    def _draw_fight(
        self, canvas: Canvas, camera: Camera, scene: Scene, state: HudState, now: float
    ) -> None:
        is_dead = scene.own_body is None and state.follower is None
        if is_dead and not state.frozen:
            canvas.dim(0.7)
        with canvas.draws.through(Camera(camera.viewport, 1, (0, 0))):
            if state.frozen and self._death:
                draw_red_edges(canvas, camera, 0.5)
                death.draw_frozen_shot(canvas, camera, state.frozen, self._death, now)
            else:
                self._draw_over_arena(canvas, camera, scene, state, now)
        self.fader.begin(canvas, camera, scene, now)
        if state.frozen or (state.follower and state.follower.overview):  # Nobody is fighting.
            self.fader.forget()
        if not state.frozen:  # the killer may be anywhere on the screen
            self._draw_top(canvas, camera, scene, state, now)
        if state.net_samples is not None:
            with self.fader.part(canvas.draws, "net graph"):
                canvas.keep(draw_net_graph, tuple(state.net_samples))
        if state.follower:
            with self.fader.part(canvas.draws, "watching"):
                screens.draw_watching(canvas, scene.seen, state.follower, state.prompts)
        elif is_dead:
            death.draw_death(canvas, scene, self._death)
        else:
            self._draw_equipment(canvas, camera, scene, state.prompts, now)
        if state.crosshair is not None:
            self._crosshair.draw(canvas, camera, scene, state.crosshair, now)

    def _draw_over_arena(
        self, canvas: Canvas, camera: Camera, scene: Scene, state: HudState, now: float
    ) -> None:
        draw_red_edges(canvas, camera, self._indicators.alarm(scene, now, flashes=state.flashes))
        draw_hidden_players(canvas, camera, scene)
        draw_objectives(canvas, camera, scene)
        draw_tags(canvas, camera, scene, self.fader.covered)
        self._indicators.draw(canvas, camera, scene, now)
        self._numbers.draw(canvas, camera, now)
        if state.net_samples is not None:
            self._reviews.draw(canvas, camera, scene, now)

    def _draw_top(
        self, canvas: Canvas, camera: Camera, scene: Scene, state: HudState, now: float
    ) -> None:
        watched_id = state.follower.player_id if state.follower else scene.seen.player_id
        part, news_top = partial(self.fader.part, canvas.draws), _NEWS_TOP
        is_overview = state.follower and state.follower.overview
        with part("header"):
            header.draw_timer(canvas, scene.seen, now, is_host=state.is_host)
            if state.join_addresses and header.awaits_players(scene.seen):
                news_top = header.addresses_bottom(state.join_addresses) + 4
                canvas.keep(header.draw_join_addresses, tuple(state.join_addresses))
            if not is_overview:
                header.draw_standings(canvas, scene.seen, watched_id)
        with part("corner"):
            if is_overview:
                standings.draw_standings(canvas, None, scene.seen)
            else:
                self._minimap.draw(canvas, camera, scene, watched_id)
            canvas.keep(draw_badges, _corner_right(scene, state) + 6, _badges(state))
        with part("feed"):
            self._feed.draw(canvas, now)
        with part("news"):
            self._banners.draw_news(canvas, news_top, now)

    def _draw_equipment(
        self, canvas: Canvas, camera: Camera, scene: Scene, prompts: Prompts, now: float
    ) -> None:
        part = partial(self.fader.part, canvas.draws)
        with part("health"):
            status.draw_health(canvas, scene)
        with part("energy"):
            gauges.draw_energy(canvas, scene, prompts)
        with part("ammunition"):
            status.draw_ammunition(canvas, scene)
        with part("weapon gauge"):
            gauges.draw_weapon_gauge(canvas, scene, prompts)
        gauges.draw_jam_prompt(canvas, scene, prompts, now)
        with part("weapons"):
            _, own_y = canvas.from_pixel(camera.to_pixel(scene.seen.pawn.position))
            # A scope can move the player under the bar.
            if own_y < canvas.height - _WEAPON_BAR_CLEARANCE:
                status.draw_weapons(canvas, scene)
            y = canvas.height - 86
            y -= self._first_steps.draw(canvas, prompts) if self._first_steps else 0
            y -= status.draw_role(canvas, scene, y)
            self._banners.draw_feats(canvas, y, now)


def _corner_right(scene: Scene, state: HudState) -> float:
    """Where the minimap ends, or the overview's scores in its place."""
    is_overview = state.follower and state.follower.overview
    return MARGIN + standings.STANDINGS_WIDTH if is_overview else minimap_box(scene).right


def _badges(state: HudState) -> list[Badge]:
    muted = Badge(f"SOUND OFF ({state.prompts['mute'].upper()})", MUTED)
    return [_TROUBLE] * state.is_stalled + [muted] * state.is_muted + imposed_badges(state.imposed)


def chat_area(
    canvas: Canvas, scene: Scene | None = None, state: HudState | None = None, *, is_open: bool
) -> FRect:
    """At the left: above your readouts, or where there are none, at the foot of the window.

    While it is open, the history reaches up to the minimap and the badges, but it covers no table.
    """
    bottom, top = canvas.height - MARGIN, float(_HISTORY_TOP)
    if scene and state:
        if state.wants_scores:
            bottom, top = canvas.height - 8, screens.scores_box(canvas, scene.seen).bottom + 30
        elif scene.seen.match.state is MatchState.FINISHED:
            bottom, top = canvas.height - 8, results.awards_bottom(canvas) + 4
        elif state.follower is None:
            bottom = canvas.height - _READOUTS_HEIGHT
    if not is_open:
        top = max(top, bottom - _CHAT_HEIGHT)
    elif state:
        top = max(top, badges_bottom(canvas, _badges(state)) + 4)
    return FRect(MARGIN, top, _CHAT_WIDTH, bottom - top)
