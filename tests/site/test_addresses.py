"""Which address is printed for friends. The adapters and the routes are all made up."""

import errno
import socket
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import ifaddr
import pytest

from solitaire_site import addresses

WIFI = "10.0.0.7"


@pytest.fixture
def machine(monkeypatch):
    def set_up(adapters, default_route):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in {"lo": "127.0.0.1", **adapters, "wlan0": WIFI}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        make_socket = MagicMock()
        opened = make_socket.return_value.__enter__.return_value
        opened.getsockname.return_value = (default_route, 50_000)
        if default_route is None:
            opened.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
        library = SimpleNamespace(**vars(socket) | {"socket": make_socket})
        monkeypatch.setattr(addresses, "socket", library)
        return make_socket, opened

    return set_up


OTHERS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "bridge100": "192.168.64.1",
    "en5": "169.254.3.4",
    "tailscale0": "100.101.102.103",
}


def test_the_default_routes_address_comes_first_and_the_others_still_answer(machine):
    others = {**OTHERS, "Ethernet 2": "192.168.57.1"}
    machine(others, default_route=WIFI)
    first, *rest = addresses.network_addresses("0.0.0.0")
    assert (first, set(rest)) == (WIFI, set(others.values()))


@pytest.mark.parametrize("default_route", [None, OTHERS["tailscale0"]], ids=["offline", "VPN"])
def test_without_a_default_route_on_the_local_network_a_real_adapter_is_first(
    machine, default_route
):
    machine(OTHERS, default_route)
    assert addresses.network_addresses("0.0.0.0")[0] == WIFI


def test_finding_the_route_sends_nothing(machine):
    make_socket, opened = machine(OTHERS, default_route=WIFI)
    addresses.network_addresses("0.0.0.0")
    assert make_socket.call_args_list == [call(socket.AF_INET, socket.SOCK_DGRAM)]
    assert [name for name, *_ in opened.method_calls] == ["connect", "getsockname"]


def test_a_machine_with_one_address_looks_up_no_route(machine):
    make_socket, _ = machine({}, default_route=WIFI)
    assert addresses.network_addresses("0.0.0.0") == [WIFI]
    make_socket.assert_not_called()
