"""The addresses at which a server is reached, from its own machine and from the LAN."""

from net.lan.adapters import lan_addresses
from net.transport.address import Address

LOOPBACK = "127.0.0.1"

_EVERY_IPV4 = ("", "0.0.0.0")
_EVERY_IPV6 = "::"


def own_address(bind: str, port: int) -> Address:
    """Where a client on the same machine finds it."""
    if bind in _EVERY_IPV4:
        return Address(LOOPBACK, port)
    return Address("::1" if bind == _EVERY_IPV6 else bind, port)


def join_addresses(bind: str, port: int) -> list[str]:
    """Where others find it, the likeliest first. With no network, that is its own address."""
    hosts = lan_addresses() if bind in _EVERY_IPV4 else []
    return [str(Address(host, port)) for host in hosts] or [str(own_address(bind, port))]


def is_cut_off(bind: str) -> bool:
    """Whether a server that is meant for the LAN has no address to tell others."""
    return bind in _EVERY_IPV4 and not lan_addresses()
