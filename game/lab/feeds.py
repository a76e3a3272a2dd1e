"""What each of the three views has to show, gathered between two of the window's frames."""

import math
from collections import deque

from game.client.scene import Judged, Scene, SceneEvent, Withdrawn
from game.lab.bench import Bench, Frame
from game.lab.truth import Truth
from game.maps.layout import Point
from game.rules.claims import Verdict
from game.rules.events import Damage
from game.rules.intent import PRIMARY, Intent
from game.rules.units import TICK_SECONDS

TRAIL_FRAMES = 26
_UNANNOUNCED = Verdict.CONFIRMED, Verdict.SHOT_NOT_VALIDATED


class Feed:
    def __init__(self) -> None:
        self.scene: Scene | None = None  # the newest
        self.trails: dict[int, deque[Point]] = {}  # where each body was on its last frames
        self.intent = Intent()  # a client's last
        self.clicked_at = -math.inf
        self.callout = "", -math.inf  # such as "Hit!", and when it happened
        # When a client's own player was corrected, from where, and to where.
        self.corrections: deque[tuple[float, Point, Point]] = deque(maxlen=TRAIL_FRAMES)
        self._counted = 0  # corrections
        self._events: list[SceneEvent] = []

    def add(self, scene: Scene) -> None:
        self.scene = scene
        self._events += scene.events
        self.trails = {
            key: self.trails.get(key, deque(maxlen=TRAIL_FRAMES)) for key in scene.bodies
        }
        for key, body in scene.bodies.items():
            self.trails[key].append(body.position)

    def add_frame(self, frame: Frame) -> None:
        before, self._counted = self._counted, frame.subject.client.session.corrections
        if self.scene and self._counted > before:
            # This frame's own steps came after the correction, and are no part of it.
            x, y, vx, vy = frame.scene.seen.pawn.motion
            seconds = len(frame.sent[0].inputs) * TICK_SECONDS if frame.sent else 0
            corrected = x - vx * seconds, y - vy * seconds
            self.corrections.append((frame.now, self.scene.seen.pawn.position, corrected))
        self.add(frame.scene)
        for each in frame.sent[0].inputs if frame.sent else ():
            self.intent = each.intent
            if (each.intent.pressed | each.intent.held) & PRIMARY:
                self.clicked_at = frame.now
        for event in frame.scene.events:
            if isinstance(event, Damage) and event.victim == frame.scene.seen.player_id:
                self.callout = "Hit!", frame.now
            elif isinstance(event, Judged) and event.verdict not in _UNANNOUNCED:
                self.callout = f"Denied: {event.verdict.title}", frame.now

    def take(self) -> Scene | None:
        """The newest scene, with all the events since the last call."""
        events, self._events = self._events, []
        return self.scene and self.scene._replace(events=events)


class Feeds:
    def __init__(self, bench: Bench) -> None:
        self.server, self.clients = Feed(), (Feed(), Feed())
        self._bench, self._truth = bench, Truth(bench)
        bench.on_frame.append(lambda frame: self.clients[frame.subject.side].add_frame(frame))
        bench.on_tick.append(self._on_tick)

    def _on_tick(self) -> None:
        self.server.add(self._truth.after_tick())
        if self._bench.target.ends is None:
            self.clients = self.clients[0], Feed()


def in_colours_of(scene: Scene, player_id: int) -> Scene:
    """Make the scene this player's, so that each player has one colour in all three views."""
    if scene.seen.player_id == player_id:
        return scene
    others = dict(scene.bodies)
    own_body = others.pop(player_id, None)
    # What is withdrawn is named by input number alone, and would now match the wrong player's.
    events: list[SceneEvent] = [each for each in scene.events if not isinstance(each, Withdrawn)]
    seen = scene.seen._replace(player_id=player_id, others=others)
    return scene._replace(seen=seen, own_body=own_body, events=events)
