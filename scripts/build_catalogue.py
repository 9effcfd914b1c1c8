"""Rebuild the catalogues in dictionaries/: ``python scripts/build_catalogue.py FILES.tsv LANGUAGES.tsv``."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

import click
from babel import Locale

from ordvis.resources import norwegian
from ordvis.resources.catalogue import CATALOGUE, THESAURI
from ordvis.resources.codes import language_code, language_name

# Wiktionary's names that Babel lacks or spells otherwise. ISO 639 has no code for Phuthi or
# Westrobothnian, so theirs come from the range for private use.
CODES = {
    "Alemannic German": "gsw", "Assyrian Neo-Aramaic": "aii", "Bengali": "bn", "Bikol Central": "bcl",
    "Central Nahuatl": "nhn", "Cimbrian": "cim", "Classical Nahuatl": "nci", "Dalmatian": "dlm",
    "Dhivehi": "dv", "Greenlandic": "kl", "Hunsrik": "hrx", "Jeju": "jje", "Mandarin": "cmn", "Maori": "mi",
    "Maquiritari": "mch", "Norman": "nrf", "Northern Kurdish": "kmr", "Old Armenian": "xcl",
    "Old Church Slavonic": "cu", "Old Saxon": "osx", "Phalura": "phl", "Phuthi": "qph", "Romansch": "rm",
    "Slovene": "sl", "South Levantine Arabic": "ajp", "Swazi": "ss", "Tangut": "txg", "Ternate": "tft",
    "Tocharian B": "txb", "Vilamovian": "wym", "West Frisian": "fy", "Westrobothnian": "qbo", "Yola": "yol",
}  # fmt: skip
COLUMNS = ("pair", "language", "format", "entries", "file", "bytes", "checksum", "url", "licence", "credit")


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def rows(files: list[dict[str, str]], languages: list[dict[str, str]]) -> Iterator[dict[str, str]]:
    codes = {name: code for code, name in Locale("en").languages.items()} | CODES
    pinned = {row["file"]: row | {"checksum": f"sha256:{row['sha256']}"} for row in files}
    wiktionary = next(row for row in files if row["file"].endswith("Wiktionary dictionary.tsv"))
    for row in languages:
        code = codes[row["language"]]
        about = {"pair": f"{code}-en", "language": row["language"], "entries": row["entries"]}
        own = [name for name in pinned if name.startswith(f"{row['language']}-English ")]
        if code in ("nn", "nb"):
            yield from (pinned[name] | about | {"format": "norwegian"} for name in norwegian.FILES)
        elif code == "zh":
            [cedict] = (file for name, file in pinned.items() if name.startswith("cedict"))
            yield cedict | about | {"format": "cedict", "entries": ""}
        elif own and not own[0].endswith(".tsv"):
            yield from (pinned[name] | about | {"format": "stardict"} for name in own)
        else:
            checksum = f"sha256:{row['sha256']}" if row["sha256"] else f"git-blob:{row['git_blob_sha1']}"
            name = unquote(row["url"].rpartition("/")[2])
            yield wiktionary | row | about | {"format": "wiktionary", "file": name, "checksum": checksum}
    for name in pinned:
        if name.startswith(("en-es-", "Spanish-English")):
            yield pinned[name] | {"pair": "en-es", "language": "English", "format": "english-spanish"}


def thesaurus_rows(files: list[dict[str, str]]) -> Iterator[dict[str, str]]:
    for row in files:
        if match := re.fullmatch(r"wn-data-([a-z]{3})\.tab", row["file"]):
            code = language_code(match[1])
            about = {"pair": f"{code}-{code}", "language": language_name(code), "format": "omw"}
            yield row | about | {"checksum": f"sha256:{row['sha256']}"}


def write(path: Path, found: Iterable[dict[str, str]]) -> None:
    listed = list(found)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter="\t", extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(listed)


@click.command()
@click.argument("files", type=click.Path(exists=True, path_type=Path))
@click.argument("languages", type=click.Path(exists=True, path_type=Path))
def main(files: Path, languages: Path) -> None:
    """FILES lists the individual downloads, and LANGUAGES lists Wiktionary's dictionaries into English."""
    write(CATALOGUE, rows(read(files), read(languages)))
    write(THESAURI, thesaurus_rows(read(files)))


if __name__ == "__main__":
    main()
