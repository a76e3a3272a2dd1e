"""Draws the arena and the HUD of the moment at which a replay stands, and plays its sounds."""

import pygame
from pygame import FRect

from game.client.profile.preferences import Preferences
from game.client.scene import Scene
from game.lab.viewer.bar import BAR_HEIGHT
from game.lab.viewer.playback import Playback
from game.lab.viewer.scenes import AFTERGLOW_TICKS, Scenes, events_of, still
from game.lab.viewer.standings import draw_health_bars
from game.rules.movement import Motion
from game.rules.records import MatchState
from game.rules.units import TICK_SECONDS, along, ticks
from game.view.camera.camera import Camera, look_at
from game.view.camera.follower import ONLOOKER
from game.view.camera.overview import Overview
from game.view.camera.sights import Slide
from game.view.hud import death, header, results, screens, status
from game.view.hud.banners import Banners
from game.view.hud.feed import MAX_LINES, KillFeed
from game.view.hud.indicators import Indicators
from game.view.hud.minimap import Minimap
from game.view.hud.numbers import Numbers
from game.view.hud.objectives import draw_hidden_players, draw_objectives
from game.view.hud.standings import STANDINGS_WIDTH, draw_standings
from game.view.hud.tags import draw_tags
from game.view.sound.cues import charging_in, sounds_of
from game.view.sound.speaker import Speaker
from game.view.stage.stage import Stage
from game.view.ui.canvas import MARGIN, Canvas
from game.view.ui.group import WidgetGroup

_FASTEST_HEARD = 2.0  # any faster is only noise
_RECALLED_TICKS = ticks(6)  # as long as a kill stays in the feed
_LOOK_AHEAD_TILES = 4.5
_TOP = 66


class Picture:
    def __init__(self, playback: Playback, preferences: Preferences) -> None:
        self.overview = Overview(playback.replay.level.arena.layout)
        self.speaker = Speaker()
        self.speaker.volume = preferences.volume_percent / 100
        self.shown: tuple[Camera, Scene] | None = None  # the last frame's, with those in sight
        self._playback, self._flashes = playback, preferences.flashes
        self._scenes, self._stage, self._minimap = Scenes(playback.replay), Stage(), Minimap()
        self._stage.brightness = preferences.brightness_percent / 100
        self._covered: list[pygame.Rect] = []  # by the last frame's HUD

    def draw_arena(self, canvas: Canvas, now: float) -> tuple[Camera, Scene]:
        """`now` is the window's time. Everything that is drawn goes by the replay's."""
        playback, draws = self._playback, canvas.draws
        scene = self._scenes.at(playback.position, playback.viewer, is_paused=playback.is_paused)
        seconds = playback.seconds
        if self._scenes.was_cut:
            self._start_afresh()
        if playback.viewer == ONLOOKER:
            eye, camera = None, self.overview.camera(pygame.Rect((0, 0), draws.size), _room(canvas))
            ear = scene.seen.pawn._replace(motion=Motion(*self.overview.focus))
            scene = scene._replace(seen=scene.seen._replace(pawn=ear))
        else:
            body, eye = scene.own_body, scene.seen.pawn.position
            pointing = along((0, 0), body.aim, _LOOK_AHEAD_TILES) if body else (0, 0)
            focus = self._slide.follow(scene, pointing, seconds, has_pointer=False)
            camera = look_at(focus, draws.size, scene.level.tuning.player)
        self._sound(scene, now)
        scene = self._stage.draw(draws, camera, scene, seconds, eye=eye, flashes=self._flashes)
        for part in (self._banners, self._indicators, self._numbers):
            part.update(scene, seconds)
        self._note_kills(scene, seconds)
        self.shown = camera, scene
        return self.shown

    def draw_hud(self, canvas: Canvas, widgets: WidgetGroup, *, shows_scores: bool) -> None:
        """`canvas.height` is where the readouts end."""
        assert self.shown is not None
        (camera, scene), playback = self.shown, self._playback
        if shows_scores:
            screens.draw_scores(canvas, scene)
        elif scene.seen.match.state is MatchState.FINISHED and not playback.is_inspecting:
            for_anyone = still(playback.replay, playback.position, ONLOOKER)
            results.draw_results(canvas, for_anyone, is_live=False)
        else:
            self._draw_fight(canvas, widgets, camera, scene, playback.seconds)

    def _draw_fight(
        self, canvas: Canvas, widgets: WidgetGroup, camera: Camera, scene: Scene, seconds: float
    ) -> None:
        playback, seen = self._playback, scene.seen
        draw_hidden_players(canvas, camera, scene)
        draw_objectives(canvas, camera, scene)
        draw_tags(canvas, camera, scene, self._covered)
        self._covered = canvas.track_drawing()
        if seen.match.state is MatchState.RUNNING:
            header.draw_timer(canvas, seen, seconds, is_host=False)
        self._feed.draw(canvas, seconds)
        if not playback.is_paused:  # or it would stand in the way for as long as the pause
            self._banners.draw_news(canvas, 92, seconds)
        if seen.player_id == ONLOOKER:
            draw_health_bars(canvas, camera, scene, playback.frame)
            draw_standings(canvas, widgets, seen, playback.watch)
            return
        self._indicators.draw(canvas, camera, scene, seconds)
        self._numbers.draw(canvas, camera, seconds)
        self._minimap.draw(canvas, camera, scene, seen.player_id)
        header.draw_standings(canvas, seen._replace(player_id=ONLOOKER), seen.player_id)
        if playback.is_inspecting:
            return
        if scene.own_body is None:
            death.draw_death(canvas, scene, self._death)
        else:
            for draw in (status.draw_health, status.draw_weapons, status.draw_ammunition):
                draw(canvas, scene)
            status.draw_role(canvas, scene, canvas.height - 86)

    def _start_afresh(self) -> None:
        """Forget what was showing, and recall the kills that would be by now."""
        self._stage.forget()
        self._feed, self._slide = KillFeed(), Slide()
        self._banners = Banners(shows_goal=self._playback.number == 0)  # not after every seek
        self._indicators, self._numbers = Indicators(), Numbers()
        self._death: death.Death | None = None
        replay, viewer, number = self._playback.replay, self._playback.viewer, self._playback.number
        frames = replay.kills[:, 0]
        recent = frames[(number - _RECALLED_TICKS < frames) & (frames <= number - AFTERGLOW_TICKS)]
        for each in sorted(set(recent.tolist()))[-4 * MAX_LINES :]:
            scene = still(replay, each, viewer)
            scene.events.extend(events_of(replay[each], viewer))
            self._note_kills(scene, each * TICK_SECONDS)

    def _note_kills(self, scene: Scene, seconds: float) -> None:
        self._feed.update(scene, seconds)
        self._death = death.death_in(scene, self._death)

    def _sound(self, scene: Scene, now: float) -> None:
        playback = self._playback
        is_seeking = self._scenes.was_cut and playback.number > 0
        is_silent = is_seeking or playback.speed > _FASTEST_HEARD
        is_still = playback.is_paused and not scene.events  # but a single step is heard
        self.speaker.play([] if is_silent or is_still else sounds_of(scene), now)
        self.speaker.sustain(() if is_silent or playback.is_paused else charging_in(scene))


def _room(canvas: Canvas) -> pygame.Rect:
    left = MARGIN + STANDINGS_WIDTH + 8
    box = FRect(left, _TOP, canvas.width - 2 * left, canvas.height - _TOP - BAR_HEIGHT - 4)
    return canvas.to_pixels(box)
