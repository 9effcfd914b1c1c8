"""Choosing the dictionaries with which a speaker of one language can read another."""

from dataclasses import dataclass, replace
from pathlib import Path

from ordvis.resources import system_dictionaries, wty
from ordvis.resources.bundled import bundled_lists
from ordvis.resources.catalogue import listings
from ordvis.resources.installed import Languages

# Pinned dictionaries in these formats are older copies of the English Wiktionary, so the current one is
# preferred. The other formats combine several sources, and are not superseded.
_SUPERSEDED_FORMATS = ("wiktionary", "stardict")
# Each size label, with the least number of entries and the least size in bytes of a wiktionary-to-yomitan
# zip.
_COVERAGE = (("large", 15_000, 2_000_000), ("medium", 3_000, 500_000))


@dataclass(frozen=True)
class Step:
    """One dictionary of a plan."""

    source: str
    target: str
    # One of "wty" (wiktionary-to-yomitan), "pinned", "system", "starter", "installed" and "reversed" (the
    # opposite pair, reversed).
    kind: str
    credit: str = ""
    licence: str = ""
    # Bytes to download; None if that is not known.
    size: int | None = 0
    entries: int | None = None
    # Whether the pair works without it.
    is_optional: bool = False

    @property
    def name(self) -> str:
        return f"{self.source}-{self.target}"

    @property
    def coverage(self) -> str:
        """The label "large", "medium" or "small" for the dictionary's size, or "" if that is not known."""
        if self.kind == "wty":
            return next((word for word, _, least in _COVERAGE if (self.size or 0) >= least), "small")
        if self.entries is not None:
            return next((word for word, least, _ in _COVERAGE if self.entries >= least), "small")
        return {"pinned": "large", "starter": "small"}.get(self.kind, "")


@dataclass(frozen=True)
class Plan:
    source: str
    target: str
    steps: tuple[Step, ...]
    through_english: bool = False

    @property
    def name(self) -> str:
        return f"{self.source}-{self.target}"

    @property
    def size(self) -> int | None:
        sizes = [step.size for step in self.steps]
        return None if None in sizes else sum(filter(None, sizes))


def fixed_step(source: str, target: str) -> Step | None:
    """The best dictionary that does not change: EDICT, the pinned one, FreeDict, or the starter."""
    if (listed := listings().get((source, target))) and not system_dictionaries.has_edict(source, target):
        return Step(source, target, "pinned", listed.credit, listed.licence, listed.size, listed.entries)
    if found := system_dictionaries.sources().get((source, target)):
        return Step(source, target, "system", found.credit, found.licence)
    return Step(source, target, "starter") if (source, target) in bundled_lists() else None


def current_step(source: str, target: str, mirror: Path | None) -> Step | None:
    """The dictionary from wiktionary-to-yomitan, where that is the best one."""
    listed, files = listings().get((source, target)), wty.files_of(source, target, mirror)
    if not files or (listed and listed.format not in _SUPERSEDED_FORMATS):
        return None
    if system_dictionaries.has_edict(source, target):
        return None
    return Step(source, target, "wty", wty.CREDIT, wty.LICENCE, sum(file.size for file in files))


def plan_for(
    languages: Languages, source: str, target: str, mirror: Path | None, pinned: bool = False
) -> Plan | None:
    """Choose the dictionaries for a pair, or return None if none lead from one language to the other.

    ``pinned`` leaves out the dictionaries that change upstream.
    """

    def best(*pair: str) -> Step | None:
        return (None if pinned else current_step(pair[0], pair[1], mirror)) or fixed_step(*pair)

    def needed(source: str, target: str) -> Step | None:
        found = best(source, target)
        has_own = bool(languages.own_files(source, target)) and (not found or found.kind == "starter")
        if has_own or languages.full_files(source, target):
            return Step(source, target, "installed")
        return found

    direct = best(source, target)
    if target == "en" or (direct and (source == "en" or _stands_alone(languages, direct))):
        return Plan(source, target, (direct,)) if direct else None
    backward = needed(target, "en")
    if source == "en":
        return Plan(source, target, (backward, Step(source, target, "reversed"))) if backward else None
    english, forward = needed(source, "en"), needed("en", target)
    if not (english and (backward or forward)):
        return Plan(source, target, (direct,)) if direct else None
    extras = [replace(step, is_optional=True) for step in (backward and forward, direct) if step]
    return Plan(source, target, tuple(filter(None, [english, backward or forward, *extras])), True)


def _stands_alone(languages: Languages, direct: Step) -> bool:
    """Whether a direct dictionary is enough, so that the pair need not go through English.

    One from wiktionary-to-yomitan must be large, and its target language needs a table to rank with.
    """
    return direct.kind != "wty" or (direct.coverage == "large" and bool(languages.table_file(direct.target)))


def known_codes() -> set[str]:
    """The languages of all the dictionaries that can be added."""
    pairs = [*listings(), *wty.pairs(), *system_dictionaries.sources(), *bundled_lists()]
    return {code for pair in pairs for code in pair}
