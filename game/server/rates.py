"""How often messages go each way. Their cost grows with the people, so a crowd gets fewer."""

from game.protocol.terms import Rates
from game.server.settings import Settings

CROWD = 24  # with more people connected than this, 30 a second instead of 60
_SLACK = 4  # until this many fewer are left, so that one person's coming and going changes nothing


class RateChooser:
    def __init__(self) -> None:
        self._is_crowded = False

    def choose(self, settings: Settings, people: int) -> Rates:
        """A rate that the settings give stands."""
        self._is_crowded = people > CROWD - _SLACK * self._is_crowded
        usual = 2 if self._is_crowded else 1
        return Rates(settings.snapshot_ticks or usual, settings.send_ticks or usual)
