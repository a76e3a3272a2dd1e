"""The teacher's tools: marking a folder, the class's page, offline HTML and the tournament."""

import contextlib
import csv
import itertools
import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pygame
import pytest

from game.bots.bot import Bot
from game.bots.own import load_bot
from game.lab.watchdog import stopping_endless_loops
from game.server.game_server import GameServer
from game.server.settings import Settings
from game.view.stage.stage import Stage
from game.workshop.catalogue import LESSONS, ROOT
from game.workshop.progress import AnswerFolder
from game.workshop.teaching import classroom
from game.workshop.teaching.hand_ins import find_hand_ins
from game.workshop.teaching.html_pages import render_workshop
from game.workshop.teaching.projector import Projector
from game.workshop.teaching.reports import LessonReport, Report
from game.workshop.teaching.tournament import Tournament
from tests.e2e.browser import browser
from tests.staging import Script, room, start, tuned
from tests.view.conftest import no_stage, written  # noqa: F401

RING, BOT = LESSONS["ring"], LESSONS["bot"]
MARKUP = "<b>x</b><img src=y>"


def hand_in(folder, **files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def solution(lesson):
    return lesson.solution.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with browser(tmp_path_factory.mktemp("profile")) as opened:
        opened.resize(1280, 720)
        yield opened


def test_answers_are_found_as_people_hand_them_in_and_the_rest_is_reported(tmp_path):
    names = [
        "Ada/answers/ring.py", "Ada/docs/workshop/solutions/bot.py", "__MACOSX/Ada/._ring.py",
        "Bo Li - Lag-Compensation (1).PY", "cy_1234_ring.py", "Dee/ring.py", "Dee/old/ring.py",
        "Eve/ring.py.txt", "Fay.zip", "Gus/string.py",
    ]  # fmt: skip
    answers, notes = find_hand_ins(hand_in(tmp_path, **dict.fromkeys(names, "")))
    assert {name: [lesson.name for lesson in files] for name, files in answers.items()} == {
        "Ada": ["ring"], "Bo Li": ["lag-compensation"], "cy_1234": ["ring"],
        "Dee": [], "Eve": [], "Gus": [],
    }  # fmt: skip
    for note, words in zip(
        notes, ["ring.py.txt", "Unpack it", "string.py", "Keep one"], strict=True
    ):
        assert words in note


def test_marking_gives_a_table_and_a_spreadsheet_in_which_names_stay_text(run, tmp_path):
    starter = RING.starter.read_text(encoding="utf-8")
    hand_in(tmp_path / "in", **{"Жанна/ring.py": solution(RING), "=1+1/ring.py": starter})
    code, said = run("mark", "in", "--csv", "marks.csv")
    assert code == 0 and re.search(r"ring passed learner \d/\d 0 =1\+1 pass\+ 1 Жанна", said)
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["learner"], row["passed"], bool(row["why"])) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "0", True), ("Жанна", "1", False)]


def test_an_answer_that_waits_is_stopped_at_the_time_limit(run, tmp_path):
    hand_in(tmp_path / "in", **{"Ada/ring.py": "import time\ntime.sleep(999)"})
    assert run("mark", "in", "--time-limit", 1, "--csv", "marks.csv")[0] == 0
    assert "stopped after 1 s" in Path("marks.csv").read_text(encoding="utf-8")


def test_a_folder_with_nothing_to_mark_says_so(run, tmp_path):
    assert run("mark", tmp_path) == (2, f"There are no answers in {tmp_path}.")
    assert run("mark", "missing")[0] == 2


@contextlib.contextmanager
def a_class():
    words = [
        sys.executable,
        "-m",
        "game.workshop",
        "classroom",
        "--bind",
        "127.0.0.1",
        "--port",
        "0",
    ]
    with subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True) as teacher:
        try:
            address = teacher.stdout.readline().split()[4]
            yield address, teacher.stdout.readline().split()[-1]
        finally:
            teacher.kill()


def status_of(url, body=None):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(url, body) as answer:
            return answer.status
    except urllib.error.HTTPError as error:
        with error:
            return error.code


