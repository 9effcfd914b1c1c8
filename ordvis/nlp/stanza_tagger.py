"""Stanza as a tagger. Its analysis comes first, followed by those of the built-in tagger."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import regex

from ordvis import paths
from ordvis.errors import UserError
from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.lexicon.spelling import clean, fold
from ordvis.nlp.morphology import Morphology
from ordvis.nlp.segmentation import UNSPACED, Span, sentence_spans
from ordvis.nlp.tagger import default_tagger
from ordvis.nlp.tokens import AnalysedToken, Analysis

# Stanza gives one answer and no probability. This is a choice, not a measured value.
_STANZA_SHARE = 0.8
_SENTENCES_AT_ONCE = 500
_NAMING_CLASSES = {*CONTENT_CLASSES, "PROPN"}
_BLANK = regex.compile(r"[\s\p{Cc}\p{Cf}]+")


class Tagged(NamedTuple):
    """One of Stanza's tokens. A multi-word token (zum, comprarlo) has several words."""

    span: Span
    words: tuple[Analysis, ...]


def import_stanza() -> Any:
    """The library, which is optional and takes seconds to import."""
    try:
        import stanza
    except ImportError as error:
        checkout = paths.DICTIONARIES.parent
        raise UserError(
            'Stanza is not installed (%(reason)s). Run: pip install "%(project)s[stanza]"',
            reason=str(error),
            project=checkout if (checkout / "pyproject.toml").exists() else "PATH/TO/ORDVIS",
        ) from error
    return stanza


class StanzaModel:
    """The pipeline in one folder, loaded on first use and run by one thread at a time."""

    def __init__(self, folder: Path, language: str, parser: str | None = None) -> None:
        self.folder = folder
        self._parser = parser
        self._language = language
        self._lock = threading.Lock()
        self._pipeline: Any = None

    def analyse(self, sentence: str) -> list[Tagged]:
        document = self._run(sentence)
        return [
            Tagged(
                Span(token.start_char, token.end_char),
                tuple(Analysis(word.lemma or word.text, word.upos) for word in token.words),
            )
            for token in document.iter_tokens()
        ]

    def parse(self, text: str) -> Iterator[str]:
        """CoNLL-U, a batch of sentences at a time. A line end ends a sentence."""
        sentences = [
            sentence
            for line in text.split("\n")
            for span in sentence_spans(line, self._language)
            if (sentence := _BLANK.sub(" ", clean(line[span.start : span.end])).strip())
        ]
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            document = self._run("\n\n".join(sentences[start : start + _SENTENCES_AT_ONCE]))
            yield f"{document:C}\n"

    def _run(self, text: str) -> Any:
        with self._lock:
            if self._pipeline is None:
                self._pipeline = self._load()
            return self._pipeline(text)

    def _load(self) -> Any:
        stanza = import_stanza()
        try:
            # With any other download_method, Stanza fetches its index each time.
            return stanza.Pipeline(
                self._language,
                dir=str(self.folder),
                processors={"depparse": self._parser} if self._parser else {},
                download_method=None,
                tokenize_no_ssplit=True,
                verbose=False,
            )
        # A damaged or mismatched model can raise anything, from pickle, PyTorch or Stanza.
        except Exception as error:
            raise UserError(
                "Stanza cannot load the model (%(reason)s). Add %(name)s from intact files that suit "
                "Stanza %(version)s, or remove it.",
                reason=f"{type(error).__name__}: {error}".splitlines()[0][:200],
                name=f"stanza-{self._language}",
                version=stanza.__version__,
            ) from error


class StanzaTagger:
    """The built-in tagger finds the words, so adding a model does not change what can be clicked.

    Only in scripts without spaces does Stanza say where a word ends.
    """

    def __init__(self, model: StanzaModel, morphology: Morphology) -> None:
        self._model = model
        self._morphology = morphology
        self._builtin = default_tagger(morphology)

    def tag(self, sentence: str) -> list[AnalysedToken]:
        tokens = self._builtin.tag(sentence)
        if not tokens:
            return []
        text, spans = self._tidied(sentence, tokens)
        result: list[AnalysedToken] = []
        for covered, tagged in _aligned(spans, self._model.analyse(text)):
            words = tokens[covered]
            answer = _answer(tagged)
            whole = Span(words[0].span.start, words[-1].span.end)
            if answer and len(words) == 1:
                result.append(self._led_by(answer, whole, words[0].analyses))
            elif answer and all(map(UNSPACED.match, clean(sentence[whole.start : whole.end]))):
                result.append(self._led_by(answer, whole, self._as_one_word(sentence, whole)))
            else:
                result += words
        return result

    def _tidied(self, sentence: str, tokens: Sequence[AnalysedToken]) -> tuple[str, list[Span]]:
        """The sentence spelt as in a treebank, and where each word is in it."""
        text, spans, position = "", [], 0
        for token in tokens:
            text += _BLANK.sub(" ", sentence[position : token.span.start])
            spelling = self._morphology.spelling(sentence[token.span.start : token.span.end])
            spans.append(Span(len(text), len(text) + len(spelling)))
            text += spelling
            position = token.span.end
        return text + _BLANK.sub(" ", sentence[position:]), spans

    def _as_one_word(self, sentence: str, span: Span) -> list[Analysis]:
        morphology = self._morphology.of(self._morphology.spelling(sentence[span.start : span.end]))
        attested = [option for option in morphology if option.is_attested]
        return [Analysis(option.lemma, option.pos, 1 / len(attested)) for option in attested]

    def _led_by(self, answer: Analysis, span: Span, others: Sequence[Analysis]) -> AnalysedToken:
        # Some treebanks give alternatives: "Montag|Montage".
        lemma = clean(answer.lemma.partition("|")[0] or answer.lemma)
        if answer.pos in ("VERB", "AUX"):
            lemma = self._morphology.grammar.verb_lemma(lemma)
        rest = [
            replace(other, weight=other.weight * (1 - _STANZA_SHARE))
            for other in others
            if (other.lemma, other.pos) != (lemma, answer.pos)
        ]
        same = (other for other in others if (fold(other.lemma), other.pos) == (fold(lemma), answer.pos))
        parts = next((other.parts for other in same), ())
        return AnalysedToken(
            span, (Analysis(lemma, answer.pos, 1 - sum(r.weight for r in rest), parts), *rest)
        )


def _aligned(words: Sequence[Span], tagged: Sequence[Tagged]) -> Iterator[tuple[slice, list[Tagged]]]:
    """The shortest runs of words that share none of Stanza's tokens, each with its tokens."""
    first = 0
    for at, word in enumerate(words):
        run = Span(words[first].start, word.end)
        inside = [token for token in tagged if token.span.overlaps(run)]
        if not (inside and at + 1 < len(words) and inside[-1].span.overlaps(words[at + 1])):
            yield slice(first, at + 1), inside
            first = at + 1


def _answer(tagged: Sequence[Tagged]) -> Analysis | None:
    """Of Stanza's words for one written word, the content word (comprar in comprarlo), or else the first.

    The result is None if no single word will do, as when Stanza splits E-Mail into three tokens.
    """
    words = [word for token in tagged for word in token.words]
    content = [word for word in words if word.pos in _NAMING_CLASSES]
    if not words or any(word.pos == "PUNCT" for word in words) or (len(tagged) > 1 and len(content) > 1):
        return None
    return (content or words)[0]
