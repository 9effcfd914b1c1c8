"""The manual's links, pictures and labels. test_doc_commands.py runs its commands."""

import re

import click
from babel.messages.pofile import read_po
from manual import PAGES, ROOT, name_of, prose

from webapp.__main__ import main

TEXT = "\n".join(page.read_text("utf-8") for page in PAGES)


def commands(group, prefix):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def links():
    """Each link's page, the file that it leads to, and its section."""
    return [
        (page, (page.parent / file).resolve() if file else page.resolve(), section)
        for page in PAGES
        for file, section in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page))
    ]


def test_every_command_is_in_the_manual_and_every_option_is_explained_there_or_by_help():
    missing = [name for name, _ in commands(main, "ordvis") if name not in TEXT]
    for name, command in commands(main, "ordvis"):
        options = (option for option in command.params if isinstance(option, click.Option))
        missing += [f"{name} {one.opts[0]}" for one in options if not one.help and one.opts[0] not in TEXT]
    assert missing == []


def test_every_link_leads_to_a_file():
    assert links()
    assert [f"{name_of(page)}: {file}" for page, file, _ in links() if not file.exists()] == []


def test_every_link_to_a_section_leads_to_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    to_sections = [(file, section) for _, file, section in links() if section]
    assert to_sections
    assert [f"{file.name}#{section}" for file, section in to_sections if section not in anchors(file)] == []


def test_every_page_and_picture_is_linked_and_every_picture_is_described():
    files = {file.resolve() for pattern in ("*.md", "*.png") for file in (ROOT / "docs").rglob(pattern)}
    assert files - {file for page, file, _ in links() if file != page.resolve()} == set()
    assert "![]" not in TEXT


def test_every_page_that_the_code_names_exists():
    folders = ("ordvis", "webapp", "scripts", "benchmarks", "templates", "extension", "dictionaries")
    sources = (
        file
        for folder in folders
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".html", ".js", ".toml", ".tsv", ".md")
    )
    named = {name for file in sources for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_bold_words_in_walk_throughs_and_guides_are_labels_of_the_interface():
    with (ROOT / "webapp/translations/de/LC_MESSAGES/messages.po").open("rb") as file:
        messages = [message.id if isinstance(message.id, str) else message.id[0] for message in read_po(file)]
    labels = {re.sub(r"%\(num\)[sd]", "1", message).removesuffix(":") for message in messages}
    # These are put together from parts, or belong to the extension.
    labels |= {"Aa", "Export CSV", "Open this page in Ordvis"}
    bold = {
        label
        for page in PAGES
        if page.parent.name in ("start", "guides")
        for label in re.findall(r"\*\*(.+?)\*\*", prose(page))
    }
    assert bold
    assert bold - labels == set()
