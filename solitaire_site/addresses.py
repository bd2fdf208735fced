"""The names by which this machine can be reached."""

import ipaddress
import socket

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun")
_EVERY_ADAPTER = ("0.0.0.0", "::")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_addresses(listening_on: str) -> list[str]:
    """Where other devices can reach a server listening there, the likeliest first."""
    if listening_on not in _EVERY_ADAPTER:
        return [] if ipaddress.ip_address(listening_on).is_loopback else [bracketed(listening_on)]
    found = [
        (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), not each.ip.startswith("192."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ipaddress.ip_address(each.ip).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.split('.')[0]}.local"]
