"""What a player is told when the app stops. tests/e2e/test_app.py runs the built app."""

import argparse
import faulthandler
import sys

import pygame
import pytest

from game.tools.launch import run_logged


@pytest.fixture
def dialogs(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, **_: shown.append(text))
    monkeypatch.setattr(faulthandler, "enable", lambda log: None)
    monkeypatch.setattr(sys, "stderr", sys.stderr)  # so that it is put back
    return shown


def test_a_crash_after_a_double_click_is_logged_and_a_dialog_names_the_log(dialogs, home):
    assert run_logged(lambda: 1 // 0, is_watched=False) == 1
    assert [text.splitlines()[-1] for text in dialogs] == [str(home / "hindsight.log")]
    assert "ZeroDivisionError" in (home / "hindsight.log").read_text("utf-8")


def test_a_shortcut_with_a_wrong_flag_does_not_end_in_silence(dialogs, home):
    with pytest.raises(SystemExit, match="2"):
        run_logged(lambda: argparse.ArgumentParser().parse_args(["--wrong"]), is_watched=False)
    assert len(dialogs) == 1
    assert "--wrong" in (home / "hindsight.log").read_text("utf-8")


def test_there_is_no_dialog_after_a_good_ending_or_in_a_terminal(dialogs):
    assert run_logged(lambda: 2, is_watched=True) == 2
    assert run_logged(lambda: 0, is_watched=False) == 0
    with pytest.raises(SystemExit):
        run_logged(lambda: sys.exit(0), is_watched=False)
    assert dialogs == []
