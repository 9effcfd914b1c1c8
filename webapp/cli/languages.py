"""The ``add``, ``remove`` and ``languages`` commands."""

from pathlib import Path

import click

from ordvis.errors import UserError
from ordvis.resources import encoder_model, stanza_models
from ordvis.resources.add_dictionary import add_system_pair
from ordvis.resources.add_plan import add_plan, required_plan, updates
from ordvis.resources.add_thesaurus import add_thesaurus, prepare_system_thesauri, remove_thesauri
from ordvis.resources.catalogue import thesaurus_listings
from ordvis.resources.codes import language_name
from ordvis.resources.download import default_mirror
from ordvis.resources.encoder_use import add_encoder
from ordvis.resources.offers import Offer, search
from ordvis.resources.plans import Plan, Step, plan_for
from ordvis.resources.system_thesauri import system_thesauri
from ordvis.resources.thesaurus_offers import ThesaurusOffer, thesaurus_offers
from webapp.cli.options import languages
from webapp.cli.progress import progress_bars

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_KINDS = {
    "wty": "the current Wiktionary",
    "pinned": "a fixed version to download",
    "system": "on this system",
    "starter": "starter dictionary",
    "installed": "installed",
    "reversed": "the opposite pair, reversed",
}
_GAPS = {
    "unspaced": "written without spaces, so words are not found reliably",
    "no_lemmatiser": "only the inflected forms that the dictionary lists are found",
    "small": "few entries",
    "no_table": "no association table, so translations come in dictionary order",
}


def _stanza_language(name: str) -> str | None:
    kind, _, language = name.partition("-")
    return languages().code(language) if kind.lower() == "stanza" else None


@click.command()
@click.argument("name")
@click.option("--mirror", type=_FOLDER, default=default_mirror, help="Take the files from this folder.")
@click.option(
    "--system", is_flag=True, help="Use a FreeDict dictionary or thesaurus that is on this computer."
)
@click.option(
    "--pinned", is_flag=True, help="Download the fixed versions in the catalogue, not the current Wiktionary."
)
@click.option(
    "--model", type=_FOLDER, help="For stanza-LANG, use the model in this folder instead of downloading one."
)
def add(name: str, mirror: Path | None, system: bool, pinned: bool, model: Path | None) -> None:
    """Install a language pair, a thesaurus, a tagger or the encoder.

    NAME is a pair such as de-en, a thesaurus such as it-it, a Stanza tagger such as stanza-nn, or encoder.
    """
    if language := _stanza_language(name):
        stanza_models.install(languages().instance, language, model)
        click.echo(f"Installed stanza-{language}")
    elif model:
        raise click.UsageError("--model can be used only with a name such as stanza-nn.")
    elif name.lower() != "encoder":
        _add_pair(*languages().pair_codes(name), mirror, system, pinned)
    elif system:
        raise click.UsageError("--system can be used only with a pair such as de-en.")
    else:
        _add_encoder(mirror)


def _add_encoder(mirror: Path | None) -> None:
    click.echo(
        f"{encoder_model.MODEL} by {encoder_model.CREDIT}. Licence: {encoder_model.LICENCE}.", err=True
    )
    with progress_bars() as report:
        add_encoder(languages(), report, mirror)
    click.echo("Installed encoder")


def _add_pair(source: str, target: str, mirror: Path | None, system: bool, pinned: bool) -> None:
    if source == target:
        if (listing := thesaurus_listings().get(source)) and not system:
            click.echo(f"{listing.credit}. Licence: {listing.licence}.", err=True)
        _add_thesaurus(source, mirror, system)
    elif system:
        with progress_bars() as report:
            entries = add_system_pair(languages(), source, target, report)
        announce(source, target, entries)
    else:
        _add_by_plan(required_plan(languages(), source, target, mirror, pinned), mirror)


def _add_by_plan(plan: Plan, mirror: Path | None) -> None:
    for line in dict.fromkeys(map(_credit, plan.steps)):
        if line:
            click.echo(line, err=True)
    with progress_bars() as report:
        outcome = add_plan(languages(), plan, report, mirror)
    for note in outcome.notes:
        click.echo(note, err=True)
    for step in outcome.steps:
        if step.name == plan.name and not plan.through_english:
            announce(step.source, step.target, step.entries or 0)
        else:
            click.echo(f"Installed {step.name}: {step.entries:,} entries")
        if step.kind == "starter":
            click.echo(
                f"For {step.name}, this is the model-written starter dictionary that comes with Ordvis. For "
                "more words, install a FreeDict package for dictd and add the pair again, or import a "
                "Wiktextract file from kaikki.org with “ordvis dictionary import”.",
                err=True,
            )
    if plan.through_english:
        click.echo(f"Installed {plan.name}: through English")


def _credit(step: Step) -> str:
    return f"{step.credit}. Licence: {step.licence}." if step.credit else ""


