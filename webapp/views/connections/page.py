"""The page itself, with the extension's tokens and zip file, and the model server's address."""

import io
import zipfile
from pathlib import Path

import segno
from flask import Blueprint, abort, current_app, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.errors import UserError
from webapp import paths
from webapp.accounts.devices import add_device, devices_of, remove_device
from webapp.http.access import allow
from webapp.http.context import back_to_page, db, is_from_network, message_of, person
from webapp.reading.model_server import ModelServer, save_model_server
from webapp.views.reader.sentences import model_server

blueprint = Blueprint("connections", __name__)


@blueprint.before_request
def _only_at_the_computer() -> None:
    """Refuse the phone, so that someone who copies its cookie cannot make a lasting token."""
    if is_from_network():
        abort(403)


@blueprint.get("/connections")
@allow("learner")
def page(token: str = "", model_error: str = "") -> str:
    phone = current_app.extensions.get("phone")
    code, listener = (phone.code, phone.listener) if phone else ("", None)
    link = listener.url.rstrip("/") + url_for("phone.confirm", code=code) if code and listener else ""
    return render_template(
        "connections/page.html",
        token=token,
        tokens=devices_of(db(), person(), "extension"),
        own_address=(current_app.config.get("PUBLIC_URL") or request.host_url).rstrip("/"),
        phone=phone,
        paired=devices_of(db(), person(), "phone"),
        link=link,
        qr_code=link and segno.make(link).svg_inline(omitsize=True, light="#fff"),
        model_error=model_error,
    )


@blueprint.get("/connections/ordvis-extension.zip")
@allow("learner")
def extension() -> ResponseReturnValue:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(paths.EXTENSION.iterdir()):
            archive.write(path, path.name)
    packed.seek(0)
    return send_file(packed, "application/zip", True, "ordvis-extension.zip")


@blueprint.post("/connections/tokens")
@allow("learner")
def add_token() -> ResponseReturnValue:
    return page(add_device(db(), person(), "extension", request.form.get("name", ""))), {
        "Cache-Control": "no-store"
    }


@blueprint.post("/connections/tokens/<id:device>/revoke")
@allow("learner")
def revoke(device: int) -> ResponseReturnValue:
    remove_device(db(), person(), device)
    return back_to_page(gettext("The token is revoked."))


@blueprint.post("/connections/model-server")
@allow("teacher")
def set_model_server() -> ResponseReturnValue:
    protocol, url, model, key = (
        request.form.get(name, "").strip() for name in ("protocol", "url", "model", "key")
    )
    # The key is never shown again, so an empty field keeps it. If the address has changed, the old key is
    # dropped and not sent there.
    if (earlier := model_server()) and earlier.url == url:
        key = key or earlier.key
    try:
        _use(ModelServer(protocol, url, model, key))
    except UserError as error:
        return page(model_error=message_of(error)), 400
    return back_to_page(gettext("Saved."))


@blueprint.post("/connections/model-server/remove")
@allow("teacher")
def remove_model_server() -> ResponseReturnValue:
    _use(None)
    return back_to_page(gettext("Ordvis no longer sends sentences anywhere."))


def _use(server: ModelServer | None) -> None:
    save_model_server(Path(current_app.instance_path), server)
    current_app.extensions["model_server"] = server
