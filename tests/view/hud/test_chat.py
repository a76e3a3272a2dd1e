import itertools

import pygame
import pytest

from game.authority.joining import add_player
from game.client.scene import ShotFired
from game.protocol.chat import MAX_CHAT_LENGTH, Notice, Voice
from game.protocol.handshake import Hello
from game.server.commands import COMMANDS
from game.view.hud.chat_log import BADGES, SHOWN_SECONDS, ChatLog
from game.view.palette import INK, mix
from game.view.render.software import drawing_on
from game.view.ui.canvas import Canvas, Style, Typesetter
from tests.staging import start
from tests.view.rig import FakeWindow, assert_tidy, duel_in_window, hosting, words_on


def chat_heard_by(who):
    return [notice.text for notice in who.session.notices if notice.voice is Voice.PLAYER]


def drawn(text, typesetter):
    surface = pygame.Surface((1280, 720), depth=32)
    with drawing_on(surface) as draws:
        Canvas(draws, typesetter).text(text, (20, 30), Style(20), "midleft")
    return pygame.image.tobytes(surface.subsurface(0, 0, 400, 60), "RGB")


@pytest.mark.parametrize("key", ["RETURN", "t"])
def test_a_typed_line_reaches_everyone_and_then_fades(written, key):
    harness, window, bob = duel_in_window(fps=10)
    window.tap(key)
    assert window.app.is_typing and not window.app.has_the_mouse
    window.type("good luck")
    window.tap("RETURN")
    harness.run(0.5)
    assert (chat_heard_by(bob), window.app.is_typing) == (["good luck"], False)
    assert {"#1 ", "Ann:", "good luck"} <= set(words_on(window, written))
    harness.run(SHOWN_SECONDS)
    assert "good luck" not in words_on(window, written)
    window.tap(key)
    assert "good luck" in words_on(window, written)


def test_opening_the_chat_lets_go_of_the_controls_and_typing_works_none():
    harness, window, _ = duel_in_window(fps=20)
    window.press(pygame.KSCAN_S)
    harness.run(0.2)
    window.tap("t")
    harness.run(0.5)
    stopped_at = harness.player(window.who).pawn.position
    window.tap("w", "m", "SPACE")
    window.click()
    window.tap("ESCAPE")
    harness.run(0.5)
    assert harness.player(window.who).pawn.position == stopped_at != (10, 15)
    assert not (window.seen(ShotFired) or window.app.speaker.is_muted or window.app.is_menu_open)


def test_a_line_is_edited_with_the_cursor_keys_and_the_clipboard(monkeypatch):
    harness, window, bob = duel_in_window()
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "two\nlines\0")
    window.tap("t")
    window.type("xab!!")
    window.tap("BACKSPACE", "HOME", "DELETE", "RIGHT")
    window.tap("v", mod=pygame.KMOD_CTRL)
    window.tap("END", "LEFT")
    window.type("?")
    window.tap("RETURN")
    harness.run(0.3)
    assert chat_heard_by(bob) == ["atwo linesb?!"]


def test_a_line_stops_at_the_limit_and_is_shown_whole(written):
    harness, window, bob = duel_in_window()
    window.say("語" * 1000)
    harness.run(0.4)
    assert chat_heard_by(bob) == ["語" * MAX_CHAT_LENGTH]
    assert "".join(words_on(window, written)).count("語") == MAX_CHAT_LENGTH
    assert_tidy(written, window.surface.size)


def test_the_enter_that_picks_a_word_in_an_input_method_sends_nothing(written):
    harness, window, bob = duel_in_window()
    window.tap("t")
    window.send(pygame.TEXTEDITING, text="にほん")
    window.tap("RETURN")
    assert "にほん" in words_on(window, written)
    window.type("日本")
    window.tap("RETURN")
    harness.run(0.3)
    assert chat_heard_by(bob) == ["日本"]


def test_a_line_that_could_not_be_sent_is_kept_until_it_can(written):
    harness = start()
    ann, bob = harness.join("Ann", retry_seconds=60), harness.join("Bob")
    window = FakeWindow(harness, ann)
    window.frame()
    window.tap("t")
    window.type("still here")
    ann.pipe.close()
    harness.run_until(lambda: ann.session.trouble)
    window.tap("RETURN")
    words = words_on(window, written)
    assert "still here" in words and any(word.startswith("Not sent") for word in words)
    harness.run_until(lambda: window.app.scene)
    window.tap("RETURN")
    harness.run(0.2)
    assert (chat_heard_by(bob), window.app.wants_to_quit) == (["still here"], False)


def test_a_slash_is_a_command_and_only_the_host_may_give_most(written):
    harness, host = hosting()
    bob = FakeWindow(harness, harness.join("Bob"))
    bob.frame()
    bob.say("/bots 5")
    host.say("/bots 2")
    harness.run(0.2)
    assert (len(harness.world.players), "/bots 5" in words_on(host, written)) == (4, False)
    assert "Only the host gives commands" in " ".join(words_on(bob, written))
    assert {"TO YOU", "Bots playing: 2, normal."} <= set(words_on(host, written))
    assert "/bots 2" not in dict(written)


