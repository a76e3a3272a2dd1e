"""The stories in which the shooter has changed her client. The server is the usual one."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from game.client.scene import Judged
from game.client.techniques import Techniques
from game.lab.bench import Frame
from game.lab.scenes.actor import Actor
from game.lab.scenes.story import Story
from game.lab.scenes.triggers import Steadily
from game.rules.claims import HitClaim, ShotClaim, Verdict
from game.rules.intent import PRIMARY, Input
from game.rules.level import Level, make_level
from game.rules.pawn import Pawn, step_pawn
from game.rules.shot import Shot
from game.rules.weapons import Events, Phase

CHEAT_SECONDS = 4.0
SPEED, RAPID_FIRE, FORGED_HITS = range(3)
_CLOCK_SPEED = 2.0
_RAPID_GAP_SECONDS = 0.07
_WIDE_TILES = 1.2
_LEFT_OVER_TICKS = 12  # in which a click from the last turn can still fire

Step = Callable[[Pawn, Input], tuple[Pawn, Events]]


def _predicting_with(step: Step, honest: Techniques) -> Techniques:
    return honest._replace(
        predict=lambda _, pawn, new_input: honest.predict(step, pawn, new_input),
        reconcile=lambda _, pawn, inputs: honest.reconcile(step, pawn, inputs),
    )


def _step_without_cooldown(level: Level, pawn: Pawn, tick_input: Input) -> tuple[Pawn, Events]:
    if pawn.loadout.phase is Phase.FIRING and tick_input.intent.pressed & PRIMARY:
        pawn = pawn._replace(loadout=pawn.loadout.entering(Phase.READY, 0))
    return step_pawn(level, pawn, tick_input)


class NoWall(Story):
    """Her client predicts on a copy of the map that has no walls."""

    def begin(self) -> None:
        arena, tuning = self.bench.world.level
        self._wall_x = max(x for x, _ in arena.layout.walls[0].corners)
        step = partial(step_pawn, make_level(arena.layout._replace(walls=()), tuning))
        self.bench.hack(self.bench.shooter, partial(_predicting_with, step))
        self.crossings = Counter[str]()
        self._is_past: dict[str, bool] = {}

    def on_tick(self) -> None:
        self._note("server", self.bench.shooter.player.pawn)

    def on_frame(self, frame: Frame) -> None:
        if frame.subject is self.bench.shooter:
            self._note("screen", frame.scene.seen.pawn)

    def _note(self, where: str, pawn: Pawn) -> None:
        is_past = pawn.motion.x > self._wall_x
        self.crossings[where] += is_past and not self._is_past.get(where)
        self._is_past[where] = is_past

    @property
    def finding(self) -> str:
        screen, server = self.crossings["screen"], self.crossings["server"]
        return f"Times through the wall: {screen} on Ann's own screen, {server} on the server."


class ThreeCheats(Story):
    """A fast clock, a weapon with no cooldown, and a claim to have hit with every shot, in turn."""

    def begin(self) -> None:
        self.cheat = SPEED
        self.tried = self.granted = 0  # steps, shots or hits, in this turn
        self._actor = self.bench.shooter.client.pilot
        self._first_input = 0
        claims = self.bench.shooter.client.core.shots.claims
        claims.claim_shot = partial(self._forge, claims.claim_shot)  # type: ignore[method-assign]

    def on_tick(self) -> None:
        if (cheat := self.next_phase(*[CHEAT_SECONDS] * 3)) is not None:
            self._start_cheat(cheat)
        if self.cheat == SPEED:  # The server keeps an attempt for each input that got a step.
            attempts, tick = self.bench.shooter.slot.attempts, self.bench.world.tick
            self.granted += sum(attempt.tick == tick for attempt in attempts.values())

    def on_frame(self, frame: Frame) -> None:
        if frame.subject is not self.bench.shooter:
            return
        if self.cheat == SPEED:
            self.tried += len(frame.sent[0].inputs) if frame.sent else 0
            return
        kind = HitClaim if self.cheat == FORGED_HITS else ShotClaim
        for claim, verdict in (each for each in frame.scene.events if isinstance(each, Judged)):
            if isinstance(claim, kind) and claim.input_number >= self._first_input:
                self.tried += 1
                self.granted += verdict is Verdict.CONFIRMED

    def _start_cheat(self, cheat: int) -> None:
        bench, ann, now = self.bench, self.bench.shooter, self.bench.now
        self.cheat, self.tried, self.granted = cheat, 0, 0
        self._first_input = ann.client.core.own.predictor.next_number + _LEFT_OVER_TICKS
        local, speed = ann.client.clock(now), _CLOCK_SPEED if cheat == SPEED else 1.0
        ann.client.clock = lambda true_time: local + speed * (true_time - now)
        step = partial(_step_without_cooldown, bench.world.level)
        bench.hack(ann, partial(_predicting_with, step) if cheat == RAPID_FIRE else None)
        if isinstance(self._actor, Actor):
            rapid, wide = Steadily(_RAPID_GAP_SECONDS), Steadily(0.5, wide_tiles=_WIDE_TILES)
            self._actor.trigger = (None, rapid, wide)[cheat]

    def _forge(self, claim_shot: Callable[[Shot], None], shot: Shot) -> None:
        claim_shot(shot)
        if self.cheat == FORGED_HITS:
            claims = self.bench.shooter.client.core.shots.claims
            claims.claim_hit(shot.input_number, self.bench.target.player.player_id)

    @property
    def finding(self) -> str:
        if self.cheat == SPEED:
            return (
                f"Speed: Ann has taken {self.tried} steps. The server has given her {self.granted}."
            )
        if self.cheat == RAPID_FIRE:
            return f"Rapid fire: Ann has shown {self.tried} shots. The server fired {self.granted}."
        return f"Forged hits: Ann has claimed {self.tried}. The server confirms {self.granted}."
