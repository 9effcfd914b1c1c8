"""The ``serve`` command."""

import ipaddress
import logging
import re
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from ordvis import limits as engine_limits
from ordvis import paths
from ordvis.errors import UserError
from ordvis.resources import temporary_folders
from ordvis.util.files import delete_parts_of
from webapp import limits
from webapp.accounts.devices import devices_of
from webapp.accounts.invitations import new_link
from webapp.accounts.members import named, teachers
from webapp.accounts.people import LOCAL_PERSON
from webapp.http.phone import Phone
from webapp.server.listening import bound_socket
from webapp.server.tuning import tune_the_allocator, tune_the_interpreter
from webapp.store import backups
from webapp.store.archive import SECRET_KEY
from webapp.store.database import connect, migrate
from webapp.store.schedule import AutomaticBackups

# A write may wait for the disk, an export for a child process and a click for the worker, all without using
# the processor. There must be threads left for other clicks meanwhile.
_THREADS = 24
_PUBLIC_URL = re.compile(r"https?://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        return ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError as error:
        raise UserError("--host takes an IP address: 127.0.0.1, or 0.0.0.0 with --classroom.") from error


def _public_host(url: str) -> str:
    if not (match := _PUBLIC_URL.fullmatch(url)):
        raise UserError("--public-url takes an address with no path, such as https://ordvis.example.org.")
    return match["host"]


def _own_names() -> list[str]:
    # getfqdn is not used, because it queries the network.
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    return [full, short, f"{short}.local"]


def _refuse_open_classroom(instance: Path) -> None:
    migrate(instance)
    with closing(connect(instance)) as db:
        if teachers(db):
            raise UserError(
                "%(folder)s holds a classroom, and without a login everyone's data would show. Add "
                "--classroom, or set ORDVIS_INSTANCE to another folder to read on your own.",
                folder=instance,
            )


def _one_time_link(instance: Path, base: str, reset: str | None) -> str | None:
    """The message with a link for the first teacher, or for someone who has forgotten their password."""
    with closing(connect(instance)) as db:
        if reset is not None:
            if not (owner := named(db, reset)):
                names = ", ".join(str(teacher.name) for teacher in teachers(db)) or "none yet"
                raise UserError(
                    "No account is called “%(name)s”. Teachers: %(names)s.", name=reset, names=names
                )
            return f"{owner.name} can choose a new password at {base}reset/{new_link(db, 'reset', owner.id)}"
        if not teachers(db):
            return f"Become the first teacher at {base}setup/{new_link(db, 'setup', LOCAL_PERSON)}"
    return None


def _phone(instance: Path, phone: Phone) -> Phone:
    """Open the phone's port if a phone was paired earlier."""
    with closing(connect(instance)) as db:
        is_paired = bool(devices_of(db, LOCAL_PERSON, "phone"))
    try:
        if is_paired:
            click.echo(f"The address for your phone is {phone.open().url}", err=True)
    except UserError as error:
        click.echo(f"Your phone cannot connect. {error}", err=True)
    return phone


def _sweep(instance: Path) -> None:
    """Delete the temporary files that a crash left. Any that cannot be deleted wait for the next start."""
    with suppress(OSError):
        # These two are written straight into the instance folder, and their leftovers would hold secrets.
        for name in (SECRET_KEY, "model-server.json"):
            delete_parts_of(instance / name)
        temporary_folders.sweep(instance)
        backups.sweep(instance)


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. One that other computers can reach needs --classroom.",
)
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="The port to listen on. 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
@click.option("--classroom", is_flag=True, help="Turn on accounts.")
@click.option("--public-url", metavar="URL", help="The classroom's address, such as that of an HTTPS proxy.")
@click.option("--reset", metavar="NAME", help="Print a link that sets this account's password.")
@click.option(
    "--phone-host",
    metavar="IP",
    type=ipaddress.IPv4Address,
    help="This computer's address on the phone's network, if Ordvis picks the wrong one.",
)
def serve(
    host: str,
    port: int,
    no_browser: bool,
    classroom: bool,
    public_url: str | None,
    reset: str | None,
    phone_host: ipaddress.IPv4Address | None,
) -> None:
    """Run the app."""
    # Imported here so that the other commands start without the web stack.
    import waitress

    from webapp.app import create_app
    from webapp.http.classroom_channel import classroom_channel, host_name
    from webapp.server.idle import close_idle_connections, connection_limit
    from webapp.server.phone import listen
    from webapp.server.second_core import WithWorker, has_second_core
    from webapp.server.sending import without_spinning
    from webapp.server.spooling import explaining_full_disk
    from webapp.server.waiting import timing_the_wait

    instance, address = paths.instance_folder(), _address(host)
    loopback = "::1" if address.version == 6 else "127.0.0.1"
    if not classroom:
        if not address.is_loopback:
            raise UserError("Without accounts, Ordvis listens only on this machine. Add --classroom.")
        if public_url or reset is not None:
            raise UserError("--public-url and --reset need --classroom.")
        _refuse_open_classroom(instance)
    public = (public_url or "").lower().rstrip("/")
    name = host_name(loopback if address.is_unspecified else host)
    hosts = [
        name,
        *([] if address.is_loopback else _own_names()),
        *([_public_host(public)] if public else []),
    ]
    is_proxied = public.startswith("https:")
    tune_the_allocator()
    app = create_app(instance, hosts, classroom)
    app.config.update(PUBLIC_URL=public, SESSION_COOKIE_SECURE=is_proxied)
    proxy: dict[str, Any] = {
        "trusted_proxy": loopback,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    with_worker = WithWorker(app, _THREADS)
    server = waitress.create_server(
        with_worker if has_second_core() else app,
        sockets=[bound_socket(str(address), port, f"http://{name}:{port}/")],
        max_request_body_size=engine_limits.DICTIONARY_UPLOAD_BYTES + limits.REQUEST_BYTES,
        connection_limit=connection_limit(),
        threads=_THREADS,
        asyncore_use_poll=True,
        # A larger answer waits in a temporary file, and an export should work on a full disk.
        outbuf_overflow=32_000_000,
        # How far an export may run ahead of its download.
        outbuf_high_watermark=2_000_000,
        **(proxy if is_proxied else {}),
    )
    # A short queue is normal, and its warnings would only alarm.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    local = f"http://{name}:{server.effective_port}/"
    base = f"{public}/" if public else local
    channel = classroom_channel(app) if classroom else server.channel_class
    server.channel_class = without_spinning(explaining_full_disk(timing_the_wait(channel)))
    close_idle_connections(server)
    if classroom:
        if line := _one_time_link(instance, base, reset):
            click.echo(line, err=True)
        if public or address.is_unspecified:
            shared = base if public else f"http://{_own_names()[0]}:{server.effective_port}/"
            click.echo(f"The address for the class is {shared}", err=True)
        if not address.is_loopback and not is_proxied:
            click.echo("Without an HTTPS proxy, passwords cross the network unencrypted.", err=True)
    else:
        on_network = str(phone_host) if phone_host else None
        listener = partial(listen, app, app.config["TRUSTED_HOSTS"], on_network, int(server.effective_port))
        app.extensions["phone"] = _phone(instance, Phone(listener))
    threading.Thread(target=_sweep, args=[instance], daemon=True).start()
    app.extensions["backups"] = automatic = AutomaticBackups(instance)
    tune_the_interpreter()
    with automatic.running(), closing(app.extensions["connections"]), closing(with_worker):
        click.echo(f"Ordvis is running at {local} (Ctrl+C stops it)", err=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[base], daemon=True).start()
        server.run()
