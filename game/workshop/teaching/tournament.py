"""A knockout tournament of learners' bots, played on one server.

Each round splits the bots into heats, and the better half of each heat goes on. When all who are
left fit into one match, that is the final.
"""

import math
import random
from collections.abc import Callable, Mapping

from game.lab.watchdog import EndlessLoopError
from game.rules.intent import Intent
from game.rules.level import Level
from game.rules.perception import Perception, Pilot
from game.rules.records import MatchState
from game.server.game_server import GameServer

MAX_HEAT = 8  # More bots than this are hard to follow on a projector.
_SWAP_TICKS = 3  # The next heat comes in this long before the results end, so its map suits it.


class Tournament:
    """Attaches to a server that has no other players. Stop ticking that once `is_over`."""

    def __init__(
        self, server: GameServer, bots: Mapping[str, Pilot], seed: int, tell: Callable[[str], None]
    ) -> None:
        self.champion: str | None = None
        self.news = ""  # what the last match decided, while its results show
        self.is_over = False  # The final's results have had their time.
        self._server, self._tell, self._rng = server, tell, random.Random(seed)
        self._bots = {name: _Entrant(name, pilot, tell) for name, pilot in bots.items()}
        self._through = list(bots)  # They play in the next round.
        self._heats: list[list[str]] = []  # those of this round that are still to come
        self._playing: dict[int, str] = {}  # by player id
        self._round = self._heat = 0
        self._next_heat()
        server.before_inputs.append(self._follow)

    @property
    def _is_final(self) -> bool:
        return self._heat == 1 and not self._heats

    @property
    def title(self) -> str:
        count = self._heat + len(self._heats)
        return (
            "The final" if self._is_final else f"Round {self._round}, heat {self._heat} of {count}"
        )

    def _follow(self) -> None:
        world, match = self._server.world, self._server.world.match
        if match.state is not MatchState.FINISHED:
            self.news = ""
        elif not self.news:
            self._score()
        elif world.tick + _SWAP_TICKS == match.end_tick:
            if self.champion:
                self.is_over = True
            else:
                self._next_heat()

    def _score(self) -> None:
        world = self._server.world
        ranked = [data for data in world.ranking() if data.player_id in self._playing]
        names = [self._playing[data.player_id] for data in ranked]
        scores = ", ".join(f"{name} {data.score}" for name, data in zip(names, ranked, strict=True))
        self._tell(f"{self.title}: {scores}")
        if self._is_final:
            self.champion = names[0]
            self.news = f"{self.champion} wins the tournament."
        else:
            self._through += (better := names[: math.ceil(len(names) / 2)])
            self.news = f"Going on: {', '.join(better)}."
        self._tell(self.news)

    def _next_heat(self) -> None:
        if not self._heats:
            names, self._through = self._rng.sample(self._through, len(self._through)), []
            count = math.ceil(len(names) / MAX_HEAT)
            self._heats = [names[first::count] for first in range(count)]
            self._round, self._heat = self._round + 1, 0
        clients = self._server.clients
        for player_id in self._playing:
            clients.remove_slot(player_id)
        slots = {name: clients.add_bot(name, self._bots[name]) for name in self._heats.pop(0)}
        self._playing = {slot.player.player_id: name for name, slot in slots.items()}
        self._heat += 1


class _Entrant:
    """A learner's bot, which stands still for good once it has been caught in an endless loop."""

    def __init__(self, name: str, pilot: Pilot, tell: Callable[[str], None]) -> None:
        self._name, self._tell = name, tell
        self._pilot: Pilot | None = pilot

    def decide(self, level: Level, seen: Perception) -> Intent:
        try:
            return self._pilot.decide(level, seen) if self._pilot else Intent()
        except EndlessLoopError:
            self._pilot = None
            self._tell(f"{self._name}'s bot is in an endless loop, and has been stopped.")
            return Intent()
