"""The address to give participants, which need not be the one in the experimenter's browser."""

import os
from ipaddress import IPv4Address

import ifaddr
from starlette.requests import HTTPConnection

from .sessions import join_path

LOOPBACK_HOSTS = {"127.0.0.1", "localhost", "::1"}


def configured_url() -> str:
    """The address in NASHLAB_URL, for a server behind a proxy or with several networks."""
    url = os.environ.get("NASHLAB_URL", "").rstrip("/")
    return f"http://{url}" if url and "://" not in url else url


def note_listening_on(host: str) -> None:
    os.environ["NASHLAB_LOOPBACK"] = "1" if host in LOOPBACK_HOSTS and not configured_url() else ""


def loopback_only() -> bool:
    """Whether only this computer can join, which should be said beside any join address."""
    return bool(os.environ.get("NASHLAB_LOOPBACK"))


def public_url(request: HTTPConnection) -> str:
    """Scheme, host and port by which participants reach the server that got this request."""
    url = request.url
    if configured_url() or url.hostname in LOOPBACK_HOSTS:
        return own_urls(request.scope["server"][1])[0]
    return f"{'https' if url.is_secure else 'http'}://{url.netloc}"


async def join_address(session_code: str, request: HTTPConnection) -> str:
    """The address at which people join this session: its room's, or else its own link."""
    return public_url(request) + await join_path(session_code)


def own_urls(port: int) -> list[str]:
    """The addresses that this server answers at, likeliest first."""
    if configured_url():
        return [configured_url()]
    hosts = [] if loopback_only() else _network_addresses()
    return [f"http://{host}:{port}" for host in hosts or ["127.0.0.1"]]


def _network_addresses() -> list[str]:
    addresses = [
        IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Docker and virtual machines give their host .1 on networks that no phone can reach.
    return sorted(usable, key=lambda ip: ip.endswith(".1"))
