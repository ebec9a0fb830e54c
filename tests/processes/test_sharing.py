"""A laptop and a phone, each in a network namespace of its own."""

import re
import shutil
import socket
from itertools import count

import pytest

from tests.processes.networks import Computer
from tests.processes.stream import Stream
from tests.processes.visitor import Visitor, eventually
from tests.server import LOREMARK, Server

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["ip", "nsenter", "unshare"])), reason="needs Linux and iproute2"
)

HOME, MOVED, BRIDGE = "10.0.0.5", "10.0.0.77", "192.168.122.1"


@pytest.fixture
def laptop():
    with Computer() as laptop:
        yield laptop


@pytest.fixture
def phone(laptop):
    with Computer(beside=laptop) as phone:
        laptop.cable(phone, "wifi")
        phone.ip("address add 10.0.0.2/24 dev wifi")
        laptop.ip(f"address add {HOME}/24 dev wifi", "route add default via 10.0.0.2")
        # As virtual machines add. Its address looks more like a home network's than the real one.
        laptop.cable(phone, "virtual")
        laptop.ip(f"address add {BRIDGE}/24 dev virtual")
        yield phone


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shared")


@pytest.fixture
def browser(monkeypatch):
    """Makes a `Visitor` on a computer. Its port only says where its connections go."""
    routes, ports = {}, count(1)

    def connect(address, timeout, *others):
        computer, destination = routes[address[1]]
        connection = computer.socket()
        connection.settimeout(timeout)
        try:
            connection.connect(destination)
        except OSError:
            connection.close()
            raise
        return connection

    def make(computer, address, server):
        host = f"{address}:{server.port}"
        visitor = Visitor(next(ports), headers={"Host": host, "Origin": f"http://{host}"})
        routes[visitor.port] = computer, (address, server.port)
        return visitor

    monkeypatch.setattr(socket, "create_connection", connect)
    return make


def invite(gm, table):
    return re.search(r'value="(http[^"]+/join/[^"]+)"', gm.get(f"{table}share/").text)[1]


def join(visitor, link, name):
    return visitor.submit(link, {"name": name})


def test_sharing_goes_on_follows_the_address_and_goes_off(folder, laptop, phone, browser):
    with Server(folder, program=[*laptop.enter, *LOREMARK]) as server:
        gm, guest = browser(laptop, "127.0.0.1", server), browser(phone, HOME, server)
        gm.get(server.link)
        table = gm.start()
        with pytest.raises(ConnectionRefusedError):
            guest.get("/")

        gm.post(f"{table}share/switch/", {"sharing": "on"})
        assert invite(gm, table).startswith(f"http://{HOME}:{server.port}/")
        assert guest.get(server.link).status == 403
        assert join(guest, invite(gm, table), "Before") == table
        assert guest.play(table, "won") == gm.state(table)

        with Stream(gm, table) as share_page:
            laptop.ip(f"address del {HOME}/24 dev wifi", f"address add {MOVED}/24 dev wifi")
            laptop.ip("route replace default via 10.0.0.2")
            assert share_page.next_event()
        eventually(lambda: invite(gm, table).startswith(f"http://{MOVED}:"))
        guest = browser(phone, MOVED, server)
        assert join(guest, invite(gm, table), "After") == table
        assert guest.get(table, Host=f"{HOME}:{server.port}").status == 400

        with Stream(guest, table) as stream:
            gm.post(f"{table}share/switch/", {"sharing": "off"})
            stream.wait_for_the_end()
        with pytest.raises(ConnectionRefusedError):
            guest.get(table)
        assert gm.get(table).status == 200
    assert re.findall(r"ERROR (\S+)", server.log.read_text()) == ["django.security.DisallowedHost"]


def test_lan_starts_with_it_on_and_a_phone_can_be_the_gm(folder, laptop, phone, browser):
    with Server(folder, "--lan", BRIDGE, program=[*laptop.enter, *LOREMARK]) as server:
        assert f"Phones reach this table at http://{BRIDGE}:" in server.log.read_text()
        gm, gms_phone = browser(laptop, "127.0.0.1", server), browser(phone, HOME, server)
        gm.get(server.link)
        table = gm.start()
        share = f"{table}share/"
        assert invite(gm, table).startswith(f"http://{BRIDGE}:")
        gm.post(f"{share}switch/", {"address": HOME})

        gm.post(f"{share}gm-phone/", {})
        link = re.search(rf'value="(http://{HOME}:\d+/gm-phone/[^"]+)"', gm.get(share).text)[1]
        assert gms_phone.submit(link, {}) == table
        assert gms_phone.get(f"{table}export/").status == 200
        with Stream(gms_phone, table) as stream:
            listed = re.search(r'name="phone" value="(\w+)"', gm.get(share).text)[1]
            gm.post(f"{share}gm-phone/sign-out/", {"phone": listed})
            stream.wait_for_the_end()
        assert gms_phone.get(table).status == 404
    assert link.partition("key=")[2] not in server.log.read_text()