def test_the_teachers_page_follows_those_who_joined_and_keeps_their_names_as_text(run, tab):
    with a_class() as (address, page):
        tab.open(page)
        assert run("join", address, MARKUP)[0] == 0
        run("check", "ring")
        run("hint", "ring")
        failed = AnswerFolder(Path("answers")).progress(RING).failed_check
        tab.wait_for("#stuck td", [MARKUP, "ring", failed, "0", "1"].__eq__)
        Path("answers/ring.py").write_text(solution(RING), encoding="utf-8")
        run("check", "ring")
        tab.wait_for("#passed .name, .passed, #stuck", [MARKUP, "★"].__eq__)
        assert tab.texts("b, img") == []

        assert status_of(f"http://{address}/report", b'{"name": 5}') == 400
        assert status_of(f"http://{address}/report", b" " * (classroom.MAX_REPORT_BYTES + 1)) == 413
        tab.open(f"http://{address}/")
        assert "x" not in tab.wait_for("h1, .name", ["Join the class"].__eq__)
    assert "did not reach" in run("hint", "prediction")[1]
    run("leave")
    assert "did not reach" not in run("hint", "prediction")[1]
    code, said = run("join", address, "Ada")
    assert (code, "could not join" in said) == (2, True)


def test_a_report_holds_none_of_the_learners_code(run, monkeypatch):
    sent = []
    monkeypatch.setattr(
        "http.client.HTTPConnection.request", lambda _, *words: sent.append(words[2])
    )
    monkeypatch.setattr(
        "http.client.HTTPConnection.getresponse", lambda _: type("", (), {"status": 204})
    )
    run("join", "127.0.0.1", "Ada")
    hand_in(Path("answers"), **{"ring.py": "print('my_secret')\nmy_secret()"})
    assert "my_secret" in run("check", "ring")[1]
    assert json.loads(sent[-1])["lessons"][0]["failed_check"] == "The file runs."
    assert "my_secret" not in "".join(sent)


def test_someone_is_stuck_after_five_minutes_on_one_check_and_not_once_they_move_on():
    now = [0.0]
    room = classroom.Classroom(lambda: now[0])

    def after(minutes, passed_count, hints):
        now[0] += minutes * 60
        lesson = LessonReport("ring", passed_count, 5, "A check.", False, hints)
        room._take(Report("s" * 16, "Ada", (lesson,)))
        return 'class="stuck"' in room._stuck(list(room._learners.values()))

    assert [after(0, 1, 0), after(3, 1, 1), after(3, 1, 1), after(1, 2, 1)] == [0, 0, 1, 0]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return render_workshop(tmp_path_factory.mktemp("les leçons"))


def test_every_link_and_picture_in_the_html_leads_to_a_file_and_a_heading_beside_it(site):
    pages = {page: page.read_text(encoding="utf-8") for page in site.parent.rglob("*.html")}
    links = [
        (page, *found)
        for page, text in pages.items()
        for found in re.findall(r'<(?:a href|img src)="([^"#:]*)#?([^":]*)"', text)
    ]
    assert len(links) > 200
    for page, path, anchor in links:
        target = (page.parent / path).resolve() if path else page
        assert target.is_file(), (page, path)
        assert not anchor or f'id="{anchor}"' in pages[target], (page, path, anchor)


def test_the_lessons_and_their_slides_show_in_a_browser_with_no_network(site, tab):
    tab.open(site.as_uri())
    tab.wait_for("h1", ["The workshop"].__eq__)
    for lesson in LESSONS.values():
        slides = site.parent / "docs/workshop/lessons" / f"{lesson.name}.slides.html"
        tab.open(slides.as_uri())
        tab.wait_for("section > div[style] h1", [f"{lesson.number}. {lesson.page.title}"].__eq__)
        assert tab.evaluate("[...document.images].map(each => each.naturalWidth > 0)") == [True]
        sizes = tab.evaluate(
            "[...document.querySelectorAll('section > div')]"
            ".map(each => [each.offsetHeight, parseFloat(getComputedStyle(each).fontSize)])"
        )
        assert all(height <= 720 and font >= 20 for height, font in sizes), (lesson.name, sizes)
    tab.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowRight")
    assert tab.evaluate("scrollY") == 720
    tab.open((site.parent / "docs/workshop/lessons/ring.md.html").as_uri())
    assert tab.wait_for("details:not([open]) summary", bool) and tab.texts("details[open]") == []
    asked = [
        e["params"]["request"]["url"] for e in tab.events if e["method"].endswith("WillBeSent")
    ]
    assert asked and all(url.startswith(("file:", "data:")) for url in asked)


