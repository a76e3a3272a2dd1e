"""Files written for the release run on today's code: its solutions, its mods and its bot."""

import math

import pytest

from docs.workshop import lesson
from game.bots.own import load_bot
from game.maps.loader import load_map
from game.rules.events import Kill
from game.server.mods.files import load_mod
from tests.server.mods.rig import serve
from tests.staging import TUNING, record, start

SOLUTIONS = [
    "authority", "prediction", "reconciliation", "interpolation", "ring", "lag_compensation",
    "cheat", "weapon", "bot",
]  # fmt: skip


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_released_solution_passes_todays_check(name, release, capsys):
    file = release / f"docs/workshop/solutions/{name}.py"
    code = lesson.main(["check", name, "--file", str(file)])
    said = capsys.readouterr().out
    assert (code, "Well done" in said) == (0, True), said


@pytest.mark.parametrize("name", ["instagib", "gun_game", "turret"])
def test_the_released_bot_scores_under_a_released_mod_and_neither_fails(name, release):
    mod = load_mod(str(release / f"assets/mods/{name}.py"))
    harness = serve(
        mod, layout=load_map("starter"), tuning=TUNING, bots=2, bot_skill="easy", seed=1
    )
    mistakes = []
    pilot = load_bot(release / "assets/bots/first.py", mistakes.append, 1)
    ann = harness.join("Ann", pilot=pilot)
    kills = record(ann, Kill)
    harness.run_until(lambda: any(kill.killer == ann.player_id for kill in kills), 60)
    assert (mistakes, ann.session.failure) == ([], None)
    assert [line for line in harness.server.clients.log if "failed" in line] == []


def test_a_program_that_drives_a_client_core_itself_can_still_send_its_inputs():
    harness = start()
    ann = harness.join("Ann")
    harness.run(0.5)
    ann.next_frame_time, before = math.inf, harness.player(ann).pawn.position
    ann.controls.move(1, 0)
    for _ in range(10):
        harness.run(1 / 60)
        ann.core.frame(harness.now, ann.controls)
        if message := ann.core.take_message(harness.now):
            ann.pipe.send(message, harness.now)
    assert harness.player(ann).pawn.position[0] > before[0] + 0.2
