"""The addresses at which others on the LAN may reach this machine. Finding them sends nothing."""

from ipaddress import IPv4Address

import ifaddr


def lan_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, the likeliest for a home network first."""
    found = {
        IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    }
    usable = [address for address in found if not address.is_loopback]
    usable.sort(key=lambda address: (address.is_link_local, address.packed[0] != 192, address))
    return [str(address) for address in usable]
