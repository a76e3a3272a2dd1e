"""The Host page, with its maps and mods. No server runs here."""

import shutil
from concurrent.futures import Future
from pathlib import Path

import pygame
import pytest

from game.client.profile.preferences import PreferenceFile
from game.maps.loader import load_map_info, shipped_maps
from game.protocol.setup import MAX_PLAYLIST
from game.server.app.bootstrap import make_core
from game.server.app.child_process import config_for
from game.view.menu import map_list
from tests.view.menu.test_pages import check_layout, started  # noqa: F401

DUEL = Path(__file__).parents[2] / "e2e" / "duel.tmx"


@pytest.fixture
def orders(started):  # noqa: F811
    return started


def at_host_page(launch, **options):
    ann = launch(replay=print, **options)
    ann.choose("Host")
    return ann


def test_what_is_chosen_by_keyboard_reaches_the_server_and_is_there_next_time(launch, orders, home):
    ann = at_host_page(launch)
    ann.tab_to("Mode")
    ann.press("right", "down", "return")  # team deathmatch, and on to the maps
    ann.choose("Moat")
    ann.choose("Foundry")
    ann.choose("Chosen mode")
    ann.press("return", "return", "escape", "down", "return")  # Moat is for flags
    ann.choose("instagib")
    ann.press("escape", "down", "right", "down", *["right"] * 4, "down", "right", "right")
    ann.press("down", "left", *["down", "space"] * 3, "tab")
    ann.type("Attic")
    ann.press("down")
    ann.type("sesame")
    ann.press("down", "space", "down", "space")
    check_layout(ann)
    ann.choose("Start")
    at_host_page(launch).press("return")
    assert orders[1] == orders[0]._replace(password="")
    assert "sesame" not in PreferenceFile(home).path.read_text() and orders[0].record
    core = make_core(config_for(orders[0]))
    world, settings = core.world, core.settings
    assert core.rotation.playlist == [("moat", "ctf"), ("foundry", "")]
    assert (world.options.next_mode.name, world.options.score_limits, world.match_seconds) == (
        "tdm",
        {"tdm": 3},
        480,
    )
    assert (core.chosen_mods, settings.bots, settings.bot_skill) == (["instagib"], 2, "easy")
    assert settings.friendly_fire and settings.require_ready and settings.hold and not settings.vote
    assert (settings.name, settings.password) == ("Attic", "sesame")


def test_the_page_answers_while_a_map_is_being_read_and_reads_one_at_a_time(launch, monkeypatch):
    reads = []
    monkeypatch.setattr(map_list, "start_reading", lambda name: reads.append(Future()) or reads[-1])
    ann = at_host_page(launch)
    ann.tab_to("Game name")
    ann.type("Attic")
    assert ann.sees("Attic") and not ann.sees("2 to 4 players") and len(reads) == 1
    reads[0].set_result(load_map_info("orangery"))
    ann.frame()
    assert ann.sees("2 to 4 players") and len(reads) == 2


def test_play_against_bots_has_a_choice_of_mode_which_is_remembered(launch, orders):
    ann = launch()
    ann.press("right")
    ann.click_at(ann.flow.page.focused.box.move(-24, -9).midright)  # the right arrow
    assert ann.sees("Capture the flag") and not orders
    ann.press("return")
    launch().click("Capture the flag")
    assert [order.mode for order in orders] == ["ctf", "ctf"]


def test_a_gamepad_makes_a_playlist_and_takes_a_map_out_again(launch, orders, usb):
    ann, pad = launch(), usb.plug()

    def tap(*buttons):
        for button in buttons:
            pad.tap(button)
            ann.frame(*usb.events())

    tap("Down", "A", "Left", "Down", "Down", "Down", "A")  # Host, then round to Maps
    tap("A", "Right", "A", "Right", "Right", "Right", "Right")
    assert ann.focus == "Remove"
    tap("A", "B")
    ann.click("Start")
    assert orders[0].playlist == (f"{shipped_maps()[1]}:",)


def test_many_maps_of_ones_own_are_paged_and_a_full_playlist_fits(launch, home, orders):
    (home / "maps").mkdir()
    for number in range(14):
        shutil.copy(DUEL, home / "maps" / f"{'W' * 40} {number:02}.tmx")
    mine = shutil.copy(DUEL, home / "maps" / "zoë.TMX")
    (home / "maps" / "notes.txt").touch()
    ann = at_host_page(launch, size=(800, 450))
    ann.click("Maps")
    ann.frame(pygame.Event(pygame.MOUSEWHEEL, y=1))  # back to the last page
    ann.tab_to("zoë.TMX")
    ann.press(*["return"] * (MAX_PLAYLIST + 1))
    assert ann.sees(f"at most {MAX_PLAYLIST} matches") and not ann.sees("notes")
    check_layout(ann)
    ann.click("Done")
    check_layout(ann)
    ann.click("Start")
    assert orders[0].playlist == (f"{mine}:",) * MAX_PLAYLIST


def test_a_dropped_map_shows_its_error_and_can_be_played_once_mended(launch, tmp_path, orders):
    mine = tmp_path / "mine.tmx"
    mine.write_text(DUEL.read_text().replace("orthogonal", "isometric"))
    ann = launch()
    ann.frame(pygame.Event(pygame.DROPFILE, file=str(mine)))
    ann.click("Start")
    assert ann.sees("mine.tmx: 'isometric'") and not orders
    shutil.copy(DUEL, mine)
    ann.frame(pygame.Event(pygame.WINDOWFOCUSGAINED))
    ann.click("Start")
    assert orders[0].playlist == (f"{mine}:",)
    mine.unlink()
    again = at_host_page(launch)
    again.click("Start")
    assert again.sees("there is no map 'mine.tmx'") and len(orders) == 1


def test_a_mod_that_is_a_mode_becomes_the_mode_and_a_broken_one_stays_off(launch, home, orders):
    (home / "mods").mkdir()
    (home / "mods" / "broken.py").write_text("def on_kill(game):\n    pass\n")
    (mine := home / "mods" / "mine.py").write_text('"""Nothing at all."""\n')
    ann = at_host_page(launch)
    ann.click("Mods")
    for name, words in [
        ("broken.py", "line 1"),
        ("mine.py", "Nothing at all."),
        ("last-standing", ""),
    ]:
        ann.click(name)
        assert ann.sees(words)
    ann.click("gun-game")
    assert ann.sees("is a mode too")
    check_layout(ann)
    ann.click("Done")
    ann.click("Start")
    assert (orders[0].mode, orders[0].mods) == ("last-standing", (str(mine), "last-standing"))
    mine.unlink()
    assert at_host_page(launch).sees("gone from their folder: mine.py")