def test_the_one_bot_that_fights_wins_through_the_heats_despite_one_that_loops(tmp_path):
    looping = tmp_path / "loop.py"
    looping.write_text("def play(me):\n    while True:\n        pass\n")
    rules = tuned(match={"seconds": 6, "results_seconds": 0.5}, player={"protection_seconds": 0.1})
    spawns = [(x, y) for x in (16.0, 20.0, 24.0) for y in (12.0, 15.0, 18.0)]
    harness, told = start(room(spawns=spawns, tuning=rules)), []
    bots = {f"Idle {number}": Script([]) for number in range(8)}
    contest = Tournament(
        harness.server, bots | {"Ada": Bot(1), "Loop": load_bot(looping)}, 1, told.append
    )
    with stopping_endless_loops(str(looping).__eq__):
        harness.run_until(lambda: contest.champion, 25)
    results = {line.split(":")[0]: line.count(", ") for line in told if "Idle" in line}
    del results["Going on"]
    assert list(results) == ["Round 1, heat 1 of 2", "Round 1, heat 2 of 2", "The final"]
    assert (results["The final"], told[-1]) == (5, "Ada wins the tournament.")
    assert told.count("Loop's bot is in an endless loop, and has been stopped.") == 1


def test_the_command_leaves_out_a_bot_that_does_not_run_and_names_a_winner(run, tmp_path):
    starter = BOT.starter.read_text(encoding="utf-8")
    hand_in(
        tmp_path / "in", **{"Ada_bot.py": starter, "Bo_bot.py": starter, "Cy_bot.py": "def play(me"}
    )
    code, said = run("tournament", "in", "--seconds", 1, "--map", "orangery", "--no-window")
    assert (code, "Cy is left out" in said) == (0, True)
    assert re.search(r"The final: (Ada 0, Bo 0|Bo 0, Ada 0) (Ada|Bo) wins the tournament", said)


@pytest.mark.usefixtures("no_stage")
def test_the_projector_waits_for_its_map_and_for_esc_and_stays_on_the_winner(written, monkeypatch):  # noqa: F811
    def watch(seconds, *keys):
        """Return how many ticks were played. `written` has the last frame's words."""
        before = server.world.tick
        events = [pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=0) for key in keys]
        for _ in range(round(seconds * 5)):
            written.clear()
            projector.frame(surface, events, (0, 0), next(times))
            events = []
        return server.world.tick - before

    pygame.init()
    rules = tuned(match={"seconds": 2, "results_seconds": 1})
    server = GameServer(room(tuning=rules), Settings(hold=True))
    contest = Tournament(server, {"Ada": Script([]), "Bo": Script([])}, 1, print)
    server.command("start")
    projector, surface = Projector(server, contest), pygame.Surface((320, 180), depth=32)
    times = itertools.count(step=0.2)
    monkeypatch.setattr(Stage, "load", lambda *_: 0.5)
    assert watch(4) < 60 and "Loading the map: 75%" in dict(written)
    monkeypatch.setattr(Stage, "load", lambda *_: 1)
    assert watch(0.6) > 20 and "The final" in dict(written)
    assert watch(1, pygame.K_ESCAPE) == 0 and "Paused" in dict(written)
    watch(3, pygame.K_RETURN)
    assert watch(1) == 0 and f"{contest.champion} wins the tournament." in dict(written)
    assert not projector.is_done
