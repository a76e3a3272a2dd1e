"""A server to go to, and how to go in."""

from collections.abc import Sequence
from typing import NamedTuple

from net.transport.address import Address


class Destination(NamedTuple):
    address: Address
    title: str  # what to call it on the screen
    password: str = ""
    spectate: bool = False
    host_key: str = ""
    invitations: Sequence[str] = ()  # where others reach it, if it is one's own
    is_private: bool = False  # it ends with this visit, so its secrets are not worth saving

    @property
    def addresses(self) -> list[str]:
        """Every address that is known to lead there. Only one's own server has several."""
        local = [f"localhost:{self.address.port}"] if self.address.host == "127.0.0.1" else []
        return [str(self.address), *(local if self.host_key else []), *self.invitations]
