import asyncio
import time

from game.server import shell
from game.server.assembly import StandaloneCore, make_core
from game.server.config import Config, ServerTable


def test_a_server_that_is_behind_gives_its_sockets_a_turn_between_ticks(monkeypatch):
    table = ServerTable(bind="127.0.0.1", port=0, announce=False)
    server = shell.Shell(make_core(Config(table)), table, on_log=print, is_recorded=False)
    order, tick = [], StandaloneCore.tick

    def stalling_tick(core, now):
        if not order:
            time.sleep(0.2)
        order.append("tick")
        asyncio.get_running_loop().call_soon(order.append, "turn")
        if len(order) > 12:
            server.stop()
        return tick(core, now)

    monkeypatch.setattr(StandaloneCore, "tick", stalling_tick)
    monkeypatch.setattr(shell, "_calm_the_collector", lambda: None)
    asyncio.run(server.serve(lambda port: None, lambda: None))
    assert order[:12] == ["tick", "turn"] * 6
