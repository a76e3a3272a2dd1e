"""One scene of the lab, running on the real cores with no window. The screen only draws this."""

from collections import deque
from collections.abc import Sequence

from game.authority.world import Player
from game.bots.bot import Bot
from game.client.techniques import ALL_TECHNIQUES, Techniques
from game.lab.bench import Bench
from game.lab.conditions import Conditions
from game.lab.instruments import Instruments
from game.lab.scenes.actor import Actor, Part
from game.lab.scenes.catalogue import DEFAULT_SCENE, plan_of
from game.lab.scenes.plan import Plan, level_of
from game.lab.subject import Subject
from game.protocol.link_settings import Switch
from game.rules.movement import Motion
from game.rules.perception import Pilot
from game.rules.weapons import Ammo, Loadout
from game.server.game_server import GameServer
from game.server.mods.loader import Mod
from game.server.settings import Settings
from game.server.techniques import ALL_SERVER_TECHNIQUES, ServerTechniques

MAX_NOTES = 20
_SETTLE_SECONDS = 0.15


class Experiment:
    """A server, two clients with scripted players, and the instruments that watch them."""

    def __init__(
        self,
        scene: str = DEFAULT_SCENE,
        *,
        client_techniques: Techniques = ALL_TECHNIQUES,
        server_techniques: ServerTechniques = ALL_SERVER_TECHNIQUES,
        mods: Sequence[Mod] = (),
        pilot: Pilot | None = None,
        notes: deque[str] | None = None,
        conditions: Conditions | None = None,
        switched_off: Switch | None = None,
        seed: int = 0,
        plan: Plan | None = None,
    ) -> None:
        """`pilot` plays the shooter. A mod's log lines and failures are added to `notes`.
        A `plan` is played in place of the catalogue's.

        A scene that starts with a switch off does not if it is given techniques, as those would
        then never run. Raises `ValueError` for an unknown scene or a mod that does not fit.
        """
        self.plan = plan = plan or plan_of(scene)
        self.notes = deque[str](maxlen=MAX_NOTES) if notes is None else notes
        is_usual = (client_techniques, server_techniques) == (ALL_TECHNIQUES, ALL_SERVER_TECHNIQUES)
        if conditions is None and switched_off is None and not is_usual:
            switched_off = Switch(0)
        conditions = conditions or plan.conditions
        if switched_off is not None:
            conditions = conditions._replace(switched_off=switched_off)
        settings = Settings(hold=True, seed=seed, send_ticks=1)
        server = GameServer(level_of(plan, mods), settings, server_techniques, mods=mods)
        self.bench = bench = Bench(server, client_techniques, conditions)
        self.harness = bench.harness
        self.controlled: Subject | None = None  # by the learner
        self._mod_marks = tuple(mark for mod in mods for mark in (mod.file, f"[{mod.name}]"))
        self._pilots = pilot or self._pilot(plan.shooter, seed), self._pilot(plan.target, seed + 1)
        self._take_places()
        self.instruments = instruments = Instruments(bench)
        self.symptoms, self.shots = instruments.symptoms, instruments.shots
        self.story = plan.story(bench, instruments)
        self.began = bench.now
        bench.on_tick.append(self._after_tick)

    @property
    def conditions(self) -> Conditions:
        return self.bench.conditions

    @property
    def finding(self) -> str:
        """The scene's point, as measured so far."""
        return self.story.finding

    def run(self, seconds: float) -> None:
        self.harness.run(seconds)

    def change(self, conditions: Conditions) -> None:
        """Go on under other conditions, and measure afresh once the clients have heard of them."""
        if conditions != self.conditions:
            self.bench.apply(conditions)
            self.symptoms.count_from(self.bench.now + self._settling_seconds())
            self.story.forget()

    def control(self, subject: Subject | None) -> None:
        """Put one player in the hands of `subject.client.controls`, or with `None`, nobody."""
        self.controlled = subject
        for each in self.bench.connected:
            client = each.client
            client.controls.release_all()
            client.pilot = client.controls if each is subject else self._pilots[each.side]

    def _pilot(self, part: Part, seed: int) -> Pilot:
        return Bot(seed) if self.plan.has_bots else Actor(part)

    def _take_places(self) -> None:
        bench, plan = self.bench, self.plan
        bench.target.uses_udp = plan.compares_transports
        for subject, part in zip(bench.subjects, (plan.shooter, plan.target), strict=True):
            bench.connect(subject)
            self._place(subject.player, part)
        for colour, (name, part) in enumerate(plan.extras, start=2):
            player = bench.server.clients.add_bot(name, Actor(part)).player
            roster = bench.world.roster
            roster[player.player_id] = roster[player.player_id]._replace(colour=colour)
            self._place(player, part)
        self.harness.run_until(lambda: all(each.client.scene for each in bench.subjects))
        self.run(self._settling_seconds())
        self.control(None)

    def _place(self, player: Player, part: Part) -> None:
        tuning = self.bench.world.level.tuning
        pawn = player.pawn._replace(motion=Motion(*part.route[0]), protection_ticks=0)
        if part.weapon and (slot := tuning.slot_of(part.weapon)) is not None:
            pawn = pawn._replace(loadout=Loadout({slot: Ammo.full(tuning.weapons[slot])}, slot))
        player.pawn = pawn

    def _settling_seconds(self) -> float:
        """How long a change takes to reach both clients and show on their screens."""
        return max(link.rtt_ms for link in self.conditions.links) / 1000 + _SETTLE_SECONDS

    def _after_tick(self) -> None:
        bench = self.bench
        if not self.plan.is_real_play:
            for player in bench.world.living():
                player.vitals = player.vitals._replace(
                    health=bench.world.level.tuning.player.health
                )
        if self.controlled and self.controlled.ends is None:
            self.control(None)
        log = bench.server.clients.log
        self.notes += [line for line in log if line.startswith(self._mod_marks)]
        log.clear()
