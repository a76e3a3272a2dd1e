"""Stages a fight on the Foundry and saves one frame of it: `python -m tests.view.screenshot`.

The players are put in place and their buttons are scripted. All that follows is the real game.
"""

import argparse
import os
from pathlib import Path

import pygame

from game.maps.loader import load_map
from game.rules.intent import DODGE, PRIMARY, SECONDARY, SHIELD
from game.rules.level import make_level
from game.rules.units import angle_of
from game.rules.weapons import Ammo
from tests.staging import (
    CROSSBOW,
    MACHINE_GUN,
    RAILGUN,
    RIFLE,
    ROCKET,
    SHOTGUN,
    TUNING,
    click,
    place,
    start,
)
from tests.view.rig import Desk

SIZE = (1280, 720)
DESTINATION = Path(__file__).parents[2] / "docs" / "screenshot.png"
# Where each stands, with what, and the point that they aim at.
CAST = {
    "Ann": ((20.6, 14.9), RAILGUN, (29.4, 13.4)),
    "Flint": ((27.4, 13.75), RIFLE, (20.0, 16.0)),
    "Brisket": ((10.4, 13.4), ROCKET, (15.0, 17.6)),
    "Jinx": ((25.4, 18.6), MACHINE_GUN, (18.4, 18.5)),
    "Halyard": ((18.4, 18.5), SHOTGUN, (25.4, 18.6)),
    "Cinder": ((16.8, 10.1), ROCKET, (28.0, 9.5)),
    "Moth": ((24.7, 9.8), CROSSBOW, (16.8, 10.1)),
    "Quill": ((16.2, 13.7), RIFLE, (10.4, 12.4)),
}


def take_places(harness, players):
    for name, ((x, y), weapon, (aim_x, aim_y)) in CAST.items():
        place(harness, players[name], x, y, weapon=weapon, health=100)
        players[name].controls.aim = angle_of(aim_x - x, aim_y - y)


def earlier_kill(harness, killer, weapon, victim):
    """Out of sight, for the feed and the score."""
    place(harness, killer, 12, 4, weapon=weapon)
    place(harness, victim, 16, 4, health=1)
    killer.controls.aim = 0
    harness.run(0.4)
    killer.controls.select(weapon)
    harness.run(0.6)
    click(killer)
    harness.run(0.4)
    place(harness, killer, 32, 4)


def stage_fight():
    harness = start(make_level(load_map("foundry"), TUNING), seed=1)
    players = {name: harness.join(name) for name in CAST}
    ann = players["Ann"]
    desk = Desk(harness, ann, SIZE)
    desk.who.fps = 10
    harness.run(3)
    for killer, victim in (("Ann", "Moth"), ("Halyard", "Cinder"), ("Jinx", "Brisket")):
        earlier_kill(harness, players[killer], CAST[killer][1], players[victim])
    harness.run(0.5)
    take_places(harness, players)
    pawn = harness.player(ann).pawn
    loadout = pawn.loadout.with_ammo(SHOTGUN, Ammo.full(TUNING.weapons[SHOTGUN]))
    harness.player(ann).pawn = pawn._replace(loadout=loadout)
    desk.who.fps = 60
    harness.run(0.3)
    desk.press(pygame.KSCAN_1 + RAILGUN)
    harness.run(0.5)
    desk.point_at(CAST["Ann"][2])
    play_script(harness, desk, players)
    return desk.surface


def play_script(harness, desk, players):
    def dodge(who):
        who.controls.move(0.8, 1)
        click(who, DODGE)

    began = harness.now
    for seconds, action in (
        (0.0, desk.hold),
        (0.3, lambda: players["Halyard"].controls.start_fire(SHIELD)),
        (0.5, lambda: players["Jinx"].controls.start_fire(PRIMARY)),
        (0.55, lambda: players["Quill"].controls.start_fire(PRIMARY | SECONDARY)),
        (0.60, lambda: click(players["Brisket"])),
        (0.70, lambda: click(players["Cinder"])),
        (0.87, lambda: dodge(players["Moth"])),
        (0.95, desk.let_go),
        (1.07, desk.frame),
    ):
        harness.run(began + seconds - harness.now)
        action()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=DESTINATION)
    file = parser.parse_args().file
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    picture = stage_fight()
    pygame.surfarray.pixels3d(picture)[:] &= 0xFE  # nobody sees the last bit, and it packs badly
    pygame.image.save(picture, file)
    print(f"Wrote {file}")


if __name__ == "__main__":
    main()
