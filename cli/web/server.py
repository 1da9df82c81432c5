"""Listen, say where, and open a browser."""

import contextlib
import errno
import ipaddress
import logging
import secrets
import socket
import threading
import webbrowser
from typing import Any

import click
import psutil
import segno
import waitress

import simcore
from cli.web.routes import app_for

_LOOPBACK, _USUAL_PORT = "127.0.0.1", 8010
_THREADS = 16


def local_addresses() -> list[str]:
    """This computer's own, on private networks; those of a home network first."""
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and getattr(psutil.net_if_stats().get(name), "isup", False)
    ]
    private = [
        str(each)
        for each in found
        if each.is_private and not (each.is_loopback or each.is_link_local)
    ]
    return sorted(private, key=lambda address: not address.startswith("192.168."))


def _listening(addresses: list[str], port: int) -> list[socket.socket]:
    first = socket.create_server((addresses[0], port))
    return [
        first,
        *(socket.create_server((each, first.getsockname()[1])) for each in addresses[1:]),
    ]


def _sockets(addresses: list[str], port: int | None) -> list[socket.socket]:
    try:
        return _listening(addresses, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listening(addresses, 0)
        raise simcore.InputError(
            f"Cannot listen on port {port or _USUAL_PORT}: {error.strerror}. Name another with "
            "--port."
        ) from None


def serve(shelf: Any, port: int | None, share: bool, has_browser: bool) -> None:
    shared = local_addresses() if share else []
    if share and not shared:
        raise simcore.InputError(
            "This computer is on no local network. Join one, or leave out --share."
        )
    addresses, secret = (
        [*dict.fromkeys([_LOOPBACK, *shared])],
        secrets.token_urlsafe(16) if share else None,
    )
    sockets = _sockets(addresses, port)
    tail = f":{sockets[0].getsockname()[1]}/{f'?key={secret}' if secret else ''}"
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = app_for(shelf, {"localhost", *addresses}, secret)
    server = waitress.create_server(
        app, sockets=sockets, threads=_THREADS, max_request_body_size=2**20
    )
    click.echo(f"The games are in {click.format_filename(shelf.folder)}")
    click.echo(f"Open http://{_LOOPBACK}{tail}")
    if shared:
        click.echo(
            "On a phone in the same network, scan this. Whoever has the link can see and change "
            "the games."
        )
        segno.make(f"http://{shared[0]}{tail}").terminal(compact=True)
        click.echo("\n".join(f"http://{address}{tail}" for address in shared))
    click.echo("Ctrl-C stops it. Every move is saved as it is made.")
    if has_browser:
        threading.Thread(
            target=webbrowser.open, args=[f"http://{_LOOPBACK}{tail}"], daemon=True
        ).start()
    with contextlib.closing(shelf):
        server.run()
