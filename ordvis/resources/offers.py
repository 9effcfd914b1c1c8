"""Listing and searching the pairs that can be added, with the limits of their support."""

from dataclasses import dataclass

from ordvis.nlp.lang import has_affix_rules
from ordvis.nlp.lang.lemmatiser import has_lemmatiser
from ordvis.resources import system_dictionaries, wty
from ordvis.resources.catalogue import listings
from ordvis.resources.codes import language_name, own_name, search_words
from ordvis.resources.download import default_mirror
from ordvis.resources.installed import Languages
from ordvis.resources.plans import current_step, fixed_step

_UNSPACED = frozenset(("bo", "cmn", "dz", "km", "lo", "my", "shn", "th", "txg", "yue"))


@dataclass(frozen=True)
class Offer:
    source: str
    target: str
    # "catalogue", "system", or "own" for a pair that is installed from neither.
    kind: str
    installed: bool
    gaps: tuple[str, ...]
    credit: str = ""
    licence: str = ""
    size: int | None = None
    entries: int | None = None
    # The name of a dictionary that the system has.
    title: str = ""

    @property
    def name(self) -> str:
        return f"{self.source}-{self.target}"


def gaps_of(languages: Languages, source: str, target: str, is_small: bool = False) -> tuple[str, ...]:
    """The ways in which support for a pair is limited."""
    gaps = {
        "unspaced": source in _UNSPACED,
        "no_lemmatiser": not (source in _UNSPACED or has_lemmatiser(source) or has_affix_rules(source)),
        "small": is_small,
        "no_table": languages.table_file(target) is None
        and not languages.goes_through_english(source, target),
    }
    return tuple(gap for gap, applies in gaps.items() if applies)


def offers(languages: Languages) -> list[Offer]:
    found = []
    mirror = default_mirror()
    # The other pairs of wiktionary-to-yomitan are too many to list here. plans.plan_for finds them when they
    # are asked for.
    for source, target in dict.fromkeys([*listings(), *(pair for pair in wty.pairs() if pair[1] == "en")]):
        step = current_step(source, target, mirror)
        step = step or (fixed_step(source, target) if (source, target) in listings() else None)
        if step and step.kind != "system":
            installed = languages.catalogue_file(source, target).exists()
            gaps = gaps_of(languages, source, target, step.coverage == "small")
            about = step.credit, step.licence, step.size, step.entries
            found.append(Offer(source, target, "catalogue", installed, gaps, *about))
    for pair, own in system_dictionaries.sources().items():
        installed, gaps = languages.system_file(*pair).exists(), gaps_of(languages, *pair)
        found.append(Offer(*pair, "system", installed, gaps, own.credit, own.licence, title=own.name))
    covered = {(offer.source, offer.target) for offer in found if offer.installed}
    others = [pair for pair in languages.pairs() if pair not in covered]
    return found + [Offer(*pair, "own", True, gaps_of(languages, *pair)) for pair in others]


def search(languages: Languages, query: str, reader: str = "en") -> list[Offer]:
    """The offers with a name or code beginning with each word of the query; exact matches come first."""
    wanted, ranked = search_words(query[:200]), []
    for offer in offers(languages):
        name = language_name(offer.source, reader)
        listed = listings().get((offer.source, offer.target))
        names = [offer.source, name, own_name(offer.source), listed.language if listed else ""]
        own = search_words(" ".join(names))
        target = search_words(f"{offer.target} {language_name(offer.target, reader)}")
        if all(any(word.startswith(start) for word in own + target) for start in wanted):
            exact = bool(wanted) and wanted in map(search_words, [*names, offer.name])
            by_source = not wanted or any(word.startswith(wanted[0]) for word in own)
            ranked.append(((not exact, not by_source, search_words(name), offer.target != "en"), offer))
    return [offer for _, offer in sorted(ranked, key=lambda item: item[0])]
