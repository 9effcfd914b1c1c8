"""The manual's pages and their code blocks."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "dictionaries" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    """The language and the text of each fenced block."""
    return _BLOCK.findall(page.read_text("utf-8"))


def prose(page):
    """The page without its fenced blocks, on one line."""
    return " ".join(_BLOCK.sub("", page.read_text("utf-8")).split())
