import pytest
from django.test import Client

from web import phone_switch
from web.networks import Network, default_routes, likeliest_first
from web.templatetags.figures import qr_code

PAGE, HERE = "/admin/site/phones/", {"HTTP_HOST": "127.0.0.1:8000"}
WIFI, CABLE = Network("Wi-Fi", "10.0.4.17", is_default=True), Network("Ethernet", "192.168.1.5")
WARNING = "Phones cannot open this code."


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Iface\tDestination\tGateway\nwlan0\t00000000\t0104000A\t0003\neth0\t0001A8C0\t00000000\t0001\n", "wlan0"),
        ("   route to: default\n    gateway: 10.0.4.1\n  interface: en0\n", "en0"),
        ("Активные маршруты:\n    0.0.0.0    0.0.0.0    10.0.4.1    10.0.4.17    35\n", "10.0.4.17"),
        ("wwan0\t00000000\t0100000A\t0003\t0\t0\t700\t0\nwlan0\t00000000\t0104000A\t0003\t0\t0\t600\t0\n", "wlan0"),
        ("  0.0.0.0  0.0.0.0  On-link  100.64.3.9  311\n  0.0.0.0  0.0.0.0  10.0.4.1  10.0.4.17  35\n", "10.0.4.17"),
    ],
)
def test_the_default_route_is_read_from_each_systems_table(table, expected):
    assert default_routes(table) == {expected}


def test_the_default_route_leads_unless_it_is_a_vpns():
    box, vpn = Network("VirtualBox Host-Only", "192.168.56.1"), Network("tun0", "10.8.0.2", is_default=True)
    assert likeliest_first([box, CABLE, WIFI]) == [WIFI, CABLE, box]
    assert likeliest_first([vpn, CABLE]) == [CABLE, vpn]


def test_a_laptops_own_sim_card_is_never_the_likeliest():
    cellular = Network("Cellular", "100.64.3.9", is_default=True)
    assert likeliest_first([cellular, CABLE]) == [CABLE, cellular]


def test_the_switch_is_off_at_first_and_pressing_it_twice_leaves_it_on(owner, on_networks):
    on_networks(WIFI)
    assert not phone_switch.is_on()
    for _press in range(2):
        owner.post(PAGE, {"turn": "on"})
    assert owner.get(PAGE, **HERE).context["test_link"] == "http://10.0.4.17:8000/hello/"


def test_a_chosen_network_is_used_until_it_is_gone(owner, on_networks):
    on_networks(WIFI, CABLE)
    owner.post(PAGE, {"network": "Ethernet"})
    assert phone_switch.chosen_network() == CABLE
    on_networks(WIFI)
    assert phone_switch.chosen_network() == WIFI


@pytest.mark.parametrize(("caller", "counts"), [("10.0.4.30", True), ("10.0.4.17", False), ("127.0.0.1", False)])
def test_only_another_device_counts_as_a_phone(owner, on_networks, caller, counts):
    on_networks(WIFI)
    phone_switch.turn(on=True)
    Client().get("/hello/", HTTP_HOST="10.0.4.17:8000", REMOTE_ADDR=caller)
    assert ("A phone got through." in owner.get(PAGE).text) is counts


@pytest.mark.parametrize(
    ("address", "is_on", "warns"),
    [("127.0.0.1", True, True), ("10.0.4.17", False, True), ("192.168.7.7", True, True), ("10.0.4.17", True, False)],
)
def test_a_code_that_phones_cannot_open_says_so(on_networks, address, is_on, warns):
    on_networks(WIFI)
    phone_switch.turn(on=is_on)
    assert (WARNING in qr_code(f"http://{address}:8000/")) is warns


def test_a_server_has_no_switch(owner, settings):
    settings.ON_LAPTOP = False
    owner.post(PAGE, {"turn": "on"})
    assert not phone_switch.switch_file().exists()


def test_a_network_that_is_joined_later_does_not_take_over(on_networks):
    on_networks(CABLE)
    phone_switch.turn(on=True)
    on_networks(WIFI, CABLE)
    assert phone_switch.open_addresses() == [CABLE.address]
