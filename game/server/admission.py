"""Who may join, and as whom: the passwords, the bans, and the session tokens.

A name proves nothing. A player's place belongs to a secret token, which only they were sent.
"""

import ipaddress
import secrets
from collections import deque
from collections.abc import Container
from dataclasses import dataclass, field

from game.protocol.features import missing_features
from game.protocol.handshake import Hello
from game.rules.units import NOBODY
from game.server.settings import Settings
from game.util.text import clean_line
from net.rate_limit import RateLimit, RateLimits
from net.transport import RefusedError

# For one address. A whole classroom may share one, so the bursts are large. Higher rates would let
# one machine flood the server with joins, or guess the password sooner.
JOINS_PER_SECOND, JOIN_BURST = 1, 128
GUESSES_PER_SECOND, GUESS_BURST = 0.5, 60
# For one token, however often it connects.
RETURNS_PER_SECOND, RETURN_BURST = 0.1, 4
CHAT_PER_SECOND, CHAT_BURST = 0.5, 4
# Chat is limited for each address too, so that joining under a new name gains a spammer little.
ADDRESS_CHAT_PER_SECOND, ADDRESS_CHAT_BURST = 1, 12
# The admin password gives far more than the one to join, so it can be guessed far more slowly.
ADMIN_GUESSES_PER_SECOND, ADMIN_GUESS_BURST = 1 / 60, 5
MAX_RECENT_TOKENS = 64  # of people who have left, so that the host can still ban them


@dataclass
class SessionToken:
    """What the server remembers about someone, across connections."""

    secret: str
    name: str
    address: str
    is_host: bool
    player_id: int = NOBODY  # for a spectator
    has_played: bool = False  # it has sent inputs, so its place is kept if it drops
    colour: int = 0  # the one that they chose
    muted: dict[str, str] = field(default_factory=dict)  # the names they hide, by `name_key`
    returns: RateLimit = field(default_factory=lambda: RateLimit(RETURNS_PER_SECOND, RETURN_BURST))
    chat_limit: RateLimit = field(default_factory=lambda: RateLimit(CHAT_PER_SECOND, CHAT_BURST))


class Admission:
    """Checks each hello, and remembers the tokens that it has given out."""

    def __init__(self, settings: Settings) -> None:
        self.bans: list[SessionToken] = []
        self.needed_features: set[str] = set()  # a client that lacks one cannot play this match
        self._recent: deque[SessionToken] = deque(maxlen=MAX_RECENT_TOKENS)
        self._chat = RateLimits(ADDRESS_CHAT_PER_SECOND, ADDRESS_CHAT_BURST)
        self._settings = settings
        self._tokens: dict[str, SessionToken] = {}
        self._joins = RateLimits(JOINS_PER_SECOND, JOIN_BURST)
        self._guesses = RateLimits(GUESSES_PER_SECOND, GUESS_BURST)
        self._admin_guesses = RateLimits(ADMIN_GUESSES_PER_SECOND, ADMIN_GUESS_BURST)

    def check(self, hello: Hello, address: str, now: float) -> SessionToken:
        """Return the token that a hello names, or else a new one. Raises `RefusedError`."""
        if lack := missing_features(self.needed_features, hello.features):
            raise RefusedError(lack)
        known = self._tokens.get(hello.token)
        is_host = bool(hello.host_key) and _matches(hello.host_key, self._settings.host_key)
        is_host = is_host or (known is not None and known.is_host)
        if not is_host and any(_covers(ban, hello.token, address) for ban in self.bans):
            raise RefusedError("You are banned from this server.")
        if self._settings.password and not (is_host or known):
            if not hello.password:
                raise RefusedError("This server needs a password.")
            _check_password(hello.password, self._settings.password, self._guesses, address, now)
        # Each token may return a few times outside the shared limit. A flood of joins from someone
        # else then cannot keep its owner out.
        is_own_return = known is not None and known.returns.allow(now)
        if not (is_own_return or self._joins.allow((address, is_host), now)):
            raise RefusedError("Too many have been joining from your address. Try again shortly.")
        # A player who comes back to watch gets a new token. The old one still holds their score.
        if known is None or (hello.spectate and known.player_id != NOBODY):
            return SessionToken(secrets.token_urlsafe(16), hello.name, address, is_host)
        known.address, known.is_host = address, is_host
        return known

    def make_admin(self, token: SessionToken, password: str, now: float) -> None:
        """Give a token the rights of a host, or raise `RefusedError`."""
        if not (secret := self._settings.admin_password):
            raise RefusedError("This server has no admin password.")
        if not password:
            raise RefusedError("Say 'admin PASSWORD'.")
        _check_password(password, clean_line(secret), self._admin_guesses, token.address, now)
        token.is_host = True

    def could_reveal_admin_password(self, token: SessionToken, text: str) -> bool:
        """Say whether a line of chat looks like the `admin` command, typed in the wrong place.

        Only a host's lines are compared with the password. For anyone else, the answer would tell
        them whether a guess was right.
        """
        secret, words = clean_line(self._settings.admin_password), text.lower().split()
        is_command = words[0] == "/admin" or (words[0] == "admin" and len(words) == 2)
        return bool(secret) and (is_command or (token.is_host and secret in text))

    def may_chat(self, token: SessionToken, now: float) -> bool:
        if not token.chat_limit.allow(now):
            return False
        return token.is_host or self._chat.allow(token.address, now)

    def known_people(self) -> list[SessionToken]:
        """Return everyone who is here, holds a score or has left lately. The newest come first."""
        return [*reversed(self._tokens.values()), *reversed(self._recent)]

    def keep(self, token: SessionToken) -> None:
        self._tokens[token.secret] = token

    def forget_unused_tokens(self, on_roster: Container[int], connected: Container[str]) -> None:
        """Forget the tokens that hold neither a connection nor a score."""
        for secret, token in list(self._tokens.items()):
            if secret not in connected and token.player_id not in on_roster:
                self._recent.append(self._tokens.pop(secret))


def _check_password(given: str, secret: str, guesses: RateLimits, address: str, now: float) -> None:
    # Over the limit, the right password is refused too. Otherwise guessing would still work.
    if not guesses.has_room(address, now):
        raise RefusedError("Too many wrong passwords have been tried. Try again shortly.")
    if not _matches(given, secret):
        guesses.allow(address, now)
        raise RefusedError("That is the wrong password.")


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


def _covers(ban: SessionToken, token: str, address: str) -> bool:
    return token == ban.secret or (address == ban.address and is_bannable(address))


def is_bannable(address: str) -> bool:
    """The server's own machine is never banned by its address."""
    try:
        return not ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False
