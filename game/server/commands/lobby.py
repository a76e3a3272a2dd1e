"""The commands for pausing, getting ready, voting, idle players and admins."""

from game.protocol.lobby import MAX_IDLE_SECONDS
from game.server.commands.parsing import read_number, read_on_or_off
from game.server.commands.server import CommandError, Server
from game.server.connection import ClientConnection
from game.server.pause import PauseState
from net.transport import RefusedError


def pause(server: Server, _: str) -> str:
    if server.pause.state is PauseState.COUNTING_DOWN:
        raise CommandError("The game is about to go on. Pause it again once it has.")
    if server.pause.state is not PauseState.OFF:
        raise CommandError("The game is already paused. 'resume' ends the pause.")
    if not server.clients.connections:
        raise CommandError("Nobody is here, so there is nothing to pause.")
    server.pause.state = PauseState.ASKED
    return "Paused until 'resume'."


def resume(server: Server, _: str) -> str:
    if server.pause.state is PauseState.ASKED:
        server.pause.state = PauseState.OFF
    elif server.pause.state in (PauseState.LAST_TICK, PauseState.ON):
        server.pause.wants_to_end = True
    elif server.pause.state is PauseState.OFF:
        raise CommandError("The game is not paused.")
    return "Resuming."


def ready_check(server: Server, words: str) -> str:
    server.settings = server.settings._replace(require_ready=read_on_or_off("readycheck", words))
    if server.settings.require_ready:
        return "Each match now waits until everyone is ready. 'start' does not wait."
    return "Matches start without waiting for anyone to be ready."


def voting(server: Server, words: str) -> str:
    server.settings = server.settings._replace(vote=read_on_or_off("voting", words))
    return f"Players {'vote' if server.settings.vote else 'do not vote'} on the next match."


def idle(server: Server, words: str) -> str:
    usage = f"Say 'idle SECONDS', with up to {MAX_IDLE_SECONDS}, or 'idle off'."
    seconds = 0 if words.lower() == "off" else read_number(words, 0, MAX_IDLE_SECONDS, usage)
    server.settings = server.settings._replace(idle_seconds=seconds)
    if seconds:
        return f"A player who does nothing for {seconds} seconds becomes a spectator."
    return "Idle players stay in the match."


# Anyone may give the commands below.


def ready(server: Server, client: ClientConnection, words: str) -> str:
    is_ready = read_on_or_off("ready", words or "on")
    if not (server.ready_check.is_open and client.slot):
        raise CommandError("Nobody is waiting for you to be ready.")
    server.ready_check.set_ready(client, is_ready)
    return "You are ready." if is_ready else "You are not ready."


def vote(server: Server, client: ClientConnection, words: str) -> str:
    names = [f"{each.mode_title} on {each.map_name}" for each in server.vote.choices]
    if not names:
        raise CommandError("No vote is open.")
    if client.slot is None:
        raise CommandError("Spectators do not vote.")
    listed = "; ".join(f"{at} for {name}" for at, name in enumerate(names, start=1))
    number = read_number(words, 1, len(names), f"Say 'vote NUMBER': {listed}.")
    server.vote.cast(client, number)
    return f"You voted for {names[number - 1]}."


def play(server: Server, client: ClientConnection, _: str) -> str:
    if not client.is_idle:
        raise CommandError("That is for a player who became a spectator by being idle.")
    try:
        server.clients.move_to_players(client)
    except RefusedError as error:
        raise CommandError(str(error)) from None
    return "Welcome back."


def admin(server: Server, client: ClientConnection, password: str) -> str:
    """No answer may repeat the password, because answers are shown on the screen."""
    token = client.token
    if token.is_host:
        raise CommandError("You can already give every command.")
    try:
        server.clients.admission.make_admin(token, password, server.now)
    except RefusedError as error:
        raise CommandError(str(error)) from None
    server.clients.announce(f'"{token.name}" is now an admin.')
    server.clients.welcome_again(client)  # The welcome says who is a host.
    return "You are an admin. The Esc menu now has the host's panel."
