"""What goes differently on Windows. CI runs these under Wine."""

import socket
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from game.replay.reader import open_replay
from net.transport.daemon_loop import SWITCH_INTERVAL_S
from tests.e2e.programs import finish, get_status, server
from tests.e2e.visitor import visiting

# This does what Windows does when a console is closed. It calls the program's handlers on a new
# thread, and ends the process as soon as they return.
CLOSES_THE_WINDOW = """
import ctypes, os, threading

def close():
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(99)

closing = threading.Thread(target=close, daemon=True)

def on_tick(game):
    if closing.ident is None and os.path.exists(__file__ + ".now"):
        closing.start()
"""


def reset(connection):
    layout = "HH" if sys.platform == "win32" else "ii"
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack(layout, 1, 0))
    connection.close()


@pytest.mark.parametrize(("flags", "transport"), [([], "udp"), (["--no-udp"], "socketio")])
def test_a_client_plays_over_each_transport(flags, transport):
    flags = ("--map", Path(__file__).with_name("duel.tmx"), "--bots", 1, *flags)
    with server(*flags, stdin=subprocess.PIPE) as (host, address), visiting(address, "Ann") as ann:
        ann.play_until(lambda: ann.transport == transport and ann.report()["hits_confirmed"])
        print("stop", file=host.stdin, flush=True)
        assert ann.ending() == "The host ended the game."
        assert finish(host)[::2] == (0, "")


def test_a_server_says_nothing_of_a_connection_that_is_reset():
    with server(stdin=subprocess.PIPE) as (host, address):
        for _ in range(3):
            browser = socket.create_connection(("127.0.0.1", int(address.split(":")[1])))
            browser.sendall(b"GET /status HTTP/1.1\r\nHost: x\r\n\r\n")
            assert browser.recv(12) == b"HTTP/1.1 200"
            reset(browser)
        assert get_status(address)["players"] == []
        print("stop", file=host.stdin, flush=True)
        assert finish(host)[::2] == (0, "")


def test_a_client_whose_server_is_killed_does_not_blame_a_message():
    with server() as (host, address), visiting(address, "Ann") as ann:
        host.kill()
        trouble = ann.play_until(lambda: ann.trouble)
    assert "lost" in trouble
    assert "unreadable" not in trouble


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere, a closing terminal sends SIGHUP")
def test_closing_the_servers_window_says_goodbye_and_saves_the_replay(tmp_path):
    (tmp_path / "closes.py").write_text(CLOSES_THE_WINDOW)
    flags = ("--mod", tmp_path / "closes.py", "--bots", 1, "--record", tmp_path)
    with server(*flags) as (host, address), visiting(address, "Ann") as ann:
        ann.play_until(lambda: any(file.stat().st_size for file in tmp_path.glob("*.hsr")))
        (tmp_path / "closes.py.now").touch()
        assert ann.play_until(lambda: ann.trouble) == "The server was stopped."
        assert finish(host)[::2] == (0, "")
    assert open_replay(next(tmp_path.glob("*.hsr"))).problem == ""


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere, a wait is not rounded down")
def test_a_thread_that_waits_for_the_interpreter_sleeps_and_does_not_spin():
    assert int(SWITCH_INTERVAL_S * 1000) > 0
