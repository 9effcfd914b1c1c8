"""A gold set as SemEval's lexical substitution files. docs/reference/formats.md says what is lost."""

import re
from collections.abc import Iterable
from xml.sax.saxutils import escape

from ordvis.evaluation.gold_rows import VALUES, GoldRow

_TAGS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
# XML 1.0 does not allow these characters.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def semeval_files(rows: Iterable[GoldRow]) -> dict[str, dict[str, bytes]]:
    """The two files of each pair, by suffix.

    Each pair needs its own, as the format has no target language.
    """
    items: dict[tuple[object, ...], list[GoldRow]] = {}
    for row in rows:
        items.setdefault(row[:5], []).append(row)
    pairs: dict[tuple[str, str], dict[str, list[list[GoldRow]]]] = {}
    for rated in items.values():
        pairs.setdefault(rated[0][:2], {}).setdefault(_lexelt(rated), []).append(rated)
    return {f"{source}-{target}": _files(source, words) for (source, target), words in pairs.items()} or {
        "empty": _files("", {})
    }


def _files(language: str, words: dict[str, list[list[GoldRow]]]) -> dict[str, bytes]:
    xml = ['<?xml version="1.0" encoding="UTF-8"?>\n', f'<corpus lang="{language}">\n']
    gold, number = [], 0
    for lexelt, items in words.items():
        xml.append(f'  <lexelt item="{lexelt}">\n')
        for rated in items:
            number += 1
            _, _, text, start, end = rated[0][:5]
            before, head, after = map(_markup, (text[:start], text[start:end], text[end:]))
            xml.append(
                f'    <instance id="{number}">\n'
                f"      <context>{before}<head>{head}</head>{after}</context>\n"
                "    </instance>\n"
            )
            if answers := _answers(rated):
                gold.append(f"{lexelt} {number} :: {answers}\n")
        xml.append("  </lexelt>\n")
    return {".xml": "".join([*xml, "</corpus>\n"]).encode(), ".gold": "".join(gold).encode()}


def _value(row: GoldRow) -> float:
    """A row's score, or the value of its decision, since the format has no place for both."""
    return VALUES.get(row.decision, row.score)


def _lexelt(rated: list[GoldRow]) -> str:
    # An item's translations may belong to different lemmas. The lemma of the best translation is used.
    _, lemma, pos = min((-_value(row), row.lemma, row.pos) for row in rated)
    name = re.sub(r"""[\s."'<>&]+""", "_", _FORBIDDEN.sub(" ", lemma)) or "_"
    return f"{name}.{_TAGS.get(pos, pos.lower() or 'x')}"


def _markup(text: str) -> str:
    # A parser would turn a bare carriage return into a line feed.
    return escape(_FORBIDDEN.sub(" ", text), {"\r": "&#13;"})


def _answers(rated: list[GoldRow]) -> str:
    """An item's answers in SemEval's notation. Each count is the score in hundredths."""
    counts: dict[str, int] = {}
    for row in rated:
        answer = " ".join(_FORBIDDEN.sub(" ", row.translation).replace(";", ",").split())
        if answer and (count := round(100 * _value(row))):
            counts[answer] = max(count, counts.get(answer, 0))
    return "".join(f"{answer} {count};" for answer, count in counts.items())
