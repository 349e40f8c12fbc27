"""Whether a laptop lets phones in. It is kept in files, since it belongs to the computer and not in a backup."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from web.networks import Network, networks


def switch_file() -> Path:
    return Path(settings.DATA_FOLDER) / "phones-let-in"


def choice_file() -> Path:
    return Path(settings.DATA_FOLDER) / "phones-network"


def visit_file() -> Path:
    return Path(settings.DATA_FOLDER) / "phones-got-through"


def text_in(file: Path) -> str:
    with suppress(FileNotFoundError):
        return file.read_text("utf-8")
    return ""


def is_on() -> bool:
    return bool(settings.ON_EVERY_NETWORK or (settings.ON_LAPTOP and switch_file().exists()))


def turn(*, on: bool) -> None:
    """The launcher watches the file, and opens or closes the site to the network."""
    if on:
        if network := chosen_network():
            choose_network(network.name)  # So that plugging in a cable in mid-round does not cut the phones off.
        switch_file().touch()
    else:
        switch_file().unlink(missing_ok=True)
        choice_file().unlink(missing_ok=True)
        visit_file().unlink(missing_ok=True)


def choose_network(name: str) -> None:
    """By name, since its address may be another next week."""
    choice_file().write_text(name, "utf-8")


def chosen_network() -> Network | None:
    name, found = text_in(choice_file()), networks()
    return next((network for network in found if network.name == name), found[0] if found else None)


def open_addresses() -> list[str]:
    if settings.ON_EVERY_NETWORK:
        return [network.address for network in networks()]
    return [network.address] if is_on() and (network := chosen_network()) else []


def note_visit(address: str) -> None:
    visit_file().write_text(address, "utf-8")


def has_phone_got_through() -> bool:
    network = chosen_network()
    return network is not None and text_in(visit_file()) == network.address
