"""Telling a teacher which words did not become items of a task, and why."""

import textwrap

from flask_babel import gettext

from webapp.reading import task_items
from webapp.reading.task_items import Picked
from webapp.reading.task_making import TaskForm

_NAMED_CHARACTERS = 700


def _named(words: list[str]) -> str:
    """List the words, cut short because a flashed message is stored in a cookie, which has little room."""
    return textwrap.shorten(", ".join(words), _NAMED_CHARACTERS, placeholder=" …")


def left_out(picked: Picked, form: TaskForm) -> list[str]:
    text, notes = form.text, []
    if words := _named(picked.not_found):
        notes.append(gettext("Not found in the text: %(words)s.", words=words))
    if words := _named(picked.too_few):
        notes.append(gettext("These words have fewer contexts than you asked for: %(words)s.", words=words))
    if (picked.not_found or picked.too_few) and text.pages > task_items.SEARCHED_PAGES:
        notes.append(
            gettext(
                "Only %(some)s of the text’s %(all)s pages were searched.",
                some=task_items.SEARCHED_PAGES,
                all=text.pages,
            )
        )
    if words := _named(picked.untranslated):
        notes.append(
            gettext("Left out, because no synonyms were found: %(words)s.", words=words)
            if form.synonyms
            else gettext("Left out, because no dictionary translates them: %(words)s.", words=words)
        )
    if form.way == "unsure" and len(picked.questions) < form.count_unsure:
        notes.append(gettext("The text has fewer words with several senses than you asked for."))
    return notes
