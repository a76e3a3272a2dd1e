"""The bots that run on the server. They fill free places, and give them up to people."""

import itertools

from game.authority.interest import perceive
from game.authority.public_tables import public_tables
from game.bots.bot import Bot
from game.bots.names import BOT_NAMES
from game.bots.skill import SKILLS
from game.rules.intent import Input
from game.server.core import AuthoritativeServer
from game.server.lag_compensation import QueuedInput
from net.rewind import Moment


class ServerBots:
    """Attaches to a server, keeps the wanted number of bots in it, and queues their inputs."""

    def __init__(self, server: AuthoritativeServer) -> None:
        self.wanted = server.settings.bots
        self.skill = server.settings.bot_skill
        self._server = server
        self._tables = public_tables(server.world)
        server.before_inputs.append(self._queue_inputs)
        server.every_second.append(self.fill)
        server.clients.make_room = self.fill
        self.fill()

    def fill(self, keep_free: int = 0) -> None:
        """Add or remove bots until there are as many as are wanted and fit."""
        clients, world = self._server.clients, self._server.world
        wanted = max(0, min(self.wanted, clients.free_places - keep_free))
        playing = [player_id for player_id, slot in clients.slots.items() if slot.gives_way]
        for player_id in reversed(playing[wanted:]):
            clients.remove_slot(player_id)
        for _ in range(wanted - len(playing)):
            used = {data.nickname for data in world.roster.values()}
            names = itertools.chain((name for name in BOT_NAMES if name not in used), BOT_NAMES)
            clients.add_bot(next(names), self._new_bot()).gives_way = True

    def set_skill(self, skill: str) -> None:
        """Change the skill of the bots that are playing. They keep their names and scores."""
        if skill != self.skill:
            self.skill = skill
            for slot in self._server.clients.slots.values():
                if slot.gives_way:
                    slot.bot = self._new_bot()

    def _new_bot(self) -> Bot:
        return Bot(self._server.world.rng.getrandbits(32), SKILLS[self.skill])

    def _queue_inputs(self) -> None:
        """A bot is given every body. It ignores those that would not be on its screen."""
        world, bodies = self._server.world, self._server.history.latest
        present = Moment.at(world.tick)
        self._tables = public_tables(world, self._tables)
        bots = [(slot, slot.bot) for slot in self._server.clients.slots.values() if slot.bot]
        # The bots share a budget for finding paths, so none may always be asked first.
        for slot, bot in world.shuffled(bots):
            player = slot.player
            seen = perceive(world, bodies, player, self._tables)
            if goals := player.goals or world.mode.goals(world, player.player_id):
                seen = seen._replace(goals=goals)
            intent = bot.decide(world.level, seen)
            decided = Input(slot.queue.next_number, intent.rounded(), present)
            slot.queue.push(QueuedInput(decided, world.tick))