def _add_thesaurus(language: str, mirror: Path | None, system: bool) -> None:
    with progress_bars() as report:
        if system:
            words = prepare_system_thesauri(languages().instance, language, report)
        else:
            words = add_thesaurus(languages().instance, language, report, mirror)
    announce_thesaurus(language, words)


def announce_thesaurus(language: str, words: int) -> None:
    click.echo(f"Installed {language}-{language}: a thesaurus of {words:,} words")


def announce(source: str, target: str, entries: int) -> None:
    click.echo(f"Installed {source}-{target}: {entries:,} entries")
    if not languages().table_file(target):
        click.echo(
            f"There is no association table for {language_name(target)}, so translations come in dictionary "
            f"order. Build one from running text with: ordvis corpus build FILES --language {target}",
            err=True,
        )


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a language pair, a thesaurus, a tagger or the encoder.

    NAME is written as for “ordvis add”. All of a pair's dictionaries are removed. Texts and ratings are kept.
    """
    if language := _stanza_language(name):
        if not stanza_models.remove(languages().instance, language):
            raise UserError("%(name)s is not installed.", name=name)
    elif name.lower() == "encoder":
        languages().remove_encoder()
    else:
        _remove_pair(*languages().pair_codes(name))
    click.echo(f"Removed {name}")


def _remove_pair(source: str, target: str) -> None:
    instance = languages().instance
    if source == target and not languages().removable_files(source, target):
        if remove_thesauri(instance, source):
            return
        if any(found.language == source for found in system_thesauri()):
            raise UserError(
                "The thesaurus for %(language)s belongs to the system. Uninstall its package, or set "
                "ORDVIS_SYSTEM_THESAURI=0 to do without all of the system’s.",
                language=source,
            )
    languages().remove(source, target)
    if source == target:
        remove_thesauri(instance, source)


@click.command("languages")
@click.argument("words", metavar="[SEARCH]", nargs=-1)
@click.option("--updates", "check", is_flag=True, help="Check online for newer dictionaries instead.")
def list_languages(words: tuple[str, ...], check: bool) -> None:
    """List the pairs and thesauri that are installed or can be added.

    For a pair such as nn-uk, say which dictionaries “ordvis add” would take.
    """
    if check:
        _list_updates()
        return
    query = " ".join(words)
    if plan := _plan_named(query):
        _describe(plan)
        return
    offers = search(languages(), query)
    thesauri = thesaurus_offers(languages().instance, query)
    if not offers and not thesauri:
        raise UserError(
            "No pair matches “%(query)s”. Install a FreeDict package for dictd, or use “ordvis dictionary "
            "import” with a Wiktextract file.",
            query=query,
        )
    for offer in offers:
        title = f"{language_name(offer.source)} → {language_name(offer.target)}"
        click.echo(f"{offer.name:<8} {title} ({_state(offer)})")
        if query and offer.credit:
            click.echo(f"{'':<8} {offer.credit}. Licence: {offer.licence}.")
        if offer.gaps:
            click.echo(f"{'':<8} Limited support: {'; '.join(_GAPS[gap] for gap in offer.gaps)}.")
    for found in thesauri:
        name, title = f"{found.language}-{found.language}", f"{language_name(found.language)} thesaurus"
        click.echo(f"{name:<8} {title}: {found.about.name} ({_thesaurus_state(found)})")
        if query and found.about.credit:
            click.echo(f"{'':<8} {found.about.credit}. Licence: {found.about.licence}.")


def _list_updates() -> None:
    found = updates(languages())
    for step, installed, latest in found:
        click.echo(f"{step.name:<8} {installed or 'pinned'} → {latest}. Update with: ordvis add {step.name}")
    if not found:
        click.echo("No dictionary has a newer revision.")


def _plan_named(query: str) -> Plan | None:
    """The plan for a query that names a pair. Pairs into English get None, as the ordinary list has them."""
    try:
        source, target = languages().pair_codes(query)
    except UserError:
        return None
    return None if target in (source, "en") else plan_for(languages(), source, target, default_mirror())


def _describe(plan: Plan) -> None:
    title = f"{language_name(plan.source)} → {language_name(plan.target)}"
    click.echo(f"{plan.name:<8} {title}{', through English' if plan.through_english else ''}")
    for step in plan.steps:
        facts = _KINDS[step.kind], f"{step.size / 1e6:.1f} MB" if step.size else "", step.coverage
        click.echo(f"{'':<8} {step.name}: {', '.join(filter(None, facts))}. {_credit(step)}".rstrip())


def _thesaurus_state(offer: ThesaurusOffer) -> str:
    if offer.size:
        return f"{offer.size / 1e6:.1f} MB"
    return str(offer.error or ("on this system, in use" if offer.state == "system" else "installed"))


def _state(offer: Offer) -> str:
    if offer.kind == "system":
        return f"{offer.title}, {'installed' if offer.installed else 'on this system: add with --system'}"
    if offer.installed:
        return "installed" if offer.kind == "catalogue" else "installed: starter or own dictionary"
    return f"{offer.size / 1e6:.1f} MB" if offer.size else "large, size unknown"
