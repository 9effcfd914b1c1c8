"""The encoder's place in an instance: offering it, adding it, and which pairs it helps."""

from pathlib import Path

from ordvis.encoder.runtime import LANGUAGES
from ordvis.encoder.usage import has_usage
from ordvis.errors import UserError
from ordvis.resources import encoder_model
from ordvis.resources.installed import Languages
from ordvis.resources.lemma_indexes import build_index, can_have_index, index_file
from ordvis.util.optional import require_encoder_packages
from ordvis.util.progress import Report


def _answered_file(instance: Path) -> Path:
    return instance / "encoder-offered"


def is_offered(instance: Path) -> bool:
    """The encoder is offered until it has been added or declined once, if the system can run it."""
    if _answered_file(instance).exists() or encoder_model.stamp(instance) is not None:
        return False
    try:
        require_encoder_packages()
    except UserError:
        return False
    return True


def decline(instance: Path) -> None:
    _answered_file(instance).touch()


def helps(languages: Languages, source: str, target: str) -> bool:
    """Whether it takes part in ranking the pair's translations."""
    if source == target or source not in LANGUAGES:
        return False
    return has_usage(target) or can_have_index(target) or languages.goes_through_english(source, target)


def add_encoder(languages: Languages, report: Report, mirror: Path | None) -> None:
    encoder_model.install(languages.instance, report, mirror)
    _answered_file(languages.instance).touch()
    build_missing_indexes(languages, report)


def build_missing_indexes(languages: Languages, report: Report) -> None:
    """With the encoder installed, give each target language the word vectors that suggestions come from."""
    targets = {target for source, target in languages.pairs() if helps(languages, source, target)}
    for target in sorted(filter(can_have_index, targets)):
        if not index_file(languages.instance, target) and (encoder := languages.shared_encoder()):
            build_index(languages.instance, target, encoder, report, languages.texts_in(target))
