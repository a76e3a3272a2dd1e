"""What each of the three views has to show, gathered between two of the window's frames."""

from collections import deque

from game.client.scene import Scene, SceneEvent, Withdrawn
from game.lab.bench import Bench, Frame
from game.lab.truth import Truth
from game.maps.layout import Point

TRAIL_FRAMES = 26


class Feed:
    def __init__(self) -> None:
        self.scene: Scene | None = None  # the newest
        self.trails: dict[int, deque[Point]] = {}  # where each body was on its last frames
        self._events: list[SceneEvent] = []

    def add(self, scene: Scene) -> None:
        self.scene = scene
        self._events += scene.events
        self.trails = {
            key: self.trails.get(key, deque(maxlen=TRAIL_FRAMES)) for key in scene.bodies
        }
        for key, body in scene.bodies.items():
            self.trails[key].append(body.position)

    def take(self) -> Scene | None:
        """The newest scene, with all the events since the last call."""
        events, self._events = self._events, []
        return self.scene and self.scene._replace(events=events)


class Feeds:
    def __init__(self, bench: Bench) -> None:
        self.server, self.clients = Feed(), (Feed(), Feed())
        self._bench, self._truth = bench, Truth(bench)
        bench.on_frame.append(self._on_frame)
        bench.on_tick.append(self._on_tick)

    def _on_frame(self, frame: Frame) -> None:
        self.clients[frame.subject.side].add(frame.scene)

    def _on_tick(self) -> None:
        self.server.add(self._truth.after_tick())
        if self._bench.target.stay is None:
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
