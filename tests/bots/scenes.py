"""Ways to put a bot on the real server, and to watch what it does."""

from game.bots.bot import Bot
from game.rules.intent import Intent
from tests.staging import Script, place, start


class Watched:
    """A bot whose intents are kept. A rooted one does everything but walk."""

    def __init__(self, seed=1, *, is_rooted=False):
        self.intents = []
        self._bot, self._is_rooted = Bot(seed), is_rooted

    def decide(self, level, seen):
        intent = self._bot.decide(level, seen)
        self.intents.append(intent)
        return intent._replace(move_x=0, move_y=0) if self._is_rooted else intent

    @property
    def has_fired(self):
        return any(intent.held or intent.pressed for intent in self.intents)


def alone(level, at, **state):
    harness = start(level)
    bot = harness.server.lobby.add_bot("Bot", Bot(1)).player
    place(harness, bot, *at, **state)
    return harness, bot


def facing(level, pilot, at, target_at, *, target_does=(), weapon=None):
    """A running match between a bot and a target who stands still unless told otherwise."""
    harness = start(level)
    bot = harness.server.lobby.add_bot("Bot", pilot).player
    target = harness.server.lobby.add_bot("Target", Script([Intent(), *target_does])).player
    harness.run_until(lambda: harness.world.match.number == 1)
    place(harness, bot, *at, weapon=weapon)
    place(harness, target, *target_at)
    return harness, bot, target
