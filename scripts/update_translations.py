"""Bring the interface's catalogues in step with the code, list what is untranslated, or add translations."""

import json
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from typing import TextIO

import click
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po, write_po

from webapp import paths
from webapp.http.locales import LANGUAGES, ORIGINAL

ROOT = Path(__file__).resolve().parent.parent
TRANSLATED = [code for code in LANGUAGES if code != ORIGINAL]
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **dict.fromkeys(("UserError", "MissingColumns", "translatable", "lazy_gettext")),
}


def extract() -> Catalog:
    """Every message in the code and the templates, file by file."""
    with (ROOT / "babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)  # type: ignore[no-untyped-call]
    found = Catalog()
    # Babel warns of every f-string among a message's values, though only the template is translated.
    with redirect_stderr(StringIO()):
        for _, _, text, _, context in extract_from_dir(
            ROOT, methods, options, KEYWORDS, directory_filter=_holds_messages
        ):
            found.add(text, context=context)
    return found


def _holds_messages(folder: object) -> bool:
    return Path(str(folder)).relative_to(ROOT).parts[0] in ("ordvis", "webapp", "templates")


def forms(value: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's one text, or its singular and plural."""
    return list(value) if isinstance(value, tuple | list) else [value or ""]


def read(language: str) -> Catalog:
    with paths.catalogue(language).open("rb") as file:
        return read_po(file)


def _updated(language: str, wanted: Catalog, given: dict[str, str | list[str]]) -> Catalog:
    old = read(language)
    new = Catalog(
        language,
        header_comment="# The interface of Ordvis, model-translated. MIT licence.",
        project="Ordvis",
        creation_date=old.creation_date,
        revision_date=old.revision_date,
        last_translator="model-translated",
        language_team=language,
        fuzzy=False,
    )
    # Every language gets two plural forms. Babel gives Spanish a third, for whole millions, which no message
    # needs.
    new.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for message in filter(lambda message: message.id, wanted):
        source = forms(message.id)
        kept = old.get(source[0], message.context)
        texts = forms(given.get(source[0]) or (kept.string if kept and not kept.fuzzy else None))
        if len(texts) != len(source):
            if source[0] in given:
                raise click.ClickException(f"{source[0]!r} needs {len(source)} form(s).")
            texts = [""] * len(source)
        new.add(message.id, tuple(texts) if message.pluralizable else texts[0], context=message.context)
    return new


def is_missing(message: Message) -> bool:
    return bool(message.id) and not all(forms(message.string))


@click.command(help=__doc__)
@click.option("--missing", type=click.Choice(TRANSLATED), help="Print untranslated messages as a JSON list.")
@click.option(
    "--merge",
    type=(click.Choice(TRANSLATED), click.File(encoding="utf-8")),
    metavar="LANG FILE",
    help="Add a JSON object from message to translation. A plural goes from its singular to a list.",
)
def main(missing: str | None, merge: tuple[str, TextIO] | None) -> None:
    wanted = extract()
    if missing:
        lacking = [message.id for message in _updated(missing, wanted, {}) if is_missing(message)]
        click.echo(json.dumps(lacking, ensure_ascii=False, indent=0))
        return
    given = json.load(merge[1]) if merge else {}
    for text in given:
        if text not in wanted:
            click.echo(f"Not in the interface, so left out: {text!r}", err=True)
    for language in [merge[0]] if merge else TRANSLATED:
        catalogue = _updated(language, wanted, given)
        with paths.catalogue(language).open("wb") as file:
            write_po(file, catalogue, width=0, no_location=True, sort_output=True)
        click.echo(
            f"{language}: {sum(map(is_missing, catalogue))} of {len(catalogue)} untranslated", err=True
        )


if __name__ == "__main__":
    main()
