"""A server's messages through a client's session, with two frames of play after each.

An input that starts with 0 follows a sound welcome. Any other brings its own.
"""

from game.client.session import Session
from game.protocol.handshake import Hello
from net.transport import Arrival
from tests.fuzz.traffic import BREAK, fights, recorded
from tests.protocol.test_busy_fight import Brawler


class Playback:
    failure, was_refused = None, False

    def __init__(self):
        self.waiting = []

    def receive(self, now):
        arrivals, self.waiting = [Arrival(now, each) for each in self.waiting], []
        return arrivals

    def send(self, message, now):
        pass

    def close(self):
        pass


def seeds():
    downs = [down for down, _ in fights()]
    return [b"\0" + BREAK.join(down[1:]) for down in downs] + [BREAK.join(d) for d in downs[:3]]


def run(data):
    welcome = recorded(0)[0][0]
    messages = [welcome, *data[1:].split(BREAK)] if data[:1] == b"\0" else data.split(BREAK)
    pipe, pilot = Playback(), Brawler(1)
    session = Session(lambda auth: pipe, Hello("Ann"))
    for number, message in enumerate(messages[:20]):
        pipe.waiting.append(message)
        for now in (number / 20, number / 20 + 0.025):
            if scene := session.frame(now, pilot):
                scene.as_seen_from(scene.seen.pawn.position)
    session.report()
