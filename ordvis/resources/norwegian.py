"""Norwegian → English, from everything that the catalogue has for either written standard."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ordvis.lexicon.formats import apertium, dictd, ding, wiktionary_tsv
from ordvis.lexicon.induction import pivot, reverse
from ordvis.lexicon.model import Entry, Link, Record, Sense, Source
from ordvis.nlp.lang import language_for
from ordvis.nlp.lang.grammar import grammar_of

_NYNORSK = "Norwegian Nynorsk-English Wiktionary dictionary.tsv"
_BOKMAL = "Norwegian Bokmål-English Wiktionary dictionary.tsv"
_APERTIUM = "apertium-nor-eng.nor-eng.dix"
_FROM_ENGLISH = "en-no-enwiktionary.txt"
FILES = (_NYNORSK, _BOKMAL, _APERTIUM, _FROM_ENGLISH)


def dictionaries(
    source: str, files: Mapping[str, Path], sources: Mapping[str, Source], nno_nob: Path | None
) -> Iterator[tuple[Source, Iterable[Record]]]:
    """The dictionaries for nn or nb. ``nno_nob`` is the system's FreeDict Nynorsk → Bokmål index, if any."""
    bokmal = {
        replace(sources[_BOKMAL], name="Wiktionary"): wiktionary_tsv.read(files[_BOKMAL], "nb", "en"),
        replace(sources[_APERTIUM], name="Apertium", ordered=False): apertium.read(
            files[_APERTIUM], "nb", "en"
        ),
    }
    turned = replace(sources[_FROM_ENGLISH], name="Wiktionary, reversed", induced=True, ordered=False)
    if source == "nb":
        yield from bokmal.items()
    else:
        nynorsk = wiktionary_tsv.read(files[_NYNORSK], "nn", "en")
        yield replace(sources[_NYNORSK], name="Wiktionary"), _under_e_infinitives(nynorsk)
        bridge = list(_under_e_infinitives(dictd.read(nno_nob, "nn", "nb"))) if nno_nob else []
        for about, records in bokmal.items():
            listed = list(records)
            chained = pivot([*bridge, *_spelt_alike(listed, bridge)], listed, "nb")
            about = replace(about, name=f"{about.name}, through Bokmål", induced=True)
            if nno_nob:
                about = replace(
                    about, credit=f"{about.credit}; FreeDict nno-nob", licence=f"{about.licence}; GPL"
                )
            yield about, (record for record in chained if nno_nob or isinstance(record, Entry))
    yield turned, reverse(ding.read(files[_FROM_ENGLISH], "en", source))


def _spelt_alike(bokmal: list[Record], bridge: list[Record]) -> Iterator[Entry]:
    """Map Nynorsk words to the same spelling in Bokmål, since most words are alike in both.

    A spelling is left out if ``bridge`` already has it, or if in Nynorsk it is a form of another word.
    """
    bridged = {record.lemma for record in bridge}
    for lemma in dict.fromkeys(record.lemma for record in bokmal if isinstance(record, Entry)):
        if lemma not in bridged and language_for("nn").lemmatiser.guess(lemma) in (
            lemma,
            lemma.removesuffix("e") + "a",
        ):
            yield Entry(lemma, "", (Sense((lemma,)),))


def _under_e_infinitives(records: Iterable[Record]) -> Iterator[Record]:
    """Move verbs to their e-infinitive.

    Wiktionary lists many only under the a-infinitive, some under both.
    """
    listed = list(records)
    grammar = grammar_of("nn")
    verbs = {record.lemma for record in listed if isinstance(record, Entry) and record.pos == "VERB"}
    short = {
        verb for verb in verbs if len(verb) <= 3 and grammar.verb_lemma(verb) == verb and verb.endswith("a")
    }
    # A compound of a short verb, such as godta, keeps its -a. It differs from a verb such as kasta in having
    # no form in -e.
    forms = {(record.word, record.lemma) for record in listed if isinstance(record, Link)}
    renamed = {}
    for verb in verbs:
        first, space, rest = verb.partition(" ")
        lemma = grammar.verb_lemma(first)
        if lemma != first and (space or (lemma, verb) in forms or not first.endswith(tuple(short))):
            renamed[verb] = lemma + space + rest
    for record in listed:
        lemma = renamed.get(record.lemma, "") if record.pos in ("VERB", "") else ""
        if not lemma:
            yield record
        elif isinstance(record, Entry):
            yield replace(record, lemma=lemma)
            yield Link(record.lemma, lemma, "VERB")
        else:
            how = "form" if record.how == "variant" and record.word in renamed else record.how
            yield replace(record, lemma=lemma, pos="VERB", how=how)
            if not record.pos:
                yield record
