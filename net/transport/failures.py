"""Why a connection failed, in sentences for a player.

Each names the address and the cause. Text from a server is made printable and short first.
"""

import os
import socket

import aiohttp

from net.transport.address import Address

MAX_TEXT_CHARS = 300


class PipeError(Exception):
    """Ends a connection. The text is ready to show to the player."""


def printable(text: str) -> str:
    """Make a stranger's text safe for one line of a window or a terminal."""
    kept = "".join(char if char.isprintable() else " " for char in text[:MAX_TEXT_CHARS])
    return " ".join(kept.split()) + ("..." if len(text) > MAX_TEXT_CHARS else "")


def refused(address: Address, details: object) -> str:
    """Describe a Socket.IO connect error, whose details are whatever the server chose."""
    text = details.get("message") if isinstance(details, dict) else details
    reason = printable(text) if isinstance(text, str) else ""
    return f"The server at {address} refused the connection: {reason or 'it gave no reason.'}"


def no_answer(address: Address, timeout_s: float) -> str:
    return (
        f"No answer from {address} within {timeout_s:g} seconds. "
        "Check the address, and that no firewall is in the way."
    )


def wrong_kind(address: Address) -> str:
    return f"Something answered at {address}, but it is not this kind of server."


def lost(address: Address, cause: str | None = None) -> str:
    return f"The connection to {address} was lost" + (f": {cause}." if cause else ".")


def could_not_connect(address: Address, error: BaseException) -> str:
    """Find the real cause, which the libraries wrap in a bare "Connection error"."""
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, aiohttp.ClientConnectorError):
            return _unreachable(address, cause.os_error)
        if isinstance(cause, aiohttp.InvalidURL):
            return f"Could not reach {address}: that is not a valid address."
        cause = cause.__cause__ or cause.__context__
    # A socket opened, so the trouble lies in what came out of it.
    return wrong_kind(address)


def _unreachable(address: Address, error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return f"Could not reach {address}: the host name is unknown."
    if isinstance(error, ConnectionRefusedError):
        return f"Could not reach {address}: nothing is listening on that port."
    cause = os.strerror(error.errno) if error.errno else "none of its addresses answered"
    return f"Could not reach {address}: {cause.lower()}."
