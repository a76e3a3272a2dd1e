"""--record and --replay, as real processes."""

import contextlib

import pygame

from game.replay import ReplayError
from game.replay.reader import open_replay
from tests.e2e.programs import run, server, wait_until


def test_a_server_that_is_killed_leaves_a_replay_which_the_client_plays(tmp_path):
    def playable():
        with contextlib.suppress(ReplayError):
            return [open_replay(file) for file in tmp_path.glob("*.hsr")]

    with server("--bots", 2, "--map", "starter", "--record", tmp_path):
        wait_until(playable)
    (file,), picture = tmp_path.glob("*.hsr"), tmp_path / "last.png"
    assert len(open_replay(file)[-1].roster) == 2
    code, _, errors = run("client.py", "--replay", file, "--seconds", 0, "--screenshot", picture)
    assert code == 0, errors
    assert pygame.surfarray.array3d(pygame.image.load(picture)).std() > 10


def test_a_file_that_is_no_replay_exits_2_with_a_plain_message():
    code, _, errors = run("client.py", "--replay", __file__)
    assert (code, errors) == (2, f"Cannot play {__file__}: it is not a Hindsight replay.\n")
