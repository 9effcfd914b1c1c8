"""Runs the shell commands and Python examples that the manual shows, page by page and in order."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import click
import pytest
from manual import PAGES, ROOT, blocks, name_of, prose

from ordvis.ranking.rankers.registry import RANKERS
from webapp.__main__ import main

# The commands that are not run, by how they begin. Their options are still checked.
NOT_RUN = {
    "scripts/run": "installs packages",
    "scripts/test": "installs packages, and runs this test",
    "pip install": "installs packages",
    "git pull": "changes the checkout",
    "ordvis add": "downloads",
    "ordvis serve --classroom --host 0.0.0.0": "listens on the network",
    "ordvis evaluate es-dev.tsv": "needs XL-WA",
    "ordvis evaluate kor.txt": "needs NTREX",
    "ordvis evaluate clls.data": "needs SemEval-2010",
    "ordvis corpus build enwiki": "needs the corpus, and replaces a bundled table",
    "ordvis corpus build es-novels": "needs the corpus, and replaces a bundled table",
    "ordvis corpus build no_nynorsk": "needs the corpus, and replaces a bundled table",
    "python scripts/build_": "needs corpora, and replaces bundled models",
    "python scripts/train_": "needs data sets, and replaces bundled models",
    "python scripts/synonym_experiments.py": "needs data sets and the encoder",
    "python scripts/update_translations.py": "rewrites the catalogues",
    "python benchmarks/": "measures time",
    "PYTHONPATH=tests python -m fuzz.fuzzer": "takes minutes; other tests run its first rounds",
}
NOT_COMMANDS = {"text", "csv", "json", "toml", "nginx"}
# Its block without a language is a diagram.
DIAGRAMS = {"docs/reference/architecture.md"}


def commands_in(block):
    lines = (shlex.split(line, comments=True) for line in block.replace("\\\n", " ").splitlines())
    return [words for words in lines if words]


def shown_commands(page):
    return [words for language, block in blocks(page) if language == "sh" for words in commands_in(block)]


def is_run(words):
    return not " ".join(words).startswith(tuple(NOT_RUN))


def pages_with(language):
    return [page for page in PAGES if language in dict(blocks(page))]


@contextmanager
def serving(*options):
    """Gives the address of a real server on a free loopback port."""
    command = [sys.executable, "-m", "webapp", "serve", *options, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            printed = ""
            while not (running := re.search(r"running at (http://\S+)/", printed)):
                line = server.stderr.readline()
                assert line, printed
                printed += line
            yield running[1]
        finally:
            server.kill()


def fetch(url, **request):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, **request), timeout=60) as answer:
        return answer.read().decode()


@pytest.fixture
def folder(instance, tmp_path, monkeypatch):
    """A working folder with the files that the manual names. The two spreadsheets are its own examples."""
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    for name, page in (("words.csv", "input-formats.md"), ("bedding.csv", "formats.md")):
        (tmp_path / name).write_text(dict(blocks(ROOT / "docs" / "reference" / page))["csv"], "utf-8")
    (tmp_path / "novels.txt").write_text("Der Zug fährt über die lange Brücke in die Stadt.\n" * 50, "utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shell(folder, instance, ordvis, every_starter, monkeypatch):
    """Runs one command of the manual, and gives its output. It knows only the syntax that the manual uses."""

    def run(words, input=None):
        match words:
            case ["export", setting] if setting.startswith("ORDVIS_INSTANCE="):
                chosen = Path(setting.partition("=")[2]).resolve()
                shutil.copytree(instance, chosen)
                monkeypatch.setenv("ORDVIS_INSTANCE", str(chosen))
                return ""
            case ["echo", text, "|", *rest]:
                return run(rest, text + "\n")
            case [*rest, ">", file]:
                Path(file).write_text(run(rest), "utf-8")
                return ""
            case ["ordvis", "serve", *options]:
                with serving(*options) as url:
                    return fetch(f"{url}/health")
            case ["curl", address, "-H", header, "-d", body] if address.startswith("http://127.0.0.1:8000/"):
                with serving() as url:
                    address = address.replace("http://127.0.0.1:8000", url)
                    answer = fetch(address, data=body.encode(), headers=dict([header.split(": ")]))
                assert json.loads(answer)["translations"]
                return answer
            case ["ordvis", *arguments]:
                result = ordvis(*arguments, input=input)
                assert result.exit_code == 0, f"{shlex.join(words)}\n{result.output}"
                if arguments[0] == "rank":
                    assert any(line["translations"] for line in result.lines())
                return result.stdout
        pytest.fail(f"Teach this test to run it, or add it to NOT_RUN: {shlex.join(words)}")

    return run


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(map(is_run, shown_commands(page)))], ids=name_of
)
def test_the_commands_succeed_and_print_what_the_page_shows(page, shell):
    printed = ""
    for language, block in blocks(page):
        if language == "sh":
            printed = "".join(shell(words) for words in commands_in(block) if is_run(words))
        elif language == "text":
            assert block in printed


@pytest.mark.parametrize("page", pages_with("python"), ids=name_of)
def test_the_python_examples_run(page, folder, capsys):
    built_in = set(RANKERS)
    try:
        exec("\n".join(block for language, block in blocks(page) if language == "python"), {})
    finally:
        for name in set(RANKERS) - built_in:
            del RANKERS[name]
    assert "common-first against best" in capsys.readouterr().out


def unknown_parts(words):
    """The subcommands, options and choices of a command line that the real program does not have."""
    flags = [word for word in words if re.fullmatch(r"--?[a-z][a-z-]*", word)]
    if words[0] == "ordvis":
        command, rest = main, words[1:]
        while isinstance(command, click.Group) and rest and not rest[0].startswith("-"):
            if not (command := command.commands.get(rest.pop(0))):
                return words
        options = {flag: one for one in command.params for flag in (*one.opts, *one.secondary_opts)}
        choices = {flag: one.type.choices for flag, one in options.items() if hasattr(one.type, "choices")}
        values = [(flag, value) for flag, value in pairwise(rest) if flag in choices]
        return [flag for flag in flags if flag not in (*options, "--help")] + [
            value for flag, value in values if value not in choices[flag] and not value.isupper()
        ]
    if script := next((word for word in words[:2] if word.startswith(("scripts/", "benchmarks/"))), None):
        if not (ROOT / script).exists():
            return [script]
        if not flags:
            return []
        # Benchmarks share options through the modules beside them.
        files = (ROOT / "benchmarks").glob("*.py") if script.startswith("benchmarks/") else [ROOT / script]
        source = "".join(file.read_text("utf-8") for file in files)
        return [flag for flag in flags if flag not in source]
    return []


@pytest.mark.parametrize(
    ("line", "unknown"),
    [
        ("ordvis add de-en --mirror FOLDER", []),
        ("ordvis add de-en --offline", ["--offline"]),
        ("ordvis export --format pdf", ["pdf"]),
        ("ordvis corpus count", ["ordvis", "corpus", "count"]),
        ("python scripts/update_translations.py --lacking de", ["--lacking"]),
    ],
)
def test_a_wrong_command_line_is_noticed(line, unknown):
    assert unknown_parts(line.split()) == unknown


def test_every_command_in_a_block_or_a_sentence_has_real_options():
    wrong = []
    for page in PAGES:
        quoted = re.findall(r"`((?:ordvis |python |scripts/)[^`]*)`", prose(page))
        for words in [*shown_commands(page), *map(shlex.split, quoted)]:
            words = [word.strip("[]") for word in words[words.index("|") + 1 if "|" in words else 0 :]]
            wrong += [f"{name_of(page)}: {part}" for part in unknown_parts(words)]
    assert wrong == []


def test_no_block_escapes_these_tests_and_no_exception_is_stale():
    languages = {
        language
        for page in PAGES
        for language, _ in blocks(page)
        if language or name_of(page) not in DIAGRAMS
    }
    assert languages - NOT_COMMANDS == {"sh", "python"}
    shown = [" ".join(words) for page in PAGES for words in shown_commands(page)]
    assert [start for start in NOT_RUN if not any(line.startswith(start) for line in shown)] == []
