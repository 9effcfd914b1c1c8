"""Wiktextract's JSON Lines, as kaikki.org publishes them: one word and word class on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats import glosses
from ordvis.lexicon.formats.extras import first_example, first_pronunciation
from ordvis.lexicon.formats.streams import opened
from ordvis.lexicon.formats.stress_marks import without_stress_marks
from ordvis.lexicon.formats.wiktionary_editions import may_be_edition
from ordvis.lexicon.formats.wiktionary_forms import main_forms, marks_a_form
from ordvis.lexicon.model import Entry, Link, Record, Sense
from ordvis.lexicon.word_classes import gender_of, word_class
from ordvis.util.nesting import parse_stored_json

_LANGUAGES_NAMED = 12
_LINES_SAMPLED = 20_000
# Wiktionary files these under a wider language too.
_WIDER = {"nb": "no", "hr": "sh", "sr": "sh", "bs": "sh"}
# These tags are not usage labels. Wiktextract copies the grammar of the headword line to each sense.
_NO_LABEL = re.compile(
    r"masculine|feminine|neuter|common-gender|strong|weak|mixed|also|(class|error|no)-.*|.*-of"
)
_NOTE = re.compile(r" \([^()]*\)")

_Json = dict[str, Any]


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    sources, targets = ({code, _WIDER.get(code, code)} for code in (source, target))
    # Parsing is the slow part, and most lines of a full dump never mention the language.
    mention = re.compile(b'"lang_code": ?"(?:%s)"' % b"|".join(re.escape(c.encode()) for c in sources))
    others: Counter[str] = Counter()
    is_english_edition = has_entries = has_records = False
    for number, line in _lines(path):
        if number > _LINES_SAMPLED and not mention.search(line) and line.endswith(b"}"):
            continue
        try:
            word = parse_stored_json(line)
            language = word.get("lang_code")
            is_english_edition = is_english_edition or "head_templates" in word
            if language not in sources:
                others.update([str(language)] if language else [])
                continue
            has_entries = True
            # Translation lists exist only for words of the edition's own language, whose glosses are
            # definitions and not translations.
            has_lists = any(part.get("translations") for part in (word, *word.get("senses", ())))
            if is_english_edition:
                has_target_glosses = target == "en"
            else:
                has_target_glosses = may_be_edition(target, language, word.get("lang", ""))
            translate = not has_target_glosses or (has_lists and source != target)
            for record in _records(word, source, target, targets if translate else None):
                has_records = has_records or isinstance(record, Entry)
                yield record
        except (ValueError, TypeError, AttributeError, LookupError) as error:
            raise UserError(
                "%(name)s, line %(line)s: this is not a Wiktextract entry in UTF-8 JSON.",
                name=path.name,
                line=number,
            ) from error
    if not has_entries:
        raise UserError(
            "%(name)s has no entry in the language %(language)s. Its commonest languages are: %(found)s.",
            name=path.name,
            language=source,
            found=", ".join(code for code, _ in others.most_common(_LANGUAGES_NAMED)) or "–",
        )
    if not has_records:
        raise UserError(
            "%(name)s has entries in the language %(language)s, but translates none into %(target)s.",
            name=path.name,
            language=source,
            target=target,
        )


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with opened(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limits.WIKTEXTRACT_LINE_BYTES), b""), 1):
            if len(line) == limits.WIKTEXTRACT_LINE_BYTES:
                raise UserError(
                    "%(name)s, line %(line)s: the line is too long to be one entry.",
                    name=path.name,
                    line=number,
                )
            if line := line.strip():
                yield number, line


def _records(word: _Json, source: str, target: str, listed: set[str] | None) -> Iterator[Record]:
    """Parse one word. With ``listed``, its senses come from its translation lists for those languages."""
    if word.get("pos") == "romanization":
        return
    lemma, pos = word["word"].strip(), word_class(word.get("pos", ""))
    senses: list[Sense] = list(_translations(word, listed, target)) if listed else []
    tags = list(word.get("tags", ()))
    for sense in word.get("senses", ()):
        for found in _meanings(sense, pos, target):
            if isinstance(found, glosses.Pointer):
                yield Link(lemma, _spelt_like(lemma, found.lemma, source), pos, found.how)
            elif not listed:
                senses.append(found)
                tags += sense.get("tags", ())
    if senses:
        gender = gender_of([tag.removesuffix("-gender") for tag in tags]) if pos == "NOUN" else ""
        forms = [(_spelt_like(lemma, form, source), tags) for form, tags in _forms(word, pos)]
        pronunciation = first_pronunciation(sound.get("ipa") or "" for sound in word.get("sounds") or ())
        yield Entry(lemma, pos, tuple(senses), gender, main_forms(forms, source, pos), pronunciation)
        links = (
            Link(form, lemma, pos, "variant" if "alternative" in tags else "form") for form, tags in forms
        )
        yield from dict.fromkeys(link for link in links if link.word != lemma)


def _spelt_like(lemma: str, form: str, language: str) -> str:
    """Remove stress marks from a form, unless they are part of the lemma's spelling (Italian "élite")."""
    return without_stress_marks(form, language) if without_stress_marks(lemma, language) == lemma else form


