"""How a server is run, as opposed to how the game plays, which is the tuning."""

from typing import NamedTuple


class Settings(NamedTuple):
    """A server's options. docs/server.md explains the flag or the config key behind each."""

    name: str = "Hindsight"
    max_players: int = 32  # bots included, though they make way for people
    max_spectators: int = 16
    spectator_delay_seconds: int = 0
    bots: int = 0
    bot_skill: str = "normal"
    password: str = ""
    host_key: str = ""  # whoever joins with it may give commands; with none, nobody may
    hold: bool = False  # stay in Skirmish until the `start` command
    seed: int = 0
    snapshot_ticks: int | None = None  # as in `Rates`; with `None`, `RateChooser` picks
    send_ticks: int | None = None
    first_tick: int = 0
    udp: bool = True  # offer datagrams to the clients that can use them
    mode: str = ""  # a mod's own if there is one, or else the deathmatch
    score_limit: int | None = None  # for that mode; 0 is none, and `None` is the mode's usual one
    friendly_fire: bool = False
    require_ready: bool = False  # stay in Skirmish until everyone is ready
    vote: bool = True  # let the players vote on the next match
    idle_seconds: int = 0  # after which a player becomes a spectator; 0 is never
    admin_password: str = ""  # whoever types it becomes a host; with none, nobody can