def test_history_scrolls_back_while_typing(written):
    harness, window, _ = duel_in_window()
    for number in range(40):
        harness.server.command(f"say line {number}")
    harness.run(0.3)
    window.tap("t")
    assert ("line 39" in words_on(window, written), "line 0" in dict(written)) == (True, False)
    window.tap(*["PAGEUP"] * 7)
    assert ("line 39" in words_on(window, written), "line 0" in dict(written)) == (False, True)


@pytest.mark.parametrize("voice", [Voice.SERVER, Voice.HOST, Voice.REPLY])
def test_only_the_server_and_the_host_get_a_badge(voice):
    def badge_pixels(notice):
        log, surface = ChatLog(), pygame.Surface((1280, 720), depth=32)
        log.add(notice, None, 0)
        with drawing_on(surface) as draws:
            log.draw(Canvas(draws, Typesetter()), pygame.FRect(0, 0, 380, 25), 0, is_open=True)
        plate = mix(INK, BADGES[voice][1], 0.5)
        return int((pygame.surfarray.array3d(surface) == plate).all(axis=2).sum())

    posers = [Notice(Voice.PLAYER, "HOST hi", name, 2) for name in ("SERVER", "HOST", "█" * 8)]
    assert badge_pixels(Notice(voice, "hi")) > 400 and max(map(badge_pixels, posers)) < 20


def test_a_spectator_cannot_pass_for_the_player_whose_name_they_took(written):
    harness, window, _ = duel_in_window()
    harness.join(Hello("Bob", spectate=True)).session.say("I give up")
    harness.run(0.3)
    assert "Bob 2 (watching):" in words_on(window, written)


def test_awkward_names_are_distinct_visible_and_inert(written):
    harness, window = hosting(name="Ann")
    for name in ("Ann\u200e", "\u00a0", "/quit", "<b>x</b>", "Жанна", "さくら"):
        harness.join(name).session.say(name + " hello")
    harness.run(0.2)
    names = [data.nickname for data in harness.world.roster.values()]
    assert {"/quit hello", "<b>x</b> hello"} <= set(words_on(window, written))
    window.press(pygame.KSCAN_TAB)
    assert len(names) == 7 and set(names) <= set(words_on(window, written))
    typesetter = Typesetter()
    assert len({drawn(text, typesetter) for text in (*names, "", "x")}) == 9
    assert all(map(typesetter.fonts.face_of, "".join(names)))
    assert not window.app.wants_to_quit and len(harness.world.players) == 7


def test_every_script_has_glyphs_of_its_own():
    typesetter = Typesetter()
    pictures = [drawn(char, typesetter) for char in "ЖЯΩさカ語这们한글აשب\U0001f600"]
    assert all(one != other for one, other in itertools.combinations(pictures, 2))


@pytest.mark.parametrize("char", ["\U0001f600", "\u3164", "\u2800", "\u200b", "\0"])
def test_a_character_with_no_glyph_or_no_ink_is_a_box(char):
    typesetter = Typesetter()
    assert drawn(char, typesetter) == drawn("\U00013000", typesetter) != drawn(" ", typesetter)


@pytest.mark.parametrize("char", ["\u200c", "\u200d", "\ufe0f"])
def test_a_joiner_or_a_variation_selector_draws_nothing(char):
    typesetter = Typesetter()
    for text in ("{}", "a{}b", "\U0001f600{}\U0001f600", "\u062f{} \u062f"):
        assert drawn(text.format(char), typesetter) == drawn(text.format(""), typesetter)


def test_a_non_joiner_keeps_two_persian_letters_apart():
    typesetter, word = Typesetter(), "\u0645\u06cc\u200c\u0631\u0648\u0645"
    assert len(typesetter.fonts.runs(word)) == 1
    assert drawn(word, typesetter) != drawn(word.replace("\u200c", ""), typesetter)


@pytest.mark.usefixtures("no_stage")
def test_all_of_the_help_stays_until_esc_whatever_is_said_meanwhile(written):
    harness, host = hosting(size=(1280, 720))
    host.say("/help")
    for number in range(20):
        harness.server.command(f"say line {number}")
    harness.run(SHOWN_SECONDS + 1)
    meanings = [command.summary for command in COMMANDS.values()]
    assert all(meaning in " ".join(words_on(host, written)) for meaning in meanings)
    assert_tidy(written, (1280, 720))
    host.tap("ESCAPE")
    assert meanings[0] not in words_on(host, written) and not host.app.is_menu_open


@pytest.mark.usefixtures("no_stage")
def test_an_answer_too_long_for_the_screen_says_where_the_rest_is(written):
    harness, host = hosting(max_players=64, hold=True)
    for _ in range(63):
        add_player(harness.world, "W" * 24, is_bot=False)
    host.say("/status")
    harness.run(0.2)
    assert any("scroll for the rest" in words for words in words_on(host, written))
    assert all(host.surface.get_rect().contains(box) for _, box in written)
