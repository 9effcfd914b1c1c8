"""The HTML of a page's words. A template would take a quarter of the page's time for this loop."""

from collections.abc import Iterable, Mapping
from html import escape

from markupsafe import Markup

from ordvis.nlp.segmentation import Span
from webapp.reading.page import Run, RunGroup
from webapp.reading.word_status import Mark


def page_markup(
    groups: Iterable[RunGroup], marks: Mapping[Span, Mark], readings: Mapping[Span, str]
) -> Markup:
    def markup_of(run: Run) -> str:
        html = escape(run.text)
        if span := run.span:
            attributes = f'data-start="{span.start}" data-end="{span.end}"'
            if span in readings:
                attributes += f' data-reading="{escape(readings[span])}"'
            if mark := marks.get(span):
                attributes += f' data-headword="{escape(mark.headword)}" data-status="{escape(mark.status)}"'
            html = f'<span class="word" {attributes}>{html}</span>'
        return f"<mark>{html}</mark>" if run.is_found else html

    pieces = []
    for runs, is_right_to_left in groups:
        html = "".join(map(markup_of, runs))
        if is_right_to_left or len(runs) > 1:
            html = f'<span class="unbroken{" right-to-left" * is_right_to_left}">{html}</span>'
        pieces.append(html)
    return Markup("".join(pieces))
