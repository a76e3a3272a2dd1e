"""What the lab measures. Each instrument watches the bench, and changes nothing on it."""

from game.lab.bench import Bench
from game.lab.instruments.delays import Delays
from game.lab.instruments.ring_watch import RingWatch
from game.lab.instruments.shot_log import ShotLog
from game.lab.instruments.symptoms import Symptoms


class Instruments:
    def __init__(self, bench: Bench) -> None:
        self.symptoms = Symptoms(bench)
        self.shots = ShotLog(bench)
        self.delays = Delays(bench)
        self.ring = RingWatch(bench)
