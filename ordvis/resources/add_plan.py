"""Installing what a plan lists, and finding the dictionaries that have newer revisions."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ordvis.errors import UserError
from ordvis.resources import add_dictionary, unpacking, wty
from ordvis.resources.codes import language_name
from ordvis.resources.download import AlreadyDownloading
from ordvis.resources.encoder_use import build_missing_indexes
from ordvis.resources.installed import Languages
from ordvis.resources.plans import Plan, Step, current_step, fixed_step, plan_for
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.resources.through_english import reversed_dictionary
from ordvis.util.progress import Report


@dataclass
class Outcome:
    # The steps that installed something, each with its number of entries.
    steps: list[Step] = field(default_factory=list)
    # Messages about the steps that failed or fell back to another dictionary.
    notes: list[UserError] = field(default_factory=list)


class Update(NamedTuple):
    step: Step
    # The installed revision, or "" for a pinned dictionary.
    installed: str
    latest: str


def required_plan(
    languages: Languages, source: str, target: str, mirror: Path | None, pinned: bool = False
) -> Plan:
    if plan := plan_for(languages, source, target, mirror, pinned):
        return plan
    if target == "en":
        raise add_dictionary.missing_from_system(source, target)
    can_read = source == "en" or plan_for(languages, source, "en", mirror, pinned)
    lacking = target if can_read else source
    raise UserError(
        "There is no dictionary for %(pair)s. Ordvis cannot translate through English either, because there "
        "is no dictionary between %(language)s and English. Import one for %(pair)s or %(code)s-en with "
        "“ordvis dictionary import”, or on the Languages page.",
        pair=f"{source}-{target}",
        language=language_name(lacking),
        code=lacking,
    )


def add_plan(languages: Languages, plan: Plan, report: Report, mirror: Path | None) -> Outcome:
    """Install a plan's steps. Each is all or nothing, and stays installed if a later one fails."""
    outcome = Outcome()
    for step in (step for step in plan.steps if step.kind != "installed"):
        try:
            outcome.steps.append(_add_or_fall_back(languages, step, report, mirror, outcome.notes))
        except UserError as error:
            if not step.is_optional:
                raise
            outcome.notes.append(
                UserError(
                    "The dictionary %(pair)s could not be added (%(cause)s). The pair works without it.",
                    pair=step.name,
                    cause=_cause(error),
                )
            )
    if plan.through_english:
        unpacking.unpack_for(languages.instance, plan.source, plan.target)
        languages.go_through_english(plan.source, plan.target)
    build_missing_indexes(languages, report)
    return outcome


def _add_or_fall_back(
    languages: Languages, step: Step, report: Report, mirror: Path | None, notes: list[UserError]
) -> Step:
    try:
        return replace(step, entries=_add(languages, step, report, mirror))
    except AlreadyDownloading:
        raise
    except UserError as error:
        fixed = fixed_step(step.source, step.target) if step.kind == "wty" else None
        # A failed update must not replace the installed dictionary with an older one.
        if not fixed or wty.installed_revision(languages.catalogue_file(step.source, step.target)):
            raise
        notes.append(
            UserError(
                "The current Wiktionary for %(pair)s could not be added (%(cause)s), so an older or smaller "
                "dictionary is used. Add the pair again later to get the current one.",
                pair=step.name,
                cause=_cause(error),
            )
        )
    return replace(fixed, entries=_add(languages, fixed, report, mirror))


def _cause(error: UserError) -> str:
    """The cause of an error in a few words, without the remedy."""
    return str(error.__cause__ or error).partition(". ")[0].partition(", so nothing")[0].rstrip(".")


def _add(languages: Languages, step: Step, report: Report, mirror: Path | None) -> int:
    source, target = step.source, step.target
    if step.kind == "starter":
        return add_dictionary.prepare_starter(languages, source, target)
    if step.kind == "system":
        return add_dictionary.add_system_pair(languages, source, target, report)
    if step.kind == "pinned":
        return add_dictionary.add_pair(languages, source, target, report, mirror)
    with scratch_folder(languages.instance) as scratch:
        dictionaries: add_dictionary.Dictionaries
        if step.kind == "wty":
            files = wty.files_of(source, target, mirror)
            dictionaries = wty.fetch(languages.instance, files, scratch, report, mirror)
        else:
            dictionaries = [reversed_dictionary(target, languages.pair(target, source).lexicon)]
        destination = languages.catalogue_file(source, target)
        entries = add_dictionary.install_dictionaries(dictionaries, scratch, destination, report)
    unpacking.unpack_for(languages.instance, source, target)
    return entries


def updates(languages: Languages) -> list[Update]:
    """Check online which of the installed wiktionary-to-yomitan dictionaries have a newer revision."""
    found = []
    for pair in languages.added_pairs():
        path = languages.catalogue_file(*pair)
        if path.exists() and (step := current_step(*pair, None)):
            installed, latest = (
                wty.installed_revision(path),
                wty.latest_revision(wty.files_of(*pair, None)[-1]),
            )
            found += [Update(step, installed, latest)] if latest != installed else []
    return found
