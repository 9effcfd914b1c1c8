"""The ``serve`` command."""

import ipaddress
import logging
import threading
import webbrowser

import click

from webapp import limits, paths
from webapp.errors import UserError


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="A loopback address to listen on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
def serve(host: str, port: int, no_browser: bool) -> None:
    """Run the app."""
    # Imported here so that the other commands start without the web stack.
    import waitress

    from webapp.app import create_app

    if not _is_loopback(host):
        raise UserError("Ordvis has no login, so it listens only on this machine. Use --host 127.0.0.1.")
    name = f"[{host}]" if ":" in host else host
    app = create_app(paths.instance_folder(), [name])
    try:
        server = waitress.create_server(
            app,
            host="127.0.0.1" if host == "localhost" else host,
            port=port,
            max_request_body_size=limits.DICTIONARY_UPLOAD_BYTES + limits.REQUEST_BYTES,
        )
    except OSError as error:
        raise UserError(
            "Cannot listen on port %(port)s: %(cause)s. Choose another with --port.",
            port=port,
            cause=error.strerror,
        ) from error
    # A short queue is normal, and its warnings would only alarm.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    address = f"http://{name}:{server.effective_port}/"
    click.echo(f"Ordvis is running at {address} (Ctrl+C stops it)", err=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run()
