"""The names by which this machine can be reached."""

import ipaddress
import socket

import ifaddr

_TUNNELS = ("tun", "utun", "wg", "tailscale")
_VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet")
_OUTSIDE = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads there."""
_EVERY_ADAPTER = ("0.0.0.0", "::")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_addresses(listening_on: str) -> list[str]:
    """Where other devices can reach a server listening there, the likeliest first."""
    if listening_on not in _EVERY_ADAPTER:
        return [] if ipaddress.ip_address(listening_on).is_loopback else [bracketed(listening_on)]
    adapters = {
        each.ip: adapter.nice_name.lower()
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ipaddress.ip_address(each.ip).is_loopback
    }
    default = _default_routes_address() if len(adapters) > 1 else None

    def doubts(address: str) -> tuple[bool, ...]:
        return (
            # A VPN can take the default route, but the phones in the room are not on it.
            adapters[address].startswith(_TUNNELS),
            address != default,
            adapters[address].startswith(_VIRTUAL_ADAPTERS),
            ipaddress.ip_address(address).is_link_local,
        )

    return sorted(adapters, key=doubts)


def _default_routes_address() -> str | None:
    """Connecting a UDP socket only looks up the route. No packet is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_OUTSIDE)
            return str(unused.getsockname()[0])
    except OSError:  # A network with no way out has no default route.
        return None


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.split('.')[0]}.local"]
