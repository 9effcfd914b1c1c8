import re
from pathlib import Path

import click

from webapp.__main__ import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def commands(group, prefix):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_every_command_and_option_is_documented():
    docs = "\n".join(page.read_text("utf-8") for page in PAGES)
    missing = [name for name, _ in commands(main, "ordvis") if name not in docs]
    for name, command in commands(main, "ordvis"):
        options = (option.opts for option in command.params if isinstance(option, click.Option))
        missing += [f"{name} {flags[0]}" for flags in options if not any(flag in docs for flag in flags)]
    assert missing == []


def test_every_link_leads_to_a_file():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_section_leads_to_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    ]
    assert links
    assert [f"{page.name}#{anchor}" for page, anchor in links if anchor not in anchors(page)] == []
