"""Listen, say where, and open a browser."""

import contextlib
import errno
import io
import logging
import os
import secrets
import signal
import socket
import threading
import webbrowser
from typing import Any

import click
import segno
import waitress

import simcore
from cli.web.network import local_addresses, shared_address
from cli.web.routes import app_for

_LOOPBACK, _USUAL_PORT = "127.0.0.1", 8010
_THREADS = 16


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


def _qr_code(address: str) -> str:
    """Its blocks are the light squares, so it needs its own colours on a light terminal."""
    segno.make(address).terminal(drawn := io.StringIO(), compact=True)
    rows = drawn.getvalue().splitlines()
    return "\n".join(click.style(row, fg="bright_white", bg="black") for row in rows)


def _stop(*_: object) -> None:
    """At once. Python would wait for a thread that is compiling, and no file is ever half saved."""
    os._exit(0)


def serve(shelf: Any, port: int | None, share: bool, named: str | None, has_browser: bool) -> None:
    """`named` is the interface or address to share on."""
    shared = shared_address(named) if share or named else None
    addresses = list(dict.fromkeys(filter(None, [_LOOPBACK, shared])))
    secret, sockets = secrets.token_urlsafe(16) if shared else None, _sockets(addresses, port)
    tail = f":{sockets[0].getsockname()[1]}/{f'?key={secret}' if secret else ''}"
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = app_for(shelf, {"localhost", *addresses}, secret)
    server = waitress.create_server(
        app, sockets=sockets, threads=_THREADS, max_request_body_size=2**20
    )
    signal.signal(signal.SIGINT, _stop)
    click.echo(f"The games are in {click.format_filename(shelf.folder)}")
    click.echo(f"Open http://{_LOOPBACK}{tail}")
    if shared:
        click.echo(
            "On a phone in the same network, scan this. Whoever has the link can see and change "
            "the games."
        )
        click.echo(f"{_qr_code(f'http://{shared}{tail}')}\nhttp://{shared}{tail}")
        if others := [str(each) for each in local_addresses() if each.address != shared]:
            click.echo(f"If the phone is in another network, use --share-on: {', '.join(others)}.")
    click.echo("Ctrl-C stops it. Every move is saved as it is made.")
    if has_browser:
        threading.Thread(
            target=webbrowser.open, args=[f"http://{_LOOPBACK}{tail}"], daemon=True
        ).start()
    threading.Thread(target=shelf.compile_ahead, daemon=True).start()
    with contextlib.closing(shelf):
        server.run()
