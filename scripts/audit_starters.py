"""Compare each starter dictionary with the full dictionary that is installed for its pair.

    python scripts/audit_starters.py [PAIR…] [--list]

An entry agrees if one of its translations is among the full dictionary's for the same lemma.
"""

import argparse

from ordvis import paths
from ordvis.lexicon.formats import starter
from ordvis.lexicon.model import ROLE, Entry
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.storage import DictionaryFile
from ordvis.resources.bundled import bundled_lists
from ordvis.resources.installed import Languages


def translations(entry: Entry) -> list[str]:
    """An entry's translations without spaces and hyphens, on which dictionaries differ."""
    texts = (text for sense in entry.senses if ROLE not in sense.labels for text in sense.translations)
    return [text.lower().replace(" ", "").replace("-", "") for text in texts]


def audit(name: str, show: bool) -> str:
    source, target = name.split("-")
    languages = Languages(paths.instance_folder())
    installed = (languages.catalogue_file(source, target), languages.system_file(source, target))
    full = [DictionaryFile(path) for path in installed if path.exists()]
    entries = [
        record for record in starter.read(bundled_lists()[source, target]) if isinstance(record, Entry)
    ]
    compared = agreeing = first_agreeing = 0
    for entry in entries:
        found = (other for file in full for its, other in file.entries(fold(entry.lemma)) if not its.induced)
        own, theirs = translations(entry), [text for other in found for text in translations(other)]
        if own and theirs:
            compared += 1
            agreeing += bool(set(own) & set(theirs))
            first_agreeing += own[0] in theirs
            if show and not set(own) & set(theirs):
                print(f"{entry.lemma} {entry.pos}: {', '.join(own[:3])} | {', '.join(theirs[:3])}")
    shares = " | ".join(f"{count / compared:.1%}" if compared else "" for count in (agreeing, first_agreeing))
    return f"| {source}-{target} | {len({entry.lemma for entry in entries}):,} | {compared:,} | {shares} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", default=["-".join(pair) for pair in bundled_lists()])
    parser.add_argument("--list", action="store_true", help="print the entries that disagree")
    arguments = parser.parse_args()
    rows = [audit(name, arguments.list) for name in arguments.pairs]
    print("| Pair | Lemmas | Entries in both | Share a translation | First translation is listed |")
    print("|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
