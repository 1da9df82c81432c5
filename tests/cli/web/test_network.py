"""Which address `--share` picks. The interfaces are made up, and nothing is opened."""

import re
import socket
from types import SimpleNamespace

import pytest

from cli.web import network, server
from simcore import InputError

WIFI, MACHINE = ("wlan0", "10.0.0.7", None), ("vboxnet0", "192.168.56.1", None)
TUNNEL, HOTSPOT = ("tun0", "10.8.0.2", "10.8.0.1"), ("wlan1", "100.72.1.5", None)
PUBLIC, LOOPBACK = ("eth0", "8.8.4.4", None), ("lo", "127.0.0.1", None)


@pytest.fixture
def computer(monkeypatch):
    def with_interfaces(interfaces, default):
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=own, ptp=peer, netmask=None)]
            for name, own, peer in interfaces
        }
        states = dict.fromkeys(addresses, SimpleNamespace(isup=True))
        monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)
        monkeypatch.setattr(network, "_default_route_address", lambda: default and default[1])

    return with_interfaces


@pytest.mark.parametrize(
    ("interfaces", "default", "named", "expected"),
    [
        ([LOOPBACK, MACHINE, WIFI], WIFI, None, WIFI),
        ([TUNNEL, WIFI], TUNNEL, None, WIFI),
        ([MACHINE, HOTSPOT], HOTSPOT, None, HOTSPOT),
        ([PUBLIC, WIFI], PUBLIC, None, WIFI),
        ([WIFI], None, None, WIFI),
        ([MACHINE, WIFI], WIFI, "vboxnet0", MACHINE),
        ([TUNNEL, WIFI], WIFI, "10.8.0.2", TUNNEL),
    ],
)
def test_the_address_is_that_of_the_room(computer, interfaces, default, named, expected):
    computer(interfaces, default)
    assert network.shared_address(named) == expected[1]


def test_no_public_or_unknown_address_is_shared(computer):
    computer([LOOPBACK, PUBLIC], PUBLIC)
    with pytest.raises(InputError, match="no local network"):
        network.shared_address(None)
    computer([PUBLIC, WIFI], PUBLIC)
    with pytest.raises(InputError, match=r"Choose from: 10\.0\.0\.7 \(wlan0\)"):
        network.shared_address("eth0")


def test_the_qr_code_has_colours_of_its_own():
    rows = server._qr_code("http://10.0.0.7:8010/").splitlines()
    assert all(re.fullmatch("\x1b\\[97m\x1b\\[40m[█▀▄ ]+\x1b\\[0m", row) for row in rows)
    assert "███" in rows[0]  # the quiet border is light