def _meanings(sense: _Json, pos: str, target: str) -> Iterator[Sense | glosses.Pointer]:
    tags = sense.get("tags", ())
    pointers = [(of, "form") for of in sense.get("form_of", ())[:1]]
    pointers += [(of, "variant") for of in sense.get("alt_of", ())[:1]]
    # The glosses run from the most general sense to this one, so only the last is used.
    texts = sense.get("glosses", ())[-1:]
    for of, how in pointers:
        # "Agent noun of fahren; driver" is a word in its own right, not an inflection.
        is_derived = {"agent", "diminutive", "augmentative"} & set(tags) or "female equivalent" in str(texts)
        if is_derived and of.get("extra"):
            texts = [of["extra"]]
        else:
            yield glosses.Pointer(of["word"].strip(), how)
            return
    for text in texts:
        found = glosses.parse_gloss(text, pos, target)
        if isinstance(found, Sense):
            labels = [tag for tag in (*tags, *sense.get("topics", ())[:1]) if not _NO_LABEL.fullmatch(tag)]
            yield replace(
                found, labels=tuple(dict.fromkeys([*found.labels, *labels])), example=_example(sense)
            )
        elif found:
            yield found


def _example(sense: _Json) -> str:
    """Choose an example.

    Those with a reference are quotations, which are harder to read, so they come last.
    """
    examples = sorted(sense.get("examples") or (), key=lambda example: "ref" in example)
    return first_example(example.get("text") or "" for example in examples)


def _translations(word: _Json, languages: set[str], target: str) -> Iterator[Sense]:
    by_sense: dict[str, dict[str, None]] = {}
    for part in (*word.get("senses", ()), word):
        for item in part.get("translations", ()):
            if item.get("lang_code", item.get("code")) in languages and item.get("word"):
                sense = item.get("sense") or item.get("sense_index") or ""
                text = without_stress_marks(_NOTE.sub("", item["word"]).strip(), target)
                by_sense.setdefault(str(sense), {})[text] = None
    for gloss, texts in by_sense.items():
        yield Sense(tuple(texts), "" if gloss.isdigit() else gloss)


def _forms(word: _Json, pos: str) -> Iterator[tuple[str, set[str]]]:
    for item in word.get("forms", ()):
        form, tags = item.get("form", "").strip(), set(item.get("tags", ()))
        # Forms with more words than the lemma, such as "has gone", are left out.
        is_phrase = form.count(" ") > word["word"].count(" ") + (pos == "VERB" and "source" not in item)
        if tags and marks_a_form(tags, pos) and not is_phrase and any(map(str.isalpha, form)):
            yield form, tags
