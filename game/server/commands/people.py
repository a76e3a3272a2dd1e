"""The commands about who is here."""

from game.authority.joining import forget_player
from game.bots.skill import SKILLS
from game.protocol.chat import MAX_CHAT_LENGTH, Notice, Voice
from game.protocol.spectators import spectator_id
from game.rules.units import MAX_PLAYERS
from game.server.admission import SessionToken, is_bannable
from game.server.commands.parsing import read_number
from game.server.commands.server import CommandError, Server
from game.server.connection import ClientConnection
from game.util.suggestions import did_you_mean
from game.util.text import clean_line, name_key

MAX_MUTED = 64  # by one person


def status(server: Server, _: str) -> str:
    world, clients = server.world, server.clients
    left = world.match.seconds_left(world.tick)
    state = [world.match.state.name.title()]
    if left is not None:
        state.append(f"{left:.0f} s left")
    elif world.match.is_held:
        state.append("held")
    if server.pause.is_on:
        state.append("paused")
    lines = [f"{world.level.arena.layout.name}: {', '.join(state)}"]
    if (mode := world.mode_state()).has_teams:
        lines.append(f"{mode.title}: red {mode.red_score}, blue {mode.blue_score}")
    addresses = {
        client.token.player_id: client.token.address for client in clients.connections.values()
    }
    for data in world.ranking():
        link = f"{data.ping_ms} ms  {addresses.get(data.player_id, '')}"
        note = "gone" if not data.is_connected else "bot" if data.is_bot else link
        score = f"{data.kills:3} kills {data.deaths:3} deaths"
        score += f" {data.team.json_name:4}" if data.team else ""
        lines.append(f"#{data.player_id:<4} {data.nickname:24} {score}  {note}".rstrip())
    lines += [
        f"{spectator_id(number):5} {client.token.name:24} watching"
        for number, client in clients.connections.items()
        if client.slot is None
    ]
    return "\n".join(lines)


def kick(server: Server, who: str) -> str:
    clients = server.clients
    for player_id, slot in clients.slots.items():
        name = server.world.roster[player_id].nickname
        if slot.bot and _is_named(who, name, f"#{player_id}"):
            clients.remove_slot(player_id)
            server.bots.wanted = _bot_count(server)
            return f'Removed the bot "{name}".'
    token = _find(server, who)
    if not _send_away(server, token, "kicked"):
        return f'"{token.name}" has left already. They can join again, unless you ban them.'
    return f'Kicked "{token.name}". They can join again, unless you ban them.'


def ban(server: Server, who: str) -> str:
    for player_id, row in server.world.roster.items():
        if row.is_bot and _is_named(who, row.nickname, f"#{player_id}"):
            raise CommandError(f'"{row.nickname}" is a bot. Use kick to remove it.')
    token = _find(server, who)
    if token.is_host:
        raise CommandError("The host cannot be banned.")
    server.clients.admission.bans.append(token)
    _send_away(server, token, "banned")
    scope = f" and the address {token.address}" if is_bannable(token.address) else ""
    return f'Banned "{token.name}"{scope} until the server stops.'


def _send_away(server: Server, token: SessionToken, how: str) -> bool:
    """Disconnect someone. If they have left already, remove their score and return false."""
    for number, client in server.clients.connections.items():
        if client.token is token:
            server.clients.expel(number, f"You were {how} from the server.", f"was {how}")
            return True
    if token.player_id in server.world.roster:
        forget_player(server.world, token.player_id)
    return False


def unban(server: Server, who: str) -> str:
    admission = server.clients.admission
    kept = [ban for ban in admission.bans if name_key(who) not in (name_key(ban.name), ban.address)]
    if len(kept) == len(admission.bans):
        raise CommandError(
            f"Banned now: {', '.join(ban.name for ban in admission.bans) or 'nobody'}."
        )
    admission.bans = kept
    return f"Lifted the ban on {who}."


def bots(server: Server, words: str) -> str:
    count, _, skill = words.lower().partition(" ")
    usage = f"Say 'bots N [{'|'.join(SKILLS)}]', with N from 0 to {MAX_PLAYERS}."
    if skill not in ("", *SKILLS):
        raise CommandError(usage)
    server.bots.wanted = read_number(count, 0, MAX_PLAYERS, usage)
    server.bots.set_skill(skill or server.bots.skill)
    server.bots.fill()
    return f"Bots playing: {_bot_count(server)}, {server.bots.skill}."


def _bot_count(server: Server) -> int:
    return sum(slot.bot is not None for slot in server.clients.slots.values())


def say(server: Server, text: str) -> str:
    if not 0 < len(text) <= MAX_CHAT_LENGTH:
        raise CommandError(f"Say 'say TEXT', with up to {MAX_CHAT_LENGTH} characters.")
    server.clients.tell_all(Notice(Voice.HOST, clean_line(text)))
    return ""


def mute(server: Server, client: ClientConnection, who: str) -> str:
    """Mute by name, so that it lasts if the person joins again. They are not told."""
    muted = client.token.muted
    if not who:
        watching = [f"{spectator_id(c.number)} {c.token.name}" for c in server.clients.spectators]
        return f"Say 'mute NAME' or 'mute #ID'. Watching: {', '.join(watching) or 'nobody'}."
    token = _find(server, who, advice="The scoreboard lists the players.")
    if token is client.token:
        raise CommandError("You cannot mute yourself.")
    if len(muted) >= MAX_MUTED:
        raise CommandError(f"You can mute at most {MAX_MUTED} people. Unmute someone first.")
    muted[name_key(token.name)] = token.name
    return f'You no longer see what "{token.name}" says. To undo it: /unmute {token.name}'


def unmute(server: Server, client: ClientConnection, who: str) -> str:
    muted = client.token.muted
    key = name_key(_find(server, who, advice="").name if who.startswith("#") else who)
    if name := muted.pop(key, None):
        return f'You see what "{name}" says again.'
    raise CommandError(f"You have muted: {', '.join(muted.values()) or 'nobody'}.")


def _find(server: Server, who: str, advice: str = "'status' lists everyone.") -> SessionToken:
    """Return the person meant. Players come first, then spectators, and then those who left."""
    clients = server.clients
    playing = [client.token for client in clients.connections.values() if client.slot]
    people = [(token, f"#{token.player_id}") for token in playing]
    people += [(each.token, spectator_id(each.number)) for each in clients.spectators]
    people += [(token, f"#{token.player_id}") for token in clients.admission.known_people()]
    for token, given_id in people:
        if _is_named(who, token.name, given_id):
            return token
    hint = did_you_mean(who, [token.name for token, _ in people])
    raise CommandError(f"No person here is called {who[:24]!r}.{hint} {advice}".rstrip())


def _is_named(who: str, name: str, given_id: str) -> bool:
    """`#7` or `#w7` always means an id, so no name can get somebody else kicked."""
    if who.startswith("#") and who[1:].removeprefix("w").isdigit():
        return who == given_id
    return name_key(who) == name_key(name)
